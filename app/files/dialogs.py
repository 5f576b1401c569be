"""The standard questions about files, with the user's names kept as plain text."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from ...engine import InputError
from ...engine.language import tr
from ..tasks import Cancelled
from ..widgets import plain_entry

_Role = QMessageBox.ButtonRole
LESSON_EXTENSION = ".lesson"
CSV_KIND = {".csv": "CSV"}
TABLE_KINDS = CSV_KIND | {".xlsx": tr("Excel workbook")}
DATA_FILES = (
    "*.csv *.tsv *.tab *.txt *.data *.xlsx *.xls *.ods *.parquet *.arff *.train *.test *.libsvm "
    "*.svm *.db *.sqlite *.sqlite3"
)


def ask(
    parent: QWidget, question: str, detail: str, yes: str, no: str, cancel: str = ""
) -> bool | None:
    """None if the user backs out."""
    box = _box(parent, QMessageBox.Icon.Question, question, detail)
    accept, refuse = box.addButton(yes, _Role.AcceptRole), box.addButton(no, _Role.DestructiveRole)
    box.setEscapeButton(box.addButton(plain_entry(cancel or tr("Cancel")), _Role.RejectRole))
    box.setDefaultButton(accept)
    box.exec()
    return (
        True if box.clickedButton() is accept else False if box.clickedButton() is refuse else None
    )


def tell(parent: QWidget, message: str, detail: str = "") -> None:
    _box(parent, QMessageBox.Icon.Warning, message, detail).exec()


@contextmanager
def faults_told(window: QWidget) -> Iterator[None]:
    """Shows a fault in a file as a message, and lets a cancelled task end quietly."""
    try:
        yield
    except InputError as error:
        tell(window, str(error))
    except Cancelled:
        return


def choose_file(parent: QWidget, title: str, *kinds: str) -> Path | None:
    filters = ";;".join([tr("All files") + " (*)", *kinds])
    return _choose(
        QFileDialog(
            parent, title, _last_folder(), filters, fileMode=QFileDialog.FileMode.ExistingFile
        )
    )


def choose_destination(
    parent: QWidget, title: str, stem: str, kinds: dict[str, str]
) -> Path | None:
    """`kinds` maps each extension to its name. The path returned ends in one of them."""
    filters = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
    dialog = QFileDialog(parent, title, _last_folder(), ";;".join(filters))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    dialog.selectFile(file_stem(stem))
    path = _choose(dialog)
    if path is None or path.suffix.lower() in kinds:
        return path
    path = path.with_name(path.name + filters[dialog.selectedNameFilter()])
    question = tr("Replace {name}?", name=path.name)
    is_free = not path.exists() or ask(parent, question, "", tr("Replace"), tr("Keep It"))
    return path if is_free else None


def file_stem(name: str) -> str:
    """Without what some system forbids in a file's name, or would take for its extension."""
    return re.sub(r'[\x00-\x1f\x7f\\/:*?"<>|.~]', "-", name)


def _last_folder() -> str:
    return str(QSettings().value("folder", ""))


def _choose(dialog: QFileDialog) -> Path | None:
    # Qt's own Chinese lacks these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("&Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("Files of &type:"))
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path:
        QSettings().setValue("folder", str(path.parent))
    return path


def _box(parent: QWidget, kind: QMessageBox.Icon, text: str, detail: str) -> QMessageBox:
    box = QMessageBox(kind, "Backprop Lab", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{text}\n\n{detail}".strip())
    box.finished.connect(box.deleteLater, Qt.ConnectionType.QueuedConnection)
    return box
