"""Which PDFs make up the paper kit, and what each file is called."""

import re
from collections.abc import Iterator, Sequence

from seasonkit.cards.card import Card
from seasonkit.core.games import games
from seasonkit.core.i18n import language
from seasonkit.core.paper.document import Document
from seasonkit.core.spelling import fold
from seasonkit.harvest.match.invention import Invention
from seasonkit.harvest.match.settings import Settings
from seasonkit.harvest.paper.invented_game import file_name, invented_game
from seasonkit.lessons.lesson import all_lessons
from seasonkit.lessons.paper.handouts import Handout
from seasonkit.lessons.paper.lesson_pages import lesson_plan, worksheet
from seasonkit.lessons.paper.question_pages import key_page, question_pages
from seasonkit.lessons.paper.unit_pages import unit_page, vocabulary_cards
from seasonkit.lessons.units import UNITS
from seasonkit.produce.calendar import Calendar
from seasonkit.produce.paper.month_grid import calendar_poster
from seasonkit.tally.paper import tally_sheet

SAMPLES = "sample-answers/"


def game_sheets(
    paper: str, calendar: Calendar, deck: Sequence[Card]
) -> Iterator[tuple[str, Document]]:
    """The games and the poster, in the current language. With no deck, the rest still comes."""
    # Names tell the region and language, so that several sets can share a folder.
    region = "-".join(re.findall("[a-z0-9]+", fold(calendar.region)))[:40] or "our-region"
    end = _ending()
    for game in games().values():
        for name, sheet in game.sheets(paper, calendar, deck):
            yield f"{game.folder}/{name.format(region=region)}{end}", sheet
    yield f"harvest-game/tally-sheet{end}", tally_sheet(paper)
    yield f"poster-{region}{end}", calendar_poster(paper, calendar)


def invented_sheets(paper: str, settings: Settings) -> Iterator[tuple[str, Document]]:
    invention = Invention(settings.title, settings.rules)
    document = invented_game(paper, invention, "" if settings.helping else "alone")
    yield f"invented-games/{file_name(invention)}", document


def lesson_sheets(paper: str, lessons: Sequence[Handout]) -> Iterator[tuple[str, Document]]:
    """Plans hold answers, so they go in a folder apart from the worksheets."""
    end = _ending()
    for lesson in lessons:
        yield f"teacher-plans/{lesson.slug}-plan{end}", lesson_plan(paper, lesson)
        if lesson.worksheet:
            yield f"worksheets/{lesson.slug}{end}", worksheet(paper, lesson)
    credits = {lesson.slug: lesson.credit for lesson in lessons}
    for name, asked in all_lessons().items():
        yield f"questions/{name}{end}", question_pages(paper, asked, credits.get(name, ""))
        yield f"teacher-plans/{name}-key{end}", key_page(paper, asked)


def unit_sheets(paper: str) -> Iterator[tuple[str, Document]]:
    """The final tasks' sample answers have a folder of their own, which is never published."""
    end = _ending()
    for name in UNITS:
        yield f"units/{name}-overview{end}", unit_page(paper, name, "seasons")
        yield f"units/{name}-final-task{end}", unit_page(paper, f"{name}-task", "trophy")
        yield f"{SAMPLES}{name}{end}", unit_page(paper, f"{name}-samples", "owl")
    yield f"units/expectations{end}", unit_page(paper, "expectations", "owl")
    yield f"units/vocabulary-cards{end}", vocabulary_cards(paper)


def _ending() -> str:
    return ".pdf" if language() == "en" else f"-{language()}.pdf"
