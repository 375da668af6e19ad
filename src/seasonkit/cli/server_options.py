"""What `lab`, `play` and `class` share: their options and their address."""

import argparse
import asyncio
import errno
import ipaddress
import os
import secrets
import signal
import socket
import webbrowser
from contextlib import suppress
from dataclasses import dataclass
from threading import Thread

from seasonkit.core import i18n
from seasonkit.core.errors import CommandError

_PORTS_TO_TRY = 50


def add_arguments(parser: argparse.ArgumentParser, usual_port: int) -> None:
    add = parser.add_argument
    add("--port", type=_port, help=f"the port to listen on (default: {usual_port}, or next free)")
    add("--no-browser", action="store_true", help="print the address, but do not open it")
    add("--language", choices=i18n.LANGUAGES, help="the language that games and charts start in")
    add(
        "--ip",
        type=ipaddress.IPv4Address,
        default="127.0.0.1",
        metavar="ADDRESS",
        help="this computer's network address, to let other devices in (default: nobody else)",
    )
    parser.set_defaults(usual_port=usual_port)


def _port(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 1 to 65535")
    return int(text)


@dataclass(frozen=True)
class Address:
    ip: str
    port: int
    token: str

    def url(self, path: str = "") -> str:
        host = socket.gethostname() if self.ip == "0.0.0.0" else self.ip
        return f"http://{host}:{self.port}/{path}" + (f"?token={self.token}" if self.token else "")


def choose_address(args: argparse.Namespace, *, locked: bool) -> Address:
    """A free port. A `locked` server lets in only those who have the address with its token."""
    token = (os.environ.get("JUPYTER_TOKEN") or secrets.token_hex(16)) if locked else ""
    ports = [args.port] if args.port else range(args.usual_port, args.usual_port + _PORTS_TO_TRY)
    for port in ports:
        try:
            socket.create_server((str(args.ip), port)).close()
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                raise CommandError(
                    f"{args.ip} is not this computer's address. Check --ip."
                ) from None
        else:
            return Address(str(args.ip), port, token)
    raise CommandError(f"Port {ports[0]} is in use or not allowed. Choose another with --port.")


def stop_signal() -> asyncio.Event:
    """Set when the process is asked to end."""
    stop = asyncio.Event()
    with suppress(NotImplementedError):  # on Windows
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    return stop


def announce(url: str, args: argparse.Namespace, listing: str = "") -> None:
    """Say where the server is, and open it. Call this once it is listening."""
    print(f"\nSeasonkit is ready at\n\n{listing or f'    {url}'}")
    print("\nKeep this window open. Ctrl+C stops it.")
    if not args.no_browser:
        Thread(target=webbrowser.open, args=[url], daemon=True).start()
