"""A unit's overview, final task and sample answers; the expectations; and the vocabulary cards.

Each is Markdown in notebooks/units. A line `---` turns the page, and a numbered line may end in the
space for its answer, as on a worksheet.
"""

from functools import partial

from seasonkit.core import resources
from seasonkit.core.i18n import LANGUAGES, _, language, speaking
from seasonkit.core.paper.document import MARGIN, Document
from seasonkit.core.paper.prose import flow
from seasonkit.lessons.builder.translation import translated_text
from seasonkit.lessons.paper.handouts import TASK, read_task
from seasonkit.lessons.paper.lesson_pages import name_line, write_task

SIZES = (11.5, 11, 10.5, 10, 9.5, 9)
ROOMY = 1.25  # how much more than its least room an answer gets
CARDS_ACROSS, CARDS_DOWN = 2, 4


def unit_text(name: str) -> str:
    path = resources.folder("notebooks") / "units" / f"{name}.md"
    return translated_text(path.read_text(encoding="utf-8"))


def unit_page(paper: str, name: str, picture: str) -> Document:
    """In the largest type that keeps each part to its page."""
    title, _newline, text = unit_text(name).partition("\n")
    parts = text.split("\n---\n")
    draw = partial(_pages, paper, title.removeprefix("# "), picture, parts)
    for size in SIZES:
        document = draw(size, name_line() if name.endswith("-task") else "")
        if document.pages_count == len(parts):
            break
    return document


def _pages(
    paper: str, title: str, picture: str, parts: list[str], size: float, note: str
) -> Document:
    document = Document(paper, title)
    for part in parts:
        document.start_page(picture, note)
        for block in part.strip().split("\n\n"):
            if TASK.fullmatch(block):
                write_task(document, block.partition(".")[0], read_task(block, title), ROOMY)
            else:
                flow(document, block, MARGIN, size)
            document.set_y(document.y + 0.15 * size)
    return document


def vocabulary() -> list[list[str]]:
    """Each card's picture, word and meaning."""
    rows = [line for line in unit_text("vocabulary").splitlines() if line.startswith("| ")]
    return [row[2:-2].split(" | ") for row in rows[1:]]


def vocabulary_cards(paper: str) -> Document:
    """Each has its word in the other language too."""
    with speaking(next(code for code in LANGUAGES if code != language())):
        others = [word for _picture, word, _meaning in vocabulary()]
    cards = list(zip(vocabulary(), others, strict=True))
    document, each = Document(paper, _("Vocabulary cards")), CARDS_ACROSS * CARDS_DOWN
    for first in range(0, len(cards), each):
        boxes = document.cut_grid(document.start_page("owl"), CARDS_ACROSS, CARDS_DOWN)
        for ((picture, word, meaning), other), box in zip(cards[first:], boxes, strict=False):
            inside = box.inset(3)
            document.picture(picture, inside._replace(w=30))
            words = inside._replace(x=inside.x + 33, w=inside.w - 33)
            document.label(word, words.band(0, 19), 19, bold=True)
            document.label(meaning, words.band(19, words.h - 26), 11.5)
            document.label(f"({other})", words.band(words.h - 6, 6), 9)
    return document
