"""The group column, in the window and on the command line."""

import numpy as np

from backproplab.app.cli.main import main
from backproplab.engine import open_project, read_table

VISITS = "ward,dose,level\n" + "".join(f"w{n % 9},{n}.5,{n * 7 % 31}.25\n" for n in range(90))


def test_a_group_is_chosen_in_the_preview_and_in_the_table(lab, tmp_path):
    def answer(dialog):
        lab.column_menu("ward", "Group (Kept Together)", view=dialog.view)
        assert "90 rows in 9 groups" in dialog.summary.text()
        dialog.accept()

    def held_wards():
        lab.settle()
        return np.bincount(lab.document.snapshot.stage.held_out % 9)

    (tmp_path / "a.csv").write_text(VISITS)
    with lab.answering(tmp_path / "a.csv", answer):
        lab.press("Ctrl+O")
    assert set(held_wards()) - {0} == {10}
    lab.column_menu("ward", "Ignored")
    assert set(held_wards()) - {0} != {10}
    lab.column_menu("ward", "Group (Kept Together)")
    assert set(held_wards()) - {0} == {10}


def test_the_flag_is_announced_and_saved(tmp_path, capsys):
    (tmp_path / "a.csv").write_text(VISITS)
    words = ["train", str(tmp_path / "a.csv"), "--group", "ward", "--cycles", "2"]
    assert main([*words, "--save", str(tmp_path / "a.bplab")]) == 0
    assert "Groups: 9 by 'ward', of 10 rows each" in capsys.readouterr().err
    assert open_project(tmp_path / "a.bplab").table.group.name == "ward"
    assert main([*words, "--standard", "ward"]) == 2


def test_an_identifier_that_recurs_is_offered_as_the_group(lab, tmp_path, capsys):
    lines = (f"{n % 40},{n}.5,{n * 7 % 31}.25\n" for n in range(200))
    (path := tmp_path / "a.csv").write_text("patient id,dose,level\n" + "".join(lines))
    lab.load(read_table(path))
    assert "Several rows share each 'patient id'" in lab.notice()
    lab.press("Ctrl+Return")
    lab.settle()
    assert set(np.bincount(lab.snapshot.validation_rows % 40)) == {0, 5}
    assert main(["inspect", str(path)]) == 0
    assert "--group='patient id'" in capsys.readouterr().err


def test_few_held_out_groups_are_pointed_out(lab, tmp_path):
    (tmp_path / "a.csv").write_text(VISITS)
    lab.load(read_table(tmp_path / "a.csv", group="ward"), validation=0.1)
    assert "11% of all, are just 1 group of 'ward'" in lab.notice()
