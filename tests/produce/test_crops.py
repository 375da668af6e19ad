"""A crop that is grown in two ways is one kind of food."""

import pandas as pd
import pytest
from screens import Page

import seasonkit as sk
from seasonkit.produce.ontario import ontario
from seasonkit.produce.sources import as_calendar


def crops_of(*names):
    return list(sk.by_crop(pd.DataFrame({"name": names, "months": "May"}))["name"])


def test_may_has_three_kinds_of_fruit_and_the_table_keeps_its_rows():
    may = sk.in_season("May", sk.by_crop())
    assert list(may.query("kind == 'fruit'")["name"]) == ["Apples", "Rhubarb", "Strawberries"]
    assert (len(sk.load_produce()), len(sk.by_crop())) == (73, 67)
    assert "Fruits (3)" in Page(sk.month_picker(month="May")).text


def test_rows_are_still_counted_where_a_handed_out_key_was_sealed_from_them():
    assert len(sk.produce_by_month().query("kind == 'fruit' and month == 'Jul'")) == 13


def test_a_joined_crop_has_one_source_a_month_and_its_french():
    row = sk.by_crop().set_index("name").loc["Tomatoes"]
    assert (row.field_months, row.storage_months, row.indoor_months) == ("Jul-Oct", "", "Nov-Jun")
    assert row.french_name == "Tomates"


@pytest.mark.parametrize("edition", [None, 2021])
def test_joining_changes_no_credit_and_can_be_done_twice(edition):
    table = sk.load_produce(ontario(edition))
    assert as_calendar(sk.by_crop(table)).source == as_calendar(table).source
    pd.testing.assert_frame_equal(sk.by_crop(sk.by_crop(table)), sk.by_crop(table))


@pytest.mark.parametrize(
    ("crop", "rows"),
    [
        ("Tomatoes", ["Field tomatoes", "Greenhouse Tomatoes", "Tomato - high tunnel"]),
        ("Peppers", ["Peppers, field-grown", "Peppers, hothouse"]),
        ("Rhubarb", ["Forced rhubarb", "Rhubarb"]),
        ("Garlic", ["Garlic (fresh)", "Garlic (stored)"]),
        ("Onions (Red)", ["Onions (Red, Greenhouse)", "Red onions"]),
        ("Fraises", ["Fraises de plein champ", "Fraises (sous serre)"]),
        ("Rhubarbe", ["Rhubarbe forcée", "Rhubarbe"]),
    ],
)
def test_a_teachers_own_ways_of_growing_are_joined(crop, rows):
    assert crops_of(*rows) == [crop]


@pytest.mark.parametrize(
    "rows",
    [
        ["Onions (Red)", "Onions (Green)", "Onions"],
        ["Peas", "Field peas"],
        ["Cherry tomatoes (greenhouse)", "Tomatoes (Field)"],
        ["Greenhouse", "Field"],
    ],
)
def test_varieties_and_other_crops_stay_apart_under_their_own_names(rows):
    assert crops_of(*rows) == rows
