"""No-code mode: the games and charts as one screen. A page is made when it is first opened."""

from collections.abc import Callable
from typing import Any

from seasonkit.cards.deck import build_deck
from seasonkit.core.games import NAMES, games
from seasonkit.core.screens import notices
from seasonkit.core.screens.html import Child
from seasonkit.core.screens.screen import Host, Screen
from seasonkit.core.screens.styles import styles
from seasonkit.core.screens.unread import under, unread
from seasonkit.core.types import Json
from seasonkit.harvest.screens.explorer.screen import ExplorerScreen
from seasonkit.lessons.player.shelf import ShelfScreen
from seasonkit.playroom.chart import ChartScreen
from seasonkit.playroom.desk.screen import DeskScreen
from seasonkit.playroom.tabs import TABS, page_row, tab_row
from seasonkit.produce.calendar import Calendar
from seasonkit.produce.screens.month_picker import MonthScreen
from seasonkit.produce.screens.upload import UploadScreen
from seasonkit.tally.screens.screen import TallyScreen

_SCREENS: dict[str, type[Screen]] = {
    **{name: game.screen for name, game in games().items()},
    "months": MonthScreen,
    "upload": UploadScreen,
    "explorer": ExplorerScreen,
    "tally": TallyScreen,
    "lessons": ShelfScreen,
}
_SHARED = ("upload", "tally")  # the teacher's calendar and the class's results are no one child's
CHART_PAGES = [page for tab in TABS.values() for page in tab.pages if page not in _SCREENS]


class PlayroomScreen(Screen):
    css = "".join(dict.fromkeys(screen.css for screen in _SCREENS.values()))
    css += DeskScreen.css + styles("playroom/playroom.css")
    look = "sk-playroom"

    def __init__(self, host: Host, games_only: bool = False) -> None:
        super().__init__(host)
        self._games_only = games_only
        self._tab = NAMES[0]
        self._page_of = {name: next(iter(tab.pages)) for name, tab in TABS.items()}
        self._pages: dict[str, Screen] = {}
        self._upload = self._new_upload()
        self._unread: Json = {}
        self.do_tab(self._tab)

    @property
    def page(self) -> Screen:
        """The one in sight."""
        return self._made(self._page_of[self._tab])

    def spoken_name(self) -> str:
        return self.page.spoken_name()

    def summary(self) -> str:
        shared = self.shared()
        own = (self._pages[name] for name in _SCREENS if name in self._pages and name not in shared)
        return " ".join(filter(None, (page.summary() for page in own)))

    def shared(self) -> dict[str, str]:
        """Start fresh on the tally's own page is how to begin a new tally."""
        pages = (name for name in _SHARED if name in self._pages and name != self._tab)
        return {name: said for name in pages if (said := self._pages[name].summary())}

    def dump(self) -> Json:
        parts = {
            f"{name}/{part}": value
            for name, page in self._pages.items()
            for part, value in page.dump().items()
        }
        return self._unread | parts | {"tabs": {"open": self._tab, "pages": self._page_of}}

    def restore(self, parts: Json) -> None:
        known = (*_SCREENS, "tabs")
        self._unread = {p: value for p, value in parts.items() if p.split("/")[0] not in known}
        for name in dict.fromkeys(["upload", *_SCREENS]):  # first, since others follow its calendar
            own = under(f"{name}/", parts)
            if own and (failed := unread(self.host, self._made(name).restore, name, own)):
                self._unread |= failed
                del self._pages[name]
                self._upload = self._upload if name != "upload" else self._new_upload()
        if "tabs" in parts:
            self._unread |= unread(self.host, self._restore_tabs, "tabs", parts["tabs"])

    def _restore_tabs(self, tabs: Json) -> None:
        self._page_of |= {t: page for t, page in tabs["pages"].items() if page in TABS[t].pages}
        self.do_tab(tabs["open"])

    def _new_upload(self) -> UploadScreen:
        self._pages["upload"] = upload = UploadScreen(self.host, build_deck, self._follow)
        return upload

    def draw(self) -> Child:
        offered = tuple(NAMES if self._games_only else TABS)
        tabs = tab_row(offered, self._tab, notices.fresh_buttons(self.host.has_earlier))
        return tabs, page_row(self._tab, self._page_of[self._tab]), self.page.stage()

    def next_by_itself(self) -> tuple[int, str] | None:
        return self.page.next_by_itself()

    def cover(self) -> None:
        self.page.cover()

    def action_for(self, name: str) -> Callable[..., Any] | None:
        return super().action_for(name) or self.page.action_for(name)

    def do_tab(self, tab: str, page: str = "") -> None:
        if tab in TABS:
            self.cover()
            self._tab = tab
            if page in TABS[tab].pages:
                self._page_of[tab] = page
            self._made(self._page_of[tab])  # now, so that its deal is stored before it is shown

    def _made(self, name: str) -> Screen:
        if name not in self._pages:
            if name in _SCREENS:
                self._pages[name] = _SCREENS[name](self.host)
                if self._upload.is_own:
                    _follow(self._pages[name], self._upload.calendar)
            else:
                self._pages[name] = self._chart(name)
        return self._pages[name]

    def _chart(self, name: str) -> Screen:
        about_produce = name in TABS["seasons"].pages
        calendar = (lambda: self._upload.calendar) if about_produce else None
        return ChartScreen(self.host, name, calendar)

    def _follow(self, calendar: Calendar) -> None:
        for page in self._pages.values():
            _follow(page, calendar)


def _follow(page: Screen, calendar: Calendar) -> None:
    if hasattr(page, "follow"):
        page.follow(calendar)
