"""What the questions with one box to type in share."""

from seasonkit.core.i18n import _
from seasonkit.core.screens.html import Child, tag
from seasonkit.questions.entries import ANSWER, Entry
from seasonkit.questions.question import Question, SoFar
from seasonkit.questions.screens.forms import text_box


class Typed(Question):
    def in_words(self, entry: Entry) -> str:
        return entry.get(ANSWER, "").strip()

    def boxes(self) -> dict[str, str]:
        return {ANSWER: ANSWER}

    def controls(self, so_far: SoFar) -> Child:
        return self._line(so_far.entry)

    def _line(self, entry: Entry, unit: str = "") -> Child:
        box = text_box(ANSWER, entry.get(ANSWER, ""), _("Your answer"))
        return tag("div.sk-typed", box, tag("span", unit))


def typed(example: object) -> Entry:
    return {} if example is None else {ANSWER: str(example)}
