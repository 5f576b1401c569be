"""The sample table: immutable columns with stable ids."""

from typing import TYPE_CHECKING

from ..on_demand import on_demand

if TYPE_CHECKING:
    from .build import MOST_TRUTH_TABLE_INPUTS, blank_table, truth_table
    from .cells import is_missing
    from .choices import as_input, find_column, with_choices
    from .column import KINDS, ROLES, Column, Kind, Role, learned_mark
    from .conform import order_for, places_by_name
    from .date_forms import DATE_ORDERS, is_date
    from .date_spelling import DAY, as_datetime, is_clock, order_of
    from .default_roles import as_standards
    from .derivation import OPERATIONS
    from .deriving import derive, gaps_made, is_same_problem, side_effects, why_no_source
    from .describe import describe_groups, describe_table
    from .entering import with_texts
    from .export import clipboard_lines, copied_table, write_csv, write_table
    from .following import formula_text, without_derived
    from .labels import label_order
    from .likely_roles import likely_group, likely_sequence, likely_time, time_for_lags
    from .notation import Notation, as_read, common_mark, parse_number
    from .ordering import (
        awaits_order,
        with_group,
        with_sequence,
        with_time,
        without_time,
    )
    from .outputs import beside, named_as_outputs
    from .rebasing import rebased
    from .sameness import have_same_samples
    from .sequences import Sequences
    from .standard_guess import MOST_RIVALS
    from .table import Table
    from .typed_formulas import with_derived
else:
    __getattr__, __dir__ = on_demand(__name__)

__all__ = [
    "DATE_ORDERS",
    "DAY",
    "KINDS",
    "MOST_RIVALS",
    "MOST_TRUTH_TABLE_INPUTS",
    "OPERATIONS",
    "ROLES",
    "Column",
    "Kind",
    "Notation",
    "Role",
    "Sequences",
    "Table",
    "as_datetime",
    "as_input",
    "as_read",
    "as_standards",
    "awaits_order",
    "beside",
    "blank_table",
    "clipboard_lines",
    "common_mark",
    "copied_table",
    "derive",
    "describe_groups",
    "describe_table",
    "find_column",
    "formula_text",
    "gaps_made",
    "have_same_samples",
    "is_clock",
    "is_date",
    "is_missing",
    "is_same_problem",
    "label_order",
    "learned_mark",
    "likely_group",
    "likely_sequence",
    "likely_time",
    "named_as_outputs",
    "order_for",
    "order_of",
    "parse_number",
    "places_by_name",
    "rebased",
    "side_effects",
    "time_for_lags",
    "truth_table",
    "why_no_source",
    "with_choices",
    "with_derived",
    "with_group",
    "with_sequence",
    "with_texts",
    "with_time",
    "without_derived",
    "without_time",
    "write_csv",
    "write_table",
]
