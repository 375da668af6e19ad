"""A number to type, in any usual way."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from seasonkit.core.i18n import _, number, percent
from seasonkit.core.paper.box import Box
from seasonkit.core.screens.html import Child, tag
from seasonkit.core.types import Json
from seasonkit.questions.arguments import (
    Written,
    as_hints,
    limit,
    written,
)
from seasonkit.questions.entries import ANSWER, Entry, Others
from seasonkit.questions.formulas import Formula, NotThereYet, RowLabels, in_words, worked_out
from seasonkit.questions.keys import OwnResult, as_formula, as_number, unseal
from seasonkit.questions.kinds.typed import Typed, typed
from seasonkit.questions.marks import OPEN, UNCLEAR, WRONG, Mark
from seasonkit.questions.numbers import Numeral, Unread, read
from seasonkit.questions.question import Key, SoFar
from seasonkit.questions.spread import Response, Spread, number_line
from seasonkit.questions.wording import figure, percentage

if TYPE_CHECKING:
    from seasonkit.core.paper.document import Document


@dataclass(frozen=True)
class NumberKey(Key):
    answer: Formula
    share: bool = False  # it was written as a percent, which a student's copy must know


@dataclass(frozen=True, kw_only=True)
class Number(Typed):
    kind = "number"
    stored = ("share", "unit")
    handed_in = ("share", "most")
    has_amounts = True

    share: bool = False  # a chance or a share, so that a bare 75 is 75%
    unit: str = ""
    most: int | None = None
    key: NumberKey | None = None

    def meanings(self, entry: Entry) -> list[Numeral]:
        """The likeliest first. Raises Unread, also for a number that is not allowed here."""
        share, most = self.share, self.most
        found = read(entry.get(ANSWER, ""), share=share, unit=self.unit, prompt=self.prompt)
        if not share and found[0].is_out_of and found[0].fraction:
            part, out_of = found[0].fraction
            found = [Numeral(part), *found] if part <= out_of and most in (None, out_of) else found
        if most and not share:
            found = [one for one in found if not (one.fraction or one.is_percent)]
            if not found:
                raise Unread(_("Write how many out of {most}.").format(most=number(most)))
        top = 1 if share else most
        if top and not (share and self.key):  # with a key, 4/3 has a hint of its own
            found = [one for one in found if 0 <= one.value <= top]
        if not found:
            highest = percent(1) if share else number(top or 0)
            raise Unread(_("It must be from 0 to {most}.").format(most=highest))
        return found

    def value(self, entry: Entry, others: Others | None = None) -> float | None:
        """The meaning that was marked right, or else the likeliest."""
        with suppress(Unread):
            found = self.meanings(entry)
            if key := self.key:
                with suppress(NotThereYet):
                    right = worked_out(key.answer, others or {})
                    found = [one for one in found if one.is_about(right, key.within)] or found
            amount = found[0].value
            return int(amount) if amount.denominator == 1 else float(amount)
        return None

    def _mark(self, entry: Entry, others: Others) -> Mark:
        try:
            found = self.meanings(entry)
        except Unread as unread:
            return Mark(UNCLEAR, str(unread))
        if not (key := self.key):
            return Mark(OPEN)
        right = worked_out(key.answer, others)
        if any(one.is_about(right, key.within) for one in found):
            return key.right()
        for slip, hint in key.hints:
            with suppress(NotThereYet):
                if any(one.is_about(worked_out(slip, others), key.within) for one in found):
                    return Mark(WRONG, hint)
        if any(one.value and one.rounds(right) for one in found):  # 3% for 1/36
            return Mark(UNCLEAR, _("That is rounded too much. Give one more digit."))
        if found[0].fraction and abs(found[0].value - right) <= key.within:
            close = _("That is close, but a fraction must be exact.")
            return Mark(WRONG, f"{close} {key.wrong().hint}")
        return key.wrong()

    def reading(self, entry: Entry) -> str:
        """What a typed number was taken for. Empty if it is unread, or written just that way."""
        with suppress(Unread):
            readings = list(map(_numeral, self.meanings(entry)))
            if "".join(entry[ANSWER].split()) not in ("".join(one.split()) for one in readings):
                return _("Read as {number}").format(number=readings[0])
        return ""

    def _answer_in_words(self, answer: Formula, labels: RowLabels) -> str:
        """A share is a fraction too, where it is a plain one."""
        if isinstance(answer, list) or not self.share:
            return in_words(answer, labels)
        fraction, as_percent = Fraction(answer).limit_denominator(40), percentage(100 * answer, 1)
        is_plain = fraction.denominator > 1 and abs(fraction - answer) < 1e-9
        return f"{fraction} ({as_percent})" if is_plain else as_percent

    def controls(self, so_far: SoFar) -> Child:
        reading = tag("p.sk-small.sk-reading", self.reading(so_far.entry))
        return self._line(so_far.entry, self.unit), reading

    def spreads(self, responses: Sequence[Response]) -> list[Spread]:
        # Without its key or unit, a question may not read all that it once marked.
        amounts = [one.value for one in responses if one.value is not None]
        exactly = bool(self.key)
        return [number_line(amounts, is_share=self.share, exactly=exactly)] if amounts else []

    def paper_height(self) -> float:
        return 11

    def on_paper(self, document: "Document", box: Box) -> None:
        document.frame(Box(box.x, box.y, 50, box.h), radius=2)
        document.label(self.unit, Box(box.x + 53, box.y, 80, box.h), 11.5, align="L")


def _numeral(one: Numeral) -> str:
    if one.fraction:
        return "/".join(figure(float(part), 6) for part in one.fraction)
    return percentage(float(100 * one.value), 6) if one.is_percent else figure(float(one.value), 8)


def ask_number(
    name: str,
    prompt: str,
    *,
    share: bool = False,
    unit: str = "",
    most: int | None = None,
    answer: Any = None,
    within: float = 0,
    hints: Mapping[Any, str] | None = None,
    hint: str = "",
    praise: str = "",
    about: Any = (),
    beside: Any = (),
    example: Any = None,
    sealed: str = "",
) -> Written:
    """A number to type, in any usual way. `.value` is an int or a float.

    share: it is a chance or a share, so a bare 75 means 75%. An answer like "75%" implies this.
    answer: 21, 0.5, "1/6", or a sum made from an earlier question's `.result()`.
    most: the greatest that it can be. A greater number is asked for again.
    within: how far off still counts, but for a fraction. Rounding to two figures always does.
    """
    key: Json = {"hints": as_hints(hints, as_formula), "hint": hint, "praise": praise}
    if answer is not None:
        key |= {"answer": as_formula(answer), "within": abs(as_number(within or 0))}
        key["share"] = "%" in str(answer) and not share
        example = answer if example is None and not isinstance(answer, OwnResult) else example
    share = bool(share or (unseal(sealed) if sealed else key).get("share"))
    question = Number(name, prompt, share=share, unit=str(unit), most=limit("most", most))
    text = f"{example:.12f}".rstrip("0").rstrip(".") if isinstance(example, float) else example
    return written(question, typed(text), beside, sealed, about=about, **key)
