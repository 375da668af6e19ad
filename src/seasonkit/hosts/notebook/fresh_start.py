"""Start fresh for a whole notebook: its dialog, and what JupyterLab asks of the server for it.

The other half is the JupyterLab extension in `jupyter/labextensions`.
"""

import sqlite3
from pathlib import Path
from typing import Any

from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import APIHandler
from jupyter_server.utils import ensure_async
from tornado import web

from seasonkit.core.i18n import _, language, speaking
from seasonkit.core.screens.html import Html, action, button, tag
from seasonkit.core.screens.styles import SHARED_CSS, styles
from seasonkit.core.screens.toolbar import icon
from seasonkit.hosts.notebook import originals, places, presenting, set_aside
from seasonkit.lessons.builder.cell_outputs import CARRY_ON, RUN

_CSS = SHARED_CSS + styles("core/screens/fresh_start.css")


class FreshStart(APIHandler):
    auth_resource = "contents"

    @web.authenticated
    @authorized
    async def post(self) -> None:
        asked: Any = self.get_json_body()
        contents: Any = self.contents_manager
        # Jupyter refuses a path that is not the user's to open.
        await ensure_async(contents.get(asked["path"], content=False, type="notebook"))
        self.finish(answer(places.on_disk(contents, asked["path"]), *asked["do"]))


def answer(notebook: Path, do: str, which: str = "") -> dict[str, str]:
    with speaking(places.language_of(places.saved_cells(notebook))):
        try:
            return _do(notebook, do, which)
        except (sqlite3.Error, OSError, ValueError) as error:
            problem = _("That did not work, and nothing is lost. ({error})").format(error=error)
            return {"html": _dialog(tag("p", problem, role="alert"), _buttons())}


def _do(notebook: Path, do: str, which: str) -> dict[str, str]:
    if do == "label":
        return {"label": _("Start fresh")}
    if do == "stills":
        return {RUN: _("Run"), CARRY_ON: _("Carry on")}
    if do == "present":
        return presenting.labels()
    if do == "keep_copy":
        set_aside.keep_copy(notebook, notebook.read_bytes())
        return {}
    fresh, keeps_code = originals.fresh_copy(notebook)
    earlier = {old.path.parent.name: old for old in set_aside.of_lesson(notebook)}
    if do == "start_fresh":
        set_aside.start_fresh(notebook, fresh)
    elif do == "bring_back" and which in earlier:
        set_aside.bring_back(notebook, earlier[which], fresh)
    else:
        return {"html": _question(keeps_code, list(earlier.values()))}
    return {}


def _question(keeps_code: bool, earlier: list[set_aside.Work]) -> Html:
    what = (
        _("This clears the answers and games in this notebook. Its text and code stay as they are.")
        if keeps_code
        else _("The lesson goes back to how it was handed out, for the next student.")
    )
    kept = _("Nothing is deleted. What is in it now is set aside, and can be brought back here.")
    fresh = button(action("start_fresh"), icon("fresh"), _("Start fresh"), look="sk-button.sk-go")
    listed = bool(earlier) and (tag("h3", _("Set aside")), map(_row, earlier))
    return _dialog(tag("p", what), tag("p", kept), _buttons(fresh), tag("div", listed))


def _row(old: set_aside.Work) -> Html:
    when = tag("time.sk-small", datetime=old.when.isoformat())  # the page knows the time zone
    back = button(
        action("bring_back", old.path.parent.name), icon("undo"), _("Bring it back"), look="sk-tool"
    )
    return tag("div.sk-bar", tag("p", tag("b", old.summary()), tag("br"), when), back)


def _buttons(*more: Html) -> Html:
    return tag("div.sk-buttons", button(action("close"), _("Cancel"), autofocus=True), more)


def _dialog(*parts: Html) -> Html:
    heading = tag("h2", _("Start fresh"), id="sk-fresh-start")
    return tag("div.sk", tag("style", Html(_CSS)), heading, parts, lang=language())
