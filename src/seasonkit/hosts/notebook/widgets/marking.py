"""`hand_in` for a student's notebook, and `open_answers` for her teacher's."""

import json
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _
from seasonkit.core.screens.pieces import Unsent
from seasonkit.core.screens.styles import SHARED_CSS
from seasonkit.core.types import Json
from seasonkit.hosts.notebook import originals, places
from seasonkit.hosts.notebook.answers import gathered
from seasonkit.hosts.notebook.widget import ScreenWidget, forwarded
from seasonkit.lessons.marking.screens.hand_in import Enclosure, HandInScreen
from seasonkit.lessons.marking.screens.pile import PileScreen
from seasonkit.lessons.marking.uploads import LARGEST, Delivery, open_files
from seasonkit.lessons.units import COURSE, UNITS
from seasonkit.questions.answer import Answers
from seasonkit.questions.question import Question
from seasonkit.questions.screens.screen import QuestionScreen


class HandInButton(ScreenWidget):
    _css = SHARED_CSS + HandInScreen.css

    def __init__(self, report: bool) -> None:
        self._held: list[Any] = []  # typing that the browser has, and Python may not have heard
        make = partial(HandInScreen, gather=self._gather, carry=_carry if report else None)
        super().__init__(make, keep="hand in")
        self.session.has_footer = False  # its Start fresh would seem to be for the whole lesson

    def _receive(self, _widget: object, message: Json, buffers: list[Any]) -> None:
        self._held = message.get("held") or []
        super()._receive(_widget, message, buffers)

    def _gather(self) -> tuple[str, dict[str, Question], Answers]:
        lesson, questions, answers = gathered()
        for action, name, text in self._held:
            if question := questions.get(json.loads(action)[-1]):
                box = QuestionScreen(self.session, question, questions, answers)
                box.do_answer_type(question.id, {name: text})
        return lesson, questions, answers


def _carry(sent: bytes | None, answers: Answers, others: Collection[str]) -> Enclosure:
    """Only JupyterLab sends the cells as they stand. In another editor they come from the file."""
    from seasonkit.lessons.marking.report.cells import make_report, too_large  # slow to import

    if isinstance(sent, Unsent):
        raise too_large()
    notebook = places.this_notebook()
    if not (cells := json.loads(sent) if sent else places.saved_cells(notebook)):
        return Enclosure()
    given: set[str] = set()
    with suppress(OSError, Refusal):  # with no file, every cell is her own
        given = originals.handed_out(notebook, ("".join(cell["source"]) for cell in cells))
    now = _("It holds your answers, and this notebook as it stands.")
    saved = _("It holds your answers, and this notebook as it was last saved.")
    report, marks = make_report(cells, given, notebook.parent, answers, others)
    return Enclosure(report, marks, now if sent else saved)


class MarkingGrid(ScreenWidget):
    _css = SHARED_CSS + PileScreen.css
    answers = forwarded("answers")

    def delivery(self) -> Delivery:
        """Its files, even where Run All has come to the next cell before a browser shows it."""
        if places.has_a_reader() and not self.session.keeper:
            self._attach()
        screen = self.session.screen
        assert isinstance(screen, PileScreen)
        return Delivery(tuple(screen.pile.papers.values()))


def hand_in(*, report: bool | None = None) -> HandInButton:
    """A Hand in button, which downloads this notebook's answers as one file.

    report: whether the file holds the notebook too, for the teacher to read. By default it does,
        except in the course's primary and junior lessons.
    """
    if report is None:
        lesson = places.lesson_of(places.this_notebook())
        report = lesson in UNITS["senior"].lessons or lesson not in COURSE
    return HandInButton(report and not places.in_voila())  # there, the notebook is nobody's


def open_answers(*paths: str | PathLike[str], keep: str = "marking") -> MarkingGrid:
    """A grid of students by questions, from the files that they handed in.

    paths: files, ZIP files or folders to begin with. They are read, never written.
    keep: a name, under which your comments and levels carry on whenever the cell is run again.
    """
    given = [Path(path).expanduser() for path in paths]
    screen = partial(PileScreen, given=read_papers(given), shows_keys=True)
    return MarkingGrid(screen, keep, tuple(map(str, given)))


def read_papers(given: list[Path]) -> Delivery:
    files, problems = [], []
    for path in (file for place in given for file in _files_at(place)):
        try:
            with path.open("rb") as file:
                files.append((path.name, file.read(LARGEST + 1)))
        except OSError as error:
            problems.append(_("{name}: {value}").format(name=path.name, value=error.strerror))
    opened = open_files(files)
    return Delivery(opened.papers, (*problems, *opened.problems))


def _files_at(place: Path) -> list[Path]:
    """A folder's own folders are searched too: a learning platform gives each student one."""
    if not place.exists():
        missing = _("There is no file {path}. Check its name, and the folder that it is in.")
        raise Refusal(missing.format(path=place))
    if not place.is_dir():
        return [place]
    found = (path for path in place.rglob("*") if path.suffix.lower() in (".json", ".zip"))
    return sorted(
        path
        for path in found
        if path.is_file() and not any(part[0] == "." for part in path.relative_to(place).parts)
    )
