"""A race that asks a function for each pick, and does as little else as it can.

It takes any die and any rows (`rules.has_standard_turns`). It keeps the game in plain variables,
makes a `Position` only to show it to the function, and remembers each garden's picks.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from seasonkit.harvest.faces import ANY, CROPS, Effect
from seasonkit.harvest.odds.exact.best import Best
from seasonkit.harvest.position import PASS, Garden, Move, Position, pieces_after
from seasonkit.harvest.rules import Rules
from seasonkit.harvest.strategies import Strategy, checked_move, failure

EMPTY = (0,) * len(CROPS)


@lru_cache(maxsize=2**13)
def picks_in(number: int, garden: Garden) -> dict[str, dict[Move, Garden]]:
    """For each crop and for the star: one garden's picks, and what each leaves of it."""
    picks: dict[str, dict[Move, Garden]] = {wanted: {} for wanted in (*CROPS, ANY)}
    for row, crop in enumerate(CROPS):
        if garden[row]:
            move, after = Move(number, crop), (*garden[:row], garden[row] - 1, *garden[row + 1 :])
            picks[crop][move] = picks[ANY][move] = after
    return picks


class QuickRace:
    def __init__(self, strategy: Strategy, rules: Rules) -> None:
        self.strategy, self.rules = strategy, rules
        self._die = [(roll, *rules.effects[roll]) for roll in rules.die]
        self._best = strategy if isinstance(strategy, Best) else None

    def run(
        self,
        start: tuple[Garden, ...],
        rolls: Iterator[int],
        draws: Iterator[float],
        *,
        planting: bool,
    ) -> tuple[tuple[Garden, ...], int]:
        """Play the planting or the harvest. Gives the gardens at its end, and its turns."""
        rules, die, best = self.rules, self._die, self._best
        strategy: Any = self.strategy
        sides, seats, covered = len(die), rules.seats, rules.winter_pieces
        make, fill = object.__new__, object.__setattr__
        gardens, left, winter, turns = [*start], sum(map(sum, start)), 0, 0
        plots = [picks_in(number, garden) for number, garden in enumerate(gardens)]
        plots += [picks_in(0, EMPTY)] * (4 - len(plots))
        finished = {rules.owner(at) for at, garden in enumerate(gardens) if garden == EMPTY}

        for side in rolls if left else ():
            if side == sides:
                continue  # a cocked die
            roll, picks, pieces, wanted, snowflake = die[side]
            while picks:
                a, b, c, d = plots
                if not (moves := [*a[wanted], *b[wanted], *c[wanted], *d[wanted]]):
                    break  # that colour is gone: roll again
                picks -= 1
                position = make(Position)  # with no checks, since legal turns keep it valid
                fill(
                    position,
                    "__dict__",
                    {
                        "gardens": tuple(gardens),
                        "winter": winter,
                        "player": turns % seats,
                        "rules": rules,
                        "planting": planting,
                    },
                )
                if best:
                    strategy = best.knowing(Effect(picks, pieces))
                try:
                    move = strategy(position, moves)
                except Exception as error:
                    raise failure(strategy, error, position, roll) from error
                try:
                    garden = plots[number := move[0]][wanted][move]
                except (TypeError, LookupError):  # a pass, or a mistake to explain
                    if (move := checked_move(strategy, move, position, roll)) == PASS:
                        picks = 0
                        continue
                    garden = plots[number := move[0]][wanted][move]
                gardens[number], plots[number] = garden, picks_in(int(number), garden)
                left -= 1
                if garden == EMPTY:
                    if not left:
                        return tuple(gardens), turns + 1
                    winter = pieces_after(winter, rules.finishing, rules)
                    finished.add(rules.owner(number))
            else:
                if pieces:
                    helped = snowflake and rules.snowflake_helps and turns % seats in finished
                    winter = pieces_after(winter, -pieces if helped else pieces, rules)
                    if winter == covered:
                        return tuple(gardens), turns + 1
                turns += 1
        return start, 0  # nothing was planted
