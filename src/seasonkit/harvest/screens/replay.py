"""A game stepped through with a slider, beside its chance to win turn by turn."""

from typing import Any

from seasonkit.core.drawing import INK, LINE, SOFT_INK, TINT, Drawing
from seasonkit.core.i18n import _, number, percent
from seasonkit.core.i18n.players import player_name
from seasonkit.core.screens.html import Child, Html, action, button, join, sprite, tag
from seasonkit.core.screens.screen import Host, Screen
from seasonkit.core.screens.slow import Slow
from seasonkit.core.screens.styles import styles
from seasonkit.core.screens.toolbar import icon, toolbar
from seasonkit.harvest import display
from seasonkit.harvest.game import Game, Turn
from seasonkit.harvest.match import wording as says
from seasonkit.harvest.position import PASS, Position
from seasonkit.harvest.screens.face_pictures import DIE_PICTURES
from seasonkit.harvest.screens.faces import face_sprite

WIDTH, HEIGHT, LEFT = 400, 120, 42  # the chart's pixels, and those left of its axis
BLUE, RED = "#0072b2", "#a3261c"


class ReplayScreen(Screen):
    css = styles("harvest/screens/faces.css", "harvest/screens/replay.css", sprites=DIE_PICTURES)
    look = "sk-replay"

    def __init__(self, host: Host, game: Game, helping: bool = True) -> None:
        super().__init__(host)
        self._game, self._helping, self._turns = game, helping, display.turns_of(game)
        # The position after each turn, from turn 0.
        self._positions = [turn.before for turn in self._turns] + [game.began or game.position]
        self._harvest = tuple(position for position in self._positions if not position.planting)
        self._chances = Slow(host, _chances)
        self._known: list[float] | None = None  # the same in any language
        self.turn = 0

    @property
    def position(self) -> Position:
        return self._positions[self.turn]

    def spoken_name(self) -> str:
        return _("The game, turn by turn")

    def do_go(self, turn: int) -> None:
        self.turn = min(max(int(turn), 0), len(self._turns))
        self.host.say(self._story())

    def do_step(self, turns: int) -> None:
        self.do_go(self.turn + turns)

    def do_slide(self, fields: dict[str, Any]) -> None:
        self.do_go(fields["turn"])

    def do_retry(self) -> None:
        self._chances.retry()

    def draw(self) -> Child:
        turn, last = self._last_turn, len(self._turns)
        slider = tag(
            "input",
            type="range",
            name="turn",
            min=0,
            max=last,
            value=self.turn,
            aria_label=_("Turn"),
        )
        back, on = (
            button(
                action("step", step), icon("next"), aria_label=label, data_key=key, data_always=True
            )
            for step, label, key in ((-1, _("Back"), "back"), (1, _("Next"), "next"))
        )
        face = sprite("die-blank")
        if turn:
            face = face_sprite(
                turn.roll, turn.before.rules.effects[turn.roll], turn.before.planting
            )
        chart = self._chart(self.turn) or tag("div", self._chances.note())
        return (
            toolbar(tag("h2", self.spoken_name())),
            tag("form.turns", back, slider, on, data_live=action("slide")),
            tag("p.story", face, tag("span", self._story())),
            tag("div.pictures", display.turn_picture(self.position, turn), chart),
        )

    def still(self) -> Html:
        """The whole game at a glance, for where there is no kernel."""
        return join(display.game_picture(self._game), " ", self._chart(None))

    @property
    def _last_turn(self) -> Turn | None:
        return self._turns[self.turn - 1] if self.turn else None

    def _story(self) -> str:
        game, turn = self._game, self._last_turn
        place = _("Turn {turn} of {turns}.").format(
            turn=number(self.turn), turns=number(len(self._turns))
        )
        if not turn:
            return place
        name, planting = player_name(turn.before.player), turn.before.planting
        told = [
            place,
            _("{name} rolled: {face}.").format(name=name, face=says.face(turn.roll, planting)),
        ]
        told += [says.picked(name, pick.crop, planting) for pick in turn.picks]
        if turn.move == PASS:
            told.append(_("{name} passed.").format(name=name))
        if change := turn.after.winter - turn.before.winter:
            told.append(says.pieces_change(change, planting))
        if planting and turn.after.over and game.planted:
            told.append(says.planting_over(game.planted))
        if game.over and self.turn == len(self._turns):
            told.append(says.ending(game.won, game.picked, game.planted)[0])
        return " ".join(told)

    def _chart(self, turn: int | None) -> Html | None:
        if self._known is None:
            self._known = self._chances.get(self._harvest, self._helping)
        if self._known is None:
            return None
        return _chance_picture(self._known, len(self._turns), turn, self._helping)


def _chances(positions: tuple[Position, ...], helping: bool) -> list[float]:
    from seasonkit.harvest.odds.coach.course import chances_from

    return chances_from(positions, "together" if helping else "alone")


def _chance_picture(chances: list[float], turns: int, turn: int | None, helping: bool) -> Html:
    """`chances` are those of the last turns, since the planting has none. `turn` is marked."""
    first, title = turns + 1 - len(chances), _("Chance to beat Winter")
    drawing = Drawing(WIDTH)
    drawing.paragraph(title, 15, bold=True)
    top = drawing.height + 12

    def point(at: float, chance: float) -> tuple[float, float]:
        return LEFT + (WIDTH - LEFT - 10) * at / max(turns, 1), top + HEIGHT * (1 - chance)

    for share in (0, 0.5, 1):
        drawing.line([point(0, share), point(turns, share)], LINE if share == 0 else TINT)
        drawing.text(percent(share), LEFT - 7, point(0, share)[1] + 4, 11, SOFT_INK, anchor="end")
    for at, label in {0: "0", turns / 2: _("Turn"), turns: number(turns)}.items():
        drawing.text(label, point(at, 0)[0], top + HEIGHT + 16, 11, SOFT_INK, anchor="middle")
    drawing.line([point(*each) for each in enumerate(chances, first)], BLUE, 2.5)
    told = _("The chance to win went from {start} to {end}.")
    told = told.format(start=percent(chances[0]), end=percent(chances[-1]))
    if turn is not None:
        drawing.line([point(turn, 0), point(turn, 1)], RED)
    if turn is not None and turn >= first:
        chance = chances[turn - first]
        x, y = point(turn, chance)
        drawing.box(x - 5, y - 5, 10, 10, RED)
        now = percent(chance)
        if turn < turns or 0 < chance < 1:
            now = _("about {percent}").format(percent=now)
        drawing.text(now, WIDTH, 16, 15, INK, anchor="end", bold=True)
        told += " " + _("{label}: {figure}.").format(label=f"{_('Turn')} {turn}", figure=now)
    assumed = (
        _("sampled games in which everyone works together from each turn on.")
        if helping
        else _("sampled games with no helping, from each turn on.")
    )
    source = _("Source: {source}").format(source=assumed)
    drawing.paragraph(source, 11)
    return drawing.img(f"{title}. {told} {source}")
