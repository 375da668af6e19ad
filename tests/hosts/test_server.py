"""The server, through real sockets on this computer."""

import asyncio
import json
import os
import time
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import pytest
from loops import in_a_loop
from screens import Page
from tornado.httpclient import AsyncHTTPClient, HTTPClientError, HTTPRequest
from tornado.httpserver import HTTPServer
from tornado.testing import bind_unused_port
from tornado.websocket import websocket_connect

from seasonkit.hosts.server.app import Server
from seasonkit.hosts.server.workers import WorkerLost, Workers
from seasonkit.hosts.store import Store
from seasonkit.playroom import chart
from seasonkit.playroom.screen import PlayroomScreen


@asynccontextmanager
async def running(folder, **options):
    server = Server(PlayroomScreen, Store(folder / "play.sqlite"), "en", **options)
    socket, port = bind_unused_port()
    listening = HTTPServer(server)
    listening.add_socket(socket)
    server.address = f"127.0.0.1:{port}"
    try:
        yield server
    finally:
        listening.stop()
        await server.workers.close()


class Browser:
    cookies = ""

    async def fetch(self, server, query="", **headers):
        headers["Cookie"] = self.cookies
        reply = await AsyncHTTPClient().fetch(f"http://{server.address}/{query}", headers=headers)
        self.cookies = "; ".join(c.split(";")[0] for c in reply.headers.get_list("Set-Cookie"))

    async def connect(self, server, query="", **headers):
        headers["Cookie"] = self.cookies
        request = HTTPRequest(f"ws://{server.address}/socket{query}", headers=headers)
        self.socket = await websocket_connect(request)
        await self.socket.read_message()
        await self.send({})
        return self

    async def visit(self, server, query=""):
        await self.fetch(server, query)
        return await self.connect(server, query)

    async def send(self, message):
        await self.socket.write_message(json.dumps(message))
        await self.next()

    async def next(self):
        self.view = json.loads(await self.socket.read_message())["view"]

    async def press(self, *names):
        for name in names:
            await self.send({"do": Page(self).buttons[name], "stamp": self.view["stamp"]})

    async def until(self, text):
        while text not in self.view["html"]:
            await self.next()


@in_a_loop
async def test_each_browser_has_its_own_work_and_language_after_a_restart(tmp_path):
    async with running(tmp_path) as server:
        fox, owl = await Browser().visit(server), await Browser().visit(server, "?language=fr")
        await fox.press("Roll")
        await owl.press("Cartes des saisons")
        before = [fox.view["html"], owl.view["html"]]
        assert (fox.view["language"], owl.view["language"]) == ("en", "fr")
    async with running(tmp_path) as server:
        assert [(await one.connect(server)).view["html"] for one in (fox, owl)] == before
        assert "Roll and pick" in (await Browser().visit(server)).view["html"]


@in_a_loop
async def test_two_tabs_show_one_game_and_a_browser_that_leaves_holds_no_memory(tmp_path):
    async with running(tmp_path) as server:
        one, other = await Browser().visit(server), Browser()
        other.cookies = one.cookies
        await other.connect(server)
        await one.next()
        await one.press("Roll")
        await other.send({"do": ["roll"], "stamp": other.view["stamp"]})  # on the old drawing
        await other.next()
        assert other.view["html"] == one.view["html"]
        for tab in (one, other):
            tab.socket.close()
        while server.visits:
            await asyncio.sleep(0.01)


@in_a_loop
async def test_a_token_is_needed_once_and_a_new_one_of_the_teachers_shuts_old_passes_out(tmp_path):
    fox, stranger = Browser(), Browser()
    async with running(tmp_path) as server:
        await stranger.visit(server)  # while it was open to this computer alone
    async with running(tmp_path, token="first") as server:
        await fox.visit(server, "?token=first")
        for attempt in (
            stranger.fetch,
            stranger.connect,
            partial(stranger.fetch, query="?token=é"),
        ):
            with pytest.raises(HTTPClientError, match="403"):
                await attempt(server)
    async with running(tmp_path, token="second") as server:
        assert "Roll" in Page(await fox.visit(server)).buttons
    async with running(tmp_path, token="hers", lock="hers") as server:
        with pytest.raises(HTTPClientError, match="403"):
            await fox.connect(server)


@in_a_loop
async def test_other_sites_are_refused(tmp_path):
    async with running(tmp_path) as server:
        fox = await Browser().visit(server)
        with pytest.raises(HTTPClientError, match="403"):
            await fox.fetch(server, Host="elsewhere.invalid")
        with pytest.raises(HTTPClientError, match="403"):
            await fox.connect(server, Origin="http://elsewhere.invalid")


