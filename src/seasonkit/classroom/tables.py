"""One table in a class: who holds each seat, and the match that they play."""

import time
from collections.abc import Collection
from typing import Any

from seasonkit.classroom.plans import Plan
from seasonkit.core.games import games
from seasonkit.core.match.base import AnyMatch
from seasonkit.core.types import Json


class ClassTable:
    def __init__(self, number: int, plan: Plan, seed: str, saved: Json | None = None) -> None:
        self.number, self.plan, self._seed = number, plan, seed
        self.seats: list[list[str]] = [[] for _seat in range(plan.seats)]  # students' ids
        self.left: dict[str, int] = {}  # the seats that students gave up, and may come back to
        self.game_number = 1
        self.ready: list[str] = []  # those who have asked for the next game
        self.moved_at = time.time()
        self.match: AnyMatch
        if saved is None:
            self.match = plan.setup.deal(plan.solo)
        else:
            self.seats, self.ready = saved["seats"], saved["ready"]
            self.left, self.game_number = saved["left"], saved["game_number"]
            self.match = games()[plan.game].match.from_file(saved["match"].encode())
            self._prepare()

    def dump(self) -> Json:
        seated = {"seats": self.seats, "left": self.left, "ready": self.ready}
        return seated | {"game_number": self.game_number, "match": self.match.to_file().decode()}

    @property
    def students(self) -> list[str]:
        return [student for seat in self.seats for student in seat]

    @property
    def is_under_way(self) -> bool:
        return bool(self.match.movers) and not self.match.over

    @property
    def one_holds_all(self) -> bool:
        """On her own board, a student may play every seat."""
        return self.plan.solo and self.plan.setup.solo_holds_all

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
        match: Any = self.match  # every engine's game counts its turns
        if match.mover is None or match.automatic or not (team := self.holders(match.mover)):
            return None
        turn: int = match.game.turns // len(self.seats) % len(team)
        in_order = team[turn:] + team[:turn]
        return next((student for student in in_order if student in present), in_order[0])

    def play(self, seat: int | None, move: Any, version: int) -> None:
        self._prepare()
        self.match.play(seat, move, version)
        self.moved_at = time.time()

    def play_automatic(self) -> None:
        self._prepare()
        self.match.play_automatic(self.match.version)
        self.moved_at = time.time()

    def next_game(self) -> None:
        version = self.match.version
        self.game_number += 1
        self.match = self.plan.setup.deal(self.plan.solo)
        self.ready, self.moved_at = [], time.time()
        self.match.version = version + 1  # so that no view of the old game fits the new

    def stand_in_for(self, away: Collection[str]) -> None:
        """A computer takes each seat that has nobody, for as long as someone is left to watch."""
        match, seats = self.match, range(self.plan.players)
        empty = [set(self.holders(seat)) <= set(away) for seat in seats]
        computers = tuple(self.plan.setup.stand_in() if nobody else "" for nobody in empty)
        if not (match.over or all(empty)) and computers != match.settings.computers[: len(seats)]:
            match.seat_computers(computers)
            self.moved_at = time.time()

    def _prepare(self) -> None:
        self.plan.setup.prepare(self.match, self._seed, self.number, self.game_number)
