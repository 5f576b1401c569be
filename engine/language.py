"""The language of all that users read. It is fixed for the life of a process.

Each text is a literal, a whole sentence or label with named places, so that it can be extracted:
`tr("Row {row:,} is empty.", row=3)`.
"""

import gettext
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

import platformdirs

from ..resources import FOLDER

LANGUAGES = {"en": "English", "zh_CN": "简体中文", "zh_TW": "繁體中文"}
CATALOGUES, DOMAIN = FOLDER / "locale", "backproplab"
OVERRIDE = "BACKPROPLAB_LANGUAGE"


def nearest_language(tag: str) -> str | None:
    """For a tag such as zh_HK.UTF-8 or zh-Hans-TW, where the script outweighs the region."""
    first, *rest = re.split(r"[-_.@]", tag.strip().lower())
    if first != "zh":
        return "en" if first in ("en", "c", "posix") else None
    is_traditional = "hans" not in rest and {"hant", "tw", "hk", "mo"}.intersection(rest)
    return "zh_TW" if is_traditional else "zh_CN"


def system_language() -> str:
    """The first of the user's languages that there is a catalogue for."""
    variables = map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    tags = next(filter(None, variables), "").split(":")
    if sys.platform == "win32":
        import ctypes
        import locale

        tags.append(
            locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
        )
    elif sys.platform == "darwin":  # Finder gives a program no LANG.
        import plistlib

        with suppress(OSError, ValueError):
            path = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            tags += plistlib.loads(path.read_bytes()).get("AppleLanguages", [])
    return next(filter(None, map(nearest_language, tags)), "en")


def chosen_language() -> str | None:
    """None to follow the system."""
    with suppress(OSError, ValueError):
        return nearest_language(choice_file().read_text(encoding="utf-8"))
    return None


def choice_file() -> Path:
    return platformdirs.user_config_path("backproplab", appauthor=False) / "language"


def wanted_language() -> str:
    """That of a process which starts now."""
    if override := os.environ.get(OVERRIDE):
        return nearest_language(override) or "en"
    return chosen_language() or system_language()


def _catalogue_of(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    return gettext.translation(DOMAIN, CATALOGUES, [language])


LANGUAGE = wanted_language()
_OWN = _catalogue_of(LANGUAGE)
_catalogue = ContextVar("catalogue", default=_OWN)


@contextmanager
def in_language(language: str) -> Iterator[None]:
    """Other threads are not affected, and neither are texts that were translated at import."""
    token = _catalogue.set(_catalogue_of(language))
    try:
        yield
    finally:
        _catalogue.reset(token)


@contextmanager
def in_english() -> Iterator[None]:
    """For an exported file that borrows a text of the screen's."""
    with in_language("en"):
        yield


def tr(text: str, /, **values: object) -> str:
    """With no values, the places are left for `format` to fill later."""
    own = _catalogue.get().gettext(text)
    return own.format(**values) if values else own


def tr_count(one: str, many: str, count: int, /, **values: object) -> str:
    """Both forms may use `{count}`."""
    return _catalogue.get().ngettext(one, many, int(count)).format(count=count, **values)


def tr_as(meaning: str, text: str, /, **values: object) -> str:
    """For a short text that has another meaning elsewhere."""
    own = _catalogue.get().pgettext(meaning, text)
    return own.format(**values) if values else own


def tr_stored(text: str) -> str:
    """A text of a built-in file, which projects keep in English. Any other stays as it is."""
    return _catalogue.get().pgettext("stored", text)
