"""Every phrase of the lessons that has a number in it, with the number worked out afresh.

This is also where each plan's "If it does not show" comes from: simulated classes, seeded.
"""

import json
import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from math import erf, sqrt

import numpy as np
import pandas as pd
import pytest
from course_files import cells, defined_in, prose, questions

import seasonkit as sk
from seasonkit import cards, harvest
from seasonkit.harvest import Face, Rules
from seasonkit.harvest.odds.tables.asking import table_of
from seasonkit.harvest.odds.tables.small_game import small_game
from seasonkit.harvest.rules import load_rules
from seasonkit.harvest.screens.workshop.screen import FIRST_GAME
from seasonkit.harvest.strategies import SIMPLE
from seasonkit.lessons.exercises import strategy
from seasonkit.produce.months import season_of
from seasonkit.produce.ontario import ontario

PAIRS = 12  # a class of 24
USUAL = Rules()
FAIR_GAME = Rules(gardens=3, winter_pieces=4)
EARLY_WINTER = Rules(winter_pieces=4)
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


def key(lesson, name):
    return next(q for q in questions(lesson) if q.id == name).dump()["key"]["answer"]


def harvest_together():
    def gain(name, rules=USUAL):
        return (games(name, rules).picked - games("alone", rules).picked).to_numpy()

    graph = {"tomato": 5, "pea": 3, "carrot": 6, "corn": 4}  # as the lesson draws it
    assert key("01", "count-carrots") == [str(graph["carrot"])]
    assert key("01", "carrots-and-peas") == [str(graph["carrot"] - graph["pea"])]
    assert np.mean(gain("together") < 0) < 0.001  # so the plan speaks only of a tie
    return [
        f"brings in more about {out_of(10, gain('together') > 0)} times in 10",
        f"five Alone bars {over(99, gain('together').reshape(-1, 5).sum(1) > 0)} times in 100",
        ". ".join(", ".join([crop] * n) for crop, n in graph.items()),
    ]


def whats_in_season():
    foods = sk.produce_by_month(sk.by_crop())
    table = pd.crosstab(foods.month, foods.kind)
    fruit, seasons = table.fruit, foods[foods.kind == "fruit"].groupby("name").month
    peaches = list(seasons.get_group("Peaches"))
    assert (peaches[0], peaches[-1]) == ("Jul", "Sep")
    assert len(seasons.get_group("Cherries")) == seasons.size().min()
    assert list(seasons.size()[seasons.size() == 12].index) == [
        "Apples",
        "Strawberries",
    ]
    assert [key("02", "july-fruit"), key("02", "more-fruit")] == [fruit.Jul, fruit.Sep - fruit.May]
    assert (fruit.idxmax(), table.vegetable.idxmax()) == ("Aug", "Sep")
    return [
        "September has the most vegetables",
        "only from July to September",
        "Apples last all year",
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

    def cheat_leads(rolls, by):
        counts = luck().multinomial(rolls, np.array([2, 1, 1, 1, 1, 1]) / 7, 50_000)
        return np.mean(counts[:, 0] > by * counts[:, 1:].max(1))

    assert round(1 / (1 - cheat_leads(30, by=1))) == 3 and cheat_leads(600, by=1.25) > 0.99
    assert key("03", "theoretical") == pytest.approx(die.count("winter") / len(die))
    return [
        NUMBERED_FACES,
        f"{rolls} times",
        f"in {rolls} rolls",
        f"add up to {rolls}",
        f"over {rolls}. Theoretical: 1/{len(die)}",
        "6000 rolls settle it",
        "the die 60 times",
        f"Exit: about {60 // len(die)} times",
    ]


def does_helping_help():
    alone, own = games("alone").won.mean(), games("own_first").won.mean()
    together = harvest.win_chance()

    def classes(size):
        return luck().binomial(size, [alone, own, together], (50_000, 3)).T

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
        f"Alone wins about {alone:.0%}, own first about {own:.0%} and together "
        f"about {together:.0%}",
    ]


