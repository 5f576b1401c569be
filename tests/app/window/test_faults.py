import sys

import pytest
from PySide6.QtWidgets import QMessageBox

from backproplab.app.faults import FaultReporter
from backproplab.engine import open_project


@pytest.mark.qt_no_exception_capture
def test_a_fault_on_the_training_thread_is_logged_and_shown_and_saving_still_works(lab, tmp_path):
    lab.steps(3)
    usual = sys.excepthook
    try:
        FaultReporter(lab.window, tmp_path / "logs" / "faults.log")
        lab.document.training_thread.post(lambda worker: 1 / 0)
        lab.wait(lambda: lab.window.findChild(QMessageBox))
    finally:
        sys.excepthook = usual
    box = lab.window.findChild(QMessageBox)
    assert "ZeroDivisionError" in box.text()
    assert "Traceback" in (tmp_path / "logs" / "faults.log").read_text(encoding="utf-8")
    box.accept()
    assert lab.window.files.save_to(tmp_path / "rescued.bplab")
    assert open_project(tmp_path / "rescued.bplab").run.curves.last_cycle == 3
    lab.document.run.reset()
    lab.settle()
    assert lab.window.status.text().startswith("Ready")
