import re
from pathlib import Path

import numpy as np
import pytest
from lesson_fuzzing import damaged, is_taken
from tables import flowers, prices

from backproplab.engine import (
    InputError,
    Place,
    Project,
    WeightEdit,
    example,
    prepare,
    table_of,
    with_derived,
)
from backproplab.engine.lessons import (
    as_html,
    lessons,
    open_lesson,
    parse_lesson,
    save_as_lesson,
    texts_of,
)
from backproplab.engine.lessons.lines import word
from backproplab.engine.lessons.setting_words import SETTINGS, setting_value
from backproplab.engine.recipes import recipe_settings
from backproplab.engine.settings import DECLARATIONS

MANUAL = (Path(__file__).parents[3] / "docs/lessons.md").read_text(encoding="utf-8")
HOMEWORK = re.search(r"```lesson\n(.*?)```", MANUAL, re.DOTALL)[1]
LINES = HOMEWORK.splitlines()


def outline(lesson):
    return [
        (
            *(step.title.lower(), step.goals, step.locked, step.asked, step.target, step.row),
            *(step.setup.settings, step.setup.is_drawn, step.setup.weights),
            [column.texts() for column in step.setup.table.columns],
        )
        for step in lesson.steps
    ]


def test_the_manual(tmp_path, monkeypatch):
    first, second = parse_lesson(HOMEWORK).steps
    assert (first.quantity, first.row, first.setup.settings.rate) == (("value", Place(2, 0)), 2, 2)
    assert [goal.text for goal in second.goals] == ["Accuracy ≥ 100%", "Hidden neurons ≤ 3"]
    assert {"samples", "weights", "rate"} <= second.locked
    assert not {"training", "hidden", "seed"} & second.locked
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1], names := {})
    assert names["names"] == re.findall(r"^\| `(\w+)` \| [A-Z][^|]*\|$", MANUAL, re.MULTILINE)[:10]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("student number", "student’s number").encode("cp1252"),
        lambda text: text.replace("\n  ", "\n\t").upper().encode(),
        lambda text: (
            text.replace(": ", "：").replace("; ", "；").replace("100%", "１００％").encode()
        ),
        lambda text: text.replace("\n  ", "\n\xa0 ").replace("rate = 2", "“Rate” = 2,0").encode(),
        lambda text: text.replace(" at most ", " ≤ ").replace("\nS", "\n# A note\n\nS").encode(),
    ],
)
def test_it_survives_an_editor(saved, tmp_path):
    (path := tmp_path / "a.txt").write_bytes(saved(HOMEWORK))
    assert outline(open_lesson(path)) == outline(parse_lesson(HOMEWORK))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Lesson format: 1", "Lesson format: 2", "reads lessons of format 1"),
        ("Lesson format: 1", "{\\rtf1\\ansi", "Make Plain Text"),
        ("Set: hidden", "Sett: hidden", "Did you mean 'set'"),
        ("rate = 2", "rate = -2", "Rate must be"),
        ("rate = 2", "rat = 2", "Did you mean 'rate'"),
        ("rate = 2", "output = step", "no hidden layer can learn"),
        ("layers = 2", "layers = 400, 400", "up to 100,000 weights"),
        ("from the student number", "x3 to h1 = 1", "Choose from 'x1', 'x2'"),
        ("from the student number", "x1 to h1 = __import__('os')", "is not a number"),
        ("Row: 3", "Row: 5", "from 1 to 4"),
        ("Row: 3", "Text: Again", "already given, in line 14"),
        ("Row: 3", "and so on", "begin it with a space"),
        ("Row: 3", "Reply: Yes", "A reply follows"),
        ("value of y", "error of h1", "a hidden neuron has blame"),
        ("Hint: Begin", "Goal: cycles is 1\nHint: Begin", "one task"),
        ("Point at: train", "Point at: trian", "Did you mean 'train'"),
        ("least 100%", "least 100", "% sign"),
        ("accuracy at least", "accuracy around", "Write a goal as"),
        ("Explain: Two", "Explain: " + "long " * 500, "up to 2,000 characters"),
        ("  1, 0, 1", "  1, 0, 1, 7, 8", ""),
    ],
)
def test_a_fault_names_its_line(old, new, cause):
    line = next(at for at, each in enumerate(LINES, 1) if old in each)
    with pytest.raises(InputError, match=rf"[Ll]ine {line}\b.*{re.escape(cause)}"):
        parse_lesson(HOMEWORK.replace(old, new, 1))


def test_work_by_hand_refuses_any_rule_but_the_plain_one():
    text = HOMEWORK.replace("value of y", "delta of y").replace("rate = 2", "recipe = batch")
    with pytest.raises(InputError, match=r"Line 16: .*Added slope 0\.01"):
        parse_lesson(text)


@pytest.mark.parametrize(("encoding", "words"), [("gb18030", "权重"), ("big5", "權重")])
def test_a_chinese_lesson_from_notepad(encoding, words, tmp_path):
    text = f"先看每一個{words}，再按下按鈕。\n  請你想一想，下一步的結果是多少？"
    (path := tmp_path / "a.txt").write_bytes(HOMEWORK.replace(LINES[13][6:], text).encode(encoding))
    assert open_lesson(path).steps[0].text == text.replace("\n  ", "")


