"""The number that a child typed. Every word must be accounted for, or she is asked again.

The language in use plays no part, so an answer is marked the same on the teacher's device.
"""

import re
from contextlib import suppress
from fractions import Fraction
from math import prod
from typing import NamedTuple

from seasonkit.core.i18n import _
from seasonkit.core.spelling import fold
from seasonkit.questions.vocabulary import (
    DIGITS,
    GRAMMAR,
    IN_A_SHARE,
    counted,
    usual_name,
    usual_words,
)

LONGEST = 200

_AMOUNT = re.compile(
    rf"(?P<minus>- )?(?:(?P<whole>\d+) (?:and )?(?=\d+ / ))?(?P<top>{DIGITS})"
    rf"(?: (?P<by>/|out|of) (?P<bottom>{DIGITS}))?(?P<percent> %)?"
)


class Unread(ValueError):
    """The text is not one number. The message asks for it again."""


class Numeral(NamedTuple):
    """One thing that was perhaps meant."""

    value: Fraction
    last_place: Fraction = Fraction(0)  # 1/100 for 0.67 and for 67%; 0 if it cannot be rounded
    is_percent: bool = False
    fraction: tuple[Fraction, Fraction] | None = None  # its top and bottom, not reduced
    is_out_of: bool = False  # "4 out of 12", which may mean 4

    def rounds(self, exact: Fraction | float) -> bool:
        return abs(self.value - Fraction(exact)) <= self.last_place / 2 + 1e-9

    def is_about(self, right: Fraction | float, within: float = 0) -> bool:
        """Near enough; or rounded or cut short to two figures, as 0.67 and 0.66 are for 2/3."""
        gap = abs(self.value - Fraction(right))
        if gap <= (0 if self.fraction else within) + 1e-9:  # a fraction is never an estimate
            return True
        cut_short = abs(self.value) < abs(Fraction(right)) and gap < self.last_place - 1e-9
        return abs(self.value) >= 10 * self.last_place and (self.rounds(right) or cut_short)


def read(text: str, *, share: bool = False, unit: str = "", prompt: str = "") -> list[Numeral]:
    """Its meanings, the likeliest first. For a `share`, a bare 75 is 75%.

    It may name the `unit`, or what the `prompt` asks "how many" of. Raises only Unread.
    """
    again = Unread(
        _("Write one fraction, decimal or percent.")
        if share
        else _("Write one number. If it is a sum, work it out.")
    )
    things = IN_A_SHARE if share else counted(unit, prompt)
    words = usual_words(text, things) if len(text) <= LONGEST else []
    if not any(word[-1].isdigit() for word in words):
        raise again
    for word in words:
        if word not in things | {"%", "x"} and not re.fullmatch(GRAMMAR, word):
            raise _asking_about(word, text) or again
    amounts, sums = _sides(words, things, share)
    if not amounts:
        raise again
    # Of "1/36 = 3%" the exact side is the answer, but of "7478/761 = 10" the worked one is.
    best = min(amounts, key=lambda side: side[0].last_place if share else bool(side[0].fraction))
    sides = [side[0] for side in amounts] + sums
    if not all(_agree(best[0], side, side in sums or bool(side.fraction)) for side in sides):
        raise Unread(_("Those are not equal. Write just one answer."))
    return best


def _asking_about(word: str, text: str) -> Unread | None:
    """A word that is not known, as she spelled it."""
    typed = (one for one in re.findall(r"[^\W\d_]+", text) if usual_name(fold(one)) == word)
    hint = _("What does “{word}” mean here? Write just the number.")
    return next((Unread(hint.format(word=one)) for one in typed), None)


def _sides(
    words: list[str], things: frozenset[str], share: bool
) -> tuple[list[list[Numeral]], list[Numeral]]:
    """The amounts and the sums around each = and "or". There are none if any side is neither."""
    amounts, sums = [], []
    for side in re.split(r"=|\bor\b", " ".join(words)):
        # An x between two numbers multiplies. Any other is the thing counted, "times".
        said = re.sub(r"(?<=[\d%]) x (?=[\d.,])", " * ", side).split()
        bare = " ".join(word for word in said if word not in things)
        bare = re.sub(r"^(?:of ?)+|(?: of)+$|(?<=out) of", "", bare)
        if found := _amount(bare):
            if share and not things.isdisjoint(said) and _as_share(found[0]) != found[0]:
                return [], []  # "16 times" is no share
            amounts.append([_as_share(one) for one in found] if share else found)
        elif (total := _sum(bare)) is not None:
            sums.append(Numeral(total / 100 if share and total > 1 and "100" in said else total))
        elif bare or "or" in words:
            return [], []
    return amounts, sums


def whole(text: str) -> int | None:
    """A count in a table, which may be in tally marks."""
    if "|" in text and not text.strip("| "):
        return text.count("|")
    with suppress(Unread):
        for one in read(text):
            count = one.fraction[0] if one.fraction and one.is_out_of else one.value
            if count.denominator == 1 and 0 <= count < 10**9 and not one.is_percent:
                return int(count)
    return None


def _amount(text: str) -> list[Numeral]:
    if not (found := _AMOUNT.fullmatch(text)):
        return []
    sign, hundred = -1 if found["minus"] else 1, 100 if found["percent"] else 1
    tops, bottoms = _decimals(found["top"]), _decimals(found["bottom"] or "")
    if not found["bottom"]:
        return [
            Numeral(sign * top / hundred, Fraction(place or hundred > 1) / hundred, hundred > 1)
            for top, place in tops
        ]
    if not (tops and bottoms and bottoms[0][0]) or (found["whole"] and tops[0] >= bottoms[0]):
        return []
    bottom = bottoms[0][0]
    top = sign * (int(found["whole"] or 0) * bottom + tops[0][0])
    parts = top, bottom * hundred
    return [Numeral(top / parts[1], fraction=parts, is_out_of=found["by"] != "/")]


def _decimals(digits: str) -> list[tuple[Fraction, Fraction]]:
    """Each value with its last place. "1,500" has two: it is one and a half in French."""
    in_thousands = re.fullmatch(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?", digits)
    spellings = [digits.replace(",", "")] if in_thousands else []
    if re.fullmatch(r"\d*[.,]?\d+", digits) and not (spellings and digits.endswith(",000")):
        spellings.append(digits.replace(",", "."))
    places = {spelling: len(spelling.partition(".")[2]) for spelling in spellings}
    return [(Fraction(one), Fraction(bool(n), 10**n)) for one, n in places.items()]


def _sum(text: str) -> Fraction | None:
    terms = re.split(r" (?:\+|and) | (?=- )", text)
    factors = [[_amount(factor) for factor in term.split(" * ")] for term in terms]
    if not all(map(all, factors)):
        return None
    return Fraction(sum(prod(factor[0].value for factor in term) for term in factors))


def _as_share(one: Numeral) -> Numeral:
    if one.fraction or one.is_percent or one.value <= 1:
        return one
    return Numeral(one.value / 100, (one.last_place or Fraction(1)) / 100, is_percent=True)


def _agree(answer: Numeral, other: Numeral, is_working: bool) -> bool:
    """One is the other, rounded. Working may come to a whole number of two figures or more."""
    if is_working and not (answer.last_place or answer.fraction):
        return answer._replace(last_place=Fraction(1)).is_about(other.value)
    pairs = (answer, other.value), (other, answer.value)
    return any(one.rounds(exact) or one.is_about(exact) for one, exact in pairs)
