"""What a report is marked against: a lesson's own rubric, or else the achievement chart's."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from seasonkit.core.i18n import LANGUAGES, N_, _, speaking
from seasonkit.core.spelling import fold

RUBRIC = "rubric: "  # before a criterion's name, in a question's place
_CATEGORIES = (
    N_("Knowledge and understanding"),
    N_("Thinking"),
    N_("Communication"),
    N_("Application"),
)


class Criterion(NamedTuple):
    id: str  # from its name, so that its levels follow it if the rubric is put in another order
    name: str
    levels: tuple[str, ...] = ()  # what each looks like, if the rubric says


def criteria(rubric: Sequence[Sequence[str]], remarked: Iterable[str]) -> tuple[Criterion, ...]:
    """One that has left the rubric stays for as long as its id is among those `remarked` on."""
    rows = rubric or [[_(name)] for name in _CATEGORIES]
    found = {}
    for name, *levels in rows:
        key = RUBRIC + _in_english().get(fold(name), name)
        found[key] = Criterion(key, name, tuple(levels))
    for key in sorted(key for key in remarked if key.startswith(RUBRIC) and key not in found):
        name = key.removeprefix(RUBRIC)
        found[key] = Criterion(key, _(name) if name in _CATEGORIES else name)
    return tuple(found.values())


@cache
def _in_english() -> dict[str, str]:
    """So that a level given in one language is there in the other."""
    names: dict[str, str] = {}
    for code in LANGUAGES:
        with speaking(code):
            names |= {fold(_(name)): name for name in _CATEGORIES}
    return names
