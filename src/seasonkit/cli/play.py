"""Open the games and charts as a page with no code in sight."""

import argparse
import asyncio
import logging
import os
from contextlib import suppress
from pathlib import Path

from seasonkit.cli import server_options
from seasonkit.core import i18n


def add_arguments(parser: argparse.ArgumentParser) -> None:
    server_options.add_arguments(parser, usual_port=8866)
    parser.add_argument(
        "--keep-in",
        type=Path,
        metavar="FOLDER",
        help="where all work is kept (default: your own folder for programs' data)",
    )


def run(args: argparse.Namespace) -> int:
    # The page runs no code for its visitors, so on this computer alone it needs no token.
    address = server_options.choose_address(args, locked=not args.ip.is_loopback)
    logging.getLogger("tornado").setLevel(logging.ERROR)
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(address, args))
    return 0


async def _serve(address: server_options.Address, args: argparse.Namespace) -> None:
    from platformdirs import user_data_path

    from seasonkit.hosts.disk.backups import renamed_copies
    from seasonkit.hosts.disk.database import is_store
    from seasonkit.hosts.server.app import Server
    from seasonkit.hosts.store import Store
    from seasonkit.playroom.screen import PlayroomScreen

    folder = args.keep_in.expanduser() if args.keep_in else user_data_path("seasonkit", False)
    store = Store(folder.absolute() / "play.sqlite")
    store.take_back_name()
    language, lock = args.language or i18n.language(), os.environ.get("JUPYTER_TOKEN", "")
    server = Server(PlayroomScreen, store, language, address.token, lock)
    server.listen(address.port, address.ip)
    stop = server_options.stop_signal()
    print(store.problem() or f"Work is kept in {store.path}.")
    for copy in filter(is_store, renamed_copies(store.path)):
        print(f"{copy} may hold other work. To see it, move it to a new folder and use --keep-in.")
    print(f"The teacher's code, for Lessons > For teachers, is {server.desk.code}.")
    server_options.announce(address.url(), args)
    try:
        await stop.wait()
    finally:
        await server.workers.close()
        store.close()
