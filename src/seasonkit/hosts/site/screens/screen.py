"""No-code mode as the static site has it."""

from seasonkit.core.i18n import _
from seasonkit.core.screens import notices
from seasonkit.core.screens.html import Child, Html, tag
from seasonkit.core.screens.screen import Screen
from seasonkit.core.screens.styles import styles
from seasonkit.core.screens.toolbar import icon
from seasonkit.harvest.screens.explorer.screen import ExplorerScreen
from seasonkit.hosts.site.screens.chart import ReadyChartScreen
from seasonkit.lessons.player.shelf import ShelfScreen
from seasonkit.playroom.screen import PlayroomScreen
from seasonkit.playroom.tabs import TABS, page_row, tab_row

_HOUSE = "M3 11l9-8 9 8M5 10v10h5v-6h4v6h5V10"


class SiteScreen(PlayroomScreen):
    css = PlayroomScreen.css + styles("hosts/site/screens/screens.css")

    def draw(self) -> Child:
        more = notices.fresh_buttons(self.host.has_earlier), _way_out("#", _("Front page"))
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


def to_the_teachers_page() -> Html:
    return tag("a.sk-tool", icon("undo"), _("For teachers"), href="teachers.html")


def _way_out(address: str, label: str) -> Html:
    house = tag("svg.sk-icon", tag("path", d=_HOUSE), viewBox="0 0 24 24", aria_hidden="true")
    return tag("a.sk-button.sk-home", house, href=address, title=label, aria_label=label)
