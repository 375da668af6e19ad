"""The card table on one device: shows a seat's view, and turns taps into moves."""

from functools import lru_cache, partial
from random import Random
from typing import TYPE_CHECKING, Any

from seasonkit.cards.deck import build_deck
from seasonkit.cards.match.match import Match
from seasonkit.cards.match.settings import Settings
from seasonkit.cards.moves import Move
from seasonkit.cards.rules import Rules
from seasonkit.cards.scores import COLUMNS
from seasonkit.cards.screens import choices, ending, help, public
from seasonkit.cards.screens.form import SettingsForm
from seasonkit.cards.screens.hand_screen import HandScreen
from seasonkit.cards.screens.public import Panel
from seasonkit.cards.screens.sitting import Device
from seasonkit.cards.student import Player
from seasonkit.core.i18n import _, language
from seasonkit.core.match.series import Table
from seasonkit.core.screens import notices
from seasonkit.core.screens.html import Child, action, button, tag
from seasonkit.core.screens.screen import Host
from seasonkit.core.screens.toolbar import game_tools, toolbar, undo_tool
from seasonkit.core.types import Json
from seasonkit.produce.calendar import Calendar
from seasonkit.produce.errors import ProduceError
from seasonkit.produce.ontario import ontario

if TYPE_CHECKING:
    import pandas as pd


