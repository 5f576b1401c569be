"""What held-out rows have shown about a run, and for how long that holds."""

from dataclasses import dataclass, field, replace
from typing import Self

from ..arrays import Integers
from ..model import Model, Source, TrackRecord
from ..scores import HeldOut, SetScores
from ..scores.questions import class_questions
from ..scores.uncertainty import expected_of
from ..settings import DECLARATIONS, Settings
from ..table import Table, have_same_samples


@dataclass(frozen=True, eq=False)
class Assessment:
    table: Table
    settings: Settings
    cycle: int
    source: Source
    record: TrackRecord
    test: Table | None = None  # The test file that there was, whether or not it served.
    # With the rows that the run learned. Neither is kept once the samples are gone.
    held_out: HeldOut | None = None
    training: Integers | None = None
    wild_rows: int = 0
    giveaways: tuple[int, ...] = ()  # The ids of such inputs, since a column may be renamed.
    _latest: dict[object, tuple[TrackRecord, SetScores]] = field(default_factory=dict, repr=False)

    def holds_for(self, table: Table, settings: Settings, cycle: int) -> bool:
        """The model itself checks the weights."""
        return (
            cycle == self.cycle
            and not any(DECLARATIONS[name].trains for name in settings.differences(self.settings))
            and have_same_samples(table, self.table)
        )

    def record_for(self, model: Model, table: Table) -> TrackRecord:
        """With the model's threshold, and the table's names."""
        return found[0] if (found := self._judged(model, table)) else self.record

    def scores_for(self, model: Model, table: Table) -> SetScores | None:
        return found[1] if (found := self._judged(model, table)) else None

    def without_samples(self, model: Model, table: Table) -> Self | None:
        """For a table of made-up rows. None if it no longer held."""
        if not (record := model.track):
            return None
        return replace(self, table=table, record=record, held_out=None, training=None, _latest={})

    def _judged(self, model: Model, table: Table) -> tuple[TrackRecord, SetScores] | None:
        if self.held_out is None or self.training is None:
            return None
        giveaways = tuple(column.name for column in table.columns if column.id in self.giveaways)
        key = model.threshold, giveaways, *(column.name for column in table.in_role("standard"))
        if (found := self._latest.get(key)) is None:
            encoder, rows = model.encoder, self.training
            scores = self.held_out.scores(encoder, table, rows).at_threshold(model.threshold)
            trained = [each.truth(table, rows) for each in class_questions(encoder, table, rows)]
            if expected := expected_of(self.held_out, scores, trained):
                expected = replace(expected, wild_rows=self.wild_rows, giveaways=giveaways)
            found = self.record._replace(threshold=model.threshold, expected=expected), scores
            self._latest.clear()
            self._latest[key] = found
        return found
