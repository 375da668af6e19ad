"""A row of tabs over pages that are built when they are first opened."""

from collections.abc import Callable
from dataclasses import dataclass

import ipywidgets

from seasonkit.i18n import _
from seasonkit.screens.core.html import Child, action, button, picture, tag
from seasonkit.screens.core.screen import Screen, styles


@dataclass(frozen=True)
class Tab:
    """`title` is translated when shown. A page that is not `kept` is built at every visit."""

    title: str
    build: Callable[[], ipywidgets.DOMWidget]
    picture: str = ""
    kept: bool = True


class Tabs(Screen):
    """`box` is the widget to show. Pages out of sight are only hidden, so a game waits as it is."""

    _css = styles("playroom/playroom.css")
    look = "sk-tabs"

    def __init__(self, title: str, pages: dict[str, Tab]) -> None:
        super().__init__()
        self._title, self._pages = title, pages
        # A box for each page, since adding a child to one box would redraw those after it.
        self._slots = {name: ipywidgets.VBox() for name in pages}
        self.box = ipywidgets.VBox([self, *self._slots.values()])
        self._current = self._coming = ""
        self.tap("open", next(iter(pages)))

    def spoken_name(self) -> str:
        return _(self._title)

    def draw(self) -> Child:
        return [
            button(
                action("open", name),
                page.picture and picture(page.picture),
                tag("span", _("One moment…") if name == self._coming else _(page.title)),
                aria_pressed=str(name == self._current).lower(),
            )
            for name, page in self._pages.items()
        ]

    def do_open(self, name: str) -> None:
        if not self.shown(name):
            self._build(name)
        self._current = name
        for other, slot in self._slots.items():
            # Not None for the usual display: Pyodide would leave that out of its message.
            slot.layout.display = "flex" if other == name else "none"
            if other != name and not self._pages[other].kept:
                self.forget(other)

    def shown(self, name: str) -> ipywidgets.DOMWidget | None:
        """A page's widget, if it has been built."""
        return next(iter(self._slots[name].children), None)

    def forget(self, name: str) -> None:
        """Throw away a page that is out of sight. It is built anew when it is next opened."""
        if widget := self.shown(name):
            self._slots[name].children = ()
            widget.layout.close()
            widget.close()

    def _build(self, name: str) -> None:
        self._coming = name
        self.show()
        try:
            self._slots[name].children = (self._pages[name].build(),)
        finally:
            self._coming = ""


class Subtabs(Tabs):
    look = "sk-tabs sk-subtabs"
