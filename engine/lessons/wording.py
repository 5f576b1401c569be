"""A lesson's text and numbers, as they are shown."""

import html
import re

from ..number_text import compact

_BOLD = re.compile(r"\*\*([^*\n]+)\*\*")


def as_html(text: str) -> str:
    """**Two stars** make bold. All else stays text."""
    return _BOLD.sub(r"<b>\1</b>", html.escape(text)).replace("\n", "<br>")


def spelled(number: float) -> str:
    """To four decimals, or to three digits if that is more."""
    text = f"{number:z.4f}".rstrip("0").rstrip(".")
    return (text if 0.01 <= abs(number) < 1e12 else f"{number:z.3g}").replace("-", "−")


def as_spelled(number: float) -> float:
    return float(spelled(number).replace("−", "-"))


def as_in_the_diagram(weight: float) -> float:
    return float(compact(weight).replace("−", "-"))
