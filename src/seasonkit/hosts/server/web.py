"""What the kit's servers share: the page, its style sheet and scripts, and a socket for taps."""

import asyncio
import gzip
import hashlib
import hmac
import json
import re
from contextlib import suppress
from pathlib import Path
from string import Template
from typing import Any

from tornado import web, websocket

from seasonkit.core import art
from seasonkit.core.i18n import LANGUAGES, _, speaking
from seasonkit.core.screens.notices import too_old
from seasonkit.core.screens.styles import SCRIPT, SHARED_CSS
from seasonkit.core.types import Json
from seasonkit.hosts.server.visit import Visit
from seasonkit.hosts.server.workers import Workers

MOST_UPLOAD_BYTES = 8_000_000  # screen.js sends no more for one tap
MOST_TEXT_BYTES = 1_000_000
MOST_UNSENT = 50  # drawings waiting for a device that has stopped reading
COOKIE_DAYS = 400  # the longest that browsers allow
_HERE = Path(__file__).parent
_PAGE = Template((_HERE / "page.html").read_text("utf-8"))
_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "connect-src 'self' ws://{host} wss://{host}; base-uri 'none'; form-action 'self'"
)


class Site(web.Application):
    def __init__(self, routes: list[Any], css: str, language: str) -> None:
        self.language, self.workers = language, Workers()
        files = {
            "screens.css": ("text/css", SHARED_CSS + css),
            "screen.js": ("text/javascript", SCRIPT),
            "page.js": ("text/javascript", (_HERE / "page.js").read_text("utf-8")),
            "icon.svg": ("image/svg+xml", art.svg("carrot")),
        }
        self.build = hashlib.sha256(repr(files).encode()).hexdigest()[:12]
        # Packed once, since a whole class asks for them at the same moment.
        self.files = {
            name: (kind, text, gzip.compress(text.encode())) for name, (kind, text) in files.items()
        }
        super().__init__(
            [(r"/files/([\w.]+)", _File), *routes],
            websocket_max_message_size=MOST_UPLOAD_BYTES,
            websocket_ping_interval=30,
            log_function=lambda _handler: None,
        )

    def admit(self, handler: "Handler") -> None:
        """Raise an HTTPError for a request that may have nothing at all."""


class Handler(web.RequestHandler):
    application: Site

    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", _POLICY.format(host=self.request.host))
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("Cache-Control", "no-cache")

    def prepare(self) -> None:
        self.application.admit(self)

    @property
    def visitor(self) -> str:
        found = self.get_cookie("seasonkit-browser") or ""
        return found if re.fullmatch(r"[0-9a-f]{32}", found) else ""

    @property
    def language(self) -> str:
        asked = self.get_argument("language", "")
        return asked if asked in LANGUAGES else self.application.language

    def write_page(self, socket: str = "socket") -> None:
        with speaking(self.language):
            page = _PAGE.substitute(
                language=self.language,
                build=self.application.build,
                socket=socket,
                loading=_("Getting the games ready…"),
                old=too_old(),
                cookies=_("Seasonkit cannot connect. Allow cookies for this page, then reload it."),
            )
        self.write(page)

    def write_error(self, status_code: int, **_details: Any) -> None:
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        for code in LANGUAGES:
            with speaking(code):
                self.write(_("Open the whole link that Seasonkit printed when it started.") + "\n")


class _File(Handler):
    def get(self, name: str) -> None:
        if name not in self.application.files:
            raise web.HTTPError(404)
        kind, text, packed = self.application.files[name]
        self.set_header("Content-Type", f"{kind}; charset=utf-8")
        self.set_header("Vary", "Accept-Encoding")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(packed)
        else:
            self.write(text)

    def compute_etag(self) -> str:
        return f'W/"{self.application.build}"'


class Socket(Handler, websocket.WebSocketHandler):
    """Text messages are JSON. The files that go with one come just before it, as binary."""

    application: Site
    visit: Visit | None = None

    def begin(self, visit: Visit) -> None:
        """For `open`."""
        self.set_nodelay(True)
        self._files: list[bytes] = []
        self._unsent = 0
        self.visit = visit
        visit.connections.add(self)
        self.deliver({"build": self.application.build})
        if language := self.get_argument("language", ""):
            visit.do_language(language)

    def take(self, message: str | bytes) -> None:
        """For `on_message`."""
        assert self.visit
        if isinstance(message, bytes):
            self._files.append(message)
            if sum(len(file) + 100 for file in self._files) > 2 * self.max_message_size:
                self.close(1009)
        elif message == "ping":
            self.deliver({})
        elif (request := _parsed(message)) is None:
            self.close(1003)
        else:
            files, self._files, self.visit.asker = self._files, [], self
            self.visit.receive(request, files)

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


def same(one: str, other: str) -> bool:
    """For secrets: it takes as long however much of a guess is right."""
    return hmac.compare_digest(one.encode(errors="replace"), other.encode(errors="replace"))


def _parsed(text: str) -> Json | None:
    with suppress(ValueError, RecursionError):
        request = json.loads(text) if len(text) <= MOST_TEXT_BYTES else None
        if (
            isinstance(request, dict)
            and all(isinstance(request.get(key, []), list) for key in ("do", "files"))
            and all(isinstance(name, str) for name in request.get("files", []))
            and isinstance(request.get("mark", ""), str)
        ):
            return request
    return None
