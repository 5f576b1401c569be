"""The pages beside the network: their titles, the tabs they lie in, and where each applies."""

from collections.abc import Callable
from typing import Any, Literal

from PySide6.QtWidgets import QWidget

from ...engine.language import tr, tr_as
from ...engine.series import is_series
from ..document import Document

PageId = Literal[
    "series", "memory", "map", "hidden", "results", "arithmetic", "ask", "compare", "landscape"
]
TabId = Literal["series", "spaces", "results", "arithmetic", "ask", "compare"]

TITLES: dict[PageId, str] = {
    "series": tr("Series"),
    "memory": tr("Memory"),
    "map": tr("Map"),
    "hidden": tr_as("tab", "Hidden"),
    "results": tr("Results"),
    "arithmetic": tr("Arithmetic"),
    "ask": tr("Ask"),
    "compare": tr("Compare"),
    "landscape": tr("Landscape"),
}
# A tab has the title of the first of its pages that is offered.
TABS: dict[TabId, tuple[PageId, ...]] = {
    "series": ("series",),
    "spaces": ("memory", "map", "hidden"),
    "results": ("results",),
    "arithmetic": ("arithmetic",),
    "ask": ("ask",),
    "compare": ("compare", "landscape"),
}
# Its inputs are its own past, which cannot be set at will, and its outputs are only corrections.
_NOT_FOR_A_SERIES: set[PageId] = {"map", "ask", "hidden"}


def tab_of(page_id: PageId) -> TabId:
    return next(tab_id for tab_id, pages in TABS.items() if page_id in pages)


def offered_pages(document: Document) -> list[PageId]:
    settings = document.settings
    left_out: set[PageId] = (
        {*_NOT_FOR_A_SERIES} if is_series(document.table, settings) else {"series"}
    )
    # With feedback, an output depends on more than the inputs that a map is drawn over.
    left_out.add("map" if settings.has_feedback else "memory")
    if settings.is_committee:  # Each member has a landscape of its own.
        left_out.add("landscape")
    offered: list[PageId] = [each for each in TITLES if each not in left_out]
    return [each for each in offered if each in document.locks.tabs] or offered


def load_page(page_id: PageId, document: Document, page: Callable[[PageId], Any]) -> QWidget:
    match page_id:
        case "series":
            from ..series.panel import SeriesPanel

            return SeriesPanel(document)
        case "memory":
            from ..memory.panel import MemoryPanel

            return MemoryPanel(document)
        case "map":
            from ..maps.panel import MapPanel

            return MapPanel(document)
        case "hidden":
            from ..maps.hidden_panel import HiddenPanel

            return HiddenPanel(document)
        case "results":
            from ..results.panel import ResultsPanel

            return ResultsPanel(document)
        case "arithmetic":
            from ..arithmetic.panel import ArithmeticPanel

            return ArithmeticPanel(document)
        case "ask":
            from ..ask.panel import AskPanel

            return AskPanel(document)
        case "compare":
            from ..compare.panel import ComparePanel

            return ComparePanel(document)
        case "landscape":
            return page("compare").landscape
