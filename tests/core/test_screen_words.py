"""An error for a word from the screen names the word to type."""

import pytest

import seasonkit as sk
from seasonkit import cards, harvest
from seasonkit.cards.computer import LEVELS
from seasonkit.cards.screens.wording import level_name
from seasonkit.core.i18n import LANGUAGES, speaking
from seasonkit.core.screen_words import word_to_type
from seasonkit.harvest.match import wording
from seasonkit.harvest.odds.names import NAMES

GAME = harvest.Game.start(harvest.Rules(gardens=1))
POSITION = GAME.position


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_word_that_a_screen_shows_is_known(language):
    kinds = (GAME.rules.die, wording.face), (NAMES, wording.strategy_name), (LEVELS, level_name)
    with speaking(language):
        for names, shown in kinds:
            for name in names:
                assert word_to_type(shown(name), names).endswith(f'type "{name}".')
        assert '"winter"' in word_to_type(wording.face("winter", planting=True), ["winter"])
    assert not any(word_to_type(other, NAMES) for other in ("star", "", "best", None, ["best"]))


@pytest.mark.parametrize(
    ("call", "word"),
    [
        (lambda: GAME.play("snowflake"), "winter"),
        (lambda: harvest.Rules(faces=["pea", "Étoile"]), "any"),
        (lambda: GAME.play("pea").play((0, "pois")), "pea"),
        (lambda: GAME.play("any").play((0, "mais")), "corn"),
        (lambda: POSITION.after(harvest.Move(0, "tomatoes")), "tomato"),
        (lambda: POSITION.moves("star"), "any"),
        (lambda: POSITION.may_pass("star"), "any"),
        (lambda: POSITION.outcomes("ensemble"), "together"),
        (lambda: harvest.advise(POSITION, "étoile"), "any"),
        (lambda: harvest.move_chances(POSITION, "star"), "any"),
        (lambda: harvest.simulate("Own first"), "own_first"),
        (lambda: harvest.win_chance("au hasard"), "random"),
        (lambda: harvest.league(["Chacun pour soi"]), "alone"),
        (lambda: sk.play_harvest(computers={1: "Ensemble"}), "together"),
        (lambda: sk.play_harvest(way="le sien d'abord"), "own_first"),
        (lambda: sk.play_cards(level="Débutant"), "beginner"),
        (lambda: sk.play_cards(computers=["Apprenti"]), "learner"),
        (lambda: cards.simulate("Expert"), "expert"),
    ],
)
def test_wherever_it_is_typed(call, word):
    with pytest.raises(ValueError, match=f'type "{word}"'):
        call()
