"""An entry: what a student has put in, as text by field. Nothing is cut short unseen."""

from collections.abc import Mapping
from typing import Any, Protocol

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _, number

ANSWER = "answer"  # the field of a question that has only one
SIZE, SEED = "#size", "#seed"  # an experiment's other fields; "#gardens" and so on are its rules

MOST_FIELDS = 100
LONGEST_WORDS = 20_000  # characters in an answer, a cell of code or a comment
LONGEST_BOX = 3 * LONGEST_WORDS  # a box holds more, so that too much is seen and can be shortened

Entry = dict[str, str]


class Entered(Protocol):
    @property
    def entry(self) -> Entry: ...


Others = Mapping[str, Entered]  # the same student's answers, for a key that reads her own results


def too_long(text: str) -> str:
    """Why it cannot be saved, or "" if it can."""
    if len(text) <= LONGEST_WORDS:
        return ""
    problem = _("This is too long to save: {count} characters, and the most is {most}.")
    return problem.format(count=number(len(text)), most=number(LONGEST_WORDS))


def whole_text(text: str) -> str:
    """All of it, fit to be written as UTF-8; or else a ValueError."""
    if problem := too_long(text):
        raise Refusal(problem)
    return writable(text, LONGEST_WORDS)


def writable(text: str, longest: int) -> str:
    """Half an emoji, which a browser can send, cannot be written as UTF-8."""
    return text[:longest].encode(errors="replace").decode()


def checked_entry(entry: Any) -> Entry:
    if not isinstance(entry, dict) or len(entry) > MOST_FIELDS:
        raise ValueError("This is not an entry.")
    if not all(isinstance(part, str) for pair in entry.items() for part in pair):
        raise ValueError("An entry holds only text.")
    return {whole_text(name): whole_text(text) for name, text in entry.items()}
