"""What an entry means. Marking and drawing both ask here, so what was accepted is what is drawn."""

import re
from contextlib import suppress
from math import inf
from typing import Any

from seasonkit.core.i18n import _, number, percent
from seasonkit.core.spelling import fold, tidy, word_set
from seasonkit.questions.formulas import NotThereYet, worked_out
from seasonkit.questions.numbers import Numeral, Unread, read, whole
from seasonkit.questions.question import ANSWER, CODE, SIZE, Answers, Entry, Question

_FRAME = re.compile(r"^(?:i think )?(?:it'?s|it is|they are|the answer is|c'est|ce sont) ")
_ARTICLES = word_set("a an the l le la les un une des")


def value(question: Question, entry: Entry, answers: Answers | None = None) -> Any:
    """None, or 0 for a row's count, where nothing can be read.

    choice: an id, or a list of them. number: an int or a float. words, code: the text.
    counts, graph, experiment: a count by row. line: a chance by row, for those that are placed.
    A broken line has only the rows that are filled in, since a blank there is not a 0.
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
    if is_broken_line(question):
        return counts(question, entry)
    return {row.id: 0 for row in question.rows} | counts(question, entry)


def is_broken_line(question: Question) -> bool:
    return question.settings.get("shape") == "line"


def counts(question: Question, entry: Entry) -> dict[str, int]:
    """For the rows that hold a count that the question allows."""
    found = {row.id: whole(entry.get(row.id, "")) for row in question.rows}
    most = question.settings.get("most", inf)
    return {row: count for row, count in found.items() if count is not None and count <= most}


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
    """The likeliest first. Raises Unread, also for a number that the question does not allow."""
    settings = question.settings
    share, most = bool(settings.get("share")), settings.get("most")
    found = read(text, share=share, unit=settings.get("unit", ""), prompt=question.prompt)
    if not share and found[0].is_out_of and found[0].fraction:
        part, out_of = found[0].fraction
        found = [Numeral(part), *found] if part <= out_of and most in (None, out_of) else found
    if most and not share:
        found = [one for one in found if not (one.fraction or one.is_percent)]
        if not found:
            raise Unread(_("Write how many out of {most}.").format(most=number(most)))
    top = 1 if share else most
    if top and not (share and question.has_key):  # with a key, 4/3 has a hint of its own
        found = [one for one in found if 0 <= one.value <= top]
    if not found:
        limit = percent(1) if share else number(top or 0)
        raise Unread(_("It must be from 0 to {most}.").format(most=limit))
    return found


def matching(question: Question, text: str, formula: Any, answers: Answers) -> Numeral | None:
    """The meaning of the text that agrees with a key or a known slip."""
    right, within = worked_out(formula, answers), question.key.get("within", 0)
    return next((one for one in meanings(question, text) if one.is_about(right, within)), None)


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
    try:
        found = meanings(question, text)[0]
    except Unread:
        return None
    if question.has_key:
        with suppress(NotThereYet):
            found = matching(question, text, question.key["answer"], answers) or found
    return int(found.value) if found.value.denominator == 1 else float(found.value)
