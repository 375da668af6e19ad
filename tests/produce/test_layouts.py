"""What teachers really have: each file is read rightly or refused clearly, never misread."""

import pytest
from calendar_files import HEAD, MONTHS, marks, read, seasons

from seasonkit import ProduceError
from seasonkit.core import i18n

PEAS, KALE = {6, 7}, {11, 12, 1}
BOTH = {"Peas": PEAS, "Kale": KALE}


def grid(yes="x", no="", head=f"name,{HEAD}"):
    return f"{head}\nPeas,{marks(PEAS, yes, no)}\nKale,{marks(KALE, yes, no)}\n"


RANGES = "name,months\nPeas,Jun-Jul\nKale,Nov-Jan\n"
LISTS = f"{HEAD}\nKale,,,,,Peas,Peas,,,,Kale,Kale\n"
DOWN = {1: "Kale", 6: "Peas", 7: "Peas", 11: "Kale", 12: "Kale"}
LONG = [(name, m, m in months) for name, months in BOTH.items() for m in range(1, 13)]

SAME = {
    "no heading over the names": grid(head=f",{HEAD}"),
    "an odd heading over the names": grid(head=f"What we grow,{HEAD}"),
    "numbered months": grid(head="Crop," + ",".join(map(str, range(1, 13)))),
    "two-letter months": grid(head="Item,Ja,Fe,Mr,Ap,My,Jn,Jl,Au,Se,Oc,No,De"),
    "jui twice": grid(head="Nom,jan,fév,mar,avr,mai,jui,jui,aoû,sep,oct,nov,déc"),
    "initials saved by pandas": grid(head="name,J,F,M,A,M.1,J.1,J.2,A.1,S,O,N,D"),
    "months with a year": grid(head="name," + ",".join(f"{m}-25" for m in MONTHS)),
    "dates as headings": grid(head="name," + ",".join(f"1/{m}/2025" for m in range(1, 13))),
    "two languages": grid(head=f"Name / Nom,{HEAD}".replace("Feb", "February / février")),
    "a year from July": "name,J,A,S,O,N,D,J,F,M,A,M,J\nPeas,x,,,,,,,,,,,x\nKale,,,,,x,x,x\n",
    "a header in two rows": grid(head=f"Produce,Season\n,{HEAD}"),
    "names on the right": f"{HEAD},Crop\n{marks(PEAS)},Peas\n{marks(KALE)},Kale\n",
    "numbered rows": f"Item,Name,{HEAD}\n1,Peas,{marks(PEAS)}\n2,Kale,{marks(KALE)}\n",
    "a repeated header": grid().replace("Kale", f"name,{HEAD}\nKale"),
    "totals and a key": grid() + "Total,1,0,0,0,0,1,1,0,0,0,1,1\n\nx = in season\n",
    "a count column": f"name,{HEAD},months\nPeas,{marks(PEAS)},2\nKale,{marks(KALE)},3\n",
    "half-months": "name,"
    + ",".join(f"early {m},late {m}" for m in MONTHS)
    + f"\nPeas{',' * 12}x,x\nKale,x{',' * 21}x,x\n",
    "months down the side": "Month,Peas,Kale\n"
    + "".join(f"{n},{'x' * (m in PEAS)},{'x' * (m in KALE)}\n" for m, n in enumerate(MONTHS, 1)),
    "a list beside each month": "Month,Produce,Farm\n"
    + "".join(f"{n},{DOWN.get(m, '')},Hill Farm\n" for m, n in enumerate(MONTHS, 1)),
    "lists with notes": f"Our garden\n\n{LISTS}\nSource: us, last year\nAsk at the office\n",
    "lists with dashes": f"{HEAD}\nKale,-,-,-,-,Peas,peas.,-,-,-,KALE,Kale\n",
    "a title like a header": f"Produce, by month\n{RANGES}",
    "a title with a month in it": f"Harvest calendar, July 2025\n{RANGES}",
    "a note split at its commas": f"{RANGES}\nCompiled by the garden club, May 2025\n",
    "a separator hint": "sep=;\n" + RANGES.replace(",", ";"),
    "semicolons around commas": "name;months\nPeas;6,7\nKale;1,11,12\n",
    "unquoted commas": "name,months\nPeas,Jun, Jul\nKale,11,12,1\n",
    "a month in each cell": "name,months\nKale,Nov,Dec,Jan\nPeas,Jun,Jul\n",
    "a Markdown table": "|name|months|\n|---|---|\n|Peas|Jun-Jul|\n|Kale|Nov-Jan|\n",
    "seasons beside months": "Crop,Season,Months\nPeas,Summer,Jun-Jul\nKale,Winter,Nov-Jan\n",
    "sowing and peak": "Crop,Planting month,Harvest,Peak month\nPeas,4,6-7,6\nKale,7,11-1,12",
    "two seasons": "Crop,Season 1,Season 2\nPeas,Jun-Jul,\nKale,Jan,Nov-Dec\n",
    "whose it is": "Name,Vegetable,When\nOwl,Peas,Jun-Jul\nFox,Kale,Nov-Jan\n",
    "how long it keeps": "name,months,storage months\nPeas,Jun-Jul,1\nKale,Nov-Jan,2\n",
    "from and to": "Produit,De,À\nPeas,juin,juillet\nKale,novembre,janvier\n",
    "from as an origin": "name,From,Season\nPeas,Delta,Jun-Jul\nKale,Surrey,Nov-Jan\n",
    "start, end and a length": "name,StartMonth,EndMonth,Months\nPeas,6,7,2\nKale,11,1,3\n",
    "start and end dates": "name,Start date,End date\nPeas,2025-06-15,Jul 20\nKale,1-Nov,5 janvier",
    "start and end twice": "name,start,end,start 2,end 2\nPeas,Jun,Jul,,\nKale,Jan,Jan,Nov,Dec\n",
    "start first": "Start,End,Crop\nJun,Jul,Peas\nNov,Dec,Kale\nJan,Jan,Kale\n",
    "ranges first": "Months,Crop\nNov-Dec,Kale\nJan,Kale\nJun,Peas\nJul,Peas\n",
    "every item and month": "name,month,in season\n"
    + "".join(f"{name},{month},{int(yes)}\n" for name, month, yes in LONG),
    "every item and month, under any heading": "name,organic,month,ripe\n"
    + "".join(f"{name},no,{month},{'x' * yes}\n" for name, month, yes in LONG),
    "in season today": "name,months,available\nPeas,Jun-Jul,no\nKale,Nov-Jan,yes\n",
    "a yes or no that is not about the season": "name,month,organic\n"
    + "".join(f"{name},{month},no\n" for name, month, yes in LONG if yes),
}


