"""Async tests. Playwright leaves a loop running in a worker, so these get a thread of their own."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import wraps


def run(coroutine):
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, asyncio.wait_for(coroutine, 200)).result()


def in_a_loop(test):
    @wraps(test)
    def in_thread(*arguments, **fixtures):
        run(test(*arguments, **fixtures))

    return in_thread
