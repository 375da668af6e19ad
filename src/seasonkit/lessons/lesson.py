"""A lesson as data: its facts, questions, steps and teacher's notes. `seasonkit lessons` writes it.

A step shows its blocks in order, and has at most one question or game:

    {"text": HTML, "markdown": its source}
    {"picture": a data: address, "alt": its description}
    {"question": an id}
    {"game": which screen, "name": what it is kept as, ...its settings}
    {"recall": the name of an earlier step's game, whose result is shown again}
"""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path

from seasonkit.core import resources
from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _, language
from seasonkit.core.types import Json
from seasonkit.lessons.units import COURSE
from seasonkit.questions.kinds import load_question
from seasonkit.questions.question import Question

FORMAT, VERSION = "seasonkit-lesson", 2
STEPS = "steps"  # the folder of these files, beside `teacher` and `student`
USUAL_OWN_FOLDER = Path("seasonkit-lessons-teacher", "my-lessons")


@dataclass(frozen=True)
class LessonStep:
    title: str
    blocks: tuple[Json, ...]
    notes: str = ""  # the teacher's, as HTML

    @property
    def question(self) -> str | None:
        return next((str(block["question"]) for block in self.blocks if "question" in block), None)


@dataclass(frozen=True)
class Lesson:
    id: str  # its notebook's name, without .ipynb
    title: str
    grades: str = ""
    minutes: int = 0
    plan: str = ""  # the teacher's, as HTML
    questions: tuple[Question, ...] = ()
    steps: tuple[LessonStep, ...] = ()  # none, if it needs a notebook
    picture: str = "owl"  # one of the kit's, for its button
    rubric: tuple[tuple[str, ...], ...] = ()  # for its report: each criterion, and its four levels

    @property
    def facts(self) -> str:
        facts = _("Grades {grades} · {minutes} minutes")
        return self.grades and facts.format(grades=self.grades, minutes=self.minutes)

    def question(self, question_id: str) -> Question:
        return {question.id: question for question in self.questions}[question_id]

    def dump(self) -> Json:
        questions = [question.dump() for question in self.questions]
        return {"format": FORMAT, "version": VERSION, **asdict(self), "questions": questions}

    @classmethod
    def load(cls, saved: Json) -> "Lesson":
        lesson = cls(
            str(saved["id"]),
            str(saved["title"]),
            str(saved["grades"]),
            int(saved["minutes"]),
            str(saved["plan"]),
            tuple(map(load_question, saved["questions"])),
            tuple(
                LessonStep(str(step["title"]), tuple(map(dict, step["blocks"])), str(step["notes"]))
                for step in saved["steps"]
            ),
            str(saved["picture"]),
            tuple(tuple(map(str, row)) for row in saved.get("rubric", ())),
        )
        if any(len(row) != 5 for row in lesson.rubric):
            raise ValueError("A criterion has a name and four levels.")
        for asked in filter(None, (step.question for step in lesson.steps)):
            lesson.question(asked)
        return lesson


def own_folder() -> Path:
    """Where a teacher's own lessons are."""
    return Path(os.environ.get("SEASONKIT_LESSONS") or USUAL_OWN_FOLDER).expanduser()


def all_lessons() -> dict[str, Lesson]:
    """The course, in the language in use, and then the teacher's own. See also `unreadable`."""
    found = {}
    for path in _files():
        with suppress(ValueError):
            lesson = read_lesson(path)
            found[lesson.id] = lesson
    return found


def unreadable() -> list[str]:
    """Why each file that is not in `all_lessons` is not."""
    problems = []
    for path in _files():
        try:
            read_lesson(path)
        except ValueError as error:
            problems.append(str(error))
    return problems


def read_lesson(path: Path) -> Lesson:
    try:
        facts = path.stat()
        found = _read(path.absolute(), facts.st_mtime_ns, facts.st_size)
    except (OSError, ValueError, TypeError, LookupError, OverflowError, RecursionError):
        problem = _("The lesson {file} is damaged. Make it again with seasonkit lessons.")
        raise Refusal(problem.format(file=path.name)) from None
    if found is None:
        problem = _("A newer Seasonkit made the lesson {file}. Update Seasonkit to open it.")
        raise Refusal(problem.format(file=path.name))
    return found


def _files() -> list[Path]:
    course = resources.folder("notebooks") / ("" if language() == "en" else language()) / STEPS
    own = sorted((own_folder() / STEPS).glob("[!.]*.json"))
    return [*(course / f"{name}.json" for name in COURSE), *own]


@lru_cache(maxsize=64)
def _read(path: Path, _changed: int, _size: int) -> Lesson | None:
    """One copy serves every viewer, until the file changes."""
    saved = json.loads(path.read_bytes())
    if saved["format"] != FORMAT:
        raise ValueError(FORMAT)
    return Lesson.load(saved) if saved["version"] <= VERSION else None
