"""One game in a class's tally."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any, NamedTuple

from seasonkit.core.errors import Refusal, switch, whole_number
from seasonkit.core.i18n import _
from seasonkit.core.i18n.players import tidy_name
from seasonkit.core.spelling import tidy
from seasonkit.harvest.match.result import Result, plain
from seasonkit.harvest.rules import RULE_NAMES, Rules, dump_rules, load_rules, rule_columns

FREE = "free"  # the table played as it liked
WAYS = ("alone", "own_first", "together", FREE)
COLUMNS = ("id", "team", "strategy", "won", "picked", "planted", *RULE_NAMES)
DICE_COLUMNS = ("deal", "same_dice")
TWIN = "~"  # a second game that came with the id 7KQ2M is kept as 7KQ2M~2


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
    fingerprint: str = ""
    deal: str = ""  # as its board gave it
    title: str = ""  # what its inventor called the game

    def __post_init__(self) -> None:
        rules, picked, planted = plain(self.rules), self.picked, self.planted
        if self.strategy not in WAYS:
            raise Refusal(f"strategy must be one of {WAYS}, not {self.strategy!r}.")
        if planted is None and not rules.planting:
            planted = rules.vegetables
        if self.won:
            picked, planted = (planted if picked is None else picked), (planted or picked)
        most = rules.vegetables if planted is None else planted
        if most > rules.vegetables or not (rules.planting or most == rules.vegetables):
            raise Refusal(
                _("{planted} cannot have been planted: these gardens hold {all}.").format(
                    planted=planted, all=rules.vegetables
                )
            )
        if self.won and most == 0:
            raise Refusal(_("A game in which nothing was planted cannot beat Winter."))
        if picked is not None and (picked > most or self.won != (picked == most > 0)):
            raise Refusal(
                _(
                    "{picked} vegetables does not fit this result. Beating Winter means bringing "
                    "in all {all}. Check the count and the game."
                ).format(picked=picked, all=most)
            )
        team, title = (tidy(tidy_name(name)) for name in (self.team, self.title))  # as in a file
        vars(self).update(team=team, title=title, rules=rules, picked=picked, planted=planted)

    @property
    def given_id(self) -> str:
        """The id that it came with."""
        return self.id.partition(TWIN)[0]

    @property
    def dice(self) -> str:
        """Its deal. Saved games with one id began as one game; a tapped one is on its own."""
        return self.deal or (self.given_id if self.fingerprint else self.id)

    @property
    def outcome(self) -> tuple[object, ...]:
        return self.rules, self.won, self.picked, self.planted

    @property
    def facts(self) -> tuple[object, ...]:
        """All that a teacher sees of it."""
        return self.team, self.strategy, *self.outcome

    def row(self) -> dict[str, Any]:
        values = vars(self) | rule_columns(self.rules)
        dice = {"deal": self.dice, "same_dice": self.dice != self.id}
        return {column: values[column] for column in COLUMNS} | dice

    def dump(self) -> list[Any]:
        dumped = [*(vars(self) | {"rules": dump_rules(self.rules)}).values()]
        return dumped if self.title else dumped[: -1 if self.deal else -2]

    @classmethod
    def load(cls, dumped: list[Any]) -> "Entry":
        game_id, team, strategy, rules, won, *rest = dumped
        picked, planted = (n if n is None else whole_number("A count", n, 0) for n in rest[:2])
        result = load_rules(rules), switch("won", won), picked, planted
        return cls(str(game_id), team, strategy, *result, *map(str, rest[2:]))


class Batch(NamedTuple):
    """Entries that arrive together."""

    entries: tuple[Entry, ...]
    source: str = ""  # the file's name; none for a tap or a code
    is_tally: bool = False  # then its teams and ways of playing are a teacher's word too
    removed: tuple[str, ...] = ()  # ids of the games that were taken out of that tally
    totals: tuple[int, ...] = ()  # numbers of the rows that only add up the others
    unread: tuple[str, ...] = ()  # the headings and lines that were not used
    unsure: bool = False  # one of those may have said how the games were played


def entry_for(
    result: Result, team: str, strategy: str, fingerprint: str = "", title: str = ""
) -> Entry:
    """A game from a board, which knows any way that it saw to. The teacher knows the rest."""
    if not result.helping or strategy == "alone":
        strategy = FREE if result.helping else "alone"
    outcome = result.rules, result.won, result.picked, result.planted
    return Entry(result.id, team, result.way or strategy, *outcome, fingerprint, result.deal, title)


def digest(value: object) -> str:
    """Eight letters for some plain values. Saved tallies hold these: never change them."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:8].upper()
