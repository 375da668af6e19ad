"""What players can do, and what then happens. Cards go by their names, and players count from 0."""

from dataclasses import dataclass
from typing import NamedTuple


class Pair(NamedTuple):
    """Two cards face up on `owner`'s side. A pair keeps the market month that it was laid in."""

    owner: int
    first: str
    second: str
    month: int | None = None
    proven: bool = False  # shown to be right by a call-out

    @property
    def cards(self) -> tuple[str, str]:
        return self.first, self.second


@dataclass(frozen=True)
class Market:
    """Chance's move, under the market month rule: this turn's month, 1 to 12."""

    month: int


@dataclass(frozen=True)
class CallOut:
    """Correct the table's pair number `pair`: its card `keep` stays, and `card` joins it."""

    pair: int
    keep: str
    card: str


@dataclass(frozen=True)
class Ask:
    opponent: int
    kind: str


@dataclass(frozen=True)
class Give:
    """The asked player's move."""

    card: str


@dataclass(frozen=True)
class Lay:
    first: str
    second: str


@dataclass(frozen=True)
class Keep:
    """End the turn without laying a pair."""


Move = Market | CallOut | Ask | Give | Lay | Keep


class Verdict(NamedTuple):
    """What the list said about a call-out. The correction belongs to the caller."""

    pair: Pair
    correction: Pair
    pair_right: bool
    correction_right: bool

    @property
    def cards(self) -> tuple[str, str, str]:
        """The cards whose months everyone has now seen."""
        return *self.pair.cards, self.correction.second

    @property
    def replaced(self) -> str:
        """The card of the pair that the caller did not keep."""
        return self.pair.second if self.correction.first == self.pair.first else self.pair.first


class Played(NamedTuple):
    """A move, who made it, and what came of it."""

    player: int
    move: Move
    drew: str | None = None  # after an ask that failed; only `player` sees which card
    verdict: Verdict | None = None
