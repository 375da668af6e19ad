"""What the questions with a count for each row share: tables, graphs and experiments."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any

from seasonkit.core.i18n import _, number
from seasonkit.core.paper.box import RULING
from seasonkit.core.screens.bars import Bar, upright
from seasonkit.core.screens.html import Child, Html
from seasonkit.questions.arguments import each_row
from seasonkit.questions.entries import Entry, Others
from seasonkit.questions.formulas import Formula, RowLabels, in_words, worked_out
from seasonkit.questions.keys import as_formula
from seasonkit.questions.marks import OPEN, UNCLEAR, Mark
from seasonkit.questions.numbers import whole
from seasonkit.questions.question import Key, Question, Row
from seasonkit.questions.scales import scale
from seasonkit.questions.spread import Response, Spread, column, students


@dataclass(frozen=True)
class CountsKey(Key):
    answer: dict[str, Formula]  # by row


@dataclass(frozen=True, kw_only=True)
class Counted(Question):
    has_amounts = True

    title: str = ""  # of its graph
    across: str = ""  # and of the graph's axes
    up: str = ""

    def counts(self, entry: Entry) -> dict[str, int]:
        """For the rows that hold one."""
        found = {row.id: whole(entry.get(row.id, "")) for row in self.rows}
        return {row: count for row, count in found.items() if count is not None}

    def value(self, entry: Entry, others: Others | None = None) -> dict[str, int]:
        return {row.id: 0 for row in self.rows} | self.counts(entry)

    def _mark(self, entry: Entry, others: Others) -> Mark:
        for row in self.rows:
            if problem := self._problem(row, entry.get(row.id, "").strip()):
                return Mark(UNCLEAR, problem, row.id)
        if not (key := self.key):
            return Mark(OPEN)
        counts = self.counts(entry)
        for row in self.rows:
            count, right = counts.get(row.id, 0), worked_out(key.answer[row.id], others)
            if abs(count - right) > key.within + 1e-9:
                hint = _("It needs more.") if count < right else _("It has too many.")
                return self._look_at(row.id, key.wrong(row.id, hint))
        return key.right()

    def _problem(self, row: Row, text: str) -> str:
        """Why it is no count. A blank is none, but in a prediction it is still to do."""
        if whole(text) is None and (text or self.is_prediction):
            return _("Write one whole number for “{row}”.").format(row=row.label)
        return ""

    def in_words(self, entry: Entry) -> str:
        return self._by_row(entry)

    def glimpse(self, entry: Entry) -> str:
        """The rows' names would fill the square."""
        return self.in_words(entry) and " · ".join(entry.get(row.id, "–") for row in self.rows)

    def _answer_in_words(self, answer: Mapping[str, Formula], labels: RowLabels) -> str:
        return self._by_row({row: in_words(count, labels) for row, count in answer.items()})

    def _added(self, entry: Entry, row: str, change: int, most: int | None) -> Entry:
        count = max(0, self.counts(entry).get(row, 0) + change)
        return entry | {row: str(min(count, most or count))}

    def bar_graph(self, entry: Entry, caption: str = "", shape: str = "bars") -> Html:
        # A blank in a tally is none. What was typed but cannot be right is not drawn at all.
        counts = {row: count for row, count in self.value(entry).items() if not entry.get(row)}
        counts |= self.counts(entry)
        top, step = self._scale(entry, max(counts.values(), default=0))
        bars = [
            Bar(row.label, counts.get(row.id), number(counts.get(row.id, 0)), row.picture)
            for row in self.rows
        ]
        return upright(bars, top, caption, step=step, shape=shape, up=self.up, across=self.across)

    def _scale(self, entry: Entry, tallest: int) -> tuple[int, int]:
        """Its graph's top and step."""
        return scale(tallest, 5)

    def recalled(self, entry: Entry) -> Child:
        return self.bar_graph(entry, self.title) if self.in_words(entry) else self._recalled("")

    def _found(self, responses: Sequence[Response]) -> dict[Row, list[int]]:
        """The class's counts for each row that has any, in order."""
        values = [one.value for one in responses]
        found = {row: sorted(v[row.id] for v in values if row.id in v) for row in self.rows}
        return {row: counts for row, counts in found.items() if counts}

    def _is_pooled(self) -> bool:
        """Whether these are each student's own results, which can be added together."""
        return not self.key

    def spreads(self, responses: Sequence[Response]) -> list[Spread]:
        pooled = self._is_pooled()
        columns = [
            column(row.label, sum(counts) if pooled else median(counts), row.picture)
            for row, counts in self._found(responses).items()
        ]
        words = _("{students}, added together") if pooled else _("{students}: the median of each")
        return [Spread(words.format(students=students(len(responses))), columns)]

    def _own_bars(self, entry: Entry, top: int) -> Spread:
        counts = self.value(entry)
        rows = (row for row in self.rows if row.id in counts)
        return Spread("", [column(r.label, counts[r.id], r.picture) for r in rows], top=top)

    def paper_height(self) -> float:
        return RULING * (1 + len(self.rows))


def titles(title: str, across: str, up: str) -> dict[str, Any]:
    return {"title": str(title or ""), "across": str(across or ""), "up": str(up or "")}


def key_and_example(rows: Sequence[Row], answer: Any, example: Any) -> tuple[Any, Entry]:
    """From a call's arguments. A key that needs no results of her own is its own example."""
    right = {row: as_formula(one) for row, one in each_row(rows, "answer", answer).items()}
    fixed = {} if any(isinstance(one, list) for one in right.values()) else right
    given = each_row(rows, "example", example) or {row: round(n) for row, n in fixed.items()}
    return right or None, {row: str(count) for row, count in given.items()}
