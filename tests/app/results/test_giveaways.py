"""An input that gives the answer away, in the window and on the command line."""

import json
import shlex

import numpy as np
import pandas as pd

from backproplab.app.cli.main import main
from backproplab.engine import open_project, read_table, with_derived
from backproplab.engine.exports import export_model

AGE, SKILL, LUCK = np.random.default_rng(0).normal(size=(3, 200))
PAY = AGE + SKILL + LUCK
FRAME = pd.DataFrame({"age": AGE, "skill": SKILL, "tax paid": PAY / 3, "pay": PAY})


def test_the_notice_outlasts_training_and_its_fix_ignores_the_column(lab):
    lab.load(with_derived(read_table(FRAME, standards=["pay"]), "tax paid^2"), cycles=30)
    assert "'tax paid' seems to give the answer away" in lab.notice()
    lab.train_to_the_end()
    assert "'tax paid'" in lab.notice()
    assert lab.window.caption.remedy.text() == "Leave Out the Column"
    lab.press("Ctrl+Return")
    lab.wait(lambda: not lab.document.run.is_running)
    lab.settle()
    assert [column.name for column in lab.document.table.given] == ["age", "skill"]
    assert lab.snapshot.cycle and "answer away" not in lab.notice()
    assert "not yet trained" not in lab.notice()
    lab.press("Ctrl+Z")
    lab.settle()
    assert "'tax paid'" in lab.notice()


def test_the_commands_name_the_flag(tmp_path, capsys):
    FRAME.to_csv(path := tmp_path / "a.csv", index=False)
    assert main(["inspect", str(path)]) == 0
    flags = shlex.split(capsys.readouterr().err.split(", add ")[1].strip(".\n"))
    assert main(["train", str(path), "--cycles=1", "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["giveaways"][0]["inputs"] == ["tax paid"] and "answer away" in err
    assert main(["train", str(path), "--cycles=1", "--json", *flags]) == 0
    assert json.loads(capsys.readouterr().out)["giveaways"] == []


def test_a_run_that_was_never_assessed_is_exported_with_the_warning(lab, call, tmp_path):
    warning = "'tax paid' seems to give the answer away"
    lab.load(read_table(FRAME, standards=["pay"]))
    lab.steps(2)
    with lab.answering(tmp_path / "window.py"):
        lab.menu("File", "Export", "Model")
    lab.window.files.save_to(path := tmp_path / "pay.bplab")
    assert warning in call("export", path, tmp_path / "command.c").err
    export_model(open_project(path), tmp_path / "script.py")
    for name in ("window.py", "command.c", "script.py"):
        text = (tmp_path / name).read_text("utf-8")
        assert warning in text and "been measured" in text
