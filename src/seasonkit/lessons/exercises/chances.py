"""The chance to beat Winter: Does helping help?, and Design a fair game."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from seasonkit import harvest
from seasonkit.harvest.match.settings import Settings, without_code
from seasonkit.harvest.rules import STANDARD, Rules, rules_with
from seasonkit.lessons.exercises.answers import Choices, Hint, Unanswered, number, share

if TYPE_CHECKING:
    import pandas as pd

FAIR = (47, 53)  # percent
GENTLE = (85, 95)
# The first release's lesson has these in its own cells, and copies of it are still about.
_OLD_RULE, _OLD_BAR = "white_helps", "white never helps"

CHANGES = {
    "3 gardens": Rules(gardens=3),
    "4 in a row": Rules(per_crop=4),
    "5 Winter pieces": Rules(winter_pieces=5),
    "no finish bonus": Rules(finish_bonus=False),
    "snowflake never helps": Rules(snowflake_helps=False),
    "plant first": Rules(planting=True),
}


def whole_crop_chance(rules: Rules) -> float:
    """The chance to bring in every vegetable that the gardens can hold."""
    race = replace(rules, planting=False)
    try:
        chance = harvest.win_chance("together", race)
    except ValueError:  # too big to solve
        chance = float(harvest.simulate("together", race, 50_000, seed=0)["won"].mean())
    # Planting is the same race over again, and both must be won.
    return chance**2 if rules.planting else chance


def together_percent(answer: object, table: "pd.DataFrame") -> str:
    rates = table["wins"] / table["games"]
    right = rates["together"]
    slips = [
        (table["wins"]["together"] / 100, "That is the number of wins. Divide it by the games."),
        (1 - right, "That is how often Winter came first. Use the wins."),
        (rates["alone"], "That is the row for alone. Find the row for together."),
        (rates["own_first"], "That is the row for own_first. Find the row for together."),
    ]
    share(answer, right, slips, "Divide the wins by the games, then multiply by 100.", within=0.01)
    return f"Your computer teams won about {right:.0%} of their games together."


def times_as_often(answer: object, table: "pd.DataFrame") -> str:
    together, alone = table["wins"]["together"], table["wins"]["alone"]
    if not alone:
        raise Hint("Alone has no wins, and we cannot divide by 0. Play more games first.")
    subtracted = "You subtracted. “How many times” asks you to divide."
    slips = [
        (together - alone, subtracted),
        (100 * (together - alone) / table["games"]["alone"], subtracted),
        (alone / together, "Divide the other way round: the bigger number by the smaller."),
        (together / max(table["wins"]["own_first"], 1), "Compare with alone, not with own_first."),
    ]
    hint = "Divide together’s wins by alone’s wins. Round to a whole number."
    number(answer, together / alone, slips, hint, within=0.15 * together / alone, unit="times")
    return f"{together} ÷ {alone} is about {together / alone:.0f}."


def spare_rolls() -> Choices:
    replies = {
        "exactly the same as alone": "Look closely. Are those two bars the same height?",
        "a little better than alone": "It helps a bit, but Winter still comes first in most games.",
        "halfway up to together": "Put a finger halfway between those two bars’ tops.",
        "nearly as good as together": "Compare the own_first bar with the together bar.",
    }
    return Choices(replies, "a little better than alone")


def winter_first(answer: object, chance: float) -> str:
    slips = [(chance, "That is the players’ chance. Winter has all the rest.")]
    hint = "Every game ends one way or the other, so the two chances add up to 100%."
    share(answer, 1 - chance, slips, hint, within=0.015)
    return "The two chances add up to 100%, and they are far from equal."


def biggest_change() -> Choices:
    usual = whole_crop_chance(STANDARD)
    right = max(CHANGES, key=lambda name: abs(whole_crop_chance(CHANGES[name]) - usual))
    replies = dict.fromkeys(CHANGES, "Find the bar that ends farthest from the dashed line.")
    praise = "With that rule, a finished garden’s snowflakes push Winter back for the whole game."
    return Choices(replies | {right: praise}, right)


def biggest_change_as_first_printed() -> Choices:
    """The choices must match the bars that the student's own notebook draws."""
    replies, right = biggest_change()
    bar = {name: name for name in replies} | {"snowflake never helps": _OLD_BAR}
    return Choices({bar[name]: reply for name, reply in replies.items()}, bar[right])


def fair_game(answer: object) -> str:
    rules = _rules(answer)
    if rules == STANDARD:
        raise Unanswered("Those are the usual rules. Change some, then run the cell again.")
    return f"{_on_target(rules, *FAIR)} That is a fair game. Can you find another?"


def planting_game(answer: object) -> str:
    rules = _rules(answer)
    if not rules.planting:
        raise Hint("This game must have planting. Set it to True.")
    if rules == Rules(planting=True):
        raise Unanswered("Change some rules, then run the cell again.")
    return f"{_on_target(rules, *GENTLE)} The little ones will like it."


def _rules(answer: object) -> Rules:
    """Rules that a board can show, given as `Rules` or as a dictionary of changes."""
    old = isinstance(answer, Mapping) and _OLD_RULE in answer
    typed = _OLD_RULE if old else "snowflake_helps"
    try:
        if isinstance(answer, Mapping):
            changes = {
                "snowflake_helps" if name == typed else name: answer[name] for name in answer
            }
            answer = rules_with(None, changes)
        if not isinstance(answer, Rules):
            raise Hint('Write your rules like this: {"gardens": 2, "winter_pieces": 5}')
        return Settings(without_code(answer)).rules
    except (TypeError, ValueError) as error:
        raise Hint(str(error).replace("snowflake_helps", typed)) from None


def _on_target(rules: Rules, low: int, high: int) -> str:
    percent = round(100 * whole_crop_chance(rules))
    found = f"The whole crop comes in about {percent}% of the time."
    if percent < low:
        raise Hint(f"{found} That is too hard. Which change would give the players more time?")
    if percent > high:
        raise Hint(f"{found} That is too easy. Which change would help Winter?")
    return found
