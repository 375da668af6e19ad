"""Whether a result is the one that was wanted, and if not, where it first differs.

A list, a tuple and an array are alike. Sets, dictionaries and a table's columns have no order.
"""

import math
from fractions import Fraction
from typing import NamedTuple

from seasonkit.core.i18n import N_, _
from seasonkit.questions.cases.plain import Plain, amount_of, rank, shown

_ROUNDING = Fraction(1, 10**9)  # of the amount, or of a thousandth if it is smaller

_NUMBER, _TEXT, _LIST = N_("a number"), N_("text"), N_("a list")
_MARKED = {
    "tuple": _LIST,
    "set": N_("a set"),
    "dict": N_("a dictionary"),
    "series": N_("a Series"),
    "table": N_("a DataFrame"),
}


class Difference(NamedTuple):
    path: str  # as Python would reach it: [2]['name']
    got: Plain
    wanted: Plain

    def in_words(self) -> str:
        """What is hard to see from the two results alone. It may be nothing."""
        where = self.path and _("At {place}, it has {got} in place of {wanted}.").format(
            place=self.path, got=shown(self.got, 80), wanted=shown(self.wanted, 80)
        )
        return " ".join(filter(None, [where, _how(self.got, self.wanted)]))


def difference(got: Plain, wanted: Plain, within: float = 0, path: str = "") -> Difference | None:
    here = Difference(path, got, wanted)
    if _kind(got) != _kind(wanted):
        return here
    if (ours := amount_of(got)) is not None and (theirs := amount_of(wanted)) is not None:
        return None if _is_near(ours, theirs, within) else here
    parts, wanted_parts = _parts(got), _parts(wanted)
    if parts is None or wanted_parts is None:
        return None if got == wanted else here
    if _kind(wanted) == _MARKED["table"] and not wanted["numbered"]:
        parts.insert(0, (".index", got["labels"]))
        wanted_parts.insert(0, (".index", wanted["labels"]))
    if len(parts) != len(wanted_parts):
        return here
    for (name, part), (wanted_name, wanted_part) in zip(parts, wanted_parts, strict=True):
        if difference(name, wanted_name):
            return here
        step = name if name == ".index" else f"[{shown(name, 40)}]"
        if found := difference(part, wanted_part, within, path + step):
            is_whole = _is_shuffled(got, wanted) or _kind(got) == _MARKED["set"]
            return here if is_whole else found
    return None


def _is_near(got: Fraction | float, wanted: Fraction | float, within: float) -> bool:
    """Whole numbers and fractions are exact. A float is allowed its rounding."""
    floats = [one for one in (got, wanted) if isinstance(one, float)]
    if not all(map(math.isfinite, floats)):
        return str(got) == str(wanted)
    rounding = _ROUNDING * max(abs(Fraction(wanted)), Fraction(1, 1000)) if floats else 0
    return abs(Fraction(got) - Fraction(wanted)) <= rounding + Fraction(str(within))


def _kind(value: Plain) -> str:
    if amount_of(value) is not None:
        return _NUMBER
    if isinstance(value, dict):
        marked = (kind for mark, kind in _MARKED.items() if mark in value)
        return next(marked, None) or str(value.get("object") or value.get("of") or value["other"])
    return {str: _TEXT, list: _LIST, bool: N_("True or False")}.get(type(value), "None")


def _parts(value: Plain) -> list[tuple[Plain, Plain]] | None:
    """Each with its place, key or label, in the order in which they are compared."""
    match value:
        case list(parts) | {"tuple": parts}:
            return list(enumerate(parts))
        case {"set": parts}:
            return list(enumerate(sorted(parts, key=rank)))
        case {"dict": pairs} | {"table": pairs} | {"fields": pairs}:
            return sorted(((name, part) for name, part in pairs), key=lambda pair: rank(pair[0]))
        case {"series": pairs}:
            return [(label, part) for label, part in pairs]
    return None


def _rows(value: Plain) -> list[Plain]:
    """What has an order, and could have had another."""
    match value:
        case list(rows) | {"tuple": rows} | {"series": rows}:
            return list(rows)
        case {"table": _, "labels": labels, "numbered": numbered}:
            columns = [*[labels] * (not numbered), *(part for _name, part in _parts(value) or ())]
            return [[*row] for row in zip(*columns, strict=True)]
    return []


def _is_shuffled(got: Plain, wanted: Plain) -> bool:
    ours, theirs = ([*map(rank, _rows(one))] for one in (got, wanted))
    return ours != theirs and sorted(ours) == sorted(theirs)


def _how(got: Plain, wanted: Plain) -> str:
    kind, wanted_kind = _kind(got), _kind(wanted)
    if kind != wanted_kind:
        words = _("It should be {wanted}, and not {got}.")
        return words.format(wanted=_named(wanted_kind), got=_named(kind))
    if kind == _TEXT and "".join(got.casefold().split()) == "".join(wanted.casefold().split()):
        return _("Look at the capitals and the spaces.")
    if _is_shuffled(got, wanted):
        return _("All of it is there, but in another order.")
    names, wanted_names = ([name for name, _part in _parts(one) or ()] for one in (got, wanted))
    if len(names) != len(wanted_names) and kind != _MARKED["table"]:
        words = _("Its length is {got}, and should be {wanted}.")
        return words.format(got=len(names), wanted=len(wanted_names))
    if kind in (_MARKED["dict"], _MARKED["series"], _MARKED["table"]):
        words = _("It has {got}, and should have {wanted}.")
        return words.format(got=shown(names), wanted=shown(wanted_names))
    return ""


def _named(kind: str) -> str:
    """A class keeps its own name in every language."""
    return _(kind) if " " in kind or kind == _TEXT else kind
