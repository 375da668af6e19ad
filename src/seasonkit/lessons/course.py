"""Read each lesson's facts, plan and worksheet from its teacher's notebook, for printing.

The first cell has the title and a line of facts. The cell tagged `plan` has a ### heading for each
part. The cell tagged `worksheet` has a numbered question a line, ending in the space to leave for
its answer, such as `[lines]` or `[choice: yes, no]`. A line that begins `*Source: ` credits the
data at the foot of both pages.
"""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from seasonkit import resources
from seasonkit.questions.lesson import own_folder

_FACTS = re.compile(
    r"# (?P<title>.+)\n+\*\*Grades (?P<grades>\S+) · (?P<minutes>\d+) minutes\*\* · "
    r"You need: (?P<materials>.+)"
)
_EXIT = re.compile(r"^(?:\*\*)?Before you go:(?:\*\*)? (.+)", re.MULTILINE)
_SOURCE = re.compile(r"^\*(Source: .+)\*$", re.MULTILINE)
_QUESTION = re.compile(r"\d+\. (.+) `\[(lines|box|grid|table|line|choice)(?:: (.+))?\]`")


@dataclass(frozen=True)
class Task:
    text: str
    space: str
    labels: tuple[str, ...] = ()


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
    """The course, in order. Number 00 is the start page, which is no lesson."""
    paths = sorted((resources.folder("notebooks") / "teacher").glob("[0-9][0-9]-*.ipynb"))
    return tuple(read_handout(path) for path in paths if not path.name.startswith("00"))


def own_lessons() -> tuple[list[Handout], list[str]]:
    """A teacher's own, and why any of them has no plan to print."""
    found, problems = [], []
    for path in sorted((own_folder() / "teacher").glob("[!.]*.ipynb")):
        try:
            found.append(read_handout(path))
        except (ValueError, LookupError, TypeError) as error:
            problems.append(f"No plan was printed for {path.name}. {error}")
    return found, problems


def read_handout(path: Path) -> Handout:
    cells = json.loads(path.read_bytes())["cells"]

    def tagged(tag: str, *, needed: bool = True) -> str:
        for cell in cells:
            if tag in cell["metadata"].get("tags", ()):
                return "".join(cell["source"])
        if needed:
            raise ValueError(f"{path.name} needs a cell with the tag {tag}.")
        return ""

    facts = _FACTS.match("".join(cells[0]["source"]))
    if not facts:
        raise ValueError(
            f'{path.name} must begin with "# Title", then a line like '
            '"**Grades 3–5 · 45 minutes** · You need: dice."'
        )
    _, *parts = map(str.strip, re.split(r"^### (.+)$", tagged("plan"), flags=re.MULTILINE))
    if not parts:
        raise ValueError(f"The plan in {path.name} needs a ### heading for each part.")
    *steps, answers = zip(parts[::2], parts[1::2], strict=True)
    # On paper, the plan must also say what the notebook's last question is.
    shown = (
        one for cell in cells for one in cell["metadata"].get("seasonkit", {}).get("shows", ())
    )
    prompts = [one["question"]["prompt"] for one in shown if one and "question" in one]
    text = "\n".join([*("".join(cell["source"]) for cell in cells), *prompts])
    exits = [("Exit question", _capitalized(question)) for question in _EXIT.findall(text)]
    numbered = re.findall(r"^\d+\. .+$", tagged("worksheet", needed=False), flags=re.MULTILINE)
    return Handout(
        slug=path.stem,
        title=facts["title"],
        grades=facts["grades"],
        minutes=int(facts["minutes"]),
        materials=_capitalized(facts["materials"]),
        plan=(*steps, *exits, answers),
        worksheet=tuple(_question(line, path) for line in numbered),
        credit=" ".join(_SOURCE.findall(text)),
    )


def _capitalized(sentence: str) -> str:
    return sentence[0].upper() + sentence[1:]


def _question(line: str, path: Path) -> Task:
    found = _QUESTION.fullmatch(line.strip())
    if not found:
        raise ValueError(f"In {path.name}, this must end with its space, such as `[lines]`: {line}")
    text, space, labels = found.groups()
    return Task(text, space, tuple(labels.split(", ")) if labels else ())
