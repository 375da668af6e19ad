"""`lab` stops whatever it is in the middle of. `serving` fails if it has not after a minute."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from threading import Event
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import psutil
import pytest
from launching import sentry_notes, serving


@pytest.mark.parametrize(
    ("path", "body", "callers"), [("contents", None, 3), ("kernels/{kernel}/restart", b"{}", 1)]
)
def test_lab_stops_in_the_middle_of_a_request(tmp_path, path, body, callers):
    def ask(path, body):
        address = f"{lab.home}/api/{path}?{urlsplit(lab.url).query}"
        with urlopen(Request(address, body), timeout=70) as reply:
            return json.load(reply)

    def keep_asking():
        with suppress(OSError, HTTPException):
            for _ in range(5000):
                ask(path.format(kernel=kernel), body)
                answered.set()

    answered = Event()
    with ThreadPoolExecutor() as pool, serving(tmp_path, "lab") as lab:
        kernel = ask("kernels", b"{}")["id"]
        while "kernel" not in sentry_notes(tmp_path):
            assert ask(f"kernels/{kernel}", None)["execution_state"] != "dead"
            time.sleep(0.1)
        for _ in range(callers):
            pool.submit(keep_asking)
        assert answered.wait(60)
        kernels = psutil.Process(lab.process.pid).children()
    assert lab.process.returncode == 0
    _gone, left = psutil.wait_procs(kernels, timeout=30)
    assert [one for one in left if one.status() != psutil.STATUS_ZOMBIE] == []
