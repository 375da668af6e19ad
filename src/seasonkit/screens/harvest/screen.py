"""The harvest board: turns each tap into a move, and keeps the finished games."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from seasonkit.errors import switch, whole_number
from seasonkit.harvest import strategies
from seasonkit.harvest.game import Game
from seasonkit.harvest.position import PASS, Move, Position
from seasonkit.harvest.rules import ANY, RULE_COLUMNS, Rules, rule_columns, rules_with
from seasonkit.harvest.strategies import Strategy
from seasonkit.i18n import _
from seasonkit.i18n.players import LONGEST_NAME
from seasonkit.matches.harvest.match import Round, Setup, at_length
from seasonkit.matches.harvest.results import Result, plain
from seasonkit.screens.core.html import Child, Html, action, sprite_styles, tag
from seasonkit.screens.core.screen import Screen, styles
from seasonkit.screens.harvest import dialogs
from seasonkit.screens.harvest import layout as view
from seasonkit.screens.harvest.news import announcement
from seasonkit.screens.harvest.pieces import SPRITES

if TYPE_CHECKING:
    import pandas as pd

COMPUTER_PAUSE_MS = 1100  # long enough for a child to follow


def play_harvest(
    rules: Rules | None = None,
    *,
    names: Sequence[str] = (),
    teams: bool = False,
    helping: bool = True,
    real_die: bool = False,
    computers: Mapping[int, str | Strategy] | None = None,
    hints: bool = False,
    meter: bool = False,
    seed: int | None = None,
    **rule_changes: Any,
) -> "HarvestBoard":
    """A harvest board that is ready to play. All of this can be changed in its settings, too.

    rules: a `harvest.Rules`; or name just what differs, as in `play_harvest(gardens=2)`.
    names: the players' or teams' names; animals by default.
    teams: remind each team to pass to its next child.
    helping: False for a no-helping round.
    real_die: children roll a real die and tap what came up.
    computers: a strategy for each player (from 0) that the computer plays: `{1: "together"}`.
    hints, meter: show the Hint button, and the chance to beat Winter. They need NumPy.
    seed: the same dice every time; fresh dice by default.
    """
    rules = plain(rules_with(rules, rule_changes))
    if isinstance(names, str) or len(names := tuple(names)) > rules.seats:
        raise ValueError(f'names must list up to {rules.seats} names, such as ["Fox", "Owl"].')
    if not isinstance(computers, Mapping | None):
        raise ValueError(f'computers must be like {{1: "together"}}, not {computers!r}.')
    known = dict(strategies.SIMPLE) | ({"best": _coached} if find_spec("numpy") else {})
    seats = [""] * rules.seats
    for player, strategy in (computers or {}).items():
        seat = whole_number("A player in computers", player, 0, rules.seats - 1)
        seats[seat] = _enrol(strategy, known)
    setup = Setup(rules, tuple(names), tuple(seats), teams, helping, real_die)
    coaching = {"hints": switch("hints", hints), "meter": switch("meter", meter)}
    dice = random.Random(None if seed is None else str(seed))
    return HarvestBoard(setup, known, coaching if find_spec("numpy") else None, dice)


def _enrol(strategy: str | Strategy, known: dict[str, Strategy]) -> str:
    """The name that a strategy goes by in the settings and in a saved game."""
    if callable(strategy):
        name = getattr(strategy, "__name__", "strategy")[: LONGEST_NAME - 4]
        while known.setdefault(name, strategy) is not strategy:
            name += "*"
        return name
    if not isinstance(strategy, str) or strategy not in known:
        raise ValueError(f"There is no strategy {strategy!r}. Use a function or one of {[*known]}.")
    return strategy


def _coached(position: Position, moves: list[Move]) -> Move:
    from seasonkit.odds.coach.advice import advise

    if position.planting:
        return strategies.together(position, moves)
    return advise(position, moves[0].crop if len({move.crop for move in moves}) == 1 else ANY)


class HarvestBoard(Screen):
    _css = styles("harvest/harvest.css") + sprite_styles(SPRITES)
    look = "sk-game sk-harvest"

    def __init__(
        self,
        setup: Setup,
        known: dict[str, Strategy],
        coaching: dict[str, bool] | None,
        dice: random.Random,
    ) -> None:
        super().__init__()
        self._strategies, self._coaching, self._dice = known, coaching, dice
        self._now = Round.start(setup)
        self._put_aside: Round | None = None  # the round before, which Undo can bring back
        self._finished: dict[str, tuple[Result, int]] = {}
        self._dialog = ""
        self._draft = setup, coaching
        self._hint: Move | None = None
        self.show()

    @property
    def game(self) -> Game:
        """The game on the board."""
        return self._now.game

    @property
    def results(self) -> "pd.DataFrame":
        """A row for each game finished on this board."""
        import pandas as pd

        rows = [
            {**vars(result), **rule_columns(result.rules)} | {"won": result.won, "turns": turns}
            for result, turns in self._finished.values()
        ]
        columns = ["id", "won", "picked", "planted", "turns", "helping"]
        return pd.DataFrame(rows, columns=[*columns, *RULE_COLUMNS])

    def spoken_name(self) -> str:
        return _("The harvest game")

    def draw(self) -> Child:
        now = self._now
        tools = view.tools(now, can_undo=bool(now.game.steps or self._put_aside))
        if self._dialog == "settings":
            return tools, dialogs.settings(self._draft[0], self._strategies, self._draft[1])
        if self._dialog == "help":
            return tools, dialogs.how_to_play(now.setup, now.game.position.planting)
        if self._dialog == "review":
            return tools, self._review()
        if now.game.over:
            can_chart = all(find_spec(library) for library in ("pandas", "matplotlib"))
            return tools, view.ending(now, can_review=can_chart and now.game.planted > 0)
        return tools, view.in_play(now, self._coaches("hints"), self._hint, self._meter())

    def next_by_itself(self) -> tuple[int, str] | None:
        waiting = self._now.computer and not self._dialog
        return (COMPUTER_PAUSE_MS, action("computer")) if waiting else None

    def do_roll(self) -> None:
        self._move_to(self._now.roll(self._dice.choice(self.game.rules.die)))

    def do_face(self, face: str) -> None:
        self._move_to(self._now.roll(face))

    def do_pick(self, garden: int, crop: str) -> None:
        self._move_to(self._now.play(Move(garden, crop)))

    def do_pass(self) -> None:
        self._move_to(self._now.play(PASS))

    def do_computer(self) -> None:
        now = self._now
        if now.game.roll is None:
            self.do_roll()
        else:
            strategy = self._strategies[now.computer if now.setup.helping else "alone"]
            self._move_to(now.play(strategies.choose(strategy, now.game.position, now.game.roll)))

    def do_hint(self) -> None:
        self._hint = _coached(self.game.position, self.game.moves)
        self.say(view.hint_text(self._now, self._hint))

    def do_undo(self) -> None:
        self._finished.pop(self._now.id, None)
        earlier = self._now.undone()
        if earlier is None:
            earlier, self._put_aside = self._put_aside, None
        self._move_to(earlier or replace(self._now, game=Game.start(self.game.rules)))

    def do_again(self) -> None:
        self._begin(Round.start(self._now.setup))

    def do_same_dice(self, helping: str = "") -> None:
        setup = self._now.setup
        self._begin(self._now.same_dice(replace(setup, helping=True) if helping else setup))

    def do_length(self, length: str) -> None:
        rules = at_length(self.game.rules, length)
        self._begin(Round.start(replace(self._now.setup, rules=rules)))

    def do_dialog(self, dialog: str) -> None:
        self._dialog = "" if dialog == self._dialog else dialog
        self._draft = self._now.setup, self._coaching

    def do_draft(self, form: dict[str, Any]) -> None:
        coaching = self._coaching and {name: form[name] for name in self._coaching}
        self._draft = dialogs.read_settings(self._draft[0], form), coaching

    def do_settle(self, form: dict[str, Any]) -> None:
        self.do_draft(form)
        (setup, self._coaching), old = self._draft, self._now.setup
        if (setup.rules, setup.helping) == (plain(old.rules), old.helping):
            self._move_to(replace(self._now, setup=setup))
        else:
            self._begin(Round.start(setup))

    def do_save(self) -> None:
        self.download(f"harvest-{self._now.id}.json", self._now.to_file())

    def do_open(self, files: list[tuple[str, bytes]]) -> None:
        loaded = Round.from_file(files[0][1])
        # A file holds a strategy's name, never its code.
        computers = loaded.setup.computers
        if missing := sorted(set(computers) - {"", *self._strategies}):
            stand_ins = tuple("together" if name in missing else name for name in computers)
            loaded = replace(loaded, setup=replace(loaded.setup, computers=stand_ins))
            self.warn(
                _(
                    "This board does not have the strategy {name}, "
                    "so the computer will finish one garden at a time."
                ).format(name=", ".join(missing))
            )
        self._begin(loaded)

    def _begin(self, fresh: Round) -> None:
        if self.game.steps:
            self._put_aside = self._now
        self._move_to(fresh)

    def _move_to(self, now: Round) -> None:
        self._now, self._hint, self._dialog = now, None, ""
        if now.game.over:
            self._finished[now.id] = now.result(), now.game.turns
        self.say(announcement(now))

    def _coaches(self, how: str) -> bool:
        """The coach knows the harvest phase, and counts on neighbours helping."""
        able = self._now.setup.helping and not self.game.position.planting
        return able and self._coaching is not None and self._coaching[how]

    def _meter(self) -> Html | None:
        if not self._coaches("meter"):
            return None
        from seasonkit.odds.coach.advice import outlook

        return view.meter(*outlook(self.game.position, self.game.roll))

    def _review(self) -> Html:
        from seasonkit import charts, harvest

        image = Html(charts.chance_by_turn(harvest.review(self.game)).img())
        return tag("div.sk-dialog.review", image, tag("div.sk-buttons", dialogs.back_button()))
