"""The server's three routes: the page, its style sheet and scripts, and its socket."""

import asyncio
import hashlib
import hmac
import json
import re
import secrets
import time
from contextlib import suppress
from pathlib import Path
from string import Template
from typing import Any

from tornado import web, websocket

from seasonkit import art
from seasonkit.hosts.keeping import Keeper
from seasonkit.hosts.server.visit import Visit
from seasonkit.hosts.server.workers import Workers
from seasonkit.hosts.store import Store
from seasonkit.i18n import LANGUAGES, _, speaking
from seasonkit.matches.files import Json
from seasonkit.screens.core.notices import too_old
from seasonkit.screens.core.screen import Screen
from seasonkit.screens.core.styles import SCRIPT, SHARED_CSS

MOST_UPLOAD_BYTES = 8_000_000  # screen.js sends no more for one tap
MOST_TEXT_BYTES = 1_000_000
MOST_UNSENT = 50  # drawings waiting for a device that has stopped reading
_HERE = Path(__file__).parent
_COOKIE_DAYS = 400  # the longest that browsers allow
_THIS_COMPUTER = re.compile(r"localhost|127(\.\d+){3}|\[::1\]")
_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "connect-src 'self' ws://{host} wss://{host}; base-uri 'none'"
)


class Server(web.Application):
    """With a `token`, a browser must bring it once. It then has a pass, which outlives a restart.

    A pass is tied to `lock`, so a teacher who sets a new token of her own shuts the old ones out.
    """

    def __init__(
        self, screen: type[Screen], store: Store, language: str, token: str = "", lock: str = ""
    ) -> None:
        self.screen, self.store, self.language, self.token = screen, store, language, token
        self.workers = Workers()
        self.visits: dict[str, Visit] = {}
        self.files = {
            "screens.css": ("text/css", SHARED_CSS + screen.css),
            "screen.js": ("text/javascript", SCRIPT),
            "page.js": ("text/javascript", (_HERE / "page.js").read_text("utf-8")),
            "icon.svg": ("image/svg+xml", art.svg("carrot")),
        }
        self.build = hashlib.sha256(repr(self.files).encode()).hexdigest()[:12]
        store.expire()
        own = self._own = Keeper(store, "server")
        own.set(secret=own.get("secret") or secrets.token_hex(32), used=time.time())
        self._secret = f"{own.get('secret')} {lock}".encode(errors="replace")
        routes: Any = [("/", _Page), ("/socket", _Socket), (r"/files/([\w.]+)", _File)]
        super().__init__(
            routes,
            websocket_max_message_size=MOST_UPLOAD_BYTES,
            websocket_ping_interval=30,
            compress_response=True,
            log_function=lambda _handler: None,
        )

    def pass_for(self, visitor: str) -> str:
        return hmac.new(self._secret, visitor.encode(), "sha256").hexdigest()

    def visit(self, visitor: str) -> Visit:
        self._own.set(used=time.time())  # so that the secret lasts as long as anyone's work
        if visitor not in self.visits:
            keeper = Keeper(self.store, f"browser {visitor}")
            self.visits[visitor] = Visit(self.screen, keeper, self.workers, self.language)
        return self.visits[visitor]

    async def let_go(self, visitor: str) -> None:
        """Its work is in the store, so a browser that has left costs no memory."""
        while (visit := self.visits.get(visitor)) and not visit.connections:
            if visit.jobs:
                await asyncio.wait(visit.jobs)
            else:
                for keeper in filter(None, (visit.keeper, self._own)):
                    keeper.write_again_if_gone()
                del self.visits[visitor]


class _Handler(web.RequestHandler):
    application: Server

    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", _POLICY.format(host=self.request.host))
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("Cache-Control", "no-cache")

    def prepare(self) -> None:
        # With no token, only this stops a site from reaching us under a name of its own.
        if not self.application.token and not _THIS_COMPUTER.fullmatch(self.request.host_name):
            raise web.HTTPError(403)

    @property
    def visitor(self) -> str:
        found = self.get_cookie("seasonkit-browser") or ""
        return found if re.fullmatch(r"[0-9a-f]{32}", found) else ""

    def has_pass(self) -> bool:
        shown, server = self.get_cookie("seasonkit-pass") or "", self.application
        return not server.token or _same(shown, server.pass_for(self.visitor))

    def write_error(self, status_code: int, **_details: Any) -> None:
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        for code in LANGUAGES:
            with speaking(code):
                self.write(_("Open the whole link that Seasonkit printed when it started.") + "\n")


