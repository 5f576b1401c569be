"""Both systems' keys, checked on any system, and the manual's table of them."""

import re
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence

from backproplab.app.widgets.key_table import KEYS, KEYS_BY_VIEW

ROOT = Path(__file__).parents[3]
# What the system, its desktops or its input methods take, as Qt spells it.
RESERVED = {
    "usual": """Alt+F4 Alt+Tab Alt+Space Alt+Esc Ctrl+Esc Ctrl+Space Shift+Space Ctrl+Shift+F
        Ctrl+Shift+U Ctrl+Shift+Esc Alt+F1 Alt+F2 Alt+F7 Alt+F8 Shift+F10""",
    "mac": """Ctrl+H Ctrl+Alt+H Ctrl+M Ctrl+Alt+M Ctrl+Space Ctrl+Alt+Space Meta+Space Ctrl+Tab
        Ctrl+` Ctrl+< Ctrl+> Ctrl+, Ctrl+. Ctrl+? Ctrl+F5 Ctrl+Shift+Q Meta+Ctrl+Q Meta+Ctrl+F
        Meta+Ctrl+D Meta+Ctrl+Space Ctrl+Alt+D Ctrl+Alt+Esc Ctrl+Alt+8 Ctrl+Alt+= Ctrl+Alt+-
        Ctrl+Shift+3 Ctrl+Shift+4 Ctrl+Shift+5 Meta+Left Meta+Right Meta+Up Meta+Down F11""",
}
SIGNS = {"Meta+": "⌃", "Alt+": "⌥", "Shift+": "⇧", "Ctrl+": "⌘"}
PICTURES = dict(zip(["Backspace", "Del", "Return", "Enter"], "⌫⌦↩⌤", strict=True))
PICTURES |= dict(zip(["Left", "Right", "Up", "Down"], "←→↑↓", strict=True))
both_systems = pytest.mark.parametrize("system", RESERVED)


def keys_on(system, commands=KEYS):
    return [key for command in commands for key in getattr(KEYS[command], system).split()]


def bare(key):
    return re.sub(r"\w+\+", "", key)


def as_on_a_mac(key):
    held = "".join(sign for name, sign in SIGNS.items() if name in key)
    return held + PICTURES.get(bare(key), bare(key))


@both_systems
def test_every_command_has_a_key_that_qt_knows_and_the_system_leaves_free(qapp, system):
    assert len(KEYS) == sum(map(len, KEYS_BY_VIEW.values()))
    assert all(getattr(keys, system) for keys in KEYS.values())
    reserved = [QKeySequence(each) for each in RESERVED[system].split()]
    for key in keys_on(system):
        assert QKeySequence(key)[0].key() != Qt.Key.Key_unknown, key
        assert QKeySequence(key) not in reserved, key


@both_systems
@pytest.mark.parametrize("view", KEYS_BY_VIEW)
def test_no_key_means_two_things(qapp, system, view):
    keys = keys_on(system, KEYS_BY_VIEW["window"] | KEYS_BY_VIEW[view])
    spelt = [QKeySequence(key).toString() for key in keys]
    assert not {key for key in spelt if spelt.count(key) > 1}


@both_systems
def test_no_key_of_the_whole_window_types_a_character(system):
    for key in keys_on(system, KEYS_BY_VIEW["window"]):
        if system == "mac":  # Option alone types one.
            assert "Ctrl+" in key
        else:  # Windows takes Ctrl with Alt for AltGr.
            assert ("Ctrl+" in key) != ("Alt+" in key) or re.fullmatch(r"F\d+|Ins", bare(key))


def test_a_mac_needs_no_fn_key():
    named = [keys.mac.split()[0] for keys in KEYS.values()]
    assert not [key for key in named if re.fullmatch(r"F\d+|Ins|Del|Home|End|Pg.*", bare(key))]


@both_systems
def test_no_command_needs_a_bracket_or_a_key_that_an_input_method_takes(system):
    for command in KEYS:
        assert {bare(key) for key in keys_on(system, [command])} - set("[]{}\\.,;"), command


def test_the_manual_lists_every_command_s_keys():
    text = (ROOT / "docs/keys.md").read_text(encoding="utf-8")
    listed = [
        (usual, mac)
        for cells in re.findall(r"\| (`.*`) \| (`.*`) \|", text)
        for usual, mac in zip(*(cell.split(", ") for cell in cells), strict=True)
    ]

    def cell(keys):
        return " or ".join(f"`{key}`" for key in keys)

    true = [
        (cell(usual.split()), cell(map(as_on_a_mac, mac.split()))) for usual, mac in KEYS.values()
    ]
    assert sorted(listed) == sorted(true)


def test_no_other_text_spells_a_key_for_one_system():
    pages = {*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")} - {ROOT / "docs/keys.md"}
    stored = [*ROOT.glob("resources/*.md"), *ROOT.glob("resources/lessons/*.lesson")]
    code = {*ROOT.glob("app/**/*.py"), *ROOT.glob("engine/**/*.py")}
    spelt = {}
    for path in [*pages, *stored, *code - {ROOT / "app/widgets/key_table.py"}]:
        text = path.read_text(encoding="utf-8")
        if path.suffix == ".py":
            text = re.sub(r'(?s)""".*?"""|#[^\n]*', "", text)
        for usual, mac in KEYS.values():
            text = text.replace(f"`{usual}` (`{as_on_a_mac(mac)}` on a Mac)", "")
        # Ctrl+C is the same in every terminal, and F1 is also a score.
        if found := re.findall(r"(?:Ctrl|Alt)\+(?!C\b)\S+|\bF(?:[2-9]|1[0-2])\b", text):
            spelt[path.name] = found
    assert not spelt
