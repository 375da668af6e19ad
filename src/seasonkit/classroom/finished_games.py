"""A class's finished games: the tally that fills itself, and what else is known of each game."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from itertools import count

from seasonkit.classroom.inventions import without_words
from seasonkit.classroom.parts import Parts
from seasonkit.classroom.plans import Plan
from seasonkit.classroom.roster import Roster, names
from seasonkit.core.games import games
from seasonkit.core.i18n import speaking
from seasonkit.core.i18n.animals import animals_translated
from seasonkit.core.match.base import AnyMatch
from seasonkit.core.match.series import may_be_corrected
from seasonkit.core.spelling import tidy
from seasonkit.core.types import Json
from seasonkit.harvest.match.deals import deal_named_for
from seasonkit.harvest.match.match import Match
from seasonkit.harvest.match.result import plain
from seasonkit.harvest.rules import Rules, dump_rules, load_rules
from seasonkit.tally.entries import TWIN, Entry, entry_for
from seasonkit.tally.ledger import Ledger
from seasonkit.tally.tally import HEAD, PAGE_OF_GAMES, Splice, Tally

OWN_SCREEN = "student"  # the place of a game in free play or a lesson, which its players tell apart


class LiveTally(Tally):
    """Games that arrive by themselves are not the teacher's steps, so her Undo leaves them in."""

    def receive(self, entry: Entry) -> None:
        """At the end, or in its own place, so that the steps of Undo still fit."""
        if old := self.entry(entry.id):
            at = self.ledger.place(entry.id)
            if entry != old:
                self._apply(Splice("entries", at, at + 1, [entry]))
        elif entry.id not in self.removed:
            self._apply(Splice("entries", len(self.entries), len(self.entries), [entry]))


