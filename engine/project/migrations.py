"""Bringing an older project's document up to the present format. Its arrays stay as they are."""

import re
from typing import Any

from ..grammar import MAX_MAGNITUDE
from ..settings import DECLARATIONS, Settings

_EDITS_IN_1 = {"samples edited": "samples", "weight edited": "weights"}
_SETTINGS_IN_1 = {
    "added slope": "flat_spot",
    "error": "measure",
    "cycle limit": "cycles",
    "size limit": "largest_hidden",
}


def migrated(document: Any, version: int) -> Any:
    for step in _STEPS[max(version, 1) - 1 :]:
        step(document)
    return document


def _from_1(document: Any) -> None:
    runs = [run for run in (document["run"], *document["pins"]) if run]
    for table in (document["table"], document["test"], *(run["table"] for run in runs)):
        if table is not None:
            table["is_sketch"] = bool(document["notes"]["title"])
            for column in table["columns"]:
                # Format 1 read 5% as 5, and its weights expect that.
                own = {"unit": column["unit"], "in_percent": column["unit"] in ("", "%")}
                column["notation"] = document["reading"] | own
    for run in runs:
        _run_from_1(
            run, document["table"], has_made_up_rows=run is document["run"] and run["table"]
        )
    document["pins"] = [{"run": run} for run in document["pins"]]
    # These are so since they did not exist, which was not the user's choice.
    absent = {"log_standards": False, "skip_wild": False, "numbers": "float64"}
    document["preset"] = (document["preset"] or {}) | absent


def _run_from_1(run: Any, table: Any, has_made_up_rows: bool) -> None:
    codes = [*run["encoder"]["inputs"], *run["encoder"]["standards"]]
    for code in codes:
        if "classes" in code:  # A missing or unknown class counted as the commonest.
            code["shares"] = [float(at == code["fill"]) for at in range(len(code["classes"]))]
        else:
            code |= {"marks_gaps": False, "log_shift": None}
    run["met"] = None
    if has_made_up_rows:  # The ranges are not known.
        run["met"] = [c.get("classes") or [-MAX_MAGNITUDE, c["fill"], MAX_MAGNITUDE] for c in codes]
    run["split"] = {
        "held_out": run["held_out"],
        "rows": table["next_row_id"] if has_made_up_rows else None,
        "first_new_id": table["next_row_id"],
    }
    cycle = run["history"]["last_cycle"] = run["checkpoints"][-1]["counters"]["cycle"]
    run["is_start_given"] = cycle == 0 or any(mark["cycle"] == 0 for mark in run["marks"])
    for mark in run["marks"]:
        _mark_from_1(mark)
    widths = (len(code.get("classes", ())) for code in run["encoder"]["standards"])
    outputs = sum(width if width > 2 else 1 for width in widths)
    _network_from_1(run["start"], run["checkpoints"][-1]["settings"], outputs)
    for point in run["checkpoints"]:
        point["counters"] |= dict.fromkeys(("mean_error", "max_error", "mean_square"))
        for network in filter(None, (point["network"], point["best_attempt"])):
            _network_from_1(network, point["settings"], outputs)
        if stop := point["stop"]:
            kept = re.search(r"from cycle ([\d,]+)", stop["message"])
            stop["kept_cycle"] = kept and int(kept[1].replace(",", ""))
            stop |= {
                "cycle": point["counters"]["cycle"],
                "goal": point["goal"],
                "has_failed": False,
            }


def _network_from_1(network: Any, settings: Any, outputs: int) -> None:
    """Format 1 gave only the hidden sizes, and left the rest to the settings."""
    chosen = Settings().but(**settings | {"hidden": network["hidden"]})
    layers = zip(
        (*chosen.hidden, outputs), (*chosen.hidden_activations, chosen.output), strict=True
    )
    common = {"kind": "dense", "has_biases": chosen.biases, "numbers": []}
    network["layers"] = [common | {"neurons": size, "activation": name} for size, name in layers]
    network["holds"] = None


def _mark_from_1(mark: Any) -> None:
    """Format 1 kept a mark's English words."""
    text, settings = mark["text"], {}
    if mark["kind"] == "attempt":
        settings = {"hidden": DECLARATIONS["hidden"].parse(text)}
    elif text.lower() in _EDITS_IN_1:
        mark["kind"] = _EDITS_IN_1[text.lower()]
    else:
        mark["kind"] = "settings"
        for part in text.split("; "):
            label, _, value = part.rpartition(" ")
            name = _SETTINGS_IN_1.get(label.lower()) or label.lower().replace(" ", "_")
            settings[name] = DECLARATIONS[name].parse(value)
    mark["settings"] = settings


def _from_2(document: Any) -> None:
    """Format 2 recorded no loss, so those curves begin where the run goes on."""
    runs = [run for run in (document["run"], *(pin["run"] for pin in document["pins"])) if run]
    for holder in (*runs, *(pin for pin in document["pins"] if not pin["run"])):
        holder["history"]["columns"] = 6
    for run in runs:
        for point in run["checkpoints"]:
            point["counters"] |= {"loss": None, "own_error": None}


_STEPS = (_from_1, _from_2)
