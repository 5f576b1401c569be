"""A last row of totals, which is no sample."""

import math
import re

import numpy as np

from ..language import tr
from ..messages import quoted
from ..table import Column
from .grid import Grid

_TOTAL = re.compile(r"(grand )?totals?:?|sum(me)?:?|gesamt|итого|合计|总计|合計", re.IGNORECASE)
_MADE_FROM_SHEETS = "text", "workbook", "sqlite", "parquet"


def label_of_totals(grid: Grid) -> str | None:
    """The word that the last row begins with, if it is one such as "Total"."""
    if grid.options.format not in _MADE_FROM_SHEETS or len(grid) < 3:
        return None
    texts = next((texts for texts in grid.columns if texts[-1].as_py()), grid.columns[0])
    label = texts[-1].as_py()
    # A word that also occurs higher up is a category.
    is_last = _TOTAL.fullmatch(label) and texts.index(label).as_py() == len(grid) - 1
    return label if is_last else None


def ends_in_its_sum(column: Column) -> bool:
    above, last = column.numbers[:-1], column.numbers[-1]
    has_terms = int(np.count_nonzero(np.nan_to_num(above))) > 1
    return has_terms and math.isclose(np.nansum(above), last, rel_tol=1e-3)


def totals_note(label: str) -> str:
    return tr("Skipped the last row, {text}, as a row of totals.", text=quoted(label))
