"""An extension of Binder's server, which stops the kernels of no-code pages that have gone.

Voilà starts a kernel for each visit, and stops it only if the page asks as it closes. A tablet
never asks. The work is in the store, so the next visit carries on with it.
"""

import time
from typing import Any

from tornado.ioloop import PeriodicCallback

GRACE_SECONDS = 120  # for a page that is still loading, or a short cut in the network


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    alone_since: dict[str, float] = {}
    checking = PeriodicCallback(lambda: cull(server, alone_since), GRACE_SECONDS * 1000 / 4)
    server.io_loop.add_callback(checking.start)


async def cull(server: Any, alone_since: dict[str, float]) -> None:
    """A notebook's kernel belongs to a session, and is left alone. Voilà's have none."""
    in_sessions = {one["kernel"]["id"] for one in await server.session_manager.list_sessions()}
    alone = {
        kernel["id"]
        for kernel in server.kernel_manager.list_kernels()
        if not kernel["connections"] and kernel["id"] not in in_sessions
    }
    for kernel in alone_since.keys() - alone:
        del alone_since[kernel]
    for kernel in alone:
        if time.monotonic() - alone_since.setdefault(kernel, time.monotonic()) >= GRACE_SECONDS:
            await server.kernel_manager.shutdown_kernel(kernel)
