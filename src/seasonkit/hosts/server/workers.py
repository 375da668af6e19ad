"""Slow work in other processes, so that it holds up nobody's tap and its crashes harm nobody."""

import asyncio
import hashlib
import os
import pickle
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from seasonkit.core.progress import Tick
from seasonkit.hosts.server import worker
from seasonkit.hosts.server.worker import SIZE_BYTES

T = TypeVar("T")

MOST_WORKERS = 3  # each is started when first needed, and takes about 150 MB with a chart drawn
MOST_SECONDS = 180  # with no word of progress
REMEMBERED = 64  # answers, since a class asks for the same few charts
LARGEST_REMEMBERED = 1_000_000  # bytes
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


class WorkerLost(Exception):
    """A job's process crashed, or took too long."""


class Workers:
    def __init__(self) -> None:
        self._free = asyncio.Semaphore(MOST_WORKERS)
        self._idle: list[Process] = []
        self._answers: OrderedDict[bytes, asyncio.Task[bytes]] = OrderedDict()

    async def run(self, job: Callable[[], T], language: str, show: Tick = lambda _share: None) -> T:
        request = pickle.dumps((language, job))
        key = hashlib.sha256(request).digest()
        task = self._answers.pop(key, None) or asyncio.create_task(self._ask(request, show))
        self._answers[key] = task
        if len(self._answers) > REMEMBERED:
            self._answers.popitem(last=False)
        result: T
        try:
            if len(answer := await task) > LARGEST_REMEMBERED:
                self._answers.pop(key, None)
            result, error = pickle.loads(answer)
            if error:
                raise error
        except Exception:
            self._answers.pop(key, None)  # so that trying again really does
            raise
        return result

    async def close(self) -> None:
        for task in self._answers.values():
            task.cancel()
        await asyncio.gather(*self._answers.values(), return_exceptions=True)
        await asyncio.gather(*map(_stop, self._idle))

    async def _ask(self, request: bytes, show: Tick) -> bytes:
        async with self._free:
            self._idle = [process for process in self._idle if process.returncode is None]
            process = self._idle.pop() if self._idle else await _start()
            try:
                answer = await _exchange(process, request, show)
            except (OSError, EOFError, TimeoutError) as error:
                await _stop(process)
                raise WorkerLost(type(error).__name__) from None
            except asyncio.CancelledError:
                await _stop(process)
                raise
            self._idle.append(process)
            return answer


async def _start() -> Process:
    # -P, or a student's random.py in the folder would be imported.
    command = sys.executable, "-P", "-m", worker.__name__
    return await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=os.environ | _ONE_THREAD
    )


async def _exchange(process: Process, request: bytes, show: Tick) -> bytes:
    assert process.stdin and process.stdout
    process.stdin.write(len(request).to_bytes(SIZE_BYTES) + request)
    while True:
        async with asyncio.timeout(MOST_SECONDS):
            await process.stdin.drain()
            size = int.from_bytes(await process.stdout.readexactly(SIZE_BYTES))
            message = await process.stdout.readexactly(size)
        if size > 1:
            return message
        show(message[0] / 100)


async def _stop(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
    await process.wait()
