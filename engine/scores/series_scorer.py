"""A series is scored by its forecasts."""

import numpy as np

from ..encoding import SeriesEncoder
from ..model import Model, Schema, SeriesModel
from ..table import Table
from .horizon import HorizonScorer
from .scorer import Scores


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
