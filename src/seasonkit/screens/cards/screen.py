"""The card table: shows a game and turns taps into moves."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, Any

from seasonkit.cards.moves import Ask, CallOut, Give, Keep, Lay, Move
from seasonkit.cards.results import COLUMNS, result_rows
from seasonkit.errors import whole_number
from seasonkit.i18n import _
from seasonkit.matches.cards.match import Match
from seasonkit.produce import Produce, as_calendar
from seasonkit.produce.calendar import Calendar
from seasonkit.produce.months import month_name
from seasonkit.screens.cards import choices as card_choices
from seasonkit.screens.cards import ending as card_ending
from seasonkit.screens.cards import help as card_help
from seasonkit.screens.cards import public as card_public
from seasonkit.screens.cards.choices import Selection
from seasonkit.screens.cards.faces import SPRITES
from seasonkit.screens.cards.public import Panel
from seasonkit.screens.cards.settings import Settings, settings_dialog
from seasonkit.screens.cards.sitting import Sitting
from seasonkit.screens.core.html import Child, action, sprite_styles, tag
from seasonkit.screens.core.screen import Screen, styles
from seasonkit.screens.core.toolbar import open_tool, tool, toolbar

if TYPE_CHECKING:
    import pandas as pd


def play_cards(
    produce: Produce = None,
    *,
    players: int | Iterable[str] = 1,
    computers: int | None = None,
    level: str = "beginner",
    whole_class: bool = False,
    market_month: bool = False,
    fresh_from_field: bool = False,
    seed: int | None = None,
) -> "CardTable":
    """Show the season card game. Everything but `produce` and `seed` is in its settings too.

    produce: another calendar, as from `load_produce`. Ontario's by default.
    players: how many people share the screen, or their names. With the computers, 2 to 6 play.
    computers: how many computer players join. One person alone gets one.
    level: "beginner", "learner" or "expert".
    whole_class: the class plays one hand, and the game waits while it talks over each pair.
    market_month, fresh_from_field: the house rules, as in `cards.Rules`.
    seed: the same number deals the same cards.

    The table's `.results` is a DataFrame of its finished games, like that of `cards.simulate`.
    """
    house_rules = market_month, fresh_from_field
    settings = Settings.checked(players, computers, level, whole_class, *house_rules)
    rng = Random(None if seed is None else whole_number("seed", seed, 0))
    calendar = as_calendar(produce)
    return CardTable(settings.deal(calendar, rng), calendar, rng)


class CardTable(Screen):
    _css = styles("cards/cards.css") + sprite_styles(SPRITES)
    look = "sk-game sk-cards"
    beat = 1800  # milliseconds that each of a computer's moves stays on show

    def __init__(self, match: Match, calendar: Calendar, rng: Random) -> None:
        super().__init__()
        self._calendar, self._rng = calendar, rng
        self._finished: dict[str, list[tuple[object, ...]]] = {}
        self._draft = Settings.of(match)
        self._go(Sitting.at(match))
        self.show()

    @property
    def results(self) -> "pd.DataFrame":
        """A row for each player of each finished game."""
        import pandas as pd

        return pd.DataFrame(
            [row for rows in self._finished.values() for row in rows], columns=COLUMNS
        )

    def spoken_name(self) -> str:
        return _("Season card game")

    def next_by_itself(self) -> tuple[int, str] | None:
        if self._dialog or self.sitting.scene != "watch" or self.sitting.waits_for_tap:
            return None
        return self.beat, action("go_on")

    def draw(self) -> Child:
        can_undo = not self._dialog and bool(self._choices or self.sitting.before)
        tools = toolbar(
            tool(action("undo"), "undo", _("Undo"), disabled=not can_undo),
            tool(action("dialog", "settings"), "settings", _("Settings")),
            tool(action("dialog", "help"), "help", _("How to play")),
            tool(action("save"), "save", _("Save")),
            open_tool(action("open"), _("Open"), ".json"),
        )
        return tools, tag("div.room", self._body())

    def _body(self) -> Child:
        if self._dialog == "help":
            return card_help.help_dialog()
        if self._dialog == "settings":
            return settings_dialog(self._draft, self._calendar)
        if self.sitting.scene == "ending":
            return card_ending.ending(self.sitting, self._page)
        return card_public.laid_out(self.sitting, self._step())

    def _step(self) -> Panel:
        sitting = self.sitting
        if sitting.scene == "choose":
            return card_choices.choose(sitting, self._choice)
        if sitting.scene == "curtain":
            return card_public.curtain(sitting)
        if sitting.paused and (verdict := sitting.match.game.log[-1].verdict):
            return card_public.verdict(sitting, verdict)
        return card_public.watch(sitting)._replace(hand=card_choices.hand(sitting))

    def _announce(self) -> None:
        """Always say something, or the last player's cards would linger in the live region."""
        if self.sitting.scene == "ending":
            return self.say(card_ending.headline(self.sitting, self._page))
        step = self._step()
        month = step.month or self.sitting.match.game.month
        market = _("The market month is {month}.").format(month=month_name(month)) if month else ""
        told = (
            (step.detail, step.prompt)
            if self.sitting.scene == "choose"
            else (step.prompt, step.detail)
        )
        self.say(" ".join(filter(None, (*told, step.spoken, market))))

    def _go(self, sitting: Sitting) -> None:
        self.sitting, self._page = sitting, 0
        self._dialog: str | None = None
        self._choices: list[Selection] = []
        if sitting.scene == "ending":
            match = sitting.match
            names = [sitting.name(player) for player in range(len(match.seats))]
            self._finished[match.id] = result_rows(match.game, match.id, names)
        self._announce()

    def _swap(self, match: Match) -> None:
        """Put another game on the table. Undo brings the old one back, so a slip loses nothing."""
        self._go(replace(Sitting.at(match), before=self.sitting.match))

    @property
    def _choice(self) -> Selection:
        return self._choices[-1] if self._choices else Selection()

    def _choose(self, **more: Any) -> None:
        self._choices.append(self._choice._replace(**more))
        self._announce()

    def _play(self, move: Move) -> None:
        self._go(self.sitting.play(move))

    def _card(self, place: int) -> str:
        game = self.sitting.match.game
        return game.hands[game.mover][place]

    def do_lift_curtain(self) -> None:
        self._go(self.sitting.lift_curtain())

    def do_go_on(self) -> None:
        self._go(self.sitting.go_on())

    def do_opponent(self, player: int) -> None:
        self._choose(opponent=player)

    def do_ask(self, player: int, kind: str) -> None:
        self._play(Ask(player, kind))

    def do_give(self, place: int) -> None:
        self._play(Give(self._card(place)))

    def do_pick(self, place: int) -> None:
        """A second tap puts a card back, and a third card takes the second one's place."""
        picked = self._choice.picked
        others = tuple(other for other in picked if other != place)
        self._choices.append(Selection(picked=others if place in picked else (*picked[:1], place)))

    def do_lay(self) -> None:
        self._play(Lay(*map(self._card, self._choice.picked)))

    def do_keep(self) -> None:
        self._play(Keep())

    def do_call_out(self) -> None:
        self._choose(calling=True)

    def do_pair(self, number: int) -> None:
        self._choose(pair=number)

    def do_stay(self, side: int) -> None:
        assert self._choice.pair is not None
        self._choose(keep=self.sitting.match.game.pairs[self._choice.pair].cards[side])

    def do_correct(self, place: int) -> None:
        assert self._choice.pair is not None and self._choice.keep
        self._play(CallOut(self._choice.pair, self._choice.keep, self._card(place)))

    def do_undo(self) -> None:
        if self._choices:
            self._choices.pop()
            self._announce()
        else:
            self._go(self.sitting.undo())

    def do_page(self, number: int) -> None:
        self._page = number
        self._announce()

    def do_again(self) -> None:
        self._swap(self.sitting.match.again(self._rng))

    def do_dialog(self, dialog: str | None) -> None:
        self._dialog = None if dialog == self._dialog else dialog
        self._draft = Settings.of(self.sitting.match)
        if self._dialog:
            self.say(_("How to play") if dialog == "help" else _("Settings"))
        else:
            self._announce()

    def do_draft(self, fields: dict[str, Any]) -> None:
        self._draft = self._draft.with_fields(fields)

    def do_new_game(self, fields: dict[str, Any]) -> None:
        self._swap(self._draft.with_fields(fields).deal(self._calendar, self._rng))

    def do_save(self) -> None:
        self.download(f"season-cards-{self.sitting.match.id[:6]}.json", self.sitting.match.save())

    def do_open(self, files: list[tuple[str, bytes]]) -> None:
        self._swap(Match.load(files[0][1]))
