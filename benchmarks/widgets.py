"""Tap-to-repaint beside a bare ipywidgets button, and growth over 100 games."""

import gc
import json
import random
import re
import statistics
import sys
import tempfile
from html import unescape
from pathlib import Path

import psutil
from ipywidgets.widgets import widget
from playwright.sync_api import sync_playwright

import seasonkit as sk

sys.path.append(str(Path(__file__).parents[1] / "tests" / "browser"))
from driving import LAPTOP, Notebooks, launch_chromium

TAPS, GAMES, WARM_UP = 60, 100, 10
CELLS = {
    "bare button": """
import ipywidgets
bare = ipywidgets.Button(description="0")
bare.on_click(lambda button: setattr(button, "description", str(int(button.description) + 1)))
bare""",
    "harvest board": "import seasonkit as sk; sk.play_harvest(seed=3, keep='taps')",
    "card table": "sk.play_cards(players=2, seed=3, keep='taps')",
}
MOVES = {
    "bare button": ".jupyter-button",
    "harvest board": ".sk-harvest button:is([data-focus], [data-guard]):enabled",
    "card table": ".sk-cards .room button:is([data-focus], [data-guard]):enabled",
}
# From the click until the frame that shows Python's answer has been drawn.
TIME_A_TAP = """button => new Promise((done, fail) => {
    setTimeout(fail, 5000, `No answer to ${button.outerHTML.slice(0, 200)}`);
    const start = performance.now(), watcher = new MutationObserver(() => {
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    });
    const widget = button.closest(".sk") ?? button;
    watcher.observe(widget, { attributeFilter: ["data-serial"], childList: widget === button });
    button.click();
})"""
TOOLS = {"undo", "dialog", "save", "open", "language", "full_screen", "length", "page"}


def repaint_times():
    """Median milliseconds a tap. The three take turns in one JupyterLab page."""
    times = {name: [] for name in CELLS}
    rng = random.Random(0)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        notebooks = Notebooks(Path(folder))
        try:
            page = launch_chromium(playwright).new_page(viewport=LAPTOP)
            notebooks.show(page, "lab", "taps", CELLS.values())
            for _ in range(3):
                for name, selector in MOVES.items():
                    for _ in range(TAPS // 3):
                        button = page.locator(selector).first
                        button.scroll_into_view_if_needed()
                        # Like a quick player, and out of step with the screen's frames.
                        page.wait_for_timeout(rng.uniform(500, 600))
                        times[name].append(button.evaluate(TIME_A_TAP))
        finally:
            notebooks.stop()
    return {name: statistics.median(taken) for name, taken in times.items()}


def play_to_the_end(screen, rng):
    while True:
        later = screen.view["later"]
        enabled = re.findall(
            r'<button[^>]* data-do="([^"]*)"(?![^>]* disabled)', screen.view["html"]
        )
        offered = [do for do in map(json.loads, map(unescape, enabled)) if do[0] not in TOOLS]
        if ["again"] in offered:
            return screen.tap("again")
        screen.tap(*(json.loads(later[1]) if later else rng.choice(offered)))


def growth(screen):
    """What 100 games on one screen add: live widgets, Python objects and the process's bytes."""
    rng = random.Random(0)

    def measure(games):
        for _ in range(games):
            play_to_the_end(screen, rng)
        gc.collect()
        return len(widget._instances), sys.getallocatedblocks(), psutil.Process().memory_info().rss

    return [after - before for before, after in zip(measure(WARM_UP), measure(GAMES), strict=True)]


def main():
    times = repaint_times()
    print(f"Tap to repaint in JupyterLab, median of {TAPS} taps")
    for name, taken in times.items():
        print(f"{name:16}{taken:6.0f} ms{taken / times['bare button']:6.2f}×")
    print(f"Growth over {GAMES} games; each finished game keeps its rows for `.results`")
    for name, play in (("harvest board", sk.play_harvest), ("card table", sk.play_cards)):
        widgets, objects, size = growth(play(seed=1))
        print(f"{name:16}{widgets:6} widgets{objects:8,} objects{size / 2**20:6.1f} MB")


if __name__ == "__main__":
    main()
