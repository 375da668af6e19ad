"""Who may open which page and socket. Every link is relative, so it works at any sub-path.

/            a box for a code          /teacher, /cards   need the teacher's key
/CODE        a class, or a card        /projector         needs its own key, or the teacher's
"""

import asyncio
import hmac
import secrets
import time
from functools import partial
from pathlib import Path
from string import Template
from typing import Any
from urllib.parse import urlencode, urlsplit

from tornado import web

from seasonkit.classroom.room import Room
from seasonkit.classroom.roster import Student
from seasonkit.classroom.screens import invitation
from seasonkit.classroom.screens.projector import ProjectorScreen
from seasonkit.classroom.screens.teacher.screen import TeacherScreen
from seasonkit.core.i18n import N_, _, speaking
from seasonkit.core.screens.html import Html
from seasonkit.core.types import Json
from seasonkit.hosts.class_folder import ClassFolder
from seasonkit.hosts.server.classroom import limits
from seasonkit.hosts.server.classroom.hub import PROJECTOR, TEACHER, TICK, Hub
from seasonkit.hosts.server.classroom.limits import Allowances
from seasonkit.hosts.server.classroom.network import Listeners
from seasonkit.hosts.server.classroom.visits import ClassVisit
from seasonkit.hosts.server.web import COOKIE_DAYS, Handler, Site, Socket, same

PASS_DAYS = 1  # since the page was last opened
_PLAIN_PAGE = Template(Path(__file__).with_name("plain_page.html").read_text("utf-8"))
_WRONG = N_("That code is not right. Look at it again, letter by letter.")
_TOO_MANY = N_("That was too many tries. Wait a minute, then try again.")


class ClassServer(Site):
    def __init__(self, folder: ClassFolder, listeners: Listeners, language: str) -> None:
        routes = [
            ("/", _CodeBox),
            (f"/({TEACHER}|{PROJECTOR})", _StaffPage),
            (f"/({TEACHER}|{PROJECTOR})/socket", _StaffSocket),
            ("/cards", _Cards),
            ("/([A-Za-z0-9]{1,20})", _StudentPage),
            ("/([A-Z0-9]{1,20})/socket", _StudentSocket),
        ]
        super().__init__(routes, TeacherScreen.css, language)
        self.folder, self.school, self.listeners = folder, folder.school, listeners
        self.hub = Hub(folder, listeners, self.workers, language)
        self.sockets: dict[_ClassSocket, None] = {}  # oldest first
        self.hearing: set[asyncio.Task[None]] = set()  # students' messages that wait their turn
        self.messages = Allowances(limits.MESSAGES)
        self.wrong_by_device = Allowances(limits.WRONG_CODES_A_DEVICE)
        self.wrong_by_address = Allowances(limits.WRONG_CODES_AN_ADDRESS)
        listeners.start(self)

    async def run_until(self, stop: asyncio.Event) -> None:
        stopped = asyncio.create_task(stop.wait())
        try:
            while not stop.is_set():
                self.hub.tick()
                for socket in [socket for socket in self.sockets if not socket.is_welcome()]:
                    socket.close()
                await asyncio.wait([stopped], timeout=TICK)
        finally:
            self.listeners.stop()
            for socket in list(self.sockets):
                socket.close()
            await asyncio.gather(*self.hearing, return_exceptions=True)
            self.hub.settle()
            await self.workers.close()

    def key_of(self, role: str) -> str:
        key = self.school.key
        return (
            key if role == TEACHER else hmac.new(key.encode(), b"projector", "sha256").hexdigest()
        )

    def admit(self, handler: Handler) -> None:
        local_ip = _local_ip(handler)
        if not self.listeners.is_listening_at(local_ip):  # a connection from before it was shut
            raise web.HTTPError(403)
        self.listeners.note_request(handler.request.remote_ip or "", local_ip)


def _local_ip(handler: Handler) -> str:
    return str(handler.request.connection.stream.socket.getsockname()[0])  # type: ignore[union-attr]


