"""Events to place on a probability line."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from seasonkit.core.errors import whole_number
from seasonkit.core.i18n import _, ngettext
from seasonkit.core.paper.box import RULING, Box
from seasonkit.core.screens.aloud import OWN_WORDS
from seasonkit.core.screens.bars import face
from seasonkit.core.screens.html import Child, Html, button, tag
from seasonkit.questions.arguments import (
    Labels,
    Written,
    as_rows,
    each_row,
    row_hints,
    written,
)
from seasonkit.questions.entries import MOST_FIELDS, Entry, Others
from seasonkit.questions.formulas import RowLabels
from seasonkit.questions.keys import as_number
from seasonkit.questions.marks import OPEN, UNCLEAR, Mark
from seasonkit.questions.paper import row_name
from seasonkit.questions.question import Key, Question, Row, SoFar
from seasonkit.questions.spread import Response, Spread, column

if TYPE_CHECKING:
    from seasonkit.core.paper.document import Document


@dataclass(frozen=True)
class LineKey(Key):
    answer: dict[str, float]  # a chance by row


@dataclass(frozen=True, kw_only=True)
class ProbabilityLine(Question):
    kind = "line"
    handed_in = ("marks",)
    is_wide = charts_unfinished = True

    marks: tuple[str, ...]  # their labels, from impossible to certain
    key: LineKey | None = None

    def __post_init__(self) -> None:
        if not 2 <= len(self.marks) <= MOST_FIELDS + 1:
            raise ValueError("This is not a line.")

    def places(self, entry: Entry) -> dict[str, int]:
        """The mark, from 0, at which each event has been put."""
        marks = [str(place) for place in range(len(self.marks))]
        return {row.id: int(entry[row.id]) for row in self.rows if entry.get(row.id) in marks}

    def value(self, entry: Entry, others: Others | None = None) -> dict[str, float]:
        return {row: place / (len(self.marks) - 1) for row, place in self.places(entry).items()}

    def _mark(self, entry: Entry, others: Others) -> Mark:
        placed = self.value(entry)
        if left := len(self.rows) - len(placed):
            hint = ngettext(
                "{count} more to put on the line.", "{count} more to put on the line.", left
            )
            return Mark(UNCLEAR, hint.format(count=left))
        if not (key := self.key):
            return Mark(OPEN)
        for row, chance in placed.items():
            if abs(chance - key.answer[row]) > 1e-9:
                return self._look_at(row, key.wrong(row, _("How likely is it?")))
        return key.right()

    def in_words(self, entry: Entry) -> str:
        return self._answer_in_words(self.value(entry), {})

    def _answer_in_words(self, answer: Mapping[str, float], labels: RowLabels) -> str:
        last = len(self.marks) - 1
        return self._by_row({row: self.marks[round(p * last)] for row, p in answer.items()})

    def controls(self, so_far: SoFar) -> Child:
        marks, placed = self.marks, self.places(so_far.entry)

        def event(row: Row) -> Html:
            spots = (
                button(
                    self.tap("set", row.id, place),
                    look="sk-spot",
                    aria_label=f"{row.label}: {mark}",
                    aria_pressed=str(placed.get(row.id) == place).lower(),
                    data_always=True,
                )
                for place, mark in enumerate(marks)
            )
            name = tag("div.sk-row-name", face(row.label, row.picture), data_aloud=OWN_WORDS)
            track = tag("div.sk-track", spots)
            return tag("div.sk-event", name, track, classes={"sk-hinted": row.id == so_far.hinted})

        labels = tag("div.sk-marks", (tag("span", mark) for mark in marks), aria_hidden="true")
        heading = tag("div.sk-event", tag("div"), labels)
        return tag("div.sk-events", heading, map(event, self.rows), style=f"--marks:{len(marks)}")

    def put(self, entry: Entry, row: str, place: int) -> Entry:
        return entry | {row: str(max(0, min(place, len(self.marks) - 1)))}

    def spreads(self, responses: Sequence[Response]) -> list[Spread]:
        """One for each event."""
        begun = [placed for one in responses if (placed := self.places(one.entry))]

        def spread(row: Row) -> Spread:
            votes = Counter(placed.get(row.id) for placed in begun)
            bars = [column(mark, votes[at]) for at, mark in enumerate(self.marks)]
            return Spread(row.label, bars, top=len(begun))

        return [*map(spread, self.rows)] if begun else []

    def paper_height(self) -> float:
        return RULING * (1 + len(self.rows))

    def on_paper(self, document: "Document", box: Box) -> None:
        marks, lines = self.marks, Box(box.x + 0.3 * box.w, box.y, 0.7 * box.w, box.h)
        for mark, cell in zip(marks, lines.band(0, RULING).cells(len(marks)), strict=True):
            parts = mark.split("\n")
            for part, band in zip(parts, cell.cells(1, len(parts)), strict=True):
                document.label(part, band, 9, bold=True)
        for row, band in zip(self.rows, lines.cells(1, len(self.rows) + 1)[1:], strict=True):
            row_name(document, row, Box(box.x, band.y, 0.3 * box.w, band.h))
            places = [cell.x + cell.w / 2 for cell in band.cells(len(marks))]
            y = band.y + band.h / 2
            document.stroke(places[0], y, places[-1], y, 0.4)
            for x in places:
                document.stroke(x, y - 1.5, x, y + 1.5, 0.4)


def ask_line(
    name: str,
    prompt: str,
    events: Labels,
    *,
    marks: int | Sequence[str] = 6,
    answer: Any = None,
    hints: Mapping[Any, str] | None = None,
    hint: str = "",
    praise: str = "",
    about: Any = (),
    beside: Any = (),
    example: Any = None,
    sealed: str = "",
) -> Written:
    """Events to place on a probability line. `.value` is a chance by event, for those placed.

    marks: how many equal parts the line has, or a label for each mark from impossible to certain.
    answer, example: a chance such as "1/6", or a mark's label, by event. hints: by event.
    """
    rows = as_rows("events", events)
    if isinstance(marks, Iterable):
        labels = [row.label for row in as_rows("marks", marks, 11, fewest=2)]
    else:
        parts = whole_number("marks", marks, 1, 10)
        labels = ["0\n" + _("impossible"), *(f"{n}/{parts}" for n in range(1, parts))]
        labels.append("1\n" + _("certain"))
    last = len(labels) - 1

    def place(chance: Any) -> int:
        exact = Fraction(labels.index(chance) if chance in labels else as_number(chance) * last)
        if abs(exact - round(exact)) > 1e-6 or not 0 <= round(exact) <= last:
            raise ValueError(f"{chance!r} is not at one of the line's marks. Change it, or marks.")
        return round(exact)

    right = {row: place(chance) for row, chance in each_row(rows, "answer", answer).items()}
    given = {row: place(chance) for row, chance in each_row(rows, "example", example).items()}
    entry = {row: str(at) for row, at in (given or right).items()}
    chances = {row: at / last for row, at in right.items()}
    said = {"hints": row_hints(hints, rows), "hint": hint, "praise": praise}
    question = ProbabilityLine(name, prompt, rows, marks=tuple(labels))
    return written(question, entry, beside, sealed, chances or None, about=about, **said)
