"""What `check` records: a cell's `source`, its `verdict`, and what the check `said`."""

from dataclasses import dataclass

from seasonkit.core.paper.box import RULING
from seasonkit.questions.entries import Entry, Others
from seasonkit.questions.marks import UNCLEAR, VERDICTS, Mark
from seasonkit.questions.question import Question, SoFar


@dataclass(frozen=True)
class Code(Question):
    kind = "code"
    is_code = True

    def value(self, entry: Entry, others: Others | None = None) -> str:
        return self.in_words(entry)

    def _mark(self, entry: Entry, others: Others) -> Mark:
        """As it was recorded. The source is never run."""
        verdict = entry.get("verdict")
        return Mark(verdict if verdict in VERDICTS else UNCLEAR, entry.get("said", ""))

    def in_words(self, entry: Entry) -> str:
        return entry.get("source", "")

    def controls(self, so_far: SoFar) -> None:
        """It is written in a notebook's cell."""

    def paper_height(self) -> float:
        return 3 * RULING
