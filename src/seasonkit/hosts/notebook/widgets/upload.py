"""`upload_calendar`: load a region's own calendar in a notebook."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from seasonkit.cards.deck import build_deck
from seasonkit.core.screens.styles import SHARED_CSS
from seasonkit.hosts.notebook.widget import ScreenWidget, forwarded
from seasonkit.produce.calendar import Calendar
from seasonkit.produce.screens.upload import UploadScreen

if TYPE_CHECKING:
    import pandas as pd


class CalendarUpload(ScreenWidget):
    _css = SHARED_CSS + UploadScreen.css
    calendar = forwarded("calendar")

    @property
    def produce(self) -> "pd.DataFrame":
        return _table(self.calendar)


def upload_calendar(
    on_load: "Callable[[pd.DataFrame], object] | None" = None, *, keep: str | None = None
) -> CalendarUpload:
    """A button that loads a calendar from a spreadsheet, with a template to download.

    `.produce` is the loaded table, as `load_produce` gives it: Ontario's until a file is loaded. A
    file that cannot be read changes nothing. `on_load(table)` is called each time that it changes.

    keep: a name, under which the calendar comes back whenever this notebook runs the cell again.
    """
    if on_load is not None and not callable(on_load):
        raise TypeError("on_load must be a function. To read a file by name, use load_produce.")

    def changed(calendar: Calendar) -> None:
        if on_load:
            on_load(_table(calendar))

    return CalendarUpload(partial(UploadScreen, deal=build_deck, on_change=changed), keep)


def _table(calendar: Calendar) -> "pd.DataFrame":
    from seasonkit.produce.frames import as_table

    return as_table(calendar)
