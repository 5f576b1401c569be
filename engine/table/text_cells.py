"""A long column of texts, which stay in Arrow's memory until one is asked for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ..arrays import Floats, Integers, Mask
from .notation import Notation

if TYPE_CHECKING:
    from .arrow import Texts

_CELLS_AT_A_TIME = 10_000


@dataclass(frozen=True)
class TextCells(Sequence[str]):
    texts: "Texts"  # Trimmed.

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, at: Any) -> Any:
        return TextCells(self.texts[at]) if isinstance(at, slice) else self.texts[at].as_py()

    def __iter__(self) -> Iterator[str]:
        for start in range(0, len(self), _CELLS_AT_A_TIME):
            yield from self.texts[start : start + _CELLS_AT_A_TIME].to_numpy(zero_copy_only=False)

    def distinct(self) -> tuple[Integers, Sequence[str]]:
        """Each cell's place among the different texts, and those in the order that they come."""
        encoded = self.texts.dictionary_encode()
        return encoded.indices.to_numpy(), TextCells(encoded.dictionary)

    def numbers(self, notation: Notation) -> tuple[Floats, Mask]:
        """The numbers, and the cells that are neither one nor missing."""
        from .number_reading import gaps_among, read_numbers  # Typing must not load Arrow.

        gaps = gaps_among(self.texts, notation)
        numbers = read_numbers(self.texts, gaps, notation)
        return notation.without_codes(numbers), np.isnan(numbers) & ~gaps
