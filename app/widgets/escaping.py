"""The user's text, made safe for the places where Qt reads markup."""

import html


def plain_tip(text: str) -> str:
    """Tooltips guess at HTML, so give them HTML that shows exactly this text."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def plain_entry(text: str) -> str:
    """For a menu or a button, where & would mark a key."""
    return " ".join(text.split()).replace("&", "&&")
