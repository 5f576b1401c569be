"""What the window and the report call each set of rows."""

from ..language import tr_as

SET_NAMES = {
    "training": tr_as("set of rows", "Training"),
    "validation": tr_as("set of rows", "Validation"),
    "cross-validated": tr_as("set of rows", "Cross-validated"),
    "test": tr_as("set of rows", "Test"),
}
