"""Games played one at a time on the readable engine. It takes any rules, and any function."""

import random
from operator import sub

from seasonkit.harvest.faces import ANY, CROPS, Effect
from seasonkit.harvest.position import PASS, Position
from seasonkit.harvest.rules import Rules
from seasonkit.harvest.strategies import Strategy, choose
from seasonkit.odds import dice
from seasonkit.odds.dice import Array
from seasonkit.odds.exact.best import Best
from seasonkit.odds.names import name_of
from seasonkit.odds.progress import Tick
from seasonkit.odds.watching import first_lines_only, own_randomness


def play(strategy: Strategy, rules: Rules, seed: int, tick: Tick, results: Array) -> None:
    """Fill three rows with each game's vegetables picked, vegetables planted and turns."""
    full = (rules.full_garden,) * rules.gardens
    unplanted, ripe = Position(full, rules=rules, planting=True), Position(full, rules=rules)
    planting, harvest, whims = (dice.key(seed, use) for use in ("planting", "harvest", "whims"))
    with own_randomness(dice.stream(whims, 0)), first_lines_only(name_of(strategy)):
        for game in range(results.shape[1]):
            random.seed(dice.stream(whims, game))
            start, planting_turns = ripe, 0
            if rules.planting:
                holes, planting_turns = _race(strategy, unplanted, dice.stream(planting, game))
                sown = [[*map(sub, rules.full_garden, garden)] for garden in holes.gardens]
                start = Position(sown, rules=rules)
            end, turns = _race(strategy, start, dice.stream(harvest, game))
            results[:, game] = start.left - end.left, start.left, planting_turns + turns
            tick(1)


def _race(strategy: Strategy, position: Position, stream: int) -> tuple[Position, int]:
    """Play to the end of the planting or the harvest. Gives the last position and the turns."""
    rules, best = position.rules, strategy if isinstance(strategy, Best) else None
    die = [(name, rules.effects[name]) for name in rules.die]
    left = dict(zip(CROPS, map(sum, zip(*position.gardens, strict=True)), strict=True))
    left[ANY] = position.left
    rolls, turns = dice.rolls(stream, len(die)), 0
    while left[ANY] and position.winter < rules.winter_pieces:
        if (number := next(rolls)) == len(die):
            continue  # a cocked die
        roll, face = die[number]
        picks, pieces, crop, _snowflake = face
        if not left[crop]:
            continue  # that colour is gone: roll again
        turns += 1
        while picks and left[ANY]:
            picks -= 1
            picker = best.knowing(Effect(picks, pieces)) if best else strategy
            if (move := choose(picker, position, roll)) == PASS:
                picks = 0
                continue
            left[move.crop] -= 1
            left[ANY] -= 1
            if not picks and not pieces:  # the usual turn, in one step
                position = position.after(move)
                break
            position = position.after_pick(move)
        else:
            position = position.after_turn(face)
    return position, turns
