"""A package whose names are imported when they are first used, so that start-up pays for no more.

Its `__init__` imports them under `if TYPE_CHECKING:`, for type checkers and for `on_demand`.
"""

import ast
import functools
import importlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any


def on_demand(package: str) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """The package's `__getattr__` and `__dir__`."""
    module = sys.modules[package]

    @functools.cache
    def homes() -> dict[str, str]:
        source = ast.parse(Path(str(module.__file__)).read_bytes())
        block = next(each for each in source.body if isinstance(each, ast.If))
        return {
            alias.name: "." * line.level + (line.module or "")
            for line in block.body
            if isinstance(line, ast.ImportFrom)
            for alias in line.names
        }

    def find(name: str) -> Any:
        if name not in module.__all__:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        setattr(module, name, getattr(importlib.import_module(homes()[name], package), name))
        return getattr(module, name)

    return find, lambda: sorted({*vars(module), *module.__all__})
