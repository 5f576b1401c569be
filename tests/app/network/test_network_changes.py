"""Cutting, freezing and resizing, as steps of the document."""

import numpy as np
import pytest
from tables import prices

from backproplab.engine import Cut, Freeze, InputError, Place, RemoveNeuron, Resize, open_project

EDGE = Place(1, 3, 0)
each_change = pytest.mark.parametrize(
    ("change", "hidden"),
    [
        (Cut(EDGE), (4, 3)),
        (Freeze(EDGE), (4, 3)),
        (Freeze(2), (4, 3)),
        (Resize(1, 7), (7, 3)),
        (Resize(1, 2), (2, 3)),
        (RemoveNeuron(2, 0), (4, 2)),
    ],
    ids=repr,
)


def network(lab):
    return lab.snapshot.model.network


def standing(lab):
    """All that a change may alter."""
    now = network(lab)
    holds = None if now.holds is None else now.holds.tolist()
    return lab.snapshot.cycle, lab.document.settings, now.shape, now.parameters.tolist(), holds


def draw(lab):
    lab.settle()
    for page in ("map", "results", "arithmetic", "ask"):
        lab.window.side.show_page(page)
        lab.settle()
        lab.window.grab()
    assert lab.window.network.view.scene.model.network.shape == network(lab).shape
    assert lab.document.report.problem is None


def begin(lab):
    lab.load(prices(), hidden=(4, 3), half_size=False)
    lab.document.view_options.set(shows_neuron_maps=True, shows_gradient=True)
    lab.document.selection.select_place(EDGE)  # A smaller layer no longer has it.
    lab.steps(3)
    return standing(lab)


def rewind(lab, cycle):
    lab.document.run.rewind(cycle)
    draw(lab)


@each_change
def test_a_change_keeps_the_run_and_is_undone_and_redone(lab, change, hidden):
    before, run_number = begin(lab), lab.document.report.run_number
    lab.document.change_network("Change", change)
    draw(lab)
    after = standing(lab)
    assert after != before
    assert (lab.document.report.run_number, lab.snapshot.cycle) == (run_number, 3)
    assert network(lab).shape.hidden == lab.document.settings.hidden == hidden
    assert lab.window.form.fields["hidden"].text() == lab.document.settings.text("hidden")
    for entry, expected in (("Undo Change", before), ("Redo Change", after)):
        lab.menu("Edit", entry)
        draw(lab)
        assert standing(lab) == expected

    changed, run_number = network(lab), lab.document.report.run_number
    lab.train_past(10)
    lab.pause()
    assert lab.document.report.run_number == run_number
    if isinstance(change, Cut | Freeze):
        span = changed.span(change[0])
        assert np.array_equal(network(lab).parameters[span], changed.parameters[span])


@each_change
def test_a_change_is_rewound_saved_and_reopened(lab, tmp_path, change, hidden):
    begin(lab)
    before = standing(lab)
    lab.steps(1)
    lab.document.change_network("Change", change)
    lab.settle()
    after = standing(lab)
    lab.steps(3)
    latest = standing(lab)
    for expected in (before, after, latest):
        rewind(lab, expected[0])
        assert standing(lab) == expected

    lab.window.files.save_to(path := tmp_path / "work.bplab")
    lab.steps(2)
    later = standing(lab)
    lab.load(open_project(path))
    draw(lab)
    assert standing(lab) == latest
    lab.steps(2)
    assert standing(lab) == later


@each_change
def test_a_reopened_run_is_rewound_to_before_a_change(lab, tmp_path, change, hidden):
    begin(lab)
    lab.document.change_network("Change", change)
    lab.steps(3)
    lab.window.files.save_to(path := tmp_path / "work.bplab")
    lab.load(open_project(path))
    rewind(lab, 0)
    assert (lab.snapshot.cycle, network(lab).shape.hidden, network(lab).holds) == (0, (4, 3), None)


@each_change
def test_a_change_in_the_past_goes_on_from_there(lab, change, hidden):
    latest = begin(lab)
    rewind(lab, 1)
    lab.document.change_network("Change", change)
    draw(lab)
    assert (lab.document.report.latest.cycle, network(lab).shape.hidden) == (1, hidden)
    lab.menu("Edit", "Undo")
    draw(lab)
    assert standing(lab) == latest


def test_resizing_twice_before_a_report_keeps_the_run(lab):
    begin(lab)
    for change in (RemoveNeuron(1, 0), RemoveNeuron(1, 0), Resize(2, 5)):
        lab.document.change_network("Change", change)
    draw(lab)
    assert (lab.snapshot.cycle, network(lab).shape.hidden) == (3, (2, 5))


def test_resizing_a_layer_of_half_size_gives_it_a_size_of_its_own(lab):
    lab.load(prices(), hidden=(9,), half_size=True)
    lab.steps(3)
    lab.document.change_network("Change", Resize(1, 5))
    draw(lab)
    settings = lab.document.settings
    assert (lab.snapshot.cycle, settings.hidden, settings.half_size) == (3, (5,), False)


def test_an_impossible_resizing_is_no_undo_step(lab):
    begin(lab)
    for change in (Resize(3, 2), Resize(1, 0), RemoveNeuron(1, 4)):
        with pytest.raises(InputError):
            lab.document.change_network("Change", change)
    assert not lab.document.undo_stack.canUndo()
