"""The static site's first roll, against bare Pyodide's start with the engine. It needs Chromium.

Each visit is a new browser profile, on a server on this computer. The time is the page's own clock,
from asking for the address to the first roll.
SEASONKIT_BUILT_SITE names a site, to save building one.
"""

import gzip
import os
import statistics
import sys
import tempfile
import zipfile
from pathlib import Path

import lazy_loader
from playwright.sync_api import sync_playwright

from seasonkit import cli
from seasonkit.core import resources
from seasonkit.hosts.site.builder.runtime import core_files

ROOT = Path(__file__).parents[1]
sys.path += [str(ROOT / "tests" / "browser"), str(ROOT / "release")]
VISITS = 3
ENGINE = ("__init__.py*", "core/*.py", "harvest/*.py*")

BARE_WORKER = """
import { loadPyodide } from "./pyodide.mjs";
const engine = fetch("engine.zip").then((reply) => reply.arrayBuffer());
const python = await loadPyodide();
python.unpackArchive(await engine, "zip");
python.runPython(`
from seasonkit.harvest.game import Game
from seasonkit.harvest.rules import STANDARD
Game.start(STANDARD).play("carrot")`);
postMessage("rolled");
"""
BARE_PAGE = """<script>
new Worker("worker.js", { type: "module" }).onmessage = () => (window.rolled = performance.now());
</script>"""
# Taps Roll as soon as it can be tapped, and notes when the roll is drawn.
FIRST_ROLL = """
let tapped;
new MutationObserver(() => {
  const screen = document.querySelector("[data-state=ready]:not([data-going]) .sk[data-serial]");
  if (screen && !tapped) {
    tapped = screen.dataset.serial;
    screen.querySelector(`[data-do='["roll"]']`).click();
  } else if (screen && screen.dataset.serial !== tapped) window.rolled ??= performance.now();
}).observe(document, { attributes: true, childList: true, subtree: true });
"""


def add_bare_pyodide(folder, scratch):
    """Pyodide as it is published, and the engine as it is written."""
    folder.mkdir()
    for name, content in core_files(scratch, None).items():
        (folder / name).write_bytes(content)
    with zipfile.ZipFile(folder / "engine.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(lazy_loader.__file__, "lazy_loader.py")
        for pattern in ENGINE:
            for path in resources.PACKAGE.glob(pattern):
                archive.write(path, path.relative_to(resources.PACKAGE.parent))
    (folder / "worker.js").write_text(BARE_WORKER, "utf-8")
    (folder / "index.html").write_text(BARE_PAGE, "utf-8")


def visit(browser, url):
    context = browser.new_context()
    context.add_init_script(FIRST_ROLL)
    page = context.new_page()
    page.goto(url)
    seconds = page.wait_for_function("window.rolled", timeout=180_000).json_value() / 1000
    context.close()
    return seconds


def main():
    from driving import launch_chromium
    from site_server import hosted

    with tempfile.TemporaryDirectory() as scratch:
        scratch = Path(scratch)
        site = Path(os.environ.get("SEASONKIT_BUILT_SITE") or scratch / "site")
        if not site.exists() and cli.main(["site", str(site)]):
            sys.exit(1)
        with hosted(site, scratch) as server, sync_playwright() as playwright:
            add_bare_pyodide(server.folder / "bare", scratch)
            browser = launch_chromium(playwright)
            urls = {
                "bare Pyodide": "bare/",
                "the site": "#harvest",
                "in French": "?language=fr#harvest",
            }
            times = {name: [] for name in urls}
            for _visit in range(VISITS):
                for name, url in urls.items():
                    times[name].append(visit(browser, server.url + url))
            browser.close()
        bare = statistics.median(times["bare Pyodide"])
        for name, seconds in times.items():
            median = statistics.median(seconds)
            each = ", ".join(f"{one:.1f}" for one in seconds)
            print(f"{name:14} {median:5.1f} s  {median / bare:.2f} times bare  ({each})")
        report_sizes(site)


def report_sizes(site):
    def when(path):
        later = "libraries" in path.name or path.suffix in (".pdf", ".png")
        other_page = path.name in ("print.html", "teachers.html", "marking.html")
        return "afterwards" if later or other_page else "before the first roll"

    files = [path for path in site.rglob("*") if path.is_file()]
    for stage in ("before the first roll", "afterwards"):
        data = [path.read_bytes() for path in files if when(path) == stage]
        plain, packed = sum(map(len, data)), sum(len(gzip.compress(one, 6)) for one in data)
        print(f"Download {stage}: {plain / 1e6:.1f} MB, or {packed / 1e6:.1f} MB with gzip")


if __name__ == "__main__":
    main()
