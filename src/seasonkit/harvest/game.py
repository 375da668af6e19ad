"""A whole harvest game: its rules and the list of what was rolled and picked.

The die is just another mover, so undo, saving, replays and a real die need nothing more.
So is the draw among the positions that an `after_turn` rule leaves to chance.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from seasonkit.core.errors import IllegalMove
from seasonkit.core.screen_words import word_to_type
from seasonkit.harvest import house_rule
from seasonkit.harvest.faces import ANY, CROPS, PASS, Effect
from seasonkit.harvest.house_rule import Chances
from seasonkit.harvest.position import Garden, Move, Pass, Position
from seasonkit.harvest.position import Turn as Turn
from seasonkit.harvest.rules import STANDARD, Rules, checked_rules

if TYPE_CHECKING:
    import pandas as pd

Step = str | Move | Position  # a face of the die, a pick or PASS, or a position that was drawn
Ask = Callable[[Turn], Chances]


@dataclass(frozen=True)
class Game:
    """A game so far. It never changes: `play` returns the next one. Begin with `Game.start`."""

    position: Position
    crop: tuple[Garden, ...]  # what has been planted in each garden
    roll: str | None = None  # the face that waits for a pick or a pass
    steps: tuple[Step, ...] = ()
    turns: int = 0
    last_turn: Turn | None = None
    taken: tuple[Move, ...] = ()  # this turn's picks so far, on a face that gives several
    began: Position | None = None  # and the position before them
    origin: Position | None = None  # where the game began, if not with full gardens
    # What `after_turn` said of each turn. Looking back never asks again, so editing it is safe.
    rulings: tuple[Chances, ...] = field(default=(), hash=False)
    chances: Chances = field(default_factory=dict, hash=False)  # the ruling that waits for a draw

    @classmethod
    def start(cls, rules: Rules = STANDARD, steps: Iterable[Step] = ()) -> "Game":
        """A new game, with `steps` already played."""
        full = (checked_rules(rules).full_garden,) * rules.gardens
        position = Position(full, rules=rules, planting=rules.planting)
        game = cls(position, _filled(position) if rules.planting else full)
        return _joined(game._through(steps, house_rule.chances))

    @classmethod
    def at(cls, position: Position) -> "Game":
        """A game that begins from this position. What is missing from it counts as picked."""
        full = (position.rules.full_garden,) * position.rules.gardens
        crop = _filled(position) if position.planting else full
        usual = (full, 0, 0, position.rules.planting)
        given = (position.gardens, position.winter, position.player, position.planting)
        return cls(_going_on(position, crop), crop, origin=None if given == usual else position)

    @property
    def rules(self) -> Rules:
        return self.position.rules

    @property
    def over(self) -> bool:
        return self.position.over

    @property
    def planted(self) -> int:
        return sum(map(sum, self.crop))

    @property
    def baskets(self) -> tuple[Garden, ...]:
        """What has come in from each garden, whoever picked it."""
        still_out = self.crop if self.position.planting else self.position.gardens
        return _less(self.crop, still_out)

    @property
    def picked(self) -> int:
        return sum(map(sum, self.baskets))

    @property
    def won(self) -> bool:
        return self.picked == self.planted > 0

    @property
    def moves(self) -> list[Move]:
        """The picks that fit the waiting roll."""
        return self.position.moves(self.roll) if self.roll else []

    @property
    def to_do(self) -> Effect | None:
        """What is left of the waiting roll."""
        if self.roll is None:
            return None
        face = self.rules.effects[self.roll]
        return face.less(len(self.taken)) if self.taken else face

    @property
    def may_pass(self) -> bool:
        return self.roll is not None and self.position.may_pass(self.roll)

    def play(self, step: Step) -> "Game":
        """The game after a face is rolled, a `Move` is picked, `PASS`, or one of `chances`."""
        return self._play(step, house_rule.chances)

    def history(self) -> list["Game"]:
        """The game as it stood at the start and after each step."""
        games, ask = [self._at_first()], self._as_ruled()
        for step in self.steps:
            games.append(games[-1]._play(step, ask))
        return games

    def replay(self) -> Iterator["Game"]:
        """Like `history`, but each game's `steps` has only its last, so a long one stays cheap."""
        return self._at_first()._through(self.steps, self._as_ruled())

    def rewound(self, steps: int) -> "Game":
        """The game as it stood after so many steps."""
        return _joined(self._at_first()._through(self.steps[:steps], self._as_ruled()))

    def to_frame(self) -> "pd.DataFrame":
        """A row a turn: `turn`, `player`, `roll`, `garden`, `crop`, and then `left` and `winter`.

        Of a turn with several picks, it has the last. A game with planting adds that column.
        """
        from seasonkit.harvest.display import game_frame

        return game_frame(self)

    def __repr__(self) -> str:
        now = self.position
        state = "planting" if now.planting else "in play"
        state = ("won" if self.won else "lost") if self.over else state
        waiting = f", roll={self.roll!r}" if self.roll else ", chances to draw" * bool(self.chances)
        return (
            f"<Game {state} after {self.turns} turn{'s' * (self.turns != 1)}: "
            f"{self.picked} of {self.planted} picked, "
            f"winter {now.winter} of {self.rules.winter_pieces}{waiting}>"
        )

    def _repr_html_(self) -> str:
        from seasonkit.harvest.display import game_picture

        return game_picture(self)

    def _at_first(self) -> "Game":
        return Game.at(self.origin) if self.origin else Game.start(self.rules)

    def _as_ruled(self) -> Ask:
        rulings = iter(self.rulings)
        return lambda turn: next(rulings, None) or house_rule.chances(turn)

    def _through(self, steps: Iterable[Step], ask: Ask) -> Iterator["Game"]:
        yield (game := self)
        for step in steps:
            yield (game := replace(game, steps=(), rulings=())._play(step, ask))

    def _play(self, step: Step, ask: Ask) -> "Game":
        if self.over:
            raise IllegalMove("The game is over. Start a new one.")
        if self.chances:
            return self._draw(step)
        if self.roll is None or (to_do := self.to_do) is None:
            return self._roll(step, ask)
        if step == PASS:
            if not self.may_pass:
                raise IllegalMove("You may pass only when nothing in your own gardens fits.")
            return self._end_turn(self.roll, PASS, self.position, ask)
        if not isinstance(step, tuple) or len(step) != 2:
            hint = word_to_type(step, [PASS])
            raise IllegalMove(
                f"The die shows {self.roll}. Pick one of {self.moves}, not {step!r}.{hint}"
            )
        move = Move(*step)
        if to_do.crop not in (move.crop, ANY):
            hint = word_to_type(move.crop, CROPS)
            raise IllegalMove(f"The die shows {self.roll}, so {move.crop} does not fit.{hint}")
        now = self.position.after_pick(move)
        if to_do.picks == 1 or now.left == 0:
            return self._end_turn(self.roll, move, now, ask)
        return replace(
            self,
            position=now,
            crop=_filled(now) if now.planting else self.crop,
            steps=(*self.steps, move),
            taken=(*self.taken, move),
            began=self.began or self.position,
        )

    def _roll(self, face: Step, ask: Ask) -> "Game":
        if not isinstance(face, str) or face not in self.rules.die:
            hint = word_to_type(face, self.rules.die)
            raise IllegalMove(f"Roll first. The faces are {self.rules.die}, not {face!r}.{hint}")
        if not self.rules.effects[face].picks:
            return self._end_turn(face, None, self.position, ask)
        # When no garden has that colour left, nothing waits: the same player rolls again.
        waiting = face if self.position.moves(face) else None
        return replace(self, roll=waiting, steps=(*self.steps, face))

    def _end_turn(self, roll: str, move: Move | Pass | None, picked: Position, ask: Ask) -> "Game":
        after = picked.after_turn(self.rules.effects[roll])
        turn = Turn(self.began or self.position, roll, move, after, self.taken)
        crop = _filled(after) if after.planting else self.crop
        steps, turns = (*self.steps, move or roll), self.turns + 1
        past = self.origin, self.rulings
        game = Game(_going_on(after, crop), crop, None, steps, turns, turn, (), None, *past)
        if self.rules.after_turn is None or after.over:
            return game
        if turns >= house_rule.most_turns(self.rules):
            raise house_rule.endless(self.rules)
        ruling = ask(turn)
        game = replace(game, rulings=(*self.rulings, ruling))
        if len(ruling) == 1:
            return replace(game, position=next(iter(ruling)))
        return replace(game, chances=ruling)

    def _draw(self, position: Step) -> "Game":
        if not isinstance(position, Position) or position not in self.chances:
            raise IllegalMove(
                f"The rule leaves this turn to chance. Play one of game.chances, not {position!r}."
            )
        return replace(self, position=position, steps=(*self.steps, position), chances={})


def _joined(games: Iterable[Game]) -> Game:
    """The last game of a replay, with its whole past put back."""
    steps: list[Step] = []
    rulings: list[Chances] = []
    for game in games:
        steps += game.steps
        rulings += game.rulings
    return replace(game, steps=tuple(steps), rulings=tuple(rulings))


def _going_on(position: Position, crop: tuple[Garden, ...]) -> Position:
    """When the planting is over, the harvest begins."""
    return Position(crop, rules=position.rules) if position.planting and position.over else position


def _filled(planting: Position) -> tuple[Garden, ...]:
    """The holes that have been planted."""
    return _less([planting.rules.full_garden] * planting.rules.gardens, planting.gardens)


def _less(gardens: Iterable[Garden], taken: Iterable[Garden]) -> tuple[Garden, ...]:
    return tuple(
        tuple(had - gone for had, gone in zip(garden, part, strict=True))
        for garden, part in zip(gardens, taken, strict=True)
    )
