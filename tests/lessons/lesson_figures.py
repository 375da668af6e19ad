"""Every phrase of the lessons that has a number in it, with the number worked out afresh.

This is also where each plan's "If it does not show" comes from: simulated classes, seeded.
"""

import re
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import comb, sqrt

import numpy as np
import pandas as pd
from course_files import defined_in, prose

import seasonkit as sk
from seasonkit import cards, harvest
from seasonkit.harvest import Rules
from seasonkit.lessons.exercises import chances, counting, exact, strategy
from seasonkit.matches.harvest.settings import LENGTHS

PAIRS = 12  # a class of 24
USUAL = Rules()
NUMBERED_FACES = "1 tomato, 2 pea, 3 carrot, 4 corn, 5 star, 6 snowflake"


def luck():
    return np.random.RandomState(0)  # the one NumPy generator whose stream is frozen


@cache
def games(name, rules=USUAL):
    return harvest.simulate(name, rules, 200_000, seed=0)


def out_of(total, happened):
    return round(total * float(np.mean(happened)))


def over(floor, happened):
    """For "over 99 in 100"."""
    assert 100 * np.mean(happened) > floor
    return f"over {floor}"


def binomial(tries, chance, wins):
    return sum(comb(tries, n) * chance**n * (1 - chance) ** (tries - n) for n in wins)


def harvest_together():
    def gain(name, rules=USUAL):
        return (games(name, rules).picked - games("alone", rules).picked).to_numpy()

    per_crop, pieces = LENGTHS["short"]
    short, graph = Rules(per_crop=per_crop, winter_pieces=pieces), counting.PICTURE_GRAPH
    fair_start = (games("alone").picked >= 15) & ~games("alone").won
    assert np.mean(gain("together") < 0) < 0.001  # "nearly always a tie"
    return [
        f"bigger only about {out_of(10, gain('own_first') > 0)} times in 10",
        f"brings in more about {out_of(10, gain('together') > 0)} times in 10",
        "with fewer than 15 picked",
        f"15 or more, helping brings in more about {out_of(100, gain('together')[fair_start] > 0)}"
        " times in 100",
        f"difference only about {out_of(10, gain('together', short) > 0)} times in 10",
        f"five Alone bars {over(99, gain('together').reshape(-1, 5).sum(1) > 0)} times in 100",
        "Owl picked 4 tomatoes, 2 peas, 5 carrots and 3 corn",
        f"{graph['carrot']} carrots, which is {graph['carrot'] - graph['pea']} more",
        ". ".join(", ".join([crop] * n) for crop, n in graph.items()),
    ]


def whats_in_season():
    foods = sk.produce_by_month()
    table = pd.crosstab(foods.month, foods.kind)
    fruit, seasons = table.fruit, foods[foods.kind == "fruit"].groupby("name").month
    peaches = list(seasons.get_group("Peaches"))
    assert (peaches[0], peaches[-1]) == ("Jul", "Sep")
    assert list(fruit.index[fruit == fruit.min()]) == ["Jan", "Feb", "Mar", "Nov", "Dec"]
    assert len(seasons.get_group("Cherries")) == seasons.size().min()
    assert list(seasons.size()[seasons.size() == 12].index) == [
        "Apples",
        "Strawberries (Greenhouse)",
    ]
    assert (fruit.idxmax(), table.vegetable.idxmax()) == ("Aug", "Sep")
    return [
        "August has the most fruit, and November to March tie for the fewest",
        "September has the most vegetables",
        "only from July to September",
        "Apples and greenhouse strawberries last all year",
        f"July has {fruit.Jul} kinds",
        f"September has {fruit.Sep - fruit.May} more than May",
        f"{fruit.Aug} − {fruit.Feb} = {fruit.Aug - fruit.Feb}",
        f"{fruit.Feb} kinds of fruit in February, {fruit.May} in May, {fruit.Aug} in August "
        f"and {fruit.Oct} in October",
    ]


