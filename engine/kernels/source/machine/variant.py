"""The constants of the variant that is being compiled."""

from ...variants import Variant

_NAME = __name__.split(".")[-3]
VARIANT = Variant() if _NAME == "source" else Variant.named(_NAME)

LANES, BLOCK, SIZE = VARIANT.lanes, VARIANT.block, VARIANT.size
BY_NEURON = VARIANT.by_neuron
IS_DOUBLE = SIZE == 8
