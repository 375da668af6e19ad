"""Cut a teacher's notebook into slides for the big screen, with her notes for each.

The class sees the student's copy, so it has no key, and runs its code live. A heading begins a
slide, and a cell that shows something ends one. Words come a slide before their result or game.
"""

import ast
import copy
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from seasonkit.core.i18n import _
from seasonkit.core.markdown import PARSER
from seasonkit.lessons.builder import copies
from seasonkit.lessons.builder.cell_outputs import (
    Cell,
    asked_by,
    calls,
    parsed,
    shown_by,
    tags,
    unfolded,
)
from seasonkit.lessons.builder.copies import Notebook
from seasonkit.lessons.builder.sealed_calls import OWN_DATA
from seasonkit.lessons.builder.steps import FACTS, IN_SIGHT, questions_in

PROJECTOR = "projector"  # the tag for a teacher's cell that the class is to see
HAD_OUTPUT = "had_output"  # in a cell's metadata. The page sends this in place of her outputs
FULL = 520  # letters on a slide of words
SHORT = 300  # letters that can share a slide with a question, a picture or a result
_SHORTEST_LINE = 50
_MARKS = re.compile(r"^ *# (?:BEGIN|END) ANSWER *(?:\n|\Z)| +# ANSWER(?::.*)?$", re.MULTILINE)
_SETTING = re.compile(r"[\w.]*\b(?:style\.use|set_language|set_option|seed)\(")
_IMPORTS = (ast.Import, ast.ImportFrom)
_SHOWS_NOTHING = (*_IMPORTS, ast.Assign, ast.AnnAssign, ast.AugAssign)
_TASKS = ("exercise", "definition")
_DEFINES = (ast.FunctionDef, ast.ClassDef)


@dataclass
class LiveCell:
    id: str
    source: str
    kind: str  # "question", "exercise", "definition", "screen", "result", "quiet" or "set-up"
    model: str  # the source with her answer in it, if that is any different
    runs: str  # while the source is unchanged: the same, but with any key that follows the data


@dataclass
class Slide:
    title: str
    words: str = ""  # Markdown, as are the picture and the notes
    picture: str = ""
    cells: list[str] = field(default_factory=list)  # the ids of its code
    beside: str = ""  # the id of an earlier cell whose result stays in sight
    notes: list[str] = field(default_factory=list)
    key: list[str] = field(default_factory=list)
    is_about_code: bool = False  # so its code is open from the start


@dataclass
class Deck:
    slides: list[Slide]
    cells: list[LiveCell]
    plan: str


def make_deck(hers: Notebook, name: str, folder: Path) -> tuple[Deck, Notebook]:
    """Also the copy that has its keys. If her code has changed, it is run in `folder` for them."""
    teachers = _ready(hers, folder)
    questions = questions_in([cell for cell in teachers.cells if "teacher" not in tags(cell)])
    following = {cell.id: cell.source for cell in copies.student_copy(teachers, name).cells}
    for cell in teachers.cells:
        cell.metadata.tags = [tag for tag in tags(cell) if tag != OWN_DATA]
    students = copies.student_copy(teachers, name)
    solved = copy.deepcopy(teachers)
    for cell in solved.cells:
        cell.source = _MARKS.sub("", cell.source)
    blanks, models = (
        {cell.id: cell.source for cell in one.cells}
        for one in (students, copies.student_copy(solved, name, solved=True))
    )
    cutter, live = _Cutter(), []
    for cell in _presented(teachers.cells):
        if "teacher" in tags(cell):
            cutter.add_note(cell.source if cell.cell_type == "markdown" else _fenced(cell.source))
        elif cell.cell_type == "markdown":
            for kind, text in _blocks(blanks[cell.id]):
                cutter.add_text(kind, text)
            cutter.keep_in_sight(tags(cell))
        elif cell.id in blanks:
            source, model = blanks[cell.id], models[cell.id]
            model = "" if model == source else model
            live.append(LiveCell(cell.id, source, _kind(cell, model), model, following[cell.id]))
            # An exercise's key is its model.
            keys = (one.key_in_words(questions) for one in asked_by(cell) if not one.is_code)
            key = [_("Answer key: {key}").format(key=words) for words in keys if words]
            cutter.add_code(live[-1], key, tags(cell))
    plan = "\n\n".join(unfolded(cell.source) for cell in teachers.cells if "plan" in tags(cell))
    return Deck(cutter.finish() or [Slide(name)], live, plan), students


