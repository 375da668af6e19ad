"""The course of a game: its chance to win after each turn, sampled so that any game is quick."""

from collections.abc import Sequence

from seasonkit.core import seeds
from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _
from seasonkit.core.student_code import name_of
from seasonkit.core.student_output import first_lines_only
from seasonkit.harvest.odds import dice
from seasonkit.harvest.odds.coach import sampling
from seasonkit.harvest.odds.simulation.ruled_race import RuledRace
from seasonkit.harvest.position import Position
from seasonkit.harvest.rules import overrides_the_engine
from seasonkit.harvest.strategies import SIMPLE

BLOCK = 64  # positions that are sampled at once
# Under a house rule, games are played one by one: about so many picks in all.
PICKS, FEWEST_GAMES, MOST_GAMES = 400_000, 200, 2000


def chances_from(positions: Sequence[Position], way: sampling.Way) -> list[float]:
    """From each position of one harvest, if everyone played this way from there on."""
    if not any(position.left for position in positions) or overrides_the_engine(positions[0].rules):
        raise Refusal(_("This game has no chance to show."))
    if rule := positions[0].rules.after_turn:
        with first_lines_only(name_of(rule)):
            return _under_a_house_rule(positions, way)
    chances: dict[Position, float] = {}
    for first in range(0, len(positions), BLOCK):
        wins = sampling.wins(positions[first : first + BLOCK], way)
        chances |= {position: float(won.mean()) for position, won in wins.items()}
    return [chances[position] for position in positions]


def _under_a_house_rule(positions: Sequence[Position], way: sampling.Way) -> list[float]:
    """Every position gets the same dice, so that the noise moves their chances together."""
    rules = positions[0].rules
    race, harvest, luck = (
        RuledRace(SIMPLE[way], rules),
        seeds.key(0, "harvest"),
        seeds.key(0, "draws"),
    )
    picks = sum(position.left for position in positions)
    games = min(max(PICKS // picks, FEWEST_GAMES), MOST_GAMES)

    def chance(position: Position) -> float:
        if position.over:
            return float(not position.left)
        rolled = enumerate(dice.rolls_by_game(harvest, games, len(rules.die)))
        ends = (race.run_from(position, rolls, dice.draws(luck, game)) for game, rolls in rolled)
        return sum(not any(map(any, gardens)) for gardens, _turns in ends) / games

    return [chance(position) for position in positions]