def eating_local():
    foods = sk.produce_by_month(sk.by_crop())
    table = pd.crosstab(foods.source, foods.month)
    (_, stored, indoors), totals = table.Feb, table.sum()
    empty = list(table.columns[table.loc["field"] == 0])
    assert empty == ["Jan", "Feb", "Mar", "Dec"] and totals.min() > 0
    months = ("February", "May", "October", "November")
    return [
        f"list has {len(sk.by_crop())} local foods",
        "Choose 5 foods",
        f"February has {totals.Feb} foods: {stored} from storage and {indoors} from indoors",
        f"{stored}/{totals.Feb}, or {stored / totals.Feb:.0%}",
        f"totals of {totals.Feb}, {totals.May}, {totals.Oct} and {totals.Nov}",
        *(f"{month}: {', '.join(map(str, table[month[:3]]))}" for month in months),
    ]


def design_a_fair_game():
    def whole(rules):
        return (games("together", rules).picked == rules.vegetables).mean()

    usual = harvest.win_chance()
    changes = {
        "3 gardens": Rules(gardens=3),
        "4 in a row": Rules(per_crop=4),
        "5 Winter pieces": Rules(winter_pieces=5),
        "no finish bonus": Rules(finish_bonus=False),
        "snowflake never helps": Rules(snowflake_helps=False),
    }
    changed = {name: harvest.win_chance("together", rules) for name, rules in changes.items()}
    changed["plant first"] = usual**2  # the same race twice, and both must be won
    assert max(changed, key=lambda name: abs(changed[name] - usual)) == "snowflake never helps"
    assert max(changed.values()) > usual  # "one of them may backfire"
    fair, gentle = FAIR_GAME, Rules(per_crop=2, winter_pieces=7, planting=True)
    return [
        f"With {fair.vegetables} vegetables or fewer",
        f"{fair.per_crop} in a row, or fewer",
        f"about {games('together', fair).turns.mean():.0f} turns",
        f"| {USUAL.gardens} | How many gardens",
        f"| {USUAL.per_crop} | Vegetables",
        f"| {USUAL.winter_pieces} | The game stops",
        "10,000 times",
        f"from {usual:.0%} to {min(changed.values()):.0%}",
        f"U is at {usual:.0%}",
        f"3 gardens, 3 in a row and 4 Winter pieces ({whole(fair):.0%})",
        f"2 in a row and 7 Winter pieces ({whole(gentle):.0%})",
        "from 47% to 53%",
        "from 85% to 95%",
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
    before, after = (played("beginner", 200, **r).groupby("player").right_pairs for r in rules[:2])
    assert (before.mean() - after.mean()).idxmax() == "beginner"
    classes = np.array([luck().choice(wins, (2000, 100)).mean(1) for wins in shares])
    assert np.mean(classes.argmin(0) == 2) > 0.99
    chance = right / len(pairs)
    draws = list(permutations("FFFVV", 2))
    both = Fraction(draws.count(("F", "F")), len(draws))
    assert key("07", "two-fruits") == pytest.approx(both)
    return [
        "Out of 100 such pairs",
        "20 pairs",
        "3 fruits and 2 vegetables",
        f"Kept out: 3/5 × 2/4 = {both}. Put back: 3/5 × 3/5 = {Fraction(3, 5) ** 2}",
        f"{len(names)} different produce cards",
        f"{len(names)} × {len(names) - 1} ÷ 2 = {len(pairs)} pairs, and {right} "
        f"are right: {chance:.0%}",
        f"is right {np.mean(market):.0%} of the time",
        f"the best month gives {max(market):.0%}",
    ]


def code_a_strategy():
    written, rules = defined_in("08"), strategy.EARLY_WINTER
    old, new = (harvest.simulate(written[name], rules, 6000, 1) for name in ("mine", "improved"))
    fullest = harvest.simulate(written["fullest"], rules, 20_000, 1).won.mean()  # enough to round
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

    assert real(100).mean() < 0.5 and real(1000).mean() > 0.95  # so the two tests disagree
    return [
        ", ".join(map(str, range(0, rules.vegetables + 1, 8))),
        f"today {rules.winter_pieces} pieces end the game",
        f"win {strategy.GOAL}% of games",
        "Try 100 games, then 1000",
        f"wins about {fullest:.0%} of games",
        f"wins about {old.won.mean():.0%}, and",
        f"lifts that {old.won.mean():.0%} to about {harvest.win_chance(rules=rules):.0%}",
        f"range is about {old.picked.quantile(0.75) - old.picked.quantile(0.25):.0f}",
        "2 × √",
        "won 10 games, and only the old won 6. Real or noise? What about 100 and 60?",
        f"the gap is {10 - 6} and the limit is {2 * sqrt(10 + 6):.0f}, so noise; "
        f"then {100 - 60} against about {2 * sqrt(100 + 60):.0f}, so real",
        *the_farms_last_test(written),
    ]


def the_farms_last_test(written):
    (asked,) = (question for question in questions("08") if question.id == "champion")
    game = small_game(load_rules(json.loads(asked.rules)))
    written["faces"] = game.rules.die
    assert "pea" not in game.rules.die

    def play(function):
        return game.play_of(table_of(function, game))

    def insisting(garden):
        return lambda _seen, moves: max(moves, key=lambda m: (m.garden == garden, m.crop == "pea"))

    # The tournament rewards thought: the first move, the last and the emptiest garden fall short.
    thoughtless = [written["lazy"], lambda _seen, moves: moves[-1], written["mine"]]
    nearest = max(map(game.chance, [*map(play, thoughtless), *map(game.built_in, SIMPLE)]))
    assert nearest < asked.goal and nearest + 0.05 < game.best_chance
    champion, left, right = map(play, [written["champion"], insisting(0), insisting(1)])
    assert game.chance(champion) < game.best_chance - 0.01 < game.chance(right)  # "Harder"
    clashing = max(game.chance(game.seated(seats)) for seats in permutations([left, right]))
    following = min(game.chance(game.seated([champion, one])) for one in (left, right))
    assert clashing + 0.1 < following and asked.goal < game.chance(left)
    return [f"exact chance of {asked.goal:.0%}", f"That wins {game.chance(champion):.0%}"]


def exactly_how_likely():
    def carrots(n, pieces):
        position = harvest.Position([(0, 0, n, 0)], winter=USUAL.winter_pieces - pieces)
        return Fraction(harvest.win_chance("together", position)).limit_denominator(10_000)

    win, chance = carrots(1, 1), harvest.win_chance()
    for n, k in product(range(1, 4), repeat=2):
        assert carrots(n, k) == win * carrots(n - 1, k) + (1 - win) * carrots(n, k - 1)
    ends = luck().binomial(100_000, chance, 100_000) / 100_000
    inside = out_of(100, abs(ends - chance) <= 2 * sqrt(chance * (1 - chance) / 100_000))
    needed = f"about {round(4 * chance * (1 - chance) / 0.01**2, -2):.0f}"
    return [
        NUMBERED_FACES,
        "20 times",
        "20 endings",
        f"inside the margin for about {inside} numbers in 100",
        f"about {inside}% of the time",
        f"The last carrot is {win}",
        f"{win} + {1 - win} × {win} = {carrots(1, 2)}",
        f"{win} × {win} = {carrots(2, 1)}",
        f"{win} × {carrots(1, 2)} + {1 - win} × {carrots(2, 1)} = {carrots(2, 2)}",
        rf"{carrots(0, 1)} & n = 0 \\ {carrots(1, 0)} & n > 0, \; k = 0",
        r"p \, W(n - 1, k) + (1 - p) \, W(n, k - 1) & n > 0, \; k > 0",
        "t_1",
        r"2 \sqrt{\frac{p (1 - p)}{n}}",
        f"A full garden is {harvest.win_chance(rules=Rules(gardens=1)):.3f}, "
        f"and the whole game is {chance:.3f}",
        f"each with {USUAL.per_crop} of every crop, and {USUAL.winter_pieces} Winter pieces",
        "With p = 1/2",
        f"{4 * 0.5 * 0.5 / 0.01**2:,.0f} games",
        "2 × √(p(1 − p) / n)",
        "down to 0.01",
        needed,
    ]


def rabbits_four_baskets():
    first = {item.name: min(item.months_from("field"), default=0) for item in ontario().items}
    baskets = {
        "spring": ["Asparagus", "Rhubarb"],
        "summer": ["Cherries", "Corn", "Peaches", "Watermelon"],
        "fall": ["Pumpkin", "Brussels Sprouts"],
        "winter": [],
    }
    assert all(season_of(first[food]) == season for season in baskets for food in baskets[season])
    (drawn,) = (
        cell.outputs[0].data["text/plain"] for cell in cells("10", "code") if cell.id == "garden"
    )
    for season, foods in baskets.items():
        assert f"{season}: {', '.join(foods) or 'nothing'}.".lower() in drawn.lower()
    assert key("10", "basket-counts") == {season: len(foods) for season, foods in baskets.items()}
    stored = {item.name for item in ontario().items if item.months_from("storage")}
    assert stored >= {"Apples", "Carrots", "Potatoes"} and not stored & {"Peaches", "Raspberries"}
    return [", ".join(f"{season} {len(foods)}" for season, foods in baskets.items())]


def soup_for_everyone():
    heap = re.search(r"A jumble: (.+?)\.", prose("11"))[1].split(", ")
    tomato, pea, carrot, corn = counts = [heap.count(crop) for crop in harvest.CROPS]
    assert key("11", "in-all") == [str(len(heap))]
    assert [key("11", "line-them-up")[c] for c in ("tomatoes", "peas", "carrots", "corn")] == counts
    return [
        f"Columns of {tomato}, {pea}, {carrot} and {corn}",
        f"{len(heap)} in all, and {pea - tomato} more peas",
        f"{tomato} tomatoes, {pea} peas, {carrot} carrots and {corn} corn",
    ]


def no_peeking():
    return ["10 times", f"About {round(10 * (4 / 5) ** 10)} class in 10"]


def double_trouble():
    space = list(product(USUAL.die, repeat=2))
    size, flakes = len(space), Counter(pair.count("winter") for pair in space)
    carrots = sum(set(pair) <= {"carrot", "any"} for pair in space)
    keys = [key("13", name) for name in ("outcomes", "just-one", "both")]
    assert keys == pytest.approx([size, flakes[1] / size, flakes[2] / size])
    return [
        f"{size} equally likely",
        f"{size} times",
        f"add up to {size}",
        f"about {size // 3} of those",
        f"About {round(10 * (1 - flakes[2] / size) ** size)} pairs in 10",
        f"({carrots}/{size},",
        f"None {flakes[0]}/{size}, one {flakes[1]}/{size}, two {flakes[2]}/{size}",
        f"only {flakes[2]} of the {size} outcomes is double trouble, which is about {1 / size:.0%}",
        f"should {100 * size:,} rolls give",
    ]


def the_harvest_news():
    shares = (games("alone", EARLY_WINTER).picked // 10).value_counts(normalize=True)
    assert shares.idxmax() == 1
    return [
        f"10–19 is the most common, with about {shares[1]:.0%}",
        f"about {shares[0]:.0%} of games are under ten",
        "picked 20 vegetables",
        ", ".join(f"{low}–{low + 9}" for low in range(0, USUAL.vegetables, 10)),
        "1, 2, 3, 4, 5, 6, 7, 8",
    ]


def invented(snowflakes, pieces):
    """The workshop's first game, with more snowflakes."""
    return replace(FIRST_GAME, winter_pieces=pieces, faces=USUAL.die + ("winter",) * snowflakes)


def chance_with(snowflakes, pieces):
    return f"{harvest.win_chance('together', invented(snowflakes, pieces)):.0%}"


def the_games_fair():
    assert f"about {chance_with(2, 4)} of" in questions("15")[1].key.praise
    return [
        f"{FIRST_GAME.vegetables} vegetables or fewer",
        f"1 time in {2**4}",
        f"2 gardens and 2 in a row: 4 Winter pieces give {chance_with(1, 4)}, "
        f"6 give {chance_with(1, 6)}, and 5 give {chance_with(1, 5)}",
        f"With that die, 2/{len(invented(1, 5).die)}",
    ]


PLAIN = ("any", "any", "winter")
BLIZZARD = (*["any"] * 5, Face("blizzard", winter=3))


def one_row(die, left=6, pieces=4):
    return Rules(gardens=1, crops=1, per_crop=left, winter_pieces=pieces, faces=die)


def solved(*game, **changes):
    return harvest.win_chance("together", one_row(*game, **changes))


def a_rule_of_your_own():
    beavers = (*PLAIN, Face("basket", picks=2), Face("storm", winter=2))
    small = solved(beavers, 2, 1)
    assert key("16", "small-case") == pytest.approx(small)
    after = [(5, 4), (5, 4), (6, 3), (4, 4), (6, 2)]  # each of Beaver's faces
    assert solved(beavers) == pytest.approx(np.mean([solved(beavers, *one) for one in after]))
    rates = luck().binomial(10_000, solved(beavers), 100_000) / 10_000
    inside = abs(rates - solved(beavers)) <= 2 * np.sqrt(rates * (1 - rates) / 10_000)
    two_deviations = erf(sqrt(2))
    assert inside.mean() == pytest.approx(two_deviations, abs=0.003)
    return [
        f"about {two_deviations:.0%} of the time",
        r"2 \sqrt{\frac{r (1 - r)}{n}}",
        r"\frac{1}{d} \sum_{i = 1}^{d} W(n - a_i, \; k - b_i)",
        "one row of 6 vegetables, 4 Winter pieces",
        "2 vegetables are left, and 1 more piece",
        f"2 vegetables and 1 piece: 1/5 + 2/5 × 3/5 = {Fraction(small).limit_denominator(100)}",
        f"plain game is {solved(PLAIN):.3f}, and Beaver’s is {solved(beavers):.3f}",
        f"10,000 games is about {2 * sqrt(0.25 / 10_000):.2f}",
    ]


def junior_samples():
    four, five, six = (chance_with(1, pieces) for pieces in (4, 5, 6))
    return [
        "2 gardens, with 2 in a row",
        f"2 more snowflakes, with 4 Winter pieces. It says {chance_with(2, 4)}",
        f"2/{len(invented(1, 5).die)}",
        f"With 4 pieces it was {four}, so I tried 6 and got {six}. We won 2 out of 4",
        f"{len(invented(1, 5).die)} faces and 2 are",
        f"With 4 pieces, Winter won too often. I added one, and got {five}",
        "3/4",
        f"{four} with 4 pieces and {six} with 6, so I predicted that 5 would be near the middle. "
        f"It was {five}",
        f"In 100 games I would expect about {five[:-1]} wins",
    ]


def senior_samples():
    rate = harvest.simulate("together", one_row(BLIZZARD), 10_000, seed=1).won.mean()
    margin, exact = 2 * sqrt(rate * (1 - rate) / 10_000), solved(BLIZZARD)
    assert abs(rate - exact) < margin and exact == pytest.approx((5 / 6) ** 6 * (1 + 6 * 1 / 6))
    assert [solved(BLIZZARD, pieces=n) for n in (5, 6)] == pytest.approx([exact] * 2)
    melting = replace(one_row(BLIZZARD), after_turn=defined_in("16")["my_rule"])
    ruled = harvest.simulate("together", melting, 10_000, seed=1).won.mean()
    assert ruled - rate > exact - solved(PLAIN) > 0
    return [
        f"With it I got {ruled:.3f} ± {2 * sqrt(ruled * (1 - ruled) / 10_000):.3f}",
        "adds 3 pieces",
        f"said {rate:.3f}",
        f"simulated {rate:.3f} and solved {exact:.3f}",
        f"In 10,000 games I got {rate:.3f} ± {margin:.3f}. My solver gives {exact:.3f}",
        f"plain game is {solved(PLAIN):.3f}",
        f"(5/6)⁶ × (1 + 6 × 1/6) = {exact:.3f}",
        "4, 5 and 6 pieces",
        f"With 3 pieces it drops to {solved(BLIZZARD, pieces=3):.3f}",
    ]


SAMPLES = {"junior-samples": junior_samples, "senior-samples": senior_samples}

# Each slot of a plan that has games in it: its words, seconds a turn, and the games played.
TIMED = [
    ("01", "Play Fox’s way", 15, [("alone", USUAL)]),
    ("01", "Same dice, with helping", 15, [("together", USUAL)]),
    ("03", "tiny game", 15, [("together", Rules(gardens=2, per_crop=1, winter_pieces=3))]),
    ("04", "One game Fox’s way", 10, [("alone", USUAL)]),
    ("04", "Rabbit’s way", 10, [("own_first", USUAL), ("together", USUAL)]),
    ("06", "short game", 10, [("together", Rules(per_crop=1, winter_pieces=4))]),
    ("06", "Play a design", 10, [("together", FAIR_GAME)]),
    ("08", "Play. Ask", 10, [("together", EARLY_WINTER)]),
    ("09", "small game", 10, [("together", Rules(gardens=1, per_crop=1, winter_pieces=2))] * 2),
    ("13", "and play", 15, [("together", FIRST_GAME)]),
    ("14", "three games", 10, [("alone", EARLY_WINTER)] * 3),
    ("14", "One game, together", 15, [("together", Rules(per_crop=2))]),
    ("15", "four times", 10, [("together", invented(1, 5))] * 8),
    ("16", "plain game", 10, [("together", one_row(PLAIN))]),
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
    "10": rabbits_four_baskets,
    "11": soup_for_everyone,
    "12": no_peeking,
    "13": double_trouble,
    "14": the_harvest_news,
    "15": the_games_fair,
    "16": a_rule_of_your_own,
}
