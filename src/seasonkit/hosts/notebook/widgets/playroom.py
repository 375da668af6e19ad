"""No-code mode as one widget, for Voilà on Binder."""

import os
from functools import partial
from urllib.parse import parse_qs

from seasonkit.core import i18n
from seasonkit.core.i18n import _
from seasonkit.core.screens.styles import SHARED_CSS
from seasonkit.hosts.desk import Desk
from seasonkit.hosts.notebook.widget import ScreenWidget, notebook_store
from seasonkit.playroom.screen import PlayroomScreen


class Playroom(ScreenWidget):
    _css = SHARED_CSS + PlayroomScreen.css

    def _attach(self) -> None:
        """Each browser has a desk of its own. Any visitor can open hers, so it shows no keys."""

        def students(owner: str) -> str | None:
            return _("This browser") if owner == self._owner else None

        desk = Desk(notebook_store(), students, f"teacher at {self._owner}", shows_keys=False)
        desk.gather([self._owner])
        self.session.knock = desk.knock
        super()._attach()


def open_playroom(*, games_only: bool = False, language: str | None = None) -> Playroom:
    """The whole page. Voilà passes on its address's query, so a link can end in ?language=fr."""
    asked = language or parse_qs(os.environ.get("QUERY_STRING", "")).get("language", [""])[0]
    if asked in i18n.LANGUAGES:
        i18n.set_language(asked)
    room = Playroom(partial(PlayroomScreen, games_only=games_only), "no-code mode")
    room.session.shared_device = True
    room.add_class("sk-page")
    return room
