"""A lesson's text and numbers, as they are shown."""

import html
import re

from ..number_text import compact

_BOLD = re.compile(r"\*\*([^*\n]+)\*\*")
# A bracket, a number, or a word in one script, since Chinese goes on without a space.
_POWER = re.compile(
    r"(?<=[\w)])\^(?:\(([^()<>\n]{1,60})\)|([−+-]?(?:\d+(?:\.\d+)?|[A-Za-z]+|[^\W\dA-Za-z]+)))"
)


def as_html(text: str) -> str:
    """**Two stars** make bold, and ^ raises a power. All else stays text."""
    bold = _BOLD.sub(r"<b>\1</b>", html.escape(text))
    return _POWER.sub(r"<sup>\1\2</sup>", bold).replace("\n", "<br>")


def spelled(number: float) -> str:
    """To four decimals, or to three digits if that is more."""
    text = f"{number:z.4f}".rstrip("0").rstrip(".")
    return (text if 0.01 <= abs(number) < 1e12 else f"{number:z.3g}").replace("-", "−")


def as_spelled(number: float) -> float:
    return float(spelled(number).replace("−", "-"))


def as_in_the_diagram(weight: float) -> float:
    return float(compact(weight).replace("−", "-"))
