"""A plan under way, and who sits where in it."""

import secrets
from math import ceil
from typing import Self

from seasonkit.classes.parts import Parts
from seasonkit.classes.plans import TABLES, TEAMS, Plan
from seasonkit.classes.tables import ClassTable

Group = list[str]  # the ids of the student or the pair at one device


class Round:
    def __init__(self, parts: Parts, number: int, plan: Plan, seed: str) -> None:
        self._parts, self.number, self.plan, self._seed = parts, number, plan, seed
        self.path = f"round/{number}"
        kept = {int(at): saved for at, saved in parts.under(f"{self.path}/table").items()}
        self.tables = {at: ClassTable(at, plan, seed, kept[at]) for at in sorted(kept)}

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

    def seat(self, group: Group) -> ClassTable:
        """A late child joins the smallest team, or takes a computer's seat, or starts a table."""
        places = [(table, seat) for table in self.tables.values() for seat in table.seats]
        if self.plan.activity != TEAMS:
            places = [(table, seat) for table, seat in places if table.students and not seat]
        if not places:
            table = self.new_table()
            places = [(table, table.seats[0])]
        table, seat = min(places, key=lambda place: (len(place[1]), len(place[0].students)))
        seat += group
        return table

    def unseat(self, student: str) -> ClassTable | None:
        table = self.table_of(student)
        if table:
            for ids in (*table.seats, table.ready):
                ids[:] = [other for other in ids if other != student]
        return table
