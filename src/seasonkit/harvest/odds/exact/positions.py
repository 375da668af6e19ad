"""The general solver: every position that the readable engine reaches, one at a time.

It knows no rule, so it takes any that `Game` can play, such as those of a subclass of `Rules`.
It is hundreds of times slower than the others.
"""

from dataclasses import replace

import numpy as np

from seasonkit.harvest.game import Game, Step
from seasonkit.harvest.odds.dice import Array
from seasonkit.harvest.odds.exact.shares import steady_choice
from seasonkit.harvest.odds.names import NameOrFunction
from seasonkit.harvest.position import Move
from seasonkit.harvest.rules import Rules
from seasonkit.harvest.strategies import SIMPLE

_A_PICK = Move(0, "")  # only how many picks a turn has had matters, and not which


def solve(strategy: NameOrFunction, rules: Rules) -> tuple[float, Array]:
    """The chance to win, and the chance of each size of harvest."""
    solved: dict[Game, Array] = {}  # those same chances, from each point of a game

    def steps(game: Game) -> list[Step]:
        """What may happen next, all equally likely."""
        if game.roll is None:
            return [*rules.die]
        if strategy == "random":
            return [*game.moves]
        function = SIMPLE[strategy] if isinstance(strategy, str) else strategy
        return [steady_choice(function, game.position, game.roll)]

    def chances(start: Game) -> Array:
        if start.over:
            return np.array([start.won, *(np.arange(rules.vegetables + 1) == start.picked)], float)
        if start not in solved:
            solve_board(start)
        return solved[start]

    def solve_board(start: Game) -> None:
        """Until a pick, a game can go round in circles: each point gives an equation."""
        points, numbers, known, links = [start], {start: 0}, [], []
        for number, game in enumerate(points):  # grows as we go
            nexts = [_forgetting(game.play(step)) for step in steps(game)]
            known.append(np.zeros(rules.vegetables + 2))
            for after in nexts:
                if after.over or after in solved or _board(after) != _board(start):
                    known[number] += chances(after) / len(nexts)
                    continue
                if numbers.setdefault(after, len(points)) == len(points):
                    points.append(after)
                links.append((number, numbers[after], 1 / len(nexts)))
        equations = np.eye(len(points))
        for source, target, chance in links:
            equations[source, target] -= chance
        solved.update(zip(points, np.linalg.solve(equations, np.array(known)), strict=True))

    found = np.clip(chances(Game.start(rules)), 0, 1)
    return float(found[0]), found[1:]


def _board(game: Game) -> object:
    return game.position.gardens, game.position.planting


def _forgetting(game: Game) -> Game:
    """Without its past, so that two ways to the same point are solved once."""
    taken = (_A_PICK,) * len(game.taken)
    return replace(game, steps=(), turns=0, last_turn=None, taken=taken, began=None)
