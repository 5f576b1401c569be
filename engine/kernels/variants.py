"""The ways in which the one source of the kernels is compiled, and loading each when needed."""

import functools
import importlib
import importlib.machinery
import importlib.util
import sys
import threading
from pathlib import Path
from types import ModuleType
from typing import NamedTuple, Self

import numpy as np

NARROW = 256  # AVX2's vector, or a pair of NEON's.

_SOURCE = Path(__file__).parent / "source"
_loading = threading.Lock()
_loaded: dict[tuple["Variant", str], ModuleType] = {}


class Variant(NamedTuple):
    numbers: str = "float64"
    bits: int = NARROW
    # Whether a vector holds one neuron of several samples, or several neurons of one sample.
    by_neuron: bool = False

    @property
    def size(self) -> int:
        """Bytes in a number."""
        return np.dtype(self.numbers).itemsize

    @property
    def lanes(self) -> int:
        return self.bits // 8 // self.size

    @property
    def block(self) -> int:
        """Samples that go through the network together. Lines 128 apart would crowd the cache."""
        return 64 if self.numbers == "float64" else 144

    @property
    def least_chance(self) -> float:
        """Keeps one confident mistake from making the cross-entropy infinite."""
        return 1e-15 if self.numbers == "float64" else 1e-7

    def padded(self, count: int) -> int:
        return -(-count // self.lanes) * self.lanes

    @property
    def name(self) -> str:
        return f"{self.numbers}_{self.bits}_by_{'neuron' if self.by_neuron else 'sample'}"

    @classmethod
    def named(cls, name: str) -> Self:
        numbers, bits, _, way = name.split("_")
        return cls(numbers, int(bits), way == "neuron")

    def is_loaded(self, module: str) -> bool:
        return (self, module) in _loaded

    def load(self, module: str) -> ModuleType:
        """A module of the source. The first call compiles it, or takes it from the cache.

        Each variant imports the source under its own name, from which it reads its constants.
        """
        if not self.is_loaded(module):
            with _loading:
                if (package := f"{__package__}.{self.name}") not in sys.modules:
                    spec = importlib.machinery.ModuleSpec(package, None, is_package=True)
                    spec.submodule_search_locations = [str(_SOURCE)]
                    sys.modules[package] = importlib.util.module_from_spec(spec)
                _loaded[self, module] = importlib.import_module(f"{package}.{module}")
        return _loaded[self, module]


@functools.cache
def widest_bits() -> int:
    from llvmlite import binding

    try:
        return 512 if binding.get_host_cpu_features().get("avx512f") else NARROW
    except RuntimeError:  # LLVM does not know this processor.
        return NARROW