@pytest.mark.parametrize("kind", SAME)
def test_an_ordinary_file_reads_like_a_clean_one(kind):
    assert seasons(read(SAME[kind])) == BOTH


@pytest.mark.parametrize(
    "pair",
    [
        "X/",
        "×/",
        "x/-",
        "✓/",
        "✔️/",
        "✓/✗",
        "✅/❌",
        "☑/☐",
        "☒/☐",
        "●/○",
        "•/",
        "*/",
        "1/0",
        "1.0/0.0",
        "Y/N",
        "yes/no",
        "Oui/Non",
        "O/N",
        "TRUE/FALSE",
        "VRAI/FAUX",
        "T/F",
        "ü/",
        "🥕/",
        "available/n/a",
        "peak/",
    ],
)
def test_usual_marks(pair):
    assert seasons(read(grid(*pair.split("/", 1)))) == BOTH


REFUSED = {
    "a question mark": (grid("?"), ["Row 2, cell G2 (Peas)", "5 times", "tick"]),
    "a lone o": (grid("o"), ['"o" could mean yes or no']),
    "crosses and blanks": (grid("✗"), ['"✗" could mean yes or no']),
    "x beside ticks": (grid("✓", "x"), ['"x" could mean yes or no']),
    "x against yes": (grid("yes", "x"), ['"x" could mean yes or no']),
    "a key that denies x": (grid() + "x = not available\n", ['"x" could mean yes or no']),
    "unknown words as marks": (grid("ripe", head=f",{HEAD}"), ['G2 (Peas): "ripe" could mean']),
    "a header one cell short": (grid(head=HEAD), ["No column holds the names"]),
    "a mark in a list": (LISTS + ",x\n", ['cell B3: "x" is a mark among names']),
    "levels": (grid("2", "0"), ['"2" could mean']),
    "a misspelled heading": (grid().replace("Mar", "Mrach"), ["cell D1", "Mrach", "March"]),
    "a misspelled first heading": (grid().replace("Jan", "Jnuary"), ["cell B1", "Jnuary"]),
    "a misspelled list heading": (LISTS.replace("Dec", "Dez"), ["cell L1", "Dez"]),
    "a repeated month": (grid().replace("Jul", "Jun"), ["cell H1", "two columns"]),
    "a skipped month": (grid().replace("Mar,", ""), ["no column for Mar"]),
    "headings from 0": (grid(head="name," + ",".join(map(str, range(12)))), ["B1", "from 0"]),
    "months from 0": ("name,month\nKale,0\nKale,11\n", ["Row 2, cell B2 (Kale)", "from 0"]),
    "a row pushed right": (grid().replace("Kale,", "Kale,,"), ["cell N3", "no heading"]),
    "an unquoted name": (grid().replace("Kale", "Kale, red"), ["cell B3", '"red"']),
    "no name": (RANGES + ",Aug\n", ["Row 4, cell A4", "name is missing"]),
    "no end": ("name,start,end\nPeas,Jun,\n", ["cell C2 (Peas)", "month is missing"]),
    "an unclear date": ("name,start,end\nPeas,01/06/2025,Jul\n", ["cell B2", "01/06/2025"]),
    "an empty yes or no": ("name,month,available\nPeas,5,no\nPeas,6,\nPeas,7,yes", ["cell C3"]),
    "a gap in a long list": ("name,month\nPeas,6\nPeas,\n", ["cell B3", "month is missing"]),
    "a month left to carry down": ("month,name\nJun,Peas\n,Kale\n", ["cell A3 (Kale)"]),
    "months in the kind": ("name,months,kind\nPeas,Jun, Jul,veg\n", ["cell C2", "one cell"]),
    "a slip after a comma": ("name,months\nPeas,Jun, Jux\n", ["cell C2", "Jux"]),
    "columns that disagree": ("name,Harvest,Available\nPeas,Jun,Jun-Aug\n", ["different months"]),
    "two kinds": ("name,kind,month\nOkra,fruit,6\nOkra,veg,7\n", ["cell B3", "Choose one"]),
    "two regions": ("name,region,months\nPeas,BC,6\nPeas,NZ,12\n", ["two regions"]),
    "an open quote": ('name,months\n"Peas,Jun\nKale,Nov\n', ["Row 2", "quotation mark"]),
    "no months": ("Peas,green\nKale,curly\n", ["No months", "Peas"]),
    "other months lower down": (f"{grid()}Crop,Jul,Aug\n", ["cell B4", "among the marks"]),
    "no header, a month a cell": ("Kale,Nov,Dec,Jan\nPeas,May,Jun,Jul\n", ["different months"]),
    "only a header": (f"name,{HEAD}\n", ["No item has any months"]),
    "an empty file": ("\n\n", ["empty"]),
    "an odd hemisphere": (f"Hemisphere: west\n{RANGES}", ["west", "north"]),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_doubtful_file_is_refused_with_the_place_and_the_cause(kind):
    text, wanted = REFUSED[kind]
    with pytest.raises(ProduceError) as caught:
        read(text)
    assert [part for part in wanted if part not in str(caught.value)] == []


def test_all_problems_are_listed_at_once_with_the_spreadsheets_row_numbers():
    text = 'Our list\n\nname,months\n"Snap\npeas",Jux\nKale,Nov\n\nCorn,10-Jul\nFigs,0-2\n'
    with pytest.raises(ProduceError, match="3 things need fixing") as caught:
        read(text)
    assert [problem.split(":")[0] for problem in caught.value.problems] == [
        "Row 4, cell B4 (Snap peas)",
        "Row 7, cell B7 (Corn)",
        "Row 8, cell B8 (Figs)",
    ]


def test_problems_are_told_in_french_too():
    with (
        i18n.speaking("fr"),
        pytest.raises(ProduceError, match=r"Ligne 2, cellule B2.*pas un mois"),
    ):
        read("nom;mois\nPois;Jux\n")


def test_kinds_come_from_the_file_then_from_headings_then_from_the_kit():
    calendar = read(
        "name,type,months\nTomatoes,Fruits,7\nCherry tomatoes,,7\nPommes de terre,,8\nZorp,nut,9\n"
        "Tayberries,,7\nVEGETABLES\nOca,,5\n"
    )
    kinds = ["fruit", "vegetable", "vegetable", "unknown", "fruit", "vegetable"]
    assert [item.kind for item in calendar.items] == kinds
    left_out, kindless = calendar.notes
    assert '"nut"' in left_out
    assert kindless.startswith("These still need a kind") and "Zorp." in kindless


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("name,May,Jun,Jul\nPeas,,x,x\n", "no column for Aug–Apr"),
        (grid() + f"peas,{marks({8})}\n", "put together: Peas"),
        (grid() + "Figs\n", "never in season: Figs"),
        (
            grid() + "Room 12\n",
            'Left out as headings or notes: "Room 12"',
        ),
        (grid("field") + f"Figs,{marks({8})}\n", "counted as from the field for: Figs"),
    ],
)
def test_every_assumption_is_said(text, note):
    assert note in " ".join(read(text).notes)


