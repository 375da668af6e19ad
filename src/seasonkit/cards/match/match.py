"""A card game in play: its seats, its computer players, and what may still be taken back."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from random import Random
from secrets import token_hex
from typing import Any, Self

from seasonkit.cards.card import Card
from seasonkit.cards.computer import Computer, automatic_move
from seasonkit.cards.deck import build_deck
from seasonkit.cards.game import Game
from seasonkit.cards.match.settings import Settings
from seasonkit.cards.match.view import SeatView, seat_view
from seasonkit.cards.moves import Ask, CallOut, Give, Keep, Lay, Market, Move
from seasonkit.cards.rng import shuffled
from seasonkit.cards.rules import KINDS, SEASON, Rules
from seasonkit.cards.scores import COLUMNS, result_rows
from seasonkit.cards.student import Player, after_its_move
from seasonkit.core.errors import whole_number
from seasonkit.core.match.base import BaseMatch
from seasonkit.core.spelling import tidy
from seasonkit.core.types import Json
from seasonkit.produce.calendar import Calendar
from seasonkit.produce.months import SEASONS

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


class Match(BaseMatch[Move, SeatView]):
    kind = "cards"
    file_version = 1
    settings: Settings

    def __init__(
        self, settings: Settings, game: Game, credit: Calendar, seed: int, rng: Random
    ) -> None:
        super().__init__(token_hex(6), rng)
        self.settings, self.game = settings, game
        self._credit = Calendar((), credit.region, credit.source)
        self._seed = seed  # settles what the computers know and every market month
        self.final = len(game.log)

    @classmethod
    def deal(cls, settings: Settings, calendar: Calendar, rng: Random) -> "Match":
        return cls._shuffled(settings, build_deck(calendar, settings.rules), calendar, rng)

    def again(self) -> "Match":
        """The same players and the same deck, shuffled anew."""
        return self._shuffled(self.settings, self.game.deal, self._credit, self.rng)

    @staticmethod
    def _shuffled(
        settings: Settings, deck: Iterable[Card], credit: Calendar, rng: Random
    ) -> "Match":
        game = Game.start(settings.rules, shuffled(deck, rng))
        return Match(settings, game, credit, int(rng.random() * 2**32), rng)

    @property
    def mover(self) -> int | None:
        return None if self.game.over else self.game.mover

    @property
    def movers(self) -> list[int | None]:
        return [None if isinstance(step.move, Market) else step.player for step in self.game.log]

    @property
    def automatic(self) -> bool:
        return super().automatic or self.game.phase == "market"

    def view(self, seat: int | None) -> SeatView:
        return seat_view(self.game, seat, self.version, self.settings, self._credit)

    def make_final(self) -> None:
        """Something hidden has been seen since the last move, so that move stands."""
        self.final = len(self.game.log)

    def rename(self, names: tuple[str, ...]) -> None:
        self.settings = replace(self.settings, names=names)
        self.version += 1

    def seat_own_players(self, players: tuple[Player | None, ...]) -> None:
        self.settings = replace(self.settings, own_players=players)

    def result_rows(self) -> list[Json]:
        names = [self.settings.name(seat) for seat in range(self.game.rules.players)]
        rows = result_rows(self.game, self.id, names)
        return [dict(zip(COLUMNS, row, strict=True)) for row in rows]

    def take_new_id(self) -> None:
        self.id = token_hex(6)

    def _play(self, move: Move) -> None:
        game = self.game.play(move)
        if game.asked and not self.is_person(game.mover):
            game = self._after_automatic(game)
        elif game.asked and len(hand := game.hands[game.mover]) == 1:
            # Everyone can see that a last card is no choice, so nobody need be waited for.
            game = game.play(Give(hand[0]))
        self.game = game
        if isinstance(move, Ask | CallOut):
            self.make_final()

    def _play_automatic(self) -> None:
        self.game = self._after_automatic(self.game)
        self.make_final()

    def _after_automatic(self, game: Game) -> Game:
        if game.phase != "market" and (own := self.settings.own_player(game.mover)):
            return after_its_move(own, game)
        computers = [
            Computer.at_level(level, game.deal, Random(f"{self._seed} seat {seat}"))
            if level and seat == game.mover
            else None
            for seat, level in enumerate(self.settings.computers)
        ]
        move = automatic_move(game, computers, Random(f"{self._seed} {len(game.log)}"))
        assert move is not None
        return game.play(move)

    def _rewind(self, steps: int) -> None:
        self.game = Game.start(self.game.rules, self.game.deal, self.game.steps[:steps])
        self.make_final()

    def dump(self) -> Json:
        """It holds its own cards and months, so it opens whatever calendar is loaded."""
        settings, names = self.settings, {kind: name for name, kind in _MOVES.items()}
        seats = zip(settings.names, settings.computers, strict=True)
        return {
            "id": self.id,
            "rules": asdict(settings.rules),
            "seats": [{"name": name, "level": level or None} for name, level in seats],
            "whole_class": settings.whole_class,
            "region": self._credit.region,
            "source": self._credit.source,
            "seed": self._seed,
            "deal": [[c.name, c.kind, sorted(c.months), c.french_name] for c in self.game.deal],
            "moves": [[names[type(move)], *vars(move).values()] for move in self.game.steps],
        }

    @classmethod
    def load(cls, saved: Json) -> Self:
        whole_number("cards", len(saved["deal"]), 1, _MOST_CARDS)
        whole_number("moves", len(saved["moves"]), 0, _MOST_MOVES)
        settings = Settings(
            Rules(**saved["rules"]),
            saved["whole_class"],
            names=tuple(seat["name"] for seat in saved["seats"]),
            computers=tuple(seat["level"] or "" for seat in saved["seats"]),
        )
        game = Game.start(
            settings.rules,
            (_card(*card) for card in saved["deal"]),
            (_MOVES[name](*details) for name, *details in saved["moves"]),
        )
        if all(card.kind != SEASON for card in game.deal):
            raise ValueError("The deck has no season cards.")
        credit = Calendar((), tidy(saved["region"]), tidy(saved["source"]))
        match = cls(settings, game, credit, whole_number("seed", saved["seed"], 0), Random())
        match.id = tidy(saved["id"])
        return match


def _card(name: str, kind: str, months: list[Any], french_name: str) -> Card:
    named_well = name.lower() in SEASONS if kind == SEASON else name and name == tidy(name)
    if kind not in KINDS or not named_well:
        raise ValueError(f"{name!r} is not a {kind!r} card.")
    checked = frozenset(whole_number("month", month, 1, 12) for month in months)
    return Card(name, kind, checked, tidy(french_name))
