"""A question, and the record of one student's answer to it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from seasonkit.matches.files import Json

KINDS = ("choice", "number", "words", "prediction", "counts", "line", "graph", "experiment")
CODE = "code"  # what `check` records. It is marked once, in the student's own kernel

ANSWER = "answer"  # the field of a question that has only one
SIZE, SEED = "#size", "#seed"  # an experiment's other fields; "#gardens" and so on are its rules

MOST_TRIES = 30  # the first and the latest are kept
MOST_FIELDS = 100
LONGEST_WORDS = 2000
LONGEST_CODE = 20_000

Entry = dict[str, str]


@dataclass(frozen=True)
class Row:
    """Entries and keys use the `id`, so a `label` can be translated."""

    id: str
    label: str
    picture: str = ""


@dataclass(frozen=True)
class Question:
    """`settings` and `key` by kind. Any key may have `hints`, a `hint` and `praise`.

    choice      several: True, or how many      answer: ids; needs: [[ids, hint], ...]
    number      share, unit                     answer: a formula; within
    words       short                           answer: wordings, the first as it is to be drawn
    prediction  form: the kind that it is entered as, with that kind's settings; most
    counts      total, across, up               answer: a formula by row
    line        marks: their labels             answer: a chance by row
    graph       top, step, pictures, across, up answer: a formula by row
    experiment  sizes; faces and dice, or games and change      answer: [lowest, highest] share
    """

    id: str
    kind: str
    prompt: str
    rows: tuple[Row, ...] = ()
    settings: Json = field(default_factory=dict)
    beside: tuple[str, ...] = ()  # earlier questions, whose answers are shown again with this one
    key: Json = field(default_factory=dict)

    @property
    def form(self) -> str:
        """The kind, or for a prediction, the kind that it looks like."""
        return str(self.settings.get("form", self.kind))

    @property
    def has_key(self) -> bool:
        return "answer" in self.key

    def label(self, row_id: str) -> str:
        return next((row.label for row in self.rows if row.id == row_id), row_id)

    def without_key(self) -> "Question":
        return replace(self, key={})

    def dump(self) -> Json:
        rows = [asdict(row) for row in self.rows]
        return asdict(self) | {"rows": rows, "beside": list(self.beside)}

    @classmethod
    def load(cls, saved: Json) -> "Question":
        if saved["kind"] not in (*KINDS, CODE):
            raise ValueError(f"There is no kind of question {saved['kind']!r}.")
        return cls(
            str(saved["id"]),
            saved["kind"],
            str(saved["prompt"]),
            tuple(Row(**row) for row in saved["rows"]),
            dict(saved["settings"]),
            tuple(saved["beside"]),
            dict(saved["key"]),
        )


@dataclass(frozen=True)
class Answer:
    """The `entry` counts even if it was never sent: children type, and then tap Next.

    For code, an entry has the `source`, the recorded `verdict`, and what the check `said`.
    """

    entry: Entry = field(default_factory=dict)
    tries: tuple[Entry, ...] = ()
    tried: int = 0  # how many there have been, kept or not

    @property
    def is_sent(self) -> bool:
        return self.tries[-1:] == (self.entry,)

    def with_entry(self, entry: Mapping[str, str]) -> "Answer":
        """Empty fields are dropped."""
        return replace(self, entry=_checked({k: text for k, text in entry.items() if text != ""}))

    def sent(self) -> "Answer":
        """The same entry twice running is one try."""
        if self.is_sent or not self.entry:
            return self
        tries = (*self.tries[:1], *(*self.tries[1:], self.entry)[1 - MOST_TRIES :])
        return Answer(self.entry, tries, self.tried + 1)

    def dump(self) -> Json:
        return {"entry": self.entry, "tries": list(self.tries), "tried": self.tried}

    @classmethod
    def load(cls, saved: Any) -> "Answer":
        """From `dump`, by way of a file that anyone may have edited. Raises only ValueError."""
        if not isinstance(saved, dict) or not isinstance(tries := saved.get("tries"), list):
            raise ValueError("This is not an answer.")
        tried = saved.get("tried")
        if type(tried) is not int or not len(tries) <= min(tried, MOST_TRIES) or tried > 10**9:
            raise ValueError("This answer's tries do not add up.")
        return cls(_checked(saved.get("entry")), tuple(map(_checked, tries)), tried)


Answers = Mapping[str, Answer]  # one student's, by question


def _checked(entry: Any) -> Entry:
    if not isinstance(entry, dict) or len(entry) > MOST_FIELDS:
        raise ValueError("This is not an entry.")
    if not all(isinstance(part, str) for pair in entry.items() for part in pair):
        raise ValueError("An entry holds only text.")
    return {
        writable(name, LONGEST_WORDS): writable(
            text, LONGEST_CODE if name == "source" else LONGEST_WORDS
        )
        for name, text in entry.items()
    }


def writable(text: str, longest: int) -> str:
    """Half an emoji, which a browser can send, cannot be written as UTF-8."""
    return text[:longest].encode(errors="replace").decode()
