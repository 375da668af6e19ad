"""Months, seasons and the produce calendar. Only a table loads pandas."""

from typing import TYPE_CHECKING

from seasonkit.lazy import lazy_exports
from seasonkit.produce.errors import ProduceError as ProduceError
from seasonkit.produce.loading import Produce as Produce
from seasonkit.produce.loading import as_calendar as as_calendar

if TYPE_CHECKING:
    from seasonkit.produce.table import by_crop as by_crop
    from seasonkit.produce.table import in_season as in_season
    from seasonkit.produce.table import load_produce as load_produce
    from seasonkit.produce.table import produce_by_month as produce_by_month
else:
    __getattr__, __dir__ = lazy_exports(
        globals(),
        dict.fromkeys(
            ("by_crop", "in_season", "load_produce", "produce_by_month"), "seasonkit.produce.table"
        ),
    )
