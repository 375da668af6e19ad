"""The teacher's desk, once she is in: her marking, and all the work that is stored."""

from collections.abc import Callable
from typing import Any

from seasonkit.core.i18n import _
from seasonkit.core.screens import notices
from seasonkit.core.screens.html import Child, action, button, tag
from seasonkit.core.screens.screen import SHORT_PAUSE, Host, Screen
from seasonkit.core.screens.styles import styles
from seasonkit.core.screens.toolbar import icon
from seasonkit.core.types import Json
from seasonkit.lessons.marking.screens.pile import PileScreen


class DeskScreen(Screen):
    """Its kept work is the marking's. `claim` asks for the marking that has no desk, if any."""

    look = "sk-playroom"
    css = PileScreen.css + styles("playroom/desk/desk.css")
    picture = PileScreen.picture
    largest_upload = PileScreen.largest_upload

    def __init__(
        self,
        host: Host,
        stored: Callable[[Host], Screen],
        shows_keys: bool,
        claim: Callable[[], None] | None,
    ) -> None:
        super().__init__(host)
        self._claim = claim
        self.marking = PileScreen(host, shows_keys=shows_keys)
        self._pages = [self.marking, stored(host)]
        self._page = self._pages[0]

    def spoken_name(self) -> str:
        return self._page.spoken_name()

    def summary(self) -> str:
        return self.marking.summary()

    def dump(self) -> Json:
        return self.marking.dump()

    def restore(self, parts: Json) -> None:
        self.marking.restore(parts)

    def next_by_itself(self) -> tuple[int, str] | None:
        return SHORT_PAUSE * 1000, action("give_back")

    def action_for(self, name: str) -> Callable[..., Any] | None:
        return super().action_for(name) or self._page.action_for(name)

    def draw(self) -> Child:
        tabs = (
            button(
                action("desk_page", at),
                page.spoken_name(),
                aria_pressed=str(page is self._page).lower(),
                data_always=True,
            )
            for at, page in enumerate(self._pages)
        )
        fresh = self._page is self.marking and notices.fresh_buttons(self.host.has_earlier)
        lock = button(action("give_back"), icon("lock"), _("Lock"), data_always=True)
        row = tag("nav.sk-tabs.sk-desk-tabs", tabs, fresh, lock, aria_label=_("For teachers"))
        take = button(action("claim"), _("It is mine"), look="sk-tool")
        offer = self._claim and notices.bar(_("This device has marking from before PINs."), take)
        return row, tag("div", offer), self._page.stage()

    def do_claim(self) -> None:
        if self._claim:
            self._claim()

    def do_desk_page(self, at: int) -> None:
        self._page.cover()
        self._page = self._pages[at]
