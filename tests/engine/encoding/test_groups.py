import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from tables import typed

from backproplab.engine import InputError, append_file, open_project, prepare, read_table, save
from backproplab.engine.encoding.row_groups import first_that_goes_with
from backproplab.engine.encoding.split import folds_of
from backproplab.engine.encoding.split_doubts import why_none_held_out


def frame(sizes, seed=0, **columns):
    random = np.random.default_rng(seed)
    who = random.permutation(np.repeat(np.arange(len(sizes)), sizes))
    x = random.normal(size=len(who))
    own = {"who": [f"p{n}" for n in who], "x": x, "y": np.where(x > 0, "yes", "no")}
    return pd.DataFrame(own | columns)


def table(data):
    return read_table(data, standards=["y"], group="who")


def sides(run):
    names = np.array(run.stage.table.group.texts())
    return set(names[run.samples.training]), set(names[run.samples.validation])


@settings(max_examples=40)
@given(st.lists(st.integers(5, 90), min_size=8, max_size=30), st.sampled_from(["random", "last"]))
def test_a_group_is_never_parted(sizes, hold_out):
    data = frame(sizes)
    training, held = sides(prepare(table(data), validation=0.2, hold_out=hold_out))
    assert training and held and not training & held
    folds = folds_of(table(data), 5, 1)
    assert sorted(np.concatenate(folds)) == list(range(len(data)))
    assert sum(data.who[fold].nunique() for fold in folds) == len(sizes)
    assert np.ptp(list(map(len, folds))) <= max(sizes)


@pytest.mark.parametrize(
    ("sizes", "least", "most"),
    [([50, 49], 49, 49), ([500, 499, 1], 499, 500), ([600] + [10] * 40, 195, 205)],
)
def test_uneven_groups_come_near_the_share(sizes, least, most):
    for seed in range(5):
        run = prepare(table(frame(sizes)), validation=0.2, split_seed=seed)
        assert least <= len(run.samples.validation) <= most


def test_many_small_groups_fill_the_folds_evenly():
    folds = folds_of(table(frame([300] + [2] * 2000, y=np.linspace(0, 1, 4300))), 5, 0)
    assert np.ptp(list(map(len, folds))) <= 4


def test_a_rare_class_reaches_every_side_and_fold():
    data = frame([10] * 50)
    data.loc[data[data.who.isin([f"p{n}" for n in range(5)])].groupby("who").head(2).index, "y"] = (
        "rare"
    )
    for seed in range(5):
        held = prepare(table(data), validation=0.2, split_seed=seed).samples.validation
        assert (data.y[held] == "rare").sum() == 2
        assert [(data.y[fold] == "rare").sum() for fold in folds_of(table(data), 5, seed)] == [
            2
        ] * 5


def test_groups_that_cannot_be_spared_are_explained():
    data = frame([30, 30, 30])
    stage = prepare(table(data.assign(y=data.who)), validation=0.2).stage
    assert "group of 'who'" in why_none_held_out(stage.table, stage.settings, stage.held_out)
    with pytest.raises(InputError, match="3 different groups"):
        folds_of(table(data), 5, 0)


def test_copies_join_their_groups_unless_they_chain_them_all():
    data, rows = frame([4] * 200), np.arange(800)
    data.loc[:59, "x"] = data.x[60:120].to_numpy()
    groups = pd.factorize(data.who)[0]
    links = coo_array((np.ones(60), (groups[:60], groups[60:120])), (200, 200))
    expected = connected_components(links, directed=False)[1][groups]
    found = first_that_goes_with(table(data), rows)
    assert np.array_equal(pd.factorize(found)[0], pd.factorize(expected)[0])
    assert len(set(first_that_goes_with(table(data.assign(x=data.x.round())), rows))) == 200


def test_rows_with_no_group_are_each_their_own():
    data = frame([10] * 10)
    data.loc[data.who == "p0", "who"] = None
    assert len(set(first_that_goes_with(table(data), np.arange(100)))) == 19


def test_added_and_moved_rows_take_their_group_s_side(tmp_path):
    run = prepare(table(frame([10] * 20)))
    run.train(1)
    training, held = sides(run)
    run.change(typed(run.stage.table, int(run.samples.validation[0]), "who", min(training)))
    run.change(typed(run.stage.table, int(run.samples.training[-1]), "who", min(held)))
    assert sides(run) == (training, held)
    frame([25] * 40, seed=1).to_csv(tmp_path / "more.csv", index=False)
    run.change(append_file(run.stage.table, tmp_path / "more.csv"))
    now_training, now_held = sides(run)
    assert training < now_training and held < now_held and not now_training & now_held


def test_a_project_keeps_it_and_later_files_need_not_have_it(tmp_path):
    data = frame([10] * 20)
    data["who"] = data.who.str[1:].astype(int)
    run = prepare(read_table(data, standards=["y"]), group="who")
    run.train(3)
    save(run, tmp_path / "a.bplab")
    project = open_project(tmp_path / "a.bplab")
    assert sides(project.run.resume()) == sides(run)
    for text in ("x\n0.5\n", "who,x\nsomeone new,0.5\n", "0.5\n"):
        (tmp_path / "ask.csv").write_text(text)
        assert len(project.model.predict(tmp_path / "ask.csv")["y"]) == 1


def test_what_has_one_order_refuses_groups():
    data = table(frame([10] * 10, y=np.linspace(0, 1, 100)))
    for options in ({"lags": 2}, {"feedback": "gru"}):
        with pytest.raises(InputError, match="groups of 'who'"):
            prepare(data, **options)


def test_a_group_whose_class_the_others_have_too_can_be_spared():
    data = frame([60, 50, 40])
    y = np.where((data.who == "p2") | (data.x > 0.5), "common", data.who)
    assert sides(prepare(table(data.assign(y=y)), validation=0.1))[1] == {"p2"}
