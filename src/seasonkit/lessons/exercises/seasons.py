"""The produce calendar: What's in season?, and Eating local all year.

These count rows, not crops, to agree with the charts in the notebooks that call them.
"""

import re
from difflib import get_close_matches

from seasonkit import cards
from seasonkit.core.i18n import speaking
from seasonkit.core.spelling import fold
from seasonkit.lessons.exercises.answers import Choices, Hint, is_blank, number, share
from seasonkit.produce.calendar import Calendar, Item
from seasonkit.produce.errors import ProduceError
from seasonkit.produce.months import MONTHS, SEASONS, month_name, parse_month
from seasonkit.produce.ontario import dropped, renamed
from seasonkit.produce.sources import Produce, as_calendar

FEBRUARY = 2
MENU_SIZE = 5
_NO_ANSWER = "With this calendar, the question has no one right answer. Skip it."


def _fruits(produce: Produce, *months: str) -> list[int]:
    fruits = [item for item in as_calendar(produce).items if item.kind == "fruit"]
    return [sum(parse_month(month) in item.months for item in fruits) for month in months]


def _from(calendar: Calendar, source: str, month: int) -> list[Item]:
    if not calendar.tells_field:
        raise ProduceError(
            'This question needs a calendar whose months are marked "field", "storage" or '
            '"indoors", as they are in load_produce().'
        )
    return [item for item in calendar.items if month in item.months_from(source)]


def _in_february(calendar: Calendar) -> list[Item]:
    return [item for item in calendar.items if FEBRUARY in item.months]


def _only(answers: list[str]) -> str:
    if len(answers) != 1:
        raise ProduceError(_NO_ANSWER)
    return answers[0]


def most_fruit(produce: Produce = None) -> Choices:
    with speaking("en"):
        months = [month_name(month) for month in MONTHS]
    counts = dict(zip(months, _fruits(produce, *months), strict=True))
    right = _only([month for month, count in counts.items() if count == max(counts.values())])
    offered = [m for m in counts if m in ("February", "June", "August", "October", right)]
    replies = dict.fromkeys(offered, "Find the tallest bar. Read the month under it.")
    return Choices(replies | {right: f"It has {counts[right]} kinds of fruit."}, right)


def _counts(wrong: dict[int, str], right: int, praise: str) -> Choices:
    """In order of size. A slip that happens to give the right number is right."""
    replies = sorted((wrong | {right: praise}).items())
    return Choices({str(count): reply for count, reply in replies if count >= 0}, str(right))


def july_fruit(produce: Produce = None) -> Choices:
    june, july, august = _fruits(produce, "June", "July", "August")
    wrong = {
        june: "That bar is Jun, for June. Look for Jul.",
        july - 1: "Put your finger on top of the Jul bar. Slide it across to the numbers.",
        august: "That bar is Aug, for August. Look for Jul.",
    }
    return _counts(wrong, july, "You read the top of the bar.")


def more_fruit(produce: Produce = None) -> Choices:
    september, may = _fruits(produce, "September", "May")
    more = september - may
    wrong = {
        may: "That is May’s bar. Count up from there to the top of September’s.",
        september: "That is all of September’s bar. How much taller is it than May’s?",
        september + may: "You added the bars. To find how many more, take away.",
    }
    if more < 0:
        raise ProduceError(_NO_ANSWER)
    return _counts(wrong, more, f"{september} − {may} = {more}.")


def cherry_card(produce: Produce = None) -> Choices:
    right = _only([s for s in SEASONS if cards.is_right("Cherries", s, produce=produce)])
    replies = dict.fromkeys(SEASONS, "Find the row for Cherries. Which months are filled in?")
    return Choices(replies | {right: "Those two cards make a right pair."}, right)


