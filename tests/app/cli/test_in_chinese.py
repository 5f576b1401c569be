"""The command in real processes: people read their language, and scripts always read the same."""

import json
import math
import os
import re
import subprocess
import sys

import pytest

from backproplab.app.cli.layout import width_of, wrapped
from backproplab.app.cli.main import COMMANDS
from backproplab.engine.project import EXTENSION

CHINESE = ("zh_CN", "zh_TW")
HAN = re.compile("[\u4e00-\u9fff]")
PROSE = re.compile(r"(?<![-\w])[A-Za-z][a-z]+ [a-z]{2,} [a-z]{2,}\b")
PLAIN, SERIES = f"plain{EXTENSION}", f"series{EXTENSION}"
# Starting Python is most of the time, so one process runs many commands.
SCRIPT = """
import contextlib, io, json, sys
from backproplab.app.cli.main import main
results = {}
for name, words in json.loads(sys.argv[1]).items():
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            status = main(words.split())
        except SystemExit as exit:
            status = exit.code
    results[name] = status, out.getvalue(), err.getvalue()
print(json.dumps(results))
"""
WORK = {
    "json": f"train rows.csv --cycles 30 --json --assess on --test new.csv --save {PLAIN}",
    "series": f"train days.csv --time day --cycles 30 --json --save {SERIES}",
    "classes": "train rows.csv --standard 颜色 --cycles 30 --by-class",
    "inspect": "inspect rows.csv",
    "predict": f"predict {PLAIN} new.csv --cautions --interval 0.8",
    "forecast": f"forecast {SERIES} --steps 3",
    "find": f"find {PLAIN} --maximise y",
    "try": "try rows.csv --vary hidden=2;3 --cycles 30 --seeds 2 --test-folds 0",
}
MISTAKES = (
    "train",
    "explain",
    "examples --bogus",
    "train rows.csv --example xor",
    "train rows.csv --json=1",
    "train rows.csv --test",
    "train rows.csv --s 1",
    "train rows.csv --count x",
    "train rows.csv --assess x",
    "inspect rows.csv --kind x",
)
HELPS = [f"{command} --help" for command in ("", *COMMANDS)]


def python(language, *words, folder=None, **variables):
    variables = os.environ | {"BACKPROPLAB_LANGUAGE": language, "COLUMNS": "80"} | variables
    return subprocess.run([sys.executable, *words], capture_output=True, cwd=folder, env=variables)


@pytest.fixture(scope="module")
def said(tmp_path_factory):
    """By language and command: the status, the output and the remarks."""
    rows = [f"{n % 9},{['红', 'green'][n % 2]},{n % 9 + n % 2 + math.sin(n)}" for n in range(80)]
    days = [f"2024-{1 + n // 28:02}-{1 + n % 28:02},{math.sin(n)}" for n in range(84)]
    files = {
        "rows.csv": ["x,颜色,y", *rows],
        "new.csv": ["x,颜色,y", *rows[:30], "99,blue,1", ",,1"],
        "days.csv": ["day,y", *days],
    }
    commands, results = WORK | {words: words for words in (*MISTAKES, *HELPS)}, {}
    for language in ("en", *CHINESE):
        folder = tmp_path_factory.mktemp(language)
        for name, lines in files.items():
            (folder / name).write_text("\n".join(lines), encoding="utf-8")
        done = python(language, "-c", SCRIPT, json.dumps(commands), folder=folder)
        assert done.returncode == 0, done.stderr
        results[language] = json.loads(done.stdout)
    return results


def without_sentences(value):
    if isinstance(value, list):
        return list(map(without_sentences, value))
    if not isinstance(value, dict):
        return value
    free = ("message", "cautions", "text", "evidence", "seconds")
    return {key: key in free or without_sentences(item) for key, item in value.items()}


def untimed(table):
    lines = [line.split(",") for line in table.splitlines()]
    return [
        [c for c, head in zip(line, lines[0], strict=True) if head != "seconds"] for line in lines
    ]


@pytest.mark.parametrize("language", CHINESE)
@pytest.mark.parametrize("command", ["json", "series"])
def test_json_differs_only_in_its_sentences(said, language, command):
    english, own = (json.loads(said[each][command][1]) for each in ("en", language))
    assert without_sentences(own) == without_sentences(english)
    assert HAN.search(own["message"])


@pytest.mark.parametrize("language", CHINESE)
@pytest.mark.parametrize("command", ["predict", "forecast", "find", "try"])
def test_csv_is_the_same(said, language, command):
    (status, english, _), (own_status, own, _) = said["en"][command], said[language][command]
    assert status == own_status == 0
    assert len(english.splitlines()) > 1
    assert untimed(own) == untimed(english) if command == "try" else own == english


@pytest.mark.parametrize("language", CHINESE)
def test_help_is_chinese_and_fits_the_terminal(said, language):
    for words in HELPS:
        status, text, _ = said[language][words]
        usage, rest = text.split("\n\n", 1)
        assert status == 0
        assert usage.startswith(f"用法： backproplab {words.removesuffix('--help')}".rstrip())
        assert PROSE.search(said["en"][words][1])
        assert not PROSE.findall(rest)
        assert all(HAN.search(heading) for heading in re.findall(r"(?m)^\S.*", rest))
        assert max(width_of(line) for line in rest.splitlines() if HAN.search(line)) <= 80


@pytest.mark.parametrize("language", CHINESE)
def test_mistakes_and_remarks_are_chinese(said, language):
    for words in MISTAKES:
        status, _, error = said[language][words]
        assert status == 2
        assert not re.search("argument|option|invalid|expected|see ", error)
    for name in (*WORK, *MISTAKES):
        for line in said[language][name][2].splitlines():
            assert HAN.search(line)
            assert not PROSE.search(line.replace("backproplab", ""))


@pytest.mark.parametrize("language", ["en", *CHINESE])
def test_tables_line_up(said, language):
    classes = said[language]["classes"][1].splitlines()[-3:]
    assert len(set(map(width_of, classes))) == 1
    columns = said[language]["inspect"][1].split("\n\n")[1].splitlines()
    assert len(columns) == 4
    assert len({width_of(line.rpartition("  ")[0]) for line in columns}) == 1


def test_a_line_breaks_neither_in_a_flag_nor_before_punctuation():
    lines = wrapped("请更正，或加上 --skip-wild（见“帮助”）。", 6)
    assert lines == ["请更", "正，或", "加上", "--skip-wild", "（见", "“帮", "助”）。"]


@pytest.mark.parametrize(("given", "used"), [("ascii", "utf-8"), ("big5", "utf-8"), ("gbk", "gbk")])
def test_standard_error_keeps_its_encoding_only_if_that_holds_the_language(given, used):
    done = python("zh_CN", "-m", "backproplab.app", "examples", "-x", PYTHONIOENCODING=given)
    assert done.returncode == 2
    assert "无法识别的参数：-x" in done.stderr.decode(used)