def likely_or_unlikely():
    rolls, die = 30, USUAL.die
    assert die == ("tomato", "pea", "carrot", "corn", "any", "winter")

    def lopsided(rolls):
        counts = luck().multinomial(rolls, [1 / len(die)] * len(die), 50_000)
        return counts.max(1) >= 2 * counts.min(1)

    assert lopsided(PAIRS * rolls).mean() < 0.01
    assert not lopsided(6000).any()
    position = harvest.Game.start().position
    fits = [face for face in die if (0, "carrot") in position.moves(face)]
    return [
        NUMBERED_FACES,
        f"{rolls} times",
        f"in {rolls} rolls",
        f"about {out_of(10, lopsided(rolls))} pairs in 10",
        f"With {PAIRS} pairs pooled, that happens in fewer than 1 class in 100",
        "6000 rolls settle it",
        f"Winter 1, not Winter {len(die) - 1}, banana 0, carrot {len(fits)}",
        f"red, green or yellow 3, one of the faces {len(die)}",
        "the die 60 times",
        f"Exit: about {60 // len(die)} times",
    ]


def does_helping_help():
    alone, own = games("alone").won.mean(), games("own_first").won.mean()
    together = harvest.win_chance()

    def classes(size):
        return luck().binomial(size, [alone, own, together], (50_000, 3)).T

    def shows(size):
        return classes(size)[2] > classes(size)[:2].max(0)

    # What the tapped question and the plan's words say must hold for every student's number.
    wins = classes(10_000)
    assert (wins[0] < wins[1]).all() and (wins[1] - wins[0] < (wins[2] - wins[0]) / 4).all()
    assert round(together / alone) == 10 and round(own / alone) == 2
    bare = Rules(finish_bonus=False, snowflake_helps=False)
    assert games("together", bare).won.mean() - games("own_first", bare).won.mean() < 0.02
    rolls = sum(games(name).turns.mean() for name in ("alone", "own_first", "together"))
    return [
        f"about {round((8 + 15) * 60 / rolls, -1):.0f} seconds a roll",  # the plan's minutes
        "about ten times as often",
        "out of 100 games",
        f"With {PAIRS} pairs, together has the most wins in "
        f"{over(99, shows(PAIRS))} classes in 100",
        f"with 4 tables, in about {out_of(10, shows(4))} in 10",
        f"with {PAIRS} pairs, own first fails to beat alone about "
        f"{out_of(10, classes(PAIRS)[1] <= classes(PAIRS)[0])} times in 10",
        f"Alone wins about {alone:.0%}, own first about {own:.0%} and together "
        f"about {together:.0%}",
    ]


def eating_local():
    foods = sk.produce_by_month()
    table = pd.crosstab(foods.source, foods.month)
    (_, stored, indoors), totals = table.Feb, table.sum()
    empty = list(table.columns[table.loc["field"] == 0])
    assert empty == ["Jan", "Feb", "Mar", "Dec"] and totals.min() > 0
    assert (table / totals).std().idxmin() == "May"  # "nearest to equal"
    months = ("February", "May", "October", "November")
    return [
        f"{len(sk.load_produce())} Ontario fruits",
        f"{len(empty)} months with nothing from the field, December to March",
        f"February has {totals.Feb} foods: {stored} from storage and {indoors} from indoors",
        f"{stored}/{totals.Feb}, or {stored / totals.Feb:.0%}",
        f"{stored}/{totals.Feb};",
        f"totals of {totals.Feb}, {totals.May}, {totals.Oct} and {totals.Nov}",
        *(f"{month}: {', '.join(map(str, table[month[:3]]))}" for month in months),
    ]


