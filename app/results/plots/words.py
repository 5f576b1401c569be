"""Names that the scores and several plots share."""

from ....engine.language import tr, tr_as

RECALL, PRECISION = tr("Recall"), tr_as("of a class", "Precision")
SET_ROWS = {
    "training": tr("training rows"),
    "validation": tr("validation rows"),
    "cross-validated": tr("cross-validated rows"),
    "test": tr("test rows"),
}
