"""The Help menu's two boxes."""

from PySide6.QtWidgets import QDialog, QMessageBox, QTextBrowser, QWidget

from ...resources import FOLDER
from ..widgets import column


def show_guide(window: QWidget) -> None:
    dialog, text = QDialog(window), QTextBrowser()
    text.setMarkdown((FOLDER / "guide.md").read_text(encoding="utf-8"))
    text.document().setDocumentMargin(16)
    dialog.setWindowTitle("Quick Guide")
    dialog.setLayout(column(text))
    dialog.resize(620, min(680, window.height() - 40))
    dialog.finished.connect(dialog.deleteLater)
    dialog.show()


def show_about(window: QWidget) -> None:
    from importlib.metadata import version  # Too slow to load for every start.

    QMessageBox.about(
        window,
        "About Backprop Lab",
        f"<h3>Backprop Lab {version('backproplab')}</h3>"
        "<p>Watch a neural network learn your own data.</p>"
        "<p>Built on Qt for Python, pyqtgraph, NumPy and Numba.</p>"
        "<p>The batch recipe is Moger Wu's, published by Yihhann Chang in Programmer Magazine, "
        "April 2014. The online recipe follows CSDN article 79138444.</p>",
    )
