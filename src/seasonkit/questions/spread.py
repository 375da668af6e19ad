"""How a class answered one question, as bars."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import floor, log10
from statistics import median, quantiles
from typing import Any, NamedTuple

from seasonkit.core.i18n import _, ngettext
from seasonkit.questions.entries import Entry
from seasonkit.questions.wording import figure, named

MOST_BINS = 12
Writer = Callable[[float], str]


class Response(NamedTuple):
    """One student's."""

    entry: Entry
    value: Any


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


def column(label: str, size: float, picture: str = "") -> Column:
    return Column(label, size, figure(size, 1), picture)


def students(count: int) -> str:
    return ngettext("{count} student", "{count} students", count).format(count=count)


def histograms(found: Mapping[str, list[int]]) -> list[Spread]:
    """One for each label's counts, all on one scale."""
    everything = sorted(count for counts in found.values() for count in counts)
    bars = {label: list(_bins(counts, everything, _written)) for label, counts in found.items()}
    top = max(bar.size for label in found for bar in bars[label])
    return [
        Spread(named(label, _middle(counts, _written)), bars[label], True, top)
        for label, counts in found.items()
    ]


def number_line(amounts: Iterable[float], *, is_share: bool, exactly: bool) -> Spread:
    """With `exactly`, a few different numbers get a bar each, so that the usual slip stands out."""
    found, written = sorted(amounts), _written
    if is_share:
        found, written = [round(100 * share, 6) for share in found], _as_percent
    if exactly and len(set(found)) <= MOST_BINS:
        bars = [column(label, count) for label, count in Counter(map(written, found)).items()]
    else:
        bars = list(_bins(found, found, written))
    return Spread(_middle(found, written), bars, upright=True)


def _written(amount: float) -> str:
    return figure(amount, 6 if abs(amount) < 1 else 2) if abs(amount) < 1e12 else f"{amount:.0e}"


def _as_percent(amount: float) -> str:
    return _("{number}%").format(number=figure(amount, 1) if abs(amount) < 1e6 else f"{amount:.0e}")


def _middle(found: Sequence[float], written: Writer) -> str:
    caption = _("{students}. The median is {median}.")
    return caption.format(students=students(len(found)), median=written(median(found)))


def _bins(found: Sequence[float], scale: Sequence[float], written: Writer) -> Iterable[Column]:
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
        yield column(_("less"), sum(one < first for one in found))
    for at in range(place(first), place(last) + 1):
        start, end = written(at * width), written((at + 1) * width - whole)
        span = _("{low} to {high}") if whole else _("{low} to under {high}")
        single = start == end or at * width == last == 100  # nothing is over 100 out of 100
        label = start if single else span.format(low=start, high=end)
        yield column(written(first) if first == last else label, counts[at])
    if scale[-1] > last:
        yield column(_("more"), sum(one > last for one in found))
