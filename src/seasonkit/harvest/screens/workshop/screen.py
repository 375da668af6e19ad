"""The workshop's four steps, and what each tap does."""

from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from seasonkit.core.i18n import N_, _
from seasonkit.core.screens.html import Child, action, button, sprite, tag
from seasonkit.core.screens.screen import Host, Screen
from seasonkit.core.screens.slow import Slow
from seasonkit.core.screens.styles import styles
from seasonkit.core.screens.toolbar import aloud_tool, toolbar
from seasonkit.core.types import Json
from seasonkit.harvest.faces import LONGEST_FACE_NAME, face_name
from seasonkit.harvest.match import wording as says
from seasonkit.harvest.match.blueprint import Blueprint
from seasonkit.harvest.match.invention import Invention
from seasonkit.harvest.match.settings import Settings
from seasonkit.harvest.rules import Rules
from seasonkit.harvest.screens.screen import HarvestScreen
from seasonkit.harvest.screens.workshop import bench, findings
from seasonkit.harvest.screens.workshop.bench import NewFace
from seasonkit.harvest.screens.workshop.findings import LIKELIHOODS, TriedGame

if TYPE_CHECKING:
    from seasonkit.harvest.odds.forecast import Forecast

FIRST_GAME = Rules(gardens=2, per_crop=2, winter_pieces=4)  # short, and solved for every way
STEPS = {
    "build": (N_("Build"), "die-blank"),
    "predict": (N_("Predict"), "owl"),
    "find": (N_("Find out"), "star"),
    "play": (N_("Play"), "basket"),
}
CAN_PRINT = bool(find_spec("fpdf"))
UNDO_STEPS = 30


