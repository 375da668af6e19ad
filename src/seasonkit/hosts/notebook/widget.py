"""A screen as an ipywidget. Its work is restored and stored only once a browser has shown it."""

import hashlib
import secrets
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, TypeVar
from weakref import WeakSet, WeakValueDictionary

import anywidget
import traitlets

from seasonkit.core import i18n
from seasonkit.core.screens import notices
from seasonkit.core.screens.html import Child
from seasonkit.core.screens.screen import Host, Screen
from seasonkit.core.screens.styles import SCRIPT
from seasonkit.core.types import Json
from seasonkit.hosts.keeper import Keeper
from seasonkit.hosts.notebook import places, renames
from seasonkit.hosts.notebook.places import NOTEBOOK, WORK_ID
from seasonkit.hosts.session import Session
from seasonkit.hosts.store import Store
from seasonkit.lessons.builder.cell_outputs import describing
from seasonkit.questions.answer import Answer

T = TypeVar("T")

_keeping: "WeakValueDictionary[str, NotebookSession]" = WeakValueDictionary()  # by owner
_made_in_request: Counter[tuple[str, str]] = Counter()
_widgets: "WeakSet[ScreenWidget]" = WeakSet()
ANSWERS: dict[str, Answer] = {}  # to the questions that this kernel has asked


class NotebookSession(Session):
    """A kernel has one viewer, whose language is the one that `set_language` sets."""

    def __init__(
        self, widget: "ScreenWidget", make: Callable[[Host], Screen], name: str | None
    ) -> None:
        self._widget, self.name = widget, name
        self.asker: object = None  # which of the widget's views sent the last message
        super().__init__(make)

    @property
    def language(self) -> str:
        return i18n.setting()

    @property
    def is_failing(self) -> bool:
        """Under Voilà, a question is never stored."""
        return super().is_failing if self.keeper else places.in_voila()

    def do_language(self, code: str) -> None:
        i18n.set_language(code)

    def translate(self) -> None:
        # Drawing can be slow, and a closed widget lingers until it is collected.
        if self._widget.comm:
            self.update()

    def download(self, filename: str, data: bytes) -> None:
        self._widget.send({"download": filename, "asker": self.asker}, [data])

    def _send(self, frame: Json) -> None:
        # The page holds typing under this name, and gives it to whoever next shows the same work.
        work = self.keeper and f"{_work().id} {self.keeper.owner}"
        self._widget.view = frame | {"work": work}

    def _run(self, job: Callable[[], T]) -> "Future[T]":
        outcome: Future[T] = Future()
        try:
            outcome.set_result(job())
        except Exception as error:
            outcome.set_exception(error)
        return outcome

    def _footer(self) -> Child:
        shown = self.keeper and self.name and not self.shared_device
        return notices.kept_as(str(self.name), has_earlier=self.has_earlier) if shown else None


