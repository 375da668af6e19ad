"""One round on the board: who sits there, the game so far, and the dice that are in store."""

from dataclasses import asdict, dataclass, field, replace
from math import ceil
from typing import Any

from seasonkit.errors import IllegalMove, switch, whole_number
from seasonkit.harvest.game import Game, Step
from seasonkit.harvest.position import PASS, Move
from seasonkit.harvest.rules import RULE_NAMES, STANDARD, Rules, renamed
from seasonkit.i18n.players import player_name, tidy_name
from seasonkit.matches import files
from seasonkit.matches.harvest import results

VERSION = 2  # version 1 had the old name of snowflake_helps
# Vegetables in a row, and Winter pieces. The short game keeps every garden, so every team plays.
LENGTHS = {"short": (1, 4), "full": (STANDARD.per_crop, STANDARD.winter_pieces)}
SECONDS_A_TURN = 15  # a guess at young children's pace
_MOST_STEPS = 20_000


@dataclass(frozen=True)
class Setup:
    """The choices in the settings panel. `computers` names a strategy a player; "" is a person."""

    rules: Rules = STANDARD
    names: tuple[str, ...] = ()
    computers: tuple[str, ...] = ()
    teams: bool = False
    helping: bool = True
    real_die: bool = False

    def __post_init__(self) -> None:
        whole_number("On the board, per_crop", self.rules.per_crop, 1, results.MOST_PER_CROP)
        pieces = self.rules.winter_pieces
        whole_number("On the board, winter_pieces", pieces, 1, results.MOST_WINTER_PIECES)
        for name in ("teams", "helping", "real_die"):
            object.__setattr__(self, name, switch(name, getattr(self, name)))
        # Kept for all four seats, so that names survive a game with fewer players.
        for name in ("names", "computers"):
            seats = [*map(tidy_name, getattr(self, name)), "", "", "", ""]
            object.__setattr__(self, name, tuple(seats[:4]))

    def name(self, player: int) -> str:
        return player_name(player, self.names[player])


def at_length(rules: Rules, length: str) -> Rules:
    """The same table, playing one of the `LENGTHS`."""
    per_crop, winter_pieces = LENGTHS[length]
    return replace(rules, per_crop=per_crop, winter_pieces=winter_pieces)


def rough_minutes(rules: Rules) -> int:
    """How long a game that goes the distance takes. Past ten minutes, to the nearest five."""
    turns = rules.vegetables * len(rules.die) / (len(rules.die) - 1) * (2 if rules.planting else 1)
    minutes = ceil(turns * SECONDS_A_TURN / 60)
    return minutes if minutes < 10 else 5 * round(minutes / 5)


@dataclass(frozen=True)
class Round:
    setup: Setup
    game: Game
    dice: tuple[str, ...] = ()  # every roll known, so that undo cannot roll Winter away
    replayed: int = 0  # how many of them came from the game before, by "Same dice again"
    to_beat: int | None = None  # what that game brought in
    id: str = field(default_factory=results.new_id)

    @classmethod
    def start(cls, setup: Setup) -> "Round":
        return cls(setup, Game.start(setup.rules))

    def same_dice(self, setup: Setup) -> "Round":
        to_beat = self.game.picked if self.game.over else self.to_beat
        return Round(setup, Game.start(setup.rules), self.dice, len(self.dice), to_beat)

    @property
    def rolled(self) -> list[Step]:
        die = self.setup.rules.die
        return [step for step in self.game.steps if step in die]

    @property
    def computer(self) -> str:
        """The strategy that has the turn, or "" if a person has."""
        return "" if self.game.over else self.setup.computers[self.game.position.player]

    @property
    def wants_real_die(self) -> bool:
        return self.setup.real_die and not self.computer and len(self.rolled) >= self.replayed

    @property
    def moves(self) -> list[Move]:
        """The picks on offer: in a no-helping round, only the player's own."""
        mine = self.game.position.is_mine
        return [move for move in self.game.moves if self.setup.helping or mine(move.garden)]

    def roll(self, fresh: str) -> "Round":
        """Roll the face that is in store, or else `fresh`."""
        count = len(self.rolled)
        stored = count < len(self.dice) and not self.wants_real_die
        dice = self.dice if stored else (*self.dice[:count], fresh)
        return replace(self, game=self.game.play(dice[count]), dice=dice)

    def play(self, move: Step) -> "Round":
        if self.game.roll is None:
            raise IllegalMove("Roll first.")
        game = self.game.play(move)
        if move != PASS and move not in self.moves:
            raise IllegalMove("This is a no-helping round. Pick from your own garden, or pass.")
        return replace(self, game=game)

    def undone(self) -> "Round | None":
        """Back to just before the last thing that a person did; None if they have done nothing."""
        *earlier, _now = self.game.history()
        people = [game for game in earlier if not self.setup.computers[game.position.player]]
        return replace(self, game=people[-1]) if people else None

    def result(self) -> results.Result:
        game = self.game
        return results.Result(self.id, game.rules, self.setup.helping, game.picked, game.planted)

    def to_file(self) -> bytes:
        kept = {name: getattr(self, name) for name in ("id", "dice", "replayed", "to_beat")}
        steps = {"steps": self.game.steps}
        return files.dump("harvest", VERSION, asdict(self.setup) | kept | steps)

    @classmethod
    def from_file(cls, data: bytes) -> "Round":
        """Play a saved round again from its start, so that an impossible one is refused."""
        with files.loading(data, "harvest", VERSION) as saved:
            rules = Rules(**{name: renamed(saved["rules"])[name] for name in RULE_NAMES})
            setup = Setup(
                rules,
                _listed(saved["names"]),
                _listed(saved["computers"]),
                *(saved[name] for name in ("teams", "helping", "real_die")),
            )
            dice, game_id, to_beat = _listed(saved["dice"]), saved["id"], saved["to_beat"]
            if set(dice) - set(rules.die) or not results.is_id(game_id):
                raise ValueError("not this game's die or id")
            steps = [Move(*s) if isinstance(s, list) else s for s in _listed(saved["steps"])]
            loaded = cls(
                setup,
                Game.start(rules, steps),
                dice,
                whole_number("replayed", saved["replayed"], 0, len(dice)),
                None if to_beat is None else whole_number("to_beat", to_beat, 0),
                game_id,
            )
            if loaded.rolled != list(dice[: len(loaded.rolled)]):
                raise ValueError("the steps do not follow the dice")
            return loaded


def _listed(value: Any) -> tuple[Any, ...]:
    if not isinstance(value, list) or len(value) > _MOST_STEPS:
        raise ValueError("not a list of a game's length")
    return tuple(value)
