"""One table in a class: who holds each seat, and the match that they play."""

import time
from collections.abc import Collection
from dataclasses import replace
from random import Random, SystemRandom
from typing import Any

from seasonkit.cards.match.match import Match as CardMatch
from seasonkit.cards.match.settings import Settings as CardSettings
from seasonkit.classroom.plans import CARDS, HARVEST, OWN_BOARDS, Plan
from seasonkit.core.types import Json
from seasonkit.harvest.match.deals import SeededDice
from seasonkit.harvest.match.match import Match, SeatView
from seasonkit.produce.ontario import ontario
from seasonkit.tally.entries import FREE


class ClassTable:
    def __init__(self, number: int, plan: Plan, seed: str, saved: Json | None = None) -> None:
        self.number, self.plan, self._seed = number, plan, seed
        self.seats: list[list[str]] = [[] for _seat in range(plan.seats)]  # students' ids
        self.left: dict[str, int] = {}  # the seats that students gave up, and may come back to
        self.game_number = 1
        self.ready: list[str] = []  # those who have asked for the next game
        self.moved_at = time.time()
        self.match: Match | CardMatch
        if saved is None:
            self.match = self._deal()
        else:
            self.seats, self.ready = saved["seats"], saved["ready"]
            self.left, self.game_number = saved["left"], saved["game_number"]
            kind = Match if plan.game == HARVEST else CardMatch
            self.match = kind.from_file(saved["match"].encode())
        if isinstance(self.match, Match):  # an older match does not know its way
            self.match.settings = replace(self.match.settings, way=self._way)

    def dump(self) -> Json:
        seated = {"seats": self.seats, "left": self.left, "ready": self.ready}
        return seated | {"game_number": self.game_number, "match": self.match.to_file().decode()}

    @property
    def _way(self) -> str:
        return "" if self.plan.way == FREE else self.plan.way

    @property
    def students(self) -> list[str]:
        return [student for seat in self.seats for student in seat]

    @property
    def is_under_way(self) -> bool:
        return bool(self.match.movers) and not self.match.over

    @property
    def one_holds_all(self) -> bool:
        """On her own harvest board, a student plays every garden."""
        return (self.plan.activity, self.plan.game) == (OWN_BOARDS, HARVEST)

    def holders(self, seat: int) -> list[str]:
        if self.one_holds_all:
            return self.seats[0]
        return self.seats[seat] if seat < len(self.seats) else []

    def seat_of(self, student: str) -> int | None:
        if self.one_holds_all:
            return self.match.mover
        return next((at for at, seat in enumerate(self.seats) if student in seat), None)

    def seat_mates(self, student: str) -> list[str]:
        """All who hold her seat, herself included."""
        return next(seat for seat in self.seats if student in seat)

    def waits_for(self, student: str) -> bool:
        """She left a game here, and nobody has taken her seat."""
        return student in self.left and not self.seats[self.left[student]] and self.is_under_way

    def up(self, present: Collection[str]) -> str | None:
        """Who is to move. A team's turns go round its members, passing over any who are absent."""
        match = self.match
        if match.mover is None or match.automatic or not (team := self.holders(match.mover)):
            return None
        turn = match.game.turns // len(self.seats) % len(team)
        in_order = team[turn:] + team[:turn]
        return next((student for student in in_order if student in present), in_order[0])

    def board(self, seat: int | None) -> SeatView:
        assert isinstance(self.match, Match)
        return self.match.view(seat)

    def play(self, seat: int | None, move: Any, version: int) -> None:
        self._set_dice()
        self.match.play(seat, move, version)
        self.moved_at = time.time()

    def play_automatic(self) -> None:
        self._set_dice()
        self.match.play_automatic(self.match.version)
        self.moved_at = time.time()

    def next_game(self) -> None:
        version = self.match.version
        self.game_number += 1
        self.match, self.ready, self.moved_at = self._deal(), [], time.time()
        self.match.version = version + 1  # so that no view of the old game fits the new

    def stand_in_for(self, away: Collection[str]) -> None:
        """A computer takes each seat that has nobody, for as long as someone is left to watch."""
        match, seats = self.match, range(self.plan.players)
        empty = [set(self.holders(seat)) <= set(away) for seat in seats]
        computers = tuple(self.plan.stand_in if nobody else "" for nobody in empty)
        if not (match.over or all(empty)) and computers != match.settings.computers[: len(seats)]:
            match.seat_computers(computers)
            self.moved_at = time.time()

    def _set_dice(self) -> None:
        """Each roll has a seed of its own, so the same dice stay the same across a restart."""
        if isinstance(self.match, Match):
            table = 0 if self.plan.same_dice else self.number
            rolls = self.match.view(None).rolls
            dice = SeededDice if self.plan.same_dice else Random
            self.match.rng = dice(f"{self._seed} {table} {self.game_number} {rolls}")

    def _deal(self) -> Match | CardMatch:
        plan = self.plan
        if plan.game == CARDS:
            # Never from the round's seed: another table's game would give this pile away.
            nobody = ("",) * plan.players
            settings = CardSettings(plan.card_rules, names=nobody, computers=nobody)
            return CardMatch.deal(settings, ontario(), SystemRandom())
        return Match(replace(plan.board, helping=True, way=self._way), Random())
