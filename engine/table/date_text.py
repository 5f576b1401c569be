"""Telling dates and times from other text."""

import re

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = "|".join(
    [
        r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d{4}|\d\d)",
        r"(19|20)\d\d[-/ ]?q[1-4]|(19|20)\d\d[-/]\d\d?|\d\d?/(19|20)\d\d",
        rf"(\d\d?(st|nd|rd|th|\.)?[- ]?)?{_MONTH},?[- ]?(\d{{4}}|\d\d)",
        rf"{_MONTH} \d\d?(st|nd|rd|th)?,? \d{{4}}|\d\d?[- ]{_MONTH}",
        r"\d{4}年\d\d?月(\d\d?日)?",
    ]
)
_TIME = r"\d\d?:\d\d(:\d\d([.,]\d+)?)? ?([ap]m)? ?(z|utc|gmt|[+-]\d\d(:?\d\d)?)?"
_DATE = re.compile(rf"([a-z]{{3,9}},? )?({_DAY})(,?[ t]{_TIME})?|{_TIME}", re.IGNORECASE)


def is_date(text: str) -> bool:
    """Whether this is a date or a time of day. Which one never matters: dates stay text."""
    return _DATE.fullmatch(text) is not None
