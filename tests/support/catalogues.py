"""Brings the gettext catalogues up to date with the source, and compiles them.

python tests/support/catalogues.py
"""

import ast
import io
import tomllib
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from backproplab.engine.language import DOMAIN, LANGUAGES
from backproplab.engine.lessons import texts_of
from backproplab.engine.messages import count_forms

ROOT = Path(__file__).parent.parent.parent
TRANSLATED = [language for language in LANGUAGES if language != "en"]
SOURCES = sorted(path for folder in ("app", "engine") for path in (ROOT / folder).rglob("*.py"))
# Which arguments of each call are literals.
CALLS = {"tr": [0], "tr_count": [0, 1], "tr_as": [0, 1], "counted": [1]}
HEADER = "# Backprop Lab's texts. These translations were made by a language model."


def calls_in(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in CALLS:
            yield node


def message_of(call):
    """Its context and its id, or None if they are not literals."""
    literals = call.args[CALLS[call.func.id][0] :][: len(CALLS[call.func.id])]
    if not all(isinstance(each, ast.Constant) for each in literals):
        return None
    texts = tuple(each.value for each in literals)
    match call.func.id:
        case "tr_as":
            return texts
        case "counted":
            return None, count_forms(*texts)
        case "tr_count":
            return None, texts
    return None, texts[0]


def stored_texts():
    """Each file of resources, with a text in it."""
    for path in sorted((ROOT / "resources/examples").glob("*.toml")):
        entry = tomllib.loads(path.read_text(encoding="utf-8"))
        yield from ((path, entry[key]) for key in ("title", "group", "description"))
    guide = ROOT / "resources/guide.md"
    yield from ((guide, block) for block in guide.read_text(encoding="utf-8").strip().split("\n\n"))
    for path in sorted((ROOT / "resources/lessons").glob("*.lesson")):
        yield from ((path, text) for _, text in texts_of(path.read_text(encoding="utf-8")))


def extracted():
    """Python's own parser finds the calls, since Babel's misses those inside f-strings."""
    template = Catalog(project="Backprop Lab")

    def add(path, context, text):
        template.add(text, context=context, locations=[(path.relative_to(ROOT).as_posix(), None)])

    for path in SOURCES:
        calls = calls_in(ast.parse(path.read_text(encoding="utf-8")))
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            if message := message_of(call):
                add(path, *message)
    for path, text in stored_texts():
        add(path, "stored", text)
    return template


def path_of(language, suffix):
    return ROOT / "resources/locale" / language / "LC_MESSAGES" / f"{DOMAIN}{suffix}"


def read(language):
    with path_of(language, ".po").open("rb") as stream:
        return read_po(stream, language)


def compiled(catalogue):
    write_mo(stream := io.BytesIO(), catalogue)
    return stream.getvalue()


def write(language, catalogue):
    catalogue.header_comment, catalogue.fuzzy = HEADER, False
    for message in catalogue:
        message.flags.discard("python-format")  # Which Babel sees in "5% of".
    with path_of(language, ".po").open("wb") as stream:
        write_po(stream, catalogue, 100, ignore_obsolete=True, include_lineno=False)
    path_of(language, ".mo").write_bytes(compiled(read(language)))


if __name__ == "__main__":
    template = extracted()
    for language in TRANSLATED:
        catalogue = read(language)
        catalogue.update(template, update_creation_date=False)
        write(language, catalogue)
        left = [
            each for each in catalogue if each.id and (each.fuzzy or not any(each.string or ""))
        ]
        print(f"{path_of(language, '.po')}: {len(left)} texts to translate")