class _ClassHandler(Handler):
    application: ClassServer

    def set_default_headers(self) -> None:
        super().set_default_headers()
        self.set_header("X-Frame-Options", "DENY")
        self.set_header("Cache-Control", "no-store")

    def remember(self, name: str, value: str | bytes, days: int) -> None:
        public = urlsplit(self.application.listeners.public_url)
        proxied = self.request.host == public.netloc
        secure: dict[str, Any] = {"secure": True} if proxied and public.scheme == "https" else {}
        path = public.path if proxied else "/"
        self.set_cookie(
            name, value, path=path, expires_days=days, httponly=True, samesite="Lax", **secure
        )

    def device(self) -> str:
        """The browser's secret id, which is given now if it has none."""
        device = self.visitor or secrets.token_hex(16)
        self.remember("seasonkit-browser", device, COOKIE_DAYS)
        return device

    def go_to(self, place: str) -> None:
        language = self.get_argument("language", "")
        self.redirect(place + (f"?{urlencode({'language': language})}" if language else ""))

    def write_plain(self, body: Html) -> None:
        self.write(_PLAIN_PAGE.substitute(language=self.language, body=body))

    def pass_name(self, role: str) -> str:
        # Cookies know nothing of ports, and another folder's server has another key.
        mark = hmac.new(self.application.key_of(role).encode(), b"name", "sha256").hexdigest()
        return f"seasonkit-{role}-{mark[:8]}"

    def has_pass(self, role: str) -> bool:
        name, key = self.pass_name(role), self.application.key_of(role)
        signed = web.decode_signed_value(key, name, self.get_cookie(name), PASS_DAYS, min_version=2)
        return bool(signed) or (role == PROJECTOR and self.has_pass(TEACHER))

    def look_up(self, code: str) -> tuple[Room, Student | None]:
        """Past a limit, even a right code is refused, or guessing could go on."""
        server, address = self.application, self.request.remote_ip or ""
        found = server.school.find(code)
        if found and found[0].roster.at(self.visitor):
            return found  # already in the class, so others' guessing cannot shut her out
        if (
            server.wrong_by_device.left(self.visitor) < 1
            or server.wrong_by_address.left(address) < 1
        ):
            raise web.HTTPError(429)
        if not found:
            server.wrong_by_address.spend(address)
            if self.visitor:
                server.wrong_by_device.spend(self.visitor)
            raise web.HTTPError(404)
        return found


class _CodeBox(_ClassHandler):
    def get(self) -> None:
        typed = "".join(filter(str.isalnum, self.get_argument("code", "")))
        if typed:
            return self.go_to(typed.upper()[:20] if typed.isascii() else "0")
        self.device()
        with speaking(self.language):
            return self.write_plain(invitation.code_box())


class _StudentPage(_ClassHandler):
    def get(self, code: str) -> None:
        room, student = self.look_up(code.upper())
        device = self.device()
        if student:
            self.application.school.doors[room.id].claim(device, student, proved=True)
            self.application.hub.settle()
        if code == room.notices.code:
            self.write_page(f"{code}/socket")
        else:
            self.go_to(room.notices.code)  # a card's code must not stay for the next child

    def write_error(self, status_code: int, **_details: object) -> None:
        self.device()
        with speaking(self.language):
            self.write_plain(invitation.code_box(_(_TOO_MANY if status_code == 429 else _WRONG)))


class _StaffPage(_ClassHandler):
    def get(self, role: str) -> None:
        key, shown = self.application.key_of(role), self.get_argument("key", "")
        if not (same(shown, key) or self.has_pass(role)):
            raise web.HTTPError(403)
        name = self.pass_name(role)
        self.remember(name, web.create_signed_value(key, name, role), PASS_DAYS)
        self.device()
        if shown:
            self.go_to(role)  # so that the key leaves the address bar
        else:
            self.write_page(f"{role}/socket")


class _Cards(_ClassHandler):
    def get(self) -> None:
        server, room = self.application, self.application.school.current
        if not self.has_pass(TEACHER):
            raise web.HTTPError(403)
        for student in room.roster.members:
            room.roster.change(student, known=True)
        server.hub.settle()
        with speaking(server.school.parts.get(f"language/{TEACHER}", self.language)):
            self.write_plain(invitation.cards(server.listeners.likely_address, room.roster.members))


