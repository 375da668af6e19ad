"""A student's own counts as bars. Lengths are percents, so type keeps its size on any screen."""

from collections.abc import Mapping

from seasonkit.i18n import _, number
from seasonkit.questions import values
from seasonkit.questions.question import Entry, Question, Row
from seasonkit.questions.scales import scale
from seasonkit.screens.core.html import Child, Html, picture, tag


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
    counts = values.value(question, entry)
    games = values.size(entry) if "games" in question.settings else 0
    top, step = scale(max(games, *counts.values()), 5)
    if question.kind == "graph":
        top, step = max(question.settings["top"], *counts.values()), question.settings["step"]
        step = max(step, scale(top, 12)[1])
    names = (tag("div", row_face(row)) for row in question.rows)
    described = ", ".join(f"{row.label} {number(counts[row.id])}" for row in question.rows)
    spoken = _("A bar graph: {bars}.").format(bars=described)
    graph = framed(
        question, axis(top, step), _bars(counts, top, step), names, role="img", aria_label=spoken
    )
    return tag("figure.sk-figure", caption and tag("figcaption", caption), graph)


def _bars(counts: Mapping[str, int], top: int, step: int) -> Html:
    def down(count: int) -> str:
        return f"{100 - 100 * count / top:.2f}%"

    width = 100 / len(counts)
    lines = (tag("line", x2="100%", y1=down(n), y2=down(n)) for n in range(0, top + 1, step))
    bars = [
        (
            tag(
                "rect",
                x=f"{width * (place + 0.17):.2f}%",
                y=down(count),
                width=f"{width * 0.66:.2f}%",
                height=f"{100 * count / top:.2f}%",
            ),
            tag(
                "text", number(count), x=f"{width * (place + 0.5):.2f}%", y=down(count), dy="-.3em"
            ),
        )
        for place, count in enumerate(counts.values())
    ]
    return tag("svg.sk-plot", lines, bars)