class CardScreen(HandScreen):
    beat = 1800  # milliseconds that each of a computer's moves stays on show

    def __init__(
        self,
        host: Host,
        settings: Settings | None = None,
        calendar: Calendar | None = None,
        seed: int | None = None,
        own_players: tuple[Player | None, ...] = (),
    ) -> None:
        super().__init__(host)
        self._own_players = own_players  # they take the computers' seats, in any game here
        self.calendar = calendar or ontario()  # for the next deal
        self._first = settings or Settings.seated()
        match = Match.deal(self._first, self.calendar, Random(seed))
        self.table = Table(match, seeded=seed is not None)
        self._device, self._form = Device(self.table), SettingsForm()
        self._new_calendar = False  # it has changed since this game was dealt
        self._dialog: str | None = None
        self._arrive()

    @property
    def results(self) -> "pd.DataFrame":
        """A row for each player of each finished game."""
        import pandas as pd

        return pd.DataFrame(self.table.results, columns=COLUMNS)

    def follow(self, calendar: Calendar) -> None:
        """Use another calendar. A game in play keeps its cards, and a new one is offered."""
        self.calendar, self._new_calendar = calendar, True
        if self.table.match.last_choice < 0 and not self._why_no_deck():
            self.do_again()

    def summary(self) -> str:
        match = self.table.match
        begun = match.last_choice >= 0 or self.table.can_bring_back or match.settings != self._first
        return public.summary(self.sitting, self.table.games_finished) if begun else ""

    def dump(self) -> Json:
        form = {"fields": self._form.fields, "open": self._dialog == "settings"}
        shown = {"paused": self._device.paused, "new_calendar": self._new_calendar, "form": form}
        return self.table.dump() | {"shown": shown}

    def restore(self, parts: Json) -> None:
        shown = parts["shown"]
        self.table.restore(parts)
        self._arrive(paused=shown["paused"])
        self._form.fields |= shown["form"]["fields"]
        self._new_calendar = shown["new_calendar"]
        self._dialog = "settings" if shown["form"]["open"] else None

    def cover(self) -> None:
        self._device.lower_curtain()
        if self._device.sitting.view.seat != self.sitting.view.seat:
            self.sitting, self._selections = self._device.sitting, []
            self._announce()

    def next_by_itself(self) -> tuple[int, str] | None:
        if self._dialog or self.sitting.scene != "watch" or self.sitting.waits_for_tap:
            return None
        return self.beat, action("go_on")

    def draw(self) -> Child:
        can_undo = not self._dialog and bool(self._selections or self.table.can_undo)
        tools = toolbar(undo_tool(can_undo), game_tools())
        return tools, tag("div.room", self._body()), self._calendar_bar()

    def do_lift_curtain(self) -> None:
        self._device.lift_curtain()
        self._moved()

    def do_go_on(self) -> None:
        try:
            self._device.go_on()
        finally:  # a student's player may raise after a pause has ended
            self._moved()

    def do_undo(self) -> None:
        if self._selections:
            self._selections.pop()
            self._announce()
        else:
            self.table.undo(self.table.match.undoer, self.sitting.view.version)
            self._arrive()

    def do_again(self) -> None:
        if self._new_calendar and not self._why_no_deck():
            self._form.fill(self.table.match.settings)
            self.do_new_game()
        else:
            self.table.begin(self.table.match.again())
            self._arrive()

    def do_keep_cards(self) -> None:
        self._new_calendar = False

    def do_dialog(self, dialog: str | None) -> None:
        match = self.table.match
        if self._dialog == "settings":  # typed names need no new game
            match.rename(self._form.names_for(match.settings))
            self.sitting = self._device.sitting
        self._dialog = None if dialog == self._dialog else dialog
        if self._dialog:
            self.host.say(_("How to play") if dialog == "help" else _("Settings"))
        else:
            self._form.fill(match.settings)
            self._announce()

    def do_draft(self, fields: dict[str, Any]) -> None:
        for field, value in fields.items():
            self._form.change(field, value)

    def do_new_game(self) -> None:
        settings = self._form.settings(self.calendar)
        self.table.begin(
            Match.deal(settings, self.calendar, self.table.rng), keep_old=bool(self._dialog)
        )
        self._new_calendar = False
        self._arrive()

    def do_save(self) -> None:
        match = self.table.match
        self.host.download(f"season-cards-{match.id[:6]}.json", match.to_file())
        if not match.over and any(map(match.settings.own_player, match.settings.robots)):
            self.host.warn(
                _("The game is saved without your code. At another table, Robot takes its seat.")
            )

    def do_open(self, files: list[tuple[str, bytes]]) -> None:
        self.host.work(partial(Match.from_file, files[0][1]), self._open)

    def _open(self, match: Match) -> None:
        self.table.open(match)
        self._arrive()

    def _body(self) -> Child:
        if self._dialog == "help":
            return help.help_dialog()
        if self._dialog == "settings":
            return self._form.draw(self.calendar)
        if self.sitting.scene == "ending":
            return ending.ending(self.sitting, self._page)
        return public.laid_out(self.sitting, self._panel())

    def _panel(self) -> Panel:
        sitting = self.sitting
        if sitting.scene == "choose":
            return choices.choose(sitting, self._selection)
        if sitting.scene == "curtain":
            return public.curtain(sitting)
        if sitting.paused and (verdict := sitting.view.log[-1].verdict):
            return public.verdict(sitting, verdict)
        return public.watch(sitting)._replace(hand=choices.hand(sitting))

    def _calendar_bar(self) -> Child:
        if not self._new_calendar or self._dialog:
            return None
        region, problem = self.calendar.region_label(), self._why_no_deck()
        news = _("This game keeps its own cards. The calendar is now: {region}.").format(
            region=region
        )
        deal = not problem and button(action("again"), _("New game"), look="sk-tool")
        return notices.bar(f"{news} {problem}".strip(), deal, close=action("keep_cards"))

    def _why_no_deck(self) -> str:
        form = SettingsForm()
        form.fill(self.table.match.settings)
        return _deck_problem(self.calendar, form.settings(self.calendar).rules, language())

    def _play(self, move: Move) -> None:
        self._device.play(move, self.sitting.view)
        self._moved()

    def _arrive(self, *, paused: bool = False) -> None:
        self.table.match.seat_own_players(self._own_players)
        self._device.arrive(paused=paused)
        self._form.fill(self.table.match.settings)
        self._moved()

    def _moved(self) -> None:
        self.sitting, self._page = self._device.sitting, 0
        self._dialog = None
        self._selections = []
        self._announce()


@lru_cache(maxsize=16)  # it is asked at every drawing, and a long calendar is slow to sort
def _deck_problem(calendar: Calendar, rules: Rules, _language: str) -> str:
    try:
        build_deck(calendar, rules)
    except ProduceError as error:
        return str(error)
    return ""
