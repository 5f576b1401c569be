"""The forms that people write dates in, and where each field stands in one."""

import functools
import re
from dataclasses import dataclass

from ..language import tr
from .date_spelling import MONTHS

# Each maps an option's value to its name on screen.
DATE_ORDERS = {"dmy": tr("Day first"), "mdy": tr("Month first"), "ymd": tr("Year first")}

_MONTH_OF = {name[:3].lower(): number for number, name in enumerate(MONTHS, 1)}
# Only the whole column can tell which of U, V and W is the day. X says nothing new.
_FIELDS = {
    "Y": r"\d{4}",
    "C": r"(?:1[5-9]|20)\d\d",
    "y": r"\d\d",
    "W": r"\d{4}|\d\d",
    "q": "[1-4]",
    "b": rf"(?:{'|'.join(_MONTH_OF)})[a-z]*",
    "X": "st|nd|rd|th",
} | dict.fromkeys("mdUV", r"\d\d?")
_CLOCK = (
    r"(?P<H>\d\d?):(?P<M>\d\d)(:(?P<S>\d\d)([.,](?P<f>\d+))?)?(\s?(?P<p>[ap]m))?"
    r"(?P<z> ?(z|(utc|gmt)?[+-]\d\d(:?\d\d)?|utc|gmt))?"
)
_PLAIN = (
    "<Y>[-/.]<m>[-/.]<d>",
    "<U>[-/.]<V>[-/.]<W>",
    "<C>[-/ ]?q<q>",
    "<C>[-/]<m>",
    "<m>/<C>",
    r"(<d>(<X>|\.)?[- ]?)?<b>\.?,?[- ]?(<Y>|<y>)",
    r"<b>\.? <d><X>?,? <Y>",
    "<Y>年<m>月(<d>日)?",
)
# Classes and codes may look like these, so they count only in a column that has no other use.
_RARER = (
    "q<q>[-/ ]?<C>",
    "<C>m<m>",
    "<m>[-.]<C>",
    r"<Y>[-/ ]<b>\.?([-/ ]<d>)?",
    r"<d>/<b>/(<Y>|<y>)",
    r"<b>[-/]<d>[-/](<Y>|<y>)",
    r"<Y>\. <m>\. <d>\.?",
    r"<d>\. <m>\. <Y>",
    "<Y>년 ?<m>월( ?<d>일)?",
    r"<C>(?P<m>\d\d)(?P<d>\d\d)t(?P<H>\d\d)(?P<M>\d\d)(?P<S>\d\d)?(?P<z>z|[+-]\d{4})?",
    r"<C>((?P<m>\d\d)((?P<d>\d\d)((?P<H>\d\d)(?P<M>\d\d)?(?P<S>\d\d)?)?)?)?",
)
_WITHOUT_YEAR = re.compile(rf"\d\d?[- ]{_FIELDS['b']}\.?", re.IGNORECASE)
_ROLES_OF = {"dmy": "dmy", "mdy": "mdy", "ymd": "ymd", "clock": "HMS"}


@functools.cache  # When first needed: all of them take as long as Qt does to load.
def _compiled(day: str) -> re.Pattern[str]:
    if day == _CLOCK:
        return re.compile(day, re.IGNORECASE)
    day = re.sub(r"(?<!P)<(\w)>", lambda m: f"(?P<{m[1]}>{_FIELDS[m[1]]})", day).replace(
        "<C>", "<Y>"
    )
    clock = "" if "<H>" in day else f"(,?[ t]{_CLOCK})?"
    return re.compile(rf"((?P<a>[a-z]{{3,9}}),? )??(?:{day}){clock}", re.IGNORECASE)


def _match(text: str, forms: tuple[str, ...]) -> re.Match[str] | None:
    if not re.search(r"\d", text):
        return None
    return next(filter(None, (_compiled(form).fullmatch(text) for form in forms)), None)


@dataclass(frozen=True)
class Form:
    """One cell, which stands for all that differ from it only in their digits."""

    text: str
    spans: dict[str, tuple[int, int]]  # By the letter that a pattern has for the field.

    def __getitem__(self, field: str) -> str:
        return self.text[slice(*self.spans.get(field, (0, 0)))]

    @property
    def month(self) -> int:
        return _MONTH_OF[self["b"][:3].casefold()]

    @property
    def orders(self) -> tuple[str, ...]:
        """The ways that it can be read, if there are several."""
        if not self["U"]:
            return ()
        is_short = len(self["W"]) == 2 == len(self["U"])
        is_clock = re.fullmatch(r"\d\d?\.\d\d\.\d\d", self.text)
        return ("dmy", "mdy", *["ymd"] * is_short, *["clock"] * bool(is_clock))

    def in_order(self, order: str) -> "Form":
        fields = _ROLES_OF[order].replace("y", "Y") if len(self["W"]) == 4 else _ROLES_OF[order]
        names = dict(zip("UVW", fields, strict=True))
        return Form(self.text, {names.get(name, name): span for name, span in self.spans.items()})

    def with_fields(self, replacements: dict[str, str]) -> str:
        """The text, with a pattern's field for each that is given no other replacement."""
        text = self.text
        for name, (start, end) in sorted(
            self.spans.items(), key=lambda item: item[1], reverse=True
        ):
            text = text[:start] + replacements.get(name, f"%{name}") + text[end:]
        return text


def form_of(text: str) -> Form | None:
    if found := _match(text, (*_PLAIN, _CLOCK, *_RARER)):
        return Form(
            text, {name: found.span(name) for name, part in found.groupdict().items() if part}
        )
    return None


def is_date(text: str) -> bool:
    """Whether this is plainly meant as a date or a time of day, though it may be a wrong one."""
    return bool(_match(text, (*_PLAIN, _CLOCK)) or _WITHOUT_YEAR.fullmatch(text))


def zone_offset(zone: str) -> int:
    """The seconds by which a zone such as +05:30 is ahead of UTC."""
    found = re.search(r"([+-])(\d\d):?(\d\d)?$", zone)
    return int(f"{found[1]}1") * (3600 * int(found[2]) + 60 * int(found[3] or 0)) if found else 0
