"""The troubles' notices and their fixes, in the window."""

from troubles import small_xor

from backproplab.engine import Project, example


def test_a_stuck_xor_is_solved_by_the_new_weights_that_the_notice_offers(lab):
    stuck = next(run for run in map(small_xor, range(1, 20)) if run.train().reason != "precision")
    lab.load(Project(stuck.stage.table, stuck.stage.settings))
    lab.train_to_the_end()
    lab.wait(lambda: lab.notice().startswith("A local minimum"))
    lab.document.notices.apply_remedy()
    lab.wait(lambda: not lab.document.run.is_running)
    lab.settle()
    assert (lab.snapshot.stage.stop.reason, lab.notice()) == ("precision", "")


def test_a_perceptron_learns_and_but_needs_a_hidden_layer_for_xor(lab):
    for name, reason in (("and", "precision"), ("xor", "cycle-limit")):
        lab.load(example(name))
        lab.set_setting("recipe", "perceptron")
        assert lab.train_to_the_end().reason == reason
        lab.window.grab()
    lab.wait(lambda: lab.notice().startswith("No straight line separates"))
    lab.document.notices.apply_remedy()
    lab.wait(lambda: not lab.document.run.is_running)
    lab.settle()
    assert lab.snapshot.stage.stop.reason == "precision"
    lab.document.undo_stack.undo()
    assert lab.document.settings.is_perceptron


def test_advice_on_the_present_stays_away_from_the_past(lab):
    stuck = next(run for run in map(small_xor, range(1, 20)) if run.train().reason != "precision")
    lab.load(Project(stuck.stage.table, stuck.stage.settings))
    end = lab.train_to_the_end().cycle
    for cycle in (5, end):
        lab.document.run.rewind(cycle)
        lab.settle()
        assert lab.notice().startswith("A local minimum") == (cycle == end)
