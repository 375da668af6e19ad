"""How a class answered one question, for screens/bars.py."""

from seasonkit.lessons.marking.markbook import Markbook
from seasonkit.questions.entries import Entry
from seasonkit.questions.question import Question
from seasonkit.questions.spread import Spread as Spread

spreads = Markbook.spreads


def own_bars(question: Question, entry: Entry) -> Spread | None:
    return question.own_bars(entry)
