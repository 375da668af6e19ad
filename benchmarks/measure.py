"""Processor time and memory. Unlike the clock, they say little about what else is running."""

import json
import subprocess
import sys
import time
from pathlib import Path

# Linux knows a process's peak memory. Elsewhere that column is left as nan.
_FRESH = """
import json, re, time
from pathlib import Path
from seasonkit.harvest import Face, Position, Rules
{setup}
start = time.thread_time()
answer = {expression}
seconds = time.thread_time() - start
status = Path("/proc/self/status")
peak = re.search(r"VmHWM:\\s*(\\d+)", status.read_text("ascii"))[1] if status.exists() else "nan"
print(json.dumps([answer, seconds, float(peak) * 1024 / 1e6]))
"""


def seconds(function, *arguments):
    start = time.thread_time()
    function(*arguments)
    return time.thread_time() - start


def from_cold(setup, expression):
    """An expression's value, seconds and the whole process's peak MB, in a new Python."""
    command = [sys.executable, "-c", _FRESH.format(setup=setup, expression=expression)]
    return json.loads(subprocess.check_output(command, cwd=Path(__file__).parent))
