import os
import sys

from hypothesis import settings

from backproplab.app.system_check import load_system_icu

# Set before the fixtures import the app, which reads them once.
os.environ["BACKPROPLAB_LANGUAGE"] = "en"
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":  # Off the screen, Qt finds no font there by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%SystemRoot%\Fonts"))
load_system_icu()
pytest_plugins = ["app_fixtures"]
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
