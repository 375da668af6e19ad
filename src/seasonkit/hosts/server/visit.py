"""One browser's session on the server. All of its tabs show the same screen."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Protocol, TypeVar

from seasonkit.core.screens.screen import Host, Screen
from seasonkit.core.types import Json
from seasonkit.hosts.server.workers import Workers
from seasonkit.hosts.session import Session

T = TypeVar("T")


class Connection(Protocol):
    def deliver(self, message: Json, data: bytes | None = None) -> None: ...


class Visit(Session):
    def __init__(self, make: Callable[[Host], Screen], workers: Workers, language: str) -> None:
        self._workers = workers
        self.connections: set[Connection] = set()
        self.asker: Connection | None = None  # the one that sent the last message
        self.jobs: set[asyncio.Task[None]] = set()
        super().__init__(make, language)
        self.shared_device = True

    def do_language(self, code: str) -> None:
        super().do_language(code)
        if code == self.language:
            self._keep_language(code)

    def _keep_language(self, code: str) -> None:
        if self.keeper:
            self.keeper.set(language=code)

    def download(self, filename: str, data: bytes) -> None:
        if self.asker:
            self.asker.deliver({"download": filename}, data)

    def _send(self, frame: Json) -> None:
        for connection in list(self.connections):
            connection.deliver({"view": frame})

    def _run(self, job: Callable[[], T]) -> "Future[T]":
        outcome: Future[T] = Future()

        async def run() -> None:
            show = partial(self._show_progress, job)
            try:
                result = await self._workers.run(job, self.language, show)
            except Exception as error:
                outcome.set_exception(error)
            else:
                outcome.set_result(result)

        task = asyncio.create_task(run())
        self.jobs.add(task)
        task.add_done_callback(self.jobs.discard)
        return outcome
