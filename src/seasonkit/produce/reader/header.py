"""Find the header among the titles, and the columns in it that are months."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from seasonkit.produce.months import MONTHS, WHOLE_NAMES, month_named
from seasonkit.produce.reader.kinds import known_kind
from seasonkit.produce.reader.marks import is_mark
from seasonkit.produce.reader.sheet import Row, text_at
from seasonkit.produce.reader.spans import dated_month, months_if_any
from seasonkit.produce.spelling import fold, word_set, words_in

SEARCHED_ROWS = 50
_SEARCHED_CELLS = 200

# A heading takes the first role that one of its words gives it: "harvest start" is a start.
_ROLES = {
    "other": "planting sow sowing seeding transplant bloom flowering peak best semis "
    "plantation floraison pointe note notes comment comments remarque remarques price prix "
    "latin scientific botanical scientifique farm farmer student ferme id code length duration "
    "duree days jours count total",
    "hemisphere": "hemisphere",
    "region": "region province",
    "french": "french francais fr",
    "start": "start starts starting begin begins beginning first from debut premier de du",
    "end": "end ends ending finish stop last to until through fin dernier a au jusqu",
    "months": "month months season seasons seasonality availability available harvest harvested "
    "when period mois saison saisons disponibilite disponible periode recolte quand inseason",
    "kind": "kind type category group class classification categorie genre sorte groupe famille",
    "name": "name names item items produce crop crops product products food foods commodity plant "
    "fruit fruits vegetable vegetables veg veggie veggies variety description ingredient nom noms "
    "produit produits aliment aliments culture cultures legume legumes article variete espece "
    "denree plante",
}
_ROLE_WORDS = {role: word_set(words) for role, words in _ROLES.items()}
_LINKS = word_set("de du a au to from")


@lru_cache(maxsize=1024)
def heading_words(text: str) -> tuple[str, ...]:
    """The words of "Start month", "start_month" or "StartMonth2"."""
    return tuple(words_in(re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", text[:80])))


def role_of(text: str) -> str | None:
    """What a heading says that its column holds."""
    words = [word for word in heading_words(text) if not word.isdigit()]
    # "From" and "Disponible de" are starts, but "Nom du produit" and "Months to buy" are not.
    telling = {word for word in words[:-1] if word not in _LINKS} | set(words[-1:])
    if words[1:] in (["month"], ["mois"]):
        telling.add(words[0])
    if len(words) > 6:
        return None
    return next((role for role, known in _ROLE_WORDS.items() if telling & known), None)


@dataclass(frozen=True)
class Header:
    """The header's cells, where it lies in the sheet's rows, and the month of each month column."""

    cells: Row
    first: int
    last: int
    months: dict[int, int]
    from_zero: bool = False

    @property
    def strength(self) -> int:
        return len(self.months) + sum(bool(role_of(cell.text)) for cell in self.cells.values())

    def columns(self, role: str) -> list[int]:
        return [
            column
            for column, cell in sorted(self.cells.items())
            if column not in self.months and role_of(cell.text) == role
        ]


def find_header(rows: list[Row]) -> Header | None:
    """The most telling row before the data starts, since a title can look like a header too."""
    best = None
    rows = [dict(sorted(row.items())[:_SEARCHED_CELLS]) for row in rows[:SEARCHED_ROWS]]
    for index, row in enumerate(rows):
        header = _as_header(row, index, index)
        if best and len(best.months) >= 3:
            break
        if best and not (header and _has_headings(header)) and _holds_data(row):
            break
        if header and index and _continues(rows[index - 1], row):
            header = _as_header(rows[index - 1] | row, index - 1, index) or header
        if header and (not best or header.strength >= best.strength):
            best = header
    return best


def _holds_data(row: Row) -> bool:
    return len(row) > 1 and any(months_if_any(c.text) or is_mark(c.text) for c in row.values())


def _has_headings(header: Header) -> bool:
    """False for an item whose months are in a cell each, as in: Oca, Jun, Jul, Aug."""
    months = [month for _column, month in sorted(header.months.items())]
    in_order = sum(after == before % 12 + 1 for before, after in pairwise(months))
    others = [cell.text for column, cell in header.cells.items() if column not in header.months]
    titled = not others or role_of(others[0]) == "name"
    return not months or (in_order >= 4 and titled)


def _continues(above: Row, row: Row) -> bool:
    """Whether the row finishes a header begun above it, as months under a wide "Season" do."""
    return any(
        role_of(cell.text) == "name" and text_at(row, column) in ("", cell.text)
        for column, cell in above.items()
        if len(above) > 1
    )


def _as_header(row: Row, first: int, last: int) -> Header | None:
    texts = {column: fold(cell.text) for column, cell in sorted(row.items())}
    first_text = next(iter(texts.values()))
    if known_kind(first_text) and not role_of(first_text):
        return None  # an item, with its months in a cell each
    numbers = [text for text in texts.values() if text.isdecimal()]
    if numbers == [str(n) for n in range(12)]:
        columns = [column for column, text in texts.items() if text.isdecimal()]
        return Header(row, first, last, dict(zip(columns, MONTHS, strict=True)), from_zero=True)
    named = {column: month for column, text in texts.items() if (month := named_month(text))}
    header = Header(row, first, last, _run_of_months(texts) | named)
    if len(set(header.months.values())) >= 3:
        return header
    if header.months:
        beside = [role_of(texts[column]) for column in texts if column not in header.months]
        exact = any(text in ("name", "nom") for text in texts.values())
        return header if exact and all(beside) else None
    timed = header.columns("months") or (header.columns("start") and header.columns("end"))
    wide = len(set(texts.values())) > 1 or min(row) > 1
    return header if timed and wide and not _holds_month(row) else None


def _holds_month(row: Row) -> bool:
    return any(months_if_any(cell.text) for cell in row.values())


def named_month(text: str) -> int | None:
    """The month in a heading: "Jan", "Jan 2025", "Jan / janv.", "early June" or a date."""
    if month := dated_month(text):
        return month
    months = months_if_any(re.sub(r"[()]", "/", text)) if re.search("[A-Za-z]", text) else ()
    return min(months) if len(months) == 1 else None


def _run_of_months(texts: dict[int, str]) -> dict[int, int]:
    """Headings that are months only by their order: J F M A M J, 1 2 3, or Ja Fe Mr."""
    best: dict[int, int] = {}
    for start in texts:
        for first in MONTHS:
            run = {}
            for step in range(12):
                month = (first - 1 + step) % 12 + 1
                if not _could_be(texts.get(start + step, ""), month):
                    break
                run[start + step] = month
            if len(run) > len(best):
                best = run
    numbered = any(texts[column][-1].isdecimal() for column in best)
    return best if len(best) >= (12 if numbered else 5) else {}


def _could_be(text: str, month: int) -> bool:
    if found := re.fullmatch(r"(?:m|month|mois)?[ _]?(\d\d?)|(\d\d?)/(\d\d?)/\d{2,4}", text):
        return str(month) in (part.removeprefix("0") for part in found.groups(""))
    letters = re.sub(r"\.\d?$", "", text)  # pandas tells two Js apart as J and J.1
    if len(letters) > 3 or not letters.isalpha():
        return month_named(letters) == month
    return any(re.match(".*".join(letters), names[month - 1]) for names in WHOLE_NAMES)
