"""Hypothesis strategies: any rules, and any game played by them."""

from dataclasses import replace

from hypothesis import assume
from hypothesis import strategies as st

from seasonkit.harvest import PASS, Face, Game, Rules
from seasonkit.harvest.rules import EndlessRules, rough_rolls


@st.composite
def any_rules(draw, most_per_crop=3, most_vegetables=80, planting=None):
    gardens = draw(st.integers(1, min(4, most_vegetables)))
    crops = draw(st.integers(1, min(4, most_vegetables // gardens)))
    return Rules(
        gardens=gardens,
        players=draw(st.integers(1, gardens)),
        crops=crops,
        per_crop=draw(st.integers(1, min(most_per_crop, most_vegetables // gardens // crops))),
        winter_pieces=draw(st.integers(1, 7)),
        finish_bonus=draw(st.booleans()),
        snowflake_helps=draw(st.booleans()),
        planting=draw(st.booleans()) if planting is None else planting,
    )


@st.composite
def any_invented_rules(draw, **limits):
    """Any die and any rows, short of games that drag on."""
    rules = draw(any_rules(**limits))
    effects = st.tuples(st.integers(0, 3), st.integers(-2, 3))
    own = effects.map(lambda effect: Face(f"face {effect}", *effect))
    faces = draw(st.lists(st.sampled_from(rules.die) | own, min_size=1, max_size=14))
    rows = [draw(st.integers(1, rules.per_crop)) for _crop in range(rules.crops)]
    try:
        rules = replace(
            rules, per_crop=rows, faces=[*faces, *draw(st.sampled_from([(), rules.die]))]
        )
    except EndlessRules:
        assume(False)
    assume(rough_rolls(rules) < 150)
    return rules


@st.composite
def any_game(draw, rules):
    """A game at its start, and after each of any legal steps up to its end."""
    games, rng = [Game.start(draw(rules))], draw(st.randoms(use_true_random=True))
    while not (game := games[-1]).over:
        assert len(games) < 5000, "the game does not end"
        legal = game.moves + [PASS] * game.may_pass if game.roll else game.rules.die
        games.append(game.play(rng.choice(legal)))
    return games
