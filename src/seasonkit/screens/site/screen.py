"""No-code mode as the static site has it, and the teachers' marking page."""

from collections.abc import Callable

from seasonkit.i18n import _
from seasonkit.screens.core import notices
from seasonkit.screens.core.html import Child, Html, tag
from seasonkit.screens.core.screen import Host, Screen
from seasonkit.screens.core.styles import styles
from seasonkit.screens.lesson.shelf import ShelfScreen
from seasonkit.screens.marking.pile import PileScreen
from seasonkit.screens.odds.explorer import ExplorerScreen
from seasonkit.screens.playroom.screen import PlayroomScreen
from seasonkit.screens.playroom.tabs import TABS, page_row, tab_row
from seasonkit.screens.site.chart import ReadyChartScreen

_HOUSE = "M3 11l9-8 9 8M5 10v10h5v-6h4v6h5V10"


class SiteScreen(PlayroomScreen):
    css = PlayroomScreen.css + styles("site/screens.css")

    def draw(self) -> Child:
        more = _fresh(), _way_out("#", _("Front page"))
        # Marking is on the teachers' page, so Lessons has only one page here.
        pages = (
            tag("div") if self._tab == "lessons" else page_row(self._tab, self._page_of[self._tab])
        )
        return tab_row(tuple(TABS), self._tab, more), pages, self.page.stage()

    def go(self, place: str) -> None:
        """To what follows # in a link: a tab, `invent`, or `lesson/NAME`. Others change nothing."""
        where, _slash, name = place.partition("/")
        if where == "invent":
            self.do_tab("odds", "explorer")
            if isinstance(self.page, ExplorerScreen):
                self.page.do_invent(1)
        elif where in ("lesson", "lessons"):
            self.do_tab("lessons")
            if isinstance(self.page, ShelfScreen):
                self.page.do_lesson(name or None)
        else:
            self.do_tab(where)

    def _chart(self, name: str) -> Screen:
        about_produce = name in TABS["seasons"].pages
        return ReadyChartScreen(self.host, name, lambda: about_produce and self._upload.is_own)


class TeachersPileScreen(PileScreen):
    def __init__(self, host: Host) -> None:
        super().__init__(host, shows_keys=True)

    def stage(self) -> Html:
        back = tag("a.sk-button", _("For teachers"), href="teachers.html")
        row = tag("nav.sk-tabs.sk-desk", back, _fresh(), aria_label=_("For teachers"))
        return tag("div.sk-stage.sk-playroom", row, tag("div"), super().stage())


SCREENS: dict[str, Callable[[Host], Screen]] = {"play": SiteScreen, "marking": TeachersPileScreen}


def _fresh() -> Html:
    return notices.start_fresh_button("sk-button.sk-fresh")


def _way_out(address: str, label: str) -> Html:
    house = tag("svg.sk-icon", tag("path", d=_HOUSE), viewBox="0 0 24 24", aria_hidden="true")
    return tag("a.sk-button.sk-home", house, href=address, title=label, aria_label=label)
