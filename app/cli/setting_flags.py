"""A flag for every setting, made from its declaration."""

from argparse import ArgumentParser, Namespace
from typing import Any

from ...engine.errors import InputError
from ...engine.language import LANGUAGE, tr
from ...engine.messages import sentences
from ...engine.settings import (
    DECLARATIONS,
    GROUPS,
    Choice,
    ClassWeights,
    PerLayer,
    Settings,
    Switch,
)
from .terminal import about


def add_setting_flags(parser: ArgumentParser) -> None:
    used = dict.fromkeys(declaration.group for declaration in DECLARATIONS.values())
    groups = {key: parser.add_argument_group(GROUPS[key].lower()) for key in used}
    for name, declaration in DECLARATIONS.items():
        group, values = groups[declaration.group], declaration.values
        each = values.each if isinstance(values, PerLayer) else values
        form = "|".join(each.labels) if isinstance(each, Choice) else "N"
        form = "on|off" if isinstance(each, Switch) else form + ",…" * (each is not values)
        form = "none|balanced|CLASS=N,…" if isinstance(each, ClassWeights) else form
        group.add_argument(
            _flag(name), metavar=form, help=sentences(declaration.help, _key_to(each))
        )


def _key_to(values: object) -> str:
    """The help calls choices by their labels, which are not always what the flag takes."""
    labels = values.labels if isinstance(values, Choice) else {}
    pairs = [f"{value} = {label}" for value, label in labels.items() if not label.isascii()]
    return f"({', '.join(pairs)})" if pairs and LANGUAGE != "en" else ""


def settings_from(arguments: Namespace) -> dict[str, Any]:
    """The settings whose flags were given."""
    chosen = {}
    for name, declaration in DECLARATIONS.items():
        if (text := getattr(arguments, name)) is not None:
            try:
                chosen[name] = declaration.parse(text)
            except InputError as error:
                raise InputError(about(_flag(name), error)) from None
    return chosen


def idle_flags(chosen: dict[str, Any], settings: Settings) -> list[str]:
    """A line for each flag that asks for something which the other settings rule out."""
    return [
        tr("{flag} has no effect with these settings.", flag=_flag(name))
        for name in chosen
        if not settings.applies(name) and getattr(settings, name) != settings.in_force(name)
    ]


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
