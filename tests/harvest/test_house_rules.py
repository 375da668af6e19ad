"""Rules as Python: the engine, and simulation."""

import random
from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest
from house_rules import kindness_thaws, rabbit, star_rolls_again

from seasonkit import cards, harvest
from seasonkit.harvest import Face, Game, IllegalMove, Move, Position, RuleError, Rules, house_rule
from seasonkit.harvest.odds.simulation import one_by_one
from seasonkit.harvest.strategies import SIMPLE

SMALL = Rules(gardens=2, per_crop=1, winter_pieces=3)
HELPING = "winter", "pea", Move(0, "pea")


def under(rule, rules=SMALL):
    return replace(rules, after_turn=rule)


def test_a_rule_changes_the_position_and_the_turn_says_what_it_was_given():
    game = Game.start(under(star_rolls_again), ["any", Move(0, "pea")])
    assert (game.position.player, game.last_turn.after.player, game.turns) == (0, 1, 1)
    assert game.steps == ("any", Move(0, "pea")) and not game.chances


def test_it_is_asked_once_a_turn_and_never_of_a_roll_again_the_last_turn_or_the_past():
    seen = []
    rules = Rules(gardens=1, crops=2, per_crop=1, after_turn=seen.append)
    game = Game.start(rules, ["pea", Move(0, "pea"), "pea", "winter", "any", Move(0, "tomato")])
    assert game.won and game.history()[-1] == game.rewound(6) == game
    assert [turn.roll for turn in seen] == ["pea", "winter"]


def test_a_draw_is_a_step():
    waiting = Game.start(under(kindness_thaws), HELPING)
    assert {at.winter: chance for at, chance in waiting.chances.items()} == {0: 1 / 3, 1: 2 / 3}
    for wrong in ("pea", waiting.position.replace(winter=2)):
        with pytest.raises(IllegalMove, match=r"game\.chances"):
            waiting.play(wrong)
    game = waiting.play(thawed := waiting.position.replace(winter=0))
    assert (game.position, game.steps[-1], game.chances, game.turns) == (thawed, thawed, {}, 2)
    assert Game.start(game.rules, game.steps) == game and game.history()[-2] == waiting


def test_the_position_is_taken_as_it_is():
    def after(**changes):
        return Game.start(under(lambda turn: turn.after.replace(**changes)), ["winter"])

    empty, full = (0, 0, 0, 0), (1, 1, 1, 1)
    assert after(gardens=[empty, empty], winter=3).won
    assert after(winter=3).over and not after(winter=3).won
    finished = after(gardens=[empty, full])
    assert (finished.position.winter, finished.picked) == (1, 4)
    with pytest.raises(RuleError, match="tomato count must be a whole number from 0 to 1"):
        after(gardens=[(2, 1, 1, 1), full])


def test_a_position_made_from_scratch_and_exact_fractions_are_taken():
    def rule(turn):
        return {Position([(1, 0, 0, 0)] * 2): Fraction(1), turn.after: 0}

    game = Game.start(under(rule), ["winter"])
    assert (game.rules, game.picked, game.chances) == (under(rule), 6, {})


def test_a_game_begins_from_any_position():
    position = Position([(1, 0, 2, 0), (0, 1, 0, 0)], winter=4, player=1)
    game = Game.at(position).play("pea").play(Move(1, "pea"))
    assert (game.origin, game.history()[0].position) == (position, position)
    assert (game.picked, game.planted, game.position.winter) == (21, 24, 3)
    assert Game.at(Game.start(SMALL).position) == Game.start(SMALL)


@pytest.mark.parametrize(
    "change", [{"winter": 7}, {"player": 1}, {"gardens": [(4, 0, 0, 0)]}, {"gardens": []}]
)
def test_replace_is_checked(change):
    with pytest.raises(ValueError, match=next(iter(change)).rstrip("s")):
        Position([(1, 1, 1, 1)]).replace(**change)


def test_outcomes_fold_in_the_rolls_again():
    position = Position([(1, 0, 0, 0)], winter=2)
    won = Position([(0, 0, 0, 0)], winter=1)
    assert position.outcomes() == pytest.approx({won: 2 / 3, position.replace(winter=3): 1 / 3})
    assert won.outcomes() == {won: 1}


@pytest.mark.parametrize("strategy", ["together", "random", "alone"])
def test_a_few_lines_on_outcomes_solve_the_game(strategy):
    faces = [*Rules().die, Face("basket", picks=2, winter=1)]
    rules = Rules(gardens=2, crops=4, per_crop=1, winter_pieces=2, faces=faces)
    outcomes = cache(lambda position: position.outcomes(strategy))
    spread, won = {Game.start(rules).position: 1.0}, 0
    while sum(spread.values()) > 1e-10:
        earlier, spread = spread, {}
        for position, chance in earlier.items():
            won += chance * (position.left == 0)
            for after, share in () if position.over else outcomes(position).items():
                spread[after] = spread.get(after, 0) + chance * share
    assert won == pytest.approx(harvest.win_chance(strategy, rules), abs=1e-9)


