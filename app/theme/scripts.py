"""The font for each script. Left to itself, Qt shows Chinese in Japanese shapes."""

import sys

from PySide6.QtGui import QFont, QFontDatabase

_System = QFontDatabase.WritingSystem
_SCRIPTS = {"zh_CN": _System.SimplifiedChinese, "zh_TW": _System.TraditionalChinese}
# Those of Windows and macOS, and then the usual ones of Linux.
_FAMILIES = {
    "zh_CN": (
        *("Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC", "Noto Sans SC"),
        *("Source Han Sans SC", "Source Han Sans CN", "WenQuanYi Micro Hei"),
    ),
    "zh_TW": (
        *("Microsoft JhengHei UI", "PingFang TC", "Noto Sans CJK TC", "Noto Sans TC"),
        *("Source Han Sans TC", "Source Han Sans TW", "WenQuanYi Micro Hei"),
    ),
}


def has_font_for(language: str) -> bool:
    """Windows and macOS come with Chinese."""
    if language not in _SCRIPTS or sys.platform != "linux":
        return True
    return bool(QFontDatabase.families(_SCRIPTS[language]))


def font_for(language: str, usual: QFont) -> QFont:
    """The script's own font comes first, so that its height and its punctuation count."""
    font = QFont(usual)
    if family := next(filter(QFontDatabase.hasFamily, _FAMILIES.get(language, ())), None):
        font.setFamilies([family, *usual.families()])
    return font
