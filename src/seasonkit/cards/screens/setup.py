"""A class's round of the card game: what the teacher chooses, and how its tables play."""

from dataclasses import dataclass, field, replace
from random import SystemRandom
from typing import Any, Self

from seasonkit.cards.computer import LEVELS
from seasonkit.cards.match.match import Match
from seasonkit.cards.match.settings import HOUSE_RULES, Settings
from seasonkit.cards.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from seasonkit.cards.screens.screen import CardScreen
from seasonkit.cards.screens.wording import level_name
from seasonkit.core.i18n import _, ngettext
from seasonkit.core.screens.class_table import Setup
from seasonkit.core.screens.html import Child, menu, tag, tick_box
from seasonkit.core.types import Json
from seasonkit.produce.ontario import ontario

READING_A_CALL_OUT = 7  # seconds


@dataclass(frozen=True)
class CardSetup(Setup):
    scores = ("seat", "right_pairs", "wrong_pairs", "won", "turns")

    cards: Rules = field(default_factory=lambda: Rules(3))
    level: str = "beginner"  # of the computers

    @classmethod
    def load(cls, saved: Json) -> Self:
        return super().load(saved | {"cards": Rules(**saved["cards"])})

    def form(self, *, solo: bool, one_table: bool, all_rules: bool) -> Child:
        sizes = {n: str(n) for n in range(FEWEST_PLAYERS, MOST_PLAYERS + 1)}
        return (
            not solo and menu("card_players", _("Players or teams"), sizes, self.cards.players),
            menu("level", _("Computers"), {one: level_name(one) for one in LEVELS}, self.level),
            [
                tick_box(one, _(HOUSE_RULES[one][0]), getattr(self.cards, one))
                for one in HOUSE_RULES
            ],
        )

    def changed(self, field: str, value: Any) -> Self:
        if field == "level" and str(value) in LEVELS:
            return replace(self, level=value)
        if field == "card_players":
            return replace(self, cards=replace(self.cards, players=int(value)))
        if field in HOUSE_RULES:
            return replace(self, cards=replace(self.cards, **{field: value}))
        return self

    def described(self) -> list[str]:
        chosen = (_(HOUSE_RULES[name][0]) for name in HOUSE_RULES if getattr(self.cards, name))
        return [_("Season cards"), *chosen]

    def task(self) -> str:
        return _("Lay pairs that are in season together.")

    def players(self, solo: bool) -> int:
        return 2 if solo else self.cards.players

    def stand_in(self) -> str:
        return self.level

    def deal(self, solo: bool) -> Match:
        """Never from the round's seed: another table's game would give this pile away."""
        nobody = ("",) * self.players(solo)
        settings = Settings(
            replace(self.cards, players=len(nobody)), names=nobody, computers=nobody
        )
        return Match.deal(settings, ontario(), SystemRandom())

    def progress(self, match: Match) -> tuple[int, int, str, Child]:
        left, whole = len(match.game.pile), len(match.game.deal)
        words = ngettext("{count} card left", "{count} cards left", left).format(count=left)
        return whole - left, whole, words, match.over and tag("b", _("Finished"))

    def pause(self, match: Match) -> float:
        log = match.game.log
        return READING_A_CALL_OUT if log and log[-1].verdict else CardScreen.beat / 1000
