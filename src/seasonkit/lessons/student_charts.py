"""Show a student's own pyplot chart as the kit's charts are shown, with alt text and a source."""

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.container import BarContainer

from seasonkit.core import chart_style
from seasonkit.core.i18n import _
from seasonkit.lessons.exercises.checks import display


def show_chart(description: str, *, source: str = "") -> None:
    """Show the chart that the cell has drawn. Use it in place of `plt.show()`.

    description: what the chart shows, for someone who cannot see it. The length of each named bar
        is added for you, so the words stay true when the data change, and nbval checks them.
    source: where the data came from, printed under the chart.
    """
    if not str(description).strip():
        raise ValueError('Describe the chart, as in show_chart("A bar graph of our rolls.").')
    if not plt.get_fignums():
        raise ValueError("There is no chart to show. Draw one first, in the same cell.")
    figure = plt.gcf()
    plt.close(figure)
    if source:
        credit = chart_style.wrapped(
            _("Source: {source}").format(source=source), int(12.2 * figure.get_figwidth()), lines=3
        )
        figure.supxlabel(
            credit, x=0.01, ha="left", size=chart_style.SOURCE_SIZE, color=chart_style.SOFT_INK
        )
    bars = [sentence for axes in figure.axes for sentence in _bars_in_words(axes)]
    # pyplot made a plain Figure. A Chart is one that also knows how to show its alt text.
    figure.__class__ = chart_style.Chart
    assert isinstance(figure, chart_style.Chart)
    figure.alt = " ".join([str(description), *bars])
    display(figure)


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
