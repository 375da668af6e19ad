"""Markbooks as a DataFrame."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from seasonkit.questions.marking.markbook import COLUMNS, Markbook

if TYPE_CHECKING:
    import pandas as pd


def answers_frame(books: Iterable[Markbook]) -> "pd.DataFrame":
    import pandas as pd

    rows = [row for book in books for one in book.submissions for row in book.records(one)]
    frame = pd.DataFrame(rows, columns=list(COLUMNS), dtype=object)
    return frame.astype({"number": "Int64", "tries": "Int64", "level": "Int64"})
