"""Bar charts for every screen. Lengths are percents, so type keeps its size at any width."""

from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from seasonkit.core.i18n import N_, _, number, percent
from seasonkit.core.screens.html import Child, Html, picture, tag

_SPOKEN = {
    "bars": N_("A bar graph: {bars}."),
    "histogram": N_("A histogram: {bars}."),
    "line": N_("A broken-line graph: {bars}."),
}


class Bar(NamedTuple):
    label: str  # anything after a " · " is set small
    size: float | None  # None leaves its place empty
    shown: str  # the size, in words
    picture: str = ""
    interval: tuple[float, float] = (0, 0)  # of 95%, around a share; drawn if it has a width
    who: str = ""  # where a label has two bars


def face(label: str, art: str = "") -> Child:
    name, _dot, note = label.partition(" · ")
    return art and picture(art), tag("span", name, note and [" ", tag("small", note)])


def percents() -> dict[float, str]:
    """The `ticks` for bars that are shares."""
    return {share: percent(share) for share in (0, 0.5, 1)}


def in_words(bars: Sequence[Bar]) -> str:
    """A sentence a bar, for a screen reader."""

    def sentence(bar: Bar) -> str:
        label = ", ".join(filter(None, [bar.who, *bar.label.split(" · ")]))
        low, high = bar.interval
        if low < high:
            return _("{label}: {rate}, likely between {low} and {high}.").format(
                label=label, rate=bar.shown, low=percent(low, 1), high=percent(high, 1)
            )
        return _("{label}: {figure}.").format(label=label, figure=bar.shown)

    return " ".join(map(sentence, bars))


def sideways(
    bars: Sequence[Bar],
    top: float,
    caption: str = "",
    *,
    ticks: Mapping[float, str] | None = None,
    across: str = "",
    source: str = "",
    sides: Sequence[str] = (),
) -> Html:
    """Bars down the page. Neighbours with one label share a row.

    `sides` is the key to each bar's `who`. The second side's bars are striped.
    """

    def at(size: float) -> str:
        return f"{size / (top or 1):.2%}"

    def drawn(bar: Bar) -> Html:
        (low, high), size = bar.interval, bar.size or 0
        return tag(
            "div.sk-length",
            bool(size) and tag("i", style=f"width:{at(size)}", classes=striped(bar.who)),
            low < high and tag("span.sk-whisker", style=f"left:{at(low)};width:{at(high - low)}"),
            tag("b", bar.shown, style=f"left:{at(max(size, high))}"),
        )

    def striped(who: str) -> dict[str, bool]:
        return {"sk-striped": who in sides[1:]}

    lines = [tag("span.sk-gridline", style=f"left:{at(size)}") for size in ticks or {} if size]
    rows = (
        (tag("div.sk-named", face(*name)), tag("div.sk-lengths", lines, map(drawn, row)))
        for name, row in groupby(bars, lambda bar: (bar.label, bar.picture))
    )
    marks = [tag("span", text, style=f"left:{at(size)}") for size, text in (ticks or {}).items()]
    scale = marks and [tag("div.sk-scale", marks), tag("p.sk-measure", across)]
    key = [tag("span", tag("i", classes=striped(who)), who) for who in sides]
    # For the figure after the longest bar. A scale keeps some spare, so that it stays still.
    letters = max([7 if ticks else 0, *(len(bar.shown) for bar in bars if bar.size)])
    room = f"--room:{0.5 + 0.6 * letters:.1f}em"
    spoken = f"{across}. {in_words(bars)}" if across else in_words(bars)
    return tag(
        "figure.sk-bars",
        caption and tag("figcaption", caption),
        key and tag("p.sk-sides", key, aria_hidden="true"),
        tag("div.sk-rows", rows, scale, style=room, role="img", aria_label=spoken),
        source and tag("p.sk-source", _("Source: {source}").format(source=source)),
        classes={"sk-scaled": bool(ticks)},
    )


def upright(
    bars: Sequence[Bar],
    top: int,
    caption: str = "",
    *,
    step: int = 0,
    shape: str = "bars",
    up: str = "",
    across: str = "",
) -> Html:
    """Bars, a histogram or a broken line, read aloud as one sentence. With no `step`, no scale."""
    told = ", ".join(f"{bar.label} {bar.shown}" for bar in bars if bar.size is not None)
    graph = framed(
        _plot(bars, top or 1, step, shape),
        [tag("div", face(bar.label, bar.picture)) for bar in bars],
        top,
        step,
        up=up,
        across=across,
        role="img",
        aria_label=_(_SPOKEN[shape]).format(bars=told),
    )
    return tag("figure.sk-figure", caption and tag("figcaption", caption), graph)


def framed(
    plot: Html, names: Sequence[Html], top: int, step: int, *, up: str, across: str, **more: object
) -> Html:
    """An upright plot, with its scale, its bars' names and the titles of both axes."""
    marks = (
        tag("span", number(mark), style=f"bottom:{mark / top:.2%}") for mark in _marks(top, step)
    )
    width = len(number(top)) if step else 0
    return tag(
        "div.sk-graph",
        tag("div.sk-up", up),
        tag("div.sk-axis", marks, aria_hidden="true", style=f"width:{width}ch"),
        plot,
        tag("div.sk-bar-names", names),
        tag("div.sk-across", across),
        style=f"--bars:{len(names)}",
        **more,
    )


def _marks(top: int, step: int) -> range:
    return range(0, top + 1, step) if step else range(0)


def _plot(bars: Sequence[Bar], top: int, step: int, shape: str) -> Html:
    def down(size: float) -> str:
        return f"{1 - size / top:.2%}"

    def along(place: float) -> str:
        return f"{place / len(bars):.2%}"

    def mark(place: int, size: float) -> Html:
        if shape == "line":
            return tag("circle", cx=along(place + 0.5), cy=down(size), r=5)
        gap = 0 if shape == "histogram" else 0.17
        sides = {"width": along(1 - 2 * gap), "height": f"{size / top:.2%}"}
        return tag("rect", x=along(place + gap), y=down(size), **sides)

    points = [(place, bar.size) for place, bar in enumerate(bars) if bar.size is not None]
    lines = (tag("line", x2="100%", y1=down(n), y2=down(n)) for n in _marks(top, step))
    joins = shape == "line" and [
        tag("line.sk-join", x1=along(a + 0.5), y1=down(m), x2=along(b + 0.5), y2=down(n))
        for (a, m), (b, n) in pairwise(points)
        if b == a + 1
    ]
    rise = "-.6em" if shape == "line" else "-.3em"
    marks = [
        (mark(at, size), tag("text", bars[at].shown, x=along(at + 0.5), y=down(size), dy=rise))
        for at, size in points
    ]
    return tag("svg.sk-plot", lines, joins, marks, classes={"sk-touching": shape == "histogram"})
