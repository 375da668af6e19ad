"""What the card table says about moves and pairs. French needs a whole sentence for each type."""

from seasonkit.core.i18n import N_, _

_KINDS = {"season": N_("Season"), "fruit": N_("Fruit"), "vegetable": N_("Vegetable")}
_LEVELS = {"beginner": N_("Beginner"), "learner": N_("Learner"), "expert": N_("Expert")}
_ASK = {
    "season": N_("Ask {name} for a season card"),
    "fruit": N_("Ask {name} for a fruit card"),
    "vegetable": N_("Ask {name} for a vegetable card"),
}
_ASKS = {
    "season": N_("{asker} asks {name} for a season card."),
    "fruit": N_("{asker} asks {name} for a fruit card."),
    "vegetable": N_("{asker} asks {name} for a vegetable card."),
}
_HAS_NONE = {
    "season": N_("{name} has no season card."),
    "fruit": N_("{name} has no fruit card."),
    "vegetable": N_("{name} has no vegetable card."),
}
# By whether the pair was right, and whether the correction was.
_VERDICTS = {
    (True, False): (
        N_("The pair is right!"),
        N_("{owner} keeps it and gets the card “{card}”. The turn ends."),
    ),
    (True, True): (
        N_("Both are right, so the first pair stays."),
        N_("{owner} keeps it and gets the card “{card}”. The turn ends."),
    ),
    (False, True): (
        N_("Good catch, {caller}!"),
        N_("{caller} takes the new pair and the card “{replaced}”, and plays on."),
    ),
    (False, False): (
        N_("Neither pair is right."),
        N_("{owner} and {caller} take their cards back. The turn ends."),
    ),
}


def kind_name(kind: str) -> str:
    return _(_KINDS[kind])


def level_name(level: str) -> str:
    return _(_LEVELS[level])


def ask(name: str, kind: str) -> str:
    return _(_ASK[kind]).format(name=name)


def asks(asker: str, name: str, kind: str) -> str:
    return _(_ASKS[kind]).format(asker=asker, name=name)


def has_none(name: str, kind: str) -> str:
    return _(_HAS_NONE[kind]).format(name=name)


def verdict(pair_right: bool, correction_right: bool, **names: str) -> tuple[str, str]:
    """A call-out's headline, and what happens to the cards."""
    headline, outcome = _VERDICTS[pair_right, correction_right]
    return _(headline).format(**names), _(outcome).format(**names)


def why(right: bool, shared_months: str, market_month: str) -> str:
    """Why a pair is right or wrong."""
    if market_month and right:
        return _("Right: both are in season in {month}.").format(month=market_month)
    if market_month:
        return _("Wrong: they are not both in season in {month}.").format(month=market_month)
    if right:
        return _("Right. In season together: {months}").format(months=shared_months)
    return _("Wrong: they share no month.")
