"""Where the server listens: on this computer alone, until the teacher lets devices in."""

import re
import socket
import time
from contextlib import suppress
from ipaddress import ip_address

import psutil
from tornado.httpserver import HTTPServer
from tornado.web import Application

from seasonkit.classroom.parts import Parts
from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import N_, _

HERE, EVERYWHERE = "127.0.0.1", "0.0.0.0"
REOPEN_WITHIN = 60 * 60  # seconds after a crash, so that a lesson goes on with no tap
_NOTE_EVERY = 5 * 60
# Virtual machines, containers and VPNs, which a student's tablet cannot reach.
_VIRTUAL = re.compile(
    r"docker|veth|br-|bridge|virbr|vbox|virtual|vmnet|vmware|tun|tap|vpn|wg|tails"
)
_NO_NETWORK = N_("This computer is not on a network. Connect to the Wi-Fi, then tap again.")
_MOVED = N_("This computer’s network has changed. Let devices in again, and show the new address.")


def own_addresses() -> dict[str, str]:
    """Each with its connection's name, likeliest first. Nothing is sent to find them."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (ip_address(address.address), name)
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if name in up and address.family == socket.AF_INET
    ]
    found.sort(key=lambda it: (it[0].is_link_local, bool(_VIRTUAL.search(it[1].lower()))))
    return {str(ip): name for ip, name in found if not ip.is_loopback}


class Listeners:
    """With `ip` or `public_url`, the command has decided. `parts` remembers across a crash."""

    def __init__(self, parts: Parts, port: int, ip: str = HERE, public_url: str = "") -> None:
        self._parts, self.port, self._fixed_ip, self.public_url = parts, port, ip, public_url
        self._servers: dict[str, HTTPServer] = {}
        self._ip = self._problem = ""
        self.reached = False

    def start(self, site: Application) -> None:
        self._site = site
        if self._fixed_ip != EVERYWHERE:
            self._listen(HERE)
        if self._fixed_ip != HERE:
            self._listen(self._fixed_ip)
            self._ip = self._fixed_ip
        if self._fixed_ip == EVERYWHERE:
            self._ip = next(iter(own_addresses()), HERE)
        self._reopen()

    def stop(self) -> None:
        self.close()
        for server in self._servers.values():
            server.stop()

    @property
    def is_fixed(self) -> bool:
        return bool(self.public_url) or self._fixed_ip != HERE

    @property
    def is_open(self) -> bool:
        return bool(self.public_url or self._ip)

    @property
    def address(self) -> str:
        return self.public_url or f"http://{self._ip or HERE}:{self.port}/"

    @property
    def likely_address(self) -> str:
        """For cards that are printed before devices are let in."""
        ip = next(iter(self.choices()), HERE)
        return self.address if self.is_open else f"http://{ip}:{self.port}/"

    @property
    def problem(self) -> str:
        return _(self._problem) if self._problem else ""

    def choices(self) -> dict[str, str]:
        return own_addresses()

    def open(self, ip: str = "") -> None:
        choices = self.choices()
        ip = ip if ip in choices else next(iter(choices), "")
        if self.is_fixed or (ip and ip == self._ip):
            return
        if not ip:
            raise Refusal(_(_NO_NETWORK))
        try:
            self._listen(ip)
        except OSError as error:
            taken = _("Port {port} cannot be used at {ip} ({why}). Start again with --port.")
            raise Refusal(taken.format(port=self.port, ip=ip, why=error.strerror)) from None
        self.close()
        self._ip, self._problem, self.reached = ip, "", False
        self._parts.put("open", (ip, time.time()))

    def close(self) -> None:
        if self._ip and not self.is_fixed:
            self._servers.pop(self._ip).stop()
            self._ip = ""
        self._parts.drop("open")

    def check(self) -> None:
        """Call this every few seconds."""
        if self._ip and not self.is_fixed:
            if self._ip not in self.choices():
                self._servers.pop(self._ip).stop()
                self._ip, self._problem = "", _MOVED
            elif time.time() - self._parts.get("open")[1] > _NOTE_EVERY:
                self._parts.put("open", (self._ip, time.time()))
        elif self._problem:
            self._reopen()

    def is_listening_at(self, ip: str) -> bool:
        return ip in self._servers or EVERYWHERE in self._servers

    def note_request(self, remote_ip: str, local_ip: str) -> None:
        self.reached |= remote_ip not in (HERE, local_ip)

    def _reopen(self) -> None:
        """After a crash, or when the Wi-Fi has only dropped for a while."""
        ip, noted = self._parts.get("open", ("", 0))
        if time.time() - noted < REOPEN_WITHIN and ip in self.choices():
            with suppress(ValueError):  # then the teacher's own tap will say why
                self.open(ip)

    def _listen(self, ip: str) -> None:
        # Only a proxy's word on who is calling is taken. No request has a body.
        proxied = bool(self.public_url)
        server = HTTPServer(
            self._site, xheaders=proxied, max_body_size=1000, idle_connection_timeout=60
        )
        server.listen(self.port, ip)
        self._servers[ip] = server
