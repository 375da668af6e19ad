"""Estimate a position that cannot be solved, by playing it out many times on the same dice."""

from collections.abc import Iterable
from math import sqrt
from typing import Literal

import numpy as np

from seasonkit.core.errors import Refusal
from seasonkit.harvest.odds.coach.lookahead import MOST_LEFT, bulk
from seasonkit.harvest.odds.dice import Array
from seasonkit.harvest.odds.simulation.playouts import Playouts
from seasonkit.harvest.position import PASS, Position
from seasonkit.harvest.strategies import first_that_fits, garden_order

Way = Literal["together", "alone"]

GAMES = 4000  # from each position
# Without helping there are few wins to count, so a game of up to 60 vegetables gets more.
GAMES_ALONE, SHORT_GAME = 20_000, 60
SURE = 3.5  # standard errors: noise alone goes this far for about one pick in 4000


def wins(positions: Iterable[Position], way: Way) -> dict[Position, Array]:
    """Which sampled games are won from each position. Many at once cost little more than one."""
    listed = list(dict.fromkeys(positions))
    if not listed:
        return {}
    if max(position.left for position in listed) > MOST_LEFT:
        raise Refusal(
            f"The chance can be found with at most {MOST_LEFT} vegetables left. "
            "Use a smaller per_crop."
        )
    games = GAMES_ALONE if way == "alone" and listed[0].rules.vegetables <= SHORT_GAME else GAMES
    orders = [_nearest_to_finished(position) for position in listed]
    return dict(zip(listed, Playouts(listed, orders, way, games).wins(), strict=True))


def usual_turn(position: Position, roll: str, way: Way, picks: int | None = None) -> Position:
    """Where the sampled players would get to with this roll, or with its last few picks."""
    face, order = position.rules.effects[roll], _nearest_to_finished(position)
    if way == "alone":
        order = garden_order(way, position.rules, position.player)
    for _pick in range(picks or face.picks):
        if (move := first_that_fits(position, position.moves(roll), order)) != PASS:
            position = position.after_pick(move)
    return position.after_turn(face)


def clear_loss(usual: Array, chosen: Array) -> float:
    """How much less often `chosen` wins than `usual`; 0 unless that is too much to be noise.

    Both had the same dice, so only games that one won and the other lost count (McNemar's test).
    """
    lost, gained = int(np.sum(usual & ~chosen)), int(np.sum(chosen & ~usual))
    return (lost - gained) / len(usual) if lost - gained > SURE * sqrt(lost + gained) else 0.0


def _nearest_to_finished(position: Position) -> list[int]:
    return sorted(range(position.rules.gardens), key=lambda at: bulk(position.gardens[at]))
