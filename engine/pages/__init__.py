"""A document as one HTML file, with its charts. It knows nothing of networks."""

from .axes import Axis
from .charts import FULL, HALF, THIRD, Chart, Ink
from .markup import Html, clipped, tag
from .page import is_page, page, write_page
from .parts import (
    bar,
    bullets,
    callout,
    cards,
    facts,
    figure,
    figures,
    heat_table,
    note,
    paragraph,
    section,
    sparks,
    table,
)

__all__ = [
    "FULL",
    "HALF",
    "THIRD",
    "Axis",
    "Chart",
    "Html",
    "Ink",
    "bar",
    "bullets",
    "callout",
    "cards",
    "clipped",
    "facts",
    "figure",
    "figures",
    "heat_table",
    "is_page",
    "note",
    "page",
    "paragraph",
    "section",
    "sparks",
    "table",
    "tag",
    "write_page",
]
