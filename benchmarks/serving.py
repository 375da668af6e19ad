"""`seasonkit play` beside the first release's, which ran a Voilà kernel for each visitor."""

import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests" / "browser"))
from driving import LAPTOP, after, free_port, launch_chromium, wait_for_port  # noqa: E402

RELEASE = "21034c0"
VISITORS = 30


@contextmanager
def playing(source, folder):
    port, own = free_port(), ["--keep-in=kept"] if source == ROOT else []
    server = psutil.Popen(
        [sys.executable, "-m", "seasonkit", "play", "--no-browser", f"--port={port}", *own],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": str(source / "src")},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        wait_for_port(port, server)
        yield server, f"http://127.0.0.1:{port}/"
    finally:
        for process in (*server.children(recursive=True), server):
            with suppress(psutil.NoSuchProcess):
                process.kill()


def megabytes(server):
    """The server and all that it started. On Linux, memory that they share counts once."""
    sizes = [one.memory_full_info() for one in (server, *server.children(recursive=True))]
    return sum(getattr(size, "pss", size.rss) for size in sizes) / 1e6


def first_roll(page, url):
    """Seconds from opening the address, with an empty cache, until the roll is on the screen."""
    start = time.perf_counter()
    page.goto(url, wait_until="commit")
    board = page.locator(".sk[data-serial]:has(.sk-harvest)")
    after(board, board.get_by_role("button", name="Roll", exact=True).click)
    return time.perf_counter() - start


def measure(source, folder, browser):
    with playing(source, folder) as (server, url):
        pages, times = [], []
        for _ in range(VISITORS):
            pages.append(browser.new_context(viewport=LAPTOP).new_page())
            pages[-1].set_default_timeout(120_000)
            times.append(first_roll(pages[-1], url))
        at_play = megabytes(server)
        for page in pages:
            page.get_by_role("button", name="The odds").click()
            page.locator(".sk-chart-page img").wait_for()
        figures = statistics.median(times), at_play, megabytes(server)
        for page in pages:
            page.context.close()
    return figures


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder, browser = Path(scratch), launch_chromium(playwright)
        subprocess.run(["git", "archive", "-o", folder / "old.tar", RELEASE], cwd=ROOT, check=True)
        with tarfile.open(folder / "old.tar") as archive:
            archive.extractall(folder / "old", filter="data")
        old, new = (measure(source, folder, browser) for source in (folder / "old", ROOT))
    print(f"{VISITORS} visitors, each with a browser of their own: {RELEASE}, now, and the ratio")
    names = "first roll, median seconds", "MB after a roll each", "MB after a chart each"
    for name, before, now in zip(names, old, new, strict=True):
        print(f"{name:28}{before:9.2f}{now:9.2f}{now / before:8.3f}")


if __name__ == "__main__":
    main()
