import numpy as np
from tables import needles

from backproplab.engine import table_of


def test_a_fade_says_when_it_will_end_and_goes_on_after_an_edit(lab):
    lab.load(needles(), speed=20, hidden=6, cycles=30)
    lab.document.run.train()
    lab.wait(lambda: lab.window.status.text().endswith("The rate fades to zero by cycle 30."))
    lab.document.run.set_speed(0)
    lab.wait(lambda: lab.window.status.text().startswith("Finished after 30 cycles"))
    lab.edit_cell(0, "x1", "0.25")
    lab.settle()
    assert lab.window.status.text().startswith("Paused")
    lab.train_to_the_end()
    assert lab.window.status.text() == "Finished after 60 cycles: the rate has faded to zero."


def test_a_network_that_became_a_line_says_so(lab):
    x = np.random.default_rng(0).normal(size=(100, 2))
    lab.load(table_of(x, x @ [2, 3]))
    lab.train_to_the_end()
    assert lab.window.status.text().endswith("so the network is now that line.")
