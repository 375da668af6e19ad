"""A recent Python, with the newest of everything. test_wheel.py tries the commands on these."""

import pytest
from installing import TESTS, Environment


@pytest.fixture(scope="module")
def place(wheel, tmp_path_factory):
    place = Environment(tmp_path_factory.mktemp("newest"), "3.13")
    place.install("--upgrade", f"{wheel}[test]")
    return place


def test_the_tests(place):
    place.pytest(*TESTS)


def test_the_lessons_give_their_saved_outputs(place):
    place.pytest("--nbval", "--nbval-current-env", "notebooks/teacher", "notebooks/explore")
