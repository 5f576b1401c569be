"""Reading whole columns of dates. Arrow's strptime does it, once for each form that they have."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Integers, Mask
from .arrow import Texts, as_list, bytes_of, ends_of, pa, pc, texts_from
from .date_forms import Form, form_of
from .date_spelling import (
    DAY,
    EARLIEST,
    ISO_DAY,
    SHORT_YEARS,
    is_clock,
    order_of,
)

_CENTURY = 36_525 * DAY
_USUAL = {"dmy": "%d/%m/%Y", "mdy": "%m/%d/%Y", "ymd": "%y/%m/%d"}


class Times(NamedTuple):
    seconds: Floats  # NaN where a cell is blank, no date, or one of an order that nothing tells.
    codes: Integers  # Among the labels: of a time's zone, or of the text of a cell that is none.
    labels: tuple[str, ...]
    pattern: str
    order: str | None = None  # Only if the cells can be read in several.
    # A cell that another order reads differently, if the cells themselves do not rule that out.
    doubtful: str = ""

    @property
    def is_undecided(self) -> bool:
        return bool(self.doubtful) and self.order is None


class _Group(NamedTuple):
    form: Form
    rows: Integers
    cells: Texts


def read_times(
    texts: Texts, order: str | None = None, like: str = "", guesses: bool = False
) -> Times:
    """`order` is taken on trust. Without it the cells decide, and then the pattern `like`.

    Lastly, with `guesses`, an order is taken if it alone gives even steps.
    """
    groups = list(_groups(texts))
    seconds = np.full(len(texts), np.nan)
    for group in groups:
        if not group.form.orders:
            seconds[group.rows] = _parsed(group.form, group.cells)
    asked, doubtful = order, ""
    order = "clock" if is_clock(like) else order
    if unclear := [group for group in groups if group.form.orders]:
        possible = dict.fromkeys(each for group in unclear for each in group.form.orders)
        readings = {
            each: _in_order(unclear, each, seconds)
            for each in possible
            if order in (None, each) or each == "clock"
        }
        if order:  # It says nothing of a time of day such as 18.00.00.
            readings.setdefault(order, seconds)
            order = min([order, *readings], key=lambda each: np.isnan(readings[each]).sum())
        else:
            order, differ = _likeliest(readings, unclear[0].form, like, guesses)
            doubtful = texts[int(differ.argmax())].as_py() if differ.any() else ""
        seconds = readings[order] if order else seconds
    else:
        order = None
    read = [
        group._replace(form=group.form.in_order(order)) if order and group.form.orders else group
        for group in groups
        if not np.isnan(seconds[group.rows]).all()
    ]
    pattern = _pattern(read, asked)
    for group in read:
        if is_clock(like or pattern) == bool(group.form["Y"] or group.form["y"]):
            seconds[group.rows] = np.nan
    return Times(seconds, *_words(texts, seconds, read), pattern, order, doubtful)


def seconds_of(day: str) -> float:
    return float(np.datetime64(day, "s").astype(np.int64))


def _groups(texts: Texts) -> Iterator[_Group]:
    data = bytes_of(texts)
    ones = np.where(data - np.uint8(ord("0")) < 10, np.uint8(ord("1")), data)
    encoded = texts_from(ends_of(texts), ones).dictionary_encode()
    kinds = encoded.indices.to_numpy().astype(np.min_scalar_type(len(encoded.dictionary)))
    ends = np.cumsum(np.bincount(kinds))
    for rows in np.split(np.argsort(kinds, kind="stable"), ends[:-1]) if len(texts) else ():
        # The first may be a slip, such as a fifth quarter.
        if form := form_of(texts[rows[0]].as_py()) or form_of(texts[rows[-1]].as_py()):
            yield _Group(form, rows, texts if len(rows) == len(texts) else texts.take(rows))


def _parsed(form: Form, cells: Texts) -> Floats:
    """Words are the same throughout a form, so strptime never sees what depends on a locale."""
    head = cells
    if tail := [form.spans[name][0] for name in "fpz" if form[name]]:
        head = pc.utf8_slice_codeunits(head, 0, min(tail))
    if form["b"]:
        head = pc.utf8_replace_slice(head, *form.spans["b"], f"{form.month:02}")
    fields = form.with_fields({"a": form["a"], "X": form["X"], "b": "%m", "q": "%m"})
    for name in "fpz":
        fields = fields.partition(f"%{name}")[0]
    parsed = pc.strptime(head, fields, "s", error_is_null=True)
    seconds = parsed.cast(pa.int64()).fill_null(0).to_numpy().astype(np.float64)
    is_wrong = parsed.is_null().to_numpy(zero_copy_only=False)
    if form["d"]:  # strptime takes 30 February for a day of March.
        is_wrong |= pc.day(parsed).fill_null(0).to_numpy() != _digits(form, "d", cells)
    if form["q"]:
        quarters = _digits(form, "q", cells)
        months = seconds.astype("M8[s]").astype("M8[M]") + 2 * (quarters - 1)
        seconds, is_wrong = months.astype("M8[s]").astype(np.float64), is_wrong | (quarters > 4)
    if form["y"]:
        seconds[seconds >= seconds_of(str(SHORT_YEARS.stop))] -= _CENTURY
    elif not form["Y"]:
        seconds %= DAY
    if form["p"]:
        hours = _digits(form, "H", cells)
        seconds += 3600 * (hours % 12 + 12 * (form["p"].lower() == "pm") - hours)
        is_wrong |= hours > 12
    if form["f"]:
        seconds += _digits(form, "f", cells) / 10 ** len(form["f"][:6])
    return np.where(is_wrong | (seconds < EARLIEST), np.nan, seconds)


def _digits(form: Form, field: str, cells: Texts) -> Integers:
    """A field's number, to six digits. Cells of one form are equally long."""
    ends, start = ends_of(cells), len(form.text[: form.spans[field][0]].encode())
    grid = bytes_of(cells)[ends[0] : ends[-1]].reshape(len(cells), -1)
    numbers = np.zeros(len(cells), np.int64)
    for at in range(start, start + len(form[field][:6])):
        numbers = 10 * numbers + (grid[:, at] - ord("0"))
    return numbers


