"""Every way that one turn can go, with its chance. An exact solver needs nothing more."""

from collections import Counter
from collections.abc import Iterator

from seasonkit.core.errors import Refusal
from seasonkit.core.screen_words import word_to_type
from seasonkit.harvest import strategies
from seasonkit.harvest.game import Game, Step
from seasonkit.harvest.house_rule import Chances
from seasonkit.harvest.position import Position
from seasonkit.harvest.strategies import SIMPLE, Strategy


def outcomes(position: Position, strategy: str | Strategy) -> Chances:
    """See `Position.outcomes`."""
    function = SIMPLE.get(strategy) if isinstance(strategy, str) else strategy
    if not callable(function):
        raise Refusal(
            f"strategy must be one of {', '.join(map(repr, SIMPLE))}, or a function of your own; "
            f"not {strategy!r}. For best play, see harvest.move_chances."
            + word_to_type(strategy, SIMPLE)
        )
    if position.over:
        return {position: 1.0}
    rules, game = position.rules, Game.at(position)
    # A face that is only rolled again might as well not be on the die.
    faces = [face for face in rules.die if not rules.effects[face].picks or position.moves(face)]
    found: Chances = {}
    for face, copies in Counter(faces).items():
        for after, chance in _endings(game.play(face), function, copies / len(faces)):
            found[after] = found.get(after, 0.0) + chance
    return found


def _endings(game: Game, strategy: Strategy, chance: float) -> Iterator[tuple[Position, float]]:
    """Where the rest of this turn may lead, given the chance of having come so far."""
    if game.roll is None:
        for position, share in (game.chances or {game.position: 1.0}).items():
            yield position, chance * share
        return
    picks: list[Step] = [*game.moves]
    if strategy is not strategies.at_random:
        picks = [strategies.steady_choice(strategy, game.position, game.roll)]
    for pick in picks:
        yield from _endings(game.play(pick), strategy, chance / len(picks))
