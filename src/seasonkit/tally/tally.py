"""The tally itself: its games, its open questions, and undo."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple, Self

from seasonkit.core.types import Json
from seasonkit.tally.entries import Batch, Entry
from seasonkit.tally.ledger import Ledger
from seasonkit.tally.pooling import Answer, Conflict, Counts, Pool

# Of what `dump` gives. 1 had no deals, and asked nothing about columns. 2 had no titles or pages.
VERSION = 3
UNDO_STEPS = 100
MOST_REMOVED = 500  # ids that are remembered; they must fit in one cell of the saved file
HEAD, PAGE_OF_GAMES = "tally", "games/"  # the names of its parts

# The three lists that make up a tally, and how an item of each is dumped and loaded.
_LISTS: dict[str, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    "entries": (Entry.dump, Entry.load),
    "removed": (str, str),
    "questions": (Conflict.dump, Conflict.load),
}


class Splice(NamedTuple):
    """A change to one list: `items` go in place of `[start:stop]`. Undo keeps only these."""

    part: str
    start: int
    stop: int
    items: Sequence[Any]


class Tally:
    removed: tuple[str, ...] = ()
    questions: tuple[Conflict, ...] = ()

    def __init__(self, *first: Batch) -> None:
        self.ledger = Ledger()
        self._undo: list[list[Splice]] = []
        self._head: Json = {}  # as last dumped
        self.add(*first)
        self._undo.clear()

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self.ledger.entries

    def entry(self, game_id: str) -> Entry | None:
        return self.ledger.by_id.get(game_id)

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
            title = old.title if entry.rules == old.rules else ""
            pool.put(replace(entry, fingerprint=old.fingerprint, deal=old.deal, title=title))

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
        for splice in self._undo.pop():
            self._apply(splice)

    def dump(self) -> Json:
        """Its parts, as plain JSON values: the games by pages, and all the rest."""

        def dumped(part: str, items: Iterable[Any]) -> list[Any]:
            return list(map(_LISTS[part][0], items))

        if not self._head:
            undo = [[[*s[:3], dumped(s.part, s.items)] for s in step] for step in self._undo]
            lists = {part: dumped(part, getattr(self, part)) for part in ("removed", "questions")}
            self._head = {"version": VERSION, "count": len(self.entries), **lists, "undo": undo}
        pages = {f"{PAGE_OF_GAMES}{at}": page for at, page in self.ledger.pages.items() if page}
        return {HEAD: self._head, **pages}

    @classmethod
    def load(cls, parts: Json) -> Self:
        """The tally that gave this `dump`, or a ValueError."""

        def loaded(part: str, items: Iterable[Any]) -> tuple[Any, ...]:
            return tuple(map(_LISTS[part][1], items))

        tally = cls()
        try:
            head = parts[HEAD]
            if head["version"] not in range(1, VERSION + 1):
                raise ValueError(f"This tally was kept as version {head['version']!r}.")
            pages = {
                int(name.removeprefix(PAGE_OF_GAMES)): page
                for name, page in parts.items()
                if name.startswith(PAGE_OF_GAMES)
            }
            games = [*head.get("entries", ()), *(g for at in sorted(pages) for g in pages[at])]
            tally.ledger = Ledger([*{e.id: e for e in loaded("entries", games)}.values()])
            tally.removed = loaded("removed", head["removed"])
            tally.questions = loaded("questions", head["questions"])
            if head.get("count", len(games)) == len(tally.entries):
                for step in head["undo"]:
                    splices = (Splice(p, int(a), int(b), loaded(p, x)) for p, a, b, x in step)
                    tally._undo.append([*splices])
            else:  # a page was lost to damage, so Undo would take back the wrong games
                tally.add()
                tally._undo.clear()
        except (TypeError, LookupError) as error:
            raise ValueError("This is not a kept tally.") from error
        return tally

    def _pool(self) -> Pool:
        return Pool(self.ledger, self.removed, self.questions)

    @contextmanager
    def _changing(self) -> Iterator[Pool]:
        """One step of undo. If it fails, or changes nothing, the tally is as it was."""
        pool = self._pool()
        yield pool
        pool.review_questions()
        step = [*map(self._apply, self._changes(pool))]
        if step:
            self._undo = [*self._undo, step[::-1]][-UNDO_STEPS:]

    def _changes(self, pool: Pool) -> Iterator[Splice]:
        """Each is worked out once the one before has been applied."""
        for game_id, entry in pool.changed.items():
            if game_id in self.ledger.by_id and entry != self.entry(game_id):
                at = self.ledger.place(game_id)
                yield Splice("entries", at, at + 1, [entry] if entry else [])
        if new := [e for e in pool.changed.values() if e and e.id not in self.ledger.by_id]:
            yield Splice("entries", len(self.entries), len(self.entries), new)
        yield from _difference("removed", self.removed, (*pool.removed,)[-MOST_REMOVED:])
        yield from _difference("questions", self.questions, (*pool.questions,))

    def _apply(self, splice: Splice) -> Splice:
        """Gives the one that takes it back."""
        part, start, stop, items = splice
        old, self._head = getattr(self, part), {}
        if part == "entries":
            self.ledger.splice(start, stop, items)
        else:
            setattr(self, part, (*old[:start], *items, *old[stop:]))
        return Splice(part, start, start + len(items), old[start:stop])


def _difference(part: str, old: tuple[Any, ...], new: tuple[Any, ...]) -> Iterator[Splice]:
    if old != new:
        start = _shared(old, new)
        tail = _shared(old[start:][::-1], new[start:][::-1])
        yield Splice(part, start, len(old) - tail, new[start : len(new) - tail])


def _shared(first: tuple[Any, ...], second: tuple[Any, ...]) -> int:
    """How many items at the start are alike."""
    most = min(len(first), len(second))
    return next((at for at in range(most) if first[at] != second[at]), most)
