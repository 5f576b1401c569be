"""An input that gives the answer away, in the window and on the command line."""

import json
import shlex

import numpy as np
import pandas as pd

from backproplab.app.cli.main import main
from backproplab.engine import read_table, with_derived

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
