"""Ontario's open data took the place of the 2021 table, which calendars still come from."""

import hashlib
from pathlib import Path

import pandas as pd
import pytest

from seasonkit import ProduceError, cards, load_produce
from seasonkit.core import i18n
from seasonkit.core.resources import folder
from seasonkit.produce.calendar import FOODLAND, FOODLAND_CHANGED
from seasonkit.produce.months import COLUMNS
from seasonkit.produce.ontario import ontario
from seasonkit.produce.sources import as_calendar, from_bytes
from seasonkit.produce.template import as_workbook

SAMPLES = Path(__file__).parents[1] / "samples"
THEN = "Foodland Ontario availability guide (2021)"
NOW_CALLED = {
    "Napa Cabbage": "Nappa Cabbage",
    "Parsnips": "Parsnip",
    "Squash": "Winter Squash",
    "Summer squash": "Summer Squash",
    "Sweet potatoes": "Sweet Potatoes",
}


def test_the_2021_table_is_the_first_releases():
    table = load_produce(folder("data") / "ontario_produce_2021.csv")
    text = table.to_csv(lineterminator="\n")
    # Worked out with release 21034c0.
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "8d36b046c18f8c8a"
    assert table.attrs["source"] == THEN
    assert as_calendar(table) == ontario(2021)


def test_how_the_editions_differ():
    then = {NOW_CALLED.get(item.name, item.name): item for item in ontario(2021).items}
    now = {item.name: item for item in ontario().items}
    assert now.keys() - then == {"Haskap Berries", "Rhubarb (Forced)", "Garlic Scapes", "Kale"}
    assert then.keys() - now == {"Crabapples", "Asian Vegetables"}
    assert sum(then[name].months != now[name].months for name in then.keys() & now) == 12


@pytest.mark.parametrize(("old", "new"), [("Parsnips", "Parsnip"), ("Squash", "Winter Squash")])
def test_a_2021_name_gets_todays_as_a_suggestion(old, new):
    with pytest.raises(ProduceError, match=f'Did you mean "{new}"'):
        cards.is_right(old, "fall")


def test_the_french_of_both_editions_serves_other_calendars():
    table = pd.DataFrame({"name": ["Crabapples", "Squash", "Kale"], "months": "Sep"})
    with i18n.speaking("fr"):
        labels = [item.label() for item in as_calendar(table).items]
    assert labels == ["Pommettes", "Courges", "Chou frisé"]


def test_files_kept_from_the_first_release_are_credited_to_2021():
    own_file = (folder("data") / "ontario_produce_2021.csv").read_bytes()
    assert from_bytes(own_file, "ontario_produce.csv") == ontario(2021)
    assert as_calendar(SAMPLES / "calendar-2021.xlsx") == ontario(2021)


@pytest.mark.parametrize(
    ("edition", "source", "changed"),
    [(None, FOODLAND, FOODLAND_CHANGED), (2021, THEN, f"{THEN}, with changes")],
)
def test_each_edition_keeps_its_own_credit(edition, source, changed):
    table = load_produce(ontario(edition))
    edited = table.assign(Jan=False)
    assert from_bytes(table.to_csv().encode(), "saved.csv") == ontario(edition)
    for rows, credit in (table, source), (table.head(5), source), (edited, changed):
        bare = rows.copy()
        bare.attrs = {}  # as after a merge
        downloaded = from_bytes(as_workbook(as_calendar(rows)), "calendar.xlsx")
        assert {as_calendar(rows).source, as_calendar(bare).source, downloaded.source} == {credit}
    assert as_calendar(table[["name", *COLUMNS]]).source == source


def test_a_file_that_names_its_own_source_keeps_it():
    text = "Source: the market\n" + load_produce().to_csv(index=False)
    assert from_bytes(text.encode(), "ours.csv").source == "the market"
