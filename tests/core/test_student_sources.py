"""A student's function is read together with all that it uses."""

import math
from functools import cache, partial

from seasonkit.core.student_sources import sources_of

WEIGHTS = {"pea": 3}
gardens = "not read: only an attribute has this name"
root = math.sqrt


@cache
def weight(crop):
    return WEIGHTS.get(crop, 1) if crop else weight("pea")


class Scorer:
    def __call__(self, move):
        return weight(move.crop)


scorer = Scorer()


def strategy(position, moves):
    return max(moves, key=lambda move: scorer(move) + root(len(position.gardens)) + math.pi)


def test_helpers_and_values_follow_the_function():
    found = sources_of(strategy)
    assert [*found] == ["strategy", "scorer", "root", "Scorer", "__call__", "weight", "WEIGHTS"]
    assert found["weight"].startswith("@cache\ndef weight(crop):")
    assert (found["WEIGHTS"], found["root"]) == ("WEIGHTS = {'pea': 3}", "root = sqrt")


def test_closures_defaults_and_partials_are_followed():
    def outer(bonus):
        def inner(move, helper=weight):
            return helper(move) + bonus

        return inner

    found = sources_of(partial(outer(7), "pea"))
    assert found["bonus"] == "bonus = 7" and {"inner", "weight"} < found.keys()


def test_a_long_value_is_shortened_but_a_change_at_its_end_still_shows(monkeypatch):
    monkeypatch.setitem(WEIGHTS, "x" * 1000, 1)
    before = sources_of(weight)["WEIGHTS"]
    monkeypatch.setitem(WEIGHTS, "x" * 1000, 2)
    assert len(before) < 400 and sources_of(weight)["WEIGHTS"] != before
