"""The report, from the window."""

from pages import Page
from PySide6.QtCore import QObject, QUrl, Slot
from PySide6.QtGui import QDesktopServices
from tables import prices


class Browser(QObject):
    opened = None

    @Slot(QUrl)
    def open(self, url):
        self.opened = url.toLocalFile()


def test_it_is_written_and_opened(lab, tmp_path):
    lab.load(prices(), cycles=30)
    with lab.answering("OK") as said:
        lab.menu("File", "Write a Report")
    assert "not been trained" in said[0]
    lab.train_to_the_end()
    with lab.answering(tmp_path / "boss"):
        lab.press("Ctrl+Shift+R")
    assert "Expected on new rows" in Page(tmp_path / "boss.html").text
    QDesktopServices.setUrlHandler("file", browser := Browser(), "open")
    try:
        lab.press("Ctrl+Return")
    finally:
        QDesktopServices.unsetUrlHandler("file")
    assert browser.opened == (tmp_path / "boss.html").as_posix()


def test_it_can_be_written_while_training_goes_on(lab, tmp_path):
    lab.load("xor", speed=60, precision=0)
    lab.train_past(3)
    with lab.answering(tmp_path / "a.html"):
        lab.menu("File", "Write a Report")
    assert "had not finished" in Page(tmp_path / "a.html").text and lab.document.run.is_running
