"""A slow solver built on the readable engine, to test the quick ones against."""

from collections import defaultdict

from seasonkit.harvest import Game


def slow_odds(choices, start):
    """The chance to win and of each harvest, by rolling every face until nothing is in play."""
    won, sizes = 0.0, [0.0] * (start.rules.vegetables + 1)
    in_play, outcomes = {(start.position, start.crop): 1.0}, {}
    while sum(in_play.values()) > 1e-11:
        before, in_play = in_play, defaultdict(float)
        for state, chance in before.items():
            if state not in outcomes:
                outcomes[state] = list(_after_a_roll(choices, Game(*state)))
            for game, share in outcomes[state]:
                if game.over:
                    won += chance * share * game.won
                    sizes[game.picked] += chance * share
                else:
                    in_play[game.position, game.crop] += chance * share
    return won, sizes


def _after_a_roll(choices, game):
    die = game.rules.die
    for rolled in map(game.play, die):
        yield from _after_the_picks(choices, rolled, 1 / len(die))


def _after_the_picks(choices, game, chance):
    if not game.roll:
        yield game, chance
        return
    moves = choices(game.position, game.moves)
    for move in moves:
        yield from _after_the_picks(choices, game.play(move), chance / len(moves))
