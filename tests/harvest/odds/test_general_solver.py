"""Exact odds with `after_turn`, where positions can come round again."""

import re
from dataclasses import replace

import numpy as np
import pytest
from slow_solver import moody, slow_lengths, slow_odds
from support.house_rules import kindness_thaws, rabbit, star_rolls_again

from seasonkit.core import progress
from seasonkit.harvest import (
    Face,
    Game,
    RuleError,
    Rules,
    advise,
    harvest_chances,
    length_chances,
    move_chances,
    play,
    review,
    simulate,
    win_chance,
)
from seasonkit.harvest.odds.exact import limits
from seasonkit.harvest.odds.exact.best_play import next_pick, player_for
from seasonkit.harvest.odds.exact.positions import Positions
from seasonkit.harvest.strategies import SIMPLE

SMALL = Rules(2, crops=3, per_crop=1, winter_pieces=3)
BASKETS = Rules(2, 2, 2, (2, 1), 2, faces=["pea", "any", "winter", Face("basket", 2, 1)])


def big(*case):
    return pytest.param(*case, marks=pytest.mark.slow)


# From an independent solver: the chance, and how many positions can be reached.
@pytest.mark.parametrize(
    ("strategy", "rules", "chance", "positions"),
    [
        ("together", Rules(1, after_turn=rabbit), 0.863421386643, 1790),
        big("together", Rules(2, after_turn=rabbit), 0.821170908041, 39044),
        big("together", Rules(2, after_turn=star_rolls_again), 0.853379425025, 30952),
        big("own_first", Rules(2, 2, 4, 2, 4, after_turn=kindness_thaws), 0.615639754751, 48962),
        big("together", Rules(3, 3, 4, 2, 4, after_turn=kindness_thaws), 0.885525500731, 35248),
    ],
)
def test_known_chances(strategy, rules, chance, positions):
    found = Positions(strategy, Game.start(rules).position)
    assert (len(found), *found.win_chances()) == (positions, pytest.approx(chance, abs=1e-9))


@pytest.mark.parametrize("strategy", ["alone", "random", moody])
@pytest.mark.parametrize(
    ("rules", "rule"), [(SMALL, rabbit), (SMALL, star_rolls_again), (BASKETS, kindness_thaws)]
)
def test_every_question_agrees_with_the_readable_engine(strategy, rules, rule):
    def choices(position, moves):
        return moves if strategy == "random" else [SIMPLE.get(strategy, strategy)(position, moves)]

    game = Game.start(rules := replace(rules, after_turn=rule))
    won, sizes = slow_odds(choices, game)
    assert win_chance(strategy, rules) == pytest.approx(won, abs=1e-9)
    assert list(harvest_chances(strategy, rules)) == pytest.approx(sizes, abs=1e-9)
    assert list(length_chances(strategy, rules)[:9]) == pytest.approx(
        slow_lengths(choices, game, 9)
    )
    roll = rules.die[-1] if rules.faces else "any"
    garden, crop, chance = move_chances(game.position, roll, strategy).iloc[-1]
    assert chance == pytest.approx(slow_odds(choices, game.play(roll).play((garden, crop)))[0])


@pytest.mark.parametrize("rules", [SMALL, BASKETS, Rules(2, crops=2, per_crop=2)])
def test_a_rule_that_changes_nothing_leaves_best_play_as_it_was(rules):
    idle, start = {"after_turn": lambda _turn: None}, Game.start(rules).position
    assert win_chance("best", rules, **idle) == pytest.approx(win_chance("best", rules), abs=1e-10)
    for roll in "pea", rules.die[-1] if rules.faces else "any":
        usual = move_chances(start, roll).chance.tolist()
        assert move_chances(start, roll, **idle).chance.tolist() == pytest.approx(usual, abs=1e-10)


def test_best_play_makes_use_of_the_rule():
    rules = Rules(1, crops=2, per_crop=2, winter_pieces=2, after_turn=peas_thaw)
    assert win_chance("best", rules) > win_chance("together", rules) + 0.01
    chilly = Game.start(rules).position.replace(winter=1)
    assert move_chances(chilly, "any").crop.tolist() == ["pea", "tomato"]


@pytest.mark.parametrize("strategy", ["together", "best"])
@pytest.mark.parametrize("stall", [0.99, 0.9999])
def test_a_game_of_many_thousands_of_turns_is_still_exact(strategy, stall):
    def undo(turn):
        return {turn.before: stall, turn.after: 1 - stall} if turn.before != turn.after else None

    rules = Rules(2, crops=2, per_crop=2, winter_pieces=4, after_turn=undo)
    assert win_chance(strategy, rules) >= by_dense_solve(rules) - 1e-9
    if strategy == "together":
        assert win_chance(strategy, rules) == pytest.approx(by_dense_solve(rules), abs=1e-9)


