"""The score to expect on new rows."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ..language import tr, tr_count
from ..messages import counted, listed, quoted, sentences
from ..number_text import with_minus

Measure = Literal["accuracy", "balanced_accuracy", "r2"]
# Cross-validation; the same on later rows only; a committee's own folds; or a test file.
Source = Literal["folds", "later", "committee", "test"]


class Estimate(NamedTuple):
    """A score, and the ends of its 95% interval."""

    score: float
    low: float
    high: float


class RareClass(NamedTuple):
    name: str
    rows: int
    found: int

    def __str__(self) -> str:
        if not self.rows:
            return tr(
                "No held-out row is of {name}, so it counts as missed.", name=quoted(self.name)
            )
        return tr(
            "It finds {found:,} of the {rows} of {name}.",
            found=self.found,
            rows=counted(self.rows, "row"),
            name=quoted(self.name),
        )


def giveaway_warning(inputs: tuple[str, ...]) -> str:
    """To stand beside a score. It is empty if there are no such inputs."""
    if not inputs:
        return ""
    return tr_count(
        "{inputs} seems to give the answer away. Unless it is known before the answer is, "
        "the score flatters.",
        "{inputs} seem to give the answer away. Unless they are known before the answer is, "
        "the score flatters.",
        len(inputs),
        inputs=listed(inputs, 3),
    )


@dataclass(frozen=True)
class Expected:
    """From rows that chose neither the weights nor the stopping point."""

    measure: Measure  # The one for a headline. With a rare class, that is not plain accuracy.
    estimates: dict[Measure, Estimate]
    rmse: dict[str, Estimate]  # For each amount by its name, in its own units.
    rows: int
    source: Source
    folds: int
    baseline: float  # What the headline would be for always giving one answer.
    rare: RareClass | None = None
    wild_rows: int = 0  # That would have been scored, but were skipped.
    giveaways: tuple[str, ...] = ()  # The inputs that seem to give the answer away.

    @property
    def score(self) -> float:
        return self.estimates[self.measure].score

    @property
    def low(self) -> float:
        return self.estimates[self.measure].low

    @property
    def high(self) -> float:
        return self.estimates[self.measure].high

    @property
    def is_no_better_than_guessing(self) -> bool:
        return self.low <= self.baseline

    def headline(self, measure: Measure | None = None) -> str:
        """Such as "94% right" or "R² 0.87"."""
        score = self.figures(measure := measure or self.measure)[0]
        if measure == "r2":
            return f"R² {score}"
        if measure == "accuracy":
            return tr("{share} right", share=score)
        return tr("{share} right with every class counting alike", share=score)

    def interval(self, measure: Measure | None = None) -> str:
        """Such as "91% to 96%"."""
        _, low, high = self.figures(measure)
        return tr("{low} to {high}", low=low, high=high)

    @property
    def method(self) -> str:
        rows, folds = counted(self.rows, "row"), counted(self.folds, "fold")
        method = {
            "folds": tr("{rows} in {folds} of cross-validation"),
            "later": tr("the last {rows} in {folds}, each answered by a network of earlier rows"),
            "committee": tr("{rows}, each answered by the committee's networks that never met it"),
            "test": tr("the test file's {rows}"),
        }[self.source].format(rows=rows, folds=folds)
        return self.with_wild_rows(method)

    def with_wild_rows(self, source: str) -> str:
        """Words for where the score is from, and how many rows it leaves out."""
        if not self.wild_rows:
            return source
        return tr_count(
            "{source}, with {count:,} wild row left out",
            "{source}, with {count:,} wild rows left out",
            self.wild_rows,
            source=source,
        )

    @property
    def warning(self) -> str:
        return giveaway_warning(self.giveaways)

    @property
    def remarks(self) -> list[str]:
        """What the headline alone would hide."""
        remarks = [self.warning] if self.giveaways else []
        if rare := self.rare:
            found = tr(
                "The rare class {name} is found in {found:,} of its {rows}.",
                name=quoted(rare.name),
                found=rare.found,
                rows=counted(rare.rows, "row"),
            )
            overall = tr("Of all rows, {score}.", score=self.headline("accuracy"))
            remarks.append(sentences(found if rare.rows else str(rare), overall))
        if self.measure != "r2" and "r2" in self.estimates:
            score, interval = self.headline("r2"), self.interval("r2")
            remarks.append(
                tr("For the amounts, {score} ({interval}).", score=score, interval=interval)
            )
        if self.is_no_better_than_guessing:
            remarks.append(
                tr("That may be no better than always answering with the mean.")
                if self.measure == "r2"
                else tr("That may be no better than always answering with the commonest class.")
            )
        return remarks

    def __str__(self) -> str:
        return tr(
            "Expected on new rows: {score} (95% interval {interval}), from {method}.",
            score=self.headline(),
            interval=self.interval(),
            method=self.method,
        )

    def summary(self) -> dict[str, Any]:
        """`low` and `high` go with the accuracy if there is one, and otherwise with R²."""
        plain = self.estimates.get("accuracy") or self.estimates["r2"]
        entries: dict[str, Any] = {name: each.score for name, each in self.estimates.items()}
        entries |= {"low": plain.low, "high": plain.high, "headline": self.measure}
        for name, each in self.estimates.items():
            if each is not plain:
                entries |= {f"{name}_low": each.low, f"{name}_high": each.high}
        if self.rmse:
            entries["rmse"] = {name: each.score for name, each in self.rmse.items()}
        if self.wild_rows:
            entries["wild_rows"] = self.wild_rows
        if self.giveaways:
            entries["giveaways"] = list(self.giveaways)
        return entries | {"rows": self.rows, "source": self.source, "folds": self.folds}

    def figures(self, measure: Measure | None = None) -> list[str]:
        """The score and its interval's ends: few digits, but never rounded up to perfect."""
        estimate, places = self.estimates[measure := measure or self.measure], 2
        nearest = max((value for value in estimate[:2] if value < 1), default=0.0)
        while places < 6 and (
            estimate.high - estimate.low < 4 * 10**-places or round(nearest, places) == 1
        ):
            places += 1
        if measure == "r2":
            return [with_minus(f"{value:z.{places}f}") for value in estimate]
        return [f"{value:.{places - 2}%}" for value in estimate]
