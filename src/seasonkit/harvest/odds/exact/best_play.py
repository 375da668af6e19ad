"""Best play as a player, for games that are simulated or looked back on."""

from collections.abc import Iterable

from seasonkit.core.student_output import first_lines_only, name_of
from seasonkit.harvest import house_rule
from seasonkit.harvest.game import Game
from seasonkit.harvest.house_rule import Chances
from seasonkit.harvest.odds.exact import limits
from seasonkit.harvest.odds.exact.best import Best
from seasonkit.harvest.odds.exact.positions import Positions
from seasonkit.harvest.odds.names import NameOrFunction
from seasonkit.harvest.position import Move, Pass, Position
from seasonkit.harvest.rules import Rules
from seasonkit.harvest.strategies import SIMPLE, Strategy, choose


class RuledBest:
    """Best play under `after_turn`, from `start` and from any `others`.

    A rule may look at the roll and at every pick, so this needs more than a strategy is shown.
    """

    __name__ = "best"

    def __init__(self, start: Position, others: Iterable[Position] = ()) -> None:
        self._positions = Positions("best", start, others=others)

    def pick(self, game: Game) -> Move:
        turn = self._positions.best_turn(game.began or game.position, str(game.roll))
        return turn.picks[len(game.taken)]

    def chance(self, among: Chances) -> float:
        """To win, from one of these positions."""
        return min(sum(share * self._positions.best_chance(p) for p, share in among.items()), 1.0)

    def chance_with(self, position: Position, roll: str) -> float:
        return self.chance(house_rule.chances(self._positions.best_turn(position, roll)))


Player = Strategy | RuledBest


def player_for(strategy: NameOrFunction, rules: Rules) -> Player:
    if strategy != "best":
        return SIMPLE[strategy] if isinstance(strategy, str) else strategy
    if rules.after_turn is not None:
        with first_lines_only(name_of(rules.after_turn)):
            return RuledBest(Game.start(rules).position)
    limits.refuse_if_too_big("best", rules)
    return Best(rules)


def next_pick(player: Player, game: Game) -> Move | Pass:
    """For a game whose roll is waiting."""
    assert game.roll and game.to_do
    if isinstance(player, RuledBest):
        return player.pick(game)
    if isinstance(player, Best):
        player = player.knowing(game.to_do.less())
    return choose(player, game.position, game.roll)
