"""Open the games and charts as a page with no code in sight."""

import argparse
import asyncio
import logging
import os
from contextlib import suppress
from pathlib import Path

from seasonkit import i18n
from seasonkit.cli import serving

KEEP_DAYS = 90


def add_arguments(parser: argparse.ArgumentParser) -> None:
    serving.add_arguments(parser, usual_port=8866)
    parser.add_argument(
        "--keep-in",
        type=Path,
        metavar="FOLDER",
        help="where each browser's work is kept (default: your own folder for programs' data)",
    )


def run(args: argparse.Namespace) -> int:
    # The page runs no code for its visitors, so on this computer alone it needs no token.
    address = serving.choose_address(args, locked=not args.ip.is_loopback)
    logging.getLogger("tornado").setLevel(logging.ERROR)
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(address, args))
    return 0


async def _serve(address: serving.Address, args: argparse.Namespace) -> None:
    from platformdirs import user_data_path

    from seasonkit.hosts.server.app import Server
    from seasonkit.hosts.store import DAY, Store
    from seasonkit.screens.playroom.screen import PlayroomScreen

    folder = args.keep_in.expanduser() if args.keep_in else user_data_path("seasonkit", False)
    store = Store(folder.absolute() / "play.sqlite", KEEP_DAYS)
    language, lock = args.language or i18n.language(), os.environ.get("JUPYTER_TOKEN", "")
    server = Server(PlayroomScreen, store, language, address.token, lock)
    server.listen(address.port, address.ip)
    stop = serving.stop_signal()
    kept = f"Work is kept in {store.path}, until a browser has been away for {KEEP_DAYS} days."
    print(store.problem() or kept)
    serving.announce(address.url(), args)
    try:
        while not stop.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), DAY)
            store.expire()
    finally:
        await server.workers.close()
        store.close()
