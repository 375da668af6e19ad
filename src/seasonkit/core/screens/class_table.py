"""The interface between a game and a class: a round's setup, a place at a table, and its screen."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Protocol, Self

from seasonkit.core.screens.html import Child, Html, action, button
from seasonkit.core.screens.screen import Host, Screen
from seasonkit.core.types import Json


@dataclass(frozen=True)
class Setup(ABC):
    """What the teacher chooses for a round of a game. `solo` means a table for each student.

    All games' fields are stored side by side, so no two games may share a field's name.
    """

    scores: ClassVar[tuple[str, ...]]  # the columns of a match's result that the class keeps
    solo_holds_all: ClassVar[bool] = False  # or else she plays against computers

    @classmethod
    def load(cls, saved: Json) -> Self:
        return cls(**{one.name: saved[one.name] for one in fields(cls) if one.name in saved})

    @abstractmethod
    def form(self, *, solo: bool, one_table: bool, all_rules: bool) -> Child: ...

    @abstractmethod
    def changed(self, field: str, value: Any) -> Self:
        """After a field of any game's form has changed."""

    @abstractmethod
    def described(self) -> list[str]:
        """For the teacher."""

    @abstractmethod
    def task(self) -> str:
        """For a child."""

    @abstractmethod
    def players(self, solo: bool) -> int: ...

    @abstractmethod
    def stand_in(self) -> str:
        """How a computer plays an empty seat."""

    @abstractmethod
    def deal(self, solo: bool) -> Any:
        """A new match."""

    @abstractmethod
    def progress(self, match: Any) -> tuple[int, int, str, Child]:
        """How much is done, out of how much; that in words; and anything more."""

    @abstractmethod
    def pause(self, match: Any) -> float:
        """Seconds for children to follow the last move, before a computer makes the next."""

    def prepare(self, match: Any, seed: str, table: int, game: int) -> None:  # noqa: B027
        """Set the luck of a match's next move, or of one just opened. `seed` is the round's."""

    def facts(self) -> Json:
        """What is noted with each finished game."""
        return {}


class Place(Protocol):
    """One device's place at a table. It moves only for the students at that device."""

    is_projector: bool

    def match(self) -> Any: ...
    def settings(self) -> Any: ...  # the match's, with the students' animals in the seats
    def seat(self) -> int | None: ...
    def may_move(self) -> bool: ...
    def may_undo(self) -> bool: ...
    def play(self, move: Any, version: int) -> None: ...
    def undo(self, version: int) -> None: ...
    def ask_for_next_game(self) -> None: ...
    def tools(self, can_undo: bool) -> Html: ...
    def play_again(self) -> Html: ...


class Seat(Screen):
    """A game as it is seen from a `Place`."""

    def __init__(self, host: Host, place: Place) -> None:
        super().__init__(host)
        self.place, self._help = place, False

    def do_again(self) -> None:
        self.place.ask_for_next_game()

    def do_dialog(self, dialog: str | None) -> None:
        self._help = bool(dialog) and not self._help


def choice(field: str, value: str, chosen: bool, *face: Child) -> Html:
    """A button on the form of a round."""
    do = action("pick", field, value)
    return button(do, face, aria_pressed=str(chosen).lower(), data_always=True)
