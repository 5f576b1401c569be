"""The one exception that users are meant to read."""


class InputError(ValueError):
    """A fault in the user's data, file or settings. Its text is one line: cause and place."""


class ReadingNote(UserWarning):
    """Something that was skipped, ignored or assumed while a table was read."""


class NothingToLearnError(InputError):
    """The table is not wrong, only still empty."""


class CellTypeError(InputError):
    """A cell given in Python is no number and no string."""


class GiveawayWarning(UserWarning):
    """An input seems to give the answer away."""
