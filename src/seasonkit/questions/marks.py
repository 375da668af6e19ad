"""A mark: a verdict, and a hint that does not give the answer away."""

from typing import NamedTuple

RIGHT = "right"
WRONG = "wrong"
OPEN = "open"  # answered, with no key: a prediction, her own results, or words for the teacher
UNCLEAR = "unclear"  # begun, but unfinished or not understood; neither right nor wrong
BLANK = "blank"
VERDICTS = (RIGHT, WRONG, OPEN, UNCLEAR, BLANK)


class Mark(NamedTuple):
    verdict: str
    hint: str = ""  # or praise
    row: str = ""  # the one that the hint is about
