import re

import pandas as pd

import seasonkit as sk
from seasonkit.produce import as_calendar

OTAGO = ("otago.csv", b"name,months\nFeijoas,Mar-Jun\n<b>Zorp</b>,Dec-Feb\n")


def names(picker):
    return re.findall(r'sk-item-name">([^<]*)', picker.view["html"].replace("<small>", ""))


def test_the_picker_shows_what_is_in_season():
    picker = sk.month_picker(month="jan")
    for month in range(1, 13):
        picker.tap("month", month)
        assert names(picker) == list(sk.in_season(month)["name"])
    picker.tap("month", 5)
    picker.tap("field_only")
    assert names(picker) == list(sk.in_season(5, field_only=True)["name"])
    assert picker.view["say"] == "In May, 5 items come from the field."
    sk.set_language("fr")
    assert "Asperges" in names(picker)


def test_the_picker_follows_another_calendar_a_hundred_at_a_time():
    table = pd.DataFrame({"name": [f"<i>Kale {n}" for n in range(150)], "months": "Jan"})
    picker = sk.month_picker(sk.load_produce(table, hemisphere="south"), month=1)
    page = picker.view["html"]
    assert "January (summer)" in page and "Ontario" not in page and "<i>" not in page
    assert "Only from the field" not in page and len(names(picker)) == 100
    picker.tap("more")
    assert len(names(picker)) == 150


def test_an_upload_is_placed_described_and_passed_on():
    loaded = []
    upload = sk.upload_calendar(loaded.append)
    assert len(upload.produce) == 73
    upload.tap("type", {"region": "Otago", "hemisphere": "south"}, live=True)
    upload.tap("load", [OTAGO])
    calendar = as_calendar(loaded[0])
    assert (calendar.region, calendar.hemisphere, len(calendar.items)) == ("Otago", "south", 2)
    page = upload.view["html"]
    assert "need a kind" in page and "more items" in page
    assert "<b>" not in page and "Ontario" not in page
    upload.tap("type", {"region": "Nelson", "hemisphere": "north"})
    upload.tap("apply")
    upload.tap("ontario")
    assert [as_calendar(table).region for table in loaded] == ["Otago", "Nelson", "Ontario"]


def test_a_failed_upload_leaves_the_calendar_alone():
    loaded = []
    upload = sk.upload_calendar(loaded.append)
    upload.tap("load", [OTAGO])
    upload.tap("load", [("bad.csv", b"name,months\nKale,Nuv\nPeas,0\n")])
    assert "cell B2 (Kale)" in upload.view["html"] and "cell B3 (Peas)" in upload.view["html"]
    assert len(loaded) == 1
    pd.testing.assert_frame_equal(upload.produce, loaded[0])
    upload.tap("load", [OTAGO])
    assert "cell B2" not in upload.view["html"]
