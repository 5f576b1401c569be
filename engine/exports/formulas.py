"""The arithmetic of an exported model around its activations. Each format renders it."""

from ..encoding.codes import LARGEST_LOG, RAMP, NumberCode

# Softmax is each of these as a share of their total. Without the greatest sum, none overflows.
SOFTMAX_POWER = "exp(z - peak)"
ENCODE_NUMBER = "(x - offset) / scale"
ENCODE_RAMP = RAMP
DECODE_NUMBER = "y * scale + offset"
DECODE_LOG = f"max(exp(min({DECODE_NUMBER}, {LARGEST_LOG})) - shift, 0)"


def decoding(code: NumberCode) -> str:
    return DECODE_NUMBER if code.log_shift is None else DECODE_LOG
