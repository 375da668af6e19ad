"""Read a number however a child wrote it, in English or French.

The language in use plays no part, so an answer is marked the same on the teacher's device.
"""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from seasonkit.produce.spelling import fold, word_set


def _counting(words: str, first: int, step: int = 1) -> dict[str, int]:
    return {w: first + step * n for n, same in enumerate(words.split()) for w in same.split("/")}


_SMALL = (
    _counting("zero/none/nothing one two three four five six seven eight nine ten eleven", 0)
    | _counting("twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 12)
    | _counting("twenty thirty forty/fourty fifty sixty seventy eighty ninety/ninty", 20, 10)
    | _counting("aucun/aucune un/une deux trois quatre cinq six sept huit neuf dix onze", 0)
    | _counting("douze treize quatorze quinze seize", 12)
    | _counting("vingt/vingts trente quarante cinquante soixante", 20, 10)
)
_LARGE = {"hundred": 100, "cent": 100, "cents": 100, "thousand": 1000, "mille": 1000}
_LARGE |= {"million": 10**6, "millions": 10**6}
_PARTS = (
    _counting("half/halve third quarter/fourth fifth sixth seventh eighth ninth tenth", 2)
    | _counting("demi/demie/moitie tier quart cinquieme sixieme septieme huitieme neuvieme", 2)
    | {"dixieme": 10, "twelfth": 12, "douzieme": 12, "twentieth": 20, "vingtieme": 20}
    | {"hundredth": 100, "centieme": 100, "thousandth": 1000, "millieme": 1000}
)
# With one of these, the number in a sentence is not the answer.
_HEDGE = re.compile(
    r"\b(?:not|no|pas|never|\w+n'?t(?<!percent)(?<!cent)(?<!count)(?<!ant)(?<!ent)(?<!int)"
    r"|than|over|under|above|below|least|most|except|plus de|moins de|au moins|au plus)"
    r"\W+(?:an? )?\d|[<>≤≥≠^√!]\s*\d|\d(?:e[+-]?\d|k\b)|\d or (?:more|less|fewer)"
)
_ARTICLES = word_set("one un une")  # perhaps no number at all, as in "one has 5"
_DIGITS = r"(?:\d+(?:[.,]\d+)*|(?<![\w.,])[.,]\d+)"
_NUMBER = re.compile(
    rf"(?P<minus>(?<![\w%)])-)?(?:(?P<whole>\d+) (?:and |et )?(?=\d+/\d))?(?P<top>{_DIGITS})"
    rf"(?:(?P<by> ?[/÷] ?|(?: [a-z]+)?? ?(?:out ?of|of|in|sur) (?:the |every |les )?)"
    rf"(?P<bottom>{_DIGITS}))?(?P<percent> ?%)?"
)
_SUM = re.compile(r"[\d%)] ?(?:[-+*x×]|plus|minus|moins|times|fois) ?[\d(]|/.*/")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
LONGEST = 200


class Numeral(NamedTuple):
    """One thing that was perhaps meant."""

    value: Fraction
    last_place: Fraction = Fraction(0)  # 1/100 for 0.67 and for 67%; 0 if it cannot be rounded
    plain: bool = True  # no fraction and no percent sign
    part: Fraction | None = None  # the 4 of "4 out of 12"


def numerals(text: str) -> list[Numeral]:
    """The likeliest meaning first. None, if there is no number or there are rival ones."""
    if len(text) > LONGEST:
        return []
    text = _in_digits(text)
    if _HEDGE.search(text):
        return []
    # In "13 + 8 = 21" and "IQR = 36", the answer is the side with nothing left to work out.
    sides = [side for side in re.split("[=≈]", text) if re.search(r"\d", side)]
    results = [side for side in sides if not _SUM.search(side)]
    if len(sides) > 1:
        results = [side for side in results if len(_NUMBER.findall(side)) == 1]
    found = [_meanings(number) for side in results for number in _NUMBER.finditer(side)]
    if not found or not all(found):
        return []
    if len(sides) > 1 and len(found) == len(results) and not found[0][0].plain:
        return found[-1]  # 7478/761 = 10
    first = found[0][0]
    agree = all(is_about(one, first.value) or is_about(first, one.value) for one, *_ in found)
    return found[0] if agree else []


def is_about(numeral: Numeral, right: Fraction | float, within: float = 0) -> bool:
    """Near enough; or rounded or cut short to two figures or more, as 0.67 and 0.66 are for 2/3."""
    gap, place = abs(numeral.value - Fraction(right)), numeral.last_place
    if gap <= within + 1e-9:
        return True
    cut_short = abs(numeral.value) < abs(Fraction(right)) and gap < place - 1e-9
    return abs(numeral.value) >= 10 * place and (gap <= place / 2 + 1e-9 or cut_short)


def as_percent(numeral: Numeral) -> Numeral:
    """A bare 75, where a share was asked for."""
    return Numeral(numeral.value / 100, (numeral.last_place or Fraction(1)) / 100, False)


def whole(text: str) -> int | None:
    """A count, which may be in tally marks."""
    if re.fullmatch(r"[| ]*\|[| ]*", text):
        return text.count("|")
    counts = (n.value if n.part is None else n.part for n in numerals(text))
    return next((int(n) for n in counts if n.denominator == 1 and 0 <= n < 10**9), None)


def _meanings(number: re.Match[str]) -> list[Numeral]:
    sign, hundred = -1 if number["minus"] else 1, 100 if number["percent"] else 1
    tops = _decimals(number["top"])
    if number["bottom"] is None:
        return [
            Numeral(sign * top / hundred, Fraction(place or hundred > 1) / hundred, hundred == 1)
            for top, place in tops
        ]
    return [
        Numeral(
            sign * (int(number["whole"] or 0) + top / bottom) / hundred,
            plain=False,
            part=None if number["by"].strip() in "/÷" else sign * top,
        )
        for top, _ in tops[:1]
        for bottom, _ in _decimals(number["bottom"])[:1]
        if bottom
    ]


def _decimals(digits: str) -> list[tuple[Fraction, Fraction]]:
    """Each value with its last place. "1,500" has two: it is one and a half in French."""
    spellings = [digits.replace(",", "")] if _THOUSANDS.fullmatch(digits) else []
    if len(re.findall("[.,]", digits)) < 2 and not (spellings and digits.endswith(",000")):
        spellings.append(digits.replace(",", "."))
    places = (len(spelling.partition(".")[2]) for spelling in spellings)
    return [
        (Fraction(spelling), Fraction(bool(count), 10**count))
        for spelling, count in zip(spellings, places, strict=True)
    ]


def _in_digits(text: str) -> str:
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", re.sub("[²³]", "^2", text))
    text = fold(unicodedata.normalize("NFKC", text)).replace("⁄", "/")
    text = re.sub(r"(?<=[a-z])-(?=[a-z])|\bq[1-3]\b", " ", text)  # Q3 names a quartile
    text = re.sub(r"\b(?:per ?cent|pour ?cent)\b|(?<=\d)(?:per|pour) ?cent\b", "%", text)
    text = re.sub(r"\b(twen|thir|for|fif|six|seven|eigh|nine)ty(?=[a-z])", r"\1ty ", text)
    text = re.sub(r"\b[1-9]\d{0,2}(?: \d{3})+\b", lambda run: run[0].replace(" ", ""), text)
    text = re.sub(r"\b(\d+/\d+)ths?\b", r"\1", text)
    words = re.findall(r"[a-z]+|\d+|.", text)
    others = [w for w in words if w.isdigit() or (w in _SMALL and w not in _ARTICLES)]
    if others:
        stray = r"\b(?:one|une?)\b(?= (?!%|out|of|in|sur|point|and|et|chance|over)([a-z]+))"
        text = re.sub(stray, lambda m: m[0] if _is_number_word(m[1]) else "a", text)
    number_word = "|".join(sorted([*_SMALL, *_LARGE], key=len, reverse=True))
    run = rf"\b(?:{number_word})\b(?: (?:and |et )?(?:{number_word})\b)*"
    text = re.sub(rf"(?:\b\d+ (?=(?:{'|'.join(_LARGE)})\b))?{run}", _spelled, text)
    text = re.sub(r"(?:(\d+) )?\b(?:point|virgule) (\d+(?: \d\b)*)", _pointed, text)
    text = re.sub(rf"(?:\b(\d+|an?) )?\b({'|'.join(_PARTS)})s?\b", _part, text)
    text = re.sub(r"(?<=\d) over (?=\d)", "/", text)
    return re.sub(r"\b(?:negative|^minus|^moins) (?=\d)", "-", text)


def _is_number_word(word: str) -> bool:
    return word in _SMALL or word in _LARGE or word.removesuffix("s") in _PARTS


def _spelled(run: re.Match[str]) -> str:
    """Words that cannot be one number, as in "two three", stay several."""
    numbers: list[int] = []
    done = group = 0
    room = None  # the next small word must be less than this
    words = re.sub("quatre vingts?", "eighty", run[0]).split()
    for word in (word for word in words if word not in ("and", "et")):
        if word in _LARGE:
            group, room = (group or 1) * _LARGE[word], _LARGE[word]
            done, group = (done + group, 0) if room > 100 else (done, group)
            continue
        value = int(word) if word.isdigit() else _SMALL[word]
        if room is not None and value >= room:
            numbers.append(done + group)
            done = group = 0
        group += value
        room = 20 if value in (60, 80) else 10 if value >= 20 or word == "dix" else 0
    return " ".join(map(str, [*numbers, done + group]))


def _pointed(found: re.Match[str]) -> str:
    return f"{found[1] or 0}.{found[2].replace(' ', '')}"


def _part(found: re.Match[str]) -> str:
    return f"{found[1] if (found[1] or '').isdigit() else 1}/{_PARTS[found[2]]}"
