"""The games that a class's students have invented.

A game's name and its own faces' names are a student's words. They reach others only once the
teacher has chosen the game, and they go when its inventor is deleted.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import count
from typing import TypeGuard

from seasonkit.classroom.parts import Parts
from seasonkit.classroom.plans import HARVEST, TABLES, Plan
from seasonkit.harvest.faces import Face, face_name
from seasonkit.harvest.match.blueprint import STOCK
from seasonkit.harvest.match.invention import Invention
from seasonkit.harvest.match.settings import Settings
from seasonkit.harvest.rules import Rules


class Inventions:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts

    def offer(self, student: str, invention: Invention | None, way: str) -> None:
        """Her game as it stands, for the teacher's eyes."""
        self._parts.put(f"invention/{student}", invention and [invention.dump(), way])

    def on_offer(self) -> Iterator[tuple[str, Invention, str]]:
        """Each inventor, her game, and how she means it to be played. A pair's comes once."""
        seen = []
        for student, saved in self._parts.under("invention").items():
            if saved and saved not in seen:
                seen.append(saved)
                yield student, Invention.load(saved[0]), saved[1]

    def note_played(self, plan: Plan) -> None:
        """She may change her game afterwards, so the faces that the class met are remembered."""
        own = {face.name for face in plan.harvest.board.rules.all_faces if _is_own(face)}
        self._parts.put(f"faces/{plan.inventor}", sorted(own | self.faces_played(plan.inventor)))

    def hand_over(self, giver: str, student: str) -> None:
        """Any older game of hers is in her workshop's earlier work."""
        if offered := self._parts.get(f"invention/{giver}"):
            self._parts.put(f"invention/{student}", offered)
        if faces := self.faces_played(giver):
            self._parts.put(f"faces/{student}", sorted(faces | self.faces_played(student)))

    def faces_played(self, student: str) -> set[str]:
        return set(self._parts.get(f"faces/{student}", []))


def planned(plan: Plan, student: str, invention: Invention, way: str) -> Plan:
    """The plan with her game in it."""
    board = Settings(invention.rules, title=invention.name)
    activity = plan.activity if plan.has_tables else TABLES
    return plan.choosing(activity=activity, game=HARVEST, board=board, way=way, inventor=student)


def without_words(rules: Rules, names: Collection[str]) -> Rules:
    """The same game, with plain numbers for the faces that had these names."""
    taken = set(map(face_name, rules.all_faces))
    free = (name for number in count(1) if (name := f"#{number}") not in taken)
    hers = dict.fromkeys(f for f in rules.all_faces if _is_own(f) and f.name in names)
    renamed: dict[str | Face, Face] = {face: replace(face, name=next(free)) for face in hers}
    faces = tuple(renamed.get(face, face) for face in rules.all_faces)
    return replace(rules, faces=faces) if renamed else rules


def _is_own(face: str | Face) -> TypeGuard[Face]:
    return isinstance(face, Face) and face not in STOCK
