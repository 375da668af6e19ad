"""A game that the kit has never heard of: take one stick or two, until none is left."""

from dataclasses import asdict, dataclass, replace
from random import Random
from types import SimpleNamespace

from seasonkit.core.games import Listing
from seasonkit.core.match.base import BaseMatch, Seating
from seasonkit.core.match.series import Table
from seasonkit.core.screens.class_table import Seat, Setup
from seasonkit.core.screens.html import action, button, menu
from seasonkit.core.screens.screen import Screen


@dataclass(frozen=True)
class Settings(Seating):
    sticks: int = 5


class Match(BaseMatch):
    kind, file_version = "sticks", 1

    def __init__(self, settings, taken=()):
        super().__init__("one", Random())
        self.settings, self.taken = replace(settings, computers=("", "")), list(taken)

    left = property(lambda self: self.settings.sticks - sum(self.taken))
    game = property(lambda self: SimpleNamespace(turns=len(self.taken)))
    mover = property(lambda self: len(self.taken) % 2 if self.left > 0 else None)
    movers = property(lambda self: [turn % 2 for turn in range(len(self.taken))])
    take_new_id = _play_automatic = _rewind = None  # never asked for here

    def view(self, seat):
        return f"{self.left} sticks left", button(action("take", 2), "Take two")

    def result_rows(self):
        return [{"turns": len(self.taken)}]

    def dump(self):
        return {"settings": asdict(self.settings), "taken": self.taken}

    @classmethod
    def load(cls, saved):
        return cls(Settings(**saved["settings"]), saved["taken"])

    def _play(self, move):
        self.taken.append(move)


class SticksScreen(Screen):
    def __init__(self, host, settings=Settings()):
        super().__init__(host)
        self.table = Table(Match(settings))

    def spoken_name(self):
        return "Sticks"

    def draw(self):
        return self.table.match.view(None)


class SticksSeat(Seat):
    spoken_name = SticksScreen.spoken_name

    def draw(self):
        return self.place.match().view(self.place.seat()), self.place.settings().names

    def do_take(self, sticks: int):
        self.place.play(sticks, self.place.match().version)


@dataclass(frozen=True)
class SticksSetup(Setup):
    scores = ("turns",)
    sticks: int = 5

    def form(self, **_table):
        return menu("sticks", "Sticks", {4: "4", 5: "5"}, self.sticks)

    def changed(self, field, value):
        return replace(self, sticks=int(value)) if field == "sticks" else self

    def described(self):
        return ["Sticks"]

    def task(self):
        return "Take the last stick."

    def players(self, solo):
        return 2

    def stand_in(self):
        return ""

    def deal(self, solo):
        return Match(Settings(self.sticks))

    def progress(self, match):
        return self.sticks - match.left, self.sticks, f"{match.left} to go", None

    def pause(self, match):
        return 0


LISTING = Listing(
    title="Sticks",
    picture="leaf",
    match=Match,
    screen=SticksScreen,
    usual=Settings(),
    load_settings=lambda saved: Settings(**saved),
    setup=SticksSetup,
    seat=SticksSeat,
    misplaced="This is a saved game of sticks.",
    folder="sticks",
    sheets=lambda paper, calendar, deck: [("rules", None)],
)
