"""Ontario's calendar: What's in season?, and Eating local all year."""

import re
from difflib import get_close_matches

from seasonkit import cards
from seasonkit.lessons.answers import Choices, Hint, is_blank, number, share
from seasonkit.produce.calendar import Item
from seasonkit.produce.months import MONTHS, SEASONS, parse_month
from seasonkit.produce.ontario import ontario
from seasonkit.produce.spelling import fold

FEBRUARY = 2
MENU_SIZE = 5


def _fruits(month: str) -> int:
    return sum(i.kind == "fruit" and parse_month(month) in i.months for i in ontario().items)


def _from(source: str, month: int) -> list[Item]:
    return [item for item in ontario().items if month in item.months_from(source)]


def _in_february() -> list[Item]:
    return [item for item in ontario().items if FEBRUARY in item.months]


def most_fruit() -> Choices:
    months = ("February", "June", "August", "October")
    right = max(months, key=_fruits)
    replies = dict.fromkeys(months, "Find the tallest bar. Read the month under it.")
    return Choices(replies | {right: f"It has {_fruits(right)} kinds of fruit."}, right)


def july_fruit() -> Choices:
    july = _fruits("July")
    replies = {
        _fruits("June"): "That bar is Jun, for June. Look for Jul.",
        july - 1: "Put your finger on top of the Jul bar. Slide it across to the numbers.",
        july: "You read the top of the bar.",
        _fruits("August"): "That bar is Aug, for August. Look for Jul.",
    }
    return Choices({str(count): reply for count, reply in replies.items()}, str(july))


def more_fruit() -> Choices:
    september, may = _fruits("September"), _fruits("May")
    more = september - may
    replies = {
        may: "That is May’s bar. Count up from there to the top of September’s.",
        more: f"{september} − {may} = {more}.",
        september: "That is all of September’s bar. How much taller is it than May’s?",
        september + may: "You added the bars. To find how many more, take away.",
    }
    return Choices({str(count): reply for count, reply in replies.items()}, str(more))


def cherry_card() -> Choices:
    (right,) = (season for season in SEASONS if cards.is_right("Cherries", season))
    replies = dict.fromkeys(SEASONS, "Find the row for Cherries. Which months are filled in?")
    return Choices(replies | {right: "Those two cards make a right pair."}, right)


def empty_fields(answer: object) -> str:
    empty = sum(not _from("field", month) for month in MONTHS)
    slips = [
        (12 - empty, "Those are the months that do have field crops. Count the others."),
        (empty - 1, "Nearly. Look at both ends of the chart."),
    ]
    number(answer, empty, slips, "Count the bars that have no plain blue part.")
    return "In those months, everything local was stored or was grown indoors."


def february_count(answer: object) -> str:
    part = "That is one part of February’s bar. Add the parts."
    slips = [(len(_from(source, FEBRUARY)), part) for source in ("storage", "indoors")]
    slips.append((0, "The fields are empty, but the bar is not. How tall is it?"))
    number(answer, len(_in_february()), slips, "Add up the Feb column of the table.")
    return f"That is out of {len(ontario().items)} foods on the list."


def storage_share(answer: object) -> str:
    stored, foods = len(_from("storage", FEBRUARY)), len(_in_february())
    slips = [
        (1 - stored / foods, "That is the share grown indoors. Look for storage."),
        (stored / 100, "That is how many are stored. Out of how many February foods?"),
        (stored / len(ontario().items), "The whole is February’s foods, not all the foods."),
    ]
    hint = "Write the stored foods over all of February’s foods, as a fraction."
    share(answer, stored / foods, slips, hint, within=0.02)
    return f"{stored} out of {foods} is about {stored / foods:.0%}."


def february_menu(answer: object) -> str:
    listed = answer if isinstance(answer, list | tuple | set) else [answer]
    names = [name for entry in listed for name in re.split(r",|;|\band\b", str(entry))]
    menu = {_february_food(name.strip(" .")) for name in names if not is_blank(name)}
    if len(menu) < MENU_SIZE:
        raise Hint(
            f"Choose {MENU_SIZE} different foods, with commas between. You have {len(menu)}."
        )
    if not any(item.kind == "fruit" for item in menu):
        raise Hint("All of those are local in February. Now add a fruit.")
    for source, words in {"storage": "from storage", "indoors": "grown indoors"}.items():
        if menu.isdisjoint(_from(source, FEBRUARY)):
            raise Hint(f"All of those are local in February. Now add something {words}.")
    return "Everything on your menu can come from Ontario in February."


def _february_food(name: str) -> Item:
    """Any spelling of a food will do, and "tomato" is taken to be the kind that is in season."""
    known = {
        _stem(spelling): item
        for item in (*ontario().items, *_in_february())  # February's win a shared name
        for full in (item.name, item.french_name)
        for spelling in (full, full.partition("(")[0])
    }
    item = known.get(_stem(name))
    if item is None:
        near = get_close_matches(_stem(name), known, n=1, cutoff=0.75)
        fix = f"Did you mean {known[near[0]].name}?" if near else "Choose from the list above."
        raise Hint(f"“{name}” is not on Ontario’s list. {fix}")
    if FEBRUARY not in item.months:
        raise Hint(f"Ontario has no {item.name} in February. Choose from the list above.")
    return item


def _stem(name: str) -> str:
    """Singular or plural, and in any order: "red onion" is "Onions (Red)"."""
    words = re.findall(r"\w+", fold(name))
    return " ".join(sorted(re.sub(r"(ies|es|s|e|y)$", "", word) for word in words))
