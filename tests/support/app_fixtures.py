"""Fixtures for the real window and the real command line."""

import gc
import sys
import threading

import pytest
from driver import Driver
from PySide6.QtCore import QEvent, QLocale, QSettings
from PySide6.QtGui import QFont, qt_set_sequence_auto_mnemonic
from PySide6.QtWidgets import QApplication

from backproplab.app.application import prepare, show_text_at
from backproplab.app.cli.main import main
from backproplab.app.file_opening import FileOpeningApplication
from backproplab.app.window.main_window import MainWindow
from backproplab.engine.examples import FIRST_EXAMPLE, find_example


@pytest.fixture(scope="session")
def qapp_cls():
    return FileOpeningApplication


@pytest.fixture(scope="session")
def application(qapp, tmp_path_factory):
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    folder = str(tmp_path_factory.mktemp("settings"))
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
    if sys.platform == "win32":  # Off the screen, it would be whichever family comes first.
        qapp.setFont(QFont("Arial", 9))
    prepare(qapp)
    qt_set_sequence_auto_mnemonic(True)  # A Mac has no access keys, and some tests press them.
    return qapp


@pytest.fixture
def launch(application, qtbot, tmp_path):
    """Opens windows, and fails the test if one leaves a thread or a widget behind."""
    QSettings().clear()
    QLocale.setDefault(QLocale.c())  # Copies follow the region.
    windows, widgets_before = [], set(QApplication.topLevelWidgets())

    def open_one():
        windows.append(window := MainWindow(find_example(FIRST_EXAMPLE), tmp_path / "recovery"))
        window.showNormal()
        window.resize(1280, 720)
        window.activateWindow()
        driver = Driver(qtbot, window)
        driver.settle()
        return driver

    gc.disable()
    yield open_one
    for window in windows:
        window.files.state.is_modified = False
        window.close()
        assert window.document.training_thread.isFinished()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    show_text_at(1.0)
    gc.enable()
    assert not [thread for thread in threading.enumerate() if thread.name == "task"]
    assert set(QApplication.topLevelWidgets()) <= widgets_before


@pytest.fixture
def call(capsys):
    """Runs a command, and gives what it printed."""

    def run(*words, status=0):
        assert main([str(word) for word in words]) == status
        return capsys.readouterr()

    return run


@pytest.fixture
def lab(launch):
    return launch()
