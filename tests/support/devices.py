"""Browsers without the browser: real sockets to a class's server. The benchmark uses these too."""

import asyncio
import html
import json
import re
import subprocess
import sys
import time
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import lru_cache
from itertools import count
from types import SimpleNamespace
from urllib.parse import urljoin, urlsplit

from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.testing import bind_unused_port
from tornado.websocket import websocket_connect

from seasonkit.hosts.class_folder import ClassFolder
from seasonkit.hosts.server.classroom.network import Listeners
from seasonkit.hosts.server.classroom.routes import ClassServer

# What a child might tap next in either game, most pressing first.
MOVES = ("go_on", "lay", "pick", "pass", "roll", "ask", "opponent", "give", "keep")
_BUTTON = re.compile(r'<button [^>]*?data-do="([^"]*)"([^>]*)>')


@lru_cache(maxsize=512)
def _offered(page):
    buttons = _BUTTON.findall(page)
    return [json.loads(html.unescape(do)) for do, rest in buttons if " disabled" not in rest]


class Device:
    """It keeps its cookies, and everything that it has ever been sent."""

    def __init__(self, **request):
        self.cookies, self.received, self.downloads, self.view = {}, [], [], {}
        self._request, self._marks, self._news = request, count(), asyncio.Event()

    async def fetch(self, url, **headers):
        """Follows redirects as a browser does. Gives the last reply."""
        while True:
            reply = await AsyncHTTPClient().fetch(
                url,
                headers=self._headers(headers),
                follow_redirects=False,
                raise_error=False,
                **self._request,
            )
            self.received.append(f"{reply.headers}{reply.body.decode()}")
            for cookie in reply.headers.get_list("Set-Cookie"):
                name, _, value = cookie.partition(";")[0].partition("=")
                self.cookies[name] = value
            if reply.code != 302:
                self.url = url
                return reply
            url = urljoin(url, reply.headers["Location"])

    async def connect(self, url=None, **headers):
        url = (url or self.url).partition("?")[0]
        origin = "{0.scheme}://{0.netloc}".format(urlsplit(url))
        headers = {k: v for k, v in ({"Origin": origin} | headers).items() if v}
        address = f"ws{url.removeprefix('http').rstrip('/')}/socket"
        request = HTTPRequest(address, headers=self._headers(headers), **self._request)
        self.socket, self.closed = await websocket_connect(request), False
        self._reader = asyncio.create_task(self._read(self.socket))
        await self.send({"browser": ""})
        return self

    async def open(self, url):
        assert (await self.fetch(url)).code == 200
        return await self.connect()

    async def join(self, url):
        await self.open(url)
        await self.tap("join")
        return self

    async def leave(self):
        self.socket.close()
        await self._reader

    async def send(self, message):
        mark = str(next(self._marks)) + str(id(self))
        began = time.perf_counter()
        await self.socket.write_message(json.dumps(message | {"mark": mark}))
        await self.until(lambda: self.view.get("answering") == mark)
        self.waited = time.perf_counter() - began

    async def tap(self, *do):
        """As a control would send it, but whether or not the page offers it."""
        await self.send({"do": do, "stamp": self.view["stamp"]})

    async def fill(self, *do, **fields):
        await self.send({"do": [*do, fields], "live": True})

    async def until(self, wanted):
        """Wait for some text, or for a function to be true."""
        done = wanted if callable(wanted) else lambda: wanted in self.text
        async with asyncio.timeout(60):
            while not done():
                if self.closed:
                    raise ConnectionError("the server closed the socket")
                self._news.clear()
                await self._news.wait()

    async def move(self, rng):
        """Make a move in the game, if the page offers one."""
        offered = self.offered
        for name in MOVES:
            if choices := [do for do in offered if do[0] == name]:
                # In the card game, lay a pair sometimes rather than pick cards for ever.
                await self.tap(*rng.choice(choices + [do for do in offered if do[0] == "keep"]))
                return True
        return False

    @property
    def text(self):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.view["html"])).split())

    @property
    def offered(self):
        return _offered(self.view["html"])

    def offers(self, name):
        return any(do[0] == name for do in self.offered)

    @property
    def animals(self):
        """The student or the pair that it holds."""
        button = re.search(r'class="sk-button me".*?</button>', self.view["html"])
        return re.findall(r"sk-art-([\w-]+)", button[0]) if button else []

    def _headers(self, headers):
        return {"Cookie": "; ".join(map("=".join, self.cookies.items()))} | headers

    async def _read(self, socket):
        while (message := await socket.read_message()) is not None:
            if isinstance(message, bytes):
                self.downloads.append(message)
            else:
                self.received.append(message)
                self.view = json.loads(message).get("view", self.view)
            self._news.set()
        self.closed = socket is self.socket
        self._news.set()


def free_port():
    socket, port = bind_unused_port()
    socket.close()
    return port


async def plan(teacher, **choices):
    """Start a round from the teacher's page."""
    await teacher.tap("tab", "rounds")
    for field, value in choices.items():
        await teacher.fill("plan", **{field: value})
    await teacher.tap(*next(do for do in teacher.offered if do[0] == "start"))
    assert "sk-notice" not in teacher.view["html"], teacher.text


async def play_out(devices, rng, over=lambda device: device.offers("again")):
    """Everyone moves whenever they can, until all see the end."""
    async with asyncio.timeout(150):
        while not all(map(over, devices)):
            if not any([await device.move(rng) for device in devices if not over(device)]):
                await asyncio.sleep(0.005)


@asynccontextmanager
async def in_this_process(path, port=None, **listening):
    """The server, with its teacher's page open."""
    folder, stop = ClassFolder(path), asyncio.Event()
    listeners = Listeners(folder.school.parts, port or free_port(), **listening)
    server = ClassServer(folder, listeners, "en")
    running = asyncio.create_task(server.run_until(stop))
    server.home, server.room = f"http://127.0.0.1:{listeners.port}/", folder.school.current
    server.students = server.home + server.room.notices.code
    try:
        server.teacher = await Device().open(f"{server.home}teacher?key={folder.school.key}")
        yield server
    finally:
        stop.set()
        await running
        for socket in list(server.sockets):
            socket.close()
        folder.close()


@contextmanager
def as_a_command(folder, port, *more, command=(sys.executable, "-m", "seasonkit"), env=None):
    """`seasonkit class`, with the two addresses that it prints. It is killed afterwards."""
    command = [*command, "class", folder, f"--port={port}", "--no-browser", *more]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=env) as process:
        try:
            teacher, students = (
                next(line.split()[1] for line in process.stdout if line.startswith(label))
                for label in ("Teacher:", "Students:")
            )
            yield SimpleNamespace(process=process, teacher=teacher, students=students)
        finally:
            with suppress(ProcessLookupError):
                process.kill()
