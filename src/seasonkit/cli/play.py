"""Open the games and charts as a page with no code in sight."""

import argparse
import logging

from seasonkit import resources
from seasonkit.cli import serving


def add_arguments(parser: argparse.ArgumentParser) -> None:
    serving.add_arguments(parser, usual_port=8866)


def run(args: argparse.Namespace) -> int:
    # The page runs no code for its visitors, so on this computer alone it needs no token.
    address = serving.choose_address(args, locked=not args.ip.is_loopback)
    serving.prepare_environment(args)

    from voila.app import Voila

    class Server(Voila):  # type: ignore[misc]
        def launch_browser(self) -> None:
            # Voilà's own way is through a page that asks the internet for fonts.
            serving.announce(address.url(), args)

    server = Server.instance(
        ip=address.ip,
        port=address.port,
        port_retries=0,
        token=address.token,
        open_browser=True,
        tornado_settings={"allow_remote_access": not args.ip.is_loopback},
    )
    notebook = resources.folder("notebooks") / "play.ipynb"
    server.initialize([str(notebook), "--template=seasonkit", *serving.server_options()])
    logging.getLogger("tornado").setLevel(logging.ERROR)
    server.start()
    return 0
