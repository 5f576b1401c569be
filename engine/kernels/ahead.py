"""Compiling on installation, so that the window seldom has to."""

from .passes import load_passes
from .variants import NARROW, Variant, widest_bits


def compile_usual_kernels() -> None:
    """Those of the first screen, and all that Auto or a committee picks for a plain table."""
    load_passes()
    Variant().load("optimisers.descent")
    widest = widest_bits()
    by_sample = [Variant(n, bits) for n in ("float64", "float32") for bits in (NARROW, widest)]
    for variant in (*by_sample, Variant("float32", widest, by_neuron=True)):
        variant.load("cycle")
        variant.load("optimisers.adam")
