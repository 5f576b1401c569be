"""Every command's keys: on Windows and Linux, and on a Mac.

Spaces part a command's keys, and the first is the one that menus and texts name. They are spelt
as Qt spells them, so on a Mac Ctrl is Command, Meta is Control and Alt is Option.
"""

from typing import NamedTuple


class Keys(NamedTuple):
    usual: str
    mac: str


def _both(keys: str) -> Keys:
    return Keys(keys, keys)


_ERASE = Keys("Del Backspace", "Backspace Del")

# By where the focus must be.
KEYS_BY_VIEW: dict[str, dict[str, Keys]] = {
    "window": {
        "new": _both("Ctrl+N"),
        "new_truth_table": _both("Ctrl+Shift+N"),
        "open": _both("Ctrl+O"),
        "save": _both("Ctrl+S"),
        "save_as": _both("Ctrl+Shift+S"),
        "export_table": _both("Ctrl+E"),
        "export_model": _both("Ctrl+Shift+E"),
        "report": _both("Ctrl+Shift+R"),
        "quit": _both("Ctrl+Q"),
        "undo": Keys("Ctrl+Z Alt+Backspace", "Ctrl+Z"),
        "redo": Keys("Ctrl+Shift+Z Ctrl+Y", "Ctrl+Shift+Z"),
        "copy": Keys("Ctrl+C Ctrl+Ins", "Ctrl+C"),
        "paste": Keys("Ctrl+V Shift+Ins", "Ctrl+V"),
        "select_all": _both("Ctrl+A"),
        "fill_down": _both("Ctrl+D"),
        "insert_rows": _both("Ctrl+I"),
        "duplicate_rows": _both("Ctrl+Shift+D"),
        "train": Keys("F5", "Ctrl+R"),
        "step": Keys("F10", "Ctrl+Shift+T"),
        "reset": Keys("Shift+F5", "Ctrl+B"),
        "new_weights": Keys("Ctrl+F5", "Ctrl+Shift+B"),
        "replay": Keys("Ctrl+R", "Ctrl+Alt+R"),
        # Many layouts need AltGr or Option for a bracket.
        "faster": Keys("Ctrl+] F6", "Ctrl+] Ctrl+Alt+Up"),
        "slower": Keys("Ctrl+[ Shift+F6", "Ctrl+[ Ctrl+Alt+Down"),
        "walk_on": Keys("F8", "Ctrl+J"),
        "walk_back": Keys("F7", "Ctrl+Shift+J"),
        "pin": _both("Ctrl+P"),
        "try_many": _both("Ctrl+T"),
        "find_inputs": _both("Ctrl+F"),
        "apply_fix": _both("Ctrl+Return Ctrl+Enter"),
        "dismiss": Keys("Ctrl+. Ctrl+K", "Ctrl+K"),  # Chinese input methods take the first.
        "next_member": Keys("Alt+Right", "Meta+Ctrl+Right"),
        "previous_member": Keys("Alt+Left", "Meta+Ctrl+Left"),
        "unroll": _both("Ctrl+U"),
        "neuron_maps": _both("Ctrl+Shift+M"),
        "gradient": _both("Ctrl+G"),
        "zoom_in": _both("Ctrl++ Ctrl+="),
        "zoom_out": _both("Ctrl+-"),
        "fit": _both("Ctrl+0"),
        **{f"tab_{number}": _both(f"Ctrl+{number}") for number in range(1, 6)},
        "go_to_settings": Keys("Alt+1", "Ctrl+Alt+1"),
        "go_to_network": Keys("Alt+2", "Ctrl+Alt+2"),
        "go_to_table": Keys("Alt+3", "Ctrl+Alt+3"),
        "go_to_plot": Keys("Alt+4", "Ctrl+Alt+4"),
        "more_settings": Keys("Ctrl+M", "Ctrl+Alt+S"),
        "log_scale": _both("Ctrl+L"),
        "enlarge": Keys("F9", "Ctrl+Shift+F"),
        "lecture": Keys("F11", "Ctrl+Alt+P"),
        "larger_text": Keys("Ctrl+>", "Meta+Ctrl+= Meta+Ctrl++"),
        "smaller_text": Keys("Ctrl+<", "Meta+Ctrl+-"),
        "next_step": Keys("Alt+PgDown", "Ctrl+Alt+Right"),
        "previous_step": Keys("Alt+PgUp", "Ctrl+Alt+Left"),
        "hint": _both("Ctrl+Shift+H"),
        "leave_lesson": _both("Ctrl+W"),
        "guide": Keys("F1", "Ctrl+Alt+G"),
    },
    "table": {
        "edit_cell": Keys("F2", "Alt+Return F2"),
        "cut": Keys("Ctrl+X Shift+Del", "Ctrl+X"),
        "clear": _ERASE,
        "delete_rows": Keys("Ctrl+Del", "Ctrl+Backspace Ctrl+Del"),
        "column_menu": _both("Alt+Down"),
    },
    "network": {
        "add_neuron": _both("+ ="),
        "remove_neuron": _both("-"),
        "add_layer": _both("L"),
        "remove_layer": Keys("Shift+Del", "Shift+Backspace Shift+Del"),
        "freeze_layer": _both("Shift+F"),
        "edit_value": _both("Return Enter F2"),
        "freeze": _both("F"),
        "cut_edge": _ERASE,
        "open_category": _both("Space"),
    },
    "map": {"add_sample": Keys("Ins + =", "+ ="), "delete_sample": _ERASE},
    "pad": {"clear_pad": _ERASE},
    "plot": {
        "leap_back": Keys("PgUp", "Alt+Left PgUp"),
        "leap_on": Keys("PgDown", "Alt+Right PgDown"),
        "first_cycle": Keys("Home", "Ctrl+Left Home"),
        "last_cycle": Keys("End", "Ctrl+Right End"),
    },
    "threshold": {
        "raise_threshold": Keys("PgUp", "Alt+Up PgUp"),
        "lower_threshold": Keys("PgDown", "Alt+Down PgDown"),
        "no_threshold": Keys("Home", "Backspace Home"),
    },
}
KEYS = {command: keys for view in KEYS_BY_VIEW.values() for command, keys in view.items()}