def _ready(hers: Notebook, folder: Path) -> Notebook:
    teachers = copy.deepcopy(hers)
    for number, cell in enumerate(teachers.cells):
        cell.id = str(number)
        cell.metadata.tags = _tags_to_present(cell)
        if cell.cell_type == "markdown":  # two cells may each have an image.png
            cell.source = cell.source.replace("attachment:", f"attachment:{number}-")
    return copies.refreshed(teachers, folder) if copies.needs_refreshing(teachers) else teachers


def _tags_to_present(cell: Cell) -> list[str]:
    """No output is saved, so none has to be fit to compare."""
    dropped = {"teacher"} if PROJECTOR in tags(cell) else set()
    added = [copies.NOT_COMPARED] * (cell.cell_type == "code")
    added += ["teacher"] * (_slide_type(cell) == "notes")
    return sorted({*tags(cell), *added} - dropped)


def _slide_type(cell: Cell) -> str:
    """What JupyterLab's own Slide Type menu sets."""
    return str(cell.metadata.get("slideshow", {}).get("slide_type", ""))


def _presented(cells: list[Cell]) -> Iterator[Cell]:
    """Without what is for paper, or for a student at her own notebook."""
    hands_in = [any(calls(cell, ("hand_in",))) for cell in cells]
    for cell, this, following in zip(cells, hands_in, [*hands_in[1:], False], strict=False):
        is_text = cell.cell_type == "markdown"
        instructs = is_text and "notebook" in tags(cell) and ("▶" in cell.source or following)
        is_elsewhere = {"plan", "worksheet"} & set(tags(cell)) or _slide_type(cell) == "skip"
        is_blank = cell.cell_type == "raw" or not cell.source.strip()
        if not (this or instructs or is_elsewhere or is_blank):
            yield cell


def _kind(cell: Cell, model: str) -> str:
    lines = parsed(cell).body
    if any(calls(cell)):
        return "question"
    if model or any(calls(cell, ("check",))):
        return "exercise"
    if shown_by(cell):
        return "screen"
    if cell.metadata.get(HAD_OUTPUT) or not (lines and all(map(_is_silent, lines))):
        return "result"
    if any(isinstance(line, _DEFINES) for line in lines):
        return "definition"
    return "set-up" if any(isinstance(line, _IMPORTS) for line in lines) else "quiet"


def _is_silent(line: ast.stmt) -> bool:
    is_setting = isinstance(line, ast.Expr) and _SETTING.match(ast.unparse(line))
    return isinstance(line, _SHOWS_NOTHING + _DEFINES) or bool(is_setting)


def _fenced(code: str) -> str:
    return f"````python\n{code}\n````"


def _blocks(markdown: str) -> Iterator[tuple[str, str]]:
    """Each heading, picture and paragraph. A list, table, formula or folded hint stays whole."""
    lines, tokens = markdown.split("\n"), PARSER.parse(markdown)
    text = ""
    for token, inline in pairwise([*tokens, *tokens[-1:]]):
        if token.level or not token.map:
            continue
        text += "\n".join(lines[slice(*token.map)]).rstrip()
        if text.count("$$") % 2 or text.count("<details") > text.count("</details"):
            text += "\n\n"
            continue
        if token.type == "heading_open" and token.tag in ("h1", "h2"):
            yield "heading", inline.content
        elif token.type == "heading_open" and not _after(lines, token.map[1]).startswith(
            ("![", "#")
        ):
            text += "\n\n"  # a smaller heading stays with its words
            continue
        else:
            is_picture = [child.type for child in inline.children or ()] == ["image"]
            yield "picture" if is_picture else "note" if FACTS.match(text) else "words", text
        text = ""
    if text:
        yield "words", text.rstrip()


def _after(lines: list[str], number: int) -> str:
    return "\n".join(lines[number:]).lstrip()


