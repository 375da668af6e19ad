"""Charts that count a calendar's crops month by month."""

from collections.abc import Iterable, Sequence

from matplotlib.axes import Axes

from seasonkit.core import chart_style
from seasonkit.core.i18n import _, ngettext, number, percent
from seasonkit.produce.calendar import KINDS, SOURCES, Calendar, grown_label, kind_label
from seasonkit.produce.crops import crops
from seasonkit.produce.errors import ProduceError
from seasonkit.produce.months import MONTHS, short_month_name, span_text
from seasonkit.produce.sources import Produce, as_calendar

# Plain blue, striped orange and dotted green, in every chart that tells the sources apart.
SOURCE_SERIES = {"field": 0, "storage": 1, "indoors": 2}
_KIND_COLOURS = {
    "fruit": chart_style.RED,
    "vegetable": chart_style.SKY,
    "unknown": chart_style.GREY,
}


def charted(produce: Produce) -> Calendar:
    calendar = as_calendar(produce)
    if not calendar.items:
        raise ProduceError("The table has no rows, so there is nothing to chart. Check the filter.")
    return calendar


@chart_style.takes_ax
def month_counts(produce: Produce = None) -> chart_style.Chart:
    """How many fruits and how many vegetables are in season in each month."""
    calendar = crops(charted(produce))
    title = _("How many are in season each month: {region}")
    chart, axes = _month_frame(title, calendar, calendar.source_label())
    kinds = [kind for kind in KINDS if any(item.kind == kind for item in calendar.items)]
    width = 0.84 / len(kinds)
    sentences = []
    for index, kind in enumerate(kinds):
        counts = _counts(item.months for item in calendar.items if item.kind == kind)
        places = [month + (index - (len(kinds) - 1) / 2) * width for month in MONTHS]
        look = chart_style.fill(KINDS.index(kind))
        look["facecolor"] = _KIND_COLOURS[kind]
        bars = axes.bar(places, counts, width, label=kind_label(kind), **look)
        crowded = len(kinds) * len(number(max(counts))) > 4
        axes.bar_label(
            bars,
            [number(c) for c in counts],
            padding=2,
            size=12,
            color=chart_style.INK,
            rotation=90 * crowded,
        )
        sentences.append(_described(kind_label(kind), counts))
    axes.margins(y=0.14)
    chart_style.legend(axes)
    chart.alt = " ".join([f"{chart.alt}.", *sentences])
    return chart


@chart_style.takes_ax
def month_sources(produce: Produce = None) -> chart_style.Chart:
    """Stacked bars of how many items come from the field, from storage and from indoors."""
    calendar = crops(charted(produce))
    if not calendar.tells_field:
        raise ProduceError(
            _(
                "This calendar does not tell the field from storage and indoors. "
                'Mark its months "field", "storage" or "indoors" to see this chart.'
            )
        )
    title = _("Where local food comes from: {region}")
    chart, axes = _month_frame(title, calendar, calendar.grown_source_label())
    totals = [0] * 12
    sentences = []
    for source in SOURCES:
        counts = _counts(item.months_from(source) for item in calendar.items)
        look = chart_style.fill(SOURCE_SERIES[source])
        bars = axes.bar(MONTHS, counts, bottom=totals, label=grown_label(source), **look)
        totals = [total + count for total, count in zip(totals, counts, strict=True)]
        sentences.append(_described(grown_label(source), counts))
    axes.bar_label(
        bars, [number(total) for total in totals], padding=2, size=13, color=chart_style.INK
    )
    axes.set_ylim(0, 1.1 * max(1, *totals))
    chart_style.legend(axes)
    chart.alt = " ".join([f"{chart.alt}.", *sentences])
    return chart


@chart_style.takes_ax
def compare_regions(a: Produce, b: Produce = None) -> chart_style.Chart:
    """The share of each region's items in season, month by month. `b` is Ontario if left out.

    Shares, not counts, so that a short list can be compared with a long one.
    """
    calendars = [crops(charted(a)), crops(charted(b))]
    names = [calendar.region_label() for calendar in calendars]
    if names[0] == names[1]:
        names = [f"{name} {letter}" for name, letter in zip(names, "AB", strict=True)]
    title = _("Two calendars: {first} and {second}").format(first=names[0], second=names[1])
    credits = dict.fromkeys(calendar.source_label() for calendar in calendars)
    chart, axes = chart_style.frame(
        title, x=_("Month"), y=_("Share of items in season"), source="; ".join(credits)
    )
    _label_months(axes)
    sentences = []
    for index, (name, calendar) in enumerate(zip(names, calendars, strict=True)):
        size = len(calendar.items)
        counts = _counts(item.months for item in calendar.items)
        label = ngettext("{region} ({count} item)", "{region} ({count} items)", size)
        axes.plot(
            MONTHS,
            [count / size for count in counts],
            ("o-", "s--")[index],
            color=(chart_style.BLUE, chart_style.RED)[index],
            linewidth=3,
            markersize=9,
            clip_on=False,
            # The space keeps matplotlib from hiding a name that starts with an underscore.
            label=" " + label.format(region=chart_style.wrapped(name, 22), count=number(size)),
        )
        sentences.append(_described(name, counts, out_of=size))
    axes.set_ylim(0, 1.03)
    chart_style.percent_ticks(axes)
    chart_style.legend(axes)
    chart.alt = " ".join([f"{title}.", *sentences])
    return chart


def _month_frame(title: str, calendar: Calendar, source: str) -> tuple[chart_style.Chart, Axes]:
    chart, axes = chart_style.frame(
        title.format(region=calendar.region_label()),
        x=_("Month"),
        y=_("Number in season"),
        source=source,
    )
    _label_months(axes)
    chart_style.count_ticks(axes)
    return chart, axes


def _label_months(axes: Axes) -> None:
    axes.set_xticks(MONTHS, [short_month_name(month) for month in MONTHS])
    axes.set_xlim(0.4, 12.6)


def _counts(seasons: Iterable[frozenset[int]]) -> list[int]:
    listed = list(seasons)
    return [sum(month in months for months in listed) for month in MONTHS]


def _described(name: str, counts: Sequence[int], out_of: int = 0) -> str:
    """A series' highest and lowest points, for the alt text."""
    most, fewest = max(counts), min(counts)
    high, low = (percent(count / out_of) if out_of else number(count) for count in (most, fewest))
    if most == fewest:
        return _("{name}: {count} in every month.").format(name=name, count=high)
    peak, trough = (
        span_text(month for month, count in zip(MONTHS, counts, strict=True) if count == extreme)
        for extreme in (most, fewest)
    )
    return _("{name}: highest at {high} ({peak}), lowest at {low} ({trough}).").format(
        name=name, high=high, peak=peak, low=low, trough=trough
    )
