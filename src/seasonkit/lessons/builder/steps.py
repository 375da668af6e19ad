"""Make a lesson's data, and its step-by-step form, from a teacher's refreshed notebook.

A step ends at each question, and a heading begins a new one. A game has a step to itself. A picture
stays in sight for the questions that follow it with nothing between them.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from urllib.parse import unquote

from seasonkit.core import art
from seasonkit.core.markdown import PARSER, as_html
from seasonkit.core.types import Json
from seasonkit.lessons.builder.cell_outputs import (
    MARK,
    Cell,
    LessonError,
    called,
    calls,
    parsed,
    screen_names,
    shown_by,
    tags,
    unfolded,
)
from seasonkit.lessons.builder.rubrics import rubric_in
from seasonkit.lessons.lesson import Lesson, LessonStep
from seasonkit.questions.kinds import load_question
from seasonkit.questions.question import Question

NOTEBOOK_ALONE = "notebook"  # the tag; on the first cell, it is for the whole lesson
IN_SIGHT = "in-sight:"  # begins a tag. Later cells with it show the first one's picture or game
FACTS = re.compile(r"\*\*(?:Grades?|Années?) (\S+) · (\d+) minutes\*\*")
_TAG_IT = f"Give it the tag {NOTEBOOK_ALONE}, to leave it out of the steps"


def make_lesson(name: str, notebook: Cell) -> Lesson | None:
    """None for a notebook with no questions and no rubric."""
    cells = [cell for cell in notebook.cells if "teacher" not in tags(cell)]
    questions = questions_in(cells)
    if not ((rubric := rubric_in(notebook.cells)) or questions):
        return None
    has_steps = NOTEBOOK_ALONE not in tags(cells[0]) and any(not q.is_code for q in questions)
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    heading, facts = re.search(r"^# +(.+)", text, re.MULTILINE), FACTS.search(text)
    title = heading[1].strip() if heading else name
    picture = notebook.metadata.get(MARK, {}).get("picture")
    return Lesson(
        id=name,
        title=title,
        grades=facts[1] if facts else "",
        minutes=int(facts[2]) if facts else 0,
        plan="".join(
            as_html(unfolded(cell.source)) for cell in notebook.cells if "plan" in tags(cell)
        ),
        questions=questions,
        steps=_steps(title, notebook.cells) if has_steps else (),
        picture=picture if picture in art.names() else "owl",
        rubric=rubric,
    )


def questions_in(cells: list[Cell]) -> tuple[Question, ...]:
    """Keys and answers are kept by name, so two with one name are refused."""
    found: dict[str, Question] = {}
    for cell in cells:
        for shown in shown_by(cell):
            if shown and "question" in shown:
                question = load_question(shown["question"])
                # One of the course's named exercises may be checked again.
                if question.id in found and (question.key or not question.is_code):
                    raise LessonError(
                        f"Two questions are named “{question.id}”. Rename one, in {called(cell)}"
                    )
                found[question.id] = question
    return tuple(found.values())


def _steps(title: str, cells: list[Cell]) -> tuple[LessonStep, ...]:
    steps: list[LessonStep] = []
    waiting: list[Json] = []  # the blocks of the step that is being made
    notes = ""

    def end_step(*last: Json) -> None:
        nonlocal notes
        if waiting or last:
            steps.append(LessonStep(title, (*waiting, *last), notes))
            waiting.clear()
            notes = ""

    in_sight: list[Json] = []
    for block in _blocks(cells):
        if "heading" in block:
            end_step()
            title, in_sight = block["heading"], []
        elif "notes" in block and steps and not waiting:
            steps[-1] = replace(steps[-1], notes=steps[-1].notes + block["notes"])
        elif "notes" in block:
            notes += block["notes"]
        elif "game" in block:
            end_step()
            end_step(block)
            in_sight = []
        elif "question" in block:
            waiting[:] = waiting or in_sight
            in_sight = [one for one in waiting if "picture" in one]
            end_step(block)
        else:
            if "picture" in block and any("picture" in one for one in waiting):
                end_step()
            waiting.append(block)
    end_step()
    return tuple(steps)


def _blocks(cells: list[Cell]) -> Iterator[Json]:
    questions: dict[str, str] = {}  # each one's id, by the name that the code gives it
    own: set[str] = set()  # the names that hold a question or a game, or anything made from one
    screens: set[str] = set()
    kept: dict[str, Json] = {}  # what each in-sight tag shows again
    for cell in cells:
        if "teacher" in tags(cell):
            if cell.cell_type == "markdown" and not {"plan", "worksheet"} & set(tags(cell)):
                yield {"notes": as_html(unfolded(cell.source))}
            continue
        if cell.cell_type != "code":
            yield from () if NOTEBOOK_ALONE in tags(cell) else _with_kept(cell, kept, *_text(cell))
            continue
        tree, shown = parsed(cell), shown_by(cell)
        used, made = _names(tree)
        if NOTEBOOK_ALONE in tags(cell):
            pass
        elif shown:
            values = {
                n.attr
                for n in ast.walk(tree)
                if isinstance(n, ast.Attribute) and ast.unparse(n.value) in screens
            }
            designed = _designed(cell, questions)
            if used & (own - screens) or values - {"result", "trials", *["rules"] * bool(designed)}:
                raise LessonError(
                    f"This depends on a student's own work. {_TAG_IT}: {called(cell)}"
                )
            on_screen = (_screen(cell, one, designed) for one in shown)
            yield from _with_kept(cell, kept, *_pictures(cell), *on_screen)
        elif used & own and cell.outputs:
            raise LessonError(
                "This draws a student's own values, so it cannot be kept as a picture. Their "
                f"question draws them in the steps. {_TAG_IT}: {called(cell)}"
            )
        else:
            yield from _with_kept(cell, kept, *_pictures(cell))
        held = screen_names(tree) if shown else set()
        asked = [one["question"]["id"] for one in shown if one and "question" in one]
        questions |= dict.fromkeys(held, asked[0]) if asked else {}
        screens = (screens - made) | held
        own = own | made if used & own and not shown else (own - made) | held


def _with_kept(cell: Cell, kept: dict[str, Json], *blocks: Json) -> list[Json]:
    """A cell's blocks, with what it keeps in sight after its text and before its question."""
    again = []
    for name in (tag for tag in tags(cell) if tag.startswith(IN_SIGHT)):
        if name in kept:
            again.append(kept[name])
        elif shown := [block for block in blocks if "picture" in block or "game" in block]:
            kept[name] = {"recall": shown[0]["name"]} if "game" in shown[0] else shown[0]
        else:
            raise LessonError(f"Give the tag {name} to a picture or a game above {called(cell)}")
    return [*blocks, *again] if cell.cell_type == "markdown" else [*again, *blocks]


