"""The sample table: immutable columns with stable ids."""

from .build import MOST_TRUTH_TABLE_INPUTS, blank_table, truth_table
from .cells import is_missing
from .choices import as_input, find_column, with_choices
from .column import KINDS, ROLES, Column, Kind, Role, label_order
from .conform import order_for, places_by_name
from .describe import describe_table
from .escaping import escape_formula, unescape_formula
from .evidence import MOST_RIVALS
from .export import write_csv, write_table
from .guess import as_standards
from .notation import Notation, common_mark, parse_number
from .outputs import beside, named_as_outputs
from .rebasing import rebased
from .table import Table

__all__ = [
    "KINDS",
    "MOST_RIVALS",
    "MOST_TRUTH_TABLE_INPUTS",
    "ROLES",
    "Column",
    "Kind",
    "Notation",
    "Role",
    "Table",
    "as_input",
    "as_standards",
    "beside",
    "blank_table",
    "common_mark",
    "describe_table",
    "escape_formula",
    "find_column",
    "is_missing",
    "label_order",
    "named_as_outputs",
    "order_for",
    "parse_number",
    "places_by_name",
    "rebased",
    "truth_table",
    "unescape_formula",
    "with_choices",
    "write_csv",
    "write_table",
]
