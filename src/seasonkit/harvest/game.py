"""A whole harvest game: its rules and the list of what was rolled and picked.

The die is just another mover, so undo, saving, replays and a real die need nothing more.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from seasonkit.core.errors import IllegalMove
from seasonkit.harvest.faces import ANY, Effect
from seasonkit.harvest.position import PASS, Garden, Move, Pass, Position
from seasonkit.harvest.rules import STANDARD, Rules, checked_rules

Step = str | Move  # a face of the die, a pick, or PASS


class Turn(NamedTuple):
    """One finished turn. `move` is its last: None for a face with no picks, such as a snowflake."""

    before: Position
    roll: str
    move: Move | Pass | None
    after: Position
    earlier: tuple[Move, ...] = ()  # the picks before `move`, on a face that gives several

    @property
    def picks(self) -> tuple[Move, ...]:
        return (*self.earlier, self.move) if isinstance(self.move, Move) else self.earlier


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

    @classmethod
    def start(cls, rules: Rules = STANDARD, steps: Iterable[Step] = ()) -> "Game":
        """A new game, with `steps` already played."""
        full = (checked_rules(rules).full_garden,) * rules.gardens
        position = Position(full, rules=rules, planting=rules.planting)
        game = cls(position, _filled(position) if rules.planting else full)
        played: list[Step] = []
        for step in steps:
            game = game._forgetting().play(step)
            played += game.steps
        return replace(game, steps=tuple(played))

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
        """The game after a face is rolled, a `Move` is picked, or `PASS`."""
        if self.over:
            raise IllegalMove("The game is over. Start a new one.")
        if self.roll is None or (to_do := self.to_do) is None:
            return self._roll(step)
        if step == PASS:
            if not self.may_pass:
                raise IllegalMove("You may pass only when nothing in your own gardens fits.")
            return self._end_turn(self.roll, PASS, self.position)
        if not isinstance(step, tuple) or len(step) != 2:
            raise IllegalMove(f"The die shows {self.roll}. Pick one of {self.moves}, not {step!r}.")
        move = Move(*step)
        if to_do.crop not in (move.crop, ANY):
            raise IllegalMove(f"The die shows {self.roll}, so {move.crop} does not fit.")
        now = self.position.after_pick(move)
        if to_do.picks == 1 or now.left == 0:
            return self._end_turn(self.roll, move, now)
        return replace(
            self,
            position=now,
            crop=_filled(now) if now.planting else self.crop,
            steps=(*self.steps, move),
            taken=(*self.taken, move),
            began=self.began or self.position,
        )

    def history(self) -> list["Game"]:
        """The game as it stood at the start and after each step."""
        games = [Game.start(self.rules)]
        for step in self.steps:
            games.append(games[-1].play(step))
        return games

    def replay(self) -> Iterator["Game"]:
        """Like `history`, but each game's `steps` has only its last, so a long one stays cheap."""
        game = Game.start(self.rules)
        yield game
        for step in self.steps:
            yield (game := game._forgetting().play(step))

    def _forgetting(self) -> "Game":
        return replace(self, steps=())

    def _roll(self, face: Step) -> "Game":
        if not isinstance(face, str) or face not in self.rules.die:
            raise IllegalMove(f"Roll first. The faces are {self.rules.die}, not {face!r}.")
        if not self.rules.effects[face].picks:
            return self._end_turn(face, None, self.position)
        # When no garden has that colour left, nothing waits: the same player rolls again.
        waiting = face if self.position.moves(face) else None
        return replace(self, roll=waiting, steps=(*self.steps, face))

    def _end_turn(self, roll: str, move: Move | Pass | None, picked: Position) -> "Game":
        after = picked.after_turn(self.rules.effects[roll])
        turn = Turn(self.began or self.position, roll, move, after, self.taken)
        crop = _filled(after) if after.planting else self.crop
        if after.planting and after.over:
            after = Position(crop, rules=self.rules)
        return Game(after, crop, None, (*self.steps, move or roll), self.turns + 1, turn)


def _filled(planting: Position) -> tuple[Garden, ...]:
    """The holes that have been planted."""
    return _less([planting.rules.full_garden] * planting.rules.gardens, planting.gardens)


def _less(gardens: Iterable[Garden], taken: Iterable[Garden]) -> tuple[Garden, ...]:
    return tuple(
        tuple(had - gone for had, gone in zip(garden, part, strict=True))
        for garden, part in zip(gardens, taken, strict=True)
    )
