"""A write-up's blocks as rich text: italic symbols, raised powers and lined-up equals signs."""

import html
import re
from collections.abc import Iterable

from ...engine.arithmetic import Block, Equation, Listing, Title, Words
from ..theme import colours

_SYMBOL = re.compile(r"(?<![A-Za-z0-9.'&;<])([a-zδηλμN])(?![A-Za-z0-9'&;>])|(?<=Δ)([wb])")
_TOO_LONG = re.compile(r"[^ ]{34,}")  # It would be broken between its digits.
_POWER = re.compile(r"\^\(((?:[^()]|\([^()]*\))*)\)")


def as_html(blocks: Iterable[Block]) -> str:
    return "".join(map(_block, blocks))


def _block(block: Block) -> str:
    muted = colours().muted.name()
    match block:
        case Title(text, _):
            return f'<p style="margin:9px 0 1px"><b>{html.escape(text)}</b></p>'
        case Words(text):
            return f'<p style="margin:4px 0; color:{muted}">{html.escape(text)}</p>'
        case Equation(left, rights):
            lines = [
                _rule(right) if at == 0 else _maths(right) for at, right in enumerate(rights[:-1])
            ]
            lines.append(f"<b>{_maths(rights[-1])}</b>")
            lefts = [_rule(left).replace(" ", "\u00a0"), *[""] * len(lines)]
            rows = (
                f'<tr><td align="right" style="white-space:nowrap">{a}</td>'
                f"<td>\u00a0=\u00a0</td><td>{b}</td></tr>"
                for a, b in zip(lefts, lines, strict=False)
            )
            return (
                '<table cellspacing="0" cellpadding="1" style="margin:3px '
                f'0">{"".join(rows)}</table>'
            )
        case Listing(header, rows):
            lines = [
                _line(
                    [f'<span style="color:{muted}">{html.escape(cell)}</span>' for cell in header]
                )
            ]
            lines += [_line([html.escape(name), *map(_maths, numbers)]) for name, *numbers in rows]
            return f'<table width="100%" cellspacing="0" cellpadding="2">{"".join(lines)}</table>'


def _line(cells: list[str]) -> str:
    numbers = "".join(
        f'<td align="right" style="white-space:nowrap">{cell}</td>' for cell in cells[1:]
    )
    return f"<tr><td>{cells[0]}</td>{numbers}</tr>"


def _rule(text: str) -> str:
    """An equation's first line. Between symbols a product is a dot, since × looks like x."""
    if not _SYMBOL.search(text):
        return _maths(text)
    maths = _maths(text.replace(" × ", "·"))
    return f'<span style="font-family:serif; font-size:large">{maths}</span>'


def _maths(text: str) -> str:
    text = html.escape(text, quote=False).replace(" - ", "\u00a0-\u00a0").replace("-", "−\u2060")
    # Lines break between terms, and within one only before a bracket that holds a sum.
    text = re.sub(r" × (?!\([^()]* |\(\()", "\u00a0×\u00a0", text)
    text = _TOO_LONG.sub(lambda run: run[0].replace("\u00a0×", " ×"), text)
    return _POWER.sub(r"<sup>\1</sup>", _SYMBOL.sub(r"<i>\g<0></i>", text))
