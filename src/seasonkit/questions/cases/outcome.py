"""What one call of a student's function did. It is handed in as JSON, which anyone may edit."""

import json
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from seasonkit.core.i18n import N_, _
from seasonkit.questions.cases.likeness import difference
from seasonkit.questions.cases.plain import Plain, shown
from seasonkit.questions.cases.tables import drawn
from seasonkit.questions.fields import dumped, loaded

CRASHED, ENDLESS, BOTTOMLESS, ASKED = "crashed", "endless", "bottomless", "asked"
EXITED, CHANGED, HUGE = "exited", "changed", "huge"


class _Words(NamedTuple):
    brief: str  # for a square of the grid
    what: str
    advice: str = ""


_TROUBLES = {
    CRASHED: _Words(N_("Crashed"), N_("{call} stopped with {detail}.")),
    ENDLESS: _Words(
        N_("Out of time"),
        N_("{call} was still running after {detail} s, so it was stopped."),
        N_("Does every loop get nearer to its end?"),
    ),
    BOTTOMLESS: _Words(
        N_("Never ends"),
        N_("{call} never stops calling itself."),
        N_("Is there a case for each way to end, and does every call get nearer to one?"),
    ),
    ASKED: _Words(
        N_("Asks for input"),
        N_("{call} asked for input()."),
        N_("Nobody is there to type. All that it needs is in its arguments."),
    ),
    EXITED: _Words(N_("Crashed"), N_("{call} tried to exit."), N_("End it with return.")),
    CHANGED: _Words(
        N_("Alters input"),
        N_("{call} changed what it was given, to {detail}."),
        N_("Leave that as it is, and work on a copy."),
    ),
    HUGE: _Words(
        N_("Gives too much"),
        N_("{call} gave far more than was wanted."),
        N_("Does something grow without end?"),
    ),
}


@dataclass(frozen=True)
class Outcome:
    result: Plain = None
    trouble: str = ""
    detail: str = ""  # of the trouble; or with no result, what was printed
    line: str = ""  # of her code, where the trouble was

    def is_like(self, other: "Outcome", within: float) -> bool:
        if self.trouble or other.trouble:
            ours, theirs = self.bare(), other.bare()
            return ours.trouble == theirs.trouble and (ours.trouble != CRASHED or ours == theirs)
        return not difference(self.result, other.result, within)

    def bare(self) -> "Outcome":
        """With nothing of the code that gave it. A crash is known by the kind of its error."""
        detail = self.detail.partition(":")[0] if self.trouble == CRASHED else self.detail
        return replace(self, detail=detail, line="")

    def in_words(self, call: str) -> str:
        if self.trouble:
            return _(_TROUBLES[self.trouble].what).format(call=call, detail=self.detail)
        if self.result is None and self.detail:
            words = _("{call} printed {printed}, but returned nothing.")
            return words.format(call=call, printed=self.detail)
        return _("{call} gave {result}.").format(call=call, result=shown(self.result))

    def in_brief(self) -> str:
        if self.trouble:
            return _(_TROUBLES[self.trouble].brief)
        return _("Only prints") if self.result is None and self.detail else ""

    def advice(self) -> str:
        """For one that is not right."""
        if self.trouble:
            words = _TROUBLES[self.trouble].advice
            where = self.line and "\n" + _("It had reached: {line}").format(line=self.line)
            return (words and _(words)) + where
        if self.result is not None:
            return ""
        return _("Use return in place of print.") if self.detail else _("Is a return missing?")

    def dump(self) -> str:
        return json.dumps(dumped(self), ensure_ascii=False, separators=(",", ":"), allow_nan=False)

    @staticmethod
    @lru_cache(maxsize=1024)  # a class has few different ones, and its grid reads them often
    def load(saved: str) -> "Outcome":
        """Reading it in each way that marking will finds any fault. Raises only ValueError."""
        try:
            outcome: Outcome = loaded(Outcome, json.loads(saved))
            outcome.in_words("")
            outcome.is_like(outcome, 0)
            drawn(outcome.result)
        except (TypeError, LookupError, AttributeError, RecursionError) as error:
            raise ValueError("This is not an outcome.") from error
        return outcome
