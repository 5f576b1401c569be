"""A committee, in the window and on the command line."""

import json

import numpy as np
import pytest
from tables import as_csv, prices

from backproplab.app.cli.main import main
from backproplab.engine import Network, Place, open_project


@pytest.fixture
def committee(lab):
    lab.load(prices(200))
    lab.document.edit_settings("Committee", recipe="committee")
    lab.document.edit_settings("Shorter", cycles=20)
    lab.settle()
    return lab


def test_one_click_trains_a_committee_and_undo_brings_back_the_network(lab):
    lab.load(prices(200))
    lab.train_to_the_end()
    before = lab.snapshot.model.network.parameters
    lab.click(button := lab.window.side.show_page("results").committee)
    lab.wait(lambda: lab.snapshot.model.committee and lab.snapshot.stage.stop)
    lab.settle()
    assert len(lab.snapshot.model.committee) == 16
    assert not (button.isVisible() or lab.window.controls.committee_action.isEnabled())
    answer = lab.snapshot.model.answers(lab.document.table)[0]
    shown = np.array(lab.shown(answer.name, "output"), float)
    assert shown == pytest.approx(answer.numbers)
    assert sum(curve.isVisible() for curve in lab.window.plot.plot.curves) == 16 + 3
    lab.press("Ctrl+Z")
    lab.settle()
    assert np.array_equal(lab.snapshot.model.network.parameters, before)
    assert not lab.window.network.members.isVisible()


def test_any_member_can_be_looked_into_and_the_answers_stay(committee):
    lab, bar = committee, committee.window.network.members
    lab.train_to_the_end()
    name = lab.document.table.in_role("standard")[0].name
    answers, members = lab.shown(name, "output"), lab.snapshot.model.committee
    lab.window.side.show_page("arithmetic")
    for number, choose in (
        (9, lambda: lab.click(bar, bar.tile(9).center())),
        (10, lambda: lab.press("Right")),
        (9, lambda: lab.menu("View", "Previous Member")),
    ):
        choose()
        lab.settle()
        drawn = lab.window.network.view.scene.model.network
        assert np.array_equal(drawn.parameters, members[number].network.parameters)
        assert lab.document.report.findings.worked.settings.seed == 1 + number
        assert bar.describe(number).startswith(f"Member {number + 1} gives")
    assert lab.shown(name, "output") == answers


def test_layers_can_be_changed_but_not_weights(committee):
    lab = committee
    lab.train_to_the_end()
    edits = lab.window.network.view.edits
    edits.switch_frozen(Place(1, 0, 0))
    assert "cannot be changed by hand" in lab.notice()
    edits.add_neuron(1)
    lab.settle()
    assert {m.network.shape.hidden for m in lab.snapshot.model.committee} == {(33, 32)}
    lab.press("Ctrl+Z")
    lab.settle()
    assert lab.snapshot.cycle == 20


def test_it_is_edited_and_rewound_like_one_network(committee):
    lab = committee
    lab.train_to_the_end()
    lab.edit_cell(0, lab.document.table.in_role("standard")[0].name, "123")
    assert lab.train_to_the_end().cycle == 40
    lab.document.run.rewind(7)
    lab.settle()
    assert lab.snapshot.cycle == 7 and len(lab.snapshot.model.committee) == 16


def test_a_table_that_is_too_small_is_refused_in_place(lab):
    assert not lab.window.controls.committee_action.isEnabled()
    lab.set_setting("recipe", "committee")
    lab.settle()
    assert "40 different samples" in lab.document.report.problem.text


def test_the_command_line_trains_saves_and_lists_the_members(tmp_path, capsys):
    words = ["train", str(as_csv(prices(200), tmp_path / "a.csv")), "--recipe", "committee"]
    words += ["--cycles", "9"]
    assert main([*words, "--save", str(tmp_path / "a.bplab")]) == 0
    assert "Committee 16 × " in capsys.readouterr().out
    assert main([*words, "--json"]) == 0
    listed = json.loads(capsys.readouterr().out)["members"]
    saved = open_project(tmp_path / "a.bplab").model.committee
    for entry, (network, share) in zip(listed, saved, strict=True):
        own = Network.from_layers(network.shape, entry["layers"])
        assert entry["share"] == share and np.array_equal(own.parameters, network.parameters)
