"""The project files of each format, and copies of a file with its contents changed."""

import json
import zipfile
from pathlib import Path

SAVED = Path(__file__).parent.parent / "engine/project/saved"


def rewritten(source, target, change=None, change_arrays=None):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        arrays = {name: old.read(name) for name in old.namelist()}
        document = json.loads(arrays.pop("project.json"))
        if change:
            change(document)
        if change_arrays:
            change_arrays(arrays)
        for name, content in {"project.json": json.dumps(document), **arrays}.items():
            new.writestr(name, content)
    return target
