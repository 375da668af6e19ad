"""Translate a table's names for a chart. In the table itself, they stay English."""

from seasonkit.core.i18n import _, language
from seasonkit.harvest.match.wording import strategy_name
from seasonkit.produce.calendar import KINDS, OUR_REGION, SOURCES, grown_label, kind_label
from seasonkit.produce.french import french_for
from seasonkit.produce.months import COLUMNS, month_name, short_month_name
from seasonkit.produce.sources import Produce, as_calendar


def label(name: object, *, whole: bool = False) -> str:
    """A month's column, a source, a kind, a strategy or a food, in words. Others are unchanged.

    whole: "February" for "Feb".
    """
    text = str(name)
    if text in COLUMNS:
        return (month_name if whole else short_month_name)(COLUMNS.index(text) + 1)
    if text in SOURCES:
        return grown_label(text)
    if text in KINDS:
        return kind_label(text)
    if text == OUR_REGION:
        return _(OUR_REGION)
    return strategy_name(french_for(text) if language() == "fr" else text)


def chart_source(produce: Produce, *, grown: bool = False) -> str:
    """Whom to credit for a calendar. grown: the chart tells field from storage and indoors."""
    calendar = as_calendar(produce)
    return calendar.grown_source_label() if grown else calendar.source_label()
