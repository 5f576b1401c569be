import os

from hypothesis import settings

# Set before the fixtures import the app, which reads them once.
os.environ["BACKPROPLAB_LANGUAGE"] = "en"
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
pytest_plugins = ["app_fixtures"]
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
