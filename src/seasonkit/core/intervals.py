"""How far a rate seen in some games may lie from the true one. Standard library only."""

from math import sqrt
from statistics import NormalDist

from seasonkit.core.errors import whole_number

Z = NormalDist().inv_cdf(0.975)  # 95% of a normal curve lies within this many deviations


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate. It holds up with few games, or with no wins at all."""
    games = whole_number("games", games, 0)
    wins = whole_number("wins", wins, 0, games)
    if games == 0:
        return 0.0, 1.0
    middle = (wins + Z**2 / 2) / (games + Z**2)
    reach = Z * sqrt(wins * (games - wins) / games + Z**2 / 4) / (games + Z**2)
    return (middle - reach if wins else 0.0), (middle + reach if wins < games else 1.0)
