"""Read each lesson's facts, plan and worksheet from its teacher's notebook, for printing.

The first cell has the title and a line of facts. The cell tagged `plan` has a ### heading for each
part. The cell tagged `worksheet` has a numbered question a line, ending in the space to leave for
its answer, such as `[lines]` or `[choice: yes, no]`; the manual lists them. A line that
begins `*Source: ` credits the data at the foot of both pages.
"""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from seasonkit.core import resources
from seasonkit.core.i18n import _, language
from seasonkit.lessons.builder.cell_outputs import REFRESHED, unfolded
from seasonkit.lessons.builder.translation import say, translated_cells
from seasonkit.lessons.lesson import own_folder
from seasonkit.lessons.units import COURSE

_FACTS = re.compile(
    r"# (?P<title>.+)\n+\*\*(?:Grades?|Années?) (?P<grades>\S+) · (?P<minutes>\d+) minutes\*\* · "
    r"(?:You need|Matériel\s?): (?P<materials>.+)"
)
_EXIT = re.compile(r"^(?:\*\*)?(?:Before you go|Avant de partir\s?):(?:\*\*)? (.+)", re.M)
_SOURCE = re.compile(r"^\*(Source\s?: .+)\*$", re.MULTILINE)
TASK = re.compile(r"\d+\. (.+) `\[(lines|boxes|box|grid|table|line|choice)(?:: (.+))?\]`")
_SCALE = re.compile(r"[1-9]\d{0,5}/[1-9]\d{0,5}")  # the top, and the step


@dataclass(frozen=True)
class Task:
    text: str
    space: str
    labels: tuple[str, ...] = ()
    more: tuple[str, ...] = ()  # after semicolons: a table's rows, or a grid's scale and axes


@dataclass(frozen=True)
class Handout:
    slug: str
    title: str
    grades: str
    minutes: int
    materials: str
    plan: tuple[tuple[str, str], ...]
    worksheet: tuple[Task, ...]
    credit: str = ""


def lessons() -> tuple[Handout, ...]:
    """The course, in teaching order and in the language in use."""
    teacher = resources.folder("notebooks") / "teacher"
    return tuple(read_handout(teacher / f"{name}.ipynb", translate=True) for name in COURSE)


def own_lessons() -> tuple[list[Handout], list[str]]:
    """A teacher's own, and why any of them has no plan to print."""
    found, problems = [], []
    for path in sorted((own_folder() / "teacher").glob("[!.]*.ipynb")):
        try:
            found.append(read_handout(path))
        except (ValueError, LookupError, TypeError) as error:
            problems.append(f"No plan was printed for {path.name}. {error}")
    return found, problems


def read_handout(path: Path, *, translate: bool = False) -> Handout:
    cells = json.loads(path.read_bytes())["cells"]
    cells = translated_cells(cells) if translate and language() != "en" else cells

    def tagged(tag: str, *, needed: bool = True) -> str:
        for cell in cells:
            if tag in cell["metadata"].get("tags", ()):
                return unfolded("".join(cell["source"]))
        if needed:
            raise ValueError(f"{path.name} needs a cell with the tag {tag}.")
        return ""

    facts = _FACTS.match("".join(cells[0]["source"]))
    if not facts:
        raise ValueError(
            f'{path.name} must begin with "# Title", then a line like '
            '"**Grades 3–5 · 45 minutes** · You need: dice."'
        )
    _before, *parts = map(str.strip, re.split(r"^### (.+)$", tagged("plan"), flags=re.MULTILINE))
    if not parts:
        raise ValueError(f"The plan in {path.name} needs a ### heading for each part.")
    *steps, answers = zip(parts[::2], parts[1::2], strict=True)
    # On paper, the plan must also say what the notebook's last question is.
    refreshed = path.parents[1] / REFRESHED / path.name
    run = json.loads(refreshed.read_bytes())["cells"] if refreshed.exists() else cells
    shown = (one for cell in run for one in cell["metadata"].get("seasonkit", {}).get("shows", ()))
    prompts = [one["question"]["prompt"] for one in shown if one and "question" in one]
    prompts = [say(prompt) for prompt in prompts] if translate else prompts
    text = "\n".join([*("".join(cell["source"]) for cell in cells), *prompts])
    exits = [(_("Exit question"), _capitalized(question)) for question in _EXIT.findall(text)]
    numbered = re.findall(r"^\d+\. .+$", tagged("worksheet", needed=False), flags=re.MULTILINE)
    return Handout(
        slug=path.stem,
        title=facts["title"],
        grades=facts["grades"],
        minutes=int(facts["minutes"]),
        materials=_capitalized(facts["materials"]),
        plan=(*steps, *exits, answers),
        worksheet=tuple(read_task(line, path.name) for line in numbered),
        credit=" ".join(_SOURCE.findall(text)),
    )


def _capitalized(sentence: str) -> str:
    return sentence[0].upper() + sentence[1:]


def read_task(line: str, file: str) -> Task:
    found = TASK.fullmatch(line.strip())
    if not found:
        raise ValueError(f"In {file}, this must end with its space, such as `[lines]`: {line}")
    text, space, details = found.groups()
    labels, *more = (details or "").split("; ")
    if space == "grid" and more and not (len(more) == 3 and _SCALE.fullmatch(more[0])):
        raise ValueError(f"In {file}, write a grid like `[grid: a, b; 20/2; Up; Across]`: {line}")
    return Task(text, space, tuple(labels.split(", ")) if labels else (), tuple(more))
