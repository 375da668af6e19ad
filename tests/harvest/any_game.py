"""Hypothesis strategies: any rules, and any game played by them."""

from hypothesis import strategies as st

from seasonkit.harvest import PASS, Game, Rules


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
def any_game(draw, rules):
    """A game at its start, and after each of any legal steps up to its end."""
    games, rng = [Game.start(draw(rules))], draw(st.randoms(use_true_random=True))
    while not (game := games[-1]).over:
        assert len(games) < 5000, "the game does not end"
        legal = game.moves + [PASS] * game.may_pass if game.roll else game.rules.die
        games.append(game.play(rng.choice(legal)))
    return games
