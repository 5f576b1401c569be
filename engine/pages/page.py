"""The whole file: no script, and nothing fetched."""

import re
from pathlib import Path

from ...resources import FOLDER
from ..atomic import write_atomically
from ..language import LANGUAGE
from .markup import Content, Html, tag

# The tag chooses the fonts, in resources/page.css.
_LANGUAGE_TAG = "en-GB" if LANGUAGE == "en" else LANGUAGE.replace("_", "-")
_HEAD = (
    f'<!DOCTYPE html>\n<html lang="{_LANGUAGE_TAG}"><head><meta charset="utf-8">'
    '<meta name="generator" content="Backprop Lab">'
)
# A second guard, should any text ever get through as markup.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def page(kind: str, title: str, subtitle: str, *content: Content) -> str:
    style = Html((FOLDER / "page.css").read_text(encoding="utf-8"))
    header = tag("header", tag("p", kind, class_="kind"), tag("h1", title), tag("p", subtitle))
    return (
        f'{_HEAD}<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"{tag('title', title)}\n{tag('style', style)}</head>\n"
        f"{tag('body', tag('main', header, content))}</html>\n"
    )


def write_page(text: str, path: Path) -> None:
    with write_atomically(path) as stream:
        stream.write(text.encode())


def is_page(head: bytes) -> bool:
    """Whether a file that begins so was written here, in any language."""
    own = re.sub(rb'lang="[\w-]+"', f'lang="{_LANGUAGE_TAG}"'.encode(), head, count=1)
    return own.startswith(_HEAD.encode())
