"""What every chart shares: the frame, the palette, the source line and the alt text.

    chart, axes = frame(_("Title"), x=_("Month"), y=_("Count"), source=_("the class's games"))
    axes.bar(months, counts, label=_("Fruits"), **fill(0))
    legend(axes)
    chart.alt = _("What the chart shows, with its main numbers.")

Pass a user's text through `plain` before giving it to matplotlib; `frame` does so itself.
A public chart is marked `@takes_ax`, and gets its axes from `frame` or `panels`.

Never give a grid a thin row or column, as for a key: the layout solver (kiwisolver) can lose its
way on a lopsided ratio, and then it aborts Python itself. release/test_charts.py sweeps for that.
"""

import base64
import html
import inspect
import io
import textwrap
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec, Protocol, TypeVar, cast, overload

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import FuncFormatter, MaxNLocator

from seasonkit.core.i18n import _, number, percent
from seasonkit.core.own_axes import OwnAxes

# Okabe and Ito's colours, which people with any common colour blindness can tell apart.
BLUE, ORANGE, GREEN, PURPLE = "#0072B2", "#E69F00", "#009E73", "#CC79A7"
SKY, RED, YELLOW, GREY = "#56B4E9", "#D55E00", "#F0E442", "#BBBBBB"
PALETTE = (BLUE, ORANGE, GREEN, PURPLE, SKY, RED, YELLOW, GREY)
HATCHES = ("", "//", "..", "xx", "\\\\", "--", "oo", "++")
INK, SOFT_INK, GRID = "#1F2933", "#52606D", "#DDE2E7"

TITLE_SIZE, LABEL_SIZE, TEXT_SIZE, SOURCE_SIZE = 19, 15, 14, 11  # points
SIZE = (10.0, 5.6)  # inches
DPI = 100

P = ParamSpec("P")
Given = TypeVar("Given")
_own: ContextVar[OwnAxes | None] = ContextVar("own axes", default=None)
_AX_HELP = """ax: your own matplotlib Axes to draw on, which is then what is returned. A chart with
    several panels divides it, or takes one for each."""


class Chart(Figure):
    """A Figure with alt text. pyplot never holds it, so it shows once and is then freed."""

    alt = ""

    def png(self) -> bytes:
        """The picture, always the size of the figure, so that one can replace another in place."""
        picture = io.BytesIO()
        self.savefig(picture, format="png", dpi=DPI, metadata={"Description": self.alt})
        return picture.getvalue()

    def img(self) -> str:
        """An HTML image with its alt text, for a widget."""
        width, height = (round(DPI * inches) for inches in self.get_size_inches())
        return (
            f'<img src="data:image/png;base64,{base64.b64encode(self.png()).decode()}" '
            f'alt="{html.escape(self.alt)}" width="{width}" height="{height}" '
            'style="max-width:100%;height:auto">'
        )

    def _ipython_display_(self) -> None:
        # Not _repr_png_: once pyplot is in use, its own formatter would win and drop the alt text.
        from IPython.display import publish_display_data

        show: Callable[..., None] = publish_display_data
        picture = base64.b64encode(self.png()).decode()
        show({"image/png": picture, "text/plain": self.alt}, {"image/png": {"alt": self.alt}})
        # JupyterLab ignores a picture's alt text, and an <img> would make nbval compare pixels.
        summary, text = _("This chart in words"), html.escape(self.alt)
        show({"text/html": f"<details><summary>{summary}</summary>{text}</details>"})


class ChartFunction(Protocol[P]):
    """A function that gives a chart, or draws it on `ax` and gives that back."""

    @overload
    def __call__(self, *in_order: P.args, **by_name: P.kwargs) -> Chart: ...
    @overload
    def __call__(self, *in_order: Any, ax: Given, **by_name: Any) -> Given: ...


def takes_ax(draw: Callable[P, Chart]) -> ChartFunction[P]:
    """Give a chart the keyword `ax`, as pandas' plots have."""

    @wraps(draw)
    def drawing(*in_order: Any, ax: Any = None, **by_name: Any) -> Any:
        if ax is None:
            return draw(*in_order, **by_name)
        token = _own.set(own := OwnAxes(ax))
        try:
            chart = draw(*in_order, **by_name)
        finally:
            _own.reset(token)
        own.finish(*chart.texts[:2])
        vars(own.panels[0])["alt"] = chart.alt
        return ax

    signature = inspect.signature(draw)
    keyword = inspect.Parameter("ax", inspect.Parameter.KEYWORD_ONLY, default=None)
    parameters = [*signature.parameters.values(), keyword]
    vars(drawing)["__signature__"] = signature.replace(parameters=parameters)
    drawing.__doc__ = f"{inspect.getdoc(draw)}\n\n{_AX_HELP}"
    return cast(ChartFunction[P], drawing)


def plain(text: str) -> str:
    """Keep text as text: matplotlib would read what lies between two $ signs as mathematics."""
    return text.replace("$", r"\$")


def wrapped(text: str, width: int, lines: int = 2) -> str:
    """Plain text on a few lines of `width` characters, cut short if it needs more."""
    parts = [line for part in text.splitlines() for line in textwrap.wrap(part, width)]
    if len(parts) > lines:
        parts[lines - 1 :] = [parts[lines - 1][: width - 1] + "…"]
    return plain("\n".join(parts))


