"""The one error that reading a calendar raises."""

from seasonkit.i18n import _, number


class ProduceError(ValueError):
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
