"""The course of a game: its chance to win after each turn, sampled so that any game is quick."""

from bisect import bisect
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from random import Random

from seasonkit.harvest import house_rule
from seasonkit.harvest.odds.coach import sampling
from seasonkit.harvest.position import Position
from seasonkit.harvest.rules import has_standard_turns

BLOCK = 64  # positions that are sampled at once
FEWEST_GAMES, MOST_GAMES, MOST_PICKS = 200, 2000, 1_000_000  # on the readable engine


def chances_from(positions: Sequence[Position], way: sampling.Way) -> list[float]:
    """From each position of one harvest, if everyone played this way from there on."""
    if not positions or not has_standard_turns(positions[0].rules):
        return _turn_by_turn(positions, way)
    chances = {}
    for first in range(0, len(positions), BLOCK):
        wins = sampling.wins(positions[first : first + BLOCK], way)
        chances |= {position: float(won.mean()) for position, won in wins.items()}
    return [chances[position] for position in positions]


def _turn_by_turn(positions: Sequence[Position], way: sampling.Way) -> list[float]:
    """For any rules. Each position's outcomes are worked out once, when a game first meets it."""
    met: list[Position] = []

    @cache
    def number(position: Position) -> int:
        met.append(position)
        return len(met) - 1

    @cache
    def onward(at: int) -> tuple[list[int], list[float]]:
        outcomes = {} if met[at].over else met[at].outcomes(way)
        return [*map(number, outcomes)], [*accumulate(outcomes.values())][:-1]

    def won(at: int, rng: Random) -> bool:
        for _turn in range(house_rule.most_turns(met[at].rules)):
            places, edges = onward(at)
            if not places:
                return not met[at].left
            at = places[bisect(edges, rng.random())]
        raise house_rule.endless(met[at].rules)

    picks = sum(position.left for position in positions)
    games = min(max(MOST_PICKS // (picks + 1), FEWEST_GAMES), MOST_GAMES)
    starts = [(number(position), Random(0)) for position in positions]
    return [sum(won(at, rng) for _game in range(games)) / games for at, rng in starts]
