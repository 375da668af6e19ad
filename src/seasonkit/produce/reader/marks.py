"""What the marks in a grid mean. Some depend on which other marks the sheet uses."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from seasonkit.core.spelling import fold, plain_number, word_set

YES, NO = "yes", "no"

_TICKS = word_set("✓ ✔ ☑ ✅ √ 🗸 🗹 \uf0fc")
_EXES = word_set("x xx xxx ×")
_CROSSES = word_set("✗ ✘ ✕ ✖ ❌ ❎ ☒")
_HOLLOW = word_set("○ ◯ ⚪ □ ⬜ ☆")
_MEANINGS = {
    YES: "1 1,0 y yes oui true vrai ok + * • · ● ⚫ ⬤ ■ ▪ ◼ ⬛ █ ◆ ★ ⭐ 🟢 🟩 in in_season "
    "available peak fresh harvest en_saison de_saison disponible frais recolte pleine_saison",
    NO: "0 0,0 n no non false faux - -- --- . ☐ n/a none out out_of_season not_in_season "
    "nothing rien closed off_season unavailable not_available hors_saison non_disponible",
    "field": "field outdoor outdoors champ au_champ plein_champ",
    "storage": "storage stored store cold_storage entrepot entreposage entrepose conservation",
    "indoors": "indoors indoor greenhouse hothouse glasshouse serre en_serre interieur",
}
_SURE = {
    mark.replace("_", " "): meaning
    for meaning, marks in _MEANINGS.items()
    for mark in marks.split()
} | dict.fromkeys(_TICKS, YES)
_UNSURE = _EXES | _CROSSES | _HOLLOW | word_set("o t v f ? maybe peut-etre")
_KEY = re.compile(r"(?:^|[\s,;:(])(\S) ?(?:=|means) ?([^,;.=()]+?)(?=$|[,;.()]| \S ?=)")
_DENIAL = re.compile(r"not|no\b|out|off|unavail|non\b|pas|hors")


@lru_cache(maxsize=1024)
def _plain(text: str) -> str:
    if text == "ü":  # a tick, in the Wingdings font
        return "✓"
    mark = plain_number(fold(text).removeprefix("'"))
    return (mark.rstrip(".*") or mark) if mark[:1].isalpha() else mark


def _is_food(mark: str) -> bool:
    pictures = (("🌰", "🍓"), ("🥑", "🥭"), ("🧄", "🧅"), ("🫐", "🫛"))
    return len(mark) == 1 and any(first <= mark <= last for first, last in pictures)


def is_mark(text: str) -> bool:
    mark = _plain(text)
    return mark in _SURE or mark in _UNSURE or _is_food(mark)


def sure_meaning(text: str) -> str | None:
    """YES, NO, "field", "storage" or "indoors", for a mark that always means the same."""
    return _SURE.get(_plain(text))


class Marks:
    """The meaning of each mark in one sheet, given every row's marks ("" for an empty cell)."""

    def __init__(self, rows: Iterable[Sequence[str]], key: Iterable[str] = ()) -> None:
        """`key` is any text that may explain the marks, as "S = storage" does."""
        by_row = {frozenset(map(_plain, row)) for row in rows}
        used: frozenset[str] = frozenset().union(*by_row)
        noes = {mark for mark in used if not mark or _SURE.get(mark) == NO}
        yeses = {mark for mark in used - noes if mark in _SURE or _is_food(mark)}
        self._used = used
        self._meanings = {"": NO, **dict.fromkeys(yeses, YES), **_SURE}

        # Beside ticks, or with no other way to say no, an x may well be a cross.
        with_x = [row for row in by_row if row & _EXES]
        beside_ticks = any(row & _TICKS for row in with_x)
        only_contrast = (
            yeses and not any(row & noes for row in with_x) and any(row & yeses for row in with_x)
        )
        if not beside_ticks and not only_contrast:
            self._means(YES, _EXES)
        if yeses:
            self._means(NO, _CROSSES)
        elif "☐" in used:
            self._means(YES, "☒")
        if yeses and "" not in used:
            self._means(NO, _HOLLOW)
        if used - {""} <= {"o", "n"} and "n" in used:  # oui, non
            self._means(YES, "o")
        if used - {""} in ({"t", "f"}, {"v", "f"}):  # true or vrai, false or faux
            self._means(YES, "tv")
            self._means(NO, "f")
        for mark, said in (pair for text in key for pair in _KEY.findall(text[:200].lower())):
            if not _DENIAL.match(said):
                if meaning := sure_meaning(said):
                    self._meanings.setdefault(_plain(mark), meaning)
            elif self._meanings.get(_plain(mark)) != NO:
                self._meanings.pop(_plain(mark), None)

    def _means(self, meaning: str, marks: Iterable[str]) -> None:
        self._meanings.update(dict.fromkeys(marks, meaning))

    def uses(self, *meanings: str) -> bool:
        """Whether any mark in the sheet has one of these meanings."""
        return any(self._meanings.get(mark) in meanings for mark in self._used if mark)

    def meaning(self, text: str) -> str | None:
        """YES, NO, "field", "storage" or "indoors"; None where it would be a guess."""
        return self._meanings.get(_plain(text))
