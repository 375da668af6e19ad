"""The interface that both games' matches answer to, and the checks that they share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, ClassVar, Generic, Self, TypeVar

from seasonkit.core import json_files
from seasonkit.core.errors import IllegalMove
from seasonkit.core.i18n import _, players
from seasonkit.core.types import Json

MoveT = TypeVar("MoveT")
ViewT = TypeVar("ViewT")


@dataclass(frozen=True, kw_only=True)
class Seating:
    """Who sits where. Each game's `Settings` adds its rules and options."""

    names: tuple[str, ...] = ()  # as typed; "" goes by the seat's animal
    computers: tuple[str, ...] = ()  # how the computer plays each seat; "" is a person

    def animal(self, seat: int) -> str:
        """The picture of whoever sits there."""
        return players.animal(seat)


class BaseMatch(ABC, Generic[MoveT, ViewT]):
    """One game in play. A request that it refuses raises `IllegalMove`, and changes nothing."""

    kind: ClassVar[str]
    file_version: ClassVar[int]
    settings: Seating

    def __init__(self, match_id: str, rng: Random) -> None:
        self.id = match_id
        self.rng = rng
        self.version = 0
        self.final = 0  # this many steps have shown something hidden, so Undo cannot reach them

    @property
    @abstractmethod
    def mover(self) -> int | None:
        """The seat that must move now, or None once the game is over."""

    @property
    @abstractmethod
    def movers(self) -> Sequence[int | None]:
        """The seat behind each step so far; None where chance moved unasked."""

    @abstractmethod
    def view(self, seat: int | None) -> ViewT:
        """What a seat may see. With None, what anyone in the room may."""

    @abstractmethod
    def result_rows(self) -> list[Json]:
        """How the finished game came out, as rows of a table."""

    @abstractmethod
    def take_new_id(self) -> None: ...

    @abstractmethod
    def dump(self) -> Json:
        """The fields of its file."""

    @classmethod
    @abstractmethod
    def load(cls, saved: Json) -> Self:
        """Play a file's match again from its start, so that an impossible one is refused."""

    @abstractmethod
    def _play(self, move: MoveT) -> None: ...

    @abstractmethod
    def _play_automatic(self) -> None: ...

    @abstractmethod
    def _rewind(self, steps: int) -> None: ...

    @property
    def over(self) -> bool:
        return self.mover is None

    @property
    def automatic(self) -> bool:
        """Is the next move one that no person makes?"""
        return self.mover is not None and not self.is_person(self.mover)

    @property
    def last_choice(self) -> int:
        """The number of the last step that a person made, or -1."""
        movers = self.movers
        return next((at for at in reversed(range(len(movers))) if self.is_person(movers[at])), -1)

    @property
    def undoer(self) -> int | None:
        """The seat that may undo now: the last person to move, unless that move is final."""
        step = self.last_choice
        return self.movers[step] if step >= self.final else None

    def is_person(self, seat: int | None) -> bool:
        return seat is not None and not self.settings.computers[seat]

    def play(self, seat: int | None, move: MoveT, version: int) -> None:
        self._check(version, not self.over and not self.automatic and seat == self.mover)
        self._play(move)
        self.version += 1

    def play_automatic(self, version: int) -> None:
        """One move of a computer, or of chance. The caller sets the pace."""
        self._check(version, self.automatic)
        self._play_automatic()
        self.version += 1

    def undo(self, seat: int | None, version: int) -> None:
        """Back to just before the seat's last move, past the computers' answers to it."""
        self._check(version, seat is not None and seat == self.undoer)
        self._rewind(self.last_choice)
        self.version += 1

    def seat_computers(self, computers: tuple[str, ...]) -> None:
        """Hand seats to computers, or back to people, in the middle of a game."""
        self.settings = replace(self.settings, computers=computers)
        self.version += 1

    def to_file(self) -> bytes:
        return json_files.dump(self.kind, self.file_version, self.dump())

    @classmethod
    def from_file(cls, data: bytes | str) -> Self:
        """Give kept work as text: on the site, bytes would wait for the libraries."""
        with json_files.loading(data, cls.kind, cls.file_version) as fields:
            return cls.load(fields)

    def _check(self, version: int, allowed: bool) -> None:
        if version != self.version:
            raise IllegalMove(_("The game has moved on. Look again, then tap."))
        if not allowed:
            raise IllegalMove(_("It is not your turn to do that."))


AnyMatch = BaseMatch[Any, Any]
