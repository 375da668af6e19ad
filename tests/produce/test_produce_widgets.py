import re

import pandas as pd

import seasonkit as sk


def names(picker):
    return re.findall(r'sk-item-name">([^<]*)', picker.view["html"].replace("<small>", ""))


def test_the_picker_shows_what_is_in_season():
    picker = sk.month_picker(month="jan")
    for month in range(1, 13):
        picker.tap("month", month)
        assert names(picker) == list(sk.in_season(month, sk.by_crop())["name"])
    picker.tap("month", 5)
    picker.tap("field_only")
    assert names(picker) == list(sk.in_season(5, sk.by_crop(), field_only=True)["name"])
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
