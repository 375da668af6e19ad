"""A table of counts to tally or type, which draws its own graph."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, get_args

from seasonkit.core.i18n import _, number
from seasonkit.core.paper.box import Box
from seasonkit.core.screens.bars import face
from seasonkit.core.screens.html import Child, Html, tag
from seasonkit.core.types import Json
from seasonkit.questions.arguments import (
    Labels,
    Written,
    as_rows,
    limit,
    row_hints,
    written,
)
from seasonkit.questions.entries import Entry, Others
from seasonkit.questions.kinds.counted import Counted, CountsKey, key_and_example, titles
from seasonkit.questions.marks import OPEN, Mark
from seasonkit.questions.numbers import whole
from seasonkit.questions.paper import table
from seasonkit.questions.question import Row, SoFar
from seasonkit.questions.screens.forms import stepper, text_box
from seasonkit.questions.spread import Spread

if TYPE_CHECKING:
    from seasonkit.core.paper.document import Document

Shape = Literal["bars", "histogram", "line"]


@dataclass(frozen=True, kw_only=True)
class CountTable(Counted):
    kind = "counts"
    handed_in = ("most", "total")
    is_wide = True

    most: int | None = None  # that one count can be
    total: int | None = None  # that they should add up to
    shape: Shape = "bars"
    key: CountsKey | None = None

    def counts(self, entry: Entry) -> dict[str, int]:
        return {row: n for row, n in super().counts(entry).items() if n <= (self.most or n)}

    def value(self, entry: Entry, others: Others | None = None) -> dict[str, int]:
        """A broken line has only the rows that are filled in, since a blank there is not a 0."""
        return self.counts(entry) if self.shape == "line" else super().value(entry)

    def _mark(self, entry: Entry, others: Others) -> Mark:
        mark, found = super()._mark(entry, others), sum(self.counts(entry).values())
        if mark.verdict == OPEN and self.total and found != self.total:
            hint = _("These add up to {found}, not {total}. Did you count them all, just once?")
            return Mark(OPEN, hint.format(found=number(found), total=number(self.total)))
        return mark

    def _problem(self, row: Row, text: str) -> str:
        if self.most and (whole(text) or 0) > self.most:
            return _("It must be from 0 to {most}.").format(most=number(self.most))
        return super()._problem(row, text)

    def controls(self, so_far: SoFar) -> Child:
        total = _("{count} in all").format(count=number(sum(self.value(so_far.entry).values())))
        graph = self.bar_graph(so_far.entry, total if self.shape == "bars" else self.title)
        return tag("div.sk-halves", self._table(so_far, tallied=True), graph)

    def _table(self, so_far: SoFar, *, tallied: bool) -> Html:
        def line(name: str, row: Row) -> Html:
            box = text_box(name, so_far.entry.get(row.id, ""), row.label, inputmode="numeric")
            return tag(
                "div.sk-count-row",
                tag("div.sk-row-name", face(row.label, row.picture)),
                stepper(self, "add", row.id, box, row.label) if tallied else box,
                classes={"sk-hinted": row.id == so_far.hinted},
            )

        return tag("div.sk-count-rows", map(line, self.boxes(), self.rows))

    def boxes(self) -> dict[str, str]:
        return {f"row {place}": row.id for place, row in enumerate(self.rows)}

    def add(self, entry: Entry, row: str, change: int) -> Entry:
        return self._added(entry, row, change, self.most)

    def bar_graph(self, entry: Entry, caption: str = "", shape: str = "") -> Html:
        return super().bar_graph(entry, caption, shape or self.shape)

    def _scale(self, entry: Entry, tallest: int) -> tuple[int, int]:
        return super()._scale(entry, max(tallest, self.most or 0))

    def _is_pooled(self) -> bool:
        return super()._is_pooled() and self.shape != "line"

    def own_bars(self, entry: Entry) -> Spread:
        return self._own_bars(entry, self.most or 0)

    def on_paper(self, document: "Document", box: Box) -> None:
        columns = {"": 0.3, _("Tally"): 0.5, _("Count"): 0.2}
        if self.shape == "line":  # readings, which nobody tallies
            columns = {self.across: 0.3, self.up or _("Count"): 0.3}
        table(document, box, columns, self.rows)


def ask_counts(
    name: str,
    prompt: str,
    rows: Labels,
    *,
    total: int | None = None,
    most: int | None = None,
    shape: str = "bars",
    title: str = "",
    across: str = "",
    up: str = "",
    answer: Any = None,
    hints: Mapping[Any, str] | None = None,
    hint: str = "",
    praise: str = "",
    about: Any = (),
    beside: Any = (),
    example: Any = None,
    sealed: str = "",
) -> Written:
    """A table of counts to tally or type, which draws its own bars. `.value` is a count by row.

    total: what they should add up to. most: the greatest that one can be.
    across, up: the axes' titles.
    shape: "histogram" for rows that are intervals, or "line" for a broken-line graph, whose
        `.value` has only the rows that are filled in.
    title: the graph's, where it is shown beside a later question.
    answer, example: a count by row, or a list of them in order. hints: by row.
    """
    counted = as_rows("rows", rows)
    if shape not in get_args(Shape):
        raise ValueError(f"shape must be one of {', '.join(get_args(Shape))}, not {shape!r}.")
    settings: Json = titles(title, across, up) | {"most": limit("most", most), "shape": shape}
    question = CountTable(name, prompt, counted, total=limit("total", total), **settings)
    right, entry = key_and_example(counted, answer, example)
    said = {"hints": row_hints(hints, counted), "hint": hint, "praise": praise}
    return written(question, entry, beside, sealed, right, about=about, **said)
