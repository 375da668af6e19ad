"""Every kind of drawing that no-code mode makes, arranged with no server and no browser."""

import json
import re
from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import replace
from functools import cache
from html import unescape
from pathlib import Path
from random import Random

from seasonkit.cards.computer import Computer, automatic_move
from seasonkit.cards.match import match as cards
from seasonkit.cards.moves import Pair
from seasonkit.cards.screens import ending
from seasonkit.core.i18n import _, speaking
from seasonkit.core.i18n.players import LONGEST_NAME
from seasonkit.core.screens import notices
from seasonkit.core.screens.html import action, join, tag
from seasonkit.core.screens.kept import Kept
from seasonkit.core.screens.styles import SCRIPT, SHARED_CSS
from seasonkit.harvest.match import match as harvest
from seasonkit.harvest.match.settings import Settings
from seasonkit.harvest.position import PASS
from seasonkit.harvest.rules import Rules
from seasonkit.hosts.disk.reports import SENTENCES
from seasonkit.hosts.session import Session
from seasonkit.playroom.screen import PlayroomScreen
from seasonkit.produce.calendar import Calendar
from seasonkit.produce.ontario import ontario

# A browser's own bars take some of the height, so most of these are less than the device's.
WINDOWS = {
    "phone": (390, 664, "fr"),
    "phone, no bars": (390, 844, "en"),
    "small phone": (360, 560, "fr"),
    "small phone in English": (360, 560, "en"),
    "phone on its side": (844, 340, "en"),
    "small phone on its side": (667, 325, "fr"),
    "upright tablet": (768, 954, "fr"),
    "tablet": (1024, 698, "fr"),
    "laptop": (1366, 768, "en"),
}
LONG_NAME = "Marie-Madeleine and Maximilian Beauchamp"
assert len(LONG_NAME) == LONGEST_NAME
NAMES = [LONG_NAME, "Alexandria", "", "Mohammed", "", ""]
TAPS = 40  # of each game
# A card player takes the first of these that is on offer.
CARD_STEPS = ["correct", "stay", "pair", "call_out", "lay", "pick", "give", "ask", "opponent"]
CARD_STEPS += ["keep", "lift_curtain", "go_on"]
NO_PICTURE = ["Cloudberries", "Salsify", "Ground cherries", "Purslane", "Medlars", "Skirret"]


class Viewer(Session):
    """Slow work is done at once, and the last drawing is kept in `view`."""

    language = "en"

    def __init__(self, language, tab="harvest", games_only=False):
        self.language = language
        super().__init__(lambda host: PlayroomScreen(host, games_only))
        self.tap("tab", tab)

    def do_language(self, code):
        self.language = code

    def download(self, filename, data):
        raise NotImplementedError

    def _send(self, frame):
        assert "sk-notice" not in frame["html"], frame["html"][-2000:]
        self.view = frame | {"later": None}

    def _run(self, job):
        outcome = Future()
        outcome.set_result(job())
        return outcome

    def seat(self, match):
        page = self.screen.page
        page.table.begin(match)
        page.restore(page.dump())
        page.table.rng = page.table.match.rng = Random(1)  # the same scenes at every run
        self.update()

    def offers(self, name):
        """The actions of that name that can be tapped now."""
        pattern = rf'data-do="(\[&quot;{name}&quot;[^"]*)"([^>]*)>'
        return [
            json.loads(unescape(do))
            for do, rest in re.findall(pattern, self.view["html"])
            if "disabled" not in rest and 'aria-pressed="true"' not in rest
        ]


Scenes = Iterator[tuple[str, dict]]


def arranged_page():
    """A page with the kit's styles and script, for `showView` and `problemsOf` in measuring.js."""
    measuring = Path(__file__).with_name("measuring.js").read_text("utf-8")
    return (
        '<!doctype html><meta charset="utf-8">'
        "<style>body { margin: 0 } * { animation: none !important }</style>"
        f"<style>{SHARED_CSS}{PlayroomScreen.css}</style>"
        f'<main class="sk-page"></main><script type="module">{SCRIPT}{measuring}</script>'
    )


@cache
def every_scene(language):
    """Each scene's name, and the view that Python would send for it."""
    with speaking(language):
        parts = (_harvest, _cards, _pages, _messages)
        return {name: view for part in parts for name, view in part(language)}


def _harvest(language) -> Scenes:
    tables = {
        "usual": Settings(),
        "coached": Settings(
            Rules(per_crop=1), teams=True, hints=True, meter=True, names=tuple(NAMES)
        ),
        "real die": Settings(Rules(gardens=3, crops=3, per_crop=1), real_die=True, helping=False),
        "planting": Settings(Rules(gardens=2, per_crop=2, planting=True), computers=("", "alone")),
        "largest": Settings(Rules(per_crop=10, winter_pieces=12), real_die=True, meter=False),
        "alone": Settings(Rules(gardens=1, per_crop=2)),
    }
    for table, settings in tables.items():
        viewer, seen = Viewer(language), {}
        viewer.seat(harvest.Match(settings, Random(1)))
        seen["start"] = viewer.view
        _play_harvest(viewer, seen)
        if table in ("usual", "coached"):
            for dialog in ("settings", "help"):
                viewer.tap("dialog", dialog)
                seen[dialog] = viewer.view
        if table == "real die":
            viewer.tap("dialog", "review")
            seen["reviewing"] = viewer.view
            while viewer.screen.next_by_itself():
                viewer.tap("review_more")
            seen["review"] = viewer.view
        if table == "coached":
            viewer.tap("same_dice")
            _play_harvest(viewer, again := {})
            seen |= {f"same dice, {name}": view for name, view in again.items()}
        yield from ((f"harvest, {table}: {name}", view) for name, view in seen.items())


