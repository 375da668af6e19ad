"""Compare words however they were typed."""

import re
import unicodedata

MAX_NAME = 200  # characters

# Characters that pasting from a web page leaves behind, and that nobody can see.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_PLAIN = str.maketrans({"œ": "oe", "æ": "ae", "’": "'", "‘": "'", **dict.fromkeys("‐‑‒–—―−", "-")})


def tidy(text: str) -> str:
    """The same text without stray spaces, line breaks or invisible characters."""
    visible = _CONTROL.sub(" ", _INVISIBLE.sub("", text))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def fold(text: str) -> str:
    """Tidy, in lower case, without accents, and with plain dashes and apostrophes."""
    lower = tidy(text).casefold()
    if lower.isascii():
        return lower
    letters = unicodedata.normalize("NFKD", lower)
    return "".join(c for c in letters if unicodedata.category(c) != "Mn").translate(_PLAIN)


def words_in(text: str) -> list[str]:
    """The folded words and numbers, without punctuation."""
    return re.findall(r"[^\W_]+", fold(text))


def word_set(words: str) -> frozenset[str]:
    """A vocabulary, written as words with spaces between them."""
    return frozenset(words.split())


def name_key(name: str) -> str:
    """What two spellings of one item share. Accents count, since pâte is not pâté."""
    return unicodedata.normalize("NFKC", tidy(name)).casefold().replace("’", "'").removesuffix(".")


def plain_number(text: str) -> str:
    """7 for "7.0" or "7E+00", as programs write whole numbers; other text is left alone."""
    if re.fullmatch(r"\d\d?\.0+|\d(\.\d+)?e\+0[01]", text) and float(text).is_integer():
        return str(int(float(text)))
    return text
