"""A ready-made chart as a page of no-code mode."""

from base64 import b64decode
from collections.abc import Callable
from importlib import import_module

from seasonkit.core.i18n import _
from seasonkit.core.screens.html import Child, Html, action, button, tag
from seasonkit.core.screens.screen import Host, Screen
from seasonkit.core.screens.slow import Slow
from seasonkit.core.screens.toolbar import tool, toolbar
from seasonkit.produce.calendar import Calendar
from seasonkit.produce.errors import ProduceError
from seasonkit.produce.ontario import ontario


class ChartScreen(Screen):
    """Shows one of `seasonkit.charts`, and turns its pages if it is too long for one picture."""

    look = "sk-chart-page"

    def __init__(self, host: Host, name: str, calendar: Callable[[], Calendar] | None) -> None:
        super().__init__(host)
        self._name, self._calendar, self._page = name, calendar, 0
        self._chart = Slow(host, _drawn)

    def spoken_name(self) -> str:
        return _("Chart")

    def draw(self) -> Child:
        drawn = self._chart.get(self._name, self._calendar and self._calendar(), self._page)
        pages = self._chart.last[1] if self._chart.last else 1
        turners = pages > 1 and [
            button(action("turn", -1), _("Previous page"), look="sk-tool"),
            button(action("turn", 1), _("Next page"), look="sk-tool"),
        ]
        save = tool(action("save"), "save", _("Save the picture"), disabled=not drawn)
        chart = drawn and tag("div.sk-chart", drawn[0], tabindex=0)
        return toolbar(save, turners), chart or self._chart.note()

    def do_turn(self, step: int) -> None:
        self._page += step

    def do_retry(self) -> None:
        self._chart.retry()

    def do_save(self) -> None:
        if self._chart.last:
            encoded = self._chart.last[0].partition("base64,")[2].partition('"')[0]
            self.host.download(_("chart.png"), b64decode(encoded))


def _drawn(name: str, calendar: Calendar | None, page: int) -> tuple[Html, int]:
    """The chart's image, and how many pages it has."""
    from seasonkit.produce.charts.calendar import page_count, season_calendar

    if name == "season_calendar" and calendar:
        pages = page_count(calendar)
        return Html(season_calendar(calendar, page=page % pages + 1).img()), pages
    if name == "compare_regions" and calendar == ontario():
        raise ProduceError(_("Load your own calendar first, to compare it with Ontario’s."))
    return Html(getattr(import_module("seasonkit.charts"), name)(calendar).img()), 1