def _in_order(groups: list[_Group], order: str, others: Floats) -> Floats:
    seconds = others.copy()
    for form, rows, cells in groups:
        if order in form.orders:
            seconds[rows] = _parsed(form.in_order(order), cells)
    return seconds


def _likeliest(
    readings: dict[str, Floats], form: Form, like: str, guesses: bool
) -> tuple[str | None, Mask]:
    """The order, and the rows that another which reads as many cells would read differently."""
    counts = {order: np.count_nonzero(~np.isnan(each)) for order, each in readings.items()}
    orders = [order for order, count in counts.items() if count == max(counts.values())]
    orders = [order for order in orders if order != "clock"] or orders
    first, differ = readings[orders[0]], np.zeros(len(readings[orders[0]]), bool)
    # Few put a short year first, so that needs more than being possible.
    if "ymd" in orders[1:] and order_of(like) != "ymd":
        is_better = _unevenness(readings["ymd"]) < min(
            _unevenness(readings[o]) for o in orders[:-1]
        )
        orders = orders if is_better else orders[:-1]
    for order in orders[1:]:
        differ |= (readings[order] != first) & ~(np.isnan(first) & np.isnan(readings[order]))
    if order_of(like) in orders:
        return order_of(like), differ
    if not differ.any():
        return orders[0], differ
    if orders == ["dmy", "mdy"] and form.text[form.spans["U"][1]] == ".":
        return "dmy", differ  # No country that puts the month first writes dots.
    even = [order for order in orders if _unevenness(readings[order]) < 5]
    return even[0] if guesses and len(even) == 1 else None, differ


def _unevenness(seconds: Floats) -> float:
    """The longest step between days over the usual one. Infinite unless they run one way."""
    steps = np.diff(seconds[~np.isnan(seconds)] // DAY)
    steps = steps[steps != 0]
    if len(steps) < 3 or steps.min() < 0 < steps.max():
        return np.inf
    return float(np.abs(steps).max() / np.median(np.abs(steps)))


def _pattern(groups: list[_Group], order: str | None) -> str:
    """The commonest spelling, with a time of day if any has one."""
    forms, patterns = [group.form for group in groups], Counter[str]()
    for form, rows, _ in groups:
        fields = {name: "I" if name == "H" and form["p"] else name for name in "mdH"}
        changes = {
            name: f"%{'-' * any(len(other[name]) == 1 for other in forms)}{field}"
            for name, field in fields.items()
        }
        changes |= {
            "b": "%B" if any(len(other["b"]) > 4 for other in forms) else "%b",
            "a": "%A" if len(form["a"]) > 4 else "%a",
            "f": f"%{min(len(form['f']), 6)}f",
            "X": "",
            "z": "",
        }
        patterns[form.with_fields(changes)] += len(rows)
    ranked = [pattern for pattern, _ in patterns.most_common()] or [
        _USUAL.get(order or "", ISO_DAY)
    ]
    return next((p for p in ranked if p.startswith(ranked[0]) and "%M" in p), ranked[0])


def _words(texts: Texts, seconds: Floats, groups: list[_Group]) -> tuple[Integers, tuple[str, ...]]:
    codes, labels = np.zeros(len(texts), np.int32), {"": 0}
    parts = [
        (rows, pc.utf8_slice_codeunits(cells, form.spans["z"][0]))
        for form, rows, cells in groups
        if form["z"]
    ]
    if len(unread := np.flatnonzero(np.isnan(seconds))):
        parts.append((unread, texts.take(unread)))
    for rows, words in parts:
        encoded = words.dictionary_encode()
        own = [labels.setdefault(word, len(labels)) for word in as_list(encoded.dictionary)]
        codes[rows] = np.array(own)[encoded.indices.to_numpy()]
    return codes, tuple(labels)
