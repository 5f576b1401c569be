"""Notices about how the table is set up, which need no training to see."""

from functools import partial

from PySide6.QtCore import QObject

from ...engine import InputError
from ...engine.arrays import Integers
from ...engine.encoding import unreachable_standard, why_few_groups, why_none_held_out
from ...engine.language import tr
from ...engine.messages import quoted, sentences
from ...engine.scores import NO_TEST_FILE, in_step
from ...engine.series import is_newest_first, why_split_flatters
from ...engine.table import Column, awaits_order, likely_group, with_group
from ...engine.training import RunState, Snapshot
from .document import Document
from .notices import Notice

# Not all of them, since a check of a large table is too slow for each step of a drag.
_SETTINGS_THAT_COUNT = ("output", "validation", "hold_out", "feedback", "recipe")


class SetupChecks(QObject):
    """Each notice is given once when it comes true, and withdrawn when it stops being so."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self._checked: tuple[object, ...] = ()
        self._notice: Notice | None = None
        document.opened.connect(self._forget)
        document.progressed.connect(self._check)

    def _forget(self) -> None:
        self._checked, self._notice = (), None

    def _check(self) -> None:
        report = self._document.report
        stage = report.latest and report.latest.stage
        if stage:
            settings = [getattr(stage.settings, name) for name in _SETTINGS_THAT_COUNT]
            test = self._document.contents.test
            basis = stage.table, stage.encoder, settings, test, report.findings.giveaways
        else:
            basis = report.problem, self._document.table
        if basis != self._checked:
            self._checked, notice = basis, self._find()
            if self._notice and not (notice and notice.text == self._notice.text):
                self._document.notices.withdraw(self._notice)
                self._notice = None
            if notice and not self._notice:
                self._notice = notice
                self._document.notices.show(notice)

    def _find(self) -> Notice | None:
        if (snapshot := self._document.report.latest) is None:
            return self._about_strays()
        return (
            self._about_cells(snapshot.stage)
            or self._about_scoring(snapshot)
            or self._about_giveaways()
            or self._about_held_out(snapshot.stage)
            or self._about_guesses(snapshot)
        )

    def _about_strays(self) -> Notice | None:
        if not (spoiled := self._document.table.spoiled_columns()):
            return None
        column, rows = spoiled[0], spoiled[0].stray_rows
        if awaits_order(column):
            text = tr(
                "The dates in {column}, such as {date}, "
                "may have the day or the month first. Choose here or in the column's menu.",
                column=quoted(column.name),
                date=quoted(column.text(rows[0])),
            )
            return Notice(text, tr("Day First"), lambda: self._take_day_first(column))
        remedy = tr("Mend it, or make the column a category.")
        return self._selecting(sentences(column.describe_stray(rows[0]), remedy), rows)

    def _about_cells(self, stage: RunState) -> Notice | None:
        if text := unreachable_standard(stage.encoder, stage.table, stage.settings.output):
            return Notice(text, tr("Scale Standards"), self._scale)
        for wild in stage.wild_cells:
            remedy = tr("Correct it, or switch off Skip wild rows.")
            return self._selecting(sentences(wild.describe(), remedy), wild.rows)
        return None

    def _about_scoring(self, snapshot: Snapshot) -> Notice | None:
        stage, test = snapshot.stage, self._document.contents.test
        if snapshot.model.series and test is not None:
            return self._forgetting_test(NO_TEST_FILE)
        if text := why_split_flatters(stage.table, stage.settings, stage.held_out):
            return Notice(text, tr("Hold Out the Latest"), self._hold_out_latest)
        if test is not None:
            try:
                in_step(test, stage.table)
            except InputError as error:
                return self._forgetting_test(str(error))
        return None

    def _about_giveaways(self) -> Notice | None:
        for each in self._document.report.findings.giveaways:
            doubt = tr("{condition}, the scores flatter.", condition=each.condition)
            is_one = len(each.inputs) == 1
            return Notice(
                sentences(each.text, doubt),
                tr("Leave Out the Column") if is_one else tr("Leave Out the Columns"),
                partial(self._ignore, each.inputs),
                is_pressing=True,
            )
        return None

    def _about_held_out(self, stage: RunState) -> Notice | None:
        table, held_out = stage.table, stage.held_out
        text = why_few_groups(table, held_out) or why_none_held_out(table, stage.settings, held_out)
        return Notice(text) if text else None

    def _about_guesses(self, snapshot: Snapshot) -> Notice | None:
        """At the columns' kinds and roles. An example's are as they are meant."""
        if self._document.is_example:
            return None
        stage = snapshot.stage
        numbered = filter(_is_numbered, stage.table.in_role("standard"))
        if snapshot.cycle == 0 and (column := next(numbered, None)) is not None:
            text = tr(
                "The whole numbers in {column} are taken as classes.", column=quoted(column.name)
            )
            return Notice(text, tr("Take as Amounts"), lambda: self._take_as_amounts(column))
        is_split = len(stage.held_out) or stage.settings.is_committee
        if is_split and (group := likely_group(stage.table)):
            text = tr(
                "Several rows share each {column}. For a score that holds for "
                "new ones, keep such rows on one side of the split.",
                column=quoted(group.name),
            )
            return Notice(text, tr("Group by It"), lambda: self._group_by(group), is_pressing=True)
        return None

    def _selecting(self, text: str, rows: Integers) -> Notice:
        return Notice(text, tr("Select"), lambda: self._document.selection.want_rows(rows))

    def _forgetting_test(self, text: str) -> Notice:
        return Notice(
            text, tr("Forget It"), lambda: self._document.edit_test(tr("Forget Test File"), None)
        )

    def _ignore(self, names: tuple[str, ...]) -> None:
        document = self._document
        ignored = [c.as_role("ignored") for c in document.table.columns if c.name in names]
        ids = {column.id for column in ignored}
        for column in document.table.derived:  # They would give it away still.
            if not ids.isdisjoint(column.source_ids):
                ignored.append(column.as_role("ignored"))
                ids.add(column.id)
        had_trained = bool(document.snapshot and document.snapshot.cycle)
        document.edit_table(tr("Ignore the Give-Away"), document.table.with_columns(*ignored))
        if had_trained:
            document.run.train()

    def _group_by(self, column: Column) -> None:
        table = self._document.table
        for each in table.columns:
            if each.id == column.id:
                self._document.edit_table(tr("Change Role"), with_group(table, each))

    def _take_day_first(self, column: Column) -> None:
        self._read_dates(column, "dmy")
        self._document.notices.tell(
            tr("The dates in {column} are read with the day first.", column=quoted(column.name)),
            tr("Month First"),
            lambda: self._read_dates(column, "mdy"),
        )

    def _read_dates(self, column: Column, order: str) -> None:
        table = self._document.table
        changed = [each.as_dates(order) for each in table.columns if each.id == column.id]
        self._document.edit_table(tr("Change Order of Dates"), table.with_columns(*changed))

    def _scale(self) -> None:
        if self._document.settings.scale_standards:
            self._document.run.reset()  # The run has kept its scaling from before the edit.
        else:
            self._document.edit_settings(tr("Scale Standards"), scale_standards=True)

    def _hold_out_latest(self) -> None:
        document = self._document
        if is_newest_first(table := document.table):
            document.edit_table(tr("Reverse the Rows"), table.take(slice(None, None, -1)))
        document.edit_settings(tr("Hold Out the Latest"), hold_out="last")

    def _take_as_amounts(self, column: Column) -> None:
        table = self._document.table
        changed = [each.as_kind("number") for each in table.columns if each.id == column.id]
        self._document.edit_table(tr("Change Kind"), table.with_columns(*changed))


def _is_numbered(column: Column) -> bool:
    labels = column.labels[1:]
    return (
        column.kind == "category"
        and len(labels) > 2
        and all(x.lstrip("-").isdigit() for x in labels)
    )
