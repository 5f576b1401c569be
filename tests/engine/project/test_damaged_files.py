"""A damaged project works, or is refused in one line. MUTATIONS=3000 gives the long form."""

import copy
import os
import random
import warnings
from dataclasses import replace

import numpy as np
import pytest
from saved_projects import SAVED, rewritten
from series_tables import priced
from tables import flowers, prices

from backproplab.engine import (
    InputError,
    Project,
    assess,
    example,
    explain,
    forecast,
    open_project,
    save,
    score,
    train,
    with_derived,
)
from backproplab.engine.project.file import save_project
from backproplab.engine.training.rewind import rebuild

MUTATIONS = int(os.environ.get("MUTATIONS", 40))
VALUES = [None, -1, 0, 1, 2, 7, 10**9, 10**30, 0.5, -1e308, 1e308, "x", "", [], [1], {}, True]
NUMBERS = [np.nan, np.inf, -1, 0, 1, 3, 100, 1e9, -1e300]


def assessed(run):
    assess(run)
    return Project.of(run)


def without_rows(run):
    return replace(Project.of(run), table=run.stage.table.take(slice(0)))


MADE = {
    "committee": lambda: assessed(train(flowers(40), recipe="committee", folds=2, cycles=3)),
    "derived": lambda: assessed(train(with_derived(prices(40), "size^2"), cycles=3)),
    "feedback": lambda: Project.of(train(example("recall"), cycles=1)),
    "series": lambda: Project.of(train(priced(50), cycles=3)),
    "series without rows": lambda: without_rows(train(priced(50), cycles=3)),
}


@pytest.fixture(scope="module", params=[*sorted(p.name for p in SAVED.glob("*.bplab")), *MADE])
def whole(request, tmp_path_factory):
    if request.param not in MADE:
        return SAVED / request.param
    save_project(MADE[request.param](), path := tmp_path_factory.mktemp("made") / "whole.bplab")
    return path


def use(path):
    """True if it opens, and False if it is refused."""
    project = None
    try:
        project = open_project(path)
        if project.run and project.model.series:
            forecast(project, 3)
        elif project.run:
            project.model.predict(project.table)
        for saved in filter(None, (project.run, *(pin.run for pin in project.pins))):
            rebuild(saved.resume(), saved.checkpoints[0].cycle)
        score(run := train(project, cycles=2), project.test)
        explain(run, len(project.table) - 1)
    except InputError as error:
        assert "\n" not in str(error)
        return project is not None
    save(run, again := path.with_name("again.bplab"))
    assert len(open_project(again).table) == len(project.table)
    return True


def places_in(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        if not isinstance(key, int) or key < 3 or key == len(value) - 1:
            yield from places_in(value[key])


def alter_the_document(whole, path, chance):
    def change(document):
        holder, key = chance.choice(places := list(places_in(document)))
        old, way = holder[key], chance.random()
        if way < 0.1:
            del holder[key]
        elif way < 0.2 and isinstance(holder, list):
            holder.append(old)
        elif way < 0.6:  # A value of the right type gets past the first checks.
            alike = [each[at] for each, at in places if type(each[at]) is type(old)]
            holder[key] = copy.deepcopy(chance.choice(alike))
        else:
            holder[key] = chance.choice(VALUES)

    rewritten(whole, path, change)


def alter_an_array(whole, path, chance):
    def change(arrays):
        name = chance.choice([name for name, content in arrays.items() if content])
        numbers = np.frombuffer(arrays[name], name.rpartition(".")[2]).copy()
        at = chance.randrange(len(numbers))
        if chance.random() < 0.2:
            numbers = numbers[:at]
        else:
            numbers[at] = np.array(chance.choice(NUMBERS)).astype(numbers.dtype)
        arrays[name] = numbers.tobytes()

    rewritten(whole, path, change_arrays=change)


def alter_a_byte(whole, path, chance):
    content = bytearray(whole.read_bytes())
    content[chance.randrange(len(content))] ^= chance.randrange(1, 256)
    path.write_bytes(content)


def test_an_altered_file_works_or_is_refused(whole, tmp_path):
    path, opened = tmp_path / "altered.bplab", []
    for seed in range(MUTATIONS):
        chance = random.Random(seed)
        (alter,) = chance.choices([alter_the_document, alter_an_array, alter_a_byte], [7, 2, 1])
        with warnings.catch_warnings(action="ignore"):
            alter(whole, path, chance)
            opened.append(use(path))
    assert any(opened)
    assert not all(opened)


@pytest.mark.parametrize(
    ("made", "change"),
    [
        ("derived", lambda run: run["encoder"].update(is_joined=True)),
        ("feedback", lambda run: run["checkpoints"][0]["settings"].pop("feedback")),
    ],
)
def test_a_run_at_odds_with_itself_is_refused(made, change, tmp_path):
    save_project(MADE[made](), whole := tmp_path / "whole.bplab")
    rewritten(whole, path := tmp_path / "altered.bplab", lambda document: change(document["run"]))
    with pytest.raises(InputError, match="damaged"):
        open_project(path)


def test_a_file_cut_short_is_refused(whole, tmp_path):
    content, path = whole.read_bytes(), tmp_path / "cut.bplab"
    for length in range(0, len(content), len(content) // 20):
        path.write_bytes(content[:length])
        with pytest.raises(InputError, match="damaged"):
            open_project(path)
