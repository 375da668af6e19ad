"""Call a function with one case's arguments, in this kernel, and say what it did."""

import copy
import io
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any, NamedTuple

from seasonkit.core import time_limit
from seasonkit.core.i18n import number
from seasonkit.core.student_code import last_own_line, still_running
from seasonkit.lessons.exercises.cases import Arguments, as_data
from seasonkit.questions.cases.outcome import (
    ASKED,
    BOTTOMLESS,
    CHANGED,
    CRASHED,
    ENDLESS,
    EXITED,
    HUGE,
    Outcome,
)
from seasonkit.questions.cases.plain import TooBig, plain, shown
from seasonkit.questions.entries import LONGEST_WORDS, writable

_PRINTED, _DETAIL = 500, 200  # letters
_TO_READ = 30  # seconds


class Run(NamedTuple):
    outcome: Outcome
    printed: str  # the start of it


def run(function: Callable[..., Any], arguments: Arguments, seconds: float) -> Run:
    """It gets its own copy of them, so that one case cannot spoil the next."""
    own, printed = copy.deepcopy(arguments), _Start()

    def read(result: object) -> Outcome:
        for before, after in zip(arguments, own, strict=True):
            if (changed := as_data(after)) != as_data(before):
                return Outcome(trouble=CHANGED, detail=shown(changed))
        said = _short(" ".join(printed.text.split()), 60) if result is None else ""
        return Outcome(plain(result, LONGEST_WORDS), detail=said)

    try:
        with redirect_stdout(printed):
            result = time_limit.within(seconds, lambda: function(*own))
            # Her result may have methods of her own. But reading a large case is not her time.
            outcome = time_limit.within(_TO_READ, lambda: read(result))
    except KeyboardInterrupt as stop:
        raise still_running(stop) from None
    except Exception as error:
        outcome = trouble(error, seconds)
    is_huge = len(outcome.dump()) > LONGEST_WORDS
    return Run(Outcome(trouble=HUGE) if is_huge else outcome, printed.text)


def trouble(error: Exception, seconds: float) -> Outcome:
    """For whatever `time_limit.within` raised."""
    match error:
        case time_limit.TimeUp():
            limit = number(seconds, len(f"{seconds:g}".partition(".")[2]))
            return Outcome(trouble=ENDLESS, detail=limit, line=_short(error.where))
        case time_limit.AskedForInput():
            return Outcome(trouble=ASKED)
        case time_limit.Exited():
            return Outcome(trouble=EXITED)
        case RecursionError():
            return Outcome(trouble=BOTTOMLESS)
        case TooBig() | MemoryError():
            return Outcome(trouble=HUGE)
    told = f"{type(error).__name__}: {error}".strip(":. \n")
    line = last_own_line(traceback.walk_tb(error.__traceback__))
    return Outcome(trouble=CRASHED, detail=_short(told), line=_short(line))


def _short(text: str, longest: int = _DETAIL) -> str:
    return writable(text, longest) + "…" * (len(text) > longest)


class _Start(io.TextIOBase):
    """An endless loop may print, and must not fill the memory."""

    text = ""

    def write(self, more: str) -> int:
        if len(self.text) <= _PRINTED:
            self.text = _short(self.text + more, _PRINTED)
        return len(more)
