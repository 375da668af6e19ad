"""The yardsticks: the harvest game as a capable programmer would first write it in plain Python.

Lists of counts changed in place, no objects and no checks. They share no code with the kit, and
are several times quicker than its readable engine.
"""

import random
from functools import cache, partial
from operator import sub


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
    race = _race if rules.faces is None else partial(_invented_race, _die(rules))
    rows, full = [], list(rules.rows)
    for _ in range(games):
        gardens = [full.copy() for _ in range(rules.gardens)]
        turns = 0
        if rules.planting:
            turns = race(gardens, orders, strategy == "random", rules, rng)
            gardens = [list(map(sub, full, garden)) for garden in gardens]
        planted = sum(map(sum, gardens))
        turns += race(gardens, orders, strategy == "random", rules, rng)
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


def _die(rules):
    """Each face as (crop, picks, pieces, snowflake). A crop past the last is "any"."""
    names = [*("tomato", "pea", "carrot", "corn")[: rules.crops], "any"]
    usual = {name: (crop, 1, 0, False) for crop, name in enumerate(names)}
    usual["winter"] = (rules.crops, 0, 1, True)
    return [
        usual.get(f) or (rules.crops, f.picks, f.winter, False) for f in rules.faces or rules.die
    ]


def _invented_race(die, gardens, orders, at_random, rules, rng):
    crops, seats, pieces, sides = rules.crops, rules.seats, rules.winter_pieces, len(die)
    left = sum(map(sum, gardens))
    winter = turns = 0
    while left and winter < pieces:
        player = turns % seats
        roll, picks, change, snowflake = die[rng.randrange(sides)]
        while picks and left:
            garden, crop = _choose(gardens, orders[player], roll, crops, at_random, rng)
            if not garden:
                if roll < crops and not any(garden[roll] for garden in gardens):
                    turns -= 1  # roll again
                break
            garden[crop] -= 1
            left -= 1
            picks -= 1
            if rules.finish_bonus and not any(garden):
                winter = max(winter - 1, 0)
        if change:
            if snowflake and rules.snowflake_helps and not all(map(any, gardens[player::seats])):
                change = -1
            winter = max(winter + change, 0)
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


def invented_chance_together(rules):
    """The same for any die. A face with several picks makes them all, and then looks up."""
    seats, pieces, crops, die = rules.seats, rules.winter_pieces, rules.crops, _die(rules)
    idle = [(change, snowflake) for _, picks, change, snowflake in die if not picks]

    def take(gardens, wanted, picks):
        """The gardens afterwards, and how many were finished; None if nothing fits."""
        finished = 0
        for done in range(picks):
            fits = (
                g for g, at in enumerate(gardens) if (at[wanted] if wanted < crops else any(at))
            )
            if (number := next(fits, None)) is None:
                return (gardens, finished) if done else None
            garden = list(gardens[number])
            garden[wanted if wanted < crops else garden.index(max(garden))] -= 1
            gardens = (*gardens[:number], tuple(garden), *gardens[number + 1 :])
            finished += rules.finish_bonus and not any(garden)
        return gardens, finished

    @cache
    def chances(gardens):
        """The chance to win, by player and then by Winter pieces, with room to overshoot."""
        if not any(map(any, gardens)):
            return [[1.0] * (pieces + 5)] * seats
        ahead = []
        for wanted, picks, change, _ in die:
            if picks and (taken := take(gardens, wanted, picks)):
                landing = [max(max(on - taken[1], 0) + change, 0) for on in range(pieces)]
                ahead.append((chances(taken[0]), landing))
        by_picking = [
            [
                sum(after[(player + 1) % seats][landing[winter]] for after, landing in ahead)
                for winter in range(pieces)
            ]
            for player in range(seats)
        ]
        helps = [rules.snowflake_helps and not any(garden) for garden in gardens]
        steps = [[-1 if flake and helped else by for by, flake in idle] for helped in helps]
        values = [[0.0] * (pieces + 5) for _ in range(seats)]
        change = 1.0
        while change > 1e-13:
            change = 0.0
            for winter in reversed(range(pieces)):
                for player in reversed(range(seats)):
                    value, then = by_picking[player][winter], values[(player + 1) % seats]
                    for step in steps[player]:
                        value += then[max(winter + step, 0)]
                    value /= len(ahead) + len(idle)
                    change = max(change, value - values[player][winter])
                    values[player][winter] = value
            if all(step > 0 for row in steps for step in row):  # no circles
                break
        return values

    return chances((rules.rows,) * rules.gardens)[0][0]
