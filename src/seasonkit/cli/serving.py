"""What `lab` and `play` share: their options, the address, and Jupyter's settings."""

import argparse
import errno
import ipaddress
import os
import secrets
import socket
import webbrowser
from dataclasses import dataclass
from pathlib import Path
from threading import Thread

from seasonkit import i18n
from seasonkit.cli.errors import CommandError

# The settings that keep Jupyter off the internet, and the no-code page's template.
JUPYTER_FOLDER = Path(__file__).parent / "jupyter"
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


def prepare_environment(args: argparse.Namespace) -> None:
    """Set what the server and its kernels read. Call this before importing Jupyter."""
    for name in ("JUPYTER_PATH", "JUPYTER_CONFIG_PATH"):
        folders = [str(JUPYTER_FOLDER), os.environ.get(name)]
        os.environ[name] = os.pathsep.join(filter(None, folders))
    # Otherwise a "python3" kernel from some other installation could win, without the kit in it.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    os.environ.setdefault("PYTHONSTARTUP", str(JUPYTER_FOLDER / "kernel_startup.py"))
    if args.language:
        os.environ["SEASONKIT_LANGUAGE"] = args.language


def server_options() -> list[str]:
    """Jupyter options for both servers. The window shows errors, and otherwise just the address."""
    import zmq

    encryption = "auto" if zmq.has("curve") else "disabled"
    return ["--Application.log_level=ERROR", f"--KernelManager.transport_encryption={encryption}"]


def announce(url: str, args: argparse.Namespace) -> None:
    """Say where the server is, and open it. Call this once it is listening."""
    print(f"\nSeasonkit is ready at\n\n    {url}\n\nKeep this window open. Ctrl+C stops it.")
    if not args.no_browser:
        Thread(target=webbrowser.open, args=[url], daemon=True).start()
