"""A round of play in a class: its plan, and who sits at which table."""

import secrets
from functools import cached_property
from math import ceil
from typing import Self

from seasonkit.classroom.parts import Parts
from seasonkit.classroom.plans import TABLES, TEAMS, Plan
from seasonkit.classroom.tables import ClassTable

Group = list[str]  # the ids of the student or the pair at one device


class Round:
    def __init__(self, parts: Parts, number: int, plan: Plan, seed: str) -> None:
        self._parts, self.number, self.plan, self._seed = parts, number, plan, seed
        self.path = f"round/{number}"

    @cached_property
    def tables(self) -> dict[int, ClassTable]:
        """Read when first wanted, since most rounds that were put aside never are."""
        kept = {int(at): saved for at, saved in self._parts.under(f"{self.path}/table").items()}
        return {at: ClassTable(at, self.plan, self._seed, kept[at]) for at in sorted(kept)}

    @property
    def is_under_way(self) -> bool:
        return any(table.is_under_way for table in self.tables.values())

    @property
    def left_at(self) -> int | None:
        """The step that the class was held to when this round was put aside, if any."""
        step: int | None = self._parts.get(self.path).get("left_at")
        return step

    def put_aside_at(self, step: int | None) -> None:
        self._parts.put(self.path, self._parts.get(self.path) | {"left_at": step})

    @classmethod
    def begin(cls, parts: Parts, number: int, plan: Plan) -> Self:
        seed = secrets.token_hex(16)
        parts.put(f"round/{number}", {"plan": plan.dump(), "seed": seed})
        return cls(parts, number, plan, seed)

    @classmethod
    def load(cls, parts: Parts, number: int) -> Self:
        saved = parts.get(f"round/{number}")
        return cls(parts, number, Plan.load(saved["plan"]), saved["seed"])

    def keep(self, table: ClassTable) -> None:
        self._parts.put(self.path_of(table), table.dump())

    def path_of(self, table: ClassTable) -> str:
        return f"{self.path}/table/{table.number}"

    def table_of(self, student: str) -> ClassTable | None:
        return next((t for t in self.tables.values() if any(student in s for s in t.seats)), None)

    def waiting_for(self, student: str) -> list[ClassTable]:
        return [table for table in self.tables.values() if table.waits_for(student)]

    def new_table(self) -> ClassTable:
        number = max(self.tables, default=0) + 1
        self.tables[number] = ClassTable(number, self.plan, self._seed)
        return self.tables[number]

    def fill(self, groups: list[Group], before: "Round") -> None:
        """Seat everyone who is here. Children who sat together last round stay together."""
        plan, waiting = self.plan, {group[0]: group for group in groups}
        if (plan.activity, plan.seats) == (before.plan.activity, before.plan.seats):
            for old in before.tables.values():
                if waiting.keys() & old.students:
                    table = self.tables[old.number] = ClassTable(old.number, plan, self._seed)
                    table.seats = [
                        [student for lead in seat for student in waiting.pop(lead, [])]
                        for seat in old.seats
                    ]
        if plan.activity == TABLES and not self.tables:
            tables = [self.new_table() for _table in range(ceil(len(waiting) / plan.seats))]
            for at, group in enumerate(waiting.values()):
                tables[at % len(tables)].seats[at // len(tables)] = list(group)
        else:
            for group in waiting.values():
                self.seat(group)

    def seat(self, group: Group, table: ClassTable | None = None) -> ClassTable:
        """In the seat that its first student left, at that `table` or at any. Or else a late child
        joins the smallest team, or takes a computer's seat, or starts a table."""
        if table := table or next(iter(self.waiting_for(group[0])), None):
            table.seats[table.left.pop(group[0])] += group
            return table
        places = [(table, seat) for table in self.tables.values() for seat in table.seats]
        if self.plan.activity != TEAMS:
            places = [(table, seat) for table, seat in places if table.students and not seat]
        if not places:
            table = self.new_table()
            places = [(table, table.seats[0])]
        table, seat = min(places, key=lambda place: (len(place[1]), len(place[0].students)))
        seat += group
        return table

    def unseat(self, student: str) -> None:
        if table := self.table_of(student):
            at = next(at for at, seat in enumerate(table.seats) if student in seat)
            for ids in (table.seats[at], table.ready):
                ids[:] = [other for other in ids if other != student]
            if not table.seats[at]:
                table.left[student] = at
            self.keep(table)

    def forget(self, student: str) -> None:
        self.unseat(student)
        for table in self.tables.values():
            if table.left.pop(student, None) is not None:
                self.keep(table)

    def hand_over(self, giver: str, student: str) -> None:
        """She takes the giver's seat, unless her own is the only one with a game under way."""
        given, own = self.table_of(giver), self.table_of(student)
        if given and (given.is_under_way or not (own and own.is_under_way)):
            self.unseat(student)
            for ids in (*given.seats, given.ready):
                ids[:] = [student if other == giver else other for other in ids]
            given.left.pop(student, None)
            self.keep(given)
        self.unseat(giver)
        for table in self.tables.values():
            if giver in table.left:
                table.left[student] = table.left.pop(giver)
                self.keep(table)
        if self.plan.inventor == giver:
            self.plan = self.plan.choosing(inventor=student)
            self._parts.put(self.path, {"plan": self.plan.dump(), "seed": self._seed})
            for table in self.tables.values():
                table.plan = self.plan
