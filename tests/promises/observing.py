"""What a user of a release can rely on, as plain data.

To record a release, run this file with that release installed:

    python tests/promises/observing.py CLONE > tests/promises/COMMIT.json
"""

import hashlib
import importlib
import inspect
import json
import re
import subprocess
import sys
from pathlib import Path

import seasonkit as sk
from seasonkit import cards, harvest

PACKAGES = ["seasonkit", *(f"seasonkit.{p}" for p in ("harvest", "cards", "charts", "lessons"))]
WIDGETS = {
    "play_harvest": ("game", "results"),
    "play_cards": ("results",),
    "class_tally": ("results",),
    "what_if": ("rules", "results"),
    "month_picker": ("month", "calendar"),
    "upload_calendar": ("produce", "calendar"),
}
TOOLS = {"undo", "sheet", "dialog", "save", "open", "language", "full_screen", "length"}
RULES = [{}, {"planting": True}, {"gardens": 3, "players": 2, "per_crop": 5}]
RULES += [{"snowflake_helps": False, "finish_bonus": False}]


def parameters(thing):
    """Each parameter's name and kind, and its default where that is a plain value."""
    if not callable(thing) or (inspect.isclass(thing) and issubclass(thing, Exception)):
        return []
    plain = str | int | float | tuple | None
    return [
        [p.name, p.kind.name, repr(p.default) if isinstance(p.default, plain) else "..."]
        for p in inspect.signature(thing).parameters.values()
    ]


def names():
    modules = {name: importlib.import_module(name) for name in PACKAGES}
    return {
        f"{package}.{name}": parameters(getattr(module, name))
        for package, module in modules.items()
        for name in module.__all__
    }


def attributes():
    game = harvest.Game.start()
    things = {"Game": game, "Position": game.position, "Rules": game.rules}
    found = {name: [a for a in dir(thing) if a[0] != "_"] for name, thing in things.items()}
    for name, held in WIDGETS.items():
        widget = getattr(sk, name)()
        found[name] = list(held)
        for attribute in held:
            found[f"{name}.{attribute}"] = list(getattr(getattr(widget, attribute), "columns", ()))
    return found


def flags():
    def help_of(*command):
        return subprocess.check_output([sys.executable, "-m", "seasonkit", *command, "-h"]).decode()

    commands = ("lab", "play", "print", "check", "site", "links", "lessons", "class", "reset")
    return {name: sorted(set(re.findall(r"--[a-z-]+", help_of(name)))) for name in commands}


def digest(table):
    return hashlib.sha256(table.round(9).to_csv(lineterminator="\n").encode()).hexdigest()[:16]


def play_out(widget, skipped):
    """Tap the first move on offer each time, until the game is over."""
    while widget.results.empty:
        moves = re.findall(r'<button[^>]* data-do="([^"]*)"(?![^>]* disabled)', widget.view["html"])
        actions = [json.loads(move.replace("&quot;", '"')) for move in moves]
        first = next((do for do in actions if do[0] not in skipped), None)
        widget.tap(*(json.loads(widget.view["later"][1]) if widget.view["later"] else first))
    return widget


def seeded():
    def last(position, moves):
        return moves[-1]

    found = {}
    for changes in RULES:
        rules = harvest.Rules(**changes)
        for way in ("alone", "own_first", "together", "random", last):
            games = harvest.simulate(way, rules, games=30 if way is last else 3000, seed=7)
            found[f"simulate {getattr(way, '__name__', way)} {changes}"] = digest(games)
    found["league"] = digest(harvest.league(last, games=100, seed=2))
    board = play_out(sk.play_harvest(gardens=2, computers={1: "together"}, seed=5), TOOLS)
    found["board"] = json.loads(json.dumps(board.game.steps))
    for house in ({}, {"market_month": True}, {"fresh_from_field": True}):
        games = cards.simulate(rules=cards.Rules(**house), games=20, seed=3)
        found[f"cards {house}"] = digest(games)
        table = play_out(sk.play_cards(seed=3, **house), {*TOOLS, "pick", "call_out"})
        found[f"table {house}"] = digest(table.results.drop(columns="game"))
    return found


def notebooks(clone):
    """The code of each notebook that a user may hold a copy of."""
    folder = Path(clone) / "notebooks"
    return {
        path.relative_to(folder).as_posix(): [
            "".join(cell["source"])
            for cell in json.loads(path.read_bytes())["cells"]
            if cell["cell_type"] == "code"
        ]
        for path in sorted(folder.rglob("*.ipynb"))
        if path.name != "play.ipynb"  # Binder's no-code page, which is never handed out
    }


if __name__ == "__main__":
    record = {"names": names(), "attributes": attributes(), "flags": flags(), "seeded": seeded()}
    print(json.dumps(record | {"notebooks": notebooks(sys.argv[1])}, indent=1))
