"""A guess, entered as one of the other kinds is. It has no key, and closes at its result."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from seasonkit.core.i18n import _
from seasonkit.core.paper.box import Box
from seasonkit.core.screens.html import Child
from seasonkit.core.types import Json
from seasonkit.questions.arguments import (
    Labels,
    Written,
    written,
)
from seasonkit.questions.entries import Entry
from seasonkit.questions.kinds.choice import Choice, ask_choice
from seasonkit.questions.kinds.counts import CountTable, ask_counts
from seasonkit.questions.kinds.number import Number, ask_number
from seasonkit.questions.kinds.words import Words, ask_words
from seasonkit.questions.paper import table
from seasonkit.questions.question import Question, SoFar
from seasonkit.questions.spread import Response, Spread, histograms

if TYPE_CHECKING:
    from seasonkit.core.paper.document import Document

MOST_HISTOGRAMS = 4


class Prediction(Question):
    kind = "prediction"
    form: ClassVar[str]  # the kind that it is entered as
    is_prediction, is_prose = True, False

    def dump(self) -> Json:
        return self._with_form(super().dump())

    def brief(self) -> Json:
        return self._with_form(super().brief())

    def _with_form(self, saved: Json) -> Json:
        return saved | {"settings": saved["settings"] | {"form": self.form}}

    @classmethod
    def class_for(cls, settings: Json) -> type[Question]:
        forms = ChoicePrediction, NumberPrediction, WordsPrediction, CountsPrediction
        return {one.form: one for one in forms}[settings["form"]]


class ChoicePrediction(Prediction, Choice):
    form = Choice.kind


class NumberPrediction(Prediction, Number):
    form = Number.kind


class WordsPrediction(Prediction, Words):
    form = Words.kind


class CountsPrediction(Prediction, CountTable):
    """A plain table, with nothing to tally and no graph."""

    form = CountTable.kind

    def controls(self, so_far: SoFar) -> Child:
        return self._table(so_far, tallied=False)

    def recalled(self, entry: Entry) -> Child:
        return self._recalled(self.in_words(entry))

    def _is_pooled(self) -> bool:
        return False

    def spreads(self, responses: Sequence[Response]) -> list[Spread]:
        found = {row.label: counts for row, counts in self._found(responses).items()}
        few = 0 < len(found) <= MOST_HISTOGRAMS
        return histograms(found) if few else super().spreads(responses)

    def on_paper(self, document: "Document", box: Box) -> None:
        table(document, box, {"": 0.3, _("My prediction"): 0.25}, self.rows)


def ask_prediction(
    name: str,
    prompt: str,
    options: Labels | None = None,
    *,
    each: Labels | None = None,
    most: int | None = None,
    share: bool = False,
    unit: str = "",
    about: Any = (),
    beside: Any = (),
    example: Any = None,
) -> Written:
    """A guess, which is never marked. Give it as `beside` to the question that has the result.

    It is one of `options`; a number up to `most`, or a `share`; a count for `each`; or else words.
    """
    if options is not None:
        like = ask_choice(name, prompt, options, example=example)
    elif each is not None:
        like = ask_counts(name, prompt, each, most=most, example=example)
    elif most is not None or share:
        like = ask_number(name, prompt, share=share, unit=unit, most=most, example=example)
    else:
        like = ask_words(name, prompt, example=example)
    guess = Prediction.class_for({"form": like.question.kind})
    return written(guess(**vars(like.question)), like.example, beside, about=about)
