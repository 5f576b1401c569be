"""argparse, in the user's language."""

import argparse
import re
from functools import partial
from typing import NoReturn

from ...engine.errors import InputError
from ...engine.language import LANGUAGE, tr, tr_as
from .layout import padded, wrapped

# Python has no catalogue for argparse. These are its words that a user can meet, for ours.
_ARGPARSE_WORDS = (
    tr_as("argparse", "positional arguments"),
    tr_as("argparse", "options"),
    tr_as("argparse", "show this help message and exit"),
    tr_as("argparse", "argument %(argument_name)s: %(message)s"),
    tr_as("argparse", "unrecognized arguments: %s"),
    tr_as("argparse", "the following arguments are required: %s"),
    tr_as("argparse", "one of the arguments %s is required"),
    tr_as("argparse", "not allowed with argument %s"),
    tr_as("argparse", "ignored explicit argument %r"),
    tr_as("argparse", "expected one argument"),
    tr_as("argparse", "ambiguous option: %(option)s could match %(matches)s"),
    tr_as("argparse", "invalid %(type)s value: %(value)r"),
    tr_as("argparse", "invalid choice: %(value)r (choose from %(choices)s)"),
)
if LANGUAGE != "en":  # Its own gettext would go by the environment, not by the user's choice.
    argparse._ = partial(tr_as, "argparse")  # pyright: ignore[reportAttributeAccessIssue]


class _Formatter(argparse.HelpFormatter):
    def _split_lines(self, text: str, width: int) -> list[str]:
        return wrapped(text, width)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        lines = text.splitlines() if "\n" in text else wrapped(text, width - len(indent))
        return "\n".join(indent + line for line in lines)


class Parser(argparse.ArgumentParser):
    """A description or an epilog of several lines is kept as it is."""

    def __init__(self, prog: str, description: str, epilog: str | None = None) -> None:
        super().__init__(prog, description=description, epilog=epilog, formatter_class=_Formatter)

    def format_help(self) -> str:
        # argparse counts on the length of "usage: ", so that is only replaced now, at equal width.
        text = super().format_help().replace("usage: ", padded(tr("usage:"), len("usage: ")), 1)
        return re.sub(r"(?m)^(\S.*):$", lambda m: tr_as("heading", "{title}:", title=m[1]), text)

    def error(self, message: str) -> NoReturn:
        raise InputError(
            tr("{message} (see '{command} --help')", message=message, command=self.prog)
        )
