"""A game with its players' names, and the file that it is saved in."""

from dataclasses import asdict, dataclass, replace
from random import Random
from secrets import token_hex
from typing import Any, NamedTuple

from seasonkit.cards.card import Card
from seasonkit.cards.computer import LEVELS, Computer, automatic_move
from seasonkit.cards.game import Game
from seasonkit.cards.moves import Ask, CallOut, Give, Keep, Lay, Market, Move
from seasonkit.cards.rng import shuffled
from seasonkit.cards.rules import KINDS, SEASON, Rules
from seasonkit.errors import switch, whole_number
from seasonkit.i18n.players import tidy_name
from seasonkit.matches import files
from seasonkit.produce.calendar import Calendar
from seasonkit.produce.months import SEASONS
from seasonkit.produce.spelling import tidy

VERSION = 1
_MOVES = {
    "market": Market,
    "call_out": CallOut,
    "ask": Ask,
    "give": Give,
    "lay": Lay,
    "keep": Keep,
}
# Several times any real game, and small enough that replaying a file is quick.
_MOST_CARDS, _MOST_MOVES = 100, 10_000


class Seat(NamedTuple):
    name: str = ""  # as typed; empty for an animal's name
    level: str | None = None  # None for a person


@dataclass(frozen=True)
class Match:
    """`seed` settles what the computers know and every market month, so reloading changes none."""

    game: Game
    seats: tuple[Seat, ...]
    whole_class: bool
    credit: Calendar  # the deck's region and source, without its items
    seed: int
    id: str

    @classmethod
    def deal(
        cls,
        rules: Rules,
        deck: tuple[Card, ...],
        seats: tuple[Seat, ...],
        whole_class: bool,
        calendar: Calendar,
        rng: Random,
    ) -> "Match":
        game = Game.start(rules, shuffled(deck, rng))
        credit = Calendar((), calendar.region, calendar.source)
        return cls(game, seats, whole_class, credit, int(rng.random() * 2**32), token_hex(6))

    def again(self, rng: Random) -> "Match":
        """The same players and the same deck, shuffled anew."""
        game = self.game
        return self.deal(game.rules, game.deal, self.seats, self.whole_class, self.credit, rng)

    @property
    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.level is None]

    def play(self, move: Move) -> "Match":
        return replace(self, game=self.game.play(move))

    def play_by_itself(self) -> "Match":
        """After the move of chance or of a computer."""
        computers = [
            Computer.at_level(level, self.game.deal, Random(f"{self.seed} seat {number}"))
            if level and number == self.game.mover
            else None
            for number, (_, level) in enumerate(self.seats)
        ]
        move = automatic_move(self.game, computers, Random(f"{self.seed} {len(self.game.log)}"))
        return self.play(move) if move else self

    def save(self) -> bytes:
        """The file holds its own cards and months, so it opens whatever calendar is loaded."""
        names = {kind: name for name, kind in _MOVES.items()}
        fields = {
            "id": self.id,
            "rules": asdict(self.game.rules),
            "seats": [seat._asdict() for seat in self.seats],
            "whole_class": self.whole_class,
            "region": self.credit.region,
            "source": self.credit.source,
            "seed": self.seed,
            "deal": [[c.name, c.kind, sorted(c.months), c.french_name] for c in self.game.deal],
            "moves": [[names[type(move)], *vars(move).values()] for move in self.game.steps],
        }
        return files.dump("cards", VERSION, fields)

    @classmethod
    def load(cls, data: bytes) -> "Match":
        """Replay a saved file, or raise `SaveError`."""
        with files.loading(data, "cards", VERSION) as fields:
            whole_number("cards", len(fields["deal"]), 1, _MOST_CARDS)
            whole_number("moves", len(fields["moves"]), 0, _MOST_MOVES)
            game = Game.start(
                Rules(**fields["rules"]),
                (_card(*card) for card in fields["deal"]),
                (_MOVES[name](*details) for name, *details in fields["moves"]),
            )
            seats = tuple(Seat(tidy_name(seat["name"]), seat["level"]) for seat in fields["seats"])
            levels = {seat.level for seat in seats}
            if len(seats) != game.rules.players or levels - set(LEVELS) != {None}:
                raise ValueError("The seats do not fit the rules.")
            if all(card.kind != SEASON for card in game.deal):
                raise ValueError("The deck has no season cards.")
            return cls(
                game,
                seats,
                switch("whole_class", fields["whole_class"]),
                Calendar((), tidy(fields["region"]), tidy(fields["source"])),
                whole_number("seed", fields["seed"], 0),
                tidy(fields["id"]),
            )


def _card(name: str, kind: str, months: list[Any], french_name: str) -> Card:
    named_well = name.lower() in SEASONS if kind == SEASON else name and name == tidy(name)
    if kind not in KINDS or not named_well:
        raise ValueError(f"{name!r} is not a {kind!r} card.")
    checked = frozenset(whole_number("month", month, 1, 12) for month in months)
    return Card(name, kind, checked, tidy(french_name))