def test_a_title_and_a_source_are_kept_and_need_no_comment():
    calendar = read(f"Nelson market, 2025\n\n{RANGES}\nSource: the growers, by phone\n")
    assert (calendar.region, calendar.source) == ("Nelson market, 2025", "the growers, by phone")
    assert calendar.notes == ()


def test_a_file_can_name_its_region_and_hemisphere():
    calendar = read(f"Région :,Otago\nHémisphère : sud\n{RANGES}")
    assert (calendar.region, calendar.hemisphere) == ("Otago", "south")


def test_lists_split_several_items_but_not_one_name():
    calendar = read('Jan,Feb,Mar\n"Apples, Pears","Onions, red","Kale\nLeeks"\nHerbs\n')
    assert list(seasons(calendar)) == ["Apples", "Pears", "Onions, red", "Kale", "Leeks", "Herbs"]


@pytest.mark.parametrize(
    "text",
    [
        "name,Jan,Feb,Mar\nKale,field,storage,greenhouse\n",
        "name,Harvest,Storage,Greenhouse\nKale,Jan,Feb,Mar\n",
        "name,months,field months,indoor months,stored\nKale,Jan-Mar,Jan,Mar,Feb\n",
        "name,month,source\nKale,1,field\nKale,2,storage\nKale,3,indoors\n",
        "nom;janv.;févr.;mars\nKale;champ;entrepôt;serre\n",
    ],
)
def test_field_storage_and_indoors_in_any_layout(text):
    calendar = read(text)
    (kale,) = calendar.items
    assert calendar.tells_field
    assert (kale.months, kale.field_months, kale.indoor_months) == ({1, 2, 3}, {1}, {3})
