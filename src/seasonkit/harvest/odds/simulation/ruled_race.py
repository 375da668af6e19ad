"""A harvest under a house rule, which must be shown every turn as a `Turn` of two positions.

Like function_race.py, it remembers each garden's picks and does as little else as it can.
"""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

from seasonkit.harvest import house_rule
from seasonkit.harvest.faces import ANY, CROPS
from seasonkit.harvest.odds.simulation.function_race import EMPTY, picks_in
from seasonkit.harvest.position import PASS, Garden, Move, Position, Turn, pieces_after
from seasonkit.harvest.rules import Rules
from seasonkit.harvest.strategies import SIMPLE, Strategy, checked_move, failure, garden_order

_WATCHED = 200  # the first turns, in which the rule is checked for using `random` itself
_NO_PICKS: tuple[Move, ...] = ()
_new_turn = partial(tuple.__new__, Turn)  # twice as quick as calling the class


@lru_cache(maxsize=2**13)
def _plot(number: int, garden: Garden) -> dict[str, dict[Move, Garden]]:
    """`picks_in`, and as "plentiful" the star's pick under `strategies.first_that_fits`."""
    picks = picks_in(number, garden)
    return picks | {"plentiful": picks[CROPS[garden.index(max(garden))]]}


class RuledRace:
    def __init__(self, strategy: Strategy, rules: Rules) -> None:
        self.strategy, self.rules = strategy, rules
        self._die = [(roll, *rules.effects[roll]) for roll in rules.die]
        self._first = Position((rules.full_garden,) * rules.gardens, rules=rules)
        self._watching = _WATCHED
        # These three are only an order of gardens for each seat, so they need not be called.
        way = next((w for w in ("alone", "own_first", "together") if SIMPLE[w] is strategy), "")
        self._orders = [garden_order(way, rules, seat) for seat in range(rules.seats) if way]

    def run(
        self, start: tuple[Garden, ...], rolls: Iterator[int], draws: Iterator[float], **_race: bool
    ) -> tuple[tuple[Garden, ...], int]:
        """Gives the gardens at its end, and its turns. There is never a planting."""
        return self.run_from(self._first._with(start, 0, 0), rolls, draws)

    def run_from(
        self, before: Position, rolls: Iterator[int], draws: Iterator[float]
    ) -> tuple[tuple[Garden, ...], int]:
        """The same, from any position of a game that is not over."""
        rules, die, orders = self.rules, self._die, self._orders
        rule: Any = rules.after_turn
        sides, seats, covered = len(die), rules.seats, rules.winter_pieces
        turns, most_turns = 0, house_rule.most_turns(rules)
        gardens, plots, left = self._laid_out(before.gardens)
        winter, player = before.winter, before.player
        move: Any

        for side in rolls:
            if side == sides:
                continue  # a cocked die
            roll, picks, pieces, wanted, snowflake = die[side]
            move, earlier = None, _NO_PICKS
            while picks:
                a, b, c, d = plots
                if not (a[wanted] or b[wanted] or c[wanted] or d[wanted]):
                    break
                picks -= 1
                if move:
                    earlier += (move,)
                if orders:
                    move = PASS
                    for number in orders[player]:
                        if fitting := plots[number]["plentiful" if wanted == ANY else wanted]:
                            (move,) = fitting
                            break
                else:
                    now = before._with(tuple(gardens), winter, player) if earlier else before
                    move = self._choice(now, roll, [*a[wanted], *b[wanted], *c[wanted], *d[wanted]])
                if move is PASS:
                    break
                number = move[0]
                gardens[number] = garden = plots[number][wanted][move]
                plots[number] = _plot(number, garden)
                if not (left := left - 1):
                    return tuple(gardens), turns + 1
                if garden == EMPTY:
                    winter = pieces_after(winter, rules.finishing, rules)
            if picks and not move:
                continue  # that colour is gone: roll again
            turns += 1
            if pieces:
                helped = snowflake and rules.snowflake_helps and EMPTY in gardens[player::seats]
                winter = pieces_after(winter, -pieces if helped else pieces, rules)
                if winter == covered:
                    return tuple(gardens), turns
            if turns >= most_turns:
                break

            after = before._with(tuple(gardens), winter, player := (player + 1) % seats)
            turn = _new_turn((before, roll, move, after, earlier))
            if self._watching:
                self._watching -= 1
                answer: object = house_rule.chances(turn)
            else:
                try:
                    answer = rule(turn)
                except Exception as error:
                    raise house_rule.failure(turn, error) from error
            if answer is None:
                before = after
                continue
            chances = house_rule.understood(answer, turn)
            before = house_rule.drawn(chances, next(draws) if len(chances) > 1 else 0)
            winter, player = before.winter, before.player
            if before.gardens is not after.gardens:
                gardens, plots, left = self._laid_out(before.gardens)
            if not left or winter == covered:
                return before.gardens, turns
        raise house_rule.endless(rules)

    def _laid_out(self, gardens: tuple[Garden, ...]) -> tuple[list[Garden], list[Any], int]:
        plots = [_plot(number, garden) for number, garden in enumerate(gardens)]
        plots += [_plot(0, EMPTY)] * (4 - len(plots))
        return [*gardens], plots, sum(map(sum, gardens))

    def _choice(self, position: Position, roll: str, moves: list[Move]) -> Any:
        try:
            move = self.strategy(position, moves.copy())
        except Exception as error:
            raise failure(self.strategy, error, position, roll) from error
        if type(move) is Move and type(move[0]) is int and move in moves:
            return move
        return checked_move(self.strategy, move, position, roll)