def _length(words: list[str]) -> int:
    return sum(max(len(line), _SHORTEST_LINE) for text in words for line in text.split("\n"))


class _Cutter:
    """Takes a lesson's parts in order, and decides where each slide ends."""

    def __init__(self) -> None:
        self._slides: list[Slide] = []
        self._title = self._picture = self._result = ""  # these last from slide to slide
        self._words: list[str] = []
        self._cells: list[LiveCell] = []
        self._kept: dict[str, tuple[str, str]] = {}  # the picture or result for an in-sight tag
        self._notes: list[str] = []
        self._is_due = False  # a heading or a picture has not been on a slide yet
        self._has_asked = False

    def add_text(self, kind: str, text: str) -> None:
        if kind == "note":
            self.add_note(text)
        elif kind == "heading":
            self._end_words()
            self._title, self._picture, self._result, self._is_due = text, "", "", True
        elif kind == "picture":
            if self._picture or _length(self._words) > SHORT:
                self._end_words()
            self._picture, self._result, self._is_due = text, "", True
        else:
            if self._has_asked:  # the story moves on
                self._picture = self._result = ""
            if self._words and text.startswith("$$"):  # it ends the sentence before it
                text = f"{self._words.pop()}\n\n{text}"
            if self._words and _length([*self._words, text]) > FULL:
                self._end_words()
            self._words.append(text)
        self._has_asked = False

    def add_note(self, text: str) -> None:
        is_begun = self._words or self._is_due or not self._slides
        (self._notes if is_begun else self._slides[-1].notes).append(text)

    def keep_in_sight(self, its_tags: list[str], result: str = "") -> None:
        """The first cell with such a tag names its picture or result. Later ones bring it back."""
        for name in (tag for tag in its_tags if tag.startswith(IN_SIGHT)):
            own = ("", result) if result else (self._picture, "")
            if self._kept.setdefault(name, own) != own and not result:
                self._picture, self._result = self._kept[name]

    def add_code(self, cell: LiveCell, key: list[str], its_tags: list[str]) -> None:
        self._cells.append(cell)
        if cell.kind in ("quiet", "set-up"):
            return
        shows = cell.kind in ("result", "screen")
        self.keep_in_sight(its_tags, cell.id * shows)
        if shows:
            caption = self._words[-1:] if _length(self._words[-1:]) <= SHORT else []
            if self._words or (self._picture and self._is_due):
                self._end_words()
            self._words, self._picture, self._result = caption, "", ""
        elif _length(self._words) > (SHORT if cell.kind == "question" else FULL):
            last = self._words.pop() if _length(self._words[-1:]) <= SHORT else ""
            self._end_words()
            self._words = [last] if last else []
        if cell.kind in _TASKS:  # its code needs the room
            if self._picture and self._is_due:
                words = self._words
                self._end_words()
                self._words = words
            is_brief = cell.kind == "exercise" and cell.source.count("\n") < 4
            self._picture, self._result = "", self._result if is_brief else ""
        self._end(self._cells, key)
        self._cells = []
        if cell.kind == "result":
            self._result = cell.id
        self._has_asked = cell.kind != "result"

    def finish(self) -> list[Slide]:
        self._end_words()
        return self._slides

    def _end_words(self) -> None:
        if self._words or self._is_due:
            self._end([], [])

    def _end(self, cells: list[LiveCell], key: list[str]) -> None:
        words, ids = "\n\n".join(self._words), [cell.id for cell in cells]
        slide = Slide(self._title, words, self._picture, ids, self._result, self._notes, key)
        slide.is_about_code = bool(cells) and _is_about(words, cells)
        self._slides.append(slide)
        self._words, self._notes, self._is_due = [], [], False


def _is_about(words: str, cells: list[LiveCell]) -> bool:
    """Is the code a task, or do the words name something in it, as in "Change `rolls`"?"""
    code = " ".join(cell.source for cell in cells if cell.kind in ("quiet", "result"))
    is_named = set(re.findall(r"`\"?(\w+)[^`]*`", words)) & set(re.findall(r"\w+", code))
    return cells[-1].kind in _TASKS or (cells[-1].kind == "result" and bool(is_named))
