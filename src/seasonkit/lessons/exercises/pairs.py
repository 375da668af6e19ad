"""Counting right pairs: Break the card game."""

import re
from collections.abc import Mapping
from itertools import combinations
from random import Random

from seasonkit import cards
from seasonkit.core.i18n import _
from seasonkit.core.i18n import percent as in_percent
from seasonkit.core.spelling import fold, word_set
from seasonkit.lessons.exercises.answers import Hint, share, tried
from seasonkit.produce.calendar import Calendar
from seasonkit.produce.months import MONTHS
from seasonkit.produce.sources import Produce, as_calendar

_LITTLE_WORDS = word_set("the from rules rule le les de du regles regle")


def _right_pairs(calendar: Calendar, month: int | None = None) -> tuple[int, int]:
    pairs = list(combinations(cards.deck_names(calendar), 2))
    return sum(cards.is_right(*pair, month=month, produce=calendar) for pair in pairs), len(pairs)


def take_two(function: object) -> str:
    hand, dice = ["F1", "F2", "F3", "V1", "V2"], Random(0)
    draws = [tried(function, "take_two(hand, dice)", [*hand], dice) for _draw in range(500)]
    if not all(isinstance(d, list | tuple) and [c in hand for c in d] == [True] * 2 for d in draws):
        raise Hint(_("Return a list of two cards from the hand."))
    if same := next((first for first, second in draws if first == second), None):
        raise Hint(_("Owl got the card {card} twice. Can that happen?").format(card=same))
    if len(set(map(frozenset, draws))) < len(list(combinations(hand, 2))):
        raise Hint(_("Some pairs never come up. Take the cards at random."))
    return _("No card is taken twice now, so the second draw depends on the first.")


def market_share(answer: object, produce: Produce = None) -> str:
    calendar = as_calendar(produce)
    shares = [right / pairs for right, pairs in (_right_pairs(calendar, m) for m in MONTHS)]
    mean, (right, pairs) = sum(shares) / len(shares), _right_pairs(calendar)
    slips = [
        (max(shares), _("That is the best month. But the month is drawn at random.")),
        (right / pairs, _("That was the chance before the repair.")),
        (sum(shares), _("That is the total of the bars. Divide by the number of months.")),
    ]
    hint = _("Every month is equally likely, so find the mean of all the bars.")
    share(answer, mean, slips, hint, within=0.01)
    return _("A random pair is now right only {share} of the time.").format(share=in_percent(mean))


def best_repair(answer: object, guessers_share: Mapping[str, float]) -> str:
    words = set(re.findall(r"\w+", fold(str(answer)))) - _LITTLE_WORDS
    named = [name for name in guessers_share if words & set(fold(name).split())]
    if len(named) != 1:
        raise Hint(_("Write one of these: {names}.").format(names=", ".join(guessers_share)))
    if guessers_share[named[0]] > min(guessers_share.values()):
        raise Hint(
            _("In a good quiz game, should the player who knows nothing win often or rarely?")
        )
    return _("With that rule, it pays to know the seasons.")
