"""The server of `seasonkit play`: each browser has a screen of its own, and its work is kept."""

import asyncio
import hmac
import re
import secrets

from tornado import web

from seasonkit.core.i18n import _, speaking
from seasonkit.core.screens.screen import Screen
from seasonkit.hosts.desk import Desk
from seasonkit.hosts.keeper import Keeper, whose
from seasonkit.hosts.server.visit import Visit
from seasonkit.hosts.server.web import COOKIE_DAYS, Handler, Site, Socket, same
from seasonkit.hosts.store import Store

_THIS_COMPUTER = re.compile(r"localhost|127(\.\d+){3}|\[::1\]")


class Server(Site):
    """With a `token`, a browser must bring it once. It then has a pass, which outlives a restart.

    A pass is tied to `lock`, so a teacher who sets a new token of her own shuts the old ones out.
    """

    def __init__(
        self, screen: type[Screen], store: Store, language: str, token: str = "", lock: str = ""
    ) -> None:
        self.screen, self.store, self.token = screen, store, token
        self.visits: dict[str, Visit] = {}
        own = self._own = Keeper(store, "server")
        own.set(secret=own.get("secret") or secrets.token_hex(32))
        own.set(code=own.get("code") or f"{secrets.randbelow(10**8):08}")
        self.desk = Desk(store, _browser_name, code=own.get("code"))
        with speaking(language):
            self.desk.gather(filter(_browser_name, dict.fromkeys(map(whose, store.owners()))))
        self._secret = f"{own.get('secret')} {lock}".encode(errors="replace")
        super().__init__([("/", _Page), ("/socket", _Socket)], screen.css, language)

    def admit(self, handler: Handler) -> None:
        # With no token, only this stops a site from reaching us under a name of its own.
        if not self.token and not _THIS_COMPUTER.fullmatch(handler.request.host_name):
            raise web.HTTPError(403)

    def pass_for(self, visitor: str) -> str:
        return hmac.new(self._secret, visitor.encode(), "sha256").hexdigest()

    def has_pass(self, handler: Handler) -> bool:
        shown = handler.get_cookie("seasonkit-pass") or ""
        return not self.token or same(shown, self.pass_for(handler.visitor))

    def visit(self, visitor: str) -> Visit:
        if visitor not in self.visits:
            keeper = Keeper(self.store, f"browser {visitor}")
            visit = Visit(self.screen, self.workers, keeper.get("language", self.language))
            visit.knock = self.desk.knock
            visit.attach(keeper, carry_on=True)
            self.visits[visitor] = visit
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


def _browser_name(owner: str) -> str | None:
    """Enough of its cookie to tell one from another."""
    kind, _space, visitor = owner.partition(" ")
    return _("Browser {name}").format(name=visitor[:4].upper()) if kind == "browser" else None


class _Page(Handler):
    application: Server

    def get(self) -> None:
        server, visitor = self.application, self.visitor or secrets.token_hex(16)
        header = self.request.headers.get("Authorization", "").removeprefix("token ")
        token = self.get_argument("token", header)
        if not (server.has_pass(self) or same(token, server.token)):
            raise web.HTTPError(403)
        cookies = {"browser": visitor} | (
            {"pass": server.pass_for(visitor)} if server.token else {}
        )
        for name, value in cookies.items():
            self.set_cookie(
                f"seasonkit-{name}", value, expires_days=COOKIE_DAYS, httponly=True, samesite="Lax"
            )
        self.write_page()


class _Socket(Socket):
    application: Server

    def prepare(self) -> None:
        super().prepare()
        if not (self.visitor and self.application.has_pass(self)):
            raise web.HTTPError(403)

    def open(self, *_path: str, **_named: str) -> None:
        self.begin(self.application.visit(self.visitor))

    def on_message(self, message: str | bytes) -> None:
        self.take(message)

    def on_close(self) -> None:
        if self.visit:
            self.visit.connections.discard(self)
            self._leaving = asyncio.create_task(self.application.let_go(self.visitor))
