"""What is drawn as a site is built, since a browser cannot draw it: the charts and the PDFs."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from importlib import import_module
from itertools import chain
from typing import NamedTuple

from seasonkit.cards.deck import build_deck
from seasonkit.cards.rules import MOST_PLAYERS, Rules
from seasonkit.core.chart_style import DPI, Chart
from seasonkit.core.games import games
from seasonkit.core.i18n import N_, _, speaking
from seasonkit.core.types import Json
from seasonkit.hosts.paper import contents
from seasonkit.lessons.paper.handouts import lessons
from seasonkit.playroom.screen import CHART_PAGES
from seasonkit.playroom.tabs import TABS
from seasonkit.produce.charts.calendar import page_count, season_calendar
from seasonkit.produce.ontario import ontario

_UNDATED = datetime(1980, 1, 1, tzinfo=UTC)  # or each update would fetch every PDF again
# By folder. A PDF in any other folder goes on the teachers' page.
_FOR_STUDENTS = {
    **{game.folder: game.title for game in games().values()},
    "": N_("What’s in season"),
    "worksheets": N_("Worksheets"),
    "questions": N_("The lessons’ questions"),
}
_FOR_TEACHERS = {"teacher-plans": N_("Plans to print"), "units": N_("Units")}


class Pdf(NamedTuple):
    name: str  # as `seasonkit print` names it
    group: str
    title: str
    for_teachers: bool
    content: bytes


def pdfs(language: str, paper: str) -> list[Pdf]:
    """All that `seasonkit print` makes, except the final tasks' sample answers."""
    made = []
    with speaking(language):
        deck = build_deck(ontario(), Rules(players=MOST_PLAYERS))
        sheets = chain(
            contents.game_sheets(paper, ontario(), deck),
            contents.lesson_sheets(paper, lessons()),
            contents.unit_sheets(paper),
        )
        for name, sheet in sheets:
            if name.startswith(contents.SAMPLES):
                continue
            folder = name.rpartition("/")[0].partition("/")[0]
            group = _((_FOR_STUDENTS | _FOR_TEACHERS).get(folder, folder))
            if re.search(r"-key(-\w\w)?\.pdf$", name):  # it has the same title as its plan
                group = _("Keys to print")
            sheet.set_creation_date(_UNDATED)
            content = bytes(sheet.output())
            made.append(Pdf(name, group, sheet.title or name, folder not in _FOR_STUDENTS, content))
    return made


def charts(language: str) -> dict[str, list[tuple[Json, bytes]]]:
    """No-code mode's charts of Ontario and the standard game: each page's attributes and PNG."""
    with speaking(language):
        return {
            name: [(_attributes(chart), chart.png()) for chart in _pages(name)]
            for name in CHART_PAGES
            if name != "compare_regions"  # it needs a calendar of her own
        }


def _pages(name: str) -> Iterator[Chart]:
    if name == "season_calendar":
        for page in range(page_count(ontario())):
            yield season_calendar(ontario(), page=page + 1)
    else:
        calendar = ontario() if name in TABS["seasons"].pages else None
        yield getattr(import_module("seasonkit.charts"), name)(calendar)


def _attributes(chart: Chart) -> Json:
    width, height = (round(DPI * inches) for inches in chart.get_size_inches())
    return {"alt": chart.alt, "width": width, "height": height}
