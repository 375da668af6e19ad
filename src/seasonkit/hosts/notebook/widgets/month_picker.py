"""`month_picker`: what is in season, month by month, in a notebook."""

from functools import partial

from seasonkit.core.screens.styles import SHARED_CSS
from seasonkit.hosts.notebook.widget import ScreenWidget, forwarded
from seasonkit.produce.months import parse_month
from seasonkit.produce.screens.month_picker import MonthScreen
from seasonkit.produce.sources import Produce, as_calendar


class MonthPicker(ScreenWidget):
    _css = SHARED_CSS + MonthScreen.css
    calendar = forwarded("calendar")
    month = forwarded("month")


def month_picker(produce: Produce = None, *, month: int | str | None = None) -> MonthPicker:
    """Twelve buttons that show, in pictures, what is in season (in Ontario, by default).

    It opens on `month`, or on this month. `.month` is the one that is showing, from 1 to 12.
    """
    first = None if month is None else parse_month(month)
    return MonthPicker(partial(MonthScreen, calendar=as_calendar(produce), month=first))
