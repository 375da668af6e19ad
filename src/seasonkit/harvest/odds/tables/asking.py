"""Work out a student's table, by asking her function for every choice. Only her own kernel does."""

import random
import sys
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from time import monotonic
from types import FrameType
from typing import Any

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _, number
from seasonkit.core.progress import progress_bar
from seasonkit.core.student_code import last_own_line, name_of
from seasonkit.core.student_output import first_lines_only
from seasonkit.core.time_limit import TimeUp, within
from seasonkit.harvest.odds.dice import Array
from seasonkit.harvest.odds.tables.small_game import Dilemma, SmallGame
from seasonkit.harvest.odds.tables.table import BYTES, NO_CHOICE, PICKS, blank_table
from seasonkit.harvest.position import PASS, Move, Pass

BATCH, PATIENCE = 200, 5  # so many choices may take so many seconds
MOST_SECONDS = 120  # for them all
_ODDS = str(Path(__file__).parents[1])  # the coach, the solvers and the simulator


class NoTable(Refusal):
    """Why a function cannot be entered, and the choice at which that showed."""

    def __init__(self, problem: str, choice: Dilemma | None = None) -> None:
        super().__init__(problem)
        self.choice = choice


class Unwritten(NoTable):
    """The function is still as it was handed out."""


class _Peeked(BaseException):
    """Not an Exception, so that it passes through the kit's own handlers."""


def table_of(strategy: Callable[..., Any], game: SmallGame) -> Array:
    """Each choice is asked for twice, the second time in a jumbled order.

    A function that rolls dice of its own, or remembers its earlier calls, then gives itself away.
    """
    asker, places = _Asker(strategy, game), [*game.choices]
    rounds = [(places, True), (random.Random(0).sample(places, len(places)), False)]
    batches = [(batch, watched) for order, watched in rounds for batch in _batches(order)]
    deadline = monotonic() + MOST_SECONDS
    words = _("Asking your function for its {count} choices").format(count=number(len(places)))
    with first_lines_only(name_of(strategy)), progress_bar(lambda: words) as show:
        for done, (batch, watched) in enumerate(batches):
            try:
                within(PATIENCE, partial(asker.ask, batch, watched))
            except TimeUp as stop:
                problem = _(
                    "Your function was still running after {seconds} seconds. "
                    "Is there a loop that never ends?"
                )
                raise asker.fault(problem.format(seconds=PATIENCE), stop.where) from None
            except NoTable:
                raise
            except Exception as error:
                raise asker.crash(error) from None
            if monotonic() > deadline:
                slow = _("Your function is too slow: it has {seconds} seconds for {count} choices.")
                raise NoTable(slow.format(seconds=MOST_SECONDS, count=number(len(places))))
            show(done / len(batches))
    return asker.table


def pick_in_words(pick: Move | Pass) -> str:
    """As she would write it."""
    return "harvest.PASS" if pick == PASS else repr(pick)


def _batches(places: list[int]) -> Iterator[list[int]]:
    return (places[at : at + BATCH] for at in range(0, len(places), BATCH))


class _Asker:
    def __init__(self, strategy: Callable[..., Any], game: SmallGame) -> None:
        self._strategy, self._choices = strategy, game.choices
        self.table = blank_table(game.rules)
        self._asked = self._first = next(iter(game.choices.values()), None)
        self._peeked: str | None = None  # the line that did

    def ask(self, places: list[int], watched: bool) -> None:
        for place in places:
            position, _roll, moves = self._asked = self._choices[place]
            sys.setprofile(self._watch if watched else None)
            try:
                answer = self._strategy(position, [*moves])
            except _Peeked:
                answer = None
            finally:
                sys.setprofile(None)
            if self._peeked is not None:  # even if she caught it
                problem = _(
                    "Your function asks the kit’s coach, solver or simulator. "
                    "In a tournament, the thinking has to be your own."
                )
                raise self.fault(problem, self._peeked)
            pick = self._legal(answer, self._asked)
            if (before := self.table[place]) not in (NO_CHOICE, BYTES[pick]):
                problem = _(
                    "Your function gave two answers here: {first}, and then {second}. It must not "
                    "use random, or remember its earlier calls. Look only at position and moves."
                )
                first, second = pick_in_words(PICKS[before]), pick_in_words(pick)
                raise self.fault(problem.format(first=first, second=second))
            self.table[place] = BYTES[pick]

    def fault(self, problem: str, line: str = "") -> NoTable:
        where = _("It was on this line: {line}").format(line=line)
        return NoTable(f"{problem}\n{where}" if line else problem, self._asked)

    def crash(self, error: Exception) -> NoTable:
        if "ellipsis" in str(error):
            return _unwritten()
        told = f"{'ValueError' if type(error) is Refusal else type(error).__name__}: {error!s:.300}"
        problem = _("Your function stopped with {error}").format(error=told)
        return self.fault(problem, last_own_line(traceback.walk_tb(error.__traceback__)))

    def _watch(self, frame: FrameType, event: str, _value: object) -> None:
        """Whatever name or helper it goes by, a call into the odds runs one of their files."""
        if event == "call" and frame.f_code.co_filename.startswith(_ODDS):
            self._peeked = last_own_line(reversed([*traceback.walk_stack(frame)]))
            raise _Peeked

    def _legal(self, answer: object, choice: Dilemma) -> Move | Pass:
        if isinstance(answer, tuple) and answer in choice.moves:
            return choice.moves[choice.moves.index(answer)]
        if isinstance(answer, str) and answer == PASS:
            if choice.position.may_pass(choice.roll):
                return PASS
            raise self.fault(_("Your function passed here, but a pick in your own garden fits."))
        if answer is ... or (answer is None and choice is self._first):
            raise _unwritten()
        if answer is None:
            raise self.fault(_("Your function returned nothing here. Is a return missing?"))
        problem = _("Your function returned {answer}, which is not one of its moves here.")
        raise self.fault(problem.format(answer=f"{answer!r:.100}"))


def _unwritten() -> NoTable:
    return Unwritten(_("Replace each ... with your own code, and remember to return the result."))
