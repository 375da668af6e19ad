"""Which results count as the same, and what is said when they do not."""

import datetime
import json
from collections import Counter
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seasonkit.questions.cases.likeness import difference
from seasonkit.questions.cases.outcome import Outcome
from seasonkit.questions.cases.plain import plain

TABLE = pd.DataFrame({"food": ["kale", "leek"], "kg": [1, 2.5]})
COUNTS = pd.Series({"fruit": 3, "vegetable": 5})
NAN = float("nan")


def handed_in(value):
    return Outcome.load(Outcome(plain(value, 1000)).dump()).result


@pytest.mark.parametrize(
    ("got", "wanted"),
    [
        (0.1 + 0.2, 0.3),
        (0.1 + 0.2 - 0.3, 0),
        (2.0, 2),
        (Fraction(1, 3), 1 / 3),
        (Decimal("0.5"), Fraction(1, 2)),
        (np.int64(3), 3),
        (np.bool_(True), True),
        (np.float64(NAN), NAN),
        ((1, 2), [1, 2]),
        (np.arange(3), range(3)),
        ({"b": 1, "a": 2}.keys(), ["b", "a"]),
        ({2.0, 1}, {1, 2}),
        (Counter("abb"), {"b": 2, "a": 1}),
        ({(1, 2): 0.5, 1.0: 1}, {1: 1, (1, 2): Fraction(1, 2)}),
        (COUNTS.astype(float).rename("count"), COUNTS),
        (pd.Series(["a", None], dtype=object), pd.Series(["a", None], dtype="string")),
        (TABLE[["kg", "food"]], TABLE),
        (TABLE[1:], TABLE[1:].reset_index(drop=True)),
        (TABLE.astype({"food": "category"}), TABLE),
        (pd.Timestamp("2027-01-31"), datetime.date(2027, 1, 31)),
    ],
)
def test_these_are_the_same(got, wanted):
    assert difference(handed_in(got), handed_in(wanted)) is None
    assert difference(handed_in(wanted), handed_in(got)) is None


@pytest.mark.parametrize(
    ("got", "wanted", "words"),
    [
        (0.333, 1 / 3, ""),
        (10**20 + 1, 10**20, ""),
        (1e-9, 0, ""),
        (NAN, 0, ""),
        (1, True, "It should be True or False, and not a number."),
        ("Kale ", "kale", "Look at the capitals and the spaces."),
        ([1, 2], [1, 2, 3], "Its length is 2, and should be 3."),
        ([2, 1], [1, 2], "All of it is there, but in another order."),
        ({1, 2}, [1, 2], "It should be a list, and not a set."),
        ([{"a": 1}], [{"a": 2}], "At [0]['a'], it has 1 in place of 2."),
        ({"1": 0}, {1: 0}, "It has ['1'], and should have [1]."),
        (COUNTS.to_dict(), COUNTS, "It should be a Series, and not a dictionary."),
        (COUNTS[::-1], COUNTS, "All of it is there, but in another order."),
        (TABLE[::-1], TABLE, "All of it is there, but in another order."),
        (TABLE[["kg"]], TABLE, "It has ['kg'], and should have ['food', 'kg']."),
        (TABLE.assign(kg=[1, 3]), TABLE, "At ['kg'][1], it has 3 in place of 2.5."),
        (
            TABLE[["kg"]],
            TABLE.set_index("food"),
            "At .index[0], it has 0 in place of 'kale'. It should be text, and not a number.",
        ),
    ],
)
def test_these_differ(got, wanted, words):
    assert difference(handed_in(got), handed_in(wanted)).in_words() == words


def test_within_reaches_every_number():
    assert difference([{"dict": [["a", 0.34]]}], [{"dict": [["a", 0.33]]}], 0.01) is None
    assert difference(0.341, 0.33, 0.01)


FORMS = [
    *(["number"], ["fraction"], ["tuple"], ["tuple", "of", "names"], ["set"], ["dict"]),
    *(["series"], ["table", "labels", "numbered"], ["object", "fields"], ["text", "of"], ["other"]),
]
EDITED = st.recursive(
    st.sampled_from([None, True, 0, 1, 2.5, NAN, "", "kg", "nan", "\ud800", [], [["kg", [1]]]]),
    lambda parts: (
        st.lists(parts, max_size=2)
        | st.one_of(st.fixed_dictionaries(dict.fromkeys(form, parts)) for form in FORMS)
    ),
    max_leaves=6,
)
WANTED = [handed_in(one) for one in (1.5, [1], {1}, {"kg": 1}, COUNTS, TABLE.set_index("food"))]


@given(EDITED)
def test_an_edited_result_is_refused_or_can_be_marked(result):
    outcome = None
    with suppress(ValueError):
        outcome = Outcome.load(json.dumps({"result": result}))
    for wanted in WANTED if outcome else ():
        found = difference(outcome.result, wanted)
        assert (outcome.in_words("f()") + (found.in_words() if found else "")).encode()
