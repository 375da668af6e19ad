"""Who is in a class, and which device each student is at."""

import re
import secrets
import time
from dataclasses import asdict, dataclass, field

from seasonkit.classroom.parts import Parts
from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _, listed
from seasonkit.core.i18n.animals import CLASS_ANIMALS

MOST_STUDENTS = len(CLASS_ANIMALS)
MOST_AT_A_DEVICE = 2
# No vowels, so no words; and nothing that looks like a digit or like another letter.
CODE_LETTERS = "BCDFGHJKMNPQRTWXY34679"
CLASS_CODE, CARD_CODE = 6, 10  # letters


def new_code(length: int) -> str:
    """Never with three letters in a row, which could still be rude."""
    while True:
        code = "".join(secrets.choice(CODE_LETTERS) for _letter in range(length))
        if not re.search(r"\D{3}", code):
            return code


@dataclass
class Student:
    id: str
    animal: str
    card: str  # the code on her printed card
    device: str = ""
    arrived: float = 0  # at that device
    tapped: float = 0  # to the nearest minute
    real_name: str = ""  # for the teacher alone
    language: str = ""
    tab: str = ""
    known: bool = False  # she has played, or has a card or a name, so her animal is hers to keep
    away: bool = False  # a computer stands in for her
    removed: bool = False
    removed_from: str = ""  # while she is removed, that device needs the teacher's word to join
    # Devices that she was moved from. One that was offline then may still hold typing of hers.
    moved_from: list[str] = field(default_factory=list)
    also: list[str] = field(default_factory=list)  # the ids of animals that were really her

    @property
    def name(self) -> str:
        return _(CLASS_ANIMALS[self.animal])


def names(students: list[Student]) -> str:
    return listed([student.name for student in students])


class Roster:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self.students = {key: Student(**saved) for key, saved in parts.under("student").items()}

    @property
    def members(self) -> list[Student]:
        """All but the removed, by their animals' names."""
        return sorted((s for s in self.students.values() if not s.removed), key=lambda s: s.name)

    def __getitem__(self, student_id: str) -> Student:
        if student_id not in self.students:
            raise Refusal(_("That student is no longer in this class."))
        return self.students[student_id]

    def find(self, student_id: str) -> Student | None:
        """By her own id, or by that of an animal that was really her."""
        return next((s for s in self.students.values() if student_id in (s.id, *s.also)), None)

    def at(self, device: str) -> list[Student]:
        """The student or the pair at a device, the first to arrive first."""
        here = (student for student in self.students.values() if student.device == device)
        return sorted(here, key=lambda student: student.arrived) if device else []

    def add(self) -> Student:
        taken = {student.animal for student in self.students.values()}
        if len(taken) >= MOST_STUDENTS:
            full = _("This class is full: it has {most} animals. Ask your teacher to make room.")
            raise Refusal(full.format(most=MOST_STUDENTS))
        animal = next(
            animal for animal in CLASS_ANIMALS if animal not in taken
        )  # the clearest first
        student = Student(secrets.token_hex(8), animal, new_code(CARD_CODE))
        self.students[student.id] = student
        return student

    def change(self, student: Student, **fields: object) -> None:
        vars(student).update(fields)
        self._parts.put(f"student/{student.id}", asdict(student))

    def put_at(self, student: Student, device: str) -> None:
        latest = max((other.arrived for other in self.at(device)), default=0)
        now = time.time()
        if student.device not in ("", device):
            student.moved_from = [*dict.fromkeys([*student.moved_from, student.device])]
        self.change(student, device=device, arrived=max(now, latest + 1), tapped=now, away=False)

    def note_new_hands(self, device: str) -> None:
        """It has been online since any student was moved from it, so it holds nothing of hers."""
        for student in self.students.values():
            if device in student.moved_from:
                self.change(student, moved_from=[d for d in student.moved_from if d != device])

    def hand_over(self, giver: Student, student: Student) -> None:
        """She takes the giver's place at a device, and the giver's animal is free again."""
        if giver.device:
            self.put_at(student, giver.device)
            student.arrived, student.tab = giver.arrived, giver.tab or student.tab
        real = dict.fromkeys(filter(None, (student.real_name, giver.real_name)))
        self.change(
            student,
            real_name=" / ".join(real),
            language=giver.language or student.language,
            known=student.known or giver.known,
            moved_from=[*student.moved_from, *giver.moved_from],
            also=[*student.also, giver.id, *giver.also],
        )
        self.delete(giver)

    def delete(self, student: Student) -> None:
        del self.students[student.id]
        self._parts.drop(student.id)
