"""View > Language. A process has one language, so a change takes a restart."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QMessageBox, QWidget

from ...engine import InputError
from ...engine.atomic import write_atomically
from ...engine.language import (
    LANGUAGE,
    LANGUAGES,
    OVERRIDE,
    choice_file,
    chosen_language,
    in_language,
    system_language,
    tr,
)
from ..document.notices import Notice, Notices
from ..restart import WITHOUT_FONT
from ..theme import font_for, has_font_for, icon
from ..widgets import action, plain_entry

_Role = QMessageBox.ButtonRole
_IN_ENGLISH = {"zh_CN": "Chinese (Simplified)", "zh_TW": "Chinese (Traditional)"}


class LanguageMenu(QMenu):
    def __init__(self, window: QWidget, notices: Notices, restart: Callable[[], object]) -> None:
        # For those who cannot read it, it has a globe, and its name in a second language.
        other = " / 语言" * (LANGUAGE == "en" and has_font_for("zh_CN"))
        super().__init__(tr("L&anguage") + other, window)
        self._window, self._notices, self._restart = window, notices, restart
        self.setIcon(icon("globe"))
        group = QActionGroup(self)
        self._entries = {
            choice: action(group, _name(choice), partial(self._choose, choice), checked=False)
            for choice in (None, *LANGUAGES)
        }
        for choice, entry in self._entries.items():
            entry.setFont(font_for(choice or LANGUAGE, self.font()))
            self.addAction(entry)
        self.addSeparator()
        self.addAction(tr("The translations are model-made")).setEnabled(False)
        if _override():
            text = tr("{variable} overrides this choice", variable=_override())
            self.addAction(plain_entry(text)).setEnabled(False)
        self.aboutToShow.connect(self._show_choice)
        if os.environ.get(OVERRIDE) == WITHOUT_FONT:
            self._tell_of_font()

    def _show_choice(self) -> None:
        self._entries[chosen_language()].setChecked(True)

    def _choose(self, choice: str | None) -> None:
        try:
            with suppress(OSError):  # Writing will say so.
                choice_file().parent.mkdir(parents=True, exist_ok=True)
            with write_atomically(choice_file()) as stream:
                stream.write(f"{choice or 'system'}\n".encode())
        except InputError as error:
            self._notices.tell(str(error))
            return
        language = choice or system_language()
        if not has_font_for(language):
            self._tell_of_font()
        elif language != LANGUAGE and self._offer_restart(language):
            self._restart()

    def _tell_of_font(self) -> None:
        text = tr(
            "No installed font has Chinese, so the window is in English. "
            "On Debian or Ubuntu: sudo apt-get install fonts-noto-cjk"
        )
        self._notices.show(Notice(text, is_pressing=True))

    def _offer_restart(self, language: str) -> bool:
        """In the language that was chosen, which may be the only one that the user reads."""
        box = QMessageBox(QMessageBox.Icon.Information, "Backprop Lab", "", parent=self._window)
        box.setFont(font_for(language, box.font()))
        box.setTextFormat(Qt.TextFormat.PlainText)
        with in_language(language):
            if variable := _override():
                text = tr(
                    "Your choice is saved, but {variable} overrides it. "
                    "Start Backprop Lab without that variable.",
                    variable=variable,
                )
                box.addButton(tr("Close"), _Role.RejectRole)
            else:
                text = tr(
                    "Restart in {language} now?\n\nYour work stays open, saved or not. "
                    "Only the undo history and the results of Try Many are lost.",
                    language=LANGUAGES[language],
                )
                box.setDefaultButton(box.addButton(tr("&Restart"), _Role.AcceptRole))
                box.addButton(tr("Later"), _Role.RejectRole)
        box.setText(text)
        box.exec()
        box.deleteLater()
        return box.buttonRole(box.clickedButton()) == _Role.AcceptRole


def _name(choice: str | None) -> str:
    if choice is None:
        return tr("Follow the &System")
    return LANGUAGES[choice] if has_font_for(choice) else _IN_ENGLISH[choice]


def _override() -> str:
    """The user's own, such as BACKPROPLAB_LANGUAGE=en, or nothing."""
    value = os.environ.get(OVERRIDE, "")
    return "" if value in ("", WITHOUT_FONT) else f"{OVERRIDE}={value}"
