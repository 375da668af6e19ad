"""A chart that was drawn when the site was built, since a browser has no matplotlib."""

import json
from collections.abc import Callable
from functools import cache

from seasonkit.core import resources
from seasonkit.core.i18n import _, language
from seasonkit.core.screens.html import Child, action, button, tag
from seasonkit.core.screens.screen import Host, Screen
from seasonkit.core.screens.toolbar import icon, toolbar
from seasonkit.core.types import Json

CHARTS = "charts.json"  # in `data`: by language and name, the attributes of each page's image


class ReadyChartScreen(Screen):
    look = "sk-chart-page"

    def __init__(self, host: Host, name: str, has_own_calendar: Callable[[], bool]) -> None:
        super().__init__(host)
        self._name, self._has_own_calendar, self._page = name, has_own_calendar, 0

    def spoken_name(self) -> str:
        return _("Chart")

    def draw(self) -> Child:
        pages = _charts()[language()].get(self._name)
        if not pages:
            return toolbar(), tag("p.sk-moment", _("This chart needs the installed kit."))
        image = pages[self._page % len(pages)]
        save = tag(
            "a.sk-tool",
            icon("save"),
            _("Save the picture"),
            href=image["src"],
            download=_("chart.png"),
        )
        turners = len(pages) > 1 and [
            button(action("turn", -1), _("Previous page"), look="sk-tool"),
            button(action("turn", 1), _("Next page"), look="sk-tool"),
        ]
        whose = self._has_own_calendar() and _(
            "This chart is Ontario’s. Charts of your own calendar need the installed kit."
        )
        return (
            toolbar(save, turners),
            whose and tag("p.sk-whose", whose),
            tag("div.sk-chart", tag("img", **image), tabindex=0),
        )

    def do_turn(self, step: int) -> None:
        self._page += step


@cache
def _charts() -> Json:
    return dict(json.loads((resources.folder("data") / CHARTS).read_bytes()))
