"""`replay`: a harvest game to step through in a notebook."""

from functools import partial
from typing import Any

from seasonkit.core.errors import switch
from seasonkit.core.screens.styles import SHARED_CSS
from seasonkit.harvest.game import Game
from seasonkit.harvest.screens.replay import ReplayScreen
from seasonkit.hosts.notebook import places
from seasonkit.hosts.notebook.widget import ScreenWidget, forwarded


class Replay(ScreenWidget):
    _css = SHARED_CSS + ReplayScreen.css
    turn = property(forwarded("turn").fget, lambda replay, turn: replay.tap("go", turn))
    position = property(forwarded("position").fget)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options)
        screen = self.session.screen
        assert isinstance(screen, ReplayScreen)
        metadata[places.MARK]["pictured"] = True
        return data | {"text/html": str(screen.still()), "text/plain": "<Replay>"}, metadata


def replay(game: Game, *, helping: bool = True) -> Replay:
    """Step through a harvest game with a slider, beside its chance to win after each turn.

    game: from `harvest.play`, or a board's `.game`.
    helping: the chances are sampled, with everyone working together from each turn on; or if this
        is False, with each player alone.

    `.turn` is where the slider is, and `.position` the position there. A saved notebook keeps a
    picture of the whole game.
    """
    if not isinstance(game, Game):
        raise TypeError(
            "replay needs a harvest.Game, such as harvest.play(seed=1) or board.game, "
            f"not {type(game).__name__}."
        )
    return Replay(partial(ReplayScreen, game=game, helping=switch("helping", helping)))
