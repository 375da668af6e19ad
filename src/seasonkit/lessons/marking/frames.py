"""A markbook's `records` as a DataFrame."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from seasonkit.core.types import Json
from seasonkit.lessons.marking.markbook import COLUMNS

if TYPE_CHECKING:
    import pandas as pd


def answers_frame(rows: list[Json], columns: Sequence[str] = COLUMNS) -> "pd.DataFrame":
    import pandas as pd

    frame = pd.DataFrame(rows, columns=list(columns), dtype=object)
    return frame.astype({"number": "Int64", "tries": "Int64", "level": "Int64"})
