"""The records of these kernels, by address."""

from ... import feedback_records as records
from ..machine.memory import element_of

unrolled_at, looped_at, piece_at = map(
    element_of, (records.UNROLLED, records.LOOPED, records.PIECE)
)
