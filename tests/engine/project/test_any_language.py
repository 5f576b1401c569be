"""Files are read, and projects saved, alike in every language. Only what is said differs."""

import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from backproplab.engine.language import LANGUAGES

SAVED = Path(__file__).parent / "saved"
SAVING = """
import pathlib, sys, warnings
from backproplab.engine import InputError, example, open_project, save, train, with_derived
from backproplab.engine.project import save_project
from backproplab.engine.readers import read_file
from backproplab.engine.table import describe_table
warnings.simplefilter("ignore")
for path in map(pathlib.Path, sys.argv[1:]):
    if path.suffix == ".bplab":
        save_project(open_project(path), path.name)
        continue
    try:
        reading = read_file(path)
    except InputError as error:
        print(error)
        continue
    table = with_derived(reading.table, "a*a") if path.stem == "messy" else reading.table
    print(*reading.notes, describe_table(table), sep="\\n")
    save(train(table, cycles=3), path.stem + ".bplab")
save_project(example("xor"), "xor.bplab")
"""


def sources(folder):
    messy = [
        f"{row};{row % 9},5;{row % 7}%;{'-999' if row % 20 == 0 else row % 11};"
        f"{('Red', 'red', 'blue', 'green', '')[row % 5]};{('no', 'yes')[row % 3 == 0]};"
        f"{1990 + row % 9}"
        for row in range(60)
    ]
    texts = {
        "messy": ["Results of a trial", "", "id;a;a;;colour;class;year", *messy, "Total;1;1;1;;;"],
        "nameless": [f"{row % 5} {row % 7} {row * row % 13}.5" for row in range(50)],
        "months": ["day,y", *(f"01/{1 + m % 12:02}/{20 + m // 12},{m % 12}.5" for m in range(40))],
        "steps": ["y", *(f"{row % 6}.5" for row in range(40))],
        "ragged": ["a,b", "1,2", "3,4", "5,6", "7,8,9"],
    }
    for name, lines in texts.items():
        (path := folder / f"{name}.csv").write_text("\n".join(lines), encoding="utf-8")
        yield path


def contents(path):
    """A column's key is drawn at random, so each is replaced by its order."""
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    text = members.pop("project.json").decode()
    for order, key in enumerate(dict.fromkeys(re.findall(r'"key": (\d+)', text))):
        text = text.replace(key, str(order))
    return json.loads(text), members


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    """For each language, the projects that were saved and the lines that were said."""
    paths = [*sources(tmp_path_factory.mktemp("sources")), *sorted(SAVED.glob("*.bplab"))]
    found = {}
    for language in LANGUAGES:
        folder = tmp_path_factory.mktemp(language)
        environment = os.environ | {"BACKPROPLAB_LANGUAGE": language, "PYTHONUTF8": "1"}
        command = [sys.executable, "-c", SAVING, *paths]
        said = subprocess.check_output(command, cwd=folder, env=environment, encoding="utf-8")
        found[language] = {p.name: contents(p) for p in folder.iterdir()}, said.splitlines()
    return found


@pytest.mark.parametrize("language", ["zh_CN", "zh_TW"])
def test_projects_are_alike_and_notes_are_translated(outcomes, language):
    (english, notes), (projects, said) = outcomes["en"], outcomes[language]
    assert len(english) == 9 and projects.keys() == english.keys()
    assert not [name for name in english if projects[name] != english[name]]
    assert len(said) == len(notes) > 12
    assert all(line.endswith("。") for line in said)
