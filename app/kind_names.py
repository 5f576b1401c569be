"""What the window and the command line call the kinds of column."""

from ..engine.language import tr_as

KIND_NAMES = {
    "number": tr_as("kind of column", "number"),
    "category": tr_as("kind of column", "category"),
    "date": tr_as("kind of column", "date"),
    "text": tr_as("kind of column", "text"),
}
