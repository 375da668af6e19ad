"""What the harvest board says. Winter is weather, not an enemy: nobody is ranked or blamed."""

import re
from collections import Counter
from typing import Any

from seasonkit.core.i18n import N_, _, ngettext, pgettext

_SAYS_TEAM = re.compile(r"\b(team|[ée]quipe)(?![a-z])", re.IGNORECASE)
_ONE = {
    "tomato": N_("a tomato"),
    "pea": N_("a pea pod"),
    "carrot": N_("a carrot"),
    "corn": N_("an ear of corn"),
    "any": N_("any vegetable"),
}
WAYS = {  # of playing, as each is told to a child
    "free": N_("Help each other as you like."),
    "alone": N_("This time, stay in your own garden."),
    "own_first": N_("Your own garden first, then the next one."),
    "together": N_("Everyone works on the first garden that fits."),
}
_FACES = {
    "tomato": N_("Tomato"),
    "pea": N_("Pea"),
    "carrot": N_("Carrot"),
    "corn": N_("Corn"),
    "any": N_("Star"),
    "winter": N_("Winter snowflake"),
    # The workshop's own faces.
    "basket": N_("Basket"),
    "storm": N_("Storm"),
    "sun": N_("Sun"),
    "nap": N_("Nap"),
    "hurry": N_("Hurry"),
    "picnic": N_("Picnic"),
}


def face(roll: str, planting: bool = False) -> str:
    """A face of the die, by its picture or by the name that its inventor gave it."""
    if planting and roll == "winter":
        return _("Fall leaf")
    return _(_FACES[roll]) if roll in _FACES else roll


def die_in_words(rules: Any) -> str:
    faces = Counter(rules.die).items()
    return ", ".join(f"{face(name)} × {n}" if n > 1 else face(name) for name, n in faces)


def what_it_does(effect: Any, planting: bool = False) -> str:
    """A face's rule, from its `Effect`."""
    picks = [ask_for(effect.crop, planting, effect.picks)] if effect.picks else []
    pieces = [pieces_change(effect.winter, planting)] if effect.winter else []
    return " ".join(picks + pieces) or _("Miss a turn.")


def pieces_change(change: int, planting: bool) -> str:
    n = abs(change)
    sentence = {
        (False, True): ngettext("{count} Winter piece goes on.", "{count} Winter pieces go on.", n),
        (True, True): ngettext("{count} Fall piece goes on.", "{count} Fall pieces go on.", n),
        (False, False): ngettext(
            "{count} Winter piece comes off!", "{count} Winter pieces come off!", n
        ),
        (True, False): ngettext(
            "{count} Fall piece comes off!", "{count} Fall pieces come off!", n
        ),
    }[planting, change > 0]
    return sentence.format(count=n)


def counted(crop: str, count: int) -> str:
    return {
        "tomato": ngettext("{count} tomato", "{count} tomatoes", count),
        "pea": ngettext("{count} pea pod", "{count} pea pods", count),
        "carrot": ngettext("{count} carrot", "{count} carrots", count),
        "corn": ngettext("{count} ear of corn", "{count} ears of corn", count),
    }[crop].format(count=count)


def whose_turn(name: str, team: bool) -> str:
    team = team and not _SAYS_TEAM.search(name)
    return (_("Team {name}’s turn") if team else _("{name}’s turn")).format(name=name)


def ask_for_more(picks: int, planting: bool) -> str:
    return (_("Plant {count} more!") if planting else _("Pick {count} more!")).format(count=picks)


def ask_for(roll: str, planting: bool, picks: int = 1) -> str:
    if picks > 1:
        many = _("Plant any {count} vegetables!") if planting else _("Pick any {count} vegetables!")
        return many.format(count=picks)
    sentence = _("Plant {vegetable}!") if planting else _("Pick {vegetable}!")
    return sentence.format(vegetable=_(_ONE[roll]))


def pick_from(crop: str, owner: str, planting: bool) -> str:
    """A row's spoken name."""
    sentence = (
        _("Plant {vegetable} in {owner}'s garden")
        if planting
        else _("Pick {vegetable} from {owner}'s garden")
    )
    return sentence.format(vegetable=_(_ONE[crop]), owner=owner)


