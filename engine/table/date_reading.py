"""Reading times."""

from datetime import datetime

from .date_spelling import EPOCH


def read_time(text: str, pattern: str) -> float:
    text = text.strip()
    try:
        time = datetime.fromisoformat(text + "-01" * (len(text) == 7))
    except ValueError:
        raise ValueError("is not a date") from None
    return (time.replace(tzinfo=None) - EPOCH).total_seconds()
