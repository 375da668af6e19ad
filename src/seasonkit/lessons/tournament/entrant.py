"""One strategy in a tournament: its exact chance, its choices, and those that cost it most."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from seasonkit.core.errors import whole_number
from seasonkit.core.i18n import _, number, percent
from seasonkit.core.screens.html import Html, tag
from seasonkit.harvest.display import choice_picture
from seasonkit.harvest.match import wording as says
from seasonkit.harvest.odds.dice import Array
from seasonkit.harvest.odds.tables.small_game import Judged, SmallGame
from seasonkit.harvest.position import Move, Pass

MOST_SHOWN = 12  # positions; with no limit, they would spell out best play
_COLUMNS = ("gardens", "winter", "player", "roll", "garden", "crop")


@dataclass(frozen=True)
class Shown:
    """A notebook's output, as a page and as plain words."""

    html: str
    words: str

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return self.words


class Entrant:
    """`code` is its function and helpers, as text."""

    def __init__(self, game: SmallGame, play: Array | None, code: str) -> None:
        self._game, self._play, self.code = game, play, code

    @cached_property
    def chance(self) -> float | None:
        """Of winning, with this strategy in every seat. None if it could not be entered."""
        return None if self._play is None else self._game.chance(self._play)

    @property
    def choices(self) -> pd.DataFrame:
        """A row for each choice that comes up in its games. A pass has no garden or crop."""
        rows = [
            (one.position.gardens, one.position.winter, one.position.player, one.roll, *pick)
            for one in self._judged
            for pick in [one.pick if isinstance(one.pick, Move) else (None, None)]
        ]
        table = pd.DataFrame(rows, columns=list(_COLUMNS), dtype=object)
        return table.astype({"winter": int, "player": int, "garden": "Int64"})

    def costliest(self, count: int = 3) -> Shown:
        """Pictures of the positions where it gives up most, counting how often each comes up."""
        count = whole_number("count", count, 1, MOST_SHOWN)
        if self._play is None:
            return _said(_("Enter a strategy that works, then run this cell again."))
        by_board: dict[object, Judged] = {}  # one slip is not shown again for each Winter piece
        for one in sorted(self._judged, key=_cost, reverse=True):
            if one.pick != one.best_pick:
                by_board.setdefault(one.position.gardens, one)
        if not (worst := [*by_board.values()][:count]):
            return _said(_("It gives up nothing: every one of its choices is best play."))
        heading = _(
            "These choices cost it most. Each percent is the chance of winning after that pick, "
            "with best play from then on."
        )
        row = tag("div", map(_figure, worst), style="display:flex;flex-wrap:wrap;gap:16px")
        lines = [f"{one.position.gardens} {' '.join(_captions(one))}" for one in worst]
        return Shown(tag("div", tag("p", heading), row), "\n".join([heading, *lines]))

    @cached_property
    def _judged(self) -> list[Judged]:
        return [] if self._play is None else [*self._game.judged(self._play)]

    def __repr__(self) -> str:
        chance = "" if self.chance is None else f"# {percent(self.chance, 1)}\n"
        return chance + self.code


def _cost(one: Judged) -> float:
    """Rounded, so that equals are in the same order on any computer."""
    return round(one.met * (one.best_chance - one.chance), 12)


def _said(words: str) -> Shown:
    return Shown(tag("p", words), words)


def _figure(one: Judged) -> Html:
    picks = {one.pick: False, one.best_pick: True}
    marks = {pick: good for pick, good in picks.items() if isinstance(pick, Move)}
    picture = choice_picture(one.position, one.roll, marks)
    captions = (tag("div", line) for line in _captions(one))
    return tag("div", picture, captions, style="flex:1 1 280px;max-width:22em")


def _captions(one: Judged) -> list[str]:
    digits = 1 if one.best_chance - one.chance >= 0.001 else 3
    met = _("It comes up {count} times in 1000 games.") if one.met >= 0.002 else _("It is rare.")
    return [
        f"✗ {_pick_in_words(one.pick, percent(one.chance, digits))}",
        f"✓ {_pick_in_words(one.best_pick, percent(one.best_chance, digits))}",
        met.format(count=number(1000 * one.met)),
    ]


def _pick_in_words(pick: Move | Pass, chance: str) -> str:
    if not isinstance(pick, Move):
        return _("Pass, with harvest.PASS: {chance}").format(chance=chance)
    words = _("{crop} in garden {garden}: {chance}")
    return words.format(crop=says.face(pick.crop).capitalize(), garden=pick.garden, chance=chance)
