"""Running the kit's real commands, and playing what they serve. The release check uses this too."""

import json
import os
import random
import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from driving import after, free_port, press, wait_for_port
from playwright.sync_api import expect

from seasonkit.cards.screens.screen import CardScreen

SEASONKIT = (sys.executable, "-m", "seasonkit")
# Loaded by the server and by each kernel. It notes and stops any use of another computer.
SENTRY = """
import pathlib, sys

def note(line):
    with pathlib.Path(__file__).with_name("seen.txt").open("a", encoding="utf-8") as seen:
        print(line, file=seen)

def watch(event, args):
    if event in ("socket.connect", "socket.sendto", "socket.bind") and type(args[1]) is tuple:
        host = args[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = args[0]
    else:
        return
    if host not in ("127.0.0.1", "localhost", "::1"):
        note(f"outside {event} {host}")
        raise OSError(f"{host} is not this computer")

note("kernel" if "ipykernel_launcher" in sys.orig_argv else "python")
sys.addaudithook(watch)
"""


def guarded(folder, environment=os.environ):
    """An environment with the sentry, and with none of this computer's Jupyter settings."""
    (folder / "sentry").mkdir(exist_ok=True)
    (folder / "sentry" / "sitecustomize.py").write_text(SENTRY, encoding="utf-8")
    return {
        **environment,
        "PYTHONPATH": str(folder / "sentry"),
        "JUPYTER_CONFIG_DIR": str(folder / "jupyter settings"),
        "JUPYTER_DATA_DIR": str(folder / "jupyter data"),
    }


def sentry_notes(folder):
    return set((folder / "sentry" / "seen.txt").read_text("utf-8").splitlines())


@dataclass
class Server:
    url: str
    port: int
    process: subprocess.Popen
    teachers_code: str = ""

    @property
    def home(self):
        return f"http://127.0.0.1:{self.port}"


@contextmanager
def serving(folder, *arguments, command=SEASONKIT, env=os.environ, announces=True, port=None):
    """Run a server in `folder`. Afterwards, fail if it reached beyond this computer."""
    port, errors = port or free_port(), Path(folder) / "errors.txt"
    arguments += ("--keep-in=kept",) if "play" in arguments else ()
    with errors.open("wb") as stderr:
        process = subprocess.Popen(
            [*command, *arguments, "--no-browser", f"--port={port}"],
            cwd=folder,
            env=guarded(folder, env),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=stderr,
        )
    with process:
        try:
            url, said = b"", b""
            for line in process.stdout if announces else ():
                if b"http://" in line:
                    url = line
                    break
                said += line
            code = b"".join(re.findall(rb"code.* is (\d+)", said)).decode()
            assert url or not announces, errors.read_text("utf-8", "replace")
            wait_for_port(port, process)
            yield Server(url.decode().strip(), port, process, code)
        finally:
            process.terminate()
            try:
                process.wait(60)
            finally:
                process.kill()  # one that will not stop fails its test, and does not hang the run
    assert sentry_notes(folder) == ({"python"} if "play" in arguments else {"python", "kernel"})


def open_tab(page, name):
    tab = page.locator(".sk-tabs").get_by_role("button", name=name, exact=True)
    after(showing(page), lambda: tab.press("Enter"))  # even one that is open already draws again
    expect(page.locator(".sk-tabs").get_by_role("button", name=name, pressed=True)).to_be_visible()
    return showing(page)


def showing(page):
    """No-code mode's one widget, once it takes taps."""
    widget = page.locator(".sk[data-serial]")
    expect(widget).to_have_count(1)
    return widget


def hurry_the_computer(page):
    """Leave out the pause after each of the computer's card moves. Call this before `goto`."""
    page.add_init_script(
        "const patient = setTimeout;"
        f"setTimeout = (f, ms, ...more) => patient(f, ms === {CardScreen.beat} ? 0 : ms, ...more);"
    )


def play_to_the_end(widget, most=None):
    """Count random moves by keyboard, until "Play again" is offered or `most` are made."""
    names = ("again", "lay", "pick", "roll", "ask", "give", "go_on", "keep", "lift_curtain")
    offered = widget.locator(",".join(f"""[data-do^='["{name}"']:enabled""" for name in names))
    for moves in range(2000):
        offered.first.wait_for()
        choices = offered.evaluate_all("all => all.map(button => button.dataset.do)")
        first = min((json.loads(do)[0] for do in choices), key=names.index)
        if first == "again" or moves == most:
            return moves
        chosen = random.choice([at for at, do in enumerate(choices) if json.loads(do)[0] == first])
        offered.nth(chosen).focus()
        press(widget)
        assert not widget.locator(".sk-notice").count(), widget.inner_text()
    raise AssertionError("the game does not end")


def wait_for_kernel(page):
    # The status bar, because the toolbar's circle says "idle" before there is any kernel.
    page.locator("#jp-main-statusbar").get_by_text("| Idle").wait_for()


def open_lesson(page, url, lesson):
    """Follow a lesson's link on the start page in JupyterLab, and wait for its kernel."""
    page.goto(url)
    wait_for_kernel(page)
    with page.expect_websocket(lambda socket: "/channels" in socket.url):
        page.locator(f".jp-Notebook a[href*='{lesson}']").first.click()
    expect(page).to_have_title(re.compile(lesson[:10]))
    wait_for_kernel(page)
    return page.locator(".jp-NotebookPanel", has_not=page.locator("h1", has_text="Seasonkit"))


def run_lesson(page, url, lesson):
    """Run a whole lesson as a student would. Returns its first game."""
    open_lesson(page, url, lesson)
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
    board = page.locator(".sk[data-serial]:has(.sk-game)").first
    board.wait_for(state="attached")
    board.scroll_into_view_if_needed()
    return board
