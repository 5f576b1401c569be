"""A flag for every setting, made from its declaration."""

from argparse import ArgumentParser, Namespace
from typing import Any

from ...engine.errors import InputError
from ...engine.settings import DECLARATIONS, Choice, ClassWeights, PerLayer, Settings, Switch


def add_setting_flags(parser: ArgumentParser) -> None:
    titles = dict.fromkeys(declaration.group for declaration in DECLARATIONS.values())
    groups = {title: parser.add_argument_group(title.lower()) for title in titles}
    for name, declaration in DECLARATIONS.items():
        group, values = groups[declaration.group], declaration.values
        each = values.each if isinstance(values, PerLayer) else values
        form = "|".join(each.labels) if isinstance(each, Choice) else "N"
        form = "on|off" if isinstance(each, Switch) else form + ",…" * (each is not values)
        form = "none|balanced|CLASS=N,…" if isinstance(each, ClassWeights) else form
        group.add_argument(_flag(name), metavar=form, help=declaration.help)


def settings_from(arguments: Namespace) -> dict[str, Any]:
    """The settings whose flags were given."""
    chosen = {}
    for name, declaration in DECLARATIONS.items():
        if (text := getattr(arguments, name)) is not None:
            try:
                chosen[name] = declaration.parse(text)
            except InputError as error:
                raise InputError(f"{_flag(name)}: {error}") from None
    return chosen


def idle_flags(chosen: dict[str, Any], settings: Settings) -> list[str]:
    """A line for each flag that asks for something which the other settings rule out."""
    return [
        f"{_flag(name)} has no effect with these settings."
        for name in chosen
        if not settings.applies(name) and getattr(settings, name) != settings.in_force(name)
    ]


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
