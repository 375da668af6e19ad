"""A class's round of the harvest game: what the teacher chooses, and how its tables play."""

from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, Self

from seasonkit.core.i18n import _
from seasonkit.core.screens.class_table import Setup, choice
from seasonkit.core.screens.html import Child, action, button, menu, sprite, tag, tick_box
from seasonkit.core.types import Json
from seasonkit.harvest.match.deals import SeededDice
from seasonkit.harvest.match.match import Match
from seasonkit.harvest.match.settings import LENGTHS, OPTIONS, Settings, at_length
from seasonkit.harvest.match.wording import WAYS, game_name, strategy_name
from seasonkit.harvest.rules import RULE_NAMES
from seasonkit.harvest.screens.dialogs import option_control
from seasonkit.harvest.screens.faces import whole_die
from seasonkit.harvest.screens.layout import length_face
from seasonkit.harvest.screens.screen import COMPUTER_PAUSE_MS

_RULES = [name for name in OPTIONS if name in RULE_NAMES]


@dataclass(frozen=True)
class BoardSetup(Setup):
    scores = ("won", "picked", "planted", "turns")
    solo_holds_all = True

    board: Settings = field(default_factory=Settings)
    way: str = "free"
    same_dice: bool = False
    inventor: str = ""  # the student whose game `board` is

    @classmethod
    def load(cls, saved: Json) -> Self:
        return super().load(saved | {"board": Settings.load(saved["board"])})

    def without_invention(self) -> Self:
        return replace(self, board=Settings(), inventor="") if self.inventor else self

    def form(self, *, solo: bool, one_table: bool, all_rules: bool) -> Child:
        rules, lengths = self.board.rules, []
        for length in LENGTHS:
            offered = at_length(self.without_invention().board.rules, length)
            face = tag("span", length_face(length, offered))
            lengths.append(choice("length", length, offered == rules and not self.inventor, face))
        more = button(action("all_rules"), _("More rules"), aria_expanded=str(all_rules).lower())
        luck = _(
            "Every table then has the same luck, so the tally has only one game’s worth of it."
        )
        return (
            tag("div.choices", lengths),
            self.inventor and tag("p.invented", tag("b", self.board.title), whole_die(rules)),
            menu("way", _("Way to play"), {way: strategy_name(way) for way in WAYS}, self.way),
            not one_table and tick_box("same_dice", _("Same dice for all"), self.same_dice),
            not one_table and self.same_dice and tag("p.sk-small", luck),
            tag("div.row", more, not self.inventor and tag("p.sk-small", game_name(rules))),
            all_rules and [option_control(self.board, name) for name in _RULES],
        )

    def changed(self, field: str, value: Any) -> Self:
        if field == "way" and str(value) in WAYS:
            return replace(self, way=value)
        if field == "same_dice":
            return replace(self, same_dice=bool(value))
        if field == "length" and str(value) in LENGTHS:
            board = self.without_invention().board
            board = replace(board, rules=at_length(board.rules, value))
            return replace(self, board=board, inventor="")
        return replace(self, board=self.board.changed(field, value)) if field in _RULES else self

    def described(self) -> list[str]:
        game = self.board.title or game_name(self.board.rules)
        return [game, strategy_name(self.way), *[_("Same dice")] * self.same_dice]

    def task(self) -> str:
        return _(WAYS[self.way])

    def players(self, solo: bool) -> int:
        return self.board.rules.seats

    def stand_in(self) -> str:
        return self._guided or "own_first"

    def deal(self, solo: bool) -> Match:
        return Match(replace(self.board, helping=True, way=self._guided), Random())

    def prepare(self, match: Match, seed: str, table: int, game: int) -> None:
        """Each roll has a seed of its own, so the same dice stay the same across a restart."""
        if match.settings.way != self._guided:  # an older match does not know its way
            match.settings = replace(match.settings, way=self._guided)
        dice, table = (SeededDice, 0) if self.same_dice else (Random, table)
        match.rng = dice(f"{seed} {table} {game} {match.view(None).rolls}")

    def facts(self) -> Json:
        invented = {"invention": self.board.title, "inventor": self.inventor}
        return {"same_dice": self.same_dice, **(invented if self.inventor else {})}

    def progress(self, match: Match) -> tuple[int, int, str, Child]:
        game = match.game
        planting = game.position.planting and not game.over
        done, whole = (
            (game.planted, game.rules.vegetables) if planting else (game.picked, game.planted)
        )
        text = _("{count} of {all} planted") if planting else _("{count} of {all} picked")
        weather = f"{game.position.winter} / {game.rules.winter_pieces}"
        more: Child = sprite("leaf" if planting else "snowflake"), weather
        if game.over:
            more = tag("b", _("We beat Winter") if game.won else _("Winter came"))
        return done, whole, text.format(count=done, all=whole), more

    def pause(self, match: Match) -> float:
        return COMPUTER_PAUSE_MS / 1000

    @property
    def _guided(self) -> str:
        return "" if self.way == "free" else self.way