def _play_harvest(viewer, seen):
    """A few turns on the screen, and then on to the end with no drawing."""
    rng, board = Random(2), viewer.screen.page
    for _tap in range(TAPS):
        if board.game.over:
            break
        names = [name for name in ("hint", "pass", "pick", "roll", "face") if viewer.offers(name)]
        _keep_fullest(seen, " or ".join(names) or "computer", viewer.view)
        choices = viewer.offers("hint") or [do for name in names for do in viewer.offers(name)]
        viewer.tap(*rng.choice(choices or [["computer"]]))
    match = board.table.match
    while not match.over:
        view = match.view(match.mover)
        if view.computer:
            match.play_automatic(view.version)
        else:
            rolls = view.game.rules.die if view.wants_real_die else [harvest.ROLL]
            steps = (view.moves or [PASS]) if view.game.roll else rolls
            match.play(view.seat, rng.choice(steps), view.version)
    viewer.update()
    seen["ending"] = viewer.view


def _keep_fullest(seen, name, view):
    """Of the drawings that offer the same things, the one with the most to read is kept."""

    def letters(view):
        return len(re.sub("<[^>]*>", "", view["html"]))

    seen[name] = max(seen.get(name, view), view, key=letters)


def _cards(language) -> Scenes:
    seated, items = cards.Settings.seated, ontario().items
    unknown = [
        replace(item, name=name, french_name="")
        for item, name in zip(items[::12], NO_PICTURE, strict=False)
    ]
    tables = {
        "usual": (seated(), ontario()),
        "three": (seated(3, market_month=True), Calendar((*unknown, *items[:14]))),
        "class": (seated(1, 3, whole_class=True), Calendar(items[:24])),
        "five": (seated(5, fresh_from_field=True), ontario()),
        "six": (seated(NAMES, market_month=True, fresh_from_field=True), ontario()),
    }
    for table, (settings, calendar) in tables.items():
        viewer, seen = Viewer(language, "cards"), {}
        viewer.seat(cards.Match.deal(settings, calendar, Random(1)))
        seen["start"] = viewer.view
        if table in ("usual", "six"):
            for dialog in ("settings", "help"):
                viewer.tap("dialog", dialog)
                seen[dialog] = viewer.view
            viewer.tap("dialog", None)
        if table == "five":
            _crowd(viewer.screen.page.table.match)
            viewer.tap("lift_curtain")
            seen["big hand"] = viewer.view
            viewer.tap("call_out")
            seen["many pairs"] = viewer.view
        else:
            _play_cards(viewer, seen)
        yield from ((f"cards, {table}: {name}", view) for name, view in seen.items())


def _crowd(match):
    """The fullest table there can be: one player holds half the deck, and most of it is laid."""
    names = [card.name for card in match.game.deal]
    pairs = tuple(Pair(1 + n % 4, names[n], names[n + 12], None) for n in range(12))
    hands = (tuple(names[24:-3]), (), (), (), tuple(names[-3:-1]))
    match.game = match.game._replace(hands=hands, pairs=pairs, pile=(names[-1],))


def _play_cards(viewer, seen):
    """A few turns with call-outs, on to the end with no drawing, and through the ending's pages."""
    rng, calls = Random(1), 1
    for _tap in range(2 * TAPS):
        if (scene := viewer.screen.page.sitting.scene) == "ending":
            break
        offered = (
            step for step in CARD_STEPS if viewer.offers(step) and (calls or step != "call_out")
        )
        step = next(offered, "go_on")
        calls -= step == "call_out"
        _keep_fullest(seen, step if scene == "choose" else scene, viewer.view)
        viewer.tap(*rng.choice(viewer.offers(step) or [[step]]))
    match = viewer.screen.page.table.match
    computers = [Computer.at_level("beginner", match.game.deal, rng) for _seat in match.game.hands]
    while not match.game.over:
        match.game = match.game.play(automatic_move(match.game, computers, rng))
    viewer.seat(match)
    for number in range(len(ending.pages(viewer.screen.page.sitting))):
        viewer.tap("page", number)
        _keep_fullest(seen, ending.pages(viewer.screen.page.sitting)[number].part, viewer.view)


def _pages(language) -> Scenes:
    viewer = Viewer(language, "seasons")
    viewer.tap("month", 9)
    yield "months", viewer.view
    for tab, page in (
        ("seasons", "season_calendar"),
        ("seasons", "upload"),
        ("odds", "win_rates"),
        ("odds", "explorer"),
        ("tally", "tally"),
    ):
        viewer.tap("tab", tab, page)
        yield page, viewer.view
    yield "games only", Viewer(language, games_only=True).view


def _messages(language) -> Scenes:
    """What a host puts around a game."""
    summary = _("Harvest game: {count} of {all} picked.").format(count=12, all=48)
    trouble = _(SENTENCES["patched"]).format(file="/Users/teacher/Library/seasonkit/play.sqlite")
    for tab in ("harvest", "cards"):
        viewer = Viewer(language, tab)
        stage = viewer.screen.stage()
        for name, places in {
            "earlier work": (
                notices.offer_earlier(Kept("a", {"summary": summary}), has_more=True),
                stage,
                None,
            ),
            "store trouble": (notices.bar(trouble, close=action("heard"), trouble=True), stage),
            "kept as": (None, stage, notices.kept_as("our game")),
        }.items():
            yield f"{name}, {tab}", viewer.view | {"html": join(tag("div", p) for p in places)}
    view = viewer.view
    yield "carry on", view | {"html": notices.carry_on("basket", summary)}
    yield "notice", view | {"html": join(view["html"], notices.problem(trouble, "Details\n" * 40))}
    yield "offline", view | {"lost": True}
