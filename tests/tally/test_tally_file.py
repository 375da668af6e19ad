"""The tally's CSV file, as it comes back from a spreadsheet and from a teacher's own typing."""

import csv
import io
from pathlib import Path

import pytest

from seasonkit.harvest import Rules
from seasonkit.tally.entries import Entry
from seasonkit.tally.file import read_tally, write_tally
from seasonkit.tally.pooling import Counts
from seasonkit.tally.tally import Tally
from seasonkit.tally.uploads import open_files

SAMPLES = Path(__file__).parents[1] / "samples"
GAME, V1, V2 = (
    (SAMPLES / name).read_bytes() for name in ("harvest-v1.json", "tally-v1.csv", "tally-v2.csv")
)


def seen(data):
    return [(e.team, e.strategy, e.won, e.picked, e.planted) for e in read_tally(data).entries]


def test_the_version_1_sample_opens_whole():
    assert seen(V1) == [
        ("=1+1", "alone", False, 27, 48),
        ("Zoë", "together", True, 48, 48),
        ("", "together", False, None, 48),
        ("<b>Zoë</b>", "free", True, 4, 4),
    ]
    assert read_tally(V1).entries[-1].rules == Rules(2, crops=2, per_crop=1, planting=True)


def test_the_version_2_sample_opens_whole_and_still_knows_where_its_games_came_from():
    batch = read_tally(V2)
    assert read_tally(write_tally(batch.entries, batch.removed), batch.source) == batch
    assert batch.removed == ("DXKS8",)
    typed = b"id,team,won\n,Table 5,no\n"
    again = open_files([("game", GAME), ("typed", typed), ("older", V1)], "", "free").batches
    assert Tally(batch).add(*again) == Counts(again=4, asked=2)


@pytest.mark.parametrize(
    ("team", "guarded"),
    [
        *((team, True) for team in ("=1+1", "@x", "-2", "+a", "'=b", "'Tis us", "1-2", "#N/A")),
        *((team, True) for team in (".5", "May 5", "(5)", "$5", "5 mai", "TRUE", "Faux", "CAD 5")),
        *((team, False) for team in ('Zoë, "the" owl', "Table 5", "Équipe 2", "May", "")),
        *(
            (team, True)
            for team in ("12E45", "007", "3 pm", "Mon 5 May", "1er mai", "2026-05-05T10")
        ),
        *((team, False) for team in ("Room 5", "1 out of 6", "4 weeks", "The 2 owls", "12 fois")),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet_and_comes_back_whole(team, guarded):
    data = write_tally([Entry("7KQ2M", team, "free", Rules(), True)])
    (row,) = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert row["team"] == "'" * guarded + team
    assert read_tally(data).entries[0].team == team


@pytest.mark.parametrize(("separator", "encoding"), [(";", "cp1252"), ("\t", "utf-16")])
def test_a_tally_saved_again_by_a_spreadsheet(separator, encoding):
    text = "Room 5\n\n" + V2.decode("utf-8-sig").replace(",", separator) + "\nKept by 5B\n"
    assert read_tally(text.encode(encoding)) == read_tally(V2)._replace(
        unread=('"Room 5"', '"Kept by 5B"')
    )


def test_an_older_tallys_apostrophe_is_taken_off():
    assert read_tally(b"team,won\n'Room 5,no").entries[0].team == "Room 5"


def test_two_tallies_pasted_together():
    assert seen(V1 + V1.decode("utf-8-sig").encode()) == seen(V1)


@pytest.mark.parametrize(
    "total", ["Total,,,2,79", ",Class total,,1,79", ",,,Total:,79", "Moyenne,,,50%,26.3"]
)
def test_a_total_row_is_left_out_and_named(total):
    data = V1 + total.encode()
    assert (seen(data), read_tally(data).totals) == (seen(V1), (6,))


def test_a_team_may_be_called_total():
    assert seen(b"team,won\nTotal,no") == [("Total", "free", False, None, 48)]


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (V1.replace(b",27,", b",lots,"), "Row 2: “lots”"),
        (V1.replace(b"alone", b"solo"), "Row 2: “solo”"),
        (V1.replace(b",1\r", b",99\r"), "newer"),
        (V1[:-12], "Row 5: The end"),
        (V1 + b",,,2,79", "Row 6: .*If it is a total"),
        (V1.replace(b"VS7GT", b"0735A"), "Row 3: Another row has this id"),
        (b"name,kind\nPeas,vegetable", "no row of headings"),
    ],
)
def test_a_damaged_tally_names_its_row(data, why):
    with pytest.raises(ValueError, match=why):
        read_tally(data)


def test_a_file_that_cannot_be_read_at_all_says_why():
    with pytest.raises(ValueError, match="is damaged"):
        read_tally(b"\xd0\xcf\x11\xe0" + bytes(600))
