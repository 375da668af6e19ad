"""No-code mode's pages, and the rows of tabs that lead to them."""

from typing import NamedTuple

from seasonkit.core.games import games
from seasonkit.core.i18n import N_, _
from seasonkit.core.screens.html import Child, Html, action, button, picture, tag
from seasonkit.core.screens.toolbar import icon


class Tab(NamedTuple):
    title: str
    picture: str
    pages: dict[str, str]  # each one's title. A chart goes by its name in `seasonkit.charts`


TABS = {
    **{name: Tab(game.title, game.picture, {name: ""}) for name, game in games().items()},
    "seasons": Tab(
        N_("What’s in season"),
        "seasons",
        {
            "months": N_("Pick a month"),
            "season_calendar": N_("The whole year"),
            "month_counts": N_("How many?"),
            "month_sources": N_("From where?"),
            "compare_regions": N_("Two regions"),
            "upload": N_("Your own calendar"),
        },
    ),
    "odds": Tab(
        N_("The odds"),
        "die-winter",
        {
            "win_rates": N_("Does helping help?"),
            "win_rates_by_gardens": N_("More gardens"),
            "harvest_sizes": N_("Harvest sizes"),
            "running_win_rate": N_("Game after game"),
            "explorer": N_("Change the rules"),
        },
    ),
    "tally": Tab(N_("Class tally"), "hands", {"tally": ""}),
    "lessons": Tab(N_("Lessons"), "owl", {"lessons": N_("Do a lesson")}),
}


def tab_row(offered: tuple[str, ...], current: str, more: Child) -> Html:
    tabs = (
        button(
            action("tab", name),
            picture(TABS[name].picture),
            tag("span", _(TABS[name].title)),
            aria_pressed=str(name == current).lower(),
            data_always=True,
        )
        for name in offered
    )
    return tag("nav.sk-tabs", tabs, more, aria_label=_("Games and charts"))


def page_row(tab: str, current: str) -> Html:
    """Empty for a tab with one page."""
    buttons = [
        button(
            action("tab", tab, page),
            _(title),
            aria_pressed=str(page == current).lower(),
            data_always=True,
        )
        for page, title in TABS[tab].pages.items()
        if title
    ]
    if tab == "lessons":
        buttons += [button(action("knock"), icon("lock"), _("For teachers"))]
    if not buttons:
        return tag("div")
    return tag("nav.sk-tabs.sk-subtabs", buttons, aria_label=_(TABS[tab].title))
