"""The score to expect on new rows, for the commands that state it or need its intervals."""

from ...engine import InputError, Run, Table
from ...engine.assessing import assessment_of, attach, held_out_scores, outlook_for
from ...engine.language import tr
from ...engine.messages import sentences
from ...engine.model import Expected
from ...engine.scores import amount_remarks
from .terminal import progress_bar, remark

CHOICES = ("auto", "on", "off")


def assess_after_training(run: Run, test: Table | None, choice: str) -> list[str]:
    """Lines for standard error. Nothing that befalls the folds may cost the run itself."""
    if (kept := run.stage.assessment) and kept.test is test and (expected := run.model.expected):
        return _lines(run, expected)  # As when only the threshold has changed.
    attach(run, None)
    if choice == "off":
        return []
    outlook = outlook_for(run, test)
    if outlook.obstacle:
        return [outlook.refusal] * (choice == "on" or outlook.obstacle in ("few", "by-hand"))
    if choice == "auto" and outlook.folds and run.stop and run.stop.reason == "interrupted":
        return []
    if choice == "auto" and not outlook.is_cheap:
        return [
            tr(
                "The score to expect on new rows takes {count} more runs like this one. "
                "Add --assess on, or give a --test file.",
                count=outlook.folds,
            )
        ]
    try:
        assess_with_progress(run, test)
    except KeyboardInterrupt:
        return [tr("Interrupted before the score to expect on new rows was known.")]
    except (InputError, MemoryError) as error:
        return [str(error) or tr("There is not enough memory to cross-validate.")]
    expected = run.model.expected
    return _lines(run, expected) if expected else []


def _lines(run: Run, expected: Expected) -> list[str]:
    """A give-away is left to its hint, which names the flag."""
    lines = [str(expected), *(each for each in expected.remarks if each != expected.warning)]
    scores = held_out_scores(run)
    return [*lines, *(amount_remarks(scores, run.stage.table) if scores else ())]


def assess_for_intervals(run: Run, test: Table | None) -> None:
    outlook = outlook_for(run, test)
    if outlook.obstacle:
        raise InputError(
            sentences(tr("There are no held-out errors to give intervals from."), outlook.reason)
        )
    if outlook.folds:
        remark(tr("The project was saved without held-out errors, so it is cross-validated first."))
    assess_with_progress(run, test)


def assess_with_progress(run: Run, test: Table | None) -> None:
    with progress_bar(tr("Cross-validating")) as progress:
        attach(run, assessment_of(run, test, progress=progress))
