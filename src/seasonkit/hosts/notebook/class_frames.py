"""A class's real students and games, for a notebook."""

from os import PathLike
from pathlib import Path

import pandas as pd

from seasonkit.classroom import sheets
from seasonkit.classroom.room import Room
from seasonkit.hosts.class_folder import FolderError, read_school
from seasonkit.lessons.marking.frames import answers_frame

_COUNTS = ("picked", "planted", "turns", "tally", "round", "table", "computers")


class ClassFrames:
    """One class. Each table is read afresh, so running a cell again shows the newest games."""

    def __init__(self, folder: Path, room: Room) -> None:
        self._folder, self._id, self.name = folder, room.id, room.notices.name.strip()

    def __repr__(self) -> str:
        return f"<{self.name}: {len(self.students)} students, {len(self.games)} games>"

    @property
    def students(self) -> pd.DataFrame:
        """A row a student, with any real name that the teacher has typed."""
        return _frame(sheets.students(self._room()))

    @property
    def games(self) -> pd.DataFrame:
        """A row a finished game, paper ones included. It has the columns of a tally's results."""
        games = _frame(sheets.games(self._room()))
        kinds = dict.fromkeys(_COUNTS, "Int64") | {"finished": "datetime64[s]"}
        return games.astype(kinds | {"won": "boolean", "same_dice": "boolean"})

    @property
    def card_scores(self) -> pd.DataFrame:
        """A row for each seat of each finished card game."""
        return _frame(sheets.card_scores(self._room()))

    @property
    def answers(self) -> pd.DataFrame:
        """A row for each student and question of each lesson assigned, with your remarks."""
        sheet = sheets.answers(self._room())
        return answers_frame(sheet.rows, sheet.columns)

    def _room(self) -> Room:
        if room := read_school(self._folder).rooms.get(self._id):
            return room
        raise FolderError(f"{self.name} has been deleted from {self._folder}.")


def open_class(folder: str | PathLike[str] = "seasonkit-class", name: str = "") -> ClassFrames:
    """Read a class's folder, while `seasonkit class` is running or afterwards.

    If it holds several classes, give one's `name`. Otherwise it is the one on the teacher's page.
    """
    path = Path(folder).expanduser().absolute()
    school = read_school(path)
    if not name:
        return ClassFrames(path, school.current)
    rooms = list(school.rooms.values())
    names = [room.notices.name.strip() for room in rooms]
    if names.count(name) != 1:
        raise FolderError(
            f"{path} does not have exactly one class called {name!r}. It has: {', '.join(names)}."
        )
    return ClassFrames(path, rooms[names.index(name)])


def _frame(sheet: sheets.Rows) -> pd.DataFrame:
    return pd.DataFrame(sheet.rows, columns=list(sheet.columns))
