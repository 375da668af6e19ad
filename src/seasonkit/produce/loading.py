"""Turn whatever stands for a calendar into one."""

from os import PathLike
from typing import TYPE_CHECKING, TypeAlias

from seasonkit.produce.calendar import Calendar, ontario
from seasonkit.produce.errors import ProduceError

if TYPE_CHECKING:
    import pandas as pd

Produce: TypeAlias = "Calendar | pd.DataFrame | str | PathLike[str] | None"


def as_calendar(produce: Produce = None) -> Calendar:
    """The calendar for None (Ontario) or a Calendar."""
    if produce is None:
        return ontario()
    if isinstance(produce, Calendar):
        return produce
    raise ProduceError("Tables and files cannot be read yet.")
