"""Starting servers and using widgets as a person would. The widget benchmark uses these too."""

import json
import math
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress

import nbformat
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

LAPTOP = {"width": 1366, "height": 768}
TABLET = {"width": 1024, "height": 768}
TALL_TABLET = {"width": 768, "height": 1024}
# Voilà's stock page asks for these. They are answered here; the kit's own must not ask.
STOCK_VOILA_ASKS = re.compile(r"^https://.*/(@fortawesome|mathjax)/")

expect.set_options(timeout=30_000)
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def launch_chromium(playwright):
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    return playwright.chromium.launch(executable_path=found)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for_port(port, process):
    for _ in range(1200):
        assert process.poll() is None, "the server stopped while starting"
        with suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
            return
        time.sleep(0.1)
    raise TimeoutError(f"nothing is listening on port {port}")


class Notebooks:
    """One JupyterLab server with Voilà inside it, started when first needed."""

    def __init__(self, folder):
        self.folder, self.process, self.token = folder, None, secrets.token_hex()

    def start(self):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.process = subprocess.Popen(
            [
                *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
                *("--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={self.token}"),
                *("--LabApp.expose_app_in_browser=True", "--LabApp.news_url=None"),
                "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
                "--LabApp.extension_manager=readonly",
                "--log-level=ERROR",
            ],
            cwd=self.folder,
            env={**os.environ, "JUPYTER_CONFIG_DIR": str(self.folder / ".config")},
            stderr=subprocess.DEVNULL,
        )
        wait_for_port(port, self.process)

    def show(self, page, host, name, cells, dark=False):
        if not self.process:
            self.start()
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / f"{name}.ipynb")
        if host == "voila":
            page.route(STOCK_VOILA_ASKS, lambda route: route.fulfill(body=""))
            theme = "dark" if dark else "light"
            page.goto(f"{self.url}/voila/render/{name}.ipynb?token={self.token}&theme={theme}")
        else:
            self._run_in_lab(page, name, dark)
        page.locator(".sk[data-serial], .jupyter-button").first.wait_for()
        expect(page.locator(".sk:not([data-serial])")).to_have_count(0)

    def _run_in_lab(self, page, name, dark):
        theme = "JupyterLab Dark" if dark else "JupyterLab Light"
        self._set("themes", {"theme": theme})
        self._set("notification", {"fetchNews": "false"})
        page.goto(f"{self.url}/lab/workspaces/{name}/tree/{name}.ipynb?token={self.token}")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
            " === 'idle'"
        )
        if page.viewport_size["width"] < LAPTOP["width"]:
            page.evaluate("jupyterapp.shell.collapseLeft()")
        page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
        page.locator("#jupyterlab-splash").wait_for(state="detached")

    def _set(self, plugin, settings):
        path = f"lab/api/settings/@jupyterlab/apputils-extension:{plugin}"
        self._ask("PUT", path, json.dumps({"raw": json.dumps(settings)}).encode())

    def _ask(self, method, path, body=None):
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(f"{self.url}/{path}", body, headers, method=method)
        with _direct.open(request) as reply:
            return reply.read()

    def stop_kernels(self):
        for kernel in json.loads(self._ask("GET", "api/kernels")) if self.process else []:
            with suppress(OSError):  # Voilà stops its own when the page closes
                self._ask("DELETE", f"api/kernels/{kernel['id']}")

    def stop(self):
        if self.process:
            self.process.terminate()
            self.process.wait()


def after(widget, act):
    """Do something, and wait for Python to draw its answer."""
    serial = widget.get_attribute("data-serial")
    act()
    drawn = widget.evaluate(
        """(root, serial) => new Promise(done => {
            const look = () => root.dataset.serial !== serial && done(true);
            new MutationObserver(look).observe(root, { attributeFilter: ["data-serial"] });
            setTimeout(done, 30_000, false);
            look();
        })""",
        serial,
    )
    assert drawn, "Python drew no answer"


def tap(widget, button):
    """Click, slowly enough that two clicks on one spot are not a double tap."""
    button.scroll_into_view_if_needed()
    box, page = button.bounding_box(), widget.page
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    last = getattr(page, "last_tap", None)
    if last and math.dist(spot, last) < 40:
        page.wait_for_timeout(400)
    page.last_tap = spot
    after(widget, button.click)


def press(widget, key="Enter"):
    after(widget, lambda: widget.page.keyboard.press(key))


def serious_problems(page):
    """What axe-core finds serious or critical in the kit's widgets."""
    page.evaluate(
        "document.getAnimations().forEach(a => a.effect.getTiming().iterations < 99 && a.finish())"
    )
    found = Axe().run(page, context=".sk").response["violations"]
    return [
        (problem["id"], [node["html"][:200] for node in problem["nodes"]])
        for problem in found
        if problem["impact"] in ("serious", "critical")
    ]


def layout_problems(widget):
    """Targets under 44 px, and anything that spills, is cut off or needs scrolling."""
    return widget.evaluate("""root => {
        const problems = [], frame = root.getBoundingClientRect();
        const name = node => node.outerHTML.slice(0, 120);
        if (frame.height > innerHeight || frame.width > innerWidth) problems.push("too big");
        for (const node of root.querySelectorAll("button, select, label, input[type=text]")) {
            const box = node.getBoundingClientRect();
            if (!box.width) continue;
            const side = Math.min(node.offsetWidth, node.offsetHeight);
            if (side < 44) problems.push("small " + name(node));
            if (box.right > frame.right + 1 || box.bottom > frame.bottom + 1
                || box.left < frame.left - 1) problems.push("outside " + name(node));
        }
        for (const node of root.querySelectorAll(".sk-stage *")) {
            const scrolls = ["auto", "scroll"].includes(getComputedStyle(node).overflowY);
            if (scrolls && (node.scrollHeight > node.clientHeight + 1
                || node.scrollWidth > node.clientWidth + 1)) problems.push("scrolls " + name(node));
        }
        return problems;
    }""")
