"""The coach, its meter, and the review of a game."""

import pickle
import random

import pytest
from harvest.any_game import any_game, any_rules
from hypothesis import given, settings
from slow_solver import slow_odds

from seasonkit.harvest import PASS, Game, Move, Position, Rules, advise, review, win_chance
from seasonkit.harvest.odds.coach import lookahead, sampling
from seasonkit.harvest.odds.coach.advice import outlook
from seasonkit.harvest.odds.coach.hindsight import review_rows, review_table, turn_count
from seasonkit.harvest.odds.exact.plans import Crop, Solution, any_garden, columns_of
from seasonkit.harvest.strategies import alone, at_random, own_first, together

# From an independent solver of best play, written from the rules alone:
# gardens, Winter, the roll, the best move and the chance after it. Each
# other move gives up 0.3 points or more, and the garden with the fewest left is often wrong.
DECISIONS = [
    ("1231 2202 2232 1303", 2, "tomato", (1, "tomato"), 0.806115),
    ("2310 1311 2213 2113", 4, "carrot", (1, "carrot"), 0.40179),
    ("1323 3323 1332 3333", 0, "carrot", (2, "carrot"), 0.875327),
    ("3322 3333 3333 3133", 1, "corn", (3, "corn"), 0.735606),
    ("1022 2230 2021 1121", 5, "pea", (3, "pea"), 0.226415),
    ("2312 0213 1211 0231", 3, "tomato", (2, "tomato"), 0.70286),
    ("3122 2323 2233 2333", 4, "any", (0, "tomato"), 0.281186),
    ("1333 2313 2223 2233", 1, "carrot", (2, "carrot"), 0.786493),
    ("2333 3322 3223 1233", 4, "pea", (3, "pea"), 0.233521),
    ("2332 3233 1333 3223", 2, "corn", (3, "corn"), 0.599035),
    ("0233 0203 0221 0302", 4, "any", (2, "pea"), 0.493462),
]


def at(gardens, *more):
    return Position([map(int, garden) for garden in gardens.split()], *more)


def play(strategy, rules, seed):
    random.seed(seed)
    game = Game.start(rules)
    while not game.over:
        step = strategy(game.position, game.moves) if game.roll else random.choice(rules.die)
        game = game.play(step)
    return game


@pytest.mark.parametrize(("gardens", "winter", "roll", "move", "chance"), DECISIONS)
def test_known_decisions(gardens, winter, roll, move, chance):
    assert advise(at(gardens, winter), roll) == move
    assert chance - 0.01 < outlook(at(gardens, winter), roll).chance < chance + 1e-5


def test_the_coach_keeps_two_gardens_in_the_running():
    """Every fixed order of gardens prefers another pick, which is 0.7 points worse."""
    position = at("2222 1132 0123 3212", 3, 0, Rules(players=1))
    assert advise(position, "tomato") == Move(3, "tomato")


@pytest.mark.parametrize(
    "rules",
    [Rules(), Rules(players=2), Rules(snowflake_helps=False), Rules(finish_bonus=False)],
)
def test_little_is_given_up_where_the_coach_cannot_solve_outright(rules):
    start = at("2121 1222 2211 1122", 3, 0, rules)
    truth = Solution([Crop([column], any_garden) for column in columns_of(start)], rules, "f4")
    rng, regrets = random.Random(1), []
    for roll in rules.die[:-1]:
        position = start.after(rng.choice(start.moves("any")))
        assert not outlook(position).exact
        chances = {move: truth.chance(position.after(move)) for move in position.moves(roll)}
        regrets.append(max(chances.values()) - chances[advise(position, roll)])
    assert sum(regrets) / len(regrets) < 0.0002


def test_advice_is_the_same_whatever_was_asked_before():
    position = Game.start().position
    first = advise(position, "any")
    lookahead.weigh.cache_clear()
    outlook(position, "any")
    assert advise(position, "any") == first == Move(0, "tomato")


def test_the_meter_says_what_play_it_assumes():
    small = outlook(Game.start(Rules(2)).position)
    assert small == (pytest.approx(win_chance("best", Rules(2))), "best", True)

    chance, assumed, exact = outlook(Game.start().position)
    assert (assumed, exact) == ("coach", False)
    assert win_chance() < chance < 0.745469  # best play, from the independent solver

    big = Rules(per_crop=8, winter_pieces=10)
    sampled = outlook(Game.start(big).position)
    assert sampled == (pytest.approx(win_chance("together", big), abs=0.03), "together", False)


def test_the_chance_before_a_roll_is_the_mean_of_those_after():
    position = at("0000 1021 2003", 4, 1)
    after = [outlook(position, face).chance for face in position.rules.die]
    assert outlook(position).chance == pytest.approx(sum(after) / 6)  # no peas: roll again


def test_a_finished_game_is_certain():
    assert (outlook(at("0000")).chance, outlook(at("0100", 6)).chance) == (1, 0)


@pytest.mark.parametrize("rules", [Rules(2, per_crop=10**400), Rules(2, winter_pieces=10**400)])
def test_a_huge_game_gets_the_rule_of_thumb(rules):
    assert advise(Position([rules.full_garden, (1, 2, 0, 0)], rules=rules), "any") == (1, "pea")


def test_a_huge_game_is_reviewed_or_refused_by_name():
    steps = ["pea", (0, "pea"), "winter"]
    assert list(review(Game.start(Rules(2, winter_pieces=10**400), steps)).chance) == [1, 1]
    with pytest.raises(ValueError, match="per_crop"):
        review(Game.start(Rules(2, per_crop=10**400), steps))


