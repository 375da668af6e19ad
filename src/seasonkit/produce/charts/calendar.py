"""The calendar chart: a row for each item, and a bar across its months."""

from collections.abc import Sequence
from math import ceil

from matplotlib.axes import Axes
from matplotlib.patches import Patch

from seasonkit.core import chart_style
from seasonkit.core.art.produce_names import drawn_as
from seasonkit.core.chart_pictures import picture_names
from seasonkit.core.i18n import _, number
from seasonkit.produce.calendar import SOURCES, Calendar, Item, grown_label
from seasonkit.produce.charts.months import SOURCE_SERIES, charted
from seasonkit.produce.months import MONTHS, runs, short_month_name, span_text
from seasonkit.produce.ontario import ontario
from seasonkit.produce.sources import Produce

_ONE_PANEL = 24  # items; more go side by side
_PAGE = 72
_NAME_WIDTH = 32  # characters on a line


def page_count(calendar: Calendar) -> int:
    return 1 if calendar.items == ontario().items else ceil(len(calendar.items) / _PAGE)


@chart_style.takes_ax
def season_calendar(produce: Produce = None, *, page: int = 1) -> chart_style.Chart:
    """When each item is in season, in the order of the table (Ontario's by default).

    A calendar of more than 72 items, other than Ontario’s, is split evenly over several charts.
    The title then says how many there are, and `page` chooses one.
    """
    calendar = charted(produce)
    pages = page_count(calendar)
    if page not in range(1, pages + 1):
        raise ValueError(f"There is no page {page!r}. Choose a page from 1 to {pages}.")
    first, last = (len(calendar.items) * int(n) // pages for n in (page - 1, page))
    items = calendar.items[first:last]
    title = (
        _("What is in season: {region}")
        if pages == 1
        else _("What is in season, page {page} of {pages}: {region}")
    )
    title = title.format(region=calendar.region_label(), page=number(page), pages=number(pages))

    rows = ceil(len(items) / (chart_style.axes_given() or 1 + (len(items) > _ONE_PANEL)))
    panels = [items[start : start + rows] for start in range(0, len(items), rows)]
    tall_rows = any(len(item.label()) > _NAME_WIDTH for item in items)
    size = (11.0 if len(panels) == 1 else 14.0, max(4, 2.6 + rows * (0.46 if tall_rows else 0.3)))
    chart = chart_style.blank(title, source=calendar.grown_source_label(), size=size)
    side_by_side = chart_style.panels(chart, columns=len(panels))
    for index, (axes, panel) in enumerate(zip(side_by_side, panels, strict=True)):
        chart_style.dress(axes, x=_("Month"), y="" if index else _("Fruit or vegetable"), grid="")
        _rule(axes, rows, initials=len(panels) > 1)
        names = [chart_style.wrapped(item.label(), _NAME_WIDTH, 1 + tall_rows) for item in panel]
        axes.set_yticks(range(len(panel)), names, size=13)
        if len(items) <= _ONE_PANEL:  # a short list may be for children who do not read yet
            foods = {name: drawn_as(one.name) or "" for name, one in zip(names, panel, strict=True)}
            picture_names(axes, "y", foods, chart_style.points(21))
        _draw_bars(axes, panel)
    if calendar.tells_field:
        keys = [Patch(label=grown_label(s), **chart_style.fill(SOURCE_SERIES[s])) for s in SOURCES]
        chart_style.shared_legend(chart, keys)
    seasons = (
        _("{name}: {months}.").format(name=item.label(), months=span_text(item.months).rstrip("."))
        for item in items
    )
    chart.alt = " ".join([f"{title}.", *seasons])
    return chart


def _rule(axes: Axes, rows: int, *, initials: bool) -> None:
    """Months along the top and the bottom, with lines between them and stripes to follow."""
    names = [short_month_name(month) for month in MONTHS]
    axes.set_xticks(MONTHS, [name[0].upper() for name in names] if initials else names)
    axes.tick_params(length=0, labeltop=rows > 12)
    axes.set(xlim=(0.5, 12.5), ylim=(rows - 0.5, -0.5))
    axes.spines[:].set_visible(False)
    axes.vlines([edge + 0.5 for edge in range(13)], -0.5, rows - 0.5, chart_style.GRID, zorder=1)
    for row in range(0, rows, 2):
        axes.axhspan(row - 0.5, row + 0.5, color="#F1F4F6", linewidth=0, zorder=0)


def _draw_bars(axes: Axes, items: Sequence[Item]) -> None:
    for source in SOURCES:
        bars = [
            (row, start, end)
            for row, item in enumerate(items)
            for first, last in runs(item.months_from(source))
            for start, end in ([(first, last)] if first <= last else [(1, last), (first, 12)])
        ]
        axes.barh(
            [row for row, _start, _end in bars],
            [end - start + 1 for _row, start, end in bars],
            left=[start - 0.5 for _row, start, _end in bars],
            height=0.68,
            label=grown_label(source),
            zorder=2,
            **chart_style.fill(SOURCE_SERIES[source]),
        )
