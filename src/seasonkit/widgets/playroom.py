"""No-code mode as one widget, for Voilà on Binder."""

import os
from functools import partial
from urllib.parse import parse_qs

from seasonkit import i18n
from seasonkit.hosts.notebook.widget import ScreenWidget
from seasonkit.screens.core.styles import SHARED_CSS
from seasonkit.screens.playroom.screen import PlayroomScreen


class Playroom(ScreenWidget):
    _css = SHARED_CSS + PlayroomScreen.css


def open_playroom(*, games_only: bool = False, language: str | None = None) -> Playroom:
    """The whole page. Voilà passes on its address's query, so a link can end in ?language=fr."""
    asked = language or parse_qs(os.environ.get("QUERY_STRING", "")).get("language", [""])[0]
    if asked in i18n.LANGUAGES:
        i18n.set_language(asked)
    room = Playroom(partial(PlayroomScreen, games_only=games_only), "no-code mode")
    room.session.shared_device = True
    room.add_class("sk-page")
    return room
