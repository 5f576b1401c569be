"""Words that several sections share."""

from ..language import tr, tr_as

ROWS, TRAINING_FLATTERS = (
    tr_as("how many", "Rows"),
    tr("Training rows were learned, so their scores flatter."),
)
SET_NAMES = {
    "held-out": tr_as("set of rows", "Held-out"),
    "test": tr_as("set of rows", "Test"),
    "validation": tr_as("set of rows", "Validation"),
    "training": tr_as("set of rows", "Training"),
}
