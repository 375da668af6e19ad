"""A class's answers to one question, drawn as bars, and what goes on the big screen."""

from math import ceil

from seasonkit.core import art
from seasonkit.core.i18n import _
from seasonkit.core.screens.bars import Bar, sideways, upright
from seasonkit.core.screens.html import Child, Html, tag
from seasonkit.lessons.marking.markbook import Exhibit, Markbook, plain_prompt
from seasonkit.questions.entries import Entry
from seasonkit.questions.question import Question
from seasonkit.questions.spread import Spread

MOST_SHOWN = 6


def chart(book: Markbook, question: Question) -> Child:
    drawn = list(map(bars, book.spreads(question)))
    return drawn and tag("div.spreads", drawn)


def bars(spread: Spread) -> Html:
    drawn = [
        Bar(label, size, shown, picture if picture in art.names() else "")
        for label, size, shown, picture in spread.columns
    ]
    top = max([spread.top, *(column.size for column in spread.columns)])
    if spread.upright:  # it scrolls if it must, so the keyboard can reach it
        graph = upright(drawn, ceil(top), spread.caption, shape="histogram")
        return tag("div.histogram", graph, tabindex=0, style=f"--bins:{len(drawn)}")
    return sideways(drawn, top, spread.caption)


def entry_drawn(question: Question, entry: Entry) -> Html:
    """Code is only ever text."""
    if own := question.own_bars(entry):
        return bars(own)
    return tag("pre.said" if question.is_code else "p.said", question.in_words(entry))


def exhibit(book: Markbook, shown: Exhibit) -> Child:
    """With no name, no verdict and no key. The chart follows the class; chosen answers do not."""
    if not (question := book.question(shown.question)):
        return None
    answers = [
        tag("li", tag("b.letter", chr(ord("A") + at)), entry_drawn(question, entry))
        for at, entry in enumerate(shown.entries.values())
    ]
    if answers:
        body: Child = tag("ol.chosen", answers, data_count=len(answers))
    else:
        body = chart(book, question) or tag("p.sk-moment", _("No answers yet."))
    heading = tag("h2", plain_prompt(question), tabindex=-1, data_focus=True)
    return tag("div.sk-exhibit", heading, body)