@pytest.mark.provokes_errors
@in_a_loop
async def test_nonsense_changes_nothing_and_harms_nobody(tmp_path):
    async with running(tmp_path) as server:
        fox = await Browser().visit(server)
        before = fox.view["html"]
        for do in (
            ["face", "pea"],
            ["pick"],
            ["nothing"],
            [7],
            ["tab", []],
            ["open", 1],
            ["roll", 1],
        ):
            await fox.send({"do": do})
        for message in (
            {"do": ["open"], "files": ["a"]},
            {"do": ["dismiss"]},
        ):
            await fox.send(message)
        assert fox.view["html"] == before
        await fox.socket.write_message("[")
        assert await fox.socket.read_message() is None
        assert "Roll" in Page(await Browser().visit(server)).buttons


@in_a_loop
async def test_two_servers_on_one_store_never_overwrite_each_other(tmp_path):
    async with running(tmp_path) as first, running(tmp_path) as second:
        fox, twin = await Browser().visit(first), Browser()
        twin.cookies = fox.cookies
        await twin.connect(second)
        await fox.press("Roll")
        await twin.press("Short game about 5 min")  # made on a drawing that is now out of date
        assert twin.view["html"] == fox.view["html"]


@in_a_loop
async def test_live_work_and_passes_outlast_damage_which_is_told_until_it_is_heard(tmp_path):
    async with running(tmp_path, token="a") as server:
        fox, owl = [await Browser().visit(server, "?token=a") for _ in range(2)]
        await fox.press("Season cards")
        server.store.close()
        server.store.path.write_bytes(b"damage" * 1000)
        await owl.press("Roll")
        fox.socket.close()
        while len(server.visits) > 1:
            await asyncio.sleep(0.01)
        assert "from a backup" in (await fox.connect(server)).view["html"]
        await fox.press("Close")
        assert "from a backup" not in fox.view["html"]
    async with running(tmp_path, token="b") as server:
        assert "Your cards" in (await fox.connect(server)).view["html"]
        assert "from a backup" in fox.view["html"]  # a child cannot close it for the teacher


def until_it_exists(path):
    while not path.exists():
        time.sleep(0.01)


def held_chart(*_):
    until_it_exists(Path(os.environ["GO_AHEAD"]))
    return chart.Html("<p>drawn</p>"), 1


def crashing_chart(*_):
    return held_chart() if Path(os.environ["GO_AHEAD"]).exists() else os.abort()


@pytest.fixture
def go_ahead(tmp_path, monkeypatch):
    """A file whose arrival lets the charts above finish, in a worker that can import them."""
    here = Path(__file__).parent
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, (here, here.parent / "support"))))
    monkeypatch.setenv("GO_AHEAD", str(tmp_path / "go"))
    return tmp_path / "go"


@in_a_loop
async def test_a_slow_chart_holds_up_nobody(tmp_path, monkeypatch, go_ahead):
    monkeypatch.setattr(chart, "_drawn", held_chart)
    async with running(tmp_path) as server:
        fox, owl = await Browser().visit(server), await Browser().visit(server)
        await fox.press("The odds")
        await owl.press("Roll")
        assert ("One moment" in fox.view["html"], "Undo" in Page(owl).buttons) == (True, True)
        go_ahead.touch()
        await fox.until("drawn")


@pytest.mark.provokes_errors
@in_a_loop
async def test_a_crash_in_a_chart_is_told_and_can_be_tried_again(tmp_path, monkeypatch, go_ahead):
    monkeypatch.setattr(chart, "_drawn", crashing_chart)
    async with running(tmp_path) as server:
        fox = await Browser().visit(server)
        await fox.press("The odds")
        await fox.until("Try again")
        go_ahead.touch()
        await fox.press("Try again")
        await fox.until("drawn")


@in_a_loop
async def test_a_crash_spares_the_jobs_beside_it_and_one_job_is_done_once(go_ahead):
    workers = Workers()
    beside = asyncio.create_task(workers.run(partial(until_it_exists, go_ahead), "en"))
    with pytest.raises(WorkerLost):
        await workers.run(os.abort, "en")
    go_ahead.touch()
    assert await beside is None
    assert len({*await asyncio.gather(*(workers.run(time.time_ns, "en") for _ in range(9)))}) == 1
    await workers.close()
