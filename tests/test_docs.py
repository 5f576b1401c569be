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
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").glob("*.md"))]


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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_paths_exist(page):
    text = page.read_text(encoding="utf-8")
    links = [page.parent / link for link in re.findall(r"\]\((?!http)([^)#]+)", text)]
    paths = [ROOT / path for path in re.findall(r"`((?:app|engine|tests)/[\w/.]+)`", text)]
    assert not [path for path in links + paths if not path.exists()]
