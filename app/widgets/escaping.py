"""The user's text, made safe for the places where Qt reads markup."""

import html
import re


def plain_tip(text: str) -> str:
    """Tooltips guess at HTML, so give them HTML that shows exactly this text."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def without_key(entry: str) -> str:
    """The words of a menu's entry: "Open" for "&Open…", and "打开" for "打开(&O)…"."""
    return re.sub(r"\(&\w\)|&(.)", r"\1", entry).removesuffix("…")


def plain_entry(text: str) -> str:
    """For a menu or a button, where & would mark a key."""
    return " ".join(text.split()).replace("&", "&&")