def design_a_fair_game():
    def whole(rules):
        return (games("together", rules).picked == rules.vegetables).mean()

    usual = harvest.win_chance()
    changed = {name: chances.whole_crop_chance(rules) for name, rules in chances.CHANGES.items()}
    samples = luck().binomial(10_000, list(changed.values()), (10_000, len(changed))) / 10_000
    biggest = abs(samples - usual).argmax(1) == list(changed).index("snowflake never helps")
    lowest, *others = sorted(changed.values())
    split = 2 * binomial(PAIRS, 0.5, range(8, PAIRS + 1))
    fair, gentle = (
        Rules(per_crop=5, winter_pieces=7),
        Rules(per_crop=2, winter_pieces=7, planting=True),
    )
    assert chances.fair_game(Rules(gardens=1, per_crop=5, winter_pieces=5))
    return [
        "5 in a row and 5 Winter pieces will do",
        f"| {USUAL.gardens} | How many gardens",
        f"| {USUAL.per_crop} | Vegetables",
        f"| {USUAL.winter_pieces} | The game stops",
        "10,000 times",
        "With 10,000 games a rule, the same change comes out on top "
        f"{over(99, biggest)} times in 100",
        f"if {PAIRS} pairs each play a fair game, about {out_of(10, split)} "
        "classes in 10 see a split of 8 to 4",
        f"about {usual:.0%} of the time, so Winter has {1 - usual:.0%}",
        f"leaves {lowest:.0%}, while the other changes leave between "
        f"{others[0]:.0%} and {others[-1]:.0%}",
        f"5 in a row and 7 Winter pieces ({whole(fair):.0%})",
        f"2 in a row and 7 Winter pieces ({whole(gentle):.0%})",
        "from {}% to {}%".format(*chances.FAIR),
        "from {}% to {}%".format(*chances.GENTLE),
        *changed,
    ]


def break_the_card_game():
    names = cards.deck_names()
    pairs = list(combinations(names, 2))
    right = sum(cards.is_right(*pair) for pair in pairs)
    market = [np.mean([cards.is_right(*pair, month=m) for pair in pairs]) for m in range(1, 13)]

    @cache
    def played(rival, games, **rule):
        return cards.simulate(["guesser", rival], cards.Rules(**rule), games, seed=0)

    def guesser(rival, games, **rule):
        table = played(rival, games, **rule)
        return table[table.player == "guesser"].win_share.to_numpy()

    rules = [{}, {"fresh_from_field": True}, {"market_month": True}]
    usual, fresh, repaired = shares = [guesser("beginner", 200, **rule) for rule in rules]
    assert 0.4 < usual.mean() < 0.6 and fresh.mean() > 0.5 and repaired.mean() < 0.05
    assert all(guesser("expert", 30, **rule).mean() < 0.5 for rule in rules)
    before, after = (played("beginner", 200, **r).groupby("player").right_pairs for r in rules[:2])
    assert (before.mean() - after.mean()).idxmax() == "beginner"
    classes = np.array([luck().choice(wins, (2000, 100)).mean(1) for wins in shares])
    chance = right / len(pairs)
    return [
        "Out of 100 such pairs",
        "20 pairs",
        "20 random pairs",
        "at least 16 right out of 20 for about "
        f"{out_of(100, binomial(20, chance, range(16, 21)))} numbers in 100",
        f"best repair for {over(99, classes.argmin(0) == 2)} numbers in 100",
        f"{len(names)} different produce cards",
        f"can {len(names)} cards make?",
        f"{len(names)} × {len(names) - 1} ÷ 2 = {len(pairs)} pairs, and {right} "
        f"are right: {chance:.0%}",
        f"With Market month the chance is {np.mean(market):.0%}",
        f"{len(pairs)} and {chance:.0%}",
        f"the best month gives {max(market):.0%}",
    ]


