"""Who is playing: animals by default, so that nobody need type a real name."""

import unicodedata

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import N_, _, ngettext

ANIMALS = {
    "fox": N_("Fox"),
    "owl": N_("Owl"),
    "rabbit": N_("Rabbit"),
    "bear": N_("Bear"),
    "beaver": N_("Beaver"),
    "moose": N_("Moose"),
}
LONGEST_NAME = 40


def animal(player: int) -> str:
    """The picture of a player's face."""
    return list(ANIMALS)[player]


def player_name(player: int, typed: str = "") -> str:
    """The name that was typed, or else the player's animal in the current language."""
    return typed or _(ANIMALS[animal(player)])


def games_finished(count: int) -> str:
    sentence = ngettext("{count} game finished.", "{count} games finished.", count)
    return sentence.format(count=count) if count else ""


def tidy_name(name: object) -> str:
    """A name on one line, or a ValueError if it cannot be one."""
    if isinstance(name, str):
        shown = (" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in name)
        if len(tidy := " ".join("".join(shown).split())) <= LONGEST_NAME:
            return tidy
    raise Refusal(
        _("A name must be text of at most {most} letters, not {name}.").format(
            most=LONGEST_NAME, name=f"{name!r:.60}"
        )
    )
