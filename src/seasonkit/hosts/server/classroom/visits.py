"""One browser's session in a class: a student's, the teacher's or the projector's."""

from collections.abc import Callable
from functools import lru_cache
from inspect import Parameter, signature
from typing import Any, Literal, NamedTuple, get_args, get_origin

from seasonkit.classroom.screens.class_screen import ClassScreen
from seasonkit.core.i18n import _
from seasonkit.core.screens import notices
from seasonkit.core.screens.html import Html
from seasonkit.core.screens.screen import Host
from seasonkit.core.types import Json
from seasonkit.hosts.server.visit import Visit
from seasonkit.hosts.server.workers import Workers


class Duties(NamedTuple):
    """What the hub does for a visit."""

    store: Callable[[], None]
    keep_language: Callable[[str], None]
    problem: Callable[[], str]
    is_failing: Callable[[], bool]
    heard: Callable[[], None] = lambda: None


class ClassVisit(Visit):
    screen: ClassScreen

    def __init__(
        self, make: Callable[[Host], ClassScreen], workers: Workers, language: str, duties: Duties
    ) -> None:
        self._duties = duties
        self._moment: object = None
        self._heard = self._sent = ""
        self._unasked = False
        self.is_outdated = False  # others have changed something since the last drawing
        self.rests_until = 0.0
        super().__init__(make, workers, language)
        self._guarded(self.screen.keep)

    @property
    def is_failing(self) -> bool:
        return self._duties.is_failing()

    def refresh(self) -> None:
        """Show what others have done, if that changes this page."""
        self._unasked = True
        try:
            self.update(lambda: None)
        finally:
            self._unasked = False

    def keep(self) -> None:
        try:
            self.screen.keep()
        finally:
            self._duties.store()

    def tap(self, name: str, *arguments: Any, live: bool = False) -> None:
        """A shared game must never be handed anything but what its own controls send."""
        do = getattr(self, f"do_{name}", None) or self.screen.action_for(name)
        if do and _fits(do, arguments):
            super().tap(name, *arguments, live=live)
        else:
            self.update(lambda: None)

    def do_heard(self) -> None:
        self._duties.heard()
        self._heard = self._duties.problem()

    def do_start_fresh(self) -> None:
        """The way out when her own work cannot be drawn."""
        self.screen.give_up()
        super().do_start_fresh()

    def _keep_language(self, code: str) -> None:
        self._duties.keep_language(code)

    def _paused_long(self) -> bool:
        return False  # a class's screens know who is here, and ask in their own way

    def _page(self) -> tuple[Html, tuple[int, str] | None]:
        self.is_outdated = False
        if self._moment != self.screen.moment:
            self._moment, self._stamp = self.screen.moment, self._stamp + 1
        return super()._page()

    def _unheard_problem(self) -> str:
        problem = self._duties.problem()
        return "" if problem == self._heard else problem

    def _send(self, frame: Json) -> None:
        shown = f"{frame['stamp']} {frame['language']} {frame['html']}"
        if not (self._unasked and shown == self._sent):
            self._sent = shown
            super()._send(frame)

    def _bug_notice(self, error: Exception) -> Html:
        """A traceback could hold a hidden card or the teacher's paths, so no page gets one."""
        problem = _("That did not work ({error}). Look again, then tap.")
        return notices.problem(problem.format(error=type(error).__name__))


def _fits(do: Callable[..., Any], arguments: tuple[Any, ...]) -> bool:
    """Are these as many, and of the kinds, that the action's annotations name?"""
    wanted = _parameters(getattr(do, "__func__", do))
    needed = sum(parameter.default is Parameter.empty for parameter in wanted)
    kinds = (parameter.annotation for parameter in wanted)
    return needed <= len(arguments) <= len(wanted) and all(map(_is, arguments, kinds))


@lru_cache(maxsize=512)
def _parameters(function: Callable[..., Any]) -> list[Parameter]:
    return [p for p in signature(function).parameters.values() if p.name != "self"]


def _is(value: Any, kind: Any) -> bool:
    if get_origin(kind) is dict:  # a form's fields
        return isinstance(value, dict) and all(isinstance(v, str | bool) for v in value.values())
    if get_origin(kind) is list:  # files, which only the session can have put there
        return bool(value) and isinstance(value, list) and all(type(f) is tuple for f in value)
    if get_origin(kind) is Literal:
        return value in get_args(kind)
    return type(value) in (get_args(kind) or [kind])