def test_the_end_of_a_huge_game_is_like_that_of_a_small_one():
    def last_piece(rules):
        return outlook(Position([(1, 0, 2, 0), (0, 1, 0, 0)], rules.winter_pieces - 1, 0, rules))

    huge = last_piece(Rules(2, per_crop=10**30, winter_pieces=10**30))
    assert huge.chance == pytest.approx(last_piece(Rules(2, winter_pieces=20)).chance, abs=0.03)


@settings(max_examples=15)
@given(any_game(any_rules(most_vegetables=6, planting=False)))
def test_sampling_with_no_helping_agrees_with_the_readable_engine(games):
    between_turns = [game for game in games if not game.roll][:6:2]
    wins = sampling.wins([game.position for game in between_turns], "alone")
    for game in (game for game in between_turns if not game.over):
        exact, _sizes = slow_odds(lambda position, moves: [alone(position, moves)], game)
        assert wins[game.position].mean() == pytest.approx(exact, abs=0.014)  # 4 standard errors


@pytest.mark.parametrize(
    ("position", "roll", "message"),
    [
        (at("1111"), "black", 'type "any"'),
        (at("1111"), "winter", "roll must be"),
        (at("0111"), "tomato", "roll again"),
        (at("1111", 6), "pea", "over"),
        (Position([(1, 1, 1, 1)], planting=True), "pea", "harvest only"),
        ([(1, 1, 1, 1)], "pea", "position must be"),
    ],
)
def test_a_question_with_no_answer_says_why(position, roll, message):
    with pytest.raises((ValueError, TypeError), match=message):
        advise(position, roll)


@pytest.mark.parametrize("rules", [Rules(), Rules(2, planting=True)])
def test_a_review_adds_up(rules):
    game = play(own_first, rules, 3)
    table = review(game)
    assert len(table) == game.turns or rules.planting
    assert list(table.before + table.luck + table.choice) == pytest.approx(list(table.chance))
    assert list(table.before[1:]) == list(table.chance[:-1])
    assert table.chance.iloc[-1] == game.won
    assert table.choice.max() == 0 > table.choice.min()
    assert (table.choice[table.roll == "winter"] == 0).all()


def test_a_review_blames_nothing_on_best_play():
    def coached(position, moves):
        return advise(position, moves[0].crop if len({m.crop for m in moves}) == 1 else "any")

    rules = Rules(2, per_crop=2)
    assert review(play(coached, rules, 1)).choice.sum() == pytest.approx(0, abs=1e-4)
    assert review(play(at_random, rules, 1)).choice.sum() < -0.001


def test_a_pass_is_a_choice():
    game = Game.start(Rules(2, crops=2, per_crop=1), ["pea", (0, "pea"), "winter", "pea"])
    last = review(game.play(alone(game.position, game.moves))).iloc[-1]
    assert alone(game.position, game.moves) == PASS
    assert last.choice < 0
    assert review(Game.start()).empty


def test_a_game_with_no_helping_is_reviewed_as_one():
    game = play(alone, Rules(), 3)
    table = review(game, helping=False)
    assert table.before[0] == pytest.approx(0.0727, abs=0.006)  # as in test_simulation.py
    assert set(table.play) == {"alone"}
    assert (table.choice == 0).all()  # every pick and pass was the usual one
    assert list(table.before + table.luck) == pytest.approx(list(table.chance))
    assert table.chance.iloc[-1] == game.won


def test_with_no_helping_a_poor_pick_at_home_is_still_a_choice():
    rules = Rules(2, crops=2, winter_pieces=3)
    steps = ["pea", (0, "pea"), "pea", (1, "pea")] * 2 + ["any"]
    last_pea, a_tomato = (
        review(Game.start(rules, [*steps, (0, crop)]), helping=False).choice.iloc[-1]
        for crop in ("pea", "tomato")
    )
    assert last_pea < -0.01 < a_tomato == 0


def test_a_game_with_helping_cannot_be_reviewed_without():
    with pytest.raises(ValueError, match="helping=True"):
        review(Game.start(Rules(2), ["pea", (1, "pea")]), helping=False)


def test_one_player_has_nobody_to_help():
    game = play(at_random, Rules(2, players=1, per_crop=1), 1)
    assert review(game, helping=False).equals(review(game))


def test_sampling_noise_is_not_blamed_on_a_choice():
    """At the start all gardens and crops are alike, so no first pick can be worse than another."""
    for rules, helping in (Rules(per_crop=10, winter_pieces=14), True), (Rules(), False):
        rolled = Game.start(rules, ["any"])
        for move in rolled.moves[: 4 : 1 + helping]:
            row = review(rolled.play(move), helping=helping).iloc[0]
            assert (row.choice, row.play) == (0, "together" if helping else "alone")


def test_a_sampled_table_may_start_with_any_garden():
    rules = Rules(per_crop=10, winter_pieces=12)
    last_first = Position([rules.full_garden] * 3 + [(5, 5, 5, 5)], 3, 3, rules)
    first_first = Position([(5, 5, 5, 5)] + [rules.full_garden] * 3, 3, 0, rules)
    assert outlook(last_first).chance == pytest.approx(outlook(first_first).chance, abs=0.03)


@pytest.mark.parametrize(
    ("strategy", "rules", "helping"),
    [
        (alone, Rules(3, per_crop=2, planting=True), False),
        (together, Rules(per_crop=6, winter_pieces=3), True),
    ],
)
def test_a_review_is_the_same_however_it_is_cut_up(strategy, rules, helping):
    game = play(strategy, rules, 2)
    pieces = [review_rows(game, helping, first, 3) for first in range(0, turn_count(game), 3)]
    rows = pickle.loads(pickle.dumps([row for piece in pieces for row in piece]))
    assert len(rows) == turn_count(game) > 9
    assert {type(value) for row in rows for value in row} <= {int, float, str, type(None)}
    assert review_table(rows).equals(review(game, helping=helping))
