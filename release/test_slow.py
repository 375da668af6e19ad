"""The tests that `run.py test` leaves out, to stay under twenty minutes."""

import sys

from installing import ROOT, run


def test_those_marked_slow():
    options = ("-q", "-m", "slow", "--numprocesses=2", "--dist=loadfile")
    shown = run(sys.executable, "-m", "pytest", *options, "tests", cwd=ROOT)
    print(shown.splitlines()[-1], end=" ")
