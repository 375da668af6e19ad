"""Which column holds what. Headings suggest it, and the cells under them settle it."""

from collections.abc import Callable
from dataclasses import dataclass

from seasonkit.produce.calendar import SOURCES
from seasonkit.produce.reader.header import Header, heading_words, role_of
from seasonkit.produce.reader.kinds import known_kind, plain_kind, stated_kind
from seasonkit.produce.reader.marks import is_mark, sure_meaning
from seasonkit.produce.reader.sheet import Row, text_at
from seasonkit.produce.reader.spans import months_if_any
from seasonkit.produce.spelling import fold

_SAMPLE = 200


@dataclass(frozen=True)
class Columns:
    header: Header
    rows: list[Row]  # those under the header

    def heading(self, column: int) -> str:
        return text_at(self.header.cells, column)

    def share(self, column: int, test: Callable[[str], object]) -> float:
        """How much of what is in a column passes a test, from 0 to 1."""
        texts = [row[column].text for row in self.rows[:_SAMPLE] if column in row and len(row) > 1]
        texts = texts or [row[column].text for row in self.rows[:_SAMPLE] if column in row]
        return sum(bool(test(text)) for text in texts) / len(texts) if texts else 0

    def others(self) -> list[int]:
        """The columns that are not single months, with or without a heading."""
        used = {column for row in [self.header.cells, *self.rows[:_SAMPLE]] for column in row}
        return sorted(used - self.header.months.keys())[:100]

    def name(self) -> int | None:
        """Of the columns that could hold names, the one with most produce in it."""

        def could_be(column: int) -> bool:
            return self.share(column, _is_wordy) > 0.5 and not self._holds_kinds(column)

        named = self.header.columns("name")
        unnamed = [column for column in self.others() if role_of(self.heading(column)) is None]
        unnamed += [c for role in ("kind", "french", "months") for c in self.header.columns(role)]
        likely = [column for column in named if could_be(column)]
        if exact := [column for column in likely if fold(self.heading(column)) == "name"]:
            likely = exact if self.share(exact[0], known_kind) else likely
        likely = likely or [c for c in named if fold(self.heading(c)) in ("name", "nom")]
        likely = likely or [column for column in unnamed if could_be(column)] or named
        return max(likely, key=lambda c: round(self.share(c, known_kind) * 2), default=None)

    def kind(self, name: int | None) -> int | None:
        headed = self.header.columns("kind")
        likely = headed + [column for column in self.others() if self._holds_kinds(column)]
        likely = [column for column in likely if column != name]
        return max(likely, key=lambda column: self.share(column, stated_kind), default=None)

    def _holds_kinds(self, column: int) -> bool:
        return self.share(column, lambda text: plain_kind(text) or text == "unknown") > 0.5

    def first(self, role: str) -> int | None:
        return next(iter(self.header.columns(role)), None)

    def sources(self) -> dict[int, str]:
        """Columns such as "Storage months" or "Greenhouse", each with its source."""
        found = {}
        for column in self.others():
            words = heading_words(self.heading(column))
            source = headed_source(self.heading(column))
            if source and role_of(self.heading(column)) in ("months", None):
                # Numbers there are more likely how long it keeps, or which field it grows in.
                spelled = self.share(column, lambda t: not t[0].isdigit() and months_if_any(t))
                if spelled or ("months" in words and not self.share(column, bool)):
                    found[column] = source
        return found


def headed_source(heading: str) -> str | None:
    """The source that a heading such as "Storage start" names."""
    return next(
        (m for word in heading_words(heading) if (m := sure_meaning(word)) in SOURCES), None
    )


def _is_wordy(text: str) -> bool:
    return any(map(str.isalpha, text)) and not is_mark(text) and not months_if_any(text)
