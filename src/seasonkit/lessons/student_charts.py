"""Show a student's own pyplot chart as the kit's charts are shown, with alt text and a source."""

from collections.abc import Mapping

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.container import BarContainer
from matplotlib.figure import Figure

from seasonkit.core import chart_style
from seasonkit.core.art.produce_names import drawn_as
from seasonkit.core.chart_pictures import GAP, picture_at, picture_names
from seasonkit.core.i18n import _
from seasonkit.lessons.exercises.checks import display
from seasonkit.lessons.unanswered import ask, prompts, say

PICTURE_SIZE = 44  # points, where there is room


def show_chart(
    description: str, *, source: str = "", pictures: Mapping[str, str] | None = None
) -> None:
    """Show the chart that the cell has drawn. Use it in place of `plt.show()`.

    description: what the chart shows, for someone who cannot see it. The length of each named bar
        is added for you, so the words stay true when the data change, and nbval checks them.
    source: where the data came from, printed under the chart.
    pictures: one of the kit's pictures for each name on an axis, or for each series of upright
        bars. Foods on an axis get theirs by themselves.

    If it is made from the `.value` of a question that is not answered yet, it says so instead.
    """
    if not str(description).strip():
        raise ValueError('Describe the chart, as in show_chart("A bar graph of our rolls.").')
    if not plt.get_fignums():
        raise ValueError("There is no chart to show. Draw one first, in the same cell.")
    figure = plt.gcf()
    plt.close(figure)
    if prompts:
        return ask()
    if _has_no_numbers(figure):
        return say(
            _("This chart has no numbers yet. Finish the work above, then run this cell again.")
        )
    if source:
        credit = chart_style.wrapped(
            _("Source: {source}").format(source=source), int(12.2 * figure.get_figwidth()), lines=3
        )
        figure.supxlabel(
            credit, x=0.01, ha="left", size=chart_style.SOURCE_SIZE, color=chart_style.SOFT_INK
        )
    for axes in figure.axes:
        _add_pictures(axes, pictures or {})
    bars = [sentence for axes in figure.axes for sentence in _bars_in_words(axes)]
    # pyplot made a plain Figure. A Chart is one that also knows how to show its alt text.
    figure.__class__ = chart_style.Chart
    assert isinstance(figure, chart_style.Chart)
    figure.alt = " ".join([str(description), *bars])
    display(figure)


def _has_no_numbers(figure: Figure) -> bool:
    """A function that is not written yet gives None, so its lines have no points."""
    has_points = any(np.isfinite(axes.dataLim.get_points()).any() for axes in figure.axes)
    return not has_points and any(axes.lines for axes in figure.axes)


def _add_pictures(axes: Axes, given: Mapping[str, str]) -> None:
    for along, names, room in (
        ("x", axes.get_xticklabels(), axes.bbox.width),
        ("y", axes.get_yticklabels(), axes.bbox.height),
    ):
        foods = {name.get_text(): drawn_as(name.get_text()) or "" for name in names}
        pictures = foods | dict(given) if all(foods.values()) else given
        points = room * 72 / axes.figure.dpi / max(len(names), 1)
        picture_names(axes, along, pictures, min(PICTURE_SIZE, 0.8 * points))
    for bars in axes.containers:
        if isinstance(bars, BarContainer) and (picture := given.get(str(bars.get_label()))):
            for bar in bars:
                points = bar.get_window_extent().width * 72 / axes.figure.dpi
                size = min(PICTURE_SIZE, 0.85 * points)
                top = bar.get_center()[0], bar.get_y() + bar.get_height()
                picture_at(axes, picture, top, size, (0, GAP + size / 2))


def _bars_in_words(axes: Axes) -> list[str]:
    series = [bars for bars in axes.containers if isinstance(bars, BarContainer)]
    sentences = []
    for bars in series:
        axis = axes.yaxis if bars.orientation == "horizontal" else axes.xaxis
        names = [" ".join(label.get_text().split()) for label in axis.get_ticklabels()]
        lengths = [bar.get_width() if axis is axes.yaxis else bar.get_height() for bar in bars]
        # On a number line the ticks are a scale, not the bars' names.
        named = "Auto" not in type(axis.get_major_locator()).__name__
        if named and len(names) == len(lengths):
            pairs = (
                f"{name} {round(size, 2):.10g}" for name, size in zip(names, lengths, strict=True)
            )
            title = bars.get_label() if len(series) > 1 else _("Bars")
            sentences.append(_("{label}: {figure}.").format(label=title, figure=", ".join(pairs)))
    return sentences
