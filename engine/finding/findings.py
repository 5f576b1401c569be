"""A search's answers, with how near the samples each one is."""

from dataclasses import dataclass
from functools import reduce

import numpy as np

from ..language import tr
from ..messages import listed, quoted, sentences
from ..model.answer_columns import bound_names, values_of
from ..responses import INTERVAL
from ..table import Column, Table, beside
from .goal import Target
from .request import Request


@dataclass(frozen=True, eq=False)
class Answer:
    question: Table  # One row.
    value: float  # Of the target.
    changed: tuple[int, ...]  # Ids of the inputs that are not as asked, the greatest change first.
    nearest_row: int
    distance: float  # To that row.
    is_far: bool  # Much further than samples are from their nearest.
    is_odd: bool  # Its inputs go together as no sample's do.


@dataclass(frozen=True, eq=False)
class Findings:
    request: Request
    answers: list[Answer]  # At least one, and the best first.
    is_reached: bool  # Always, if the aim is the most or the least.
    usual_distance: float  # From a sample to the nearest one that differs.
    tied: tuple[str, ...]  # Free inputs that follow exactly from locked ones, so cannot change.

    def changes(self, answer: Answer) -> list[tuple[str, str, str]]:
        """Each changed input's name, and its cell before and after."""
        pairs = (
            (self.request.question.column(i), answer.question.column(i)) for i in answer.changed
        )
        gap = tr("(missing)")
        return [(old.name, old.text(0) or gap, new.text(0) or gap) for old, new in pairs]

    def verdict(self, answer: Answer) -> str:
        """What is amiss with an answer, if anything."""
        goal, faults = self.request.goal, []
        target = goal.target
        if not self.is_reached:
            faults.append(
                tr(
                    "{name} cannot reach {wanted} near the samples and within the limits. "
                    "The closest found is {found}.",
                    name=quoted(target.name),
                    wanted=target.notation.spell_rounded(goal.value),
                    found=target.spell(answer.value),
                )
            )
        if self.tied:
            faults.append(
                tr(
                    "In every sample the locked inputs fix {names}, which therefore cannot change.",
                    names=listed(self.tied, 3),
                )
            )
        if answer.is_odd:
            faults.append(tr("No sample combines its inputs like this, so the answer is a guess."))
        elif answer.is_far:
            faults.append(tr("This is far from the samples, so the answer is a guess."))
        if not target.is_chance:
            known = self.request.stage.table.column(target.code.column_id).known_numbers
            if not known.min() <= answer.value <= known.max():
                low, high = map(target.spell, (known.min(), known.max()))
                beyond = tr("It lies beyond every sample's, which run from {low} to {high}.")
                faults.append(beyond.format(low=low, high=high))
        return sentences(*faults)

    def nearness(self, answer: Answer) -> str:
        row, standard = answer.nearest_row, self.request.goal.target.code.column_id
        column = self.request.stage.table.column(standard)
        cell = quoted(column.text(row))
        if column.holds_numbers:
            cell = column.notation.spell(float(f"{column.numbers[row]:.6g}"))
        if answer.distance < 1e-6:
            return tr(
                "These are the inputs of row {row}, whose standard is {cell}.",
                row=row + 1,
                cell=cell,
            )
        return tr(
            "The nearest sample is row {row}, whose standard is {cell}. It is {distance:.2f} "
            "standard deviations away; samples are usually {usual:.2f} apart.",
            row=row + 1,
            cell=cell,
            distance=answer.distance,
            usual=self.usual_distance,
        )

    def arrays(self) -> dict[str, np.ndarray]:
        """For Python, where rows count from 0."""
        found = {column.name: values_of(column) for column in self.table(first_row=0).columns}
        return found | {"nearest row": found["nearest row"].astype(int)}

    def table(self, first_row: int = 1, changed_first: bool = False) -> Table:
        """A row for each answer: its inputs, the model's answers, and how near it is."""
        request, answers, model = self.request, self.answers, self.request.model
        asked = request.question.take(np.zeros(len(answers), int))
        for head in asked.given:
            cells = [answer.question.column(head.id) for answer in answers]
            asked = asked.with_columns(reduce(Column.followed_by, cells))
        rows = np.arange(len(answers))
        inputs = model.inputs_for(asked, rows)
        outputs = model.pass_through(inputs, request.memory)
        bounds = dict(
            zip(
                model.encoder.standards, model.bounds_around(inputs, outputs, INTERVAL), strict=True
            )
        )
        given, standards = [], model.schema.standards
        for target in Target.all_of(model):
            parts = {target.name: target.values(outputs)}
            if ends := bounds[target.code]:
                names = bound_names(model.schema.heads.column(target.code.column_id), standards)
                parts |= dict(zip(names, ends, strict=True))
            given += [Column.of_numbers(*part, "ignored") for part in parts.items()]
        notes = {
            "nearest row": [answer.nearest_row + first_row for answer in answers],
            "distance": [round(answer.distance, 3) for answer in answers],
            "usual distance": [round(self.usual_distance, 3)] * len(answers),
        }
        changed = [key for answer in answers for key in answer.changed] if changed_first else []
        order = dict.fromkeys([*changed, *(column.id for column in asked.given)])
        table = beside([asked.column(key).as_plain() for key in order], given)
        return beside(
            table.columns, [Column.of_numbers(*note, "ignored") for note in notes.items()]
        )
