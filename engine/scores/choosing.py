"""The scorer that suits a run."""

import numpy as np

from ..encoding import Encoder, Samples, SeriesEncoder
from ..errors import InputError
from ..language import tr
from ..model import Model, Schema, SeriesModel
from ..table import Table
from .horizon import HorizonScorer
from .scorer import Scorer, Scores

NO_TEST_FILE = tr("A series takes no test file: its latest rows are held out. Append them instead.")


class SeriesScorer:
    def __init__(self, table: Table, encoder: SeriesEncoder, horizon: int) -> None:
        self._table, self._encoder, self._horizon = table, encoder, horizon
        self._schema = Schema.of(table, np.arange(len(table)))
        self._horizons = HorizonScorer(table, encoder, horizon)

    def score(self, model: Model) -> Scores:
        table, encoder, network = self._table, self._encoder, model.network
        model = SeriesModel(self._schema, encoder, network, past=table, horizon=self._horizon)
        outputs = model.outputs(table, np.arange(len(table)))
        return Scores(table, encoder, outputs, *self._horizons.score(network), model)


def scorer_for(
    table: Table, encoder: Encoder, samples: Samples, test: Table | None, horizon: int
) -> Scorer | SeriesScorer:
    if not isinstance(encoder, SeriesEncoder):
        return Scorer(table, encoder, samples, test)
    if test is not None:
        raise InputError(NO_TEST_FILE)
    return SeriesScorer(table, encoder, horizon)
