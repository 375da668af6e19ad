"""The tally itself: its games, its open questions, and undo."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

from seasonkit.tally.entries import Batch, Entry
from seasonkit.tally.pooling import Answer, Conflict, Counts, Pool

VERSION = 2  # of what `dump` gives; 1 had no deals, and asked nothing about columns
UNDO_STEPS = 100
MOST_REMOVED = 500  # ids that are remembered; they must fit in one cell of the saved file

# The three lists that make up a tally, and how an item of each is dumped and loaded.
_PARTS: dict[str, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    "entries": (Entry.dump, Entry.load),
    "removed": (str, str),
    "questions": (Conflict.dump, Conflict.load),
}


class Splice(NamedTuple):
    """How to take back a change to one list. Undo keeps these, and not whole copies."""

    part: str
    start: int
    stop: int
    items: tuple[Any, ...]


class Tally:
    entries: tuple[Entry, ...] = ()
    removed: tuple[str, ...] = ()
    questions: tuple[Conflict, ...] = ()

    def __init__(self, *first: Batch) -> None:
        self._undo: list[list[Splice]] = []
        self.add(*first)
        self._undo.clear()

    def entry(self, game_id: str) -> Entry | None:
        return next((entry for entry in self.entries if entry.id == game_id), None)

    def add(self, *batches: Batch) -> Counts:
        """Count the games that are new, and ask about any that are in doubt."""
        counts = Counts()
        with self._changing() as pool:
            for batch in batches:
                pool.take(batch, counts)
        return counts

    def correct(self, entry: Entry) -> None:
        """Put this in place of the game with its id, which stays the same game."""
        with self._changing() as pool:
            old = pool.entries[entry.id]
            pool.entries[entry.id] = replace(entry, fingerprint=old.fingerprint, deal=old.deal)

    def remove(self, game_id: str) -> None:
        with self._changing() as pool:
            pool.remove(game_id)

    def answers(self) -> tuple[Answer, ...]:
        """What may be said to the first question."""
        return self._pool().answers(self.questions[0])

    def new_rows(self) -> int:
        """How many games "theirs" would add, if the first question is about a typed sheet."""
        return len(self._pool().new_rows(self.questions[0]))

    def like_the_first(self) -> list[Conflict]:
        """The first question, and the others that one answer could serve."""
        pool, first = self._pool(), self.questions[0]
        alike = (q for q in self.questions if q[:2] == first[:2])  # one doubt about one file
        return [question for question in alike if pool.answers(question) == pool.answers(first)]

    def answer(self, answer: Answer, *, for_all: bool = False) -> None:
        """Settle the first question, or all that are like it."""
        if not self.questions or answer not in self.answers():
            raise ValueError(f"{answer!r} does not answer an open question.")
        questions = self.like_the_first() if for_all else self.questions[:1]
        with self._changing() as pool:
            for question in questions:
                pool.settle(question, answer)

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    def undo(self) -> None:
        for part, start, stop, items in self._undo.pop():
            now = getattr(self, part)
            setattr(self, part, (*now[:start], *items, *now[stop:]))

    def dump(self) -> dict[str, Any]:
        """Everything, as plain JSON values."""

        def dumped(part: str, items: Iterable[Any]) -> list[Any]:
            return list(map(_PARTS[part][0], items))

        undo = [[[*s[:3], dumped(s.part, s.items)] for s in step] for step in self._undo]
        parts = {part: dumped(part, getattr(self, part)) for part in _PARTS}
        return {"version": VERSION, **parts, "undo": undo}

    @classmethod
    def load(cls, dumped: dict[str, Any]) -> "Tally":
        """The tally that gave this `dump`, or a ValueError."""

        def loaded(part: str, items: Iterable[Any]) -> tuple[Any, ...]:
            return tuple(map(_PARTS[part][1], items))

        tally = cls()
        try:
            if dumped["version"] not in (1, VERSION):
                raise ValueError(f"This tally was kept as version {dumped['version']!r}.")
            for part in _PARTS:
                setattr(tally, part, loaded(part, dumped[part]))
            for step in dumped["undo"]:
                tally._undo.append([Splice(p, int(a), int(b), loaded(p, x)) for p, a, b, x in step])
        except (TypeError, LookupError) as error:
            raise ValueError("This is not a kept tally.") from error
        return tally

    def _pool(self) -> Pool:
        return Pool(self.entries, self.removed, self.questions)

    @contextmanager
    def _changing(self) -> Iterator[Pool]:
        """One step of undo. If it fails, or changes nothing, the tally is as it was."""
        pool = self._pool()
        yield pool
        pool.review_questions()
        after = pool.entries.values(), list(pool.removed)[-MOST_REMOVED:], pool.questions
        step = []
        for part, items in zip(_PARTS, after, strict=True):
            if (old := getattr(self, part)) != (new := tuple(items)):
                step.append(_splice(part, old, new))
                setattr(self, part, new)
        if step:
            self._undo = [*self._undo, step][-UNDO_STEPS:]


def _splice(part: str, old: tuple[Any, ...], new: tuple[Any, ...]) -> Splice:
    start = _shared(old, new)
    tail = _shared(old[start:][::-1], new[start:][::-1])
    return Splice(part, start, len(new) - tail, old[start : len(old) - tail])


def _shared(first: tuple[Any, ...], second: tuple[Any, ...]) -> int:
    """How many items at the start are alike."""
    most = min(len(first), len(second))
    return next((at for at in range(most) if first[at] != second[at]), most)
