"""Lists as growers publish them, and the questions that settle a doubtful one."""

import re
from datetime import datetime
from pathlib import Path

import pytest
from calendar_files import HEAD, MONTHS, as_xlsx, marks, read, seasons
from openpyxl.styles import PatternFill
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from seasonkit import ProduceError
from seasonkit.produce import reader
from seasonkit.produce.frames import as_table
from seasonkit.produce.reader.reading import read_asking, read_file
from seasonkit.produce.sources import as_calendar
from seasonkit.produce.template import as_workbook

PLUMS, LEEKS = {8, 9}, {10, 11, 12, 1, 2}
BOTH = {"Plums": PLUMS, "Leeks": LEEKS}
HALVES = ",".join(f"{month}," for month in MONTHS)


def grid(yes="x", leeks=None):
    return f"Crop,{HEAD}\nPlums,{marks(PLUMS, yes)}\nLeeks,{marks(LEEKS, leeks or yes)}\n"


def halves(months):
    return ",".join("x" if half // 2 + 1 in months else "" for half in range(24))


SAME = {
    "remarks": "Crop,Season\nPlums,Aug-Sep (best in late August)\nLeeks,Oct (if mild) - Feb [ask]",
    "into": "Crop,Season\nPlums,August into September\nLeeks,Oct into early Feb\n",
    "either month": "Crop,Start,End\nPlums,Aug,Aug/Sep\nLeeks,Oct/Nov,Jan or Feb\n",
    "either month, in a range": "Crop,Season\nPlums,Aug/Sep\nLeeks,Oct/Nov - Jan/Feb\n",
    "two months a column": "Crop,Jan/Feb,Mar-Jul,Aug/Sep,Oct-Dec\nPlums,,,x,\nLeeks,x,,,x\n",
    "some such columns": "Crop,Aug,Sep,Oct,Nov/Dec,Jan/Feb\nPlums,x,x\nLeeks,,,x,x,x\n",
    "an unknown heading": "Hill Farm\nWhat,Look for it\nPlums,Aug-Sep\nLeeks,Oct-Feb\n",
    "an unknown heading, in French": "Quoi;À cueillir vers\nPlums;août, sept.\nLeeks;oct. à févr.",
    "an unknown heading over numbers": "Crop,Window\nPlums,8-9\nLeeks,10-2\n",
    "an unknown heading beside sowing": "Crop,Sow,Eat\nPlums,Mar,Aug-Sep\nLeeks,Apr,Oct-Feb\n",
    "seasons beside a window": "Crop,Season,Window\nPlums,Fall,Aug-Sep\nLeeks,Winter,Oct-Feb",
    "no header": "Plums,Aug-Sep\nLeeks,Oct-Feb\n",
    "no header, with tabs": "Plums\tfruit\tAug, Sep\nLeeks\tveg\tOct-Dec, Jan, Feb\n",
    "no header, months first": "Aug-Sep,Plums\nOct-Feb,Leeks\n",
    "bullets": "Our stall\n\n* Plums: August, September\n* Leeks: October to February\n\nCash only",
    "numbered lines": "1. Plums – Aug – Sep\n2. Leeks – mid-October – February (if mild)\n",
    "dotted lines": "Month by month, at our stall\nPlums.....Aug-Sep\nLeeks … Oct-Feb\n",
    "bare lines": "As of July 2025\nPlums late August to September\nLeeks Oct, Nov, Dec, Jan, Feb",
    "bracketed lines": "Plums (August-September)\nLeeks (from October to February)\n",
    "French lines": "Plums : d’août à septembre\nLeeks : de la mi-octobre à février\n",
    "months on the next line": "Plums\nAugust to September\n\nLeeks\nOctober to February\n",
    "months as headings": "August-September\n- Plums\n\nOctober to February:\n- Leeks\n",
    "months before a colon": "August: Plums\nSeptember: Plums\nOct – Feb: Leeks\n",
    "early and late": "Crop,Earliest,Usual,Latest\nPlums,Aug 5,Aug 20 - Sep 1,Sep 9\n"
    "Leeks,3 Oct,1 Nov - 5 Jan,20 Feb\n",
    "late dates first": "Late,Early,Crop,Market\nJan 9,Oct 3,Leeks,Hill\nFeb 9,Feb 1,Leeks,Hill\n"
    "Sep 9,Aug 5,Plums,Dale\n",
    "other early and late dates": "Crop,Season,Early sales,Late sales\n"
    "Plums,Aug-Sep,May 3,Jun 1\nLeeks,Oct-Feb,Jul 3,Aug 1\n",
    "early and late months": "Crop,Early,Late\nPlums,August,September\nLeeks,mid Oct,Feb\n",
    "early and late harvests": "Crop,Early harvest,Main harvest,Late harvest\n"
    "Plums,Aug 5,August,Sep 9\nLeeks,Oct 3,Nov-Jan,Feb 20\n",
    "months under seasons": "Crop,Summer,Fall,Winter\nPlums,Aug,Sep\nLeeks,,Oct-Nov,Dec-Feb\n",
    "U-Pick before": "Crop,U-Pick,Aug,Sep,Oct,Nov,Dec,Jan,Feb\nPlums,*,*,*\nLeeks,,,,*,*,*,*,*\n",
    "PYO after": "Crop,Aug,Sep,Oct,Nov,Dec,Jan,Feb,PYO\nPlums,x,x,,,,,,y\nLeeks,,,x,x,x,x,x",
    "half-months": f"Fruit,{HALVES}\nPlums,{halves(PLUMS)}\n\nVeg,{HALVES}\nLeeks,{halves(LEEKS)}",
    "half-months in two rows": f"Crop,{HALVES}\n{',1-15,16-31' * 12}\nPlums,{halves(PLUMS)}\n"
    f"Crop,{HALVES.upper()}\n{',1,2' * 12}\nLeeks,{halves(LEEKS)}",
    "a key to the marks": grid("H") + "\nH = harvest\n",
    "a long word misspelled": "Crop,Season\nPlums,Aug-Septmber\nLeeks,Oct to Feburary\n",
}


@pytest.mark.parametrize("kind", SAME)
def test_a_growers_list_reads_like_a_clean_one(kind):
    assert seasons(read(SAME[kind])) == BOTH


@pytest.mark.parametrize(
    ("kind", "said"),
    [
        ("remarks", 'left out: "(best in late August)", "(if mild)", "[ask]"'),
        ("U-Pick before", 'left out: "U-Pick"'),
        ("bullets", '"Cash only"'),
        ("a long word misspelled", '"Septmber" (September), "Feburary" (February)'),
    ],
)
def test_what_was_left_out_or_mended_is_said(kind, said):
    assert said in " ".join(read(SAME[kind]).notes)


@pytest.mark.parametrize(
    ("text", "names", "doubted"),
    [
        ('When,What\nMay-Jun,"Peas, Leeks and Kale"', ["Peas", "Leeks", "Kale"], False),
        ("When,What\nMay-Jun,Peas,Leeks", ["Peas", "Leeks"], False),
        ('When,What\nMay-Jun,"Peas\nLeeks"', ["Peas", "Leeks"], False),
        ("May to June: peas and leeks", ["peas", "leeks"], False),
        ('When,What\nMay-Jun,"Onions, red"', ["Onions, red"], False),
        ('When,What\nMay-Jun,"Tomatoes, cherry"', ["Tomatoes, cherry"], False),
        ("When,What\nMay-Jun,Peaches and Cream corn", ["Peaches and Cream corn"], False),
        ('When,What\nMay-Jun,"Peas, Oca"', ["Peas, Oca"], True),
        ('When,What\nMay-Jun,"Beans, wax, Leeks"', ["Beans, wax", "Leeks"], False),
        ('When,What\nMay-Jun,"Fig, Plum, Cherry"', ["Fig", "Plum", "Cherry"], False),
        ('When,What\nMay-Jun,"Apple, Plum"', ["Apple", "Plum"], False),
        ('When,What\nMay-Jun,"Melon, honeydew"', ["Melon, honeydew"], True),
        ('Crop,Months\n"Turnips, greens",May-Jun', ["Turnips, greens"], True),
        ('When,What,Kind\nMay-Jun,"Onions, Spanish, dry",veg', ["Onions, Spanish, dry"], False),
        ("Crop,Harvest\nPeas - May type,May-Jun", ["Peas - May type"], False),
        ('Crop,Months\n"Peas, Leeks",May-Jun', ["Peas", "Leeks"], True),
        ('Crop,Months\n"Squash, zucchini",May-Jun', ["Squash, zucchini"], True),
        ('Crop,Months\n"Apples, Gala",May-Jun', ["Apples, Gala"], False),
    ],
)
def test_one_cell_may_hold_several_foods(text, names, doubted):
    calendar = read(text)
    assert seasons(calendar) == {name: {5, 6} for name in names}
    assert bool(calendar.notes) == doubted


@pytest.mark.parametrize(
    "text",
    [
        "Spring,Summer,Autumn,Winter\nPeas,Peas,,Kale\n",
        "Crop;Printemps;Été;Automne;Hiver\nPeas;x;x;;\nKale;;;;x\n",
        "Spring crops,Summer crops,Fall crops,Winter crops\nPeas,Peas,,Kale\n",
        "Spring: Peas\nSummer: Peas\nWinter: Kale\n",
        "Season,Produce\nSpring to summer,Peas\nWinter,Kale\n",
    ],
)
def test_seasons_follow_the_hemisphere(text):
    north = read(text)
    assert seasons(north) == {"Peas": {3, 4, 5, 6, 7, 8}, "Kale": {12, 1, 2}}
    assert "summer from June to August" in north.notes[0]
    for south in (read(f"Hemisphere: south\n{text}"), read_file(text.encode(), "", "south")):
        assert seasons(south) == {"Peas": {9, 10, 11, 12, 1, 2}, "Kale": {6, 7, 8}}
        assert (south.hemisphere, south.notes) == ("south", ())


def test_a_list_under_all_year_is_not_lost():
    calendar = read("All year,Spring,Summer,Fall\nMushrooms,Peas,Corn,Kale\n")
    assert seasons(calendar)["Mushrooms"] == set(range(1, 13))


def test_a_name_with_a_comma_stays_whole_in_the_kits_own_sheet_and_table():
    whole = read_asking(
        b'name,months\n"Peas, Leeks",May', "", {"names peas, leeks": "one"}
    ).calendar
    for again in (read(as_workbook(whole)), as_calendar(as_table(whole))):
        assert (seasons(again), again.notes) == ({"Peas, Leeks": {5}}, ())


def test_a_season_may_give_its_own_months():
    calendar = read("Spring (Apr-May),Summer (Jun-Sep),Fall (Oct-Mar)\nPeas,Corn,Kale\n")
    assert (seasons(calendar)["Corn"], calendar.notes) == ({6, 7, 8, 9}, ())


@pytest.mark.parametrize("shown", ["yyyy-mm-dd", "d-mmm", "mmmm"])
@pytest.mark.parametrize("mac", [False, True])
def test_month_numbers_typed_into_cells_formatted_for_dates(shown, mac):
    def dated(page):
        if mac:
            page.parent.epoch = CALENDAR_MAC_1904
        for cell in ("B2", "C2", "B3", "C3"):
            page[cell].number_format = shown

    rows = [["Crop", "From", "To"], ["Plums", 8, 9], ["Figs", 12, 1]]
    assert seasons(read(as_xlsx(rows, dated))) == {"Plums": PLUMS, "Figs": {12, 1}}


def test_such_numbers_saved_as_text_are_refused_but_months_of_1900_are_not():
    with pytest.raises(ProduceError, match=r"B2 \(Plums\).*is a date"):
        read("Crop,From,To\nPlums,1900-01-08,1900-01-09\n")
    headed = [["name", *(datetime(1900, month, 1) for month in range(1, 13))], ["Kale", "x"]]
    assert seasons(read(as_xlsx(headed))) == {"Kale": {1}}


def bars(rows, *merges):
    def draw(page):
        for cells in merges:
            page[cells.split(":")[0]].fill = PatternFill("solid", fgColor="2266AA")
            page.merged_cells.add(cells)

    return as_xlsx(rows, draw)


def test_a_merged_bar_covers_all_its_months():
    coloured = bars([["Crop", *MONTHS], ["Plums"], ["Leeks"]], "I2:J2", "B3:C3", "K3:M3")
    named = bars(
        [MONTHS, [*[""] * 7, "Plums"], ["Leeks", *[""] * 8, "Leeks"]], "H2:I2", "A3:B3", "J3:L3"
    )
    assert seasons(read(coloured)) == seasons(read(named)) == BOTH


def test_excels_escapes_leave_no_trace():
    rows = [["name", "months"], ["Snow_x000D_\npeas_x0009_", "May_x000D_\nJun"]]
    assert seasons(read(as_xlsx(rows))) == {"Snow peas": {5, 6}}


def test_only_the_kits_own_file_name_is_no_title():
    names = ["Eastern Ontario.csv", "ontario_produce (1).csv"]
    assert [read(grid(), name).region for name in names] == ["Eastern Ontario", "Our region"]


@pytest.mark.parametrize(
    "text",
    [
        "name,months\nPlums,Aug\n\nOca from the far field,Jux-Sep\n",
        "name,months\nPlums,Aug\n\nOca from the far field,Jux\n",
        "When,What\nAug-Sep,Plums\n\nlate Jux to early September,Leeks\n",
        "Month,Produce\nApril,Kale\nMay,Peas\nJune,Peas\n\nJux,Plums\n",
        "Month,Produce\nJux,Kale\nAug,Peas\nSep,Peas\nOct,Plums\n",
        "Oca,Jux-Sep\nPlums,Aug\n",
        "Plums - Aug\n\nLeeks - Jux\n",
        "Plums Aug\nLeeks Jux - September\n",
    ],
)
def test_a_mistyped_month_is_never_taken_for_a_note_or_a_name(text):
    with pytest.raises(ProduceError, match=r'"Jux".* is not a month'):
        read(text)


def test_each_cause_is_told_once_with_its_count():
    rows = "".join(f"Kale {n},{marks(range(1, 11), 'I')}\n" for n in range(40))
    with pytest.raises(ProduceError) as caught:
        read(f"name,{HEAD}\n{rows},x\nOca,J\n")
    marked, nameless = caught.value.problems
    assert marked.startswith('Row 2, cell B2 (Kale 0): "I" could mean yes or no.')
    assert marked.endswith('This happens 401 times. See also: Row 43, cell B43 (Oca), "J".')
    assert "name is missing" in nameless


def test_a_long_note_is_cut_short_with_its_count():
    (note,) = read("name,months\n" + "".join(f"Zorp {n},Jun\n" for n in range(300))).notes
    assert note.endswith("Zorp 19… (300 in all).")


def two_colours(page):
    for cell in ("I2", "J2", "B3", "C3", "K3", "L3", "M3", "D3"):
        page[cell].fill = PatternFill("solid", fgColor="999999" if cell == "D3" else "22AA44")


def second_sheet(page):
    other = page.parent.create_sheet("Valley")
    for row in (["name", "months"], ["Plums", "8-9"], ["Leeks", "10-2"]):
        other.append(row)


ASKED = {
    "a mark": (grid("I"), [('Does "I" mean in season?', "yes")]),
    "two marks": (grid("P", "S"), [('"P"', "yes"), ('"S"', "storage")]),
    "a mark for no": (grid().replace(",,", ",o,"), [('"o"', "no")]),
    "a misspelling": ("name,months\nPlums,Aug-Sap\nLeeks,Oct-Feb", [('Which month is "Sap"', "9")]),
    "a misspelled heading": (grid().replace("Oct", "Okt"), [('"Okt"', "10")]),
    "rival columns": (
        "Crop,Harvest,Available\nPlums,Aug,Aug-Sep\nLeeks,Oct,Oct-Feb",
        [("Which columns", "3")],
    ),
    "two months and no header": ("Plums,Aug,Sep\nLeeks,Oct,Feb\n", [("Which columns", "ends")]),
    "a month a cell": ("Leeks,Oct,Nov,Dec,Jan,Feb\nPlums,Aug,Sep\n", [("Which columns", "all")]),
    "peak months": ("Crop,Peak\nPlums,Aug-Sep\nLeeks,Oct-Feb\n", [('under "Peak"', "yes")]),
    "colours": (
        as_xlsx([["Crop", *MONTHS], ["Plums"], ["Leeks"]], two_colours),
        [
            ("colour of this cell mean in season? Row 2, cell I2 (Plums)", "yes"),
            ("D3 (Leeks)", "no"),
        ],
    ),
    "sheets": (
        as_xlsx([["name", "months"], ["Figs", "Jul"]], second_sheet),
        [("Which sheet", "1")],
    ),
}


@pytest.mark.parametrize("kind", ASKED)
def test_a_doubt_is_one_question_at_a_time_and_the_answers_settle_it(kind):
    data, talk = ASKED[kind]
    data, answers = data.encode() if isinstance(data, str) else data, {}
    for asked, answer in talk:
        reading = read_asking(data, "stall.csv", answers)
        assert asked in f"{reading.question.text} {reading.question.where}"
        assert answer in reading.question.choices
        assert (reading.calendar is None) == (reading.question.assumed is None)
        answers[reading.question.key] = answer
    reading = read_asking(data, "stall.csv", answers)
    assert (seasons(reading.calendar), reading.question, reading.problems) == (BOTH, None, ())


def test_a_file_that_needs_many_answers_gets_its_problems_instead():
    rows = "".join(f"Kale {n},q{n}\n" for n in range(30))
    reading = read_asking(f"name,{HEAD}\n{rows}".encode(), "a.csv", {})
    assert (reading.calendar, reading.question, len(reading.problems)) == (None, None, 1)


STAGES = (
    ("spans", "marks", "kinds", "headings", "report"),
    ("asides", "pasted", "layout", "columns"),
    ("timing", "items", "leftovers"),
    ("reading",),
)


def test_no_stage_of_the_reader_reaches_forward():
    order = [module for stage in STAGES for module in stage]
    for path in Path(reader.__file__).parent.glob("[a-z]*.py"):
        used = re.findall(r"produce\.reader(?:\.| import )(\w+)", path.read_text("utf-8"))
        assert set(used) <= set(order[: order.index(path.stem)]), path.stem
