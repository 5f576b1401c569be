"""The Help menu's two boxes."""

from PySide6.QtWidgets import QMessageBox, QTextBrowser, QWidget

from ...engine.language import tr, tr_stored
from ...resources import FOLDER
from ..widgets import SideDialog, column, key_names


def show_guide(window: QWidget) -> None:
    dialog, text = SideDialog(window), QTextBrowser()
    blocks = (FOLDER / "guide.md").read_text(encoding="utf-8").strip().split("\n\n")
    text.setMarkdown("\n\n".join(tr_stored(block) for block in blocks).format_map(key_names()))
    text.document().setDocumentMargin(16)
    dialog.setWindowTitle(tr("Quick Guide"))
    dialog.setLayout(column(text))
    dialog.resize(620, min(680, window.height() - 40))
    dialog.finished.connect(dialog.deleteLater)
    dialog.show()


def show_about(window: QWidget) -> None:
    from importlib.metadata import version  # Too slow to load for every start.

    paragraphs = (
        tr("Watch a neural network learn your own data."),
        tr("Built on Qt for Python, pyqtgraph, NumPy and Numba."),
        tr(
            "The batch recipe is Moger Wu's, published by Yihhann Chang in Programmer Magazine, "
            "April 2014. The online recipe follows CSDN article 79138444."
        ),
        tr(
            "The translations were made by a language model, "
            "and no native speaker has reviewed them."
        ),
    )
    heading = f"<h3>Backprop Lab {version('backproplab')}</h3>"
    text = heading + "".join(f"<p>{each}</p>" for each in paragraphs)
    QMessageBox.about(window, tr("About Backprop Lab"), text)