def test_outcomes_reach_the_positions_that_a_rabbit_brings_round_again():
    seen = [Game.start(Rules(gardens=1, after_turn=rabbit)).position]
    for position in (known := set(seen)) and seen:
        seen += (new := position.outcomes().keys() - known)
        known |= new
    assert len(seen) == 1790


def raises(turn):
    return turn.after.replace(winter=1 // 0)


def returns_nonsense(turn):
    if turn.roll == "winter":
        return "again"
    return None


def loses_a_third(turn):
    return {turn.after: 1 / 3, turn.after.replace(winter=0): 1 / 3}


def gives_percents(turn):
    return {turn.after: 50, turn.after.replace(winter=0): 50}


def tosses_a_coin(turn):
    return turn.after.replace(winter=random.choice([0, 1]))


def begins_again(turn):
    return turn.before


@pytest.mark.parametrize(
    ("rule", "problem", "line"),
    [
        (raises, "raised ZeroDivisionError", "winter=1 // 0"),
        (returns_nonsense, "None for no change", 'return "again"'),
        (loses_a_third, "add up to 0.", "return {turn.after: 1 / 3"),
        (gives_percents, "from 0 to 1", "return {turn.after: 50"),
        (tosses_a_coin, "uses random itself", "def tosses_a_coin"),
        (begins_again, "never lets the game end", "def begins_again"),
    ],
)
def test_a_faulty_rule_is_explained_with_its_line(rule, problem, line, monkeypatch):
    monkeypatch.setattr(house_rule, "MOST_TURNS", 500)
    with pytest.raises(RuleError) as caught:
        harvest.simulate("together", under(rule), games=20, seed=1)
    told = "\n".join(caught.value._render_traceback_())
    assert f"The rule {rule.__name__}" in told and problem in told and line in told


def test_an_endless_rule_stops_a_game_played_by_hand(monkeypatch):
    monkeypatch.setattr(house_rule, "MOST_TURNS", 500)
    with pytest.raises(RuleError, match="never lets the game end"):
        Game.start(under(begins_again), ["winter"] * 1000)


def meddles(turn):
    """Uses all of a turn, and may change anything or end the game either way."""
    after = turn.after
    if turn.move == harvest.PASS or turn.earlier:
        return {turn.before: 0.3, after.replace(gardens=after.gardens[::-1]): 0.7}
    if turn.picks == (Move(1, "pea"),):
        won = after.replace(gardens=[(0, 0, 0, 0)] * 2, winter=3)
        return {won: 0.1, after.replace(winter=3): 0.1, after: 0.8}
    return None


@pytest.mark.parametrize("rule", [star_rolls_again, kindness_thaws, rabbit, meddles])
@pytest.mark.parametrize("strategy", [*SIMPLE, lambda _at, moves: tuple(moves[-1])])
def test_the_quick_race_plays_the_readable_engines_games(rule, strategy, monkeypatch):
    rules = under(
        rule,
        replace(SMALL, per_crop=(2, 1, 1, 1), faces=[*SMALL.die, Face("hurry", picks=2, winter=1)]),
    )
    quick = harvest.simulate(strategy, rules, games=40, seed=1)
    monkeypatch.setattr(one_by_one, "RuledRace", one_by_one.ReadableRace)
    assert quick.equals(harvest.simulate(strategy, rules, games=40, seed=1))


def test_draws_leave_each_games_dice_as_they_were():
    def only_changes_the_player(turn):
        return {turn.after.replace(player=seat): 1 / 2 for seat in (0, 1)}

    rules = replace(SMALL, snowflake_helps=False)  # so that whose turn it is cannot matter
    games = harvest.simulate("together", under(only_changes_the_player, rules), 200, seed=1)
    assert games.equals(harvest.simulate("together", rules, 200, seed=1))


def test_a_league_under_a_rule_has_its_exact_chance_in_the_interval():
    rules = Rules(gardens=2, per_crop=2, winter_pieces=4, after_turn=kindness_thaws)
    row = harvest.league(["own_first"], rules, games=3000, seed=1).iloc[0]
    assert row.low < 0.615639754751 < row.high


def stuck(*_given):
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    "run",
    [
        lambda: harvest.simulate(stuck),
        lambda: harvest.league(after_turn=stuck),
        lambda: harvest.win_chance(stuck, SMALL),
        lambda: Game.start(under(stuck), ["winter"]),
        lambda: Game.start().position.outcomes(stuck),
        lambda: cards.simulate([stuck, stuck]),
    ],
)
def test_an_interrupt_names_her_line_and_no_other(run):
    with pytest.raises(KeyboardInterrupt) as caught:
        run()
    line = stuck.__code__.co_firstlineno + 1
    assert caught.value._render_traceback_() == [
        f"Your function was still running, at line {line}, in stuck:\n      raise KeyboardInterrupt"
    ]


def test_what_cannot_be_a_rule_is_refused():
    with pytest.raises(TypeError, match=r"Rules\(after_turn=my_rule\)"):
        type("Mine", (Rules,), {"after_turn": lambda self, turn: None})
    with pytest.raises(ValueError, match="no brackets"):
        Rules(after_turn="rabbit")
    with pytest.raises(ValueError, match="planting=False"):
        Rules(after_turn=rabbit, planting=True)