def picked(name: str, crop: str, planting: bool) -> str:
    sentence = _("{name} planted {vegetable}.") if planting else _("{name} picked {vegetable}.")
    return sentence.format(name=name, vegetable=_(_ONE[crop]))


def helped(name: str, owner: str) -> str:
    return _("{name}: “May I help?” {owner}: “Yes, thank you!”").format(name=name, owner=owner)


def finished(owner: str) -> str:
    return _("{owner}’s garden is done!").format(owner=owner)


def piece_on(planting: bool) -> str:
    return (
        _("Leaves fall. A Fall piece goes on.") if planting else _("Brr! A Winter piece goes on.")
    )


def piece_off(planting: bool) -> str:
    return _("A Fall piece comes off!") if planting else _("A Winter piece comes off!")


def pieces(on: int, out_of: int, planting: bool) -> str:
    sentence = _("Fall pieces: {on} of {all}") if planting else _("Winter pieces: {on} of {all}")
    return sentence.format(on=on, all=out_of)


def planting_over(planted: int) -> str:
    return ngettext(
        "We planted {count} vegetable. Time to harvest!",
        "We planted {count} vegetables. Time to harvest!",
        planted,
    ).format(count=planted)


def ending(won: bool, picked: int, planted: int) -> tuple[str, str]:
    """A cheer or a kind word, and the count."""
    if not planted:
        return _("Fall came early!"), _("Nothing was planted this year. Shall we try again?")
    if won:
        count = ngettext(
            "We brought in our {count} vegetable.", "We brought in all {count} vegetables.", picked
        )
        return _("Hooray! We beat Winter!"), count.format(count=picked)
    count = ngettext(
        "We saved {count} vegetable out of {all}. Shall we play again?",
        "We saved {count} vegetables out of {all}. Shall we play again?",
        picked,
    )
    return _("Winter is here. Good work, gardeners!"), count.format(count=picked, all=planted)


def strategy_name(strategy: object) -> str:
    """A built-in strategy in plain words; a student's keeps its own name."""
    known = {
        "alone": pgettext("strategy", "Alone"),
        "own_first": pgettext("strategy", "Own first"),
        "together": pgettext("strategy", "Together"),
        "random": pgettext("strategy", "Random"),
        "best": pgettext("strategy", "Best"),
        "free": pgettext("strategy", "Our own way"),
    }
    return known.get(str(strategy), str(strategy))


def game_name(rules: Any, usual_pieces: int = 6) -> str:
    """Tells one set of harvest rules from another, in a few words."""
    gardens = ngettext("{count} garden", "{count} gardens", rules.gardens)
    vegetables = ngettext("{count} vegetable", "{count} vegetables", rules.vegetables)
    winter = ngettext("{count} Winter piece", "{count} Winter pieces", rules.winter_pieces)
    players = ngettext("{count} player", "{count} players", rules.seats)
    crops = ngettext("{count} kind", "{count} kinds", rules.crops)
    usual, uneven = (*list(_ONE)[: rules.crops], "any", "winter"), len(set(rules.rows)) > 1
    parts = {
        gardens.format(count=rules.gardens): True,
        vegetables.format(count=rules.vegetables): True,
        winter.format(count=rules.winter_pieces): rules.winter_pieces != usual_pieces,
        players.format(count=rules.seats): rules.seats < rules.gardens,
        crops.format(count=rules.crops): rules.crops < len(_ONE) - 1,
        _("planting"): rules.planting,
        _("no finishing bonus"): not rules.finish_bonus,
        _("snowflake never helps"): not rules.snowflake_helps,
        _("rows of {counts}").format(counts="-".join(map(str, rules.rows))): uneven,
        _("die: {faces}").format(faces=_die_told_apart(rules)): rules.die != usual,
    }
    return ", ".join(part for part, shown in parts.items() if shown)


def _die_told_apart(rules: Any) -> str:
    """Two children may give one name to different faces, so their numbers are shown too."""
    parts = []
    for name, times in Counter(rules.die).items():
        effect, part = rules.effects[name], face(name)
        if name not in (*_ONE, "winter") and (effect.picks or effect.winter):
            numbers = [str(effect.picks or ""), f"{effect.winter:+}" if effect.winter else ""]
            part += f" ({' '.join(filter(None, numbers))})"
        parts.append(f"{part} × {times}" if times > 1 else part)
    return ", ".join(parts)
