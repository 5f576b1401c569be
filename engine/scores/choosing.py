"""The scorer that suits a run."""

from typing import TYPE_CHECKING

from ..encoding import Encoder, Samples, SeriesEncoder
from ..errors import InputError
from ..table import Table
from .scorer import Scorer
from .second_file import NO_TEST_FILE

if TYPE_CHECKING:
    from .series_scorer import SeriesScorer


def scorer_for(
    table: Table, encoder: Encoder, samples: Samples, test: Table | None, horizon: int
) -> "Scorer | SeriesScorer":
    if not isinstance(encoder, SeriesEncoder):
        return Scorer(table, encoder, samples, test)
    from .series_scorer import SeriesScorer

    if test is not None:
        raise InputError(NO_TEST_FILE)
    return SeriesScorer(table, encoder, horizon)
