"""Run a Jupyter server so that it always stops when it is told to."""

import asyncio
from contextlib import suppress
from typing import Any

_KERNELS_SECONDS, _REQUESTS_SECONDS = 20, 1


def run_until_stopped(server: Any) -> None:
    stop_kernels = server.cleanup_kernels

    async def try_to_stop_kernels() -> None:
        # With a kernel in the middle of a restart this raises, and Jupyter would then run on
        # for ever. A kernel that is left behind ends by itself, once its server has gone.
        with suppress(Exception):
            await asyncio.wait_for(stop_kernels(), _KERNELS_SECONDS)

    server.cleanup_kernels = try_to_stop_kernels
    server.start()
    server.io_loop.asyncio_loop.run_until_complete(_end_requests())


async def _end_requests() -> None:
    """A request for a file has a thread, which keeps Python alive until that request ends."""
    if requests := asyncio.all_tasks() - {asyncio.current_task()}:
        _done, unfinished = await asyncio.wait(requests, timeout=_REQUESTS_SECONDS)
        for request in unfinished:
            request.cancel()
        await asyncio.wait(requests, timeout=_REQUESTS_SECONDS)