def test_files_that_are_no_lessons(tmp_path):
    for data, cause in (
        (b"", "Line 1"),
        (b"#" * 5_000_001, "up to 5,000,000"),
        (HOMEWORK.encode() + b"Weights: " + b"x1 to h1 = 1;" * 30_000, "Line 26: .* 300,000"),
        (HOMEWORK.encode() + b"Step: A\nExample: sine, 100000 samples\n" * 30, "5,000,000 cells"),
        (bytes(range(256)), "a.lesson"),
    ):
        (path := tmp_path / "a.lesson").write_bytes(data)
        with pytest.raises(InputError, match=cause):
            open_lesson(path)


def test_any_file_is_a_lesson_or_a_fault_with_a_line(tmp_path):
    taken = [is_taken(damaged(seed), tmp_path) for seed in range(200)]
    assert 30 < sum(taken) < 170


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("**e^−z** < 2^10.", "<b>e<sup>−z</sup></b> &lt; 2<sup>10</sup>."),
        ("e^(1 − z), x^2的值", "e<sup>1 − z</sup>, x<sup>2</sup>的值"),
        ("^_^ a^<i> 2^(<i>)", "^_^ a^&lt;i&gt; 2<sup>&lt;i&gt;</sup>"),
    ],
)
def test_only_bold_and_powers_are_marked_up(text, shown):
    assert as_html(text) == shown


def test_a_translation_changes_every_text_and_nothing_else():
    for each in lessons():
        text, asked = each.path.read_text("utf-8"), []
        own = parse_lesson(text)
        other = parse_lesson(text, translate=lambda words, asked=asked: asked.append(words) or "译")
        assert asked == [words for _, words in texts_of(text)]
        assert all(words[:12] in text.splitlines()[line - 1] for line, words in texts_of(text))
        assert {other.title, *(s.text for s in other.steps)} == {"译"}
        assert other.fingerprint == own.fingerprint


def with_awkward_columns():
    names = {"a, b; c": [0.5, np.nan, 3e-9, 4], "7": [1, 2, 3, 4], "# x to y": list("pqpq")}
    return with_derived(table_of(names, {"größe = 1": [1.5, 2, 3, 9]}), "7^2")


@pytest.mark.parametrize(
    "source",
    [
        "xor-classic",
        "seven-segment",
        "iris",
        "recall",
        "wave",
        flowers,
        prices,
        with_awkward_columns,
    ],
)
def test_a_project_comes_back_from_its_lesson(source, tmp_path):
    project = (
        example(source) if isinstance(source, str) else Project(t := source(), recipe_settings(t))
    )
    save_as_lesson(project, path := tmp_path / "own.lesson")
    again = open_lesson(path).steps[0].setup.project()
    assert again.settings == project.settings
    runs = [prepare(each) for each in (project, again)]
    for run in runs:
        run.reach(0)
    assert runs[0].snapshot().loss == pytest.approx(runs[1].snapshot().loss, rel=1e-12)


def test_weights_set_by_hand_go_into_the_lesson(tmp_path):
    run = prepare(with_awkward_columns(), recipe="textbook", output="linear", hidden=(2, 2))
    run.change(WeightEdit(Place(2, 1, 0), 0.1 + 0.2))
    save_as_lesson(Project.of(run), path := tmp_path / "own.lesson")
    again = open_lesson(path).steps[0].setup.network()
    assert np.array_equal(again.parameters, run.model.network.parameters)


def test_each_label_of_the_english_form_is_understood():
    for name, each in DECLARATIONS.items():
        assert SETTINGS[word(each.label)] == name
        choice = getattr(each.values, "each", each.values)
        for value, label in getattr(choice, "labels", {}).items():
            assert setting_value(name, label) == each.parse(value)


def test_a_lesson_may_be_typed_on_a_chinese_keyboard():
    lines = (
        *("Lesson format：１", "Title：作业（一）", "＃ 注释", "Samples："),
        *("　长（米），宽，面积", "　１，２，２", "　3，0.5，1.5", "　2，2，4"),
        *("Number：长（米）、宽、面积", "Set：hidden layers＝２，３；rate＝０．５"),
        *("Weights：「长（米）」 to h1.2＝－１", "Step：第一步", "Text：先看样本，", "　再训练。"),
        *("Goal：r2 ≥ ９０％。", "Step：第二步", "Example：sine，３０ samples，noise ０。２"),
        *("Answer：０。２５ ± ０。０１", "Wrong：４", "Reply：算反了！"),
    )
    lesson = parse_lesson("\n".join(lines))
    first, second = lesson.steps
    assert (lesson.title, first.text) == ("作业（一）", "先看样本，再训练。")
    assert [each.name for each in first.setup.table.columns] == ["长（米）", "宽", "面积"]
    assert (first.setup.settings.hidden, first.setup.settings.rate) == ((2, 3), 0.5)
    assert (first.setup.weights, first.goals[0].wanted) == ({Place(1, 1, 0): -1}, 0.9)
    assert len(second.setup.table) == 30
    assert second.asked == (None, 0.25, 0.01, ((4, "算反了！"),))
