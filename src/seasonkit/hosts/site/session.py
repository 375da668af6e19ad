"""A visitor's session. worker.js calls it with JSON, stores `unsaved`, and then posts `outbox`."""

import json
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

from seasonkit.core.i18n import _, speaking
from seasonkit.core.progress import watching
from seasonkit.core.screens import notices
from seasonkit.core.screens.html import Child, action
from seasonkit.core.types import Json
from seasonkit.hosts.desk import TEACHER, Desk
from seasonkit.hosts.keeper import Keeper
from seasonkit.hosts.session import Session
from seasonkit.hosts.site.libraries import Libraries, NotYetError
from seasonkit.hosts.site.screens.screen import SiteScreen, to_the_teachers_page
from seasonkit.hosts.site.store import BrowserStore

T = TypeVar("T")
STUDENTS = "play"  # the owner of their work
_Job = tuple[Callable[[], Any], "Future[Any]", str]


class BrowserSession(Session):
    def __init__(self, owner: str, language: str, kept: str, libraries: Libraries) -> None:
        """`owner` is the students' or the teacher's, and `kept` is every owner's parts as JSON."""
        self._libraries = libraries
        self._outbox: list[tuple[str, bytes | None]] = []
        self._jobs: list[_Job] = []
        self._parked: list[_Job] = []  # until the libraries have arrived
        self._place = ""
        self.may_be_cleared = True
        with speaking(language):
            self._store = BrowserStore(json.loads(kept))
        if owner == TEACHER:
            desk = Desk(self._store, lambda one: _("This browser") if one == STUDENTS else None)
            super().__init__(partial(desk.door, self, to_the_teachers_page), language)
        else:
            super().__init__(SiteScreen, language)
            self.attach(Keeper(self._store, owner), carry_on=True)
        self.shared_device = True

    def download(self, filename: str, data: bytes) -> None:
        self._outbox.append((json.dumps({"download": filename}), data))

    def _send(self, frame: Json) -> None:
        self._outbox.append((json.dumps({"view": frame}), None))

    def _run(self, job: Callable[[], T]) -> "Future[T]":
        outcome: Future[T] = Future()
        self._jobs.append((job, outcome, self.language))
        return outcome

    def _guarded(self, step: Callable[[], T]) -> T | None:
        try:
            return super()._guarded(step)
        except NotYetError:
            with speaking(self.language):
                self.warn(_("This is still being downloaded. Try again in a moment."))
            return None

    def _footer(self) -> Child:
        if not (self.may_be_cleared and self.keeper) or self.keeper.get("cautioned"):
            return None
        caution = _("This browser may clear your work. Use Save or Hand in to keep a copy.")
        return notices.bar(caution, close=action("cautioned"))

    def do_cautioned(self) -> None:
        if self.keeper:
            self.keeper.set(cautioned=True)

    def do_start_fresh(self) -> None:
        """A new child who followed a link still goes where it leads."""
        was_asked = self._asking
        super().do_start_fresh()
        if was_asked:
            self._go()

    def _go(self) -> None:
        if isinstance(self.screen, SiteScreen):
            self.screen.go(self._place)

    # What worker.js calls

    def take(self, text: str, buffers: Iterable[bytes] = ()) -> None:
        """A screen's message, or one from the front page: a `place` to go to, in a `language`."""
        message = json.loads(text)
        if "place" not in message:
            return self.receive(message, list(buffers))
        self._catch_up()
        self.do_language(message["language"])
        self._place = message["place"]
        self._stamp += 1
        self._guarded(self.screen.cover)
        self._paused_long()
        return self.update(self._go)

    def reread(self, kept: str) -> None:
        """Another tab has changed the work."""
        self._store.parts = json.loads(kept)

    def unsaved(self) -> str:
        return json.dumps(self._store.unsaved)

    def saved(self, worked: bool) -> None:
        before = self._store.failure
        self._store.saved(worked=worked)
        if self._store.failure != before:
            # A drawing that was made before this was known may say "Saved."
            self._outbox = [(text, data) for text, data in self._outbox if data is not None]
            self.update()

    def outbox(self) -> list[tuple[str, bytes | None]]:
        messages, self._outbox = self._outbox, []
        return messages

    def has_work(self) -> bool:
        if self._libraries.have_arrived:
            self._jobs, self._parked = self._parked + self._jobs, []
        return bool(self._jobs)

    def work_once(self, post: Callable[[], object] = lambda: None) -> None:
        """One job at a time, so that taps get in between them. `post` sends the outbox at once."""
        if not self.has_work():
            return
        job, outcome, language = waiting = self._jobs.pop(0)

        def show(share: float) -> None:
            self._show_progress(job, share)
            post()

        try:
            with speaking(language), watching(show):
                result = job()
        except NotYetError:
            self._parked.append(waiting)
        except Exception as error:
            outcome.set_exception(error)
        else:
            outcome.set_result(result)
