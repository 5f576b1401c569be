"""Notices about how the table is set up, which need no training to see."""

from PySide6.QtCore import QObject

from ...engine import InputError
from ...engine.encoding import unreachable_standard, why_few_groups, why_none_held_out
from ...engine.language import tr
from ...engine.messages import quoted, sentences
from ...engine.scores import NO_TEST_FILE, in_step
from ...engine.series import is_newest_first, why_split_flatters
from ...engine.table import Column, awaits_order, likely_group, with_group
from .document import Document
from .notices import Notice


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
        basis = (
            (stage.table, stage.encoder, self._document.contents.test, report.findings.giveaways)
            if stage
            else (report.problem, self._document.table)
        )
        if basis != self._checked:
            self._checked, notice = basis, self._find()
            if self._notice and not (notice and notice.text == self._notice.text):
                self._document.notices.withdraw(self._notice)
                self._notice = None
            if notice and not self._notice:
                self._notice = notice
                self._document.notices.show(notice)

    def _find(self) -> Notice | None:
        document, snapshot = self._document, self._document.report.latest
        if snapshot is None:
            strays = document.table.spoiled_columns()
            if not strays:
                return None
            rows = strays[0].stray_rows
            if awaits_order(dates := strays[0]):
                text = tr(
                    "The dates in {column}, such as {date}, "
                    "may have the day or the month first. Choose here or in the column's menu.",
                    column=quoted(dates.name),
                    date=quoted(dates.text(rows[0])),
                )
                return Notice(text, tr("Day First"), lambda: self._take_day_first(dates))
            text = sentences(
                strays[0].describe_stray(rows[0]), tr("Mend it, or make the column a category.")
            )
            return Notice(
                text,
                tr("Select"),
                lambda: document.selection.rows_wanted.emit(rows[rows < len(document.table)]),
            )
        stage = snapshot.stage
        if text := unreachable_standard(stage.encoder, stage.table, stage.settings.output):
            return Notice(text, tr("Scale Standards"), self._scale)
        for wild in stage.wild_cells:
            return Notice(
                sentences(wild.describe(), tr("Correct it, or switch off Skip wild rows.")),
                tr("Select"),
                lambda rows=wild.rows: document.selection.rows_wanted.emit(
                    rows[rows < len(document.table)]
                ),
            )
        if snapshot.model.series and document.contents.test is not None:
            return Notice(
                NO_TEST_FILE,
                tr("Forget It"),
                lambda: document.edit_test(tr("Forget Test File"), None),
            )
        if text := why_split_flatters(stage.table, stage.settings, stage.held_out):
            return Notice(text, tr("Hold Out the Latest"), self._hold_out_latest)
        if (test := document.contents.test) is not None:
            try:
                in_step(test, stage.table)
            except InputError as error:
                return Notice(
                    str(error),
                    tr("Forget It"),
                    lambda: document.edit_test(tr("Forget Test File"), None),
                )
        for each in document.report.findings.giveaways:
            return Notice(
                sentences(
                    each.text, tr("{condition}, the scores flatter.", condition=each.condition)
                ),
                tr("Leave Out the Column")
                if len(each.inputs) == 1
                else tr("Leave Out the Columns"),
                lambda names=each.inputs: self._ignore(names),
                is_pressing=True,
            )
        if text := why_few_groups(stage.table, stage.held_out) or why_none_held_out(
            stage.table, stage.settings, stage.held_out
        ):
            return Notice(text)
        if snapshot.cycle == 0 and not document.description:
            for column in stage.table.in_role("standard"):
                if _is_numbered(column):
                    text = tr(
                        "The whole numbers in {column} are taken as classes.",
                        column=quoted(column.name),
                    )
                    return Notice(
                        text, tr("Take as Amounts"), lambda c=column: self._take_as_amounts(c)
                    )
        is_split = len(stage.held_out) or stage.settings.is_committee
        if is_split and not document.description and (group := likely_group(stage.table)):
            text = tr(
                "Several rows share each {column}. For a score that holds for "
                "new ones, keep such rows on one side of the split.",
                column=quoted(group.name),
            )
            return Notice(text, tr("Group by It"), lambda: self._group_by(group), is_pressing=True)
        return None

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
