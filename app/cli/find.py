"""`backproplab find`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

from ...engine import InputError, open_project
from ...engine.finding import find, request_for
from ...engine.language import tr, tr_as
from ...engine.messages import quoted, with_semicolons
from ...engine.table import write_csv
from .models import trained_model
from .terminal import progress_bar, remark

_MOST_NAMED = 6
_REPEATED = {
    "--set": ("COL=VALUE", tr("start from this value")),
    "--lock": ("COL[=VALUE]", tr("keep this input as it starts, or at this value")),
    "--vary": ("COL", tr("lock every input that is neither named so nor bounded")),
    "--bound": (
        "COL=LOW..HIGH",
        tr("keep it between these, or for a category to the classes 'A;B'"),
    ),
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("project", type=Path, help=tr("a saved project, with its samples"))
    aims = parser.add_mutually_exclusive_group(required=True)
    for flag in ("--maximise", "--minimise"):
        aims.add_argument(
            flag, metavar="NAME", help=tr("a standard, or STANDARD=CLASS for a chance")
        )
    aims.add_argument(
        "--reach", metavar="NAME=VALUE", help=tr("with the least change of the inputs")
    )
    parser.add_argument(
        "--row",
        type=int,
        metavar="N",
        help=tr("the sample to start from; by default the most typical"),
    )
    for flag, (metavar, text) in _REPEATED.items():
        parser.add_argument(
            flag,
            action="append",
            default=[],
            metavar=metavar,
            help=tr("{help}; may be repeated", help=text),
        )
    parser.add_argument("--count", type=int, default=3, metavar="N", help=tr("the most answers"))
    parser.add_argument(
        "--leeway",
        type=float,
        default=1.0,
        metavar="TIMES",
        help=tr("multiplies how far from the samples an answer may lie"),
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help=tr("of the search"))


def run(arguments: Namespace) -> int:
    project = open_project(arguments.project)
    trained_model(project, arguments.project)
    if project.limits:
        remark(tr("The project's locks and bounds are not used here. Give --lock or --bound."))
    names = [column.name for column in project.table.columns]
    valued = [text for text in arguments.lock if "=" in text and text not in names]
    reach = None
    if arguments.reach is not None:
        name, equals, value = arguments.reach.rpartition("=")
        if not equals:
            raise InputError(tr("Write --reach NAME=VALUE."))
        reach = {name: value}
    request = request_for(
        project,
        maximise=arguments.maximise,
        minimise=arguments.minimise,
        reach=reach,
        row=None if arguments.row is None else arguments.row - 1,
        start=_pairs([*arguments.set, *valued], names),
        lock=[*(text for text in arguments.lock if text not in valued), *_pairs(valued, names)],
        vary=arguments.vary,
        bounds=_pairs(arguments.bound, names),
        count=arguments.count,
        leeway=arguments.leeway,
        seed=arguments.seed,
    )
    with progress_bar(tr("Searching")) as progress:
        findings = find(request, progress)
    best = findings.answers[0]
    changes = [
        tr("{name} from {old} to {new}", name=name, old=old, new=new)
        for name, old, new in findings.changes(best)
    ]
    if len(changes) > _MOST_NAMED:
        changes[_MOST_NAMED - 1 :] = [
            tr_as("changed inputs", "{count} more", count=len(changes) - _MOST_NAMED + 1)
        ]
    summary = tr("The first answer changes nothing.")
    if changes:
        summary = tr("The first answer changes {changes}.", changes=with_semicolons(changes))
    remark(*filter(None, (findings.verdict(best), summary, findings.nearness(best))))
    write_csv(findings.table(), sys.stdout)
    return 0 if findings.is_reached else 1


def _pairs(texts: Iterable[str], names: list[str]) -> dict[str, str]:
    """A column's name may itself hold an equals sign."""
    pairs = {}
    for text in texts:
        if "=" not in text:
            raise InputError(tr("{text} needs a value, as in COL=VALUE.", text=quoted(text)))
        known = (name for name in names if text.startswith(f"{name}="))
        name = max(known, key=len, default=text.partition("=")[0])
        pairs[name] = text[len(name) + 1 :]
    return pairs