class _Page(_Handler):
    def get(self) -> None:
        server, visitor = self.application, self.visitor or secrets.token_hex(16)
        header = self.request.headers.get("Authorization", "").removeprefix("token ")
        token = self.get_argument("token", header)
        if not (self.has_pass() or _same(token, server.token)):
            raise web.HTTPError(403)
        cookies = {"browser": visitor} | (
            {"pass": server.pass_for(visitor)} if server.token else {}
        )
        for name, value in cookies.items():
            self.set_cookie(
                f"seasonkit-{name}", value, expires_days=_COOKIE_DAYS, httponly=True, samesite="Lax"
            )
        asked = self.get_argument("language", "")
        language = asked if asked in LANGUAGES else server.language
        with speaking(language):
            page = Template((_HERE / "page.html").read_text("utf-8")).substitute(
                language=language,
                build=server.build,
                loading=_("Getting the games ready…"),
                old=too_old(),
                cookies=_("Seasonkit cannot connect. Allow cookies for this page, then reload it."),
            )
        self.write(page)


class _File(_Handler):
    def get(self, name: str) -> None:
        if name not in self.application.files:
            raise web.HTTPError(404)
        kind, text = self.application.files[name]
        self.set_header("Content-Type", f"{kind}; charset=utf-8")
        self.write(text)


class _Socket(_Handler, websocket.WebSocketHandler):
    """Text messages are JSON. The files that go with one come just before it, as binary."""

    application: Server
    _visit: Visit | None = None

    def prepare(self) -> None:
        super().prepare()
        if not (self.visitor and self.has_pass()):
            raise web.HTTPError(403)

    def open(self, *_path: str, **_named: str) -> None:
        self.set_nodelay(True)
        self._files: list[bytes] = []
        self._unsent = 0
        self._visit = self.application.visit(self.visitor)
        self._visit.connections.add(self)
        self.deliver({"build": self.application.build})
        if language := self.get_argument("language", ""):
            self._visit.do_language(language)

    def on_message(self, message: str | bytes) -> None:
        assert self._visit
        if isinstance(message, bytes):
            self._files.append(message)
            if sum(len(file) + 100 for file in self._files) > 2 * MOST_UPLOAD_BYTES:
                self.close(1009)
        elif message == "ping":
            self.deliver({})
        elif (request := _parsed(message)) is None:
            self.close(1003)
        else:
            files, self._files, self._visit.asker = self._files, [], self
            self._visit.receive(request, files)

    def on_close(self) -> None:
        if self._visit:
            self._visit.connections.discard(self)
            self._leaving = asyncio.create_task(self.application.let_go(self.visitor))

    def deliver(self, message: Json, data: bytes | None = None) -> None:
        if self._unsent > MOST_UNSENT:
            return self.close(1008)
        with suppress(websocket.WebSocketClosedError):
            if data is not None:
                self._write(data)
            self._write(json.dumps(message))
        return None

    def _write(self, message: str | bytes) -> None:
        def sent(outcome: "asyncio.Future[None]") -> None:
            self._unsent -= 1
            if not outcome.cancelled():
                outcome.exception()  # a closed socket is dealt with by `on_close`

        self._unsent += 1
        self.write_message(message, binary=isinstance(message, bytes)).add_done_callback(sent)


def _same(one: str, other: str) -> bool:
    return hmac.compare_digest(one.encode(errors="replace"), other.encode(errors="replace"))


def _parsed(text: str) -> Json | None:
    with suppress(ValueError, RecursionError):
        request = json.loads(text) if len(text) <= MOST_TEXT_BYTES else None
        if isinstance(request, dict) and all(
            isinstance(request.get(key, []), list) for key in ("do", "files")
        ):
            return request
    return None
