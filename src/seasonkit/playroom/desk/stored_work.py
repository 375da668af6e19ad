"""Stored work: all that has piled up, and the only way to delete any of it."""

from collections.abc import Callable
from typing import NamedTuple

from seasonkit.core.i18n import _, ngettext, number
from seasonkit.core.screens.html import Child, Html, action, button, tag
from seasonkit.core.screens.kept import Kept
from seasonkit.core.screens.screen import Host, Screen

AT_A_TIME = 50


class StoredWork(NamedTuple):
    kept: Kept
    whose: str  # in words
    size: int  # bytes
    is_set_aside: bool
    is_teachers: bool  # and so is only ever deleted by itself
    is_binned: bool = False


class StoredScreen(Screen):
    """With `put_back`, students' work that is deleted goes only to a bin."""

    look = "sk-stored"

    def __init__(
        self,
        host: Host,
        items: Callable[[], list[StoredWork]],
        erase: Callable[[list[Kept]], None],
        put_back: Callable[[Kept], None] | None = None,
    ) -> None:
        super().__init__(host)
        self._items, self._erase, self._put_back = items, erase, put_back
        self._listed: list[StoredWork] = []  # as last drawn, since she agrees only to what she saw
        self._doomed: list[StoredWork] = []
        self._shown = AT_A_TIME

    def spoken_name(self) -> str:
        return _("Stored work")

    def cover(self) -> None:
        self._doomed = []

    def draw(self) -> Child:
        if self._doomed:
            return self._question()
        items = self._listed = self._items()
        heading = tag("h2", _("Stored work"), tabindex=-1, data_focus=True)
        if not items:
            return heading, tag("p", _("Nothing is stored."))
        sweeps = (
            button(action("delete_all", which), label, disabled=not self._swept(which))
            for which, label in (
                ("set aside", _("Delete students’ set-aside work")),
                ("all", _("Delete all students’ work")),
            )
        )
        return (
            heading,
            tag("p", _("Work stays until you delete it here."), " ", _total(items)),
            tag("div.sk-buttons", sweeps),
            tag("ul.sk-kept", (_row(item, _control(item)) for item in items[: self._shown])),
            len(items) > self._shown and button(action("more_stored"), _("Show more")),
        )

    def do_more_stored(self) -> None:
        self._shown += AT_A_TIME

    def do_delete(self, owner: str) -> None:
        self._doomed = [i for i in self._listed if i.kept.owner == owner and not i.is_binned]

    def do_put_back(self, owner: str) -> None:
        for item in self._listed:
            if item.kept.owner == owner and item.is_binned and self._put_back:
                self._put_back(item.kept)

    def do_delete_all(self, which: str) -> None:
        self._doomed = self._swept(which)

    def do_really_delete(self, wanted: int) -> None:
        doomed, self._doomed = self._doomed, []
        if wanted:
            self._erase([item.kept for item in doomed])

    def _swept(self, which: str) -> list[StoredWork]:
        students = (item for item in self._listed if not (item.is_teachers or item.is_binned))
        return [item for item in students if item.is_set_aside or which == "all"]

    def _question(self) -> Child:
        keep = button(action("really_delete", 0), _("Keep it"), data_focus=True)
        label, fate = _("Delete for good"), _("Nothing can bring it back.")
        if self._put_back and not self._doomed[0].is_teachers:
            label = _("Delete")
            fate = _("Students will not see it, but any desk on this device can bring it back.")
        delete = button(action("really_delete", 1), label, data_guard=True)
        return (
            tag("h2", _("Delete this work?")),
            tag("p", _total(self._doomed), " ", fate),
            tag("div.sk-buttons", keep, delete),
            tag("ul.sk-kept", (_row(item, None) for item in self._doomed[: self._shown])),
        )


def _control(item: StoredWork) -> Html:
    if item.is_binned:
        label = f"{_('Bring it back')}: {item.kept.summary}"
        return button(action("put_back", item.kept.owner), _("Bring it back"), aria_label=label)
    label = _("Delete: {work}").format(work=item.kept.summary)
    return button(action("delete", item.kept.owner), _("Delete"), aria_label=label)


def _row(item: StoredWork, control: Child) -> Html:
    state = _("deleted") if item.is_binned else _("set aside") if item.is_set_aside else _("in use")
    return item.kept.row(control, item.whose, state, _size(item.size))


def _total(items: list[StoredWork]) -> str:
    total = ngettext(
        "{count} piece of work, {size}.", "{count} pieces of work, {size}.", len(items)
    )
    return total.format(count=number(len(items)), size=_size(sum(item.size for item in items)))


def _size(size: int) -> str:
    return _("{count} kB").format(count=number(-(-size // 1000)))
