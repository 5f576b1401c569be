"""Words that several sections share."""

from ..language import tr, tr_as

ROWS, TRAINING_FLATTERS = (
    tr_as("how many", "Rows"),
    tr("Training rows were learned, so their scores flatter."),
)
