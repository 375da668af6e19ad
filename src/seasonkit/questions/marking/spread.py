"""How a class answered one question, as bars. No student's own words are in them."""

from collections import Counter
from collections.abc import Callable, Iterable
from math import floor, log10
from statistics import median, quantiles
from typing import NamedTuple

from seasonkit.i18n import _, ngettext, percent
from seasonkit.questions import values
from seasonkit.questions.marking.markbook import Markbook, Marked
from seasonkit.questions.marks import BLANK, UNCLEAR
from seasonkit.questions.question import Entry, Question
from seasonkit.questions.wording import figure

MOST_BINS = 12
_BY_ROW = ("counts", "graph", "experiment")


class Column(NamedTuple):
    label: str
    size: float
    shown: str  # the size, in words
    picture: str = ""


class Spread(NamedTuple):
    caption: str
    columns: list[Column]


def spreads(book: Markbook, question: Question) -> list[Spread]:
    """None for words and code, or before anyone has answered. A line has one for each event."""
    form, squares = question.form, book.column(question)
    if form == "line":
        places = [values.places(question, square.answer.entry) for square in squares]
        return [_places(question, row.id, places) for row in question.rows] if any(places) else []
    counted = [square for square in squares if square.verdict not in (BLANK, UNCLEAR)]
    entries = [square.answer.entry for square in counted]
    if not counted:
        return []
    if form == "choice":
        votes = Counter(row for entry in entries for row in values.chosen(question, entry))
        bars = [_column(row.label, votes[row.id], row.picture) for row in question.rows]
        return [Spread(_students(len(counted)), bars)]
    if form == "number":
        return [_numbers(question, counted)]
    return [_by_row(question, entries)] if form in _BY_ROW else []


def own_bars(question: Question, entry: Entry) -> Spread | None:
    """One student's table or graph."""
    if question.form not in ("counts", "graph"):
        return None
    counts = values.value(question, entry)
    return Spread("", [_column(row.label, counts[row.id], row.picture) for row in question.rows])


def _column(label: str, size: float, picture: str = "") -> Column:
    return Column(label, size, figure(size, 1), picture)


def _students(count: int) -> str:
    return ngettext("{count} student", "{count} students", count).format(count=count)


def _places(question: Question, row: str, places: list[dict[str, int]]) -> Spread:
    votes, marks = Counter(placed.get(row) for placed in places), question.settings["marks"]
    return Spread(question.label(row), [_column(m, votes[at]) for at, m in enumerate(marks)])


def _by_row(question: Question, entries: list[Entry]) -> Spread:
    """Results are pooled. Predictions, and answers that have a key, give their median."""
    counts, who = [values.value(question, entry) for entry in entries], _students(len(entries))
    pooled = question.kind == "experiment" or not (
        question.has_key or question.kind == "prediction"
    )
    bars = [
        _column(
            row.label, (sum if pooled else median)([one[row.id] for one in counts]), row.picture
        )
        for row in question.rows
    ]
    if question.kind == "experiment" and (trials := sum(map(values.size, entries))):
        bars = [bar._replace(shown=f"{bar.shown} ({percent(bar.size / trials)})") for bar in bars]
    caption = _("{students}, added together") if pooled else _("{students}: the median of each")
    return Spread(caption.format(students=who), bars)


def _numbers(question: Question, counted: list[Marked]) -> Spread:
    share = question.settings.get("share")
    found = sorted(
        round(values.value(question, one.answer.entry, one.submission.answers) * 100, 6)
        if share
        else values.value(question, one.answer.entry, one.submission.answers)
        for one in counted
    )

    def written(amount: float) -> str:
        short = (
            figure(amount, 6 if abs(amount) < 1 else 2) if abs(amount) < 1e12 else f"{amount:.0e}"
        )
        return _("{number}%").format(number=short) if share else short

    if question.has_key and len(set(found)) <= MOST_BINS:  # so that the usual slip stands out
        bars = [_column(label, count) for label, count in Counter(map(written, found)).items()]
    else:
        bars = list(_bins(found, written))
    caption = _("{students}. The median is {median}.")
    return Spread(
        caption.format(students=_students(len(found)), median=written(median(found))), bars
    )


def _bins(found: list[float], written: Callable[[float], str]) -> Iterable[Column]:
    """Even bins. A wild answer goes in a bar at the end, so that it does not flatten the rest."""
    usual = found
    if len(found) >= 5:
        low, middle, high = quantiles(found, method="inclusive")
        reach = max(3 * (high - low), abs(middle), MOST_BINS)
        usual = [one for one in found if low - reach <= one <= high + reach]
    whole = all(one == int(one) for one in usual)
    least = max(
        (usual[-1] - usual[0]) / (MOST_BINS - 1), abs(usual[-1]) / 1e9, 1 if whole else 1e-3
    )
    width = next(w for w in (n * 10 ** floor(log10(least)) for n in (1, 2, 5, 10)) if w >= least)
    counts = Counter(floor(round(one / width, 9)) for one in usual)
    if below := sum(one < usual[0] for one in found):
        yield _column(_("less"), below)
    for at in range(min(counts), max(counts) + 1):
        start, end = written(at * width), written((at + 1) * width - whole)
        label = _("{low} to {high}") if whole else _("{low} to under {high}")
        alone = start == end or usual[0] == usual[-1]
        shown = written(usual[0]) if usual[0] == usual[-1] else start
        yield _column(shown if alone else label.format(low=start, high=end), counts[at])
    if above := sum(one > usual[-1] for one in found):
        yield _column(_("more"), above)
