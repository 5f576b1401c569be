"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from series_tables import sales
from tables import as_csv, faults, prices

from backproplab.app.cli.main import main

ROOT = Path(__file__).parent.parent
MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [*sorted(ROOT.glob("README*.md")), ROOT / "CHANGELOG.md", *MANUAL]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    as_csv(prices(), tmp_path / "houses.csv")
    return tmp_path


def test_the_python_examples(folder):
    exec("\n".join(blocks("python.md", "python")), {})
    assert (folder / "houses.bplab").exists()


def test_the_example_of_scores(folder):
    exec("\n".join(blocks("scores.md", "python")), names := {})
    assert names["expected"].low > 0.9


def test_the_command_line_examples(folder):
    for line in "".join(blocks("command-line.md", "sh")).splitlines():
        assert main(shlex.split(line)[1:]) == 0, line
    assert (folder / "houses.py").exists()


def test_the_examples_of_committees(folder):
    assert main([*shlex.split(blocks("committees.md", "sh")[0])[1:], "--cycles", "20"]) == 0
    exec(blocks("committees.md", "python")[0], names := {})
    assert len(names["members"]) == 16


def test_the_examples_of_feedback(folder):
    steps = np.random.default_rng(0).normal(size=60).round(2)
    lines = (f"w{row // 6},{tilt},{int(tilt > 0)}\n" for row, tilt in enumerate(steps))
    (folder / "walks.csv").write_text("walker,tilt,falls\n" + "".join(lines))
    training, explaining = map(shlex.split, blocks("feedback.md", "sh")[0].splitlines())
    assert main([*training[1:], "--cycles", "2", "--assess", "off"]) == 0
    assert main(explaining[1:]) == 0


def test_the_examples_of_results(folder):
    as_csv(faults(), folder / "faults.csv")
    for line in "".join(blocks("results.md", "sh")).splitlines():
        assert main(shlex.split(line)[1:]) == 0, line
    exec("\n".join(blocks("results.md", "python")), names := {})
    assert names["model"].threshold < 0.5


def test_the_examples_of_trying_many(folder):
    for line in blocks("trying.md", "sh")[0].splitlines():  # The second needs a cluster.
        assert main([*shlex.split(line)[1:], "--cycles", "20"]) == 0, line
    exec(blocks("trying.md", "python")[0], names := {})
    assert names["comparison"].best


def test_the_scikit_learn_examples(folder):
    exec("\n".join(blocks("scikit-learn.md", "python")), names := {})
    assert names["search"].best_score_ > 0.9


def test_the_examples_of_asking(folder):
    for line in "".join(blocks("asking.md", "sh")).splitlines():
        assert main(shlex.split(line)[1:]) == 0, line
    exec("\n".join(blocks("asking.md", "python")), names := {})
    assert names["found"]["size"][0] == pytest.approx(107.5, abs=5)


def test_the_forecast_examples(folder):
    lines = map("{},{}\n".format, np.datetime64("2010-01") + np.arange(120), sales())
    (folder / "sales.csv").write_text("month,sales\n" + "".join(lines))
    for line in "".join(blocks("forecasts.md", "sh")).splitlines():
        assert main(shlex.split(line)[1:]) == 0, line
    exec("\n".join(blocks("forecasts.md", "python")), names := {})
    assert len(names["ahead"]["sales"]) == 12


def anchors(page):
    """As GitHub makes them from the headings."""
    prose = re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))
    headings = re.findall(r"(?m)^#+ (.*)", prose)
    return {re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_anchors_name_a_heading(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#([^)]+)\)", page.read_text(encoding="utf-8"))
    assert not [(to, at) for to, at in links if at not in anchors(page.parent / to if to else page)]


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert not [page.name for page in MANUAL if f"](docs/{page.name}) |" not in readme]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_paths_exist(page):
    text = page.read_text(encoding="utf-8")
    links = [page.parent / link for link in re.findall(r"\]\((?!http)([^)#]+)", text)]
    paths = [ROOT / path for path in re.findall(r"`((?:app|engine|tests)/[\w/.]+)`", text)]
    assert not [path for path in links + paths if not path.exists()]
