"""The one error that reading a calendar raises."""

from collections.abc import Iterator
from contextlib import contextmanager

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _, number
from seasonkit.core.spreadsheets.sheet import SheetError


class ProduceError(Refusal):
    """A calendar or a month that cannot be read.

    `problems` has each cause once, with its first cell, the fix, and how many cells share it.
    """

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        if len(self.problems) == 1:
            return self.problems[0]
        heading = _("{count} things need fixing:").format(count=number(len(self.problems)))
        return "\n- ".join([heading, *self.problems])


@contextmanager
def as_produce_error() -> Iterator[None]:
    """To whoever asked for a calendar, a file that is no table is one more ProduceError."""
    try:
        yield
    except SheetError as error:
        raise ProduceError(str(error)) from None
