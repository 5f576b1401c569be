"""A series' set-up in one sentence."""

from ..messages import counted
from ..settings import Settings
from ..table import Table
from .timeline import timeline_of


def describe_series(table: Table, settings: Settings) -> str:
    parts = [
        f"a value every {timeline_of(table).calendar.step_name}",
        f"a season of {settings.season:,}" if settings.season > 1 else "no season",
        counted(settings.lags, "lag"),
        *["logarithms"] * settings.log_series,
    ]
    return f"Series: {', '.join(parts)}."
