"""One match after another in one place. A match that is left is put aside, so a slip loses none."""

from typing import Generic, TypeVar

from seasonkit.core.match.base import AnyMatch
from seasonkit.core.types import Json

MatchT = TypeVar("MatchT", bound=AnyMatch)


def may_be_corrected(match: AnyMatch) -> bool:
    """A game's first ending counts, since only losses are played again, and with hindsight.

    But with a real die, Undo is how a wrongly entered roll is put right.
    """
    return getattr(match.settings, "real_die", False)


class Table(Generic[MatchT]):
    def __init__(self, match: MatchT, *, seeded: bool = False) -> None:
        self.match = match
        self.rng, self._seeded = match.rng, seeded
        self._start = 0  # the steps that the match had when it came to this table
        self._put_aside: list[Json] = []
        self._finished: dict[str, list[Json]] = {}

    @property
    def results(self) -> list[Json]:
        """The rows of every game finished here, each game once."""
        return [row for rows in self._results_by_id().values() for row in rows]

    @property
    def games_finished(self) -> int:
        return sum(map(bool, self._results_by_id().values()))

    @property
    def can_bring_back(self) -> bool:
        """The match before can come back for as long as no person has played in this one."""
        return bool(self._put_aside) and self.match.last_choice < self._start

    @property
    def finished_here(self) -> bool:
        """The match is over, and not because it was opened that way or left to computers."""
        return self.match.over and self.match.last_choice >= self._start

    @property
    def can_undo(self) -> bool:
        return self.can_bring_back or self.match.undoer is not None

    def begin(self, match: MatchT, *, keep_old: bool = False) -> None:
        """Put another match on the table. The old one is put aside if it had begun."""
        self._finished = {key: rows for key, rows in self._results_by_id().items() if rows}
        if self.match.movers or keep_old:
            self._put_aside = [*self._put_aside, self._held()]
        self._seat(match, len(match.movers))

    def open(self, match: MatchT) -> None:
        """Go on from a file. Other tables may too, and theirs will be different games."""
        if not match.over:
            match.take_new_id()
        self.begin(match)

    def undo(self, seat: int | None, version: int) -> None:
        if self.can_bring_back:
            self._take_up(self._put_aside.pop())
        else:
            if self.match.over and not may_be_corrected(self.match):
                self._finished = self._results_by_id()
            self.match.undo(seat, version)
            self._start = min(self._start, len(self.match.movers))

    def dump(self) -> Json:
        return {
            "match": self._held(),
            "put_aside": self._put_aside,
            "finished": self._finished,
            "rng": self.rng.getstate() if self._seeded else None,
        }

    def restore(self, parts: Json) -> None:
        self._take_up(parts["match"])
        self._put_aside, self._finished = list(parts["put_aside"]), dict(parts["finished"])
        if state := parts["rng"]:
            self.rng.setstate((state[0], tuple(state[1]), state[2]))

    def _results_by_id(self) -> dict[str, list[Json]]:
        match = self.match
        if match.id in self._finished and not may_be_corrected(match):
            return self._finished
        return self._finished | {match.id: match.result_rows() if match.over else []}

    def _held(self) -> Json:
        match = self.match
        return {"file": match.to_file().decode(), "start": self._start, "final": match.final}

    def _take_up(self, held: Json) -> None:
        match = type(self.match).from_file(held["file"])
        match.final = int(held["final"])
        self._seat(match, int(held["start"]))

    def _seat(self, match: MatchT, start: int) -> None:
        match.rng = self.rng
        match.version = self.match.version + 1  # so that no view of the old one fits the new
        self.match, self._start = match, start