def blank(title: str, *, source: str, size: tuple[float, float] = SIZE) -> Chart:
    """A chart with its title and source line, and no axes yet."""
    width, height = size
    credit = wrapped(_("Source: {source}").format(source=source), int(12.2 * width), lines=3)
    foot = (0.12 + 0.19 * len(credit.splitlines())) / height
    layout = ConstrainedLayoutEngine(w_pad=0.12, h_pad=0.08, rect=(0, foot, 1, 1 - foot))
    chart = Chart(figsize=size, dpi=DPI, facecolor="white", layout=layout)
    chart.suptitle(wrapped(title, int(5.8 * width)), size=TITLE_SIZE, weight="bold", color=INK)
    chart.text(0.12 / width, 0.1 / height, credit, size=SOURCE_SIZE, color=SOFT_INK, va="bottom")
    chart.alt = title
    return chart


def panels(
    chart: Chart, heights: Sequence[float] = (1,), columns: int = 1, *, share: str = ""
) -> Sequence[Axes]:
    """A chart's axes: a row for each of `heights`. `share` names the scales in common, as "xy"."""
    if not (own := _own.get()):
        shared: dict[str, Any] = {f"share{along}": True for along in share}
        grid = chart.subplots(len(heights), columns, squeeze=False, height_ratios=heights, **shared)
        return list(grid.flat)
    first, *others = own.divide(heights, columns, tuple(chart.get_size_inches()))
    for axes in others:
        if "x" in share and not axes.get_shared_x_axes().joined(axes, first):
            axes.sharex(first)
        if "y" in share and not axes.get_shared_y_axes().joined(axes, first):
            axes.sharey(first)
            axes.tick_params(labelleft=columns == 1)
    return own.panels


def axes_given() -> int:
    """How many came as `ax`."""
    return len(own.panels) if (own := _own.get()) else 0


def points(size: float) -> float:
    """For a key or a panel's heading: its type size, which is less on small axes given as `ax`."""
    return own.points(size) if (own := _own.get()) else size


def dress(axes: Axes, *, x: str, y: str, grid: str = "y") -> None:
    """Label a pair of axes in type large enough to project. `grid` is "x", "y" or ""."""
    axes.set_facecolor("white")
    axes.set_xlabel(plain(x), size=LABEL_SIZE, color=INK)
    axes.set_ylabel(plain(y), size=LABEL_SIZE, color=INK)
    axes.tick_params(labelsize=TEXT_SIZE, colors=INK)
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_axisbelow(True)
    if grid:
        (axes.xaxis if grid == "x" else axes.yaxis).grid(color=GRID)


def frame(
    title: str, *, x: str, y: str, source: str, size: tuple[float, float] = SIZE, grid: str = "y"
) -> tuple[Chart, Axes]:
    """A chart with its title, its source line and one pair of labelled axes."""
    chart = blank(title, source=source, size=size)
    (axes,) = panels(chart)
    dress(axes, x=x, y=y, grid=grid)
    return chart, axes


def fill(series: int) -> dict[str, Any]:
    """Keywords for a series of bars: a colour and a pattern, so that colour is never alone."""
    index = series % len(PALETTE)
    return {
        "facecolor": PALETTE[index],
        "hatch": HATCHES[index],
        "edgecolor": INK,
        "linewidth": 0.8,
    }


def legend(axes: Axes, handles: Sequence[Artist] | None = None, columns: int = 4) -> None:
    """A key between the title and the axes, where it hides no data."""
    axes.legend(
        handles=handles or axes.get_legend_handles_labels()[0],
        loc="lower center",
        bbox_to_anchor=(0.5, 1),
        ncols=columns,
        frameon=False,
        fontsize=points(TEXT_SIZE),
        labelcolor=INK,
        handleheight=1.2,
        borderaxespad=0.1,
    )


def shared_legend(chart: Chart, handles: Sequence[Artist]) -> None:
    """One key for panels that stand side by side, between them and the title."""
    if own := _own.get():
        for axes in own.panels:
            axes.tick_params(labeltop=False)  # the key takes their place
        return legend(own.panels[0], handles)
    chart.axes[0].set_title(" ", size=TEXT_SIZE, pad=16)  # the layout keeps this line clear
    down = 0.33 + 0.3 * len(chart.get_suptitle().splitlines())  # inches
    chart.legend(
        handles=handles,
        loc="center",
        bbox_to_anchor=(0.5, 1 - down / chart.get_figheight()),
        ncols=len(handles),
        frameon=False,
        fontsize=TEXT_SIZE,
        labelcolor=INK,
    )


def shared_label(chart: Chart, y: str) -> None:
    """One label for panels that stand one above another."""
    if own := _own.get():
        own.panels[len(own.panels) // 2].set_ylabel(y, size=LABEL_SIZE, color=INK)
    else:
        chart.supylabel(y, size=LABEL_SIZE, color=INK)


def count_ticks(axes: Axes, along: str = "y") -> None:
    """Whole numbers along "x" or "y", written as the current language writes them."""
    axis = axes.xaxis if along == "x" else axes.yaxis
    axis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(FuncFormatter(lambda value, _position: number(value)))


def percent_ticks(axes: Axes, along: str = "y") -> None:
    """Shares from 0 to 1 along "x" or "y", written as percents in the current language."""
    axis = axes.xaxis if along == "x" else axes.yaxis

    def written(value: float, _position: int) -> str:
        """With the decimals that the ticks need, so that no two read the same."""
        percents = [round(100 * tick, 6) for tick in axis.get_majorticklocs()]
        exact = (digits for digits in range(4) if all(round(p, digits) == p for p in percents))
        return percent(value, next(exact, 4))

    axis.set_major_formatter(FuncFormatter(written))
