"""What `enter_tournament` records: her code, which is never run, and its table of choices.

The table is solved again wherever it is marked, by the lesson's rules and never by a file's.
"""

import json
from dataclasses import dataclass
from functools import lru_cache

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _, percent
from seasonkit.harvest.rules import load_rules
from seasonkit.questions.entries import Entry, Others
from seasonkit.questions.kinds.code import Code
from seasonkit.questions.marks import RIGHT, WRONG, Mark


@dataclass(frozen=True, kw_only=True)
class TournamentEntry(Code):
    kind = "tournament"

    rules: str = ""  # as JSON. There are none in a handed-in file, or if one of them is Python
    goal: float = 0

    def mark_for(self, chance: float) -> Mark:
        wins = _("Entered. Its exact chance of winning is {chance}.")
        wins = wins.format(chance=percent(chance, 1))
        if round(chance, 3) < round(self.goal, 3):  # as she reads them
            goal = _("{found} The goal is {goal}.").format(found=wins, goal=percent(self.goal, 1))
            return Mark(WRONG, goal)
        reached = _("{found} You reached the goal.").format(found=wins)
        return Mark(RIGHT, reached if self.goal else wins)

    def is_as_recorded(self, entry: Entry) -> bool:
        return not self.rules

    def _mark(self, entry: Entry, others: Others) -> Mark:
        if self.is_as_recorded(entry):
            return super()._mark(entry, others)
        if "game" not in entry:
            return Mark(WRONG, entry.get("said", ""))
        try:
            return self.mark_for(self._chance(entry))
        except Refusal as problem:
            return Mark(WRONG, str(problem))

    def glimpse(self, entry: Entry) -> str:
        if not (entry and self.rules):
            return self.in_words(entry)
        try:
            return percent(self._chance(entry), 1) if "game" in entry else _("No entry")
        except Refusal:
            return _("No entry")

    def _chance(self, entry: Entry) -> float:
        table = (pair for pair in entry.items() if pair[0].startswith(("game", "table")))
        return _solved(self.rules, tuple(table))


@lru_cache(maxsize=1000)
def _solved(rules: str, fields: tuple[tuple[str, str], ...]) -> float:
    # These load NumPy, which the other questions do without.
    from seasonkit.harvest.odds.tables.handed_in import legal_play
    from seasonkit.harvest.odds.tables.small_game import small_game

    game = small_game(load_rules(json.loads(rules)))
    return game.chance(legal_play(dict(fields), game))
