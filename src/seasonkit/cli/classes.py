"""Run a class: students join on their own devices, and you see every game."""

import argparse
import asyncio
import logging
import os
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from seasonkit.cli import server_options
from seasonkit.core import i18n
from seasonkit.core.errors import CommandError

if TYPE_CHECKING:
    from seasonkit.hosts.class_folder import ClassFolder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        type=Path,
        nargs="?",
        default=Path("seasonkit-class"),
        metavar="FOLDER",
        help="where your classes are kept (default: %(default)s)",
    )
    server_options.add_arguments(parser, usual_port=8877)
    parser.add_argument(
        "--public-url",
        type=_public_url,
        default="",
        metavar="ADDRESS",
        help="the address at which a proxy offers the class, such as https://school.example/seasons",
    )
    parser.add_argument(
        "--new-key", action="store_true", help="change the teacher's key, if someone has seen it"
    )


def _public_url(text: str) -> str:
    parts = urlsplit(text)
    if text and (
        parts.scheme not in ("http", "https") or not parts.netloc or set(text) & {*"?#; "}
    ):
        raise argparse.ArgumentTypeError(f"{text!r} is not like https://school.example/seasons")
    return text and f"{parts.scheme}://{parts.netloc.lower()}{parts.path.rstrip('/')}/"


def run(args: argparse.Namespace) -> int:
    from seasonkit.hosts.class_folder import ClassFolder, FolderError

    os.umask(0o077)
    logging.getLogger("tornado").setLevel(logging.ERROR)
    with i18n.speaking(args.language or i18n.language()):
        try:
            folder = ClassFolder(args.folder.expanduser().absolute(), new_key=args.new_key)
        except FolderError as error:
            raise CommandError(str(error)) from None
        with closing(folder), suppress(KeyboardInterrupt):
            asyncio.run(_serve(folder, args))
    return 0


async def _serve(folder: "ClassFolder", args: argparse.Namespace) -> None:
    from seasonkit.hosts.server.classroom.hub import TEACHER
    from seasonkit.hosts.server.classroom.network import HERE, Listeners
    from seasonkit.hosts.server.classroom.routes import ClassServer

    school, address = folder.school, server_options.choose_address(args, locked=False)
    listeners = Listeners(school.parts, address.port, address.ip, args.public_url)
    try:
        server = ClassServer(folder, listeners, i18n.language())
    except OSError:
        raise CommandError(f"Port {address.port} is in use. Choose another with --port.") from None
    stop = server_options.stop_signal()
    print(*folder.problems(), f"Your classes are kept in {folder.path}", sep="\n")
    teacher = f"{args.public_url or f'http://{HERE}:{address.port}/'}{TEACHER}?key={school.key}"
    listing = f"Teacher:  {teacher}\nStudents: {listeners.address}{school.current.notices.code}"
    if not listeners.is_open:
        listing += "\n\nOther devices cannot connect until you tap “Let devices in” on your page."
    server_options.announce(teacher, args, listing)
    await server.run_until(stop)
