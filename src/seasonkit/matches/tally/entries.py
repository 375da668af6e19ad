"""A class's results: one entry a game, each counted once."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from seasonkit.harvest.rules import OLD_NAMES, RULE_NAMES, Rules, rule_columns
from seasonkit.i18n import _
from seasonkit.matches.harvest.results import Result, plain

FREE = "free"  # the table played as it liked
WAYS = ("alone", "own_first", "together", FREE)
COLUMNS = ("id", "team", "strategy", "won", "picked", "planted", *RULE_NAMES)


@dataclass(frozen=True)
class Entry:
    """One game. A count is None where the table did not give it."""

    id: str
    team: str
    strategy: str
    rules: Rules
    won: bool
    picked: int | None = None
    planted: int | None = None

    def __post_init__(self) -> None:
        rules, picked, planted = plain(self.rules), self.picked, self.planted
        if planted is None and not rules.planting:
            planted = rules.vegetables
        if self.won:
            picked, planted = (planted if picked is None else picked), (planted or picked)
        most = rules.vegetables if planted is None else planted
        if most > rules.vegetables or not (rules.planting or most == rules.vegetables):
            raise ValueError(
                _("{planted} cannot have been planted: these gardens hold {all}.").format(
                    planted=planted, all=rules.vegetables
                )
            )
        if picked is not None and (picked > most or self.won != (picked == most > 0)):
            raise ValueError(
                _(
                    "{picked} vegetables does not fit this result. Beating Winter means bringing "
                    "in all {all}. Check the count and the game."
                ).format(picked=picked, all=most)
            )
        vars(self).update(rules=rules, picked=picked, planted=planted)

    def row(self) -> dict[str, Any]:
        values = vars(self) | rule_columns(self.rules)
        return {column: values[column] for column in (*COLUMNS, *OLD_NAMES)}


def entry_for(result: Result, team: str, strategy: str) -> Entry:
    """A game from a board. It knows if it was a no-helping round; the teacher knows the rest."""
    if not result.helping or strategy == "alone":
        strategy = FREE if result.helping else "alone"
    return Entry(result.id, team, strategy, result.rules, result.won, result.picked, result.planted)


def pooled(entries: Iterable[Entry], more: Iterable[Entry]) -> tuple[Entry, ...]:
    """Both lots. A game that is already in keeps its place and labels, and takes the new result."""
    by_id = {entry.id: entry for entry in entries}
    for entry in more:
        old = by_id.get(entry.id, entry)
        by_id[entry.id] = replace(entry, team=old.team or entry.team, strategy=old.strategy)
    return tuple(by_id.values())
