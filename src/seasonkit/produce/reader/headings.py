"""What a heading says: a role such as "name" or "start", or the months of its column."""

import re
from functools import lru_cache

from seasonkit.core.spelling import word_set, words_in
from seasonkit.produce.calendar import SOURCES
from seasonkit.produce.months import MONTHS, WHOLE_NAMES, month_named
from seasonkit.produce.reader.marks import sure_meaning
from seasonkit.produce.reader.spans import dated_month, months_if_any, remarks_in, seasons_in

# A heading takes the first role that one of its words gives it: "harvest start" is a start.
_ROLES = {
    "other time": "planting sow sowing seeding transplant bloom flowering peak best semis "
    "plantation floraison pointe",
    "other": "note notes comment comments remarque remarques price prix "
    "latin scientific botanical scientifique farm farmer student ferme id code length duration "
    "duree days jours count total",
    "hemisphere": "hemisphere",
    "region": "region province",
    "french": "french francais fr",
    "start": "start starts starting begin begins beginning first from debut premier de du",
    "end": "end ends ending finish stop last to until till through fin dernier a au jusqu",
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


def headed_source(text: str) -> str | None:
    """The source that a heading such as "Storage start" names."""
    return next((m for word in heading_words(text) if (m := sure_meaning(word)) in SOURCES), None)


@lru_cache(maxsize=1024)
def named_month(text: str) -> int | None:
    """The month in a heading: "Jan", "Jan 2025", "Jan / janv.", "June (late)" or a date."""
    if month := dated_month(text):
        return month
    months = months_if_any(re.sub(r"[()]", "/", text)) if re.search("[A-Za-z]", text) else ()
    if not months and remarks_in(text):
        months = months_if_any(text)
    return min(months) if len(months) == 1 else None


def named_period(text: str, hemisphere: str = "north") -> frozenset[int]:
    """The months of a heading such as "Sep/Oct", "Spring (Apr-May)" or "Spring crops"."""
    season, _bracket, said = text.partition("(")
    season = " ".join(word for word in season.split() if role_of(word) not in ("name", "months"))
    if seasons_in(season):
        return months_if_any(said.rstrip(")")) or seasons_in(season, hemisphere)
    return months_if_any(text) if any(map(str.isalpha, text)) else frozenset()


def run_of_months(texts: dict[int, str]) -> dict[int, int]:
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
        return month in (month_named(letters), dated_month(text))
    return any(re.match(".*".join(letters), names[month - 1]) for names in WHOLE_NAMES)
