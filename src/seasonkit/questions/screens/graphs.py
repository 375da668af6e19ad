"""A student's own counts as bars. Lengths are percents, so type keeps its size on any screen."""

from collections.abc import Sequence
from itertools import pairwise

from seasonkit.core.i18n import N_, _, number
from seasonkit.core.screens.html import Child, Html, picture, tag
from seasonkit.questions import values
from seasonkit.questions.question import Entry, Question, Row
from seasonkit.questions.scales import scale

_SPOKEN = {
    "bars": N_("A bar graph: {bars}."),
    "histogram": N_("A histogram: {bars}."),
    "line": N_("A broken-line graph: {bars}."),
}


def row_face(row: Row) -> Child:
    name, _dot, note = row.label.partition(" · ")
    return row.picture and picture(row.picture), tag(
        "span", name, note and [" ", tag("small", note)]
    )


def axis(top: int, step: int) -> Html:
    marks = (
        tag("span", number(mark), style=f"bottom:{100 * mark / top:.2f}%")
        for mark in range(0, top + 1, step)
    )
    return tag("div.sk-axis", marks, aria_hidden="true", style=f"width:{len(number(top))}ch")


def framed(question: Question, left: Html, plot: Child, below: Child, **attributes: object) -> Html:
    """A plot, with its scale, its bars' names and the titles of both axes."""
    settings = question.settings
    return tag(
        "div.sk-graph",
        tag("div.sk-up", settings.get("up", "")),
        left,
        plot,
        tag("div.sk-bar-names", below),
        tag("div.sk-across", settings.get("across", "")),
        style=f"--bars:{len(question.rows)}",
        **attributes,
    )


def bar_graph(question: Question, entry: Entry, caption: str = "") -> Html:
    filled = values.counts(question, entry)
    # A blank in a tally is none. What was typed but cannot be right is not drawn at all.
    counts = {r: n for r, n in values.value(question, entry).items() if not entry.get(r)} | filled
    games = values.size(entry) if "games" in question.settings else 0
    top, step = scale(max([games, question.settings.get("most", 0), *counts.values()]), 5)
    if question.kind == "graph":
        top, step = max([question.settings["top"], *counts.values()]), question.settings["step"]
        step = max(step, scale(top, 12)[1])
    names = (tag("div", row_face(row)) for row in question.rows)
    drawn = (row for row in question.rows if row.id in counts)
    described = ", ".join(f"{row.label} {number(counts[row.id])}" for row in drawn)
    shape = question.settings.get("shape", "bars")
    spoken = _(_SPOKEN[shape]).format(bars=described)
    graph = framed(
        question,
        axis(top, step),
        _plot([counts.get(row.id) for row in question.rows], top, step, shape),
        names,
        role="img",
        aria_label=spoken,
    )
    return tag("figure.sk-figure", caption and tag("figcaption", caption), graph)


def _plot(counts: Sequence[int | None], top: int, step: int, shape: str) -> Html:
    def down(count: int) -> str:
        return f"{100 - 100 * count / top:.2f}%"

    def along(place: float) -> str:
        return f"{100 * place / len(counts):.2f}%"

    def mark(place: int, count: int) -> Html:
        if shape == "line":
            return tag("circle", cx=along(place + 0.5), cy=down(count), r=5)
        gap = 0 if shape == "histogram" else 0.17
        size = {"width": along(1 - 2 * gap), "height": f"{100 * count / top:.2f}%"}
        return tag("rect", x=along(place + gap), y=down(count), **size)

    points = [(place, count) for place, count in enumerate(counts) if count is not None]
    lines = (tag("line", x2="100%", y1=down(n), y2=down(n)) for n in range(0, top + 1, step))
    joins = shape == "line" and [
        tag("line.sk-join", x1=along(a + 0.5), y1=down(m), x2=along(b + 0.5), y2=down(n))
        for (a, m), (b, n) in pairwise(points)
        if b == a + 1
    ]
    rise = "-.6em" if shape == "line" else "-.3em"
    marks = [
        (mark(at, count), tag("text", number(count), x=along(at + 0.5), y=down(count), dy=rise))
        for at, count in points
    ]
    return tag("svg.sk-plot", lines, joins, marks, classes={"sk-touching": shape == "histogram"})
