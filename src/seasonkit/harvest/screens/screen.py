"""The harvest board on one device, which holds every person's seat."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _
from seasonkit.core.match.series import Table
from seasonkit.core.screens.html import Child, action, tag
from seasonkit.core.screens.screen import Host, Screen
from seasonkit.core.screens.slow import Slow
from seasonkit.core.screens.styles import styles
from seasonkit.core.types import Json
from seasonkit.harvest import strategies
from seasonkit.harvest.game import Game, Step
from seasonkit.harvest.match.deals import SeededDice
from seasonkit.harvest.match.match import ROLL, Match, SeatView
from seasonkit.harvest.match.record import AbsentRule
from seasonkit.harvest.match.settings import Settings, at_length
from seasonkit.harvest.position import PASS, Move
from seasonkit.harvest.rules import RULE_NAMES, Rules
from seasonkit.harvest.screens import coach, dialogs, layout, news
from seasonkit.harvest.screens.pieces import SPRITES, picture_graph
from seasonkit.harvest.strategies import Strategy

if TYPE_CHECKING:
    import pandas as pd

COMPUTER_PAUSE_MS = 1100  # long enough for a child to follow
BEST = "best"  # the computer that asks the coach
BUILT_IN = (*strategies.SIMPLE, *[BEST] * coach.HAS_COACH)
SHEETS = [
    f"harvest/screens/{part}.css"
    for part in ("faces", "board", "ending", "dialogs", "tablet", "phone")
]


class HarvestScreen(Screen):
    css = styles(*SHEETS, sprites=SPRITES)
    look = "sk-game sk-harvest"

    def __init__(
        self,
        host: Host,
        settings: Settings | None = None,
        own_strategies: Mapping[str, Strategy] | None = None,
        seed: int | None = None,
        *,
        start: Game | None = None,
        counting: bool = False,
        inventor: Callable[[Settings], None] | None = None,
    ) -> None:
        """An `inventor` owns the game on the board, and is told its settings after each change."""
        super().__init__(host)
        self._inventor = inventor
        rng = Random() if seed is None else SeededDice(str(seed))
        self._first = settings or Settings()
        self.table = Table(Match(self._first, rng, start), seeded=seed is not None)
        self._own = dict(own_strategies or {})
        self._counting = counting  # a finished game's counts wait until they are asked for
        self._counted = ""  # the game whose counts have been shown
        self._dialog = ""
        self._form = dialogs.SettingsForm(self._match.settings)
        self._review: coach.Review | None = None
        self._hint_for: int | None = None  # the version at which a hint was asked for
        self._advice, self._chance = Slow(host, coach.advice), Slow(host, coach.chance_now)
        self._drawn = self._view()  # taps are made on this

    @property
    def game(self) -> Game:
        """The game on the board."""
        return self._match.game

    @property
    def results(self) -> "pd.DataFrame":
        """A row for each game finished on this board, with `for_tally` if any is not."""
        import pandas as pd

        columns = ["id", "won", "picked", "planted", "turns", "helping", *RULE_NAMES]
        rows = [{"deal": row["id"], "same_dice": False} | row for row in self.table.results]
        table = pd.DataFrame(rows, columns=[*columns, "deal", "same_dice"])
        fair = [row.get("for_tally", True) for row in rows]
        return table if all(fair) else table.assign(for_tally=fair)

    def spoken_name(self) -> str:
        return _("The harvest game")

    def summary(self) -> str:
        table = self.table
        begun = self._played or table.results or table.can_bring_back
        if not (begun or self._chosen != self._first):
            return ""
        return news.summary(self._view(), table.games_finished)

    def recalled(self) -> Child:
        counted = self.game.over and not self._uncounted
        return self._played and tag("div.sk-harvest", picture_graph(self.game, "", counted=counted))

    def dump(self) -> Json:
        return self.table.dump() | {"form": self._form.settings.dump() if self._editing else None}

    def restore(self, parts: Json) -> None:
        self.table.restore(parts)
        self._find_rule()
        if not self.game.steps:
            self._match.settings = self._own_way(self._match.settings)
        if form := parts["form"]:
            chosen = Settings.load(form).with_rule(self.game.rules.after_turn)
            self._dialog, self._form = "settings", dialogs.SettingsForm(chosen)

    def draw(self) -> Child:
        view = self._drawn = self._view()
        tools = layout.tools(
            view,
            self.table.can_undo,
            with_lengths=not self._inventor,
            chosen_start=bool(self._match.start),
        )
        return tools, self._body(view)

    def next_by_itself(self) -> tuple[int, str] | None:
        if self._dialog == "review" and self._review and self._review.wants_more:
            return 0, action("review_more")
        view = self._drawn
        thinking = self._coach_is_playing(view) and not self._advised(view)
        ready = view.computer and not (self._dialog or thinking)
        return (COMPUTER_PAUSE_MS, action("computer")) if ready else None

    def set_up(self, rules: Rules, title: str, helping: bool) -> None:
        """Put this game on the board, for the same players. One that is there already goes on."""
        self._close_dialog()
        settings = replace(self._match.settings, rules=rules, title=title, helping=helping, way="")
        if settings.same_game(self._match.settings):
            self._match.change_settings(settings)
        else:
            self._begin(Match(settings, self.table.rng))

    def do_roll(self) -> None:
        self._play(ROLL)

    def do_face(self, face: str) -> None:
        self._play(face)

    def do_pick(self, garden: int, crop: str) -> None:
        self._play(Move(garden, crop))

    def do_pass(self) -> None:
        self._play(PASS)

    def do_computer(self) -> None:
        view = self._drawn
        known: dict[str, Any] = {BEST: lambda *_position: self._advised(view)}
        self._match.strategies = strategies.SIMPLE | known | self._own
        self._match.play_automatic(view.version)
        self._moved()

    def do_hint(self) -> None:
        self._hint_for = self._drawn.version

    def do_retry(self) -> None:
        self._advice.retry()
        if self._review:
            self._review.chart.retry()

    def do_review_more(self) -> None:
        if self._review:
            self._review.more()

    def do_undo(self) -> None:
        self._close_dialog()
        self.table.undo(self._match.undoer, self._match.version)
        self._find_rule()
        self._moved()

    def do_counts(self) -> None:
        if self.game.over:
            self._counted = self._match.id
            self._moved()

    def do_again(self) -> None:
        self._begin(self._match.again(self._own_rule(self._own_way(self._match.settings))))

    def do_same_dice(self, helping: str = "") -> None:
        settings = self._own_rule(self._own_way(self._match.settings))
        self._begin(
            self._match.with_same_dice(replace(settings, helping=True) if helping else settings)
        )

    def do_length(self, length: str) -> None:
        settings = replace(self._chosen, rules=at_length(self._chosen.rules, length), title="")
        self._settle(settings, whole_game=True)

    def do_dialog(self, dialog: str) -> None:
        opening = "" if dialog == self._dialog else dialog
        self._close_dialog()
        self._dialog, self._form = opening, dialogs.SettingsForm(self._match.settings)
        self._review = coach.Review(self.host, self._drawn) if opening == "review" else None

    def do_draft(self, fields: dict[str, Any]) -> None:
        for field, value in fields.items():
            self._form.change(field, value)

    def do_settle(self) -> None:
        self._settle(self._form.settings)

    def do_cancel(self) -> None:
        self._dialog = ""

    def do_save(self) -> None:
        if self.game.rules.after_turn is not None:
            raise Refusal(
                _(
                    "This game’s rule is Python, and a saved game never holds code. "
                    'A board made with keep="my game" carries on by itself another day.'
                )
            )
        self.host.download(f"harvest-{self._match.id}.json", self._match.to_file())

    def do_open(self, files: list[tuple[str, bytes]]) -> None:
        self.host.work(partial(Match.from_file, files[0][1]), self._open)

    @property
    def _match(self) -> Match:
        return self.table.match

    @property
    def _played(self) -> bool:
        """Has anyone moved on this board? A chosen start may come with steps."""
        return any(mover is not None for mover in self._match.movers)

    @property
    def _uncounted(self) -> bool:
        return self._counting and self.game.over and self._counted != self._match.id

    @property
    def _editing(self) -> bool:
        return self._dialog == "settings"

    @property
    def _chosen(self) -> Settings:
        return self._form.settings if self._editing else self._match.settings

    def _own_way(self, settings: Settings) -> Settings:
        """A board that was made for one way goes back to it, whatever has been opened on it."""
        return replace(settings, way=self._first.way or settings.way)

    def _own_rule(self, settings: Settings) -> Settings:
        """A new game has this board's house rule, or none if the board has none."""
        rule = self._first.rules.after_turn
        if settings.rules.planting or settings.rules.after_turn is rule:
            return settings
        computers = tuple("together" if name == BEST else name for name in settings.computers)
        return replace(settings.with_rule(rule), computers=computers)

    def _find_rule(self) -> None:
        """A stored game names its rule. It goes on with the cell's function, edited or not."""
        rule = self._first.rules.after_turn
        if rule is not None and isinstance(self.game.rules.after_turn, AbsentRule):
            self._match.give_rule(rule)

    def _view(self) -> SeatView:
        return self._match.view(self._match.mover)

    def _body(self, view: SeatView) -> Child:
        game, settings = view.game, view.settings
        usual = game.rules.after_turn is None  # the coach knows no house rule
        if self._editing:
            built_in = BUILT_IN if usual else strategies.SIMPLE
            return self._form.draw([*built_in, *self._own], coach.HAS_COACH)
        if self._dialog == "help":
            return dialogs.how_to_play(settings, game.position.planting)
        if self._dialog == "review" and self._review:
            return self._review.draw()
        if self._uncounted:
            return layout.to_count(view)
        if game.over:
            can_review = coach.CAN_REVIEW and usual and game.planted > 0
            return layout.ending(view, can_review, in_lesson=self._counting)
        # The coach knows the harvest phase, and counts on neighbours helping as it advises.
        free = settings.helping and not settings.way
        coached = coach.HAS_COACH and usual and free and not game.position.planting
        asked = coached and self._hint_for == view.version
        hint = self._advised(view) if asked else None
        if hint:
            self.host.say(layout.hint_text(view, hint))
        waiting = (asked or self._coach_is_playing(view)) and not self._advised(view)
        return layout.in_play(
            view,
            offer_hint=coached and settings.hints and not asked,
            hint=hint,
            note=waiting and self._advice.note(),
            odds=coach.meter(self._chance, game)
            if coached and settings.meter
            else layout.way_of_playing(settings.way),
        )

    def _coach_is_playing(self, view: SeatView) -> bool:
        return view.computer == BEST and view.settings.helping and view.game.roll is not None

    def _advised(self, view: SeatView) -> Move | None:
        game = view.game
        return self._advice.get(game.position, game.roll, game.to_do.picks) if game.to_do else None

    def _play(self, move: Step) -> None:
        self._match.play(self._drawn.seat, move, self._drawn.version)
        self._moved()

    def _close_dialog(self) -> None:
        """Only Cancel throws away what was typed, and only Done or a length starts a new game."""
        if self._editing:
            now = self._match.settings
            self._match.change_settings(
                replace(self._form.settings, rules=now.rules, helping=now.helping)
            )
        self._dialog = ""

    def _settle(self, settings: Settings, *, whole_game: bool = False) -> None:
        self._close_dialog()
        if whole_game and self._match.start:
            self._begin(Match(self._own_rule(settings), self.table.rng))
        elif settings.same_game(self._match.settings):
            self._moved()
        else:
            self._begin(self._match.again(self._own_rule(settings)))

    def _open(self, match: Match) -> None:
        self._close_dialog()
        here, saved = self._match.settings, match.settings
        # A file holds a strategy's name, never its code.
        missing = sorted(set(saved.computers) - {"", *BUILT_IN, *self._own})
        computers = tuple("together" if name in missing else name for name in saved.computers)
        hints, meter = here.hints or saved.hints, here.meter or saved.meter
        match.change_settings(replace(saved, computers=computers, hints=hints, meter=meter))
        if missing:
            stand_in = _(
                "This board does not have the strategy {name}, "
                "so the computer will finish one garden at a time."
            )
            self.host.warn(stand_in.format(name=", ".join(missing)))
        self.table.open(match)
        self._find_rule()
        self._moved()

    def _begin(self, match: Match) -> None:
        self.table.begin(match)
        self._moved()

    def _moved(self) -> None:
        self._dialog = ""
        if self._inventor:
            self._inventor(self._match.settings)
        to_do = _("Count the bright pictures. How many did we pick?")
        self.host.say(to_do if self._uncounted else news.announcement(self._view()))
