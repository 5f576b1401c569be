"""The light and dark colours. Views read `colours()` as they paint."""

import re
from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from ...engine.language import tr
from ...resources import FOLDER
from .fonts import text_scale

CHOICES = {"system": tr("Follow the &System"), "light": tr("&Light"), "dark": tr("&Dark")}

_LENGTH = re.compile(r"\b([2-9]|\d\d+)px")  # Hairlines do not grow with the text.


@dataclass(frozen=True, eq=False)
class Colours:
    window: QColor
    card: QColor
    hover: QColor
    line: QColor
    edge: QColor
    text: QColor
    muted: QColor
    faint: QColor
    accent: QColor
    on_accent: QColor
    notice: QColor
    danger: QColor
    positive: QColor
    negative: QColor
    neutral: QColor
    rim: QColor  # Of a sample on a map.
    training: QColor
    validation: QColor


_LIGHT_AND_DARK = {
    "window": ("#eef1f5", "#12151a"),
    "card": ("#ffffff", "#1c2027"),
    "hover": ("#f0f3f8", "#272d37"),
    "line": ("#e0e5ec", "#2e3541"),
    "edge": ("#c6cedb", "#465061"),
    "text": ("#1c2430", "#e7ebf1"),
    "muted": ("#5d6a7c", "#9ba7b8"),
    "faint": ("#97a2b3", "#687486"),
    "accent": ("#1f6fd0", "#5aa9ff"),
    "on_accent": ("#ffffff", "#0d1420"),
    "notice": ("#fff5d9", "#39321c"),
    "danger": ("#d32f4b", "#ff7088"),
    "positive": ("#1f7ae0", "#4da3ff"),
    "negative": ("#f2830f", "#ffa04d"),
    "neutral": ("#f1f3f6", "#2a303a"),
    "rim": ("#ffffff", "#10131a"),
    "training": ("#6d4aff", "#a794ff"),
    "validation": ("#0c9a78", "#37d3a8"),
}
LIGHT, DARK = (
    Colours(**{name: QColor(pair[side]) for name, pair in _LIGHT_AND_DARK.items()})
    for side in (0, 1)
)
_OTHERS = [
    QColor(name)
    for name in (
        "#2fa84f",
        "#e0489b",
        "#b8960c",
        "#17a9c4",
        "#9061e8",
        "#e5484d",
        "#a4714f",
        "#7d8898",
    )
]
_current = LIGHT


def colours() -> Colours:
    return _current


def class_colour(number: int) -> QColor:
    """Orange and blue first: of two classes, the second is that of a positive sum."""
    return [_current.negative, _current.positive, *_OTHERS][number % (len(_OTHERS) + 2)]


def series_colour(number: int) -> QColor:
    """For curves that are compared."""
    return [*_OTHERS[1:4], *_OTHERS[6:], _current.positive, _current.negative, _OTHERS[0]][
        number % 8
    ]


def apply_theme(application: QApplication, choice: str) -> None:
    """Widgets hear of it as a change of palette."""
    global _current
    follows_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    _current = DARK if choice == "dark" or (choice == "system" and follows_dark) else LIGHT
    # A palette, since asking Qt for a colour scheme does nothing on bare X.
    application.setPalette(_palette(_current))
    names = {name: colour.name() for name, colour in asdict(_current).items()}
    source = (FOLDER / "style.qss").read_text(encoding="utf-8")
    sheet = Template(_LENGTH.sub(lambda found: f"{int(found[1]) * text_scale():.0f}px", source))
    application.setStyleSheet(sheet.substitute(names, icons=(FOLDER / "icons").as_posix()))


def _palette(theme: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(theme.card, theme.window)
    texts = (role.Text, role.WindowText, role.ButtonText)
    for roles, colour in (
        ((role.Base, role.Button, role.ToolTipBase), theme.card),
        ((role.AlternateBase,), theme.hover),
        ((*texts, role.ToolTipText), theme.text),
        ((role.PlaceholderText,), theme.faint),
        ((role.Highlight, role.Accent, role.Link), theme.accent),
        ((role.HighlightedText,), theme.on_accent),
    ):
        for each in roles:
            palette.setColor(each, colour)
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, theme.faint)
    return palette