class ScreenWidget(anywidget.AnyWidget):
    """`keep` names the work within this notebook. `call` is the arguments that shaped it."""

    _esm = SCRIPT
    view = traitlets.Dict().tag(sync=True)

    def __init__(
        self, make: Callable[[Host], Screen], keep: str | None = None, call: object = None
    ) -> None:
        if keep is not None and not (isinstance(keep, str) and keep.strip()):
            raise ValueError(f'keep must be a name in quotes, as in keep="our game", not {keep!r}.')
        kind = type(self).__name__
        self._place = f"{kind} named {keep}" if keep else f"{kind} in {_this_cell(kind)}"
        self._call = f" with {_digest(repr(_chosen(call)))}" if keep else ""
        self._make, self._shown = make, False
        self.session = NotebookSession(self, make, keep)
        if keep and self._owner in _keeping:  # shown before, so the next cell can use it at once
            self._attach()
        self.show()  # first, so that the browser never meets a widget with nothing to draw
        super().__init__()
        _widgets.add(self)
        self.on_msg(self._receive)
        i18n.on_language_change(self.session.translate)

    def show(self) -> None:
        """Draw again, after an attribute has been set."""
        self.session.update()

    def tap(self, name: str, *arguments: Any, live: bool = False) -> None:
        """Do what a control does."""
        self.session.tap(name, *arguments, live=live)

    @property
    def _owner(self) -> str:
        return self._place + self._call

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        mark = {"notebook": places.this_notebook().name, "owner": self._owner} | self._about()
        return data, {**metadata, places.MARK: mark | (self._shows() if describing() else {})}

    def _about(self) -> Json:
        """What stands for it where it cannot be shown."""
        return {"name": self.session.screen.spoken_name(), "icon": self.session.screen.picture}

    def _shows(self) -> Json:
        """For `seasonkit lessons`, which makes a step and a still of it."""
        from seasonkit.hosts.notebook.board_pictures import board_picture
        from seasonkit.lessons.player.games import describe

        game, screen = describe(self._make), self.session.screen
        return {
            "shows": game and game | {"name": self.session.name or self._place},
            "picture": board_picture(screen),
        }

    def _receive(self, _widget: object, message: Json, buffers: list[Any]) -> None:
        session = self.session
        session.asker = message.get("asker")
        notebook_store()
        if not self.comm:  # it was the last student's
            return
        if not self._shown:
            self._shown = True
            if places.in_voila():  # there, every visitor has the same notebook
                self._place += f" for {message.get('browser')}"
            self._attach()
            if session.name:  # so that even a hand that has only been dealt is the same tomorrow
                session.keep()
        session.receive(message, buffers)

    def _attach(self) -> None:
        keeper, named = Keeper(notebook_store(), self._owner), bool(self.session.name)
        if named:  # a call with other arguments starts fresh, and offers the last one's work
            index = Keeper(notebook_store(), self._place)
            if not keeper.about and index.get("last") not in (None, self._owner):
                keeper.inherit(Keeper(notebook_store(), index.get("last")))
            index.set(last=self._owner)
        elif replaced := _keeping.get(self._owner):
            replaced.keeper = None
        _keeping[self._owner] = self.session
        self.session.attach(keeper, carry_on=named)


def forwarded(name: str) -> Any:
    """An attribute of the screen, offered by its widget."""
    return property(
        lambda widget: getattr(widget.session.screen, name),
        lambda widget, value: setattr(widget.session.screen, name, value),
    )


def _chosen(call: Any) -> object:
    """Without what is left at its default, so that a release's new setting changes no old call."""
    if isinstance(call, tuple):
        return [_chosen(part) for part in call]
    if is_dataclass(call):
        values = ((field, getattr(call, field.name)) for field in fields(call))
        return {field.name: _chosen(value) for field, value in values if value != field.default}
    return call


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _this_cell(kind: str) -> str:
    """The running cell's id, which is the same tomorrow, and which of its widgets this is."""
    request = places.this_request()
    code = request.get("content", {}).get("code", "")
    cell = request.get("metadata", {}).get("cellId") or _digest(code)
    key = request.get("header", {}).get("msg_id", ""), kind
    for other in [other for other in _made_in_request if other[0] != key[0]]:
        del _made_in_request[other]
    _made_in_request[key] += 1
    return f"{cell} #{_made_in_request[key]}"


class _Work:
    """The work that this kernel is adding to."""

    def __init__(self) -> None:
        notebook = places.this_notebook()
        renames.adopt(notebook)
        self.store = Store(places.store_path(notebook))
        self.id = self.store.on_disk(NOTEBOOK, WORK_ID) or secrets.token_hex(8)

    def catch_up(self) -> None:
        self.store.follow(places.store_path(places.this_notebook()))
        found = self.store.on_disk(NOTEBOOK, WORK_ID)
        if not found:
            self.store.write(NOTEBOOK, {WORK_ID: self.id})
        elif found != self.id:  # `seasonkit reset` has made the notebook fresh under this kernel
            self.id = found
            for widget in [widget for widget in _widgets if widget.session.keeper]:
                widget.session.keeper = None
                widget.close()
            _keeping.clear()
            ANSWERS.clear()


_work = cache(_Work)


def notebook_store() -> Store:
    """This notebook's, under whatever name it has now."""
    _work().catch_up()
    return _work().store
