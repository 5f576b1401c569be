"""Every text has a translation that fits it."""

import ast
import gettext
import re
from collections import Counter
from string import Formatter

import catalogues
import pytest

from backproplab.engine.language import nearest_language

# Generated code and files that other programs read are always in English.
ENGLISH = ("engine/exports/", "engine/kernels/source/", "app/system_check.py")
SENTENCE = re.compile(r"&\w|^\W*[A-Z][a-z]+\b.* [a-z]{2,}\b")


def places_in(text):
    return {(name, spec, how) for _, name, spec, how in Formatter().parse(text) if name is not None}


def faults_of(english, own):
    """`english` has one form, or two for counts."""
    if not own:
        yield "missing"
        return
    if not places_in(english[-1]) <= places_in(own) <= set().union(*map(places_in, english)):
        yield "placeholders"
    tags = [Counter(re.findall(r"</?\w+[^>]*>", text)) for text in (english[-1], own)]
    if tags[0] != tags[1]:
        yield "markup"
    keys = [re.findall(r"(?<!&)&(\w)(?!\w*;)", text.upper()) for text in (english[-1], own)]
    if keys[0] != keys[1]:
        yield "access key"


@pytest.fixture(scope="module")
def trees():
    return {path: ast.parse(path.read_text(encoding="utf-8")) for path in catalogues.SOURCES}


@pytest.fixture(scope="module")
def template():
    return catalogues.extracted()


@pytest.mark.parametrize("language", catalogues.TRANSLATED)
def test_every_text_is_translated_and_keeps_its_placeholders(template, language):
    with catalogues.path_of(language, ".mo").open("rb") as stream:
        compiled = gettext.GNUTranslations(stream)._catalog
    catalogue, faults = catalogues.read(language), []
    for message in filter(lambda each: each.id, template):
        english = message.id if message.pluralizable else (message.id,)
        key = "\x04".join(filter(None, (message.context, english[0])))
        own = compiled.get((key, 0) if message.pluralizable else key)
        entry = catalogue.get(message.id, message.context)
        written = entry and not entry.fuzzy and entry.string
        if own != (written[0] if written and message.pluralizable else written):
            own = None
        faults += [(fault, message.id) for fault in faults_of(english, own)]
    assert not faults, "Run tests/support/catalogues.py, translate, and run it again."
    assert len(catalogue) == len(template)


@pytest.mark.parametrize(
    ("own", "fault"),
    [
        (None, "missing"),
        ("<b>{name}</b> 有 {rows} 行(&R)", "placeholders"),
        ("<b>{name}</b>(&R)", "placeholders"),
        ("{name} 有 {rows:,} 行(&R)", "markup"),
        ("<b>{name}</b> 有 {rows:,} 行", "access key"),
    ],
)
def test_a_faulty_translation_is_found(own, fault):
    assert list(faults_of(("<b>{name}</b> has {rows:,} &rows",), own)) == [fault]


def test_each_text_is_a_literal_that_is_given_its_values(trees):
    faults = []
    for path, tree in trees.items():
        # A text may be filled in later, but not once it has been raised.
        raises = (node.exc for node in ast.walk(tree) if isinstance(node, ast.Raise))
        raised = {each for error in raises for each in getattr(error, "args", ())}
        for call in catalogues.calls_in(tree):
            given = {each.arg for each in call.keywords}
            if (message := catalogues.message_of(call)) is None:
                is_sound = path.name == "messages.py"
            else:
                is_count = isinstance(message[1], tuple)
                wanted = {
                    p[0] for t in (message[1] if is_count else message[1:]) for p in places_in(t)
                }
                is_sound = wanted - {"count"} == given - {"count"} and (is_count or wanted == given)
                is_sound |= None in given or not (given or is_count or call in raised)
            faults += [] if is_sound else [f"{path}:{call.lineno}"]
    assert not faults


def untranslated(tree):
    """Sentences and menu entries, but for docstrings and programmers' faults."""
    exempt = set()
    for node in ast.walk(tree):
        is_fault = isinstance(node, ast.Raise) and "InputError" not in ast.dump(node)
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        is_pattern = isinstance(node, ast.Call) and ast.unparse(node.func).startswith("re.")
        if is_fault or is_docstring or is_pattern:
            exempt |= set(ast.walk(node))
    exempt |= {each for call in catalogues.calls_in(tree) for each in call.args}
    texts = (node for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return [n for n in texts if n not in exempt and SENTENCE.search(str(n.value))]


def test_no_sentence_escapes_translation(trees):
    assert len(untranslated(ast.parse('f(tr("It is fine."), f"It is {not_} fine.", "&Open")'))) == 2
    assert not [
        f"{name}:{node.lineno}: {node.value!r}"
        for path, tree in trees.items()
        if not (name := path.relative_to(catalogues.ROOT).as_posix()).startswith(ENGLISH)
        for node in untranslated(tree)
    ]


def test_a_locale_gives_the_nearest_language():
    wanted = {
        "zh_CN": ("zh", "zh_CN.UTF-8", "zh_SG", "zh-Hans-TW", "ZH-cn"),
        "zh_TW": ("zh_TW.Big5", "zh_HK.UTF-8", "zh-Hant", "zh-Hant-CN"),
        "en": ("en_GB.UTF-8", "C.UTF-8"),
        None: ("de_DE", ""),
    }
    for language, tags in wanted.items():
        assert {nearest_language(tag) for tag in tags} == {language}
