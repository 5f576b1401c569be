"""Where everything lies in the workbook, as the pieces of its formulas. Rows count from 1."""

from xlsxwriter.utility import xl_col_to_name

from ...encoding import CategoryCode
from ...formulas import plain_call, spell
from ...limits import check_limit
from ...sheet_writer import MOST_COLUMNS, MOST_ROWS
from ..plan import Field, Plan

FIRST_TYPED_ROW = 5
# A layer's sources run down its sheet, where there is more room than across.
VALUE_ROW, POWER_ROW, SUM_ROW, BIAS_ROW, FIRST_SOURCE_ROW = 2, 3, 4, 5, 7
COLUMNS_BEFORE_NEURONS = 2
# The sheet Columns has a row for each input, derived input and standard, with these after its name.
COLUMN_FACTS = {
    "text": "As text",
    "fill": "If missing",
    "offset": "Offset",
    "scale": "Scale",
    "counts_as": "Counts as",
    "shift": "Log shift",
    "low": "Lowest met",
    "high": "Highest met",
    "missing_words": "Missing words",
    "unit": "Unit",
    "bare": "Plain text",
    "read": "Read as",
    "is_missing": "Is missing",
    "is_doubtful": "Is doubtful",
}


class Addresses:
    """Refuses a model that does not fit on Excel's sheets."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        fields = (*plan.cells, *plan.standards)
        self._rows = {field.name: row for row, field in enumerate(fields, 2)}
        self.class_rows: dict[str, range] = {}
        end = 2
        for field in fields:
            if isinstance(field.code, CategoryCode):
                first, end = end, end + len(field.code.classes)
                self.class_rows[field.name] = range(first, end)
        check_limit(end - 1, MOST_ROWS, "The sheet of classes", "rows")
        for layer in plan.layers:
            neurons, sources = layer.weights.shape
            subject = f"The sheet of layer {layer.number}"
            check_limit(COLUMNS_BEFORE_NEURONS + neurons, MOST_COLUMNS, subject, "columns")
            check_limit(FIRST_SOURCE_ROW - 1 + sources, MOST_ROWS, subject, "rows")

    def facts(self, field: Field) -> dict[str, str]:
        """The cell of each of COLUMN_FACTS. An input counts as a number, or a place from 1."""
        row = self._rows[field.name]
        return {
            name: f"Columns!{xl_col_to_name(at)}{row}" for at, name in enumerate(COLUMN_FACTS, 1)
        }

    @property
    def doubts(self) -> str:
        column = xl_col_to_name(1 + list(COLUMN_FACTS).index("is_doubtful"))
        return f"SUM(Columns!{column}2:{column}{1 + len(self.plan.inputs)})"

    def classes(self, field: Field) -> str:
        return self._beside_classes(field, "B")

    def matches(self, field: Field) -> str:
        return self._beside_classes(field, "C")

    def _beside_classes(self, field: Field, column: str) -> str:
        rows = self.class_rows[field.name]
        return f"Classes!${column}${rows[0]}:${column}${rows[-1]}"


def letter(neuron: int) -> str:
    return xl_col_to_name(COLUMNS_BEFORE_NEURONS + neuron)


def neuron_value(layer: int, neuron: int) -> str:
    return f"'Layer {layer}'!{letter(neuron)}{VALUE_ROW}"


def across(row: int, first: int, end: int) -> str:
    return f"${letter(first)}{row}:${letter(end - 1)}{row}"


def expression(formula: str, **cells: str) -> str:
    def call(name: str, *operands: str) -> str:
        if name == "if_above":
            return "IF({}>{},{},{})".format(*operands)
        return plain_call("LN" if name == "log" else name.upper(), *operands)

    return spell(formula, cells, call)
