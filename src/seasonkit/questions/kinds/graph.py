"""A bar graph or a pictograph to build by tapping."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from seasonkit.core.errors import whole_number
from seasonkit.core.i18n import number
from seasonkit.core.paper.box import Box
from seasonkit.core.screens.bars import face, framed
from seasonkit.core.screens.html import Child, Html, button, picture, tag
from seasonkit.questions.arguments import (
    Labels,
    Written,
    as_rows,
    row_hints,
    written,
)
from seasonkit.questions.entries import Entry
from seasonkit.questions.keys import as_number
from seasonkit.questions.kinds.counted import Counted, CountsKey, key_and_example, titles
from seasonkit.questions.paper import row_name
from seasonkit.questions.question import Row, SoFar
from seasonkit.questions.scales import scale
from seasonkit.questions.screens.forms import stepper
from seasonkit.questions.spread import Spread

if TYPE_CHECKING:
    from seasonkit.core.paper.document import Document

MOST_BOXES = 20


@dataclass(frozen=True, kw_only=True)
class Graph(Counted):
    kind = "graph"
    stored = ("top", "step", "pictures")

    top: int = 0  # of its scale, which a hand-in does not have
    step: int = 1
    pictures: bool = False  # one in each box, in place of bars
    key: CountsKey | None = None

    def controls(self, so_far: SoFar) -> Child:
        top, step, heights = self.top, self.step, self.value(so_far.entry)

        def bar(row: Row) -> Html:
            height = min(heights[row.id], top)
            boxes = (
                button(
                    # A tap on the top filled box empties it.
                    self.tap("set", row.id, level - step * (level == height)),
                    self.pictures and level <= height and picture(row.picture or "star"),
                    look="sk-box",
                    aria_label=f"{row.label}: {number(level)}",
                    tabindex=-1,  # the keyboard has − and +
                    data_always=True,
                )
                for level in range(top, 0, -step)
            )
            built = tag("div.sk-built", style=f"height:{100 * height / top:.2f}%")
            hinted = {"sk-hinted": row.id == so_far.hinted}
            return tag("div.sk-column", not self.pictures and built, boxes, classes=hinted)

        def foot(row: Row) -> Html:
            shown = tag("output", number(heights[row.id]), aria_label=row.label)
            name = tag("div.sk-row-name", face(row.label, row.picture))
            return tag("div", name, stepper(self, "add", row.id, shown, row.label))

        plot = tag("div.sk-plot.sk-columns", map(bar, self.rows), style=f"--boxes:{top // step}")
        return framed(plot, [*map(foot, self.rows)], top, step, up=self.up, across=self.across)

    def put(self, entry: Entry, row: str, place: int) -> Entry:
        return entry | {row: str(max(0, min(place, self.top)))}

    def add(self, entry: Entry, row: str, change: int) -> Entry:
        return self._added(entry, row, change, self.top)

    def _scale(self, entry: Entry, tallest: int) -> tuple[int, int]:
        top = max(self.top, tallest)
        return top, max(self.step, scale(top, 12)[1])

    def own_bars(self, entry: Entry) -> Spread:
        return self._own_bars(entry, self.top)

    def paper_height(self) -> float:
        boxes = self.top // self.step
        return boxes * min(80 / boxes, 10 if self.pictures else 6) + 18

    def on_paper(self, document: "Document", box: Box) -> None:
        top, step, rows = self.top, self.step, self.rows
        plot = Box(box.x + 18, box.y + 2, min(box.w - 18, 32 * len(rows)), box.h - 18)
        document.grid(plot, len(rows), top // step)
        document.stroke(plot.x, plot.y, plot.x, plot.bottom, 0.6)
        document.stroke(plot.x, plot.bottom, plot.right, plot.bottom, 0.6)
        for level in range(0, top + 1, step):
            y = plot.bottom - plot.h * level / top
            document.label(number(level), Box(plot.x - 13, y - 2, 11.5, 4), 9, align="R")
        with document.rotation(90, box.x, plot.bottom):
            document.label(self.up, Box(box.x, plot.bottom, plot.h, 6), 10, bold=True)
        for row, cell in zip(rows, plot.band(plot.h + 1, 10).cells(len(rows)), strict=True):
            if row.picture:
                row_name(document, row, cell)
            else:
                document.label(row.label, cell, 10.5)
        document.label(self.across, plot.band(plot.h + 11, 5), 10, bold=True)


def ask_graph(
    name: str,
    prompt: str,
    bars: Labels,
    *,
    top: int = 10,
    step: int | None = None,
    pictures: bool = False,
    title: str = "",
    across: str = "",
    up: str = "",
    answer: Any = None,
    within: float = 0,
    hints: Mapping[Any, str] | None = None,
    hint: str = "",
    praise: str = "",
    about: Any = (),
    beside: Any = (),
    example: Any = None,
    sealed: str = "",
) -> Written:
    """A graph to build by tapping. `.value` is a height by bar.

    top, step: the scale. pictures: a picture in each box, in place of bars.
    answer: a height by bar, a list of them, or an earlier table of the student's own counts.
    """
    rows, top = as_rows("bars", bars), whole_number("top", top, 1)
    step = whole_number("step", scale(top, 10)[1] if step is None else step, 1, top)
    top = -(-top // step) * step
    if top // step > MOST_BOXES or (pictures and step > 1):
        raise ValueError(
            f"A graph is at most {MOST_BOXES} boxes high, and with pictures each box is one. "
            "Change top or step."
        )
    right, entry = key_and_example(rows, answer, example)
    if any(as_number(height) > top for height in entry.values()):
        raise ValueError(f"A bar is taller than the graph, which ends at {top}. Raise top.")
    names = titles(title, across, up)
    question = Graph(name, prompt, rows, top=top, step=step, pictures=bool(pictures), **names)
    said = {"hints": row_hints(hints, rows), "hint": hint, "praise": praise}
    within = abs(as_number(within or 0))
    return written(question, entry, beside, sealed, right, within=within, about=about, **said)
