"""Damaged lessons. For a long run: python tests/support/lesson_fuzzing.py SECONDS [FIRST_SEED]"""

import random
import re
import sys
import tempfile
import time
import traceback
from pathlib import Path

from backproplab.engine import InputError
from backproplab.engine.examples import examples
from backproplab.engine.lessons import Record, lessons, open_lesson, start_of
from backproplab.engine.lessons.by_hand import arithmetic_of
from backproplab.engine.lessons.goals import MEASURES
from backproplab.engine.lessons.hand_in import write_hand_in
from backproplab.engine.lessons.lines import KEYWORDS
from backproplab.engine.lessons.marking import mark
from backproplab.engine.lessons.solutions import worked_out
from backproplab.engine.settings import DECLARATIONS

TEXTS = [each.path.read_text("utf-8") for each in lessons()]
LINES = sorted({line for text in TEXTS for line in text.splitlines()})
NUMBERS = [
    *("0", "1", "2", "3", "-1", "0.5", "99", "1000", "100000", "1e9", "1e308", "-1e308", "1e-320"),
    *("1e999", "nan", "inf", "", "9" * 400, "0,5", "５", "²", "50%", "none", "2024-01-31", "2, 2"),
]
NAMES = ["x1", "x2", "y", "h1", "h2", "h9", "h1.1", "h2.1", "input 1", "output 2", "1", "3", "bit"]
KINDS = ["sum", "value", "error", "blame", "slope", "delta"]
BYTES = [
    *(b"\0", b"\xff\xfe", b"\xef\xbb\xbf", b"\r", b"\n", b"\n ", b"\t", b":", b";", b",", b'"'),
    *(b"=", b"#", b"{0}", b"**", b"^", b"\xed\xa0\x80", b"\x85", "：\u2028\u3000ß".encode()),
]


def setting(pick):
    name = pick(sorted(DECLARATIONS))
    values = DECLARATIONS[name].values
    values = getattr(values, "each", values)
    ends = [str(getattr(values, end)) for end in ("least", "most") if hasattr(values, end)]
    fitting = [*getattr(values, "labels", ()), *ends] or ["on", "off", "balanced", "1=5", "0.5"]
    return name, pick(pick([fitting, fitting, NUMBERS]))


def entry(pick):
    """Well formed, so that it gets past the first checks."""
    number, name, edge = pick(NUMBERS), pick(NAMES), f"{pick(NAMES)} to {pick(NAMES)}"
    detail = pick(["", f", {number} samples", f", noise {number}"])
    sign = pick(["is", "at least", "below"])
    return pick(
        [
            *["Set: {} = {}".format(*setting(pick))] * 6,
            "Goal: {0} {2} {1}".format(*setting(pick), sign),
            f"Goal: {pick([*MEASURES, f'weight {edge}', f'bias of {name}'])} {sign} {number}",
            f"Example: {pick(examples()).name}{detail}",
            f"Weights: {pick([edge, f'bias of {name}'])} = {number}",
            "Weights: from the student number",
            f"Work out: {pick([f'{pick(KINDS)} of {name}', f'new weight {edge}'])}",
            f"Answer: {number} within {pick(NUMBERS)}",
            f"Derive: {name}{pick('*^/')}{pick([*NAMES, number])}",
            f"Samples:\n  x1, x2, y\n  {number}, 1, {pick(NUMBERS)}\n  0, {pick(NUMBERS)}, 1",
            *[f"{pick(KEYWORDS)}: {pick([number, name])}"] * 3,
        ]
    )


def with_a_line_changed(text, chance):
    lines, pick = text.split("\n"), chance.choice
    at, other = chance.randrange(len(lines)), chance.randrange(len(lines))
    way = chance.randrange(10)
    if way < 4:  # Before an entry, so as not to part it from its indented lines.
        starts = [at for at, line in enumerate(lines) if line[:1].isalpha()]
        lines.insert(pick(starts[1:] or [0]), entry(pick))
    elif way < 6:
        numbers = list(re.finditer(r"(?<![\w.])\d[\d.]*", text))
        if found := pick(numbers[1:] or [None]):
            return text[: found.start()] + pick(NUMBERS) + text[found.end() :]
    elif way == 6:
        del lines[at : at + pick([1, 1, 5])]
    elif way == 7:
        lines[at], lines[other] = lines[other], lines[at]
    elif way == 8:
        lines[at:at] = [pick(LINES)] * pick([1, 1, 1, 10, 300])
    else:
        lines[at] += lines[at][-pick([1, 3, 12]) :] * pick([1, 100, 3_000])
    return "\n".join(lines)


def damaged(seed):
    chance = random.Random(seed)
    text = chance.choice(TEXTS)
    if chance.random() < 0.75:
        for _ in range(chance.choice([1, 1, 2, 4])):
            text = with_a_line_changed(text, chance)
        return text.encode()
    data = bytearray(text.encode(chance.choice(["utf-8"] * 4 + ["utf-16", "gb18030"])))
    for _ in range(chance.choice([1, 2, 8])):
        at = chance.randrange(len(data) + 1)
        piece = chance.choice([b"", chance.randbytes(1), chance.choice(BYTES)])
        data[at : at + chance.choice([0, 1, 1, 40, 5_000])] = piece
    return bytes(data)


def is_taken(data, folder):
    """Either it is refused at a line that it has, or every step can be set up and handed in."""
    (path := folder / "own.lesson").write_bytes(data)
    try:
        lesson = open_lesson(path)
    except InputError as error:
        found = re.match(r"own\.lesson: (?:Line (\d+): |This is not plain text)", str(error))
        assert found and len(str(error)) < 1_000, error
        assert not found[1] or 1 <= int(found[1]) <= len(data) + 1
        return False
    for at, step in enumerate(lesson.steps):
        assert all(goal.text for goal in step.goals)
        if step.is_fresh or step.quantity:
            project = start_of(lesson, at, "7")
            assert (step.row or 0) < len(project.table)
        if step.quantity:
            model = project.model if project.run else step.setup.model
            work = arithmetic_of(model, project.table, step.row, project.settings.rate)
            assert mark(work, step.quantity, work[step.quantity]).is_right
            assert worked_out(work, step.quantity)
            mark(work, step.quantity, 0.777)
    write_hand_in(lesson, Record.new(lesson), {}, "A", folder / "work.html")
    return True


def main(seconds, first=0):
    seed, taken, faults, slowest = first, 0, 0, (0, 0)
    with tempfile.TemporaryDirectory() as folder:
        while (began := time.process_time()) < seconds:
            try:
                taken += is_taken(damaged(seed), Path(folder))
            except Exception:
                faults += 1
                print(f"Seed {seed}", traceback.format_exc(-2), flush=True)
            slowest = max(slowest, (round(time.process_time() - began, 2), seed))
            seed += 1
    print(f"{seed - first} files, {taken} taken, {faults} faults; slowest (s, seed): {slowest}")
    return faults > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
