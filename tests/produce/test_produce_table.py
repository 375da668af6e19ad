"""Ontario's data, and the table that students filter, edit and hand back."""

import subprocess
import sys
from collections import Counter

import pandas as pd
import pytest
from calendar_files import MONTHS

from seasonkit import ProduceError, in_season, load_produce, produce_by_month
from seasonkit.core import i18n
from seasonkit.produce.calendar import FOODLAND, FOODLAND_CHANGED
from seasonkit.produce.ontario import ontario
from seasonkit.produce.reader.kinds import known_kind
from seasonkit.produce.sources import as_calendar


@pytest.fixture
def otago(tmp_path):
    path = tmp_path / "mon marché.csv"
    path.write_text("name,months\nFeijoas,Mar-Jun\nCherries,Dec-Feb\n", encoding="utf-8")
    return path


def test_ontario_has_the_guides_entries():
    items = {item.name: item for item in ontario().items}
    assert Counter(item.kind for item in items.values()) == {"fruit": 20, "vegetable": 53}
    months = Counter(item.kind for item in items.values() for _ in item.months)
    assert months == {"fruit": 79, "vegetable": 354}  # the open data's totals
    assert items["Cherries"].months == {7, 8}
    assert items["Pears"].months_from("storage") == {11, 12, 1, 2}
    assert items["Apples"].field_months == {8, 9, 10}
    assert items["Rhubarb (Forced)"].indoor_months == {3, 4, 5}
    assert ontario().notes == ()


def test_the_kit_knows_the_kind_of_every_entry_in_both_languages():
    names = {name: i.kind for i in ontario().items for name in (i.name, i.french_name)}
    assert {name: known_kind(name) for name in names} == names


def test_french_names_serve_other_calendars_too(otago):
    with i18n.speaking("fr"):
        assert [item.label() for item in as_calendar(otago).items] == ["Feijoas", "Cerises"]
        assert len({item.label() for item in ontario().items}) == 73


