"""No-code mode: the games and charts as one page.

`seasonkit` and `charts` import lazily, so a page's libraries load only when it is first opened.
"""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING
from urllib.parse import parse_qs

import ipywidgets

import seasonkit as sk
from seasonkit import charts, i18n
from seasonkit.i18n import N_, _
from seasonkit.produce import ProduceError, as_calendar
from seasonkit.produce.ontario import ontario
from seasonkit.screens.playroom.chart import ChartPage
from seasonkit.screens.playroom.tabs import Subtabs, Tab, Tabs

if TYPE_CHECKING:
    import pandas as pd

    from seasonkit.charts.style import Chart
    from seasonkit.screens.cards.screen import CardTable


def open_playroom(*, games_only: bool = False, language: str | None = None) -> ipywidgets.VBox:
    """The whole page. Voilà passes on its address's query, so a link can end in ?language=fr."""
    asked = language or parse_qs(os.environ.get("QUERY_STRING", "")).get("language", [""])[0]
    if asked in i18n.LANGUAGES:
        i18n.set_language(asked)
    return Playroom(games_only).tabs.box.add_class("sk-playroom")


class Playroom:
    """The pages, and the calendar that they follow."""

    def __init__(self, games_only: bool = False) -> None:
        self.calendar = ontario()
        self._table: CardTable | None = None
        games = {
            "harvest": Tab(N_("Harvest game"), lambda: sk.play_harvest(), "basket"),
            "cards": Tab(N_("Season cards"), self._card_table, "card-back"),
        }
        others = {
            "seasons": Tab(N_("What’s in season"), self._season_pages, "seasons"),
            "odds": Tab(N_("The odds"), _odds_pages, "die-winter"),
            "tally": Tab(N_("Class tally"), lambda: sk.class_tally(), "hands"),
        }
        self.tabs = Tabs(N_("Games and charts"), games if games_only else games | others)

    def _card_table(self) -> "CardTable":
        table = sk.play_cards(self.calendar)
        if self._table:  # Undo brings back the game that a new calendar took the place of
            table.sitting = replace(table.sitting, before=self._table.sitting.match)
            table.show()
        self._table = table
        return table

    def _season_pages(self) -> ipywidgets.VBox:
        self.seasons = Subtabs(
            N_("What’s in season"),
            {
                "months": Tab(N_("Pick a month"), lambda: sk.month_picker(self.calendar)),
                "calendar": Tab(N_("The whole year"), self._whole_year, kept=False),
                "counts": _chart(N_("How many?"), lambda: charts.month_counts(self.calendar)),
                "sources": _chart(N_("From where?"), lambda: charts.month_sources(self.calendar)),
                "regions": _chart(N_("Two regions"), self._two_regions),
                "upload": Tab(N_("Your own calendar"), lambda: sk.upload_calendar(self._follow)),
            },
        )
        return self.seasons.box

    def _whole_year(self) -> ChartPage:
        from seasonkit.charts.calendar import page_count

        pages = range(1, page_count(self.calendar) + 1)
        return ChartPage(*(partial(charts.season_calendar, self.calendar, page=n) for n in pages))

    def _two_regions(self) -> "Chart":
        if self.calendar == ontario():
            raise ProduceError(_("Load your own calendar first, to compare it with Ontario’s."))
        return charts.compare_regions(self.calendar, ontario())

    def _follow(self, produce: "pd.DataFrame") -> None:
        self.calendar = as_calendar(produce)
        self.seasons.forget("months")
        self.tabs.forget("cards")


def _odds_pages() -> ipywidgets.VBox:
    pages = {
        "strategies": _chart(N_("Does helping help?"), lambda: charts.win_rates()),
        "gardens": _chart(N_("More gardens"), lambda: charts.win_rates_by_gardens()),
        "sizes": _chart(N_("Harvest sizes"), lambda: charts.harvest_sizes()),
        "running": _chart(N_("Game after game"), lambda: charts.running_win_rate()),
        "explorer": Tab(N_("Change the rules"), lambda: sk.what_if()),
    }
    return Subtabs(N_("The odds"), pages).box


def _chart(title: str, draw: "Callable[[], Chart]") -> Tab:
    """Charts are not kept: each would be drawn again, out of sight, at a change of language."""
    return Tab(title, partial(ChartPage, draw), kept=False)
