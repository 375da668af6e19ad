"""Numbers in English and French words, rewritten in digits. Other words are left as they are."""

import re


def _counting(words: str, first: int, step: int = 1) -> dict[str, int]:
    return {w: first + step * n for n, same in enumerate(words.split()) for w in same.split("/")}


_UNITS = (
    _counting("zero/none/nothing one two three four five six seven eight nine ten eleven", 0)
    | _counting("twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 12)
    | _counting("aucun/aucune un/une deux trois quatre cinq six sept huit neuf dix onze", 0)
    | _counting("douze treize quatorze quinze seize dixsept dixhuit dixneuf", 12)
)
_TENS = (
    _counting("twenty thirty forty/fourty fifty sixty seventy eighty ninety/ninty", 20, 10)
    | _counting("vingt trente quarante cinquante soixante", 20, 10)
    | {"quatrevingt": 80}
)
_LARGE = {"hundred|cents?": 100, "thousand|mille": 1000, "millions?": 10**6}
_PARTS = {"half|halves|demie?s?|moitie": 2, "tiers": 3, "quarters?|quarts?": 4}
_ORDINALS = {"fif": "five", "eigh": "eight", "nin": "nine", "twelf": "twelve", "cinqu": "cinq"}
_ORDINALS |= {"neuv": "neuf", "hundred": "100", "cent": "100", "thousand": "1000", "mill": "1000"}
_SMALL = r"\b(?:({0})(?: ?(?:et )?({1}))?|({1}))\b".format("|".join(_TENS), "|".join(_UNITS))


def in_digits(words: str) -> str:
    """The words are folded, with one space between them: "one thirty sixth" gives "1 / 36"."""
    words = re.sub(r"\bthirds?\b", "3 th", words)
    words = re.sub(r"\b([a-z]+)(?:th|ieme)s?\b", _ordinal, words)
    words = re.sub(r"\b(dix) (sept|huit|neuf)\b|\b(quatre) (vingt)s?\b", r"\1\2\3\4", words)
    words = re.sub(_SMALL, _small, words)
    for names, size in _LARGE.items():
        words = _times(words, names, size)
    words = re.sub(r"(?:(\d+) )?\b(?:point|virgule) (\d+(?: \d\b)*)", _pointed, words)
    for names, size in _PARTS.items():
        words = re.sub(rf"(?<!\d )\b(?:{names})\b", f"1 / {size}", words)
        words = re.sub(rf"\b(?:{names})\b", f"/ {size}", words)
    words = re.sub(r"\ban? (?=\d+ th\b)", "1 ", words)
    return re.sub(r"(?<=\d) (?:/ )?(\d+) (?:th|rd|e|i?eme)s?\b", r" / \1", words)


def _ordinal(found: re.Match[str]) -> str:
    stem = _ORDINALS.get(found[1], re.sub("tie$", "ty", found[1]))
    number = next((s for s in (stem, f"{stem}e") if s.isdigit() or s in _UNITS | _TENS), None)
    return f"{number} th" if number else found[0]


def _small(found: re.Match[str]) -> str:
    """Words that cannot be one number, as in "twenty ten", are left."""
    tens, rest = _TENS.get(found[1], 0), _UNITS.get(found[2] or found[3], 0)
    fits = rest < 10 or found[1] in (None, "soixante", "quatrevingt")
    return str(tens + rest) if fits else found[0]


def _times(words: str, names: str, size: int) -> str:
    rest = rf"(?: (?:and |et )?(\d{{1,{len(str(size)) - 1}}})(?!\S))?"
    return re.sub(
        rf"(?<!\S)(?:(\d+) )?(?:{names})\b{rest}",
        lambda found: str(int(found[1] or 1) * size + int(found[2] or 0)),
        words,
    )


def _pointed(found: re.Match[str]) -> str:
    return f"{found[1] or 0}.{found[2].replace(' ', '')}"
