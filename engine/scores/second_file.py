"""Keeping a test file's columns in step with the table's."""

from ..encoding.split import has_standards, usable_rows
from ..encoding.steps import sequence_like
from ..errors import InputError
from ..language import tr
from ..messages import counted, quoted, sentences
from ..table import Table
from ..table.conform import conformed, counterparts
from ..table.following import with_derived_like, without_derived

NO_TEST_FILE = tr("A series takes no test file: its latest rows are held out. Append them instead.")


def in_step(test: Table, table: Table) -> Table:
    """The test rows with the table's present roles, kinds and order. Raises if they cannot be."""
    used = without_derived(table.in_use)
    found = counterparts(used, test)
    for column in used:
        if column not in found:
            raise _lack_of(column.name)
    columns = [conformed(column, found[column]) for column in used]
    fitted = Table.of([*with_derived_like(table.in_use, columns), *sequence_like(table, test)])
    if table.sequence is not None and fitted.sequence is None:
        raise _lack_of(table.sequence.name)
    try:
        usable_rows(fitted)
    except InputError as error:
        raise InputError(sentences(tr("The test file cannot be scored."), str(error))) from None
    return fitted


def unscored_rows(test: Table) -> list[str]:
    count = int((~has_standards(test)).sum())
    rows = counted(count, "test row")
    return [tr("Not scored, for lack of a standard: {rows}.", rows=rows)] if count else []


def _lack_of(name: str) -> InputError:
    return InputError(tr("The test file cannot be scored: it has no {name}.", name=quoted(name)))
