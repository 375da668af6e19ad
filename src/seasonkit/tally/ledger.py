"""A tally's games in order, with running totals, so that a tap costs the same however many."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor
from typing import Any

from seasonkit.harvest.rules import Rules
from seasonkit.tally.entries import Entry

PAGE = 100  # games that are stored together, and written again when one of them changes


@dataclass
class Totals:
    """Of the games with one set of rules. Those by way count only the first on each deal."""

    entries: int = 0
    titles: Counter[str] = field(default_factory=Counter)
    games: Counter[str] = field(default_factory=Counter)
    won: Counter[str] = field(default_factory=Counter)
    picked: Counter[str] = field(default_factory=Counter)
    uncounted: Counter[str] = field(default_factory=Counter)  # games that gave no harvest

    def count(self, entry: Entry, times: int) -> None:
        way = entry.strategy
        self.games[way] += times
        self.won[way] += times * entry.won
        self.picked[way] += times * (entry.picked or 0)
        self.uncounted[way] += times * (entry.picked is None)


class Ledger:
    def __init__(self, entries: Sequence[Entry] = ()) -> None:
        self.entries: tuple[Entry, ...] = ()
        self.by_id: dict[str, Entry] = {}
        self.by_given_id: dict[str, list[Entry]] = {}
        self.totals: dict[Rules, Totals] = {}
        self.pages: dict[int, tuple[Any, ...]] = {}  # dumped; each is made only when it changes
        # A rank keeps the order, and says which page a game is on. Taking one out moves no other.
        self._ranks: dict[str, Fraction | int] = {}
        self._deals: dict[tuple[Rules, str, str], list[Entry]] = {}
        self.splice(0, 0, entries)

    def place(self, game_id: str) -> int:
        return self._from_rank(self._ranks[game_id])

    def splice(self, start: int, stop: int, new: Sequence[Entry]) -> None:
        """Put these in place of `entries[start:stop]`."""
        old, ranks = self.entries[start:stop], self._new_ranks(start, stop, len(new))
        pages = {rank // PAGE for rank in (*ranks, *map(self._rank, old))}
        deals = dict.fromkeys(map(_deal, (*old, *new)))
        for deal in deals:
            self._count_the_first(deal, -1)
        for entry in old:
            self._take_out(entry)
        for entry, rank in zip(new, ranks, strict=True):
            self._put_in(entry, rank)
        self.entries = self.entries[:start] + tuple(new) + self.entries[stop:]
        for deal in deals:
            self._count_the_first(deal, 1)
        self.totals = {rules: totals for rules, totals in self.totals.items() if totals.entries}
        for page in pages:
            held = self.entries[self._from_rank(page * PAGE) : self._from_rank((page + 1) * PAGE)]
            self.pages[page] = tuple(entry.dump() for entry in held)

    def _rank(self, entry: Entry) -> Fraction | int:
        return self._ranks[entry.id]

    def _from_rank(self, rank: Fraction | int) -> int:
        return bisect_left(self.entries, rank, key=self._rank)

    def _new_ranks(self, start: int, stop: int, count: int) -> Sequence[Fraction | int]:
        if count == stop - start:
            return [*map(self._rank, self.entries[start:stop])]
        low = self._rank(self.entries[start - 1]) if start else -1
        if stop == len(self.entries):
            return range(floor(low) + 1, floor(low) + 1 + count)
        gap = Fraction(self._rank(self.entries[stop]) - low, count + 1)
        return [low + gap * (at + 1) for at in range(count)]

    def _count_the_first(self, deal: tuple[Rules, str, str], times: int) -> None:
        if games := self._deals.get(deal):
            self.totals[deal[0]].count(min(games, key=self._rank), times)

    def _put_in(self, entry: Entry, rank: Fraction | int) -> None:
        self.by_id[entry.id], self._ranks[entry.id] = entry, rank
        self.by_given_id.setdefault(entry.given_id, []).append(entry)
        self._deals.setdefault(_deal(entry), []).append(entry)
        totals = self.totals.get(entry.rules) or self.totals.setdefault(entry.rules, Totals())
        totals.entries += 1
        totals.titles[entry.title] += 1

    def _take_out(self, entry: Entry) -> None:
        del self.by_id[entry.id], self._ranks[entry.id]
        self.by_given_id[entry.given_id].remove(entry)
        self._deals[_deal(entry)].remove(entry)
        totals = self.totals[entry.rules]
        totals.entries -= 1
        totals.titles -= Counter([entry.title])


def _deal(entry: Entry) -> tuple[Rules, str, str]:
    return entry.rules, entry.strategy, entry.dice
