"""A leaderboard as bars. A whole class's stand in columns, so that they fit on a projector."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from seasonkit.core import chart_style
from seasonkit.core.chart_pictures import picture_names
from seasonkit.core.chart_style import Chart
from seasonkit.core.i18n import _, percent

ROWS, MOST_COLUMNS = 15, 3
WIDE = 12.4  # inches
LONGEST_LABEL = 19


class Standing(NamedTuple):
    rank: int | None  # None for a strategy that is there only to compare with
    label: str
    animal: str
    chance: float

    @property
    def heading(self) -> str:
        return f"{self.rank}. {self.label}" if self.rank else self.label


@chart_style.takes_ax
def places_chart(title: str, places: Sequence[Standing], best: float, source: str) -> Chart:
    columns = min(ceil(len(places) / ROWS), MOST_COLUMNS)
    rows, digits = ceil(len(places) / columns), digits_for(places)
    size = chart_style.SIZE[0] if columns == 1 else WIDE, max(4.2, 1.6 + 0.29 * rows)
    chart = chart_style.blank(title, source=source, size=size)
    for at, axes in enumerate(chart_style.panels(chart, columns=columns, share="x")):
        chart_style.dress(axes, x=_("Chance of winning"), y="", grid="x")
        _draw(axes, places[at * rows : (at + 1) * rows], rows, best, digits)
    said = _("{label}: {figure}.")
    figures = (said.format(label=p.heading, figure=percent(p.chance, digits)) for p in places)
    chart.alt = " ".join([f"{title}.", *figures])
    return chart


def digits_for(places: Sequence[Standing]) -> int:
    """One more, if two ranks would look like a tie."""
    ranked = [place for place in places if place.rank]
    figures = {percent(place.chance, 1) for place in ranked}
    return 1 if len(figures) >= len({place.rank for place in ranked}) else 2


def _draw(axes: Axes, places: Sequence[Standing], rows: int, best: float, digits: int) -> None:
    top = min(1.04 * best, 1) or 1
    for row, place in enumerate(places):
        colour = {None: "white", 1: chart_style.YELLOW}.get(place.rank, chart_style.SKY)
        dashes = "-" if place.rank else ":"
        axes.barh(row, place.chance, 0.82, fc=colour, ec=chart_style.INK, lw=1, ls=dashes)
        inside = place.chance > 0.45 * top
        axes.annotate(
            percent(place.chance, digits),
            (place.chance, row),
            (-4 if inside else 4, -1),
            textcoords="offset points",
            ha="right" if inside else "left",
            va="center",
            size=chart_style.TEXT_SIZE,
            weight="bold" if place.rank else "normal",
            color=chart_style.INK,
            in_layout=False,
        )
    labels = [chart_style.wrapped(place.heading, LONGEST_LABEL, lines=1) for place in places]
    axes.set_yticks(range(len(places)), labels)
    for text, place in zip(axes.get_yticklabels(), places, strict=True):
        text.set_fontstyle("normal" if place.rank else "italic")
    animals = {label: place.animal for label, place in zip(labels, places, strict=True)}
    picture_names(axes, "y", animals, chart_style.points(19))
    axes.axvline(best, color=chart_style.INK, linestyle="--", linewidth=1.2)
    axes.set(xlim=(0, top), ylim=(rows - 0.5, -0.5))
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]))
    chart_style.percent_ticks(axes, "x")
