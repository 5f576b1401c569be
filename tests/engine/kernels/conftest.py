import pytest

from backproplab.engine.kernels import plan
from backproplab.engine.kernels.layout import Layout
from backproplab.engine.kernels.variants import Variant

# On a processor with narrower vectors, the wide variants run as pairs of those.
VARIANTS = [
    Variant(),
    Variant("float32"),
    Variant("float32", by_neuron=True),
    Variant("float64", 512),
    Variant("float32", 512),
    Variant("float32", 512, by_neuron=True),
]


@pytest.fixture(params=VARIANTS, ids=lambda variant: variant.name)
def variant(request, monkeypatch):
    """Every trainer takes this variant, whichever would be fastest."""
    monkeypatch.setattr(plan, "layout_for", lambda shape, *_: Layout(shape, request.param))
    return request.param


@pytest.fixture
def rounding(variant):
    """What a few steps may differ by from the oracle's."""
    return 1e-11 if variant.numbers == "float64" else 2e-5
