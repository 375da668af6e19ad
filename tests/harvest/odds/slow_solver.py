"""A slow solver built on the readable engine, to test the quick ones against."""

from collections import defaultdict
from itertools import islice

from seasonkit.harvest import PASS, Game


def moody(position, moves):
    """Depends on everything that a strategy can see."""
    if position.winter == 1 and not any(position.is_mine(move.garden) for move in moves):
        return PASS
    return moves[(position.player + position.winter + position.planting) % len(moves)]


def slow_odds(choices, start):
    """The chance to win and of each harvest, by rolling every face until nothing is in play."""
    won, sizes = 0.0, [0.0] * (start.rules.vegetables + 1)
    for ended in _by_turn(choices, start):
        for (is_won, picked), chance in ended:
            won += chance * is_won
            sizes[picked] += chance
    return won, sizes


def slow_lengths(choices, start, count):
    """The chance of 0 more turns, 1, and so on."""
    chances = [sum(c for _end, c in ended) for ended in islice(_by_turn(choices, start), count)]
    return chances + [0.0] * (count - len(chances))


def _by_turn(choices, start):
    """For each further turn, the ways that the game ends then, with their chances."""
    games, numbers, ends, outcomes = [], {}, {}, {}

    def numbered(game):
        if (number := numbers.setdefault((game.position, game.crop), len(games))) == len(games):
            games.append(Game(game.position, game.crop))
            if game.over:
                ends[number] = game.won, game.picked
        return number

    now = defaultdict(float)
    for game, chance in _after_the_picks(choices, start, 1.0):
        now[numbered(game)] += chance
    while sum(now.values()) > 1e-11:
        yield [(ends[number], chance) for number, chance in now.items() if number in ends]
        before, now = now, defaultdict(float)
        for number in before.keys() - ends.keys():
            if number not in outcomes:
                turn = _after_a_turn(choices, games[number])
                outcomes[number] = [(numbered(game), share) for game, share in turn]
            for after, share in outcomes[number]:
                now[after] += before[number] * share


def _after_a_turn(choices, game):
    rolls = [rolled for rolled in map(game.play, game.rules.die) if rolled.roll or rolled.turns]
    return [end for rolled in rolls for end in _after_the_picks(choices, rolled, 1 / len(rolls))]


def _after_the_picks(choices, game, chance):
    if game.chances:
        yield from ((game.play(drawn), chance * share) for drawn, share in game.chances.items())
    elif not game.roll:
        yield game, chance
    else:
        moves = choices(game.position, game.moves)
        for move in moves:
            yield from _after_the_picks(choices, game.play(move), chance / len(moves))
