"""Mark an entry: a verdict, and a hint that does not give the answer away."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from seasonkit.core.i18n import _, ngettext, number
from seasonkit.questions import values
from seasonkit.questions.formulas import NotThereYet, worked_out
from seasonkit.questions.numbers import Unread, whole
from seasonkit.questions.question import ANSWER, CODE, Answers, Entry, Question

RIGHT = "right"
WRONG = "wrong"
OPEN = "open"  # answered, with no key: a prediction, her own results, or words for the teacher
UNCLEAR = "unclear"  # begun, but unfinished or not understood; neither right nor wrong
BLANK = "blank"
VERDICTS = (RIGHT, WRONG, OPEN, UNCLEAR, BLANK)


class Mark(NamedTuple):
    verdict: str
    hint: str = ""  # or praise
    row: str = ""  # the one that the hint is about


def mark(question: Question, entry: Entry, answers: Answers | None = None) -> Mark:
    """`answers` are the same student's others, for a key that depends on her own results."""
    if not any(text.strip() for text in entry.values()):
        return Mark(BLANK)
    try:
        return _MARKERS[question.form](question, entry, answers or {})
    except NotThereYet:
        return Mark(UNCLEAR, _("This needs your results from before. Go back and finish those."))


def _right(question: Question) -> Mark:
    return Mark(RIGHT, question.key.get("praise", ""))


def _wrong(question: Question, about: str = "", otherwise: str = "") -> Mark:
    """The hint for this option or row, or else the question's own."""
    hint = next((text for row, text in question.key.get("hints", ()) if row == about), "")
    return Mark(WRONG, hint or question.key.get("hint") or otherwise or _("Try again."), about)


def _wrong_row(question: Question, row: str, otherwise: str) -> Mark:
    hint = _wrong(question, row, otherwise).hint
    look = _("Look at “{row}”.").format(row=question.label(row))
    return Mark(WRONG, f"{look} {hint}", row)


def _choice(question: Question, entry: Entry, answers: Answers) -> Mark:
    chosen, several = values.chosen(question, entry), question.settings.get("several")
    if not chosen:
        return Mark(BLANK)
    if type(several) is int and len(chosen) != several:
        hint = _("Choose {wanted}. You have {count}.")
        return Mark(UNCLEAR, hint.format(wanted=several, count=len(chosen)))
    if not question.has_key:
        return Mark(OPEN)
    for option in chosen:
        if option not in question.key["answer"]:
            if several:
                return _wrong_row(question, option, _("Does it belong?"))
            return _wrong(question, option)
    if several is True and len(chosen) < len(question.key["answer"]):
        return Mark(WRONG, _("Those belong. Can you find more?"))
    for options, hint in question.key.get("needs", ()):
        if set(options).isdisjoint(chosen):
            return Mark(WRONG, hint)
    return _right(question)


def _number(question: Question, entry: Entry, answers: Answers) -> Mark:
    text = entry.get(ANSWER, "")
    try:
        found = values.meanings(question, text)
    except Unread as unread:
        return Mark(UNCLEAR, str(unread))
    if not question.has_key:
        return Mark(OPEN)
    if values.matching(question, text, question.key["answer"], answers):
        return _right(question)
    for slip, hint in question.key.get("hints", ()):
        with suppress(NotThereYet):
            if values.matching(question, text, slip, answers):
                return Mark(WRONG, hint)
    right, wrong = worked_out(question.key["answer"], answers), _wrong(question)
    if any(one.value and one.rounds(right) for one in found):  # 3% for 1/36
        return Mark(UNCLEAR, _("That is rounded too much. Give one more digit."))
    if found[0].fraction and abs(found[0].value - right) <= question.key.get("within", 0):
        return Mark(WRONG, _("That is close, but a fraction must be exact.") + " " + wrong.hint)
    return wrong


def _words(question: Question, entry: Entry, answers: Answers) -> Mark:
    text = entry.get(ANSWER, "")
    if not question.has_key:
        return Mark(OPEN)
    if values.wording(question, text):
        return _right(question)
    for slip, hint in question.key.get("hints", ()):
        if values.same_words(text, slip):
            return Mark(WRONG, hint)
    if len(text.split()) > 1 + max(len(one.split()) for one in question.key["answer"]):
        return Mark(UNCLEAR, _("Write just the answer, with no sentence."))
    return _wrong(question)


def _counts(question: Question, entry: Entry, answers: Answers) -> Mark:
    most, total = question.settings.get("most"), question.settings.get("total")
    for row in question.rows:
        text = entry.get(row.id, "").strip()
        count = whole(text) if text or question.kind == "prediction" else 0
        if count is None:
            hint = _("Write one whole number for “{row}”.").format(row=row.label)
            return Mark(UNCLEAR, hint, row.id)
        if most and count > most:
            return Mark(
                UNCLEAR, _("It must be from 0 to {most}.").format(most=number(most)), row.id
            )
    counts = values.counts(question, entry)
    if question.has_key:
        for row_id in (row.id for row in question.rows):
            count, right = (
                counts.get(row_id, 0),
                worked_out(question.key["answer"][row_id], answers),
            )
            if abs(count - right) > question.key.get("within", 0) + 1e-9:
                taller = _("It needs more.") if count < right else _("It has too many.")
                return _wrong_row(question, row_id, taller)
        return _right(question)
    if total and (found := sum(counts.values())) != total:
        hint = _("These add up to {found}, not {total}. Did you count them all, just once?")
        return Mark(OPEN, hint.format(found=number(found), total=number(total)))
    return Mark(OPEN)


def _line(question: Question, entry: Entry, answers: Answers) -> Mark:
    placed = values.value(question, entry)
    if left := len(question.rows) - len(placed):
        hint = ngettext(
            "{count} more to put on the line.", "{count} more to put on the line.", left
        )
        return Mark(UNCLEAR, hint.format(count=left))
    if not question.has_key:
        return Mark(OPEN)
    for row, chance in placed.items():
        if abs(chance - question.key["answer"][row]) > 1e-9:
            return _wrong_row(question, row, _("How likely is it?"))
    return _right(question)


def _experiment(question: Question, entry: Entry, answers: Answers) -> Mark:
    if not values.size(entry):
        return Mark(UNCLEAR, _("Now run the experiment."))
    if not question.has_key:
        return Mark(OPEN)
    share = values.share(question, entry)
    lowest, highest = question.key["answer"]
    if share < lowest - 1e-9:
        return _wrong(question, "low", _("That is too low."))._replace(row="")
    if share > highest + 1e-9:
        return _wrong(question, "high", _("That is too high."))._replace(row="")
    return _right(question)


def _code(question: Question, entry: Entry, answers: Answers) -> Mark:
    """As it was recorded. The source is never run."""
    verdict = entry.get("verdict")
    return Mark(verdict if verdict in VERDICTS else UNCLEAR, entry.get("said", ""))


_MARKERS: dict[str, Callable[[Question, Entry, Answers], Mark]] = {
    "choice": _choice,
    "number": _number,
    "words": _words,
    "counts": _counts,
    "graph": _counts,
    "line": _line,
    "experiment": _experiment,
    CODE: _code,
}