def by_dense_solve(rules):
    numbers, links = {(start := Game.start(rules).position): 0}, []
    for position in (positions := [start]):
        for after, chance in {} if position.over else position.outcomes().items():
            if numbers.setdefault(after, len(positions)) == len(positions):
                positions.append(after)
            links.append((numbers[position], numbers[after], chance))
    equations = np.eye(len(positions))
    for source, target, chance in links:
        equations[source, target] -= chance
    return np.linalg.solve(equations, [position.left == 0 for position in positions])[0]


@pytest.mark.parametrize("ask", [win_chance, harvest_chances, length_chances])
@pytest.mark.parametrize("strategy", ["together", "best"])
def test_a_game_that_only_sometimes_never_ends_is_explained(ask, strategy):
    def stuck(turn):
        if turn.before.winter == 1 and turn.before.left > 1:
            return turn.before

    with pytest.raises(RuleError, match=r"(?s)may never end.*def stuck.*winter=1"):
        ask(strategy, SMALL, after_turn=stuck)


def test_a_game_that_next_to_never_ends_is_refused():
    def undo(turn):
        return {turn.before: 1 - 1e-9, turn.after: 1e-9}

    with pytest.raises(ValueError, match="so long"):
        win_chance(gardens=1, crops=1, after_turn=undo)


def test_a_rule_with_dice_of_its_own_is_not_passed_off_as_exact():
    dice = np.random.default_rng(1)
    with pytest.raises(RuleError, match="two different answers"):
        win_chance(rules=SMALL, after_turn=lambda turn: turn.after.replace(winter=dice.integers(2)))


@pytest.mark.parametrize("strategy", ["together", "best", moody])
def test_too_many_positions_are_refused_early_with_what_will_work(strategy, monkeypatch):
    monkeypatch.setattr(limits, "MOST_POSITIONS", 3000)
    asked = set()

    def watched(turn):
        asked.add(turn.before)
        return rabbit(turn)

    rules = Rules(2, crops=3, after_turn=watched)
    with pytest.raises(ValueError, match=r"What will work.*simulate") as refusal:
        win_chance(strategy, rules)
    assert len(asked) < 3000 / 10
    field, value = re.search(r"(\w+)=(\d+)", str(refusal.value)).groups()
    assert 0 < win_chance(strategy, rules, **{field: int(value)}) < 1


def test_a_long_solve_shows_its_progress(monkeypatch, capsys):
    monkeypatch.setattr(progress, "PATIENCE", 0)
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    win_chance(rules=SMALL, after_turn=rabbit)
    assert re.search(r"1 of about \d+ positions", capsys.readouterr().err)


def peas_thaw(turn):
    """The same picks are worth more on the star, so the position alone cannot say what is best."""
    if turn.roll in ("any", "basket") and turn.picks[0].crop == "pea":
        return {turn.after.replace(winter=0): 0.9, turn.after.replace(player=0, winter=1): 0.1}
    return None


@pytest.mark.parametrize("rules", [Rules(1, crops=2, per_crop=2, winter_pieces=2), BASKETS])
def test_best_play_is_simulated_as_it_was_solved(rules):
    rules = replace(rules, after_turn=peas_thaw)
    best = player_for("best", rules)
    states = {}

    def chance(game, depth):  # by following its picks for long enough
        if game.over or not depth:
            return game.won
        if game.chances:
            return sum(share * chance(game.play(p), depth) for p, share in game.chances.items())
        if game.roll:
            return chance(game.play(next_pick(best, game)), depth)
        if (key := (game.position, depth)) not in states:
            rolls = [g for g in map(Game.at(game.position).play, rules.die) if g.roll or g.turns]
            states[key] = sum(chance(rolled, depth - 1) for rolled in rolls) / len(rolls)
        return states[key]

    assert chance(Game.start(rules), 20) == pytest.approx(win_chance("best", rules), abs=1e-6)
    games = simulate("best", rules, 20, seed=1)
    assert play("best", rules, games.turns.idxmax(), seed=1).turns == games.turns.max()


@pytest.mark.parametrize("strategy", ["best", "alone"])
def test_a_review_counts_the_rules_draws_as_luck(strategy):
    rules = replace(SMALL, per_crop=(2, 1, 1), after_turn=kindness_thaws)
    game = play(strategy, rules, seed=3)
    table = review(game)
    assert table.turn.tolist() == [*range(1, game.turns + 1)]
    assert table.before.tolist() == pytest.approx([win_chance("best", rules), *table.chance[:-1]])
    assert table.chance.iloc[-1] == game.won
    assert (table.choice.min() < -1e-9) == (strategy == "alone")
    waiting = next(
        past
        for past in game.history()
        if past.turns == 2 and past.roll is None and not past.chances
    )
    assert review(waiting).chance.tolist() == pytest.approx(table.chance[:2].tolist())
    with pytest.raises(ValueError, match=r"kindness_thaws.*move_chances"):
        advise(Game.start(rules).position, "pea")
