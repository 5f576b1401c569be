"""Which columns hold amounts, and which hold words or codes that have digits in them."""

import numpy as np

from ..arrays import Floats, Mask
from ..language import tr
from ..messages import listed, quoted
from ..table import Notation
from ..table.arrow import Texts, are_among, as_list, as_mask, ends_in_digit, matches, pc
from ..table.date_forms import is_date
from ..table.default_roles import names_an_identifier
from .single_cells import is_value

# No more different values than a person would list as the levels of a category.
FEW = 10
_PROBE_CELLS = 64


def may_hold_numbers(texts: Texts, notation: Notation) -> bool:
    """A quick look at cells from all over a column, which spares words the work of parsing."""
    if ends_in_digit(texts).any():
        return True
    probe = texts.take(np.arange(0, len(texts), max(1, len(texts) // _PROBE_CELLS)))
    cells = as_list(probe.filter(~are_among(probe, notation.missing_words)))
    return 2 * len(cells) < len(probe) or any(is_value(c) and not is_date(c) for c in cells)


def _are_codes(texts: Texts, numbers: Floats) -> bool:
    """Whether these are digit strings that a number would spoil: 007, or a 19-digit key."""
    if ((numbers > np.floor(numbers)) | (numbers < 0)).any():
        return False
    lengths = pc.binary_length(texts)
    suspect: Mask = as_mask(pc.and_(pc.starts_with(texts, "0"), pc.greater(lengths, 1)))
    suspect = suspect | (numbers >= 2**53)
    return bool(matches(texts.filter(suspect), r"0\d+|\d{16,}").any())


def are_numbers(
    name: str, texts: Texts, numbers: Floats, are_words: Mask, unlike: Mask, notes: list[str]
) -> bool:
    if _are_codes(texts, numbers):
        return False
    if names_an_identifier(name) and not pc.all(pc.ascii_is_decimal(texts)).as_py():
        return False
    if not are_words.any():
        return True
    values, words = numbers[~np.isnan(numbers)], texts.filter(are_words)
    count, different_words = len(values) + unlike.sum(), len(words.unique())
    if different_words > FEW:
        return count >= 9 * len(words)
    if len(np.unique(values)) > FEW or unlike.sum() > len(words):
        return True
    # A word as common as the numbers beside it is a level: 2, 3, 4, "5 or more".
    if len(words) >= 3 * different_words and 4 * len(words) >= count:
        if count:
            notes.append(
                tr(
                    "Took column {name} as categories, since it has {texts} beside numbers.",
                    name=quoted(name),
                    texts=listed(as_list(words.unique()), 3),
                )
            )
        return False
    return count >= len(words)