def code_a_strategy():
    written, rules = defined_in("08"), strategy.EARLY_WINTER
    old, new = (harvest.simulate(written[name], rules, 6000, 1) for name in ("mine", "improved"))
    fullest = harvest.simulate(written["fullest"], rules, 2000, 1).won.mean()
    first = harvest.simulate(lambda position, moves: moves[0], rules, 1000, 1).won
    assert first.equals(old.won[:1000])  # "and so does `return moves[0]`"
    assert new.won.equals(harvest.simulate("together", rules, 6000, 1).won)
    (line,) = re.findall(r"`(choice = .+?)`", prose("08"))  # the printed plan's one-line answer
    exec(
        f"def short(position, moves): choice = mine(position, moves); {line}; return choice",
        written,
    )
    assert harvest.simulate(written["short"], rules, 1000, 1).won.equals(new.won[:1000])
    gained, lost = (new.won & ~old.won).mean(), (old.won & ~new.won).mean()

    def real(games):
        up, down, _ = luck().multinomial(games, [gained, lost, 1 - gained - lost], 20_000).T
        return up - down > 2 * np.sqrt(up + down)

    return [
        f"today {rules.winter_pieces} pieces end the game",
        f"win {strategy.GOAL}% of games",
        "Try 100 games, then 1000",
        f"about 1 number in {round(1 / real(100).mean())} with 100 games",
        f"{over(95, real(1000))} in 100 with 1000",
        f"wins about {fullest:.0%} of games",
        f"wins about {old.won.mean():.0%}, and",
        f"lifts that {old.won.mean():.0%} to about {harvest.win_chance(rules=rules):.0%}",
        f"range is about {old.picked.quantile(0.75) - old.picked.quantile(0.25):.0f}",
        "2 × √",
        "won 10 games, and only the old won 6. Real or noise? What about 100 and 60?",
        f"the gap is {10 - 6} and the limit is {2 * sqrt(10 + 6):.0f}, so noise; "
        f"then {100 - 60} against about {2 * sqrt(100 + 60):.0f}, so real",
    ]


def exactly_how_likely():
    def carrots(n, pieces):
        return Fraction(exact.garden_chance((0, 0, n, 0), pieces)).limit_denominator(100)

    win, chance, tries = carrots(1, 1), harvest.win_chance(), 20 * PAIRS
    close = binomial(tries, float(win), [n for n in range(tries) if abs(n / tries - win) <= 0.06])
    ends = luck().binomial(100_000, chance, 100_000) / 100_000
    inside = out_of(100, abs(ends - chance) <= 2 * sqrt(chance * (1 - chance) / 100_000))
    needed = f"about {round(4 * chance * (1 - chance) / 0.01**2, -2):.0f}"
    return [
        NUMBERED_FACES,
        "20 times",
        "20 endings",
        f"With {PAIRS} pairs, the pooled rate is within 6 points of the exact "
        f"chance about {out_of(100, close)} times in 100",
        f"inside the margin for about {inside} numbers in 100",
        f"about {inside}% of the time",
        f"The last carrot is {win}",
        f"{win} + {1 - win} × {win} = {carrots(1, 2)}",
        f"{carrots(1, 2)};",
        f"{win} × {win} = {carrots(2, 1)}",
        f"{win} × W(n − 1, k) + {1 - win} × W(n, k − 1), with W(0, k) = "
        f"{carrots(0, 1)} and W(n, 0) = {carrots(1, 0)}",
        f"A full garden is {harvest.win_chance(rules=Rules(gardens=1)):.3f}, "
        f"and the whole game is {chance:.3f}",
        f"each with {USUAL.per_crop} of every crop, and {USUAL.winter_pieces} Winter pieces",
        "With p = 1/2",
        f"{4 * 0.5 * 0.5 / 0.01**2:,.0f}. Exit",
        "2 × √(p(1 − p) / n)",
        "down to 0.01",
        needed,
    ]


PHRASES = {
    "01": harvest_together,
    "02": whats_in_season,
    "03": likely_or_unlikely,
    "04": does_helping_help,
    "05": eating_local,
    "06": design_a_fair_game,
    "07": break_the_card_game,
    "08": code_a_strategy,
    "09": exactly_how_likely,
}
