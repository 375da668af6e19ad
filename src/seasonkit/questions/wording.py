"""An entry and a key in plain words, for a grid, a spreadsheet, paper and nbval."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from seasonkit.core.i18n import _, number, percent
from seasonkit.harvest.match.settings import OPTIONS
from seasonkit.questions import values
from seasonkit.questions.numbers import Numeral, Unread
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


def reading_in_words(question: Question, text: str) -> str:
    """What a typed number was taken for. Empty if it was not read, or is written just that way."""
    try:
        readings = list(map(_numeral, values.meanings(question, text)))
    except Unread:
        return ""
    if "".join(text.split()) in ("".join(one.split()) for one in readings):
        return ""
    return _("Read as {number}").format(number=readings[0])


def _numeral(one: Numeral) -> str:
    if one.fraction:
        return "/".join(figure(float(part), 6) for part in one.fraction)
    if one.is_percent:
        return _("{number}%").format(number=figure(float(100 * one.value), 6))
    return figure(float(one.value), 8)


def rules_in_words(question: Question, entry: Entry) -> str:
    """The rules that a student chose for an experiment."""
    names = [name for name in question.settings.get("change", ()) if f"#{name}" in entry]
    words = {"True": _("yes"), "False": _("no")}
    return "; ".join(
        _pair(_(OPTIONS[name].label), words.get(entry[f"#{name}"], entry[f"#{name}"]))
        for name in names
    )


def key_in_words(question: Question, others: Iterable[Question] = ()) -> str:
    """Empty for a question with no key. `others` name the results that a key is made from."""
    if not question.has_key:
        return ""
    form, answer = question.form, question.key["answer"]
    if form == "choice":
        return ", ".join(map(question.label, answer))
    if form == "words":
        return str(answer[0])
    if form == "experiment":
        return _("from {low} to {high}").format(low=percent(answer[0]), high=percent(answer[1]))
    if form == "line":
        marks = question.settings["marks"]
        return _pairs(question, {r: marks[round(p * (len(marks) - 1))] for r, p in answer.items()})
    if form == "number":
        return amount_in_words(question, answer, others)
    return _pairs(question, {row: formula(count, others) for row, count in answer.items()})


def amount_in_words(question: Question, key: Any, others: Iterable[Question] = ()) -> str:
    """A number question's key or usual slip. A share is a fraction too, where it is a plain one."""
    if isinstance(key, list) or not question.settings.get("share"):
        return formula(key, others)
    fraction = Fraction(key).limit_denominator(40)
    as_percent = _("{number}%").format(number=figure(100 * key, 1))
    is_plain = fraction.denominator > 1 and abs(fraction - key) < 1e-9
    return f"{fraction} ({as_percent})" if is_plain else as_percent


def figure(amount: float, most_digits: int = 3) -> str:
    """With no needless zeros."""
    digits = len(f"{amount:.{most_digits}f}".partition(".")[2].rstrip("0"))
    return number(amount, digits)


def formula(key: Any, others: Iterable[Question] = ()) -> str:
    labels = {(one.id, row.id): row.label for one in others for row in one.rows}

    def written(part: Any, outer: str = "") -> str:
        if not isinstance(part, list):
            return figure(part)
        sign, left, right = part
        if sign == "of":
            name = {SIZE: _("number of trials"), ANSWER: left}.get(right, right)
            return _("their “{name}”").format(name=labels.get((left, right), name))
        if sign == "+" and right == 0:  # where Python's `sum` began
            return written(left, outer)
        shown = sign.translate(str.maketrans("-*/", "−×÷"))
        text = f"{written(left, sign)} {shown} {written(right, sign)}"
        return f"({text})" if outer and not outer == sign == "+" else text

    return written(key)


def _pairs(question: Question, texts: dict[str, str]) -> str:
    rows = (row for row in question.rows if row.id in texts)
    return "; ".join(_pair(row.label, " ".join(texts[row.id].split())) for row in rows)


def _pair(name: str, text: str) -> str:
    return _("{name}: {value}").format(name=name, value=text)
