"""What a student has done in a lesson, kept in a folder of its own. It holds no wording."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from ..atomic import remove_file, write_atomically
from ..errors import InputError
from ..language import tr
from ..project import EXTENSION
from .lesson import Lesson

OPEN, DONE, SHOWN, SKIPPED = STATES = "open", "done", "shown", "skipped"
_FILE = "progress.json"


@dataclass
class Try:
    given: float  # A number, or a choice's place.
    is_right: bool
    at: str = ""  # The id of the first quantity that departs.
    slip: str = ""
    working: dict[str, float] = field(default_factory=dict)  # As typed, by each quantity's id.


@dataclass
class StepRecord:
    state: str = OPEN
    hints: int = 0
    tries: list[Try] = field(default_factory=list)
    reached: list[Any] = field(default_factory=list)  # Each goal's value, or the right number.
    has_acted: bool = False  # Since the step was last started. A goal counts only then.

    @property
    def is_settled(self) -> bool:
        return self.state in (DONE, SHOWN)


@dataclass
class Record:
    fingerprint: str
    steps: list[StepRecord]
    at: int = 0
    student: str = ""
    starts: int = 1

    @classmethod
    def new(cls, lesson: Lesson) -> Self:
        return cls(lesson.fingerprint, [StepRecord() for _ in lesson.steps])

    @property
    def settled(self) -> int:
        return sum(step.is_settled for step in self.steps)


def _value(entry: Any) -> Any:
    if isinstance(entry, list):
        return tuple(map(_value, entry))
    return entry if entry is None or isinstance(entry, str | int) else float(entry)


def _try(entry: Any) -> Try:
    given, is_right = float(entry["given"]), bool(entry["is_right"])
    working = {at: float(number) for at, number in dict(entry.get("working", ())).items()}
    return Try(given, is_right, str(entry["at"]), str(entry["slip"]), working)


class RecordFolder:
    """One lesson's record, and the project as each step was left."""

    def __init__(self, records: Path, name: str) -> None:
        self.path = records / name

    def project(self, step: int) -> Path:
        return self.path / f"step-{step + 1}{EXTENSION}"

    def read(self) -> Record | None:
        """None if there is none, or it is damaged."""
        try:
            entries = json.loads((self.path / _FILE).read_bytes())
            steps = [
                StepRecord(
                    STATES[STATES.index(step["state"])],
                    int(step["hints"]),
                    list(map(_try, step["tries"])),
                    list(map(_value, step["reached"])),
                    bool(step.get("has_acted")),
                )
                for step in entries["steps"]
            ]
            at, student = range(len(steps))[entries["at"]], str(entries["student"])
            return Record(str(entries["fingerprint"]), steps, at, student, int(entries["starts"]))
        except (OSError, ValueError, LookupError, TypeError, OverflowError, RecursionError):
            return None

    def resume(self, lesson: Lesson) -> Record:
        """A new record, if the lesson's steps have changed since."""
        record = self.read()
        if record and (record.fingerprint, len(record.steps)) == (
            lesson.fingerprint,
            len(lesson.steps),
        ):
            return record
        self.forget_projects()
        return Record.new(lesson)

    def write(self, record: Record) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                tr(
                    "Cannot write to {folder}: {reason}.",
                    folder=self.path,
                    reason=error.strerror or error,
                )
            ) from error
        with write_atomically(self.path / _FILE) as stream:
            stream.write(json.dumps(asdict(record)).encode())

    def forget_projects(self, step: int | None = None) -> None:
        """One step's, or all."""
        name = f"step-*{EXTENSION}" if step is None else self.project(step).name
        with suppress(OSError):
            for path in self.path.glob(name):
                remove_file(path)
