"""The words that may stand around a typed number, in English and French."""

import re

from seasonkit.core.spelling import fold, word_set
from seasonkit.questions.number_words import in_digits

DIGITS = r"\d+(?:[.,]\d+)*|(?<![\w.,])[.,]\d+"
GRAMMAR = rf"{DIGITS}|[-+/=]|out|of|and|or"  # with % and x, which may also be what is counted

# These say nothing about the number, wherever they stand.
_FILLER = word_set(
    """a the it its is are was were there that they i we my our think guess say got get have has
    had count counted answer total all about around approximately roughly exactly just only so maybe
    chance chances probability theoretical experimental iqr il ce sont est en le la les je ai on
    nous avons pense crois que compte ma notre reponse tout environ exactement seulement donc
    probabilite theorique experimentale " « » , . : ~"""
)
# Each pattern becomes the grammar's own word, in this order.
_SAYINGS = {
    r"fifty fifty|50 [-/] 50|cinquante cinquante|moitie moitie": "half",
    r"per ?cent|pour ?cent": "%",
    r"(?:times?|fois|x) (?:as often|as many|more often|more|plus souvent|plus)|times?|fois": "x",
    r"de plus": "more",
    r"out ?of|outta|sur|in every": "out",
    r"il y(?: en)? a|une(?= probabilite)|q 3 - q 1|^x|th(?:at|is) one": "",
    r"a peu pres|locale?s?|locaux|differente?s?": "",
    r"of|in|de|du|des": "of",
    r"over|divided by|divise par|[÷⁄]": "/",
    r"minus|take away|moins|negative": "-",
    r"plus": "+",
    r"[*×]": "x",
    r"equals?|makes?|egale?|font|≈": "=",
    r"ou": "or",
}
# What the course counts, by its other names. One is harmless only in a question that counts it.
_SAME = """food kind type item fruit aliment sorte variete, vegetable veggie legume, month moi,
    game partie jeu jeux, pair paire, outcome resultat issue, card carte, roll lancer,
    face side cote, winter hiver snowflake flocon, win won winning gagner"""
_THINGS = {name: names.split()[0] for names in _SAME.split(",") for name in names.split()}
IN_A_SHARE = word_set("x food game pair outcome card roll face winter win")


def usual_words(text: str, things: frozenset[str]) -> list[str]:
    """Numbers in digits, and other words by their usual names, with no filler."""
    # In capitals, the "cents" or "sixths" that a question counts are not read as numbers.
    words = (word.upper() if usual_name(word) in things else word for word in _plain(text).split())
    text = re.sub(r"\bet\b", "and", in_digits(" ".join(words))).lower()
    return [usual_name(word) for word in text.split() if word not in _FILLER]


def usual_name(word: str) -> str:
    singular = word.removesuffix("s") or word
    return _THINGS.get(singular, singular)


def counted(unit: str, prompt: str) -> frozenset[str]:
    """What a question counts: its unit, and what it asks "how many" of."""
    asked = re.search(r"(?:how many|combien of) ((?:more |fewer )?\S+(?: more)?)", _plain(prompt))
    words = f"{_plain(f'a {unit}')} {asked[1] if asked else ''}".split()
    named = (usual_name(word) for word in words if word[-1] == "s" or in_digits(word) == word)
    return frozenset(name for name in named if not re.fullmatch(GRAMMAR, name))


def _plain(text: str) -> str:
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text.replace("²", "squared").replace("³", "cubed"))
    text = re.sub(r"\bd'", "de ", fold(text).rstrip("!?. "))
    text = re.sub(r"(?<=[a-z])-(?=[a-z])|\b[cjl]'|'s\b|[“”]", " ", text)
    text = re.sub(r"\b[1-9]\d{0,2}(?: \d{3})+\b", lambda run: run[0].replace(" ", ""), text)
    text = re.sub(r"^p ?\((?:2 |two |deux )?([a-z ]+)\)", r"\1", text)  # P(Winter) = 1/6
    text = re.sub(r"(?<=[\d%]) \((.*)\)$", r" = \1", text)  # 1/6 (17%)
    text = " ".join(re.findall(rf"[^\W\d_]+|{DIGITS}|\S", text))
    for pattern, word in _SAYINGS.items():
        text = re.sub(rf"(?<!\S)(?:{pattern})(?!\S)", word, text)
    return " ".join(text.split())