class Results:
    """`records` has each game that was played on a device, by its id in the tally."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self.records: dict[str, Json] = parts.under("game")
        self.by_round = Counter(record["round"] for record in self.records.values())
        self.number: int = max(
            (int(name.split("/")[1]) for name in parts.stored if name.startswith("tally/")),
            default=1,
        )
        self.tally = self._load(self.number)
        self._kept: Json = {}  # its dump, as last put in the parts

    def finish(self, match: AnyMatch, place: str, way: str, team: str, facts: Json) -> None:
        """Count a game once. `place` tells it from another table's that has drawn the same id.

        Its first ending stands, as at a `Table`. Each of a pair has a copy, which is not new.
        """
        game_id = self._id_for(match, place, facts)
        rows, old = match.result_rows(), self.records.get(game_id, {})
        scores = [{name: row[name] for name in games()[match.kind].setup.scores} for row in rows]
        if old and (old["scores"] == scores or not may_be_corrected(match)):
            return
        played = {"game": match.kind, "place": place, "tally": self.number, "scores": scores}
        finished = datetime.now().isoformat(" ", "seconds")
        self._record(game_id, facts | played | {"finished": finished})
        if isinstance(match, Match) and old.get("tally", self.number) == self.number:
            with speaking("en"):  # and not in the language of whoever made the last move
                entry = entry_for(match.result(), team, way, title=facts.get("invention", ""))
                entry = self.named(replace(entry, id=game_id))
            self.tally.receive(entry)
            self.keep()

    def finishers(self, match: AnyMatch, place: str) -> list[list[str]] | None:
        """Who held each of a table's seats when this game ended. None until it has."""
        return (
            self.records.get(self._id_for(match, place, {}), {}).get("seats")
            if match.over
            else None
        )

    def named(self, entry: Entry) -> Entry:
        """With its team in the reader's language, if that is the animals who played it."""
        team = animals_translated(entry.team) if entry.id in self.records else entry.team
        return entry if team == entry.team else replace(entry, team=team)

    def keep(self) -> None:
        self._put(self.number, self.tally)

    def start_new_tally(self) -> None:
        """The old one's games stay in the class's exports and DataFrames."""
        self.number, self.tally = self.number + 1, LiveTally()
        self.chart(None)
        self.keep()

    def chart(self, rules: Rules | None) -> None:
        """The teacher's choice, for her page and the projector alike."""
        self._parts.put("charted", rules and dump_rules(rules))

    def charted_rules(self, plan: Plan) -> Rules:
        """The game that she chose, or the round's, or else the one that was finished last."""
        chosen, entries = self._parts.get("charted"), self.tally.entries
        wanted = [] if chosen is None else [load_rules(chosen)]
        wanted.append(plain(plan.harvest.board.rules))
        played = (rules for rules in wanted if rules in self.tally.ledger.totals)
        return next(played, entries[-1].rules if entries else wanted[0])

    def entries(self) -> Iterator[tuple[int, Entry]]:
        """Every harvest game that counts, with the number of its tally."""
        for number in range(1, self.number + 1):
            tally = self.tally if number == self.number else self._load(number)
            yield from ((number, self.named(entry)) for entry in tally.entries)

    def hand_over(self, giver: str, student: str, roster: Roster) -> None:
        """The giver's games become hers, and so do their rows in each tally."""
        teams: dict[str, str] = {}
        for game_id, old in list(self.records.items()):
            record = json.loads(json.dumps(old).replace(giver, student))
            if record != old:
                record["seats"] = [[*dict.fromkeys(seat)] for seat in record["seats"]]
                self._record(game_id, record)
                if not record["table"]:
                    teams[game_id] = names([roster[other] for other in record["seats"][0]])
        for number in range(1, self.number + 1) if teams else ():
            tally = self.tally if number == self.number else self._load(number)
            for entry in tally.entries:
                tally.receive(replace(entry, team=teams.get(entry.id, entry.team)))
            self._put(number, tally)

    def forget(self, student: str, roster: Roster, faces: Collection[str]) -> None:
        """Her own games go. Those that she shared or invented stay, without her or her `faces`."""
        hers = {key for key, record in self.records.items() if record.get("inventor") == student}
        titles = {tidy(self.records[game_id]["invention"]) for game_id in hers}
        for game_id in hers:
            self._record(game_id, self.records[game_id] | {"invention": "", "inventor": ""})
        if faces:
            self.chart(None)
        teams: dict[str, str | None] = {}
        for game_id, record in list(self.records.items()):
            seats = [[other for other in seat if other != student] for seat in record["seats"]]
            if seats == record["seats"]:
                continue
            if others := [roster[other] for seat in seats for other in seat]:
                place = record["place"].replace(student, "")
                self._record(game_id, record | {"seats": seats, "place": place})
                teams |= {} if record["table"] else {game_id: names(others)}
            else:
                self.by_round[self.records.pop(game_id)["round"]] -= 1
                self._parts.drop(f"game/{game_id}")
                teams[game_id] = None
        for number in range(1, self.number + 1) if teams or faces or hers else ():
            old, tally = self._load(number), LiveTally()  # without Undo, which remembers
            tally.removed = tuple(gone for gone in old.removed if teams.get(gone, "") is not None)
            named = ((entry, teams.get(entry.id, entry.team)) for entry in old.entries)
            tally.ledger = Ledger(
                [
                    replace(
                        entry,
                        team=team,
                        rules=without_words(entry.rules, faces),
                        title="" if entry.title in titles else entry.title,
                    )
                    for entry, team in named
                    if team is not None
                ]
            )
            self._put(number, tally)
        self.tally = self._load(self.number)

    def _id_for(self, match: AnyMatch, place: str, facts: Json) -> str:
        ids = (match.id if twin == 1 else f"{match.id}{TWIN}{twin}" for twin in count(1))
        return next(key for key in ids if self._is_for(key, place, facts))

    def _is_for(self, game_id: str, place: str, facts: Json) -> bool:
        if not (old := self.records.get(game_id)):
            return self.tally.entry(game_id) is None
        if place == OWN_SCREEN and old["place"].startswith(OWN_SCREEN):
            return not set(old["seats"][0]).isdisjoint(facts["seats"][0])
        return bool(old["place"] == place)

    def _record(self, game_id: str, record: Json) -> None:
        if old := self.records.get(game_id):
            self.by_round[old["round"]] -= 1
        self.by_round[record["round"]] += 1
        self.records[game_id] = record
        self._parts.put(f"game/{game_id}", record)

    def _put(self, number: int, tally: Tally) -> None:
        """Only the pages that have changed are read."""
        dumped, head = tally.dump(), f"tally/{number}"
        for name in self._parts.names_under(f"{head}/{PAGE_OF_GAMES}".rstrip("/")):
            if name.removeprefix(f"{head}/") not in dumped:
                self._parts.drop(name)
        for name, part in dumped.items():
            if part is not self._kept.get(name):
                self._parts.put(head if name == HEAD else f"{head}/{name}", part)
        self._kept = dumped

    def _load(self, number: int) -> LiveTally:
        pages = self._parts.under(f"tally/{number}/{PAGE_OF_GAMES}".rstrip("/"))
        head = self._parts.get(f"tally/{number}") or LiveTally().dump()[HEAD]
        tally = LiveTally.load({HEAD: head} | {PAGE_OF_GAMES + at: pages[at] for at in pages})
        for entry in self._brought_up_to_date(tally.entries) if head["version"] < 3 else ():
            tally.receive(entry)
        return tally

    def _brought_up_to_date(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """An older class had a game's title, and that its dice were shared, only in its record."""
        deals: dict[tuple[int, str], str] = {}
        for entry in entries:
            record, deal = self.records.get(entry.id, {}), entry.deal
            if record.get("same_dice") and entry.dice == entry.id:
                game = record["round"], record["place"].rpartition(" game ")[2]
                deal = deals.setdefault(game, deal_named_for(entry.id))
            yield replace(entry, deal=deal, title=record.get("invention", ""))