def empty_fields(answer: object, produce: Produce = None) -> str:
    calendar = as_calendar(produce)
    empty = sum(not _from(calendar, "field", month) for month in MONTHS)
    slips = [
        (12 - empty, "Those are the months that do have field crops. Count the others."),
        (empty - 1, "Nearly. Look at both ends of the chart."),
        (empty + 1, "Nearly. A very thin blue part counts too. Check the field row of the table."),
    ]
    number(answer, empty, slips, "Count the bars that have no plain blue part.", unit="months")
    return "In those months, everything local was stored or was grown indoors."


def february_count(answer: object, produce: Produce = None) -> str:
    calendar = as_calendar(produce)
    part = "That is one part of February’s bar. Add the parts."
    slips = [(len(_from(calendar, source, FEBRUARY)), part) for source in ("storage", "indoors")]
    slips.append((0, "The fields are empty, but the bar is not. How tall is it?"))
    number(
        answer,
        len(_in_february(calendar)),
        slips,
        "Add up the Feb column of the table.",
        unit="foods",
    )
    return f"That is out of {len(calendar.items)} foods on the list."


def storage_share(answer: object, produce: Produce = None) -> str:
    calendar = as_calendar(produce)
    stored, foods = len(_from(calendar, "storage", FEBRUARY)), len(_in_february(calendar))
    if not foods:
        raise ProduceError(_NO_ANSWER)
    slips = [
        (1 - stored / foods, "That is the share grown indoors. Look for storage."),
        (stored / 100, "That is how many are stored. Out of how many February foods?"),
        (stored / len(calendar.items), "The whole is February’s foods, not all the foods."),
    ]
    hint = "Write the stored foods over all of February’s foods, as a fraction."
    share(answer, stored / foods, slips, hint, within=0.02)
    return f"{stored} out of {foods} is about {stored / foods:.0%}."


def february_menu(answer: object, produce: Produce = None) -> str:
    calendar = as_calendar(produce)
    listed = answer if isinstance(answer, list | tuple | set) else [answer]
    names = [name for entry in listed for name in re.split(r",|;|\band\b", str(entry))]
    menu = {_february_food(calendar, name.strip(" .")) for name in names if not is_blank(name)}
    if len(menu) < MENU_SIZE:
        raise Hint(
            f"Choose {MENU_SIZE} different foods, with commas between. You have {len(menu)}."
        )
    if not any(item.kind == "fruit" for item in menu):
        raise Hint("All of those are local in February. Now add a fruit.")
    for source, words in {"storage": "from storage", "indoors": "grown indoors"}.items():
        if menu.isdisjoint(_from(calendar, source, FEBRUARY)):
            raise Hint(f"All of those are local in February. Now add something {words}.")
    return f"Everything on your menu can come from {calendar.region} in February."


def _february_food(calendar: Calendar, name: str) -> Item:
    """Any spelling of a food will do, and "tomato" is taken to be the kind that is in season."""
    # February's come last, to win a shared name.
    items = (*dropped(calendar), *calendar.items, *_in_february(calendar))
    named = [(then, now) for now, then in renamed(calendar).items()] + [(i, i) for i in items]
    known = {
        _stem(spelling): item
        for row, item in named
        for full in (row.name, row.french_name or row.name)
        for spelling in (full, full.partition("(")[0])
    }
    item = known.get(_stem(name))
    if item is None:
        near = get_close_matches(_stem(name), known, n=1, cutoff=0.75)
        fix = f"Did you mean {known[near[0]].name}?" if near else "Choose from the list above."
        raise Hint(f"“{name}” is not on {calendar.region}’s list. {fix}")
    if FEBRUARY not in item.months:
        raise Hint(f"{calendar.region} has no {item.name} in February. Choose from the list above.")
    return item


def _stem(name: str) -> str:
    """Singular or plural, and in any order: "red onion" is "Onions (Red)"."""
    words = re.findall(r"\w+", fold(name))
    return " ".join(sorted(re.sub(r"(ies|es|s|e|y)$", "", word) for word in words))
