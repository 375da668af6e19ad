"""The yardsticks: the harvest game as a capable programmer would first write it in plain Python.

Lists of counts changed in place, no objects and no checks. They share no code with the kit, and
are several times quicker than its readable engine.
"""

import random
from functools import cache


def simulate(strategy, rules, games, seed):
    """A (won, picked, planted, turns) row for each game."""
    rng = random.Random(seed)
    seats = rules.seats
    first_to_last = list(range(rules.gardens))
    orders = [
        {
            "alone": first_to_last[player::seats],
            "own_first": sorted(first_to_last, key=lambda g: (g - player) % seats),
        }.get(strategy, first_to_last)
        for player in range(seats)
    ]
    rows = []
    for _ in range(games):
        gardens = [[rules.per_crop] * rules.crops for _ in range(rules.gardens)]
        turns = 0
        if rules.planting:
            turns = _race(gardens, orders, strategy == "random", rules, rng)
            gardens = [[rules.per_crop - holes for holes in garden] for garden in gardens]
        planted = sum(map(sum, gardens))
        turns += _race(gardens, orders, strategy == "random", rules, rng)
        picked = planted - sum(map(sum, gardens))
        rows.append((picked == planted > 0, picked, planted, turns))
    return rows


def _race(gardens, orders, at_random, rules, rng):
    crops, seats, pieces = rules.crops, rules.seats, rules.winter_pieces
    left = sum(map(sum, gardens))
    winter = turns = 0
    while left and winter < pieces:
        player = turns % seats
        roll = rng.randrange(crops + 2)
        if roll == crops + 1:
            if rules.snowflake_helps and not all(map(any, gardens[player::seats])):
                winter = max(winter - 1, 0)
            else:
                winter += 1
        else:
            garden, crop = _choose(gardens, orders[player], roll, crops, at_random, rng)
            if garden:
                garden[crop] -= 1
                left -= 1
                if rules.finish_bonus and not any(garden):
                    winter = max(winter - 1, 0)
            elif roll < crops and not any(garden[roll] for garden in gardens):
                continue
        turns += 1
    return turns


def _choose(gardens, order, roll, crops, at_random, rng):
    if at_random:
        wanted = range(crops) if roll == crops else (roll,)
        moves = [(garden, crop) for garden in gardens for crop in wanted if garden[crop]]
        return rng.choice(moves) if moves else (None, None)
    for number in order:
        garden = gardens[number]
        if roll < crops and garden[roll]:
            return garden, roll
        if roll == crops and any(garden):
            return garden, garden.index(max(garden))
    return None, None


def win_chance_together(rules):
    """The exact chance for `together`, by recursion on the board, with one player a garden.

    White rolls lead round in circles on one board, so its values are swept until they settle.
    """
    seats, pieces = rules.seats, rules.winter_pieces

    def take(gardens, number, crop):
        garden = list(gardens[number])
        garden[crop] -= 1
        after = (*gardens[:number], tuple(garden), *gardens[number + 1 :])
        return chances(after), rules.finish_bonus and not any(garden)

    @cache
    def chances(gardens):
        """The chance to win, by player and then by Winter pieces."""
        if not any(map(any, gardens)):
            return [[1.0] * pieces] * seats
        picks = []
        for crop in range(rules.crops):
            number = next((g for g, garden in enumerate(gardens) if garden[crop]), None)
            if number is not None:
                picks.append(take(gardens, number, crop))
        number = next(g for g, garden in enumerate(gardens) if any(garden))
        picks.append(take(gardens, number, gardens[number].index(max(gardens[number]))))
        by_picking = [
            [
                sum(after[(player + 1) % seats][max(winter - bonus, 0)] for after, bonus in picks)
                for winter in range(pieces)
            ]
            for player in range(seats)
        ]
        helps = [rules.snowflake_helps and not any(garden) for garden in gardens]
        values = [[0.0] * (pieces + 1) for _ in range(seats)]
        change = 1.0
        while change > 1e-13:
            change = 0.0
            for winter in reversed(range(pieces)):
                for player in reversed(range(seats)):
                    white = max(winter - 1, 0) if helps[player] else winter + 1
                    value = by_picking[player][winter] + values[(player + 1) % seats][white]
                    value /= len(picks) + 1
                    change = max(change, value - values[player][winter])
                    values[player][winter] = value
            if not any(helps):  # no circles: one sweep was enough
                break
        return values

    return chances((rules.full_garden[: rules.crops],) * rules.gardens)[0][0]