class _ClassSocket(_ClassHandler, Socket):
    application: ClassServer

    def prepare(self) -> None:
        super().prepare()
        self._local_ip = _local_ip(self)
        # Tornado checks an Origin only if there is one, and every browser sends one.
        if not (self.visitor and self.request.headers.get("Origin")):
            raise web.HTTPError(403)

    def is_welcome(self) -> bool:
        return self.application.listeners.is_listening_at(self._local_ip)

    def deliver(self, message: Json, data: bytes | None = None) -> None:
        visit, deliver = self.visit, super().deliver
        was_failing = visit and visit.is_failing

        def send() -> None:
            if visit and visit.is_failing != was_failing and "view" in message:
                visit.update()  # that drawing may say "Saved."
            else:
                deliver(message, data)

        self.application.hub.when_stored(send)

    def on_close(self) -> None:
        self.application.sockets.pop(self, None)
        if self.visit:
            self.visit.connections.discard(self)


class _StaffSocket(_ClassSocket):
    def prepare(self) -> None:
        super().prepare()
        if not self.has_pass(self.path_args[0]):
            raise web.HTTPError(403)

    def open(self, *path: str, **_named: str) -> None:
        server, role = self.application, path[0]
        shared: dict[str, Any] = {"school": server.school, "network": server.listeners}
        link = f"{PROJECTOR}?key={server.key_of(PROJECTOR)}"
        make = (
            partial(TeacherScreen, **shared, folder=str(server.folder.path), projector_link=link)
            if role == TEACHER
            else partial(ProjectorScreen, **shared)
        )
        server.sockets[self] = None
        self.begin(server.hub.staff_visit(role, self.visitor, make))

    def on_message(self, message: str | bytes) -> None:
        self.take(message)


class _StudentSocket(_ClassSocket):
    visit: ClassVisit | None = None

    @property
    def max_message_size(self) -> int:
        return limits.MOST_STUDENT_BYTES

    def prepare(self) -> None:
        super().prepare()
        self.room, student = self.look_up(self.path_args[0])
        if student:
            raise web.HTTPError(404)
        self.student_device = self.visitor
        if not self.application.messages.spend(self.student_device, limits.OPENING):
            raise web.HTTPError(429)

    def is_welcome(self) -> bool:
        return super().is_welcome() and self.room.id in self.application.school.rooms

    def open(self, *_path: str, **_named: str) -> None:
        server = self.application
        if not self.is_welcome():
            return self.close()
        self._make_room()
        server.sockets[self] = None
        return self.begin(server.hub.student_visit(self.room, self.student_device))

    def on_message(self, message: str | bytes) -> "asyncio.Task[None] | None":
        """Tornado reads no more from this socket until the task ends, so a flood only waits."""
        if not (self.visit and self.ws_connection and self.is_welcome()):
            self.close()
            return None
        task = asyncio.create_task(self._hear(self.visit, message))
        self.application.hearing.add(task)
        task.add_done_callback(self.application.hearing.discard)
        return task

    async def _hear(self, visit: ClassVisit, message: str | bytes) -> None:
        server = self.application
        while (rest := visit.rests_until - time.monotonic()) > 0:
            await asyncio.sleep(rest)
        if not server.messages.spend(self.student_device):
            return self.close(1008)
        began = time.thread_time()
        server.hub.heard_from(self.room, self.student_device)
        self.take(message)
        visit.rests_until = time.monotonic() + limits.REST * (time.thread_time() - began)
        return None

    def on_close(self) -> None:
        super().on_close()
        if self.visit:
            self.application.hub.let_go(self.room, self.student_device)

    def _make_room(self) -> None:
        """The oldest give way, so that nobody can fill the doorway and keep a real child out."""
        sockets = self.application.sockets
        here = [s for s in sockets if isinstance(s, _StudentSocket) and s.room is self.room]
        joined = {student.device for student in self.room.roster.students.values()}
        own = [s for s in here if s.student_device == self.student_device]
        unjoined = [s for s in here if s.student_device not in joined]
        for socket in {
            *own[: 1 - limits.MOST_SOCKETS_A_DEVICE],
            *unjoined[: 1 - limits.MOST_UNJOINED],
        }:
            socket.close(1008)
            del sockets[socket]
