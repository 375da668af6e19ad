"""What an entry means. Marking and drawing both ask here, so what was accepted is what is drawn."""

import re
from contextlib import suppress
from fractions import Fraction
from typing import Any

from seasonkit.produce.spelling import fold, tidy, word_set
from seasonkit.questions.formulas import NotThereYet, worked_out
from seasonkit.questions.numbers import Numeral, as_percent, is_about, numerals, whole
from seasonkit.questions.question import ANSWER, CODE, SIZE, Answers, Entry, Question

_FRAME = re.compile(r"^(?:i think )?(?:it'?s|it is|they are|the answer is|c'est|ce sont) ")
_ARTICLES = word_set("a an the l le la les un une des")


def value(question: Question, entry: Entry, answers: Answers | None = None) -> Any:
    """None, or 0 for a row's count, where nothing can be read.

    choice: an id, or a list of them. number: an int or a float. words, code: the text.
    counts, graph, experiment: a count by row. line: a chance by row, for those that are placed.
    """
    form, text = question.form, entry.get(ANSWER, "")
    if form == "choice":
        ids = chosen(question, entry)
        return ids if question.settings.get("several") else next(iter(ids), None)
    if form == "number":
        return _number(question, text, answers or {})
    if form == "words":
        return wording(question, text) or text.strip()
    if form == CODE:
        return entry.get("source", "")
    if form == "line":
        last = len(question.settings["marks"]) - 1
        return {row: place / last for row, place in places(question, entry).items()}
    return {row.id: whole(entry.get(row.id, "")) or 0 for row in question.rows}


def chosen(question: Question, entry: Entry) -> list[str]:
    if question.settings.get("several"):
        return [row.id for row in question.rows if row.id in entry]
    return [row.id for row in question.rows if row.id == entry.get(ANSWER)]


def places(question: Question, entry: Entry) -> dict[str, int]:
    """The mark, from 0, at which each event has been put."""
    marks = [str(place) for place in range(len(question.settings["marks"]))]
    return {row.id: int(entry[row.id]) for row in question.rows if entry.get(row.id) in marks}


def size(entry: Entry) -> int:
    """How many rolls or games an experiment had; 0 if it has not been run."""
    return whole(entry.get(SIZE, "")) or 0


def share(question: Question, entry: Entry) -> float:
    """The first row's share of an experiment that has been run, to the whole percent as shown."""
    count: int = value(question, entry)[question.rows[0].id]
    return (200 * count + size(entry)) // (2 * size(entry)) / 100


def meanings(question: Question, text: str) -> list[Numeral]:
    """Where a share is asked for, a bare 75 is 75%. Elsewhere, "4 out of 12" may mean 4."""
    found = numerals(text)
    if question.settings.get("share"):
        return [as_percent(n) if n.plain and n.value > 1 else n for n in found]
    return found + [Numeral(n.part) for n in found if n.part is not None]


def matching(question: Question, text: str, formula: Any, answers: Answers) -> Numeral | None:
    """The meaning of the text that agrees with a key or a known slip."""
    right, within = worked_out(formula, answers), question.key.get("within", 0)
    return next((n for n in meanings(question, text) if is_about(n, right, within)), None)


def wording(question: Question, text: str) -> str | None:
    """The key's own spelling, if the text is one of its wordings."""
    wordings = question.key.get("answer", ())
    return str(wordings[0]) if any(same_words(text, one) for one in wordings) else None


def same_words(one: str, other: str) -> bool:
    """Capitals, accents, spaces, stops, a plural and "it is a" make no difference."""
    return _bare(one) == _bare(other)


def _bare(text: str) -> str:
    words = re.findall(r"[^\W_]+", _FRAME.sub("", fold(text)))
    if len(words) > 1 and words[0] in _ARTICLES:
        del words[0]
    stems = (re.sub(r"(?<=[a-z]{2})(?:ies|es|s|e|y|x)$", "", word) for word in words)
    return "".join(stems) or tidy(text)


def _number(question: Question, text: str, answers: Answers) -> float | None:
    found = meanings(question, text)
    if question.has_key:
        with suppress(NotThereYet):
            found = [
                *filter(None, [matching(question, text, question.key["answer"], answers)]),
                *found,
            ]
    elif question.settings.get("most"):  # "out of 100", so "20 out of 100" is 20
        found.sort(key=lambda numeral: not numeral.plain)
    return _plain(found[0].value) if found else None


def _plain(number: Fraction) -> float:
    return int(number) if number.denominator == 1 else float(number)
