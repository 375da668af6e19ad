"""One viewer at one screen: a tap comes in, is applied and stored, and a drawing goes out.

A host fills in how drawings travel and where slow work runs. It may keep the language its own way.
"""

import json
import time
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from itertools import islice
from secrets import randbits
from typing import Any, TypeVar

from seasonkit.core.errors import Refusal, log_if_bug
from seasonkit.core.i18n import LANGUAGES, _, speaking
from seasonkit.core.progress import watching
from seasonkit.core.screens import notices
from seasonkit.core.screens.html import Child, Html, action, join, tag
from seasonkit.core.screens.kept import Kept
from seasonkit.core.screens.pieces import Pieces
from seasonkit.core.screens.screen import LONG_PAUSE, SHORT_PAUSE, Host, Screen
from seasonkit.core.student_code import Interrupted
from seasonkit.core.types import Json
from seasonkit.hosts.keeper import Keeper

T = TypeVar("T")


class Session(ABC):
    def __init__(self, make: Callable[[Host], Screen], language: str = "en") -> None:
        self._make, self._language = make, language
        self.keeper: Keeper | None = None  # until a browser has shown the screen
        self.shared_device = False  # ask "Carry on?" after a long pause
        self.has_footer = True
        self.knock: Callable[[Session], None] | None = (
            None  # at the teacher's desk, if there is one
        )
        self._lender: tuple[Callable[[Host], Screen], Keeper | None] | None = None
        self._page_id: object = None  # which loading of the page sent the last message
        self._stamp = randbits(32)  # changes at each tap, so one on an old drawing is dropped
        self._serial = 0  # counts drawings
        self._answering: Any = None  # the page's own mark on its last message
        self._notice = Html()
        self._said = ""
        self._drawn: tuple[Html, tuple[int, str] | None] = Html(), None
        self._progress: dict[int, float] = {}  # the share that is done, by its job's id
        self._pieces = Pieces()
        self.has_earlier = False
        self._offered: list[Kept] = []  # the newest earlier work, until the offer is declined
        self._listing = False  # all earlier work is on show
        self._heard = ""  # the problem whose bar has been closed
        self._asking = False
        self._tapped = time.time()
        with speaking(self.language):
            self._begin()

    @property
    def language(self) -> str:
        return self._language

    def do_language(self, code: str) -> None:
        if code in LANGUAGES:
            self._language = code

    @abstractmethod
    def download(self, filename: str, data: bytes) -> None: ...

    @abstractmethod
    def _send(self, frame: Json) -> None: ...

    @abstractmethod
    def _run(self, job: Callable[[], T]) -> "Future[T]": ...

    def _footer(self) -> Child:
        return None

    def _show_progress(self, job: object, share: float) -> None:
        """The screen is not drawn again, since it may be in the middle of a tap."""
        self._progress[id(job)] = share
        with speaking(self.language):
            self._send(self._frame(*self._drawn))

    # What a screen may ask of its host

    @property
    def is_failing(self) -> bool:
        return bool(self.keeper and self.keeper.store.failure)

    def say(self, sentence: str) -> None:
        self._said = f"{self._said} {sentence}".strip()

    def warn(self, message: str) -> None:
        self._notice = notices.problem(message)

    def work(
        self,
        job: Callable[[], T],
        then: Callable[[T], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        screen = self.screen
        try:
            with watching(partial(self._show_progress, job)):
                outcome = self._run(job)
        finally:
            self._progress.pop(id(job), None)  # it is over, or has yet to begin

        def finish() -> None:
            error = outcome.exception()
            if failed and isinstance(error, Exception):
                log_if_bug(error)
                failed(error)
            else:
                then(outcome.result())

        def finish_later(_outcome: object) -> None:
            had_a_bar = self._progress.pop(id(job), None) is not None
            self._catch_up()
            if self.screen is screen:  # or else there has been a fresh start since
                self.update(finish)
            elif had_a_bar:
                self.update()

        if outcome.done():
            finish()
        else:
            outcome.add_done_callback(finish_later)

    # What a page sends

    def receive(self, message: Json, buffers: Sequence[bytes] = ()) -> None:
        """Every message is answered with a drawing, so that the page knows that it arrived."""
        self._answering = message.get("mark")
        before, self._page_id = self._page_id, message.get("asker", self._page_id)
        if self._lender and (self._page_id != before or self._pause() >= SHORT_PAUSE):
            return self.update(self.do_give_back)
        self._catch_up()
        if "browser" in message:  # a page has just opened or woken, perhaps in other hands
            self._guarded(self.screen.cover)
        do, outdated = message.get("do"), message.get("stamp", self._stamp) != self._stamp
        live = bool(message.get("live"))  # typing is taken even under "Carry on?"
        if "piece" in message:
            self._pieces.add(message["piece"], buffers, self.screen.largest_upload)
        if (self._paused_long() and not live) or outdated or not do:
            return self.update()
        if "sizes" in message:
            if (files := self._pieces.files(message["sizes"])) is None:
                return self.update(lambda: self.warn(_("Not all of it arrived. Try again.")))
            buffers = files
        if "files" in message:
            do = [*do, list(zip(message["files"], map(_as_bytes, buffers), strict=False))]
        return self.tap(*do, live=live)

    def tap(self, name: str, *arguments: Any, live: bool = False) -> None:
        """Do what a control does, and show the result."""
        self._notice = Html()
        self._stamp += not live
        if not (live and self._asking):
            self._tapped = time.time()
        hidden = (self._asking or self._listing) and not live
        do = getattr(self, f"do_{name}", None) or (None if hidden else self.screen.action_for(name))
        self.update(lambda: do and do(*arguments))

    def update(self, change: Callable[[], object] | None = None) -> None:
        """Change, store, then show, in that order. An error is shown, never swallowed."""
        if change:
            was_failing = self.is_failing
            self._guarded(change)
            self._guarded(self.keep)
            if self.is_failing and not was_failing:
                self._said = ""  # it may have been "Saved."
        page = self._guarded(self._page)
        with speaking(self.language):
            self._drawn = page or (self._way_out(), None)
            self._send(self._frame(*self._drawn))

    def do_dismiss(self) -> None:
        self._notice = Html()

    def do_heard(self) -> None:
        if self.keeper:
            store = self.keeper.store
            if self._lender or not self.shared_device:  # or a child could hide it from the teacher
                store.heard()
            self._heard = store.problem()

    # The teacher's turn

    def do_knock(self) -> None:
        if self.knock:
            self.knock(self)

    def lend(self, make: Callable[[Host], Screen], keeper: Keeper | None) -> None:
        """Show another person's screen and work, until she leaves, pauses or loads a page."""
        self._lender = self._lender or (self._make, self.keeper)
        self._turn_to(make, keeper)
        self._tapped = time.time()

    def do_give_back(self) -> None:
        if lender := self._lender:
            self._lender, self._notice = None, Html()
            self._turn_to(*lender)

    def _turn_to(self, make: Callable[[Host], Screen], keeper: Keeper | None) -> None:
        self._make, self.keeper = make, keeper
        self._asking = self._listing = False
        self._heard = ""
        if keeper:
            keeper.catch_up()
            self._restore(keeper)
        else:
            self._begin()
        self._look_back()

    # Keeping the work

    def attach(self, keeper: Keeper, *, carry_on: bool) -> None:
        """Keep the work from now on. What was there is carried on with, or else offered."""
        self.keeper = keeper
        with speaking(self.language):
            if not carry_on:
                self._make_way(keeper)
            elif keeper.about:
                self._restore(keeper)
        self._look_back()

    def do_start_fresh(self) -> None:
        self._asking = False
        if self.keeper:
            self._make_way(self.keeper)
            self._restore(self.keeper)
        else:
            self._begin()
        self._look_back()

    def do_earlier(self, wanted: int) -> None:
        self.screen.cover()
        self._listing = bool(wanted and self.keeper)

    def do_bring_back(self, owner: str) -> None:
        if keeper := self.keeper:
            if chosen := next((held for held in keeper.earlier() if held.owner == owner), None):
                keeper.bring_back(chosen)
                self._restore(keeper)
            self._listing, self._tapped = False, time.time()
            self._look_back()

    def do_decline(self) -> None:
        if self.keeper:
            self.keeper.set(offering=False)
        self._look_back()

    def do_carry_on(self) -> None:
        self.screen.cover()
        self._asking = False

    def _begin(self) -> None:
        self.screen = self._make(self)
        self._stamp += 1
        self._as_made: str | None = json.dumps(self.screen.dump())  # None once it has changed

    def _catch_up(self) -> None:
        if self.keeper and self.keeper.catch_up():
            self._guarded(partial(self._restore, self.keeper))
            self._look_back()

    def _look_back(self) -> None:
        keeper = self.keeper
        newest = [Kept(k.owner, k.about) for k in islice(keeper.earlier(), 2)] if keeper else []
        self.has_earlier = bool(newest)
        self._offered = newest if keeper and keeper.get("offering") else []

    def _make_way(self, keeper: Keeper) -> None:
        if keeper.about or any(keeper.earlier()):
            keeper.put_aside()

    def _restore(self, keeper: Keeper) -> None:
        self._begin()
        if not keeper.about:
            return
        try:
            self.screen.restore(keeper.work())
            self._tapped = float(keeper.about.get("tapped", time.time()))
            self._as_made = json.dumps(self.screen.dump()) if "untouched" in keeper.about else None
        except Exception:
            keeper.set(about=keeper.about | {"shared": {}})  # which may be what is at fault
            keeper.put_aside()
            keeper.set(offering=False)
            self._begin()
            self.warn(notices.unreadable())

    def keep(self) -> None:
        if self.keeper:
            screen = self.screen
            work, summary = screen.dump(), screen.summary()
            if self._as_made and (summary or self._as_made != json.dumps(work)):
                self._as_made = None
            about: Json = {"summary": summary, "picture": screen.picture, "tapped": self._tapped}
            about |= {"untouched": True} if self._as_made else {}
            self.keeper.keep(work, about | {"shared": screen.shared()})

    def _paused_long(self) -> bool:
        """True just once, when the question is first put."""
        if self._asking or not self.shared_device or self._pause() < LONG_PAUSE:
            return False
        self._asking = bool(self.screen.summary())
        self._stamp += self._asking
        return self._asking

    def _pause(self) -> float:
        """Seconds since the last tap. A clock that has been put back counts as a pause too."""
        return abs(time.time() - self._tapped)

    # Drawing

    def _page(self) -> tuple[Html, tuple[int, str] | None]:
        screen, offered = self.screen, self._offered
        if self._asking:
            return notices.carry_on(screen.picture, screen.summary()), None
        if self._listing and self.keeper:
            each = [Kept(held.owner, held.about) for held in self.keeper.earlier()]
            return notices.earlier_work(each), None
        problem = self._unheard_problem()
        has_more = len(offered) > 1 and not self.shared_device  # whose tabs lead to them already
        above = [
            problem and notices.bar(problem, close=action("heard"), trouble=True),
            notices.offer_earlier(offered[0], has_more=has_more) if offered else None,
        ]
        stage = screen.stage()
        # Each place is always filled, so that a bar's coming and going redraws nothing else.
        footed = self.has_footer and not (any(above) or self.is_failing)
        places = (above, stage, footed and self._footer())
        return join(tag("div", place) for place in places), screen.next_by_itself()

    def _unheard_problem(self) -> str:
        problem = self.keeper.store.problem() if self.keeper else ""
        self._heard = self._heard if problem else ""  # so that the next failure is told too
        return "" if problem == self._heard else problem

    def _way_out(self) -> Html:
        """Work that cannot be drawn is kept, so a reload would be no way out of it."""
        return tag("div.sk-stage.sk-question", notices.start_fresh_button("sk-button"))

    def _frame(self, html: Html, later: tuple[int, str] | None) -> Json:
        self._serial += 1
        said, self._said = self._said, ""
        return {
            "html": join(html, self._notice, map(notices.progress, self._progress.values())),
            "name": self.screen.spoken_name(),
            "language": self.language,
            "say": said,
            "stamp": self._stamp,
            "serial": self._serial,
            "answering": self._answering,
            "later": None if self._notice else later,
            "waiting": _("Waiting for Python. If this stays, load the page again.")
            if self.shared_device
            else _(
                "Waiting for Python. If a cell is stuck, stop it with ■. Or run this one again."
            ),
            "moment": _("One moment…"),
            "old": notices.too_old(),
            "offline": _(
                "Offline. Keep this page open. "
                "It will reconnect by itself, and send what you have typed."
            ),
        }

    def _guarded(self, step: Callable[[], T]) -> T | None:
        with speaking(self.language):
            try:
                return step()
            except Interrupted as stop:
                self.warn(str(stop))
            except Refusal as refusal:
                self.warn(str(refusal))
            except Exception as error:
                log_if_bug(error)
                self._notice = self._bug_notice(error)
        return None

    def _bug_notice(self, error: Exception) -> Html:
        summary = _("Something went wrong. {error}")
        details = "".join(traceback.format_exception(error))
        return notices.problem(summary.format(error=f"{type(error).__name__}: {error}"), details)


def _as_bytes(buffer: bytes | memoryview) -> bytes:
    return buffer if isinstance(buffer, bytes) else bytes(buffer)
