"""A ready-made chart as a page of no-code mode."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from seasonkit.i18n import _
from seasonkit.produce import ProduceError
from seasonkit.screens.core.html import Child, Html, action, button, tag
from seasonkit.screens.core.screen import Screen, styles
from seasonkit.screens.core.toolbar import tool, toolbar

if TYPE_CHECKING:
    from seasonkit.charts.style import Chart


class ChartPage(Screen):
    """Shows a chart, or turns the pages of one that is too long for a single picture."""

    _css = styles("playroom/playroom.css")
    look = "sk-chart-page"

    def __init__(self, *parts: "Callable[[], Chart]") -> None:
        super().__init__()
        self._parts, self._part = parts, 0
        self.show()

    def spoken_name(self) -> str:
        return _("Chart")

    def draw(self) -> Child:
        try:
            image = Html(self._parts[self._part]().img())
        except ProduceError as error:  # this calendar cannot give this chart
            return toolbar(), tag("p.sk-no-chart", str(error))
        turners = len(self._parts) > 1 and [
            button(action("turn", -1), _("Previous page"), look="sk-tool"),
            button(action("turn", 1), _("Next page"), look="sk-tool"),
        ]
        return toolbar(tool(action("save"), "save", _("Save the picture")), turners), image

    def do_turn(self, step: int) -> None:
        self._part = (self._part + step) % len(self._parts)

    def do_save(self) -> None:
        self.download(_("chart.png"), self._parts[self._part]().png())