class WorkshopScreen(Screen):
    css = HarvestScreen.css + styles("harvest/screens/workshop/workshop.css", sprites=["printer"])
    look = "sk-workshop"
    picture = "die-basket"

    def __init__(self, host: Host, rules: Rules = FIRST_GAME) -> None:
        super().__init__(host)
        self.tools: Callable[[], Child] = lambda: None  # for whoever holds this screen to add to
        self._first = self._blueprint = Blueprint.of(rules)
        self._earlier: list[Blueprint] = []
        self._tries: list[TriedGame] = []
        self._step = "build"
        self._new_face: NewFace | None = None
        self._board = HarvestScreen(host, inventor=self._follow_board)
        self._forecast = Slow(host, _forecast)
        self._printing = False

    @property
    def invention(self) -> Invention | None:
        """The game as it stands. None before the first change, and while its die cannot end it."""
        return None if self._blueprint == Blueprint.of(FIRST_GAME) else self._blueprint.invention

    @property
    def way(self) -> str:
        """How its inventor means it to be played."""
        return self._blueprint.way

    def spoken_name(self) -> str:
        return _("Invent a game")

    def summary(self) -> str:
        if self._blueprint == self._first and not self._tries:
            return ""
        return _("Invented game: {name}.").format(name=findings.title(self._blueprint))

    def recalled(self) -> Child:
        return bool(self.summary()) and findings.log(self._blueprint, self._tries)

    def dump(self) -> Json:
        return {
            "step": self._step,
            "blueprint": self._blueprint.dump(),
            "new_face": self._new_face,
            "earlier": [blueprint.dump() for blueprint in self._earlier],
            "tries": [[tried.blueprint.dump(), *tried[1:]] for tried in self._tries],
        } | {f"board/{part}": value for part, value in self._board.dump().items()}

    def restore(self, parts: Json) -> None:
        self._step, self._blueprint = parts["step"], Blueprint.load(parts["blueprint"])
        self._new_face = parts["new_face"] and NewFace(*parts["new_face"])
        self._earlier = [*map(Blueprint.load, parts["earlier"])]
        self._tries = [TriedGame(Blueprint.load(first), *rest) for first, *rest in parts["tries"]]
        self._board.restore({part.removeprefix("board/"): value for part, value in parts.items()})

    def action_for(self, name: str) -> Callable[..., Any] | None:
        on_the_board = self._board.action_for(name) if self._step == "play" else None
        return on_the_board or super().action_for(name)

    def next_by_itself(self) -> tuple[int, str] | None:
        return self._board.next_by_itself() if self._step == "play" else None

    # Drawing

    def draw(self) -> Child:
        ready = self._blueprint.invention is not None
        steps = (
            button(
                action("workshop_step", step),
                sprite(picture),
                tag("span", _(label)),
                look="sk-tool.sk-workshop-tab",
                aria_pressed=str(step == self._step).lower(),
                disabled=step != "build" and not ready,
            )
            for step, (label, picture) in STEPS.items()
        )
        printing = CAN_PRINT and button(
            action("print_game"),
            sprite("printer"),
            tag("span", _("One moment…") if self._printing else _("Print")),
            look="sk-tool.sk-workshop-tab",
            disabled=self._printing or not ready,
        )
        row = tag("nav.sk-workshop-steps", steps, printing, aria_label=self.spoken_name())
        if self._step == "play":  # the board has its own tools
            return tag("div.sk-toolbar", row), self._board.stage()
        return toolbar(row, self.tools(), aloud_tool()), self._page()

    def _page(self) -> Child:
        blueprint, tried = self._blueprint, self._tried()
        if self._step == "build" or not (invention := blueprint.invention):
            if self._new_face:
                return bench.face_maker(self._new_face)
            return bench.bench(blueprint, can_undo=bool(self._earlier))
        if self._step == "predict" or not tried:
            return findings.prediction(blueprint, invention.rules, tried)
        found = self._forecast.get(blueprint.way, invention.rules)
        if not found:
            return tag("div.sk-workshop-page", self._forecast.note())
        if not tried.chance:
            self._tries[self._tries.index(tried)] = tried = findings.answered(tried, found)
            self.host.say(findings.in_words(tried, found))
        return findings.result(blueprint, invention.rules, tried, found, self._tries)

    def _tried(self) -> TriedGame | None:
        return next((t for t in self._tries if t.blueprint.same_game(self._blueprint)), None)

    # Moving about

    def do_workshop_step(self, step: str) -> None:
        invention = self._blueprint.invention
        if step not in STEPS or (step != "build" and not invention):
            return
        self._step = "predict" if step == "find" and not self._tried() else step
        self._new_face = None
        if step == "play" and invention:
            self._board.set_up(invention.rules, invention.name, self.way != "alone")

    def do_retry(self) -> None:
        self._forecast.retry()

    def do_print_game(self) -> None:
        if invention := self._blueprint.invention:
            self._printing = True
            self.host.work(partial(_pdf, invention, self.way), self._printed, self._not_printed)

    def _printed(self, made: tuple[str, bytes, bool]) -> None:
        self._printing, (name, pdf, boxes) = False, made
        self.host.download(name, pdf)
        self.host.say(_("Your game is in {file}. Open it to print.").format(file=name))
        if boxes:
            self.host.warn(_("Some letters will print as boxes. Write them in by hand."))

    def _not_printed(self, error: Exception) -> None:
        self._printing = False
        raise error

    # Building

    def do_add_face(self, name: str) -> None:
        for face in self._blueprint.on_offer:
            if face_name(face) == name:
                self._change(self._blueprint.with_face(face))
                self.host.say(f"{says.face(name)}. {bench.face_count(self._blueprint)}")

    def do_drop_face(self, place: int) -> None:
        self._change(self._blueprint.without_face(place))
        self.host.say(bench.face_count(self._blueprint))

    def do_nudge(self, what: str, step: int) -> None:
        if what in ("picks", "winter") and self._new_face:
            self._new_face = self._new_face.nudged(what, step)
            self.host.say(says.what_it_does(self._new_face.effect))
        elif what in bench.counted(self._blueprint):
            self._change(self._blueprint.nudged(what, step))
            label, count = bench.counted(self._blueprint)[what], self._blueprint.count(what)[0]
            self.host.say(_("{label}: {figure}.").format(label=label, figure=count))

    def do_describe(self, fields: dict[str, Any]) -> None:
        for field, value in fields.items():
            if field == "face_name" and self._new_face:
                self._new_face = self._new_face._replace(name=str(value)[:LONGEST_FACE_NAME])
            elif field == "name":  # Undo is for the game, and not for each letter of its name
                self._blueprint = self._blueprint.changed(field, value)
            else:
                self._change(self._blueprint.changed(field, value))

    def do_face_maker(self, opening: int) -> None:
        self._new_face = NewFace() if opening else None

    def do_make_face(self) -> None:
        if self._new_face:
            self._change(self._blueprint.with_own_face(*self._new_face))
            self._new_face = None
            self.host.say(bench.face_count(self._blueprint))

    def do_take_back(self) -> None:
        if self._earlier:
            self._blueprint = self._earlier.pop().changed("name", self._blueprint.name)

    def do_start_over(self) -> None:
        self._change(self._first.changed("name", self._blueprint.name))

    def _change(self, blueprint: Blueprint) -> None:
        if blueprint != self._blueprint:
            self._earlier = [*self._earlier, self._blueprint][-UNDO_STEPS:]
            self._blueprint = blueprint

    def _follow_board(self, settings: Settings) -> None:
        """There is one game, so its odds and its printout follow the board's Settings too."""
        self._change(self._blueprint.as_played(settings))

    # Predicting

    def do_predict(self, likelihood: str) -> None:
        """The first prediction stands: a second would be made knowing the answer."""
        if likelihood in LIKELIHOODS and self._blueprint.invention:
            if not self._tried():
                self._tries.append(TriedGame(self._blueprint, likelihood))
            self._step = "find"

    def do_go_back_to(self, number: int) -> None:
        self._change(self._tries[number].blueprint.changed("name", self._blueprint.name))


def _forecast(way: str, rules: Rules) -> "Forecast":
    from seasonkit.harvest.odds.forecast import forecast

    return forecast(way, rules)


def _pdf(invention: Invention, way: str) -> tuple[str, bytes, bool]:
    """The file's name and bytes, and whether the font lacked any letter."""
    from seasonkit.harvest.paper.invented_game import file_name, invented_game

    document = invented_game("letter", invention, way)
    return file_name(invention), bytes(document.output()), bool(document.unprintable)
