"""Sort arriving games: new, in already, or a question for the teacher. Nothing is overwritten."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Literal, NamedTuple, get_args

from seasonkit.tally.entries import TWIN, Batch, Entry
from seasonkit.tally.ledger import Ledger
from seasonkit.tally.typed_sheets import seen_before, sheets_among, typed_row

Answer = Literal["ours", "theirs", "both"]
Doubt = Literal[
    "differs",  # the game is in, with other facts
    "removed_here",  # it was taken out of this tally
    "removed_there",  # it is in, but was taken out of the arriving tally
    "same_sheet",  # a typed sheet looks like one that is in
    "unread",  # a sheet has headings that the tally does not know
]


class Conflict(NamedTuple):
    doubt: Doubt
    source: str
    ours: str  # an id, or ""
    theirs: tuple[Entry, ...]
    columns: tuple[str, ...] = ()

    def dump(self) -> list[Any]:
        return [*self[:3], [entry.dump() for entry in self.theirs], *self.columns]

    @classmethod
    def load(cls, dumped: list[Any]) -> "Conflict":
        doubt, source, ours, theirs, *columns = dumped
        if doubt not in get_args(Doubt) or bool(theirs) == (doubt == "removed_there"):
            raise ValueError(f"Not a question: {doubt!r}.")
        entries = tuple(map(Entry.load, theirs))
        return cls(doubt, str(source), str(ours), entries, tuple(map(str, columns)))


@dataclass
class Counts:
    """What became of some arriving games."""

    added: int = 0
    again: int = 0
    asked: int = 0


class Pool:
    """The games that count, the ids of those taken out, and the open questions.

    The ledger is left as it is. `changed` has each game to put in it, or None to take one out.
    """

    def __init__(
        self, ledger: Ledger, removed: Iterable[str], questions: Iterable[Conflict]
    ) -> None:
        self._ledger = ledger
        self.entries = ledger.by_id.copy()
        self.changed: dict[str, Entry | None] = {}
        self._new_ids: dict[str, list[str]] = defaultdict(list)  # by the id that each came with
        self.removed = dict.fromkeys(removed)  # these two are sets that keep their order
        self.questions = dict.fromkeys(questions)

    def take(self, batch: Batch, counts: Counts) -> None:
        if batch.unsure and batch.entries:
            self._ask(Conflict("unread", batch.source, "", batch.entries, batch.unread), counts)
            return
        arriving = self._without_seen_sheets(batch, counts)
        # A game of ours can stand for only one of a batch.
        ids = [*(entry.id for entry in arriving), *batch.removed]
        unclaimed = {given: self._kin(given) for given in {i.partition(TWIN)[0] for i in ids}}

        unmatched = []
        for theirs in arriving:
            kin = unclaimed[theirs.given_id]
            if ours := next((e for e in _likeliest(kin, theirs) if _same(e, theirs, batch)), None):
                kin.remove(ours)
                self.put(_filled_in(ours, theirs, "team", "fingerprint", "deal", "title"))
                counts.again += 1
            else:
                unmatched.append(theirs)

        taken_out = {game_id.partition(TWIN)[0] for game_id in self.removed}
        for theirs in unmatched:
            kin = unclaimed[theirs.given_id]
            if ours := next(iter(_likeliest(kin, theirs)), None):
                kin.remove(ours)
                self._ask(Conflict("differs", batch.source, ours.id, (theirs,)), counts)
            elif theirs.given_id in taken_out and batch.source:  # a code is typed on purpose
                self._ask(Conflict("removed_here", batch.source, "", (theirs,)), counts)
            else:
                self.add(theirs)
                counts.added += 1

        for game_id in batch.removed:
            if game_id not in self.entries:
                self.removed[game_id] = None
            elif any(e.id == game_id for e in unclaimed[game_id.partition(TWIN)[0]]):
                self._ask(Conflict("removed_there", batch.source, game_id, ()), counts)

    def add(self, entry: Entry) -> None:
        twins = (f"{entry.given_id}{TWIN}{number}" for number in count(2))
        game_id = entry.id
        while game_id in self.entries:
            game_id = next(twins)
        self.put(replace(entry, id=game_id))
        self._new_ids[entry.given_id].append(game_id)
        self.removed.pop(game_id, None)

    def put(self, entry: Entry) -> None:
        self.entries[entry.id] = self.changed[entry.id] = entry

    def remove(self, game_id: str) -> None:
        del self.entries[game_id]
        self.changed[game_id] = self.removed[game_id] = None

    def answers(self, question: Conflict) -> tuple[Answer, ...]:
        if question.doubt == "same_sheet":
            return ("ours", "theirs", "both") if self.new_rows(question) else ("ours", "both")
        if question.doubt == "differs":
            fingerprint = self.entries[question.ours].fingerprint
            if not fingerprint or fingerprint != question.theirs[0].fingerprint:
                return "ours", "theirs", "both"
        return "ours", "theirs"

    def new_rows(self, question: Conflict) -> list[Entry]:
        """Of a sheet that seems to have grown."""
        known = self._known_ids()
        known |= seen_before(question.theirs, known)
        return [entry for entry in question.theirs if entry.id not in known]

    def settle(self, question: Conflict, answer: Answer) -> None:
        del self.questions[question]
        if answer == "ours":
            return
        if question.doubt == "removed_there":
            self.remove(question.ours)
        elif question.doubt == "unread":
            self.take(Batch(question.theirs, question.source, is_tally=True), Counts())
        elif question.doubt == "differs" and answer == "theirs":
            (theirs,), ours = question.theirs, self.entries[question.ours]
            self.put(_filled_in(replace(theirs, id=ours.id), ours, "team", "deal"))
        else:
            only_new = question.doubt == "same_sheet" and answer == "theirs"
            for entry in self.new_rows(question) if only_new else question.theirs:
                self.add(entry)

    def review_questions(self) -> None:
        """After a change, some questions have answered themselves, and some have become others."""
        current: dict[Conflict, Conflict] = {}
        for question in filter(None, map(self._as_it_stands, self.questions)):
            current.setdefault(question._replace(source=""), question)  # two files, one question
        self.questions = dict.fromkeys(current.values())

    def _as_it_stands(self, question: Conflict) -> Conflict | None:
        if question.doubt == "unread":
            return question
        if question.doubt == "same_sheet":
            return None if any(e.id in self.entries for e in question.theirs) else question
        ours = self.entries.get(question.ours)
        if question.doubt == "removed_there":
            return question if ours else None
        (theirs,) = question.theirs
        if question.doubt == "removed_here" and theirs.id not in self.removed:
            ours = self.entries.get(theirs.id)  # it may have been brought back
        if not ours or not _likeliest([ours], theirs):
            return question._replace(doubt="removed_here", ours="")
        if ours.facts == theirs.facts:
            return None
        return question._replace(doubt="differs", ours=ours.id)

    def _ask(self, question: Conflict, counts: Counts) -> None:
        self.questions[question] = None
        counts.asked += len(question.theirs) or 1

    def _kin(self, given_id: str) -> list[Entry]:
        """Our games that came with this id, in their order."""
        old = sorted(
            (e.id for e in self._ledger.by_given_id.get(given_id, ())), key=self._ledger.place
        )
        ids = dict.fromkeys([*old, *self._new_ids.get(given_id, ())])
        return [self.entries[game_id] for game_id in ids if game_id in self.entries]

    def _known_ids(self) -> set[str]:
        return {*self.entries, *self.removed}

    def _without_seen_sheets(self, batch: Batch, counts: Counts) -> list[Entry]:
        sheets = defaultdict(list)
        for entry in batch.entries:
            if row := typed_row(entry.id):
                sheets[row.sheet].append(entry)
        known, held_back = self._known_ids() if sheets else set(), set[str]()
        opened = sheets_among(known)
        for name, sheet in sheets.items():
            seen = seen_before(sheet, known)
            if name in opened:  # the teacher has answered for this one
                counts.again += len(seen)
                held_back |= seen
            elif seen:
                self._ask(Conflict("same_sheet", batch.source, "", tuple(sheet)), counts)
                held_back |= {entry.id for entry in sheet}
        return [entry for entry in batch.entries if entry.id not in held_back]


def _filled_in(entry: Entry, other: Entry, *fields: str) -> Entry:
    return replace(entry, **{name: getattr(entry, name) or getattr(other, name) for name in fields})


def _likeliest(kin: list[Entry], theirs: Entry) -> list[Entry]:
    """Of our games with this one's id, those that it could be."""
    possible = (e for e in kin if not e.fingerprint or theirs.fingerprint in ("", e.fingerprint))
    return sorted(possible, key=lambda e: (e.fingerprint != theirs.fingerprint, e.id != theirs.id))


def _same(ours: Entry, theirs: Entry, batch: Batch) -> bool:
    if batch.is_tally:
        return ours.facts == theirs.facts
    if theirs.fingerprint:  # a saved game; whatever differs is the teacher's own correction
        return ours.fingerprint == theirs.fingerprint or ours.outcome == theirs.outcome
    two_teams = ours.team and theirs.team and ours.team.casefold() != theirs.team.casefold()
    return ours.outcome == theirs.outcome and not two_teams
