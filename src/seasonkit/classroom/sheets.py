"""A class as plain tables, for the teacher's exports and for her notebooks."""

import csv
import io
import zipfile
from collections import Counter
from collections.abc import Mapping
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from seasonkit.classroom.parts import Parts
from seasonkit.classroom.plans import HARVEST
from seasonkit.classroom.room import Room
from seasonkit.classroom.roster import names
from seasonkit.core.i18n.players import tidy_name
from seasonkit.core.progress import counted
from seasonkit.core.spelling import words_in
from seasonkit.core.types import Json
from seasonkit.lessons.marking import markbook
from seasonkit.tally.cells import for_spreadsheet
from seasonkit.tally.entries import COLUMNS
from seasonkit.tally.file import DEAL_MARK, write_tally
from seasonkit.tally.rows import ID_MARK

_PLAYED = ("finished", "tally", "round", "activity", "table", "students", "computers", "invention")
_MARKS = {"id": ID_MARK, "deal": DEAL_MARK}  # as in a tally's file
_TYPED = (
    "class",
    "team",
    "real_name",
    "invention",
    "lesson",
    "question",
    "prompt",
    "answer",
    "value",
    "comment",
)


class Rows(NamedTuple):
    columns: tuple[str, ...]
    rows: list[Json]


def students(room: Room) -> Rows:
    records = room.results.records
    theirs = [records[entry.id] for _number, entry in room.results.entries() if entry.id in records]
    theirs += [record for _id, record in _untallied(room)]
    played = Counter(student for record in theirs for seat in record["seats"] for student in seat)
    rows = [
        {"student": s.name, "real_name": tidy_name(s.real_name), "games": played[s.id]}
        | {"removed": s.removed}
        for s in sorted(room.roster.students.values(), key=lambda student: student.name)
    ]
    return _sheet(room, ("student", "real_name", "games", "removed"), rows)


def games(room: Room) -> Rows:
    """A row a finished game: the harvest games as the tally counts them, then the others."""
    records, rows = room.results.records, []
    for number, entry in room.results.entries():
        record = records.get(entry.id)
        played = _played(room, record) if record else {"activity": "paper"}
        rows.append({"game": HARVEST} | played | {"tally": number} | entry.row())
    for game_id, record in _untallied(room):
        rows.append({"game": record["game"], "id": game_id} | _played(room, record))
    return _sheet(room, ("game", *COLUMNS, "turns", "same_dice", *_PLAYED, "deal"), rows)


def card_scores(room: Room) -> Rows:
    """A row for each seat of each finished game that the tally does not count."""
    rows = []
    for game_id, record in _untallied(room):
        seats = record["seats"]
        for at, score in enumerate(record["scores"]):
            holders = _names(room, seats[at]) if at < len(seats) else ""
            rows.append({"id": game_id, "students": holders} | score)
    columns = ("id", "seat", "students", "right_pairs", "wrong_pairs", "won", "turns")
    return _sheet(room, columns, rows)


def answers(room: Room) -> Rows:
    """A row for each student and question of each lesson assigned, with the teacher's remarks."""
    rows = [
        row | {"real_name": tidy_name(room.roster[submission.student].real_name)}
        for book in room.lessons.books()
        for submission in book.submissions
        for row in book.records(submission)
    ]
    return _sheet(room, (*markbook.COLUMNS, "real_name"), rows)


SHEETS = {"students": students, "games": games, "card_scores": card_scores, "answers": answers}


def export(room_id: str, stored: Mapping[str, str]) -> bytes:
    """One ZIP file: each sheet as CSV, and each tally as a file that any tally opens.

    It takes a copy of the class's parts, so that it can be made while the class plays on.
    """
    room = Room(room_id, Parts(stored))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, sheet in counted(SHEETS.items()):
            archive.writestr(f"{name}.csv", _csv(sheet(room)))
        for number, numbered in groupby(room.results.entries(), key=itemgetter(0)):
            tally = write_tally(map(itemgetter(1), numbered), class_name=_class_name(room))
            archive.writestr(f"tally-{number}.csv", tally)
    return packed.getvalue()


def export_name(room: Room) -> str:
    return "-".join(
        ["seasonkit", *(words_in(_class_name(room)) or ["class"]), f"{date.today()}.zip"]
    )


def _class_name(room: Room) -> str:
    return room.notices.name.strip()


def _sheet(room: Room, columns: tuple[str, ...], rows: list[Json]) -> Rows:
    """Each row names its class, so that two classes' sheets can be told apart, or joined."""
    return Rows((*columns, "class"), [row | {"class": _class_name(room)} for row in rows])


def _untallied(room: Room) -> list[tuple[str, Json]]:
    found = (game for game in room.results.records.items() if game[1]["game"] != HARVEST)
    return sorted(found, key=lambda game: game[1]["finished"])


def _played(room: Room, record: Json) -> Json:
    everyone = _names(room, [student for seat in record["seats"] for student in seat])
    facts = {name: record.get(name) for name in (*_PLAYED, "same_dice")}
    return facts | {"students": everyone, "turns": record["scores"][0]["turns"]}


def _names(room: Room, ids: list[str]) -> str:
    return names([room.roster[student] for student in ids])


def _csv(sheet: Rows) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, sheet.columns, extrasaction="ignore")
    writer.writeheader()
    for row in sheet.rows:
        typed = {
            name: for_spreadsheet(str(row[name]))
            for name in _TYPED
            if isinstance(row.get(name), str | list | dict)
        }
        marked = {name: mark + row[name] for name, mark in _MARKS.items() if row.get(name)}
        writer.writerow(row | typed | marked)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to show accents
