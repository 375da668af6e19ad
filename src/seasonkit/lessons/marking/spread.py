"""How a class answered one question, as bars. No student's own words are in them."""

from collections import Counter
from collections.abc import Callable, Iterable
from math import floor, log10
from statistics import median, quantiles
from typing import NamedTuple

from seasonkit.core.i18n import _, ngettext, percent
from seasonkit.lessons.marking.markbook import Markbook, Marked
from seasonkit.questions import values
from seasonkit.questions.marks import BLANK, UNCLEAR
from seasonkit.questions.question import Entry, Question
from seasonkit.questions.wording import figure

MOST_BINS, MOST_HISTOGRAMS = 12, 4
Writer = Callable[[float], str]
_BY_ROW = ("counts", "graph", "experiment")


class Column(NamedTuple):
    label: str
    size: float
    shown: str  # the size, in words
    picture: str = ""


class Spread(NamedTuple):
    caption: str
    columns: list[Column]
    upright: bool = False  # along a number line
    top: float = 0  # of the scale, where it is shared with others


def spreads(book: Markbook, question: Question) -> list[Spread]:
    """None for words and code, or before anyone has answered. Some kinds have one for each row."""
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
    return _by_row(question, entries) if form in _BY_ROW else []


def own_bars(question: Question, entry: Entry) -> Spread | None:
    """One student's table or graph."""
    if question.form not in ("counts", "graph"):
        return None
    counts = values.value(question, entry)
    bars = [
        _column(row.label, counts[row.id], row.picture) for row in question.rows if row.id in counts
    ]
    return Spread("", bars, top=question.settings.get("top") or question.settings.get("most") or 0)


def _column(label: str, size: float, picture: str = "") -> Column:
    return Column(label, size, figure(size, 1), picture)


def _students(count: int) -> str:
    return ngettext("{count} student", "{count} students", count).format(count=count)


def _places(question: Question, row: str, places: list[dict[str, int]]) -> Spread:
    votes, marks = Counter(placed.get(row) for placed in places), question.settings["marks"]
    bars = [_column(mark, votes[at]) for at, mark in enumerate(marks)]
    return Spread(question.label(row), bars, top=sum(map(bool, places)))


def _by_row(question: Question, entries: list[Entry]) -> list[Spread]:
    """A few predictions get a histogram each, on one scale. Results are pooled."""
    counts, who = [values.value(question, entry) for entry in entries], _students(len(entries))
    by_row = {row: sorted(one[row.id] for one in counts if row.id in one) for row in question.rows}
    by_row = {row: found for row, found in by_row.items() if found}
    if question.kind == "prediction" and len(by_row) <= MOST_HISTOGRAMS:
        everything = sorted(count for found in by_row.values() for count in found)
        bars = {row: list(_bins(found, everything, _written)) for row, found in by_row.items()}
        top = max(bar.size for row in by_row for bar in bars[row])
        caption = _("{name}: {value}").format
        return [
            Spread(caption(name=row.label, value=_middle(found, _written)), bars[row], True, top)
            for row, found in by_row.items()
        ]
    pooled = question.kind == "experiment" or not (
        question.has_key or question.kind == "prediction" or values.is_broken_line(question)
    )
    sizes = {row: sum(found) if pooled else median(found) for row, found in by_row.items()}
    columns = [_column(row.label, size, row.picture) for row, size in sizes.items()]
    if question.kind == "experiment" and (trials := sum(map(values.size, entries))):
        columns = [c._replace(shown=f"{c.shown} ({percent(c.size / trials)})") for c in columns]
    words = _("{students}, added together") if pooled else _("{students}: the median of each")
    return [Spread(words.format(students=who), columns)]


def _numbers(question: Question, counted: list[Marked]) -> Spread:
    found = sorted(square.value for square in counted)
    written = _written
    if question.settings.get("share"):
        found, written = [round(100 * share, 6) for share in found], _as_percent
    if question.has_key and len(set(found)) <= MOST_BINS:  # so that the usual slip stands out
        bars = [_column(label, count) for label, count in Counter(map(written, found)).items()]
    else:
        bars = list(_bins(found, found, written))
    return Spread(_middle(found, written), bars, upright=True)


def _written(amount: float) -> str:
    return figure(amount, 6 if abs(amount) < 1 else 2) if abs(amount) < 1e12 else f"{amount:.0e}"


def _as_percent(amount: float) -> str:
    return _("{number}%").format(number=figure(amount, 1) if abs(amount) < 1e6 else f"{amount:.0e}")


def _middle(found: list[float], written: Writer) -> str:
    caption = _("{students}. The median is {median}.")
    return caption.format(students=_students(len(found)), median=written(median(found)))


def _bins(found: list[float], scale: list[float], written: Writer) -> Iterable[Column]:
    """Even bins that span `scale`. A wild answer gets an end bar, or it would flatten the rest."""
    usual = scale
    if len(scale) >= 5:
        low, middle, high = quantiles(scale, method="inclusive")
        reach = max(3 * (high - low), abs(middle), MOST_BINS)
        usual = [one for one in scale if low - reach <= one <= high + reach]
    first, last, whole = usual[0], usual[-1], all(one == int(one) for one in usual)
    least = max((last - first) / (MOST_BINS - 1), abs(last) / 1e9, 1 if whole else 1e-3)
    width: float = next(
        w for w in (n * 10 ** floor(log10(least)) for n in (1, 2, 5, 10)) if w >= least
    )

    def place(amount: float) -> int:
        return floor(round(amount / width, 9))

    counts = Counter(place(one) for one in found if first <= one <= last)
    if scale[0] < first:
        yield _column(_("less"), sum(one < first for one in found))
    for at in range(place(first), place(last) + 1):
        start, end = written(at * width), written((at + 1) * width - whole)
        span = _("{low} to {high}") if whole else _("{low} to under {high}")
        single = start == end or at * width == last == 100  # nothing is over 100 out of 100
        label = start if single else span.format(low=start, high=end)
        yield _column(written(first) if first == last else label, counts[at])
    if scale[-1] > last:
        yield _column(_("more"), sum(one > last for one in found))
