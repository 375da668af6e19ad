"""An entry and a key in plain words, for a grid, a spreadsheet, paper and nbval."""

from typing import Any

from seasonkit.i18n import _, number, percent
from seasonkit.matches.harvest.settings import OPTIONS
from seasonkit.questions import values
from seasonkit.questions.question import ANSWER, CODE, SIZE, Entry, Question


def entry_in_words(question: Question, entry: Entry) -> str:
    """Numbers and words are left as the student typed them."""
    form = question.form
    if form == CODE:
        return entry.get("source", "")
    if form in ("number", "words"):
        return entry.get(ANSWER, "").strip()
    if form == "choice":
        return ", ".join(map(question.label, values.chosen(question, entry)))
    if form == "line":
        marks, places = question.settings["marks"], values.places(question, entry)
        return _pairs(question, {row: marks[place] for row, place in places.items()})
    typed = {row.id: entry[row.id].strip() for row in question.rows if row.id in entry}
    if form == "experiment" and "games" in question.settings and (size := values.size(entry)):
        wins = values.value(question, entry)
        out_of = _("{count} of {total}")
        typed = {row: out_of.format(count=number(wins[row]), total=number(size)) for row in wins}
    return "; ".join(filter(None, [rules_in_words(question, entry), _pairs(question, typed)]))


def rules_in_words(question: Question, entry: Entry) -> str:
    """The rules that a student chose for an experiment."""
    names = [name for name in question.settings.get("change", ()) if f"#{name}" in entry]
    words = {"True": _("yes"), "False": _("no")}
    return "; ".join(
        _pair(_(OPTIONS[name].label), words.get(entry[f"#{name}"], entry[f"#{name}"]))
        for name in names
    )


def key_in_words(question: Question) -> str:
    """Empty for a question with no key."""
    if not question.has_key:
        return ""
    form, answer = question.form, question.key["answer"]
    if form == "choice":
        return ", ".join(map(question.label, answer))
    if form == "words":
        return ", ".join(answer)
    if form == "experiment":
        return _("from {low} to {high}").format(low=percent(answer[0]), high=percent(answer[1]))
    if form == "line":
        marks = question.settings["marks"]
        return _pairs(question, {r: marks[round(p * (len(marks) - 1))] for r, p in answer.items()})
    if form == "number":
        share = question.settings.get("share") and not isinstance(answer, list)
        return _("{number}%").format(number=figure(100 * answer, 1)) if share else formula(answer)
    return _pairs(question, {row: formula(count) for row, count in answer.items()})


def figure(amount: float, most_digits: int = 3) -> str:
    """With no needless zeros."""
    digits = len(f"{amount:.{most_digits}f}".partition(".")[2].rstrip("0"))
    return number(amount, digits)


def formula(key: Any, *, inside: bool = False) -> str:
    if not isinstance(key, list):
        return figure(key)
    sign, left, right = key
    if sign == "of":
        name = {SIZE: _("number of trials"), ANSWER: left}.get(right, right)
        return _("their “{name}”").format(name=name)
    shown = sign.translate(str.maketrans("-*/", "−×÷"))
    text = f"{formula(left, inside=True)} {shown} {formula(right, inside=True)}"
    return f"({text})" if inside else text


def _pairs(question: Question, texts: dict[str, str]) -> str:
    rows = (row for row in question.rows if row.id in texts)
    return "; ".join(_pair(row.label, " ".join(texts[row.id].split())) for row in rows)


def _pair(name: str, text: str) -> str:
    return _("{name}: {value}").format(name=name, value=text)
