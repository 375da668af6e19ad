"""Each filled line or cell ends in an item or is listed, and none with a month goes unasked."""

import random

import pytest
from calendar_files import HEAD, as_csv, as_xlsx, marks, read, seasons

from seasonkit import ProduceError, load_produce
from seasonkit.cli import main
from seasonkit.produce.reader.reading import read_asking

PLUMS = {"Plums": {8, 9}}
READ = {
    "a name that the kit does not know": (
        "Plums – August to September\nAmbrosia – September to October\nLovage: May",
        PLUMS | {"Ambrosia": {9, 10}, "Lovage": {5}},
    ),
    "a day after the name": (
        "Plums Aug 3rd - September\nLeeks October 1st - November",
        PLUMS | {"Leeks": {10, 11}},
    ),
    "two tables side by side": (
        "Fruit,Ready,Veg,Ready\nPlums,Aug-Sep,Oca,Nov\n,,Peas,June",
        PLUMS | {"Oca": {11}, "Peas": {6}},
    ),
    "side by side, under titles": (
        "Orchard,,Patch,\nPlums,Aug 2-Sep 9,Peas,June 5-30\nFigs,Sep 1-Oct 3,Kale,May 9-June 2",
        PLUMS | {"Peas": {6}, "Figs": {9, 10}, "Kale": {5, 6}},
    ),
    "side by side, with starts and ends": (
        "Crop,From,To,,Crop,From,To\nPlums,Aug,Sep,,Zestar,Sep,Oct",
        PLUMS | {"Zestar": {9, 10}},
    ),
    "a second spell on its own line": (
        "Spinach early May – mid June\nOctober – late November\nPlums August – September",
        PLUMS | {"Spinach": {5, 6, 10, 11}},
    ),
    "two spells on one line": (
        "• Plums, August through September.\n• Kale, April and May, October and November.",
        PLUMS | {"Kale": {4, 5, 10, 11}},
    ),
    "months on the next line, once": ("Figs\nJuly\nPlums Aug – Sept", PLUMS | {"Figs": {7}}),
    "a description between": ("Plums\nDark and sweet, picked at dawn.\nAug - Sep", PLUMS),
    "a sort after a comma": (
        "May:\nKale\nSprouts, lentil bean",
        {"Kale": {5}, "Sprouts, lentil bean": {5}},
    ),
    "remarks under months": (
        "August:\nPlums (lots - cheap)\n\nSept:\nPlums (gone by November)",
        PLUMS,
    ),
    "an empty month": ("July: nothing\nReady in August: Plums\nSeptember: Plums", PLUMS),
    "a remark after the months": ("**Plums** — Aug to Sept – pick your own", PLUMS),
    "weeks and tildes": ("Week of August 3: Plums\nPlums ~ Sept.", PLUMS),
    "sentences": ("Plums are usually ripe from late August through September.", PLUMS),
    "an arrow in Markdown": (
        "| Quoi | Récolte |\n|---|---|\n| Plums | 1er août → 9 sept. |",
        PLUMS,
    ),
    "days in one month": (
        "Crop,Ready\nFigs,August 4-22\nOca,November 9",
        {"Figs": {8}, "Oca": {11}},
    ),
    "holidays": (
        "Crop,Season\nKale,Labour Day to Halloween\nOca,novembre à Noël",
        {"Kale": {9, 10}, "Oca": {11, 12}},
    ),
    "names under a word for months": ("Our harvest,Drop in\nPlums,Aug-Sep", PLUMS),
    "names under a word for something else": ("Farm goods,Farm dates\nPlums,Aug-Sep", PLUMS),
    "months under a word for names": ("Crop,Crop dates\nPlums,Aug-Sep", PLUMS),
}


@pytest.mark.parametrize("kind", READ)
def test_a_growers_list_loses_nothing(kind):
    text, wanted = READ[kind]
    assert seasons(read(text)) == wanted


@pytest.mark.parametrize(
    "line",
    [
        *("Leeks last until November", "Leeks now – September", "Leeks after June"),
        *("Peas June, Beans July", "We close in October", "Augusta – September"),
    ],
)
def test_a_line_with_a_month_is_asked_about_and_never_guessed(line):
    text = f"Plums: Aug-Sep\n{line}\nKale: May"
    asked = read_asking(text.encode(), "", {})
    assert (asked.calendar, asked.question.where) == (None, "Line 2")
    kept, out = (read_asking(text.encode(), "", {asked.question.key: a}) for a in ("food", "out"))
    assert len(kept.calendar.items) == 3 and kept.calendar.items[-1].months
    assert len(out.calendar.items) == 2 and line in out.calendar.notes[0]


def test_load_produce_and_check_refuse_what_the_upload_would_ask(tmp_path, capsys):
    path = tmp_path / "stall.txt"
    path.write_text("Plums: Aug-Sep\nWe close in October\nCash only", encoding="utf-8")
    with pytest.raises(ProduceError, match=r'Line 2: "We close in October" names a month'):
        load_produce(path)
    assert main(["check", str(path)]) == 1 and "Line 2" in capsys.readouterr().err
    path.write_text("Plums: Aug-Sep\nNote: We close in October\nCash only", encoding="utf-8")
    with pytest.warns(UserWarning, match="We close in October.*Cash only"):
        assert list(load_produce(path)["name"]) == ["Plums"]
    assert main(["check", str(path)]) == 0 and "Cash only" in capsys.readouterr().out


