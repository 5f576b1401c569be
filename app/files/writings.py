"""What each export writes, taken as it is on show. Each refuses before a file is asked for."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ...engine import InputError, Model, Table
from ...engine.atomic import write_atomically
from ...engine.exports import export_model
from ...engine.language import tr
from ...engine.messages import sentences
from ...engine.model import NO_SERIES, UNTRAINED
from ...engine.progress import Progress
from ...engine.table import beside, named_as_outputs
from ...engine.training import Snapshot
from ..document import Document
from ..spreadsheet import mark_to_write
from ..tasks import result_of

if TYPE_CHECKING:
    from ...engine.model import SeriesModel


class Writing(NamedTuple):
    # On another thread, and the file dialog has asked before it replaces a file.
    write: Callable[[Path, Progress], object]
    cautions: Sequence[str] = ()


def snapshot_on_show(document: Document) -> Snapshot:
    if document.snapshot is None:
        problem = document.report.problem
        raise InputError(sentences(tr("There is no network yet."), problem.text if problem else ""))
    return document.snapshot


def trained_model(document: Document) -> Model:
    if (model := snapshot_on_show(document).model).origin == "random":
        raise InputError(sentences(UNTRAINED, tr("Press Train first.")))
    return model


def cautions_about(model: Model, document: Document) -> list[str]:
    return [*_unfinished(document), *model.cautions]


def _unfinished(document: Document) -> list[str]:
    """A caution, if the network on show is about to be left behind."""
    if not (document.run.is_running and document.snapshot):
        return []
    text = tr("Training is still going on, so this is only the network of cycle {cycle:,}.")
    return [text.format(cycle=document.snapshot.cycle)]


def series_model(document: Document) -> "SeriesModel":
    from ...engine.model import SeriesModel

    if not isinstance(model := trained_model(document), SeriesModel):
        raise InputError(NO_SERIES)
    return model


def of_table(document: Document, table: Table) -> Writing:
    from ...engine.table import write_table

    return Writing(partial(write_table, table, decimal=mark_to_write(document.table)))


def of_samples(document: Document) -> Writing:
    """The present samples, even while a rewound run shows older ones."""
    table, model, mark = document.contents.table, document.model, mark_to_write(document.table)
    if model and model.origin == "random":
        model, cautions = None, [tr("It has no outputs, since the network has not been trained.")]
    elif model and document.report.is_rewound:
        old = tr("It has the present samples, with the outputs of cycle {cycle:,}.")
        cautions = [old.format(cycle=snapshot_on_show(document).cycle)]
    else:
        cautions = _unfinished(document)

    def write(path: Path, progress: Progress) -> None:
        from ...engine.table import write_table

        outputs = named_as_outputs(model.answers(table) if model else [])
        write_table(beside(table.columns, outputs), path, progress, decimal=mark)

    return Writing(write, cautions)


def of_model(document: Document) -> Writing:
    from ...engine.advice import with_giveaways

    model, stage = trained_model(document), snapshot_on_show(document).stage

    def write(path: Path, progress: Progress) -> None:
        export_model(with_giveaways(model, stage), path, progress, force=True)

    return Writing(write, cautions_about(model, document))


def of_weights(document: Document) -> Writing:
    from ...engine.exports import write_weights

    model, mark = trained_model(document), mark_to_write(document.table)
    write = partial(write_weights, model, force=True, decimal=mark)
    return Writing(write, cautions_about(model, document))


def of_history(document: Document) -> Writing:
    from ...engine.exports import write_history

    curves, mark = snapshot_on_show(document).curves, mark_to_write(document.table)
    return Writing(lambda path, _: write_history(curves, path, force=True, decimal=mark))


def of_arithmetic(document: Document) -> Writing:
    from ...engine.arithmetic import markdown

    snapshot_on_show(document)
    request = document.request_arithmetic()

    def write(path: Path, progress: Progress) -> None:
        if worked := result_of(request, progress):
            with write_atomically(path) as stream:
                stream.write(markdown(worked).encode())

    return Writing(write)