def _names(tree: ast.Module) -> tuple[set[str], set[str]]:
    """The names that a cell needs from above, and those that it sets or changes."""
    used: set[str] = set()
    made: set[str] = set()
    for line in tree.body:
        nodes = list(ast.walk(line))
        names = [node for node in nodes if isinstance(node, ast.Name)]
        used |= {name.id for name in names if isinstance(name.ctx, ast.Load)} - made
        made |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
        made |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        parts = (n for n in nodes if isinstance(n, ast.Subscript | ast.Attribute))
        changed = {ast.unparse(part.value) for part in parts if isinstance(part.ctx, ast.Store)}
        used, made = used | (changed - made), made | changed
    return used, made


def _designed(cell: Cell, questions: dict[str, str]) -> Json:
    """`play_harvest(design.rules)` plays each student's own design."""
    for call in calls(cell, ("play_harvest",)):
        name, _dot, part = ast.unparse(call.args[0]).partition(".") if call.args else ("", "", "")
        if part == "rules" and name in questions:
            return {"rules_of": questions[name]}
    return {}


def _screen(cell: Cell, shown: Json | None, designed: Json) -> Json:
    if shown is None or ("question" in shown and load_question(shown["question"]).is_code):
        raise LessonError(f"This needs Python. {_TAG_IT}: {called(cell)}")
    if "question" in shown:
        return {"question": shown["question"]["id"]}
    return shown | designed


def _pictures(cell: Cell) -> Iterator[Json]:
    for output in cell.outputs:
        data = output.get("data", {})
        if "image/png" in data:
            if not (alt := output.metadata.get("image/png", {}).get("alt")):
                raise LessonError(f"End this chart with show_chart, to describe it: {called(cell)}")
            yield {"picture": _address("image/png", data["image/png"]), "alt": alt}
        elif not (MARK in output.get("metadata", ()) or _is_a_charts_words(cell, data)):
            raise LessonError(
                f"A step can show text, a chart, a question or a game, and this is none of them. "
                f"{_TAG_IT}: {called(cell)}"
            )


def _is_a_charts_words(cell: Cell, data: Json) -> bool:
    has_chart = any("image/png" in output.get("data", ()) for output in cell.outputs)
    return has_chart and data.get("text/html", "").startswith("<details>")


def _text(cell: Cell) -> Iterator[Json]:
    """Headings, pictures, and the runs of text between them."""
    if cell.cell_type != "markdown":
        raise LessonError(
            f"Nothing typed in a raw cell is kept. Use ask_words. {_TAG_IT}: {called(cell)}"
        )
    lines, tokens, start = cell.source.split("\n"), PARSER.parse(cell.source), 0

    def text_until(end: int) -> Iterator[Json]:
        if markdown := "\n".join(lines[start:end]).strip():
            if "<img" in (html := as_html(markdown)):
                raise LessonError(f"Give each picture a paragraph of its own, in {called(cell)}")
            yield {"text": html, "markdown": markdown}

    for token, inline in pairwise(tokens):
        children = inline.children or []
        is_heading = token.type == "heading_open" and token.tag in ("h1", "h2")
        is_picture = token.type == "paragraph_open" and [c.type for c in children] == ["image"]
        if token.map and not token.level and (is_heading or is_picture):
            yield from text_until(token.map[0])
            start = token.map[1]
            if is_heading:
                yield {"heading": "".join(child.content for child in children)}
            else:
                yield _attached(cell, str(children[0].attrs["src"]), children[0].content)
    yield from text_until(len(lines))


def _attached(cell: Cell, source: str, alt: str) -> Json:
    bundle = cell.get("attachments", {}).get(unquote(source.removeprefix("attachment:")), {})
    kinds = [kind for kind in bundle if kind in ("image/png", "image/jpeg", "image/gif")]
    if not kinds:
        raise LessonError(
            f"The picture {source[:60]} is not inside the notebook. Paste a PNG or JPEG into "
            f"{called(cell)}"
        )
    return {"picture": _address(kinds[0], bundle[kinds[0]]), "alt": alt}


def _address(kind: str, encoded: str) -> str:
    return f"data:{kind};base64,{''.join(encoded.split())}"
