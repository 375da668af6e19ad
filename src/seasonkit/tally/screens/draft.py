"""What the teacher has chosen and typed for one game, before it is an entry."""

from dataclasses import dataclass, replace
from typing import Any

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _
from seasonkit.harvest.match.result import read_code
from seasonkit.harvest.rules import Rules, dump_rules, load_rules
from seasonkit.tally.entries import FREE, WAYS, Entry, entry_for
from seasonkit.tally.file import read_count

TYPED = ("team", "picked", "planted", "code")


@dataclass(frozen=True)
class EntryDraft:
    rules: Rules
    way: str = FREE
    team: str = ""
    picked: str = ""
    planted: str = ""
    code: str = ""
    id: str = ""  # of the game that is being corrected

    @classmethod
    def of(cls, entry: Entry) -> "EntryDraft":
        """Counts that follow from the game and the result are left out, so either can change."""
        counts = (
            None if entry.won else entry.picked,
            entry.planted if entry.rules.planting else None,
        )
        picked, planted = ("" if count is None else str(count) for count in counts)
        return cls(entry.rules, entry.strategy, entry.team, picked, planted, id=entry.id)

    def changed(self, name: str, value: Any, games: list[Rules]) -> "EntryDraft":
        """After one field of its form has changed. `games` is the menu."""
        if name == "game":
            return replace(self, rules=replace(games[int(value)], planting=self.rules.planting))
        if name == "planting":
            return replace(self, rules=replace(self.rules, planting=value))
        if name in TYPED or (name == "way" and value in WAYS):
            return replace(self, **{name: value})
        return self

    def cleared(self) -> "EntryDraft":
        """Ready for the next table, with the menus as they were."""
        return EntryDraft(self.rules, self.way)

    def entry(self, game_id: str, won: bool) -> Entry:
        picked, planted = self._counts()
        return Entry(game_id, self.team, self.way, self.rules, won, picked, planted)

    def coded_entry(self, won: bool | None) -> Entry:
        """The code's game. Whatever else was typed or tapped must agree with it."""
        if not self.code.strip():
            raise Refusal(_("Tap a result, or type the code from the end of a game."))
        entry = entry_for(read_code(self.code), self.team, self.way)
        told = zip((won, *self._counts()), (entry.won, entry.picked, entry.planted), strict=True)
        if any(ours not in (None, coded) for ours, coded in told):
            raise Refusal(
                _(
                    "The code says “{result}”, with {picked} of {planted} brought in. Clear the "
                    "count and tap Add to use it, or clear the code."
                ).format(result=outcome_name(entry.won), picked=entry.picked, planted=entry.planted)
            )
        return entry

    def _counts(self) -> tuple[int | None, int | None]:
        planted = self.planted if self.rules.planting else ""
        return read_count(self.picked, _("the count")), read_count(planted, _("the count"))

    def dump(self) -> dict[str, Any]:
        return vars(self) | {"rules": dump_rules(self.rules)}

    @classmethod
    def load(cls, dumped: dict[str, Any]) -> "EntryDraft":
        return replace(cls(**dumped), rules=load_rules(dumped["rules"]))


def outcome_name(won: bool) -> str:
    return _("We beat Winter") if won else _("Winter came")