def test_one_answer_leaves_out_a_whole_newsletter():
    data = ("Plums: Aug-Sep\n" + "".join(f"We met {n} bees in May\n" for n in range(30))).encode()
    key = read_asking(data, "", {}).question.key
    assert seasons(read_asking(data, "", {key: "rest"}).calendar) == PLUMS


@pytest.mark.parametrize(
    "text", ["Crop,Season,Notes\nPlums,Aug,also in September", "Plums: August (some in September)"]
)
def test_months_in_a_spare_column_or_a_remark_can_be_counted(text):
    first = read_asking(text.encode(), "", {})
    assert seasons(first.calendar) == {"Plums": {8}} and "left out" in first.calendar.notes[0]
    assert seasons(read_asking(text.encode(), "", {first.question.key: "yes"}).calendar) == PLUMS


@pytest.mark.parametrize("months", ["Now - October", "not until October"])
def test_an_everyday_word_is_no_slip_for_november(months):
    for text in (f"Kale: {months}", f"Crop\tSeason\nKale\t{months}"):
        reading = read_asking(text.encode(), "", {})
        said = f"{reading.question} {reading.problems}"
        assert "November" not in said and "cell" not in said and "Line" in said
        tapped = read_asking(text.encode(), "", {reading.question.key: "tap"})
        assert seasons(tapped.calendar) == {"Kale": {10}}


@pytest.mark.parametrize("greeting", ["Hi Sam", "Good morning all", "Bonjour à tous", "Enjoy!"])
@pytest.mark.parametrize("rest", ["Plums: Aug-Sep", "Crop,Season\nPlums,Aug-Sep"])
def test_a_greeting_is_not_the_region(greeting, rest):
    calendar = read(f"{greeting}\n\n{rest}")
    assert calendar.region == "market" and greeting in calendar.notes[0]


LAYOUTS = {
    "lines": [["Peas – June"], ["Plums: Aug to Sep"], ["Kale May-Nov"]],
    "headed lines": [["June:"], ["Peas"], ["Kale"], [], ["August:"], ["Plums"]],
    "ranges": [["Crop", "Season"], ["Peas", "June"], ["Plums", "Aug-Sep"], ["Kale", "May"]],
    "no header": [["Peas", "June"], ["Plums", "Aug-Sep"], ["Kale", "May-Nov"]],
    "ends": [["name", "start", "end"], ["Peas", "Jun", "Jul"], ["Plums", "Aug", "Sep"]],
    "grid": [
        f"name,{HEAD}".split(","),
        *(f"{n},{marks({6})}".split(",") for n in ("Peas", "Kale")),
    ],
    "lists": [["Jun", "Jul", "Aug"], ["Peas", "Peas", "Plums"], ["Kale", "Kale", "Kale"]],
    "down": [["Month", "Peas", "Kale"], ["Jun", "x", ""], ["Jul", "x", "x"], ["Aug", "", "x"]],
}
# Each has a word, to be traced, that nothing else in the file has.
STRAYS = [
    *("{}", "{} beans", "{} – March", "March: {}", "{} until March", "Ask {} about it", "* {}"),
    *("{} (best in March)", "We sell {} in March and at the gate", "Note: {} in March", "{}!"),
    *("{} March 2025", "Hello {}", "{} 3 March - frost", "(see {})", "Total: {}", "{}:"),
]


def strayed(seed):
    rng = random.Random(seed)
    rows, strays = [list(row) for row in rng.choice([*LAYOUTS.values()])], {}
    for word in rng.sample(["Zorp", "Quux", "Wibble"], rng.randint(1, 3)):
        strays[word] = text = rng.choice(STRAYS).format(word)
        if rng.random() < 0.6:
            more = [rng.choice(["Mar", "Mar-Apr", "x"])] * (rng.random() < 0.3)
            rows.insert(rng.randint(0, len(rows)), [*[""] * rng.choice([0, 0, 1]), text, *more])
        else:
            rng.choice(rows).extend([*[""] * rng.randint(0, 1), text])
    tops = {
        word: next(row[column] for row in rows if any(row[column : column + 1]))
        for word, text in strays.items()
        for column in (row.index(text) for row in rows if text in row)
    }
    return strays, tops, as_xlsx(rows) if seed % 20 == 0 else as_csv(rows, rng.choice(",\t"))


@pytest.mark.parametrize("batch", range(2))
def test_every_stray_word_is_read_or_listed_and_one_with_a_month_is_asked_about(batch):
    calendars = 0
    for seed in range(300 * batch, 300 * (batch + 1)):
        (strays, tops, data), answers, asked = strayed(seed), {}, ""
        while doubt := (reading := read_asking(data, "stall.csv", answers)).question:
            asked += f"{doubt.text} {doubt.where}"
            answers[doubt.key] = doubt.assumed or next(
                answer for answer in ("out", "no", *doubt.choices) if answer in doubt.choices
            )
        if not (calendar := reading.calendar):
            assert reading.problems, seed
            continue
        calendars += 1
        taken = f"{calendar.items} {calendar.region}"
        for word, text in strays.items():
            # A whole column is listed, and asked about, under its heading.
            heading = f'"{tops[word]}"'
            spare = any(heading in note for note in calendar.notes if "columns were" in note)
            assert spare or word in f"{taken} {calendar.notes} {asked}", (seed, text)
            was_asked = word in asked or (spare and heading in asked)
            assert word in taken or was_asked or "March" not in text, (seed, text)
    assert calendars > 150