def test_the_calendar_loads_without_the_heavy_libraries():
    code = (
        "import sys; from seasonkit.produce.sources import as_calendar; as_calendar(); "
        "sys.exit(any(name in sys.modules for name in ('pandas', 'numpy', 'openpyxl')))"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_table_is_a_fresh_copy_with_boolean_months():
    table = load_produce()
    assert list(table.columns[:14]) == ["name", "kind", *MONTHS]
    assert set(table[MONTHS].dtypes.astype(str)) == {"bool"}
    table.loc[0, "name"] = "Changed"
    assert load_produce().loc[0, "name"] == "Apples"


def test_in_season():
    assert list(in_season("mai", field_only=True)["name"]) == [
        *("Rhubarb", "Asparagus", "Radishes"),
        *("Snow Pea Shoots (Dow Miu)", "Spinach"),
    ]
    assert [len(in_season(month)) for month in (1, "Jul", "août")] == [21, 56, 65]
    assert in_season(1, field_only=True).empty


def test_in_season_keeps_a_students_own_columns_and_order():
    table = load_produce().assign(months=lambda t: t[MONTHS].sum(axis=1)).sort_values("months")
    pd.testing.assert_frame_equal(in_season(5, table), table[table["May"]])


def test_field_only_needs_a_calendar_that_tells(otago):
    with pytest.raises(ProduceError, match="does not tell the field"):
        in_season(1, otago, field_only=True)
    assert set(produce_by_month(otago)["source"]) == {"unknown"}


def test_the_long_table_counts_in_calendar_order():
    counts = produce_by_month().groupby(["month", "source"], observed=False).size().unstack()
    assert list(counts.index) == MONTHS
    assert counts.loc["Feb"].to_dict() == {"field": 0, "storage": 13, "indoors": 7}
    assert counts.sum(axis=1).tolist() == load_produce()[MONTHS].sum().tolist()


FIGS = pd.DataFrame([{"name": "Figs", "kind": "fruit", "Aug": True}])
HANDLED = {
    "filter": lambda t: t[t["kind"] == "fruit"],
    "one row": lambda t: t.head(1),
    "no rows": lambda t: t[t["name"] == "Zorp"],
    "columns": lambda t: t[["name", *MONTHS]],
    "two months": lambda t: t[["name", "Jan", "Jul"]],
    "index": lambda t: t.set_index("name"),
    "merge": lambda t: t.merge(pd.DataFrame({"kind": ["fruit"], "votes": [3]})),
    "concat": lambda t: pd.concat([t, FIGS]),
    "ones": lambda t: t.astype(dict.fromkeys(MONTHS, int)),
    "melt": lambda t: t.melt(["name", "kind"], MONTHS, "month"),
    "long": produce_by_month,
}


@pytest.mark.parametrize("how", HANDLED)
def test_a_handled_table_keeps_its_region_and_months(how, otago):
    for table in (load_produce(), load_produce(otago, region="Otago", hemisphere="south")):
        before, after = as_calendar(table), as_calendar(HANDLED[how](table))
        assert (after.region, after.hemisphere) == (before.region, before.hemisphere)
        assert ("Foodland" in after.source) == (before.region == "Ontario")
        shown = {1, 7} if how == "two months" else set(range(1, 13))
        months = {item.name: item.months & shown for item in before.items} | {"Figs": {8}}
        assert all(item.months == months[item.name] for item in after.items)
        assert bool(after.items) == (how != "no rows")


def test_a_table_reads_back_whole_even_through_a_file(tmp_path):
    assert as_calendar(load_produce()) == ontario()
    load_produce().to_csv(tmp_path / "saved.csv")
    assert as_calendar(tmp_path / "saved.csv").items == ontario().items


def test_edits_count_and_are_not_blamed_on_foodland():
    table = load_produce()
    assert as_calendar(table.head(3)).source == FOODLAND
    table.loc[table["name"] == "Apples", "Aug"] = False
    edited = as_calendar(table)
    assert edited.items[0].months == set(range(1, 13)) - {8}
    assert edited.items[0].field_months == {9, 10}
    assert (edited.region, edited.source) == ("Ontario", FOODLAND_CHANGED)


def test_someone_elses_rows_in_ontarios_table_are_not_called_ontario():
    replaced = as_calendar(load_produce().head(2).assign(name=["Mangoes", "Taro"], french_name=""))
    renamed = as_calendar(load_produce().assign(region="Yukon", Jan=False))
    for calendar in (replaced, renamed, as_calendar(FIGS)):
        assert "Ontario" not in calendar.region + calendar.source
    assert renamed.region == "Yukon"


def test_a_bad_edit_is_named_by_its_row_and_column():
    table = load_produce().astype({"Mar": object})
    table.loc[4, "Mar"] = "maybe"
    with pytest.raises(ProduceError, match=r'Row 4, column "Mar" \(Cranberries\): "maybe"'):
        as_calendar(table)
    with pytest.raises(ProduceError, match="Series is not a produce calendar"):
        as_calendar(table["name"])


def test_items_that_need_a_kind_are_a_warning(tmp_path):
    (tmp_path / "a.csv").write_text("name,months\nZorp,Jun\nKale,Jul\n", encoding="utf-8")
    with pytest.warns(UserWarning, match="need a kind.*: Zorp.$"):
        assert list(load_produce(tmp_path / "a.csv")["kind"]) == ["unknown", "vegetable"]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(("hemisphere", "month"), [("north", "Jul"), ("south", "Jan")])
def test_a_file_that_names_seasons_is_read_for_the_hemisphere_given(tmp_path, hemisphere, month):
    path = tmp_path / "ours.csv"
    path.write_text("Spring,Summer,Fall,Winter\nPeas,Plums,Apples,Kale\n", encoding="utf-8")
    table = load_produce(path, hemisphere=hemisphere)
    assert table.loc[table[month], "name"].tolist() == ["Plums"]


def test_in_season_takes_a_season_of_the_calendars_own_hemisphere():
    table = load_produce()
    summer = table[table[["Jun", "Jul", "Aug"]].any(axis=1)]
    for word in ("summer", " Été", "ete"):
        pd.testing.assert_frame_equal(in_season(word, table), summer)
    south = load_produce(table, hemisphere="south")
    assert list(in_season("hiver", south)["name"]) == list(summer["name"])
    with pytest.raises(ProduceError, match=r"July.*spring, summer, fall, winter"):
        in_season("monsoon")
