"""Where everything lies in the workbook, as the pieces of its formulas. Rows count from 1."""

from xlsxwriter.utility import xl_col_to_name

from ...encoding import CategoryCode
from ...language import tr, tr_as
from ...limits import check_limit
from ...sheet_writer import MOST_COLUMNS, MOST_ROWS
from ..plan import ExportPlan, Field
from .spelling import Facts, Strip

FIRST_TYPED_ROW = 5
# A layer's sources run down its sheet, where there is more room than across.
VALUE_ROW, POWER_ROW, SUM_ROW, BIAS_ROW, FIRST_SOURCE_ROW = 2, 3, 4, 5, 7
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
    "best": "Best match",
}


class Addresses:
    """Refuses a model that does not fit on Excel's sheets."""

    def __init__(self, plan: ExportPlan) -> None:
        self.plan = plan
        fields = (*plan.cells, *plan.standards)
        self._rows = {field.name: row for row, field in enumerate(fields, 2)}
        self.class_rows: dict[str, range] = {}
        end = 2
        for field in fields:
            if isinstance(field.code, CategoryCode):
                first, end = end, end + len(field.code.classes)
                self.class_rows[field.name] = range(first, end)
        check_limit(end - 1, MOST_ROWS, tr("The sheet of classes"), tr_as("limited", "rows"))
        for layer in plan.layers:
            neurons, sources = layer.weights.shape
            subject = tr("The sheet of layer {number}", number=layer.number)
            check_limit(
                1 + (1 + neurons) * len(plan.voters),
                MOST_COLUMNS,
                subject,
                tr_as("limited", "columns"),
            )
            check_limit(
                FIRST_SOURCE_ROW - 1 + sources, MOST_ROWS, subject, tr_as("limited", "rows")
            )

    def facts(self, field: Field) -> Facts:
        """The cell of each of COLUMN_FACTS, and a category's ranges on the sheet Classes.

        An input counts as a number, or as a place from 1.
        """
        row, names = self._rows[field.name], ("name", *COLUMN_FACTS)
        facts = {name: f"Columns!{xl_col_to_name(at)}{row}" for at, name in enumerate(names)}
        if rows := self.class_rows.get(field.name):
            for name, column in {"classes": "B", "matches": "C", "keys": "D"}.items():
                facts[name] = f"Classes!${column}${rows[0]}:${column}${rows[-1]}"
        return facts

    @property
    def input_names(self) -> str:
        return f"Columns!A2:A{1 + len(self.plan.inputs)}"

    @property
    def doubts(self) -> str:
        column = xl_col_to_name(1 + list(COLUMN_FACTS).index("is_doubtful"))
        return f"SUM(Columns!{column}2:{column}{1 + len(self.plan.inputs)})"

    @property
    def share(self) -> str:
        """Under the first sheet's predictions: how many true values an interval is to hold."""
        return f"F{FIRST_TYPED_ROW + len(self.plan.standards)}"

    def strip(self, member: int, layer: int, row: int) -> Strip:
        """After the sources' names, each member has a column for their values, then its neurons."""
        return Strip(f"'Layer {layer}'!", row, 2 + member * (1 + self.plan.shape.sizes[layer]))

    def weights(self, member: int, layer: int) -> str:
        sources, neurons = self.plan.shape.sizes[layer - 1 : layer + 1]
        top = self.strip(member, layer, FIRST_SOURCE_ROW)
        bottom = Strip("", FIRST_SOURCE_ROW + sources - 1, top.start)
        return f"{top.cell(0)}:{bottom.cell(neurons - 1)}"

    def input_neuron(self, neuron: int) -> str:
        return f"'Layer 1'!B{FIRST_SOURCE_ROW + neuron}"

    @property
    def outputs(self) -> Strip:
        last = self.strip(0, len(self.plan.layers), VALUE_ROW)
        return last._replace(sheet="Committee!") if self.plan.is_committee else last
