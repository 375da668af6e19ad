"""What the coach's advice gives up against best play, and how long it thinks.

The positions are met in seeded games of mixed play. They are too big for the coach to solve
outright, yet small enough to solve here in a second or so.
"""

import random
from math import prod
from statistics import mean

from measure import from_cold, seconds

from seasonkit.harvest import Game, Rules, advise
from seasonkit.harvest.odds.coach import lookahead
from seasonkit.harvest.odds.coach.advice import outlook
from seasonkit.harvest.odds.exact.plans import Crop, Solution, any_garden, columns_of
from seasonkit.harvest.strategies import at_random, own_first, together

CASES = {
    "standard": Rules(),
    "2 players": Rules(players=2),
    "3 gardens": Rules(gardens=3),
    "rule 3 off": Rules(snowflake_helps=False),
}
DECISIONS = 25
BOARDS = range(250_000, 700_000)


def choices(rules):
    """Endless games with a roll showing and a choice to make."""
    while True:
        game, strategy = Game.start(rules), random.choice([at_random, own_first, together])
        while not game.over:
            if len(game.moves) > 1:
                yield game
            step = strategy(game.position, game.moves) if game.roll else random.choice(rules.die)
            game = game.play(step)


def regrets(rules):
    """The points of win chance that each piece of advice gives up."""
    for game in choices(rules):
        position = game.position
        boards = prod(count + 1 for garden in position.gardens for count in garden)
        if boards in BOARDS and random.random() < 0.3:
            truth = Solution([Crop([column], any_garden) for column in columns_of(position)], rules)
            chances = {move: truth.chance(position.after(move)) for move in game.moves}
            yield 100 * (max(chances.values()) - chances[advise(position, game.roll)])


def timed(function, game):
    lookahead.weigh.cache_clear()
    return seconds(function, game.position, game.roll)


def main():
    random.seed(1)
    print(f"{'':12}{'points given up':>18}{'hint, seconds':>18}{'meter, seconds':>18}")
    print(f"{'':12}" + f"{'mean':>10}{'worst':>8}" * 3)
    for name, rules in CASES.items():
        lost = [points for _, points in zip(range(DECISIONS), regrets(rules), strict=False)]
        games = [game for _, game in zip(range(2 * DECISIONS), choices(rules), strict=False)]
        columns = lost, *([timed(ask, game) for game in games] for ask in (advise, outlook))
        print(f"{name:12}" + "".join(f"{mean(c):10.3f}{max(c):8.3f}" for c in columns), flush=True)

    first = "advise(Position([(3, 3, 3, 3)] * 4), 'any')"
    _, spent, peak = from_cold("from seasonkit.harvest import advise", first)
    print(f"The first hint of a game, from cold: {spent:.2f} s, {peak:.0f} MB")


if __name__ == "__main__":
    main()
