"""Everything that a table can choose before a harvest game, listed once.

The board's settings, the explorer, saved games and their checks are all made from `OPTIONS`.
"""

from dataclasses import asdict, dataclass, fields, replace
from math import ceil
from typing import Any, NamedTuple

from seasonkit.core.errors import Refusal, switch, whole_number
from seasonkit.core.i18n import N_, _
from seasonkit.core.i18n.players import player_name, tidy_name
from seasonkit.core.match.base import Seating
from seasonkit.core.screen_words import word_to_type
from seasonkit.core.student_code import name_of
from seasonkit.core.types import Json
from seasonkit.harvest.faces import MOST_FACES
from seasonkit.harvest.match.record import AbsentRule
from seasonkit.harvest.match.result import GUIDED, MOST_PER_CROP, MOST_WINTER_PIECES, plain
from seasonkit.harvest.rules import (
    CROPS,
    RULE_NAMES,
    STANDARD,
    EndlessRules,
    Rules,
    load_rules,
    overrides_the_engine,
    rough_rolls,
)

SEATS = STANDARD.gardens
# Vegetables in a row, and Winter pieces. The short game keeps every garden, so every team plays.
LENGTHS = {"short": (1, 4), "full": (STANDARD.rows[0], STANDARD.winter_pieces)}
SECONDS_A_TURN = 15  # a guess at young children's pace

WHO, GARDENS, HELPING = N_("Who is playing"), N_("The gardens"), N_("Helping")


class Option(NamedTuple):
    group: str
    label: str
    most: int = 0  # a count goes from 1 to this; 0 for a switch
    ticked_for: bool = True  # the value for which a switch shows a tick
    needs_coach: bool = False


OPTIONS = {
    "gardens": Option(GARDENS, N_("Gardens"), SEATS),
    "players": Option(WHO, N_("Players or teams"), SEATS),
    "teams": Option(WHO, N_("Teams: remind us to take turns")),
    "crops": Option(GARDENS, N_("Kinds of vegetable"), len(CROPS)),
    "per_crop": Option(GARDENS, N_("Vegetables in a row"), MOST_PER_CROP),
    "winter_pieces": Option(GARDENS, N_("Winter pieces"), MOST_WINTER_PIECES),
    "helping": Option(HELPING, N_("No-helping round"), ticked_for=False),
    "finish_bonus": Option(HELPING, N_("Finishing a garden takes a piece off")),
    "snowflake_helps": Option(HELPING, N_("Once finished, a snowflake takes a piece off")),
    "planting": Option(GARDENS, N_("Plant first, then harvest")),
    "real_die": Option(GARDENS, N_("We roll a real die")),
    "hints": Option(HELPING, N_("Hint button"), needs_coach=True),
    "meter": Option(HELPING, N_("Chance to beat Winter"), needs_coach=True),
}


@dataclass(frozen=True)
class Settings(Seating):
    rules: Rules = STANDARD
    teams: bool = False
    helping: bool = True
    real_die: bool = False
    hints: bool = False
    meter: bool = False
    title: str = ""  # what its inventor calls the game
    way: str = ""  # "alone" or one of GUIDED, if the table is held to that way of playing

    def __post_init__(self) -> None:
        if overrides_the_engine(self.rules):
            raise ValueError(
                f"A board cannot save what {type(self.rules).__name__} changes. "
                "Describe the game with harvest.Rules(faces=..., per_crop=..., after_turn=...)."
            )
        if self.way not in ("", "alone", *GUIDED):
            raise ValueError(
                f'way must be "alone", "own_first" or "together", not {self.way!r}.'
                + word_to_type(self.way, ("alone", *GUIDED))
            )
        if self.way:
            object.__setattr__(self, "helping", self.way in GUIDED)
        object.__setattr__(self, "title", tidy_name(self.title))
        for name, option in OPTIONS.items():
            if option.most:
                whole_number(f"On the board, {name}", self.value(name), 1, option.most)
            elif name not in RULE_NAMES:
                object.__setattr__(self, name, switch(name, getattr(self, name)))
        # Kept for every seat, so that names survive a game with fewer players.
        for name in ("names", "computers"):
            seats = [*map(tidy_name, getattr(self, name)), *[""] * SEATS]
            object.__setattr__(self, name, tuple(seats[:SEATS]))

    def dump(self) -> Json:
        """Of a house rule, only the name."""
        saved = asdict(self.with_rule(None))
        del saved["rules"]["after_turn"]
        if self.rules.after_turn is not None:
            saved["rules"]["after_turn"] = name_of(self.rules.after_turn)
        return saved

    @classmethod
    def load(cls, saved: Json) -> "Settings":
        """From `dump`, by way of JSON. `faces`, `title` and `way` may be missing."""
        saved = {"title": "", "way": ""} | saved | {"rules": {"faces": None} | saved["rules"]}
        chosen = {field.name: saved[field.name] for field in fields(cls)}
        if not all(isinstance(chosen[name], list | tuple) for name in ("names", "computers")):
            raise ValueError("not a list for the seats")
        chosen["rules"] = load_rules({name: saved["rules"][name] for name in RULE_NAMES})
        rule = saved["rules"].get("after_turn")
        return cls(**chosen).with_rule(rule and AbsentRule(str(rule)))

    def with_rule(self, after_turn: Any) -> "Settings":
        return replace(self, rules=replace(self.rules, after_turn=after_turn))

    def name(self, seat: int) -> str:
        return player_name(seat, self.names[seat])

    def value(self, name: str) -> Any:
        """One of `OPTIONS`, as a form shows it."""
        if name in RULE_NAMES:
            return rule_value(self.rules, name)
        return getattr(self, name) == OPTIONS[name].ticked_for

    def changed(self, name: str, value: Any) -> "Settings":
        """With one of `OPTIONS` set, as a form gives it."""
        if name in RULE_NAMES:
            return replace(self, rules=rule_changed(self.rules, name, value))
        return replace(self, **{name: value == OPTIONS[name].ticked_for})

    def same_game(self, other: "Settings") -> bool:
        """Could a game that began under these settings go on under the other ones?"""
        played_alike = (self.helping, self.way) == (other.helping, other.way)
        return played_alike and plain(self.rules) == plain(other.rules)


def without_code(rules: Rules) -> Rules:
    """For whatever stores, prints or sends rules, and so would silently drop a function."""
    if rules.after_turn is not None:
        raise Refusal(
            f"This takes only rules that can be stored, and {name_of(rules.after_turn)} is Python. "
            "Leave out after_turn here. It works in sk.play_harvest, and in harvest.simulate, "
            "league and win_chance."
        )
    return rules


def rule_value(rules: Rules, name: str) -> Any:
    """Of uneven rows, the longest."""
    return {"players": rules.seats, "per_crop": max(rules.rows)}.get(name, getattr(rules, name))


def rule_changed(rules: Rules, name: str, value: Any) -> Rules:
    """With a garden each, the players follow the gardens; they never outnumber them."""
    changes: dict[str, Any] = {"players": plain(rules).players}
    changes[name] = int(value) if OPTIONS[name].most else value
    if (changes["players"] or 0) >= changes.get("gardens", rules.gardens):
        changes["players"] = None
    if name == "per_crop" and changes[name] == max(rules.rows):
        changes[name] = rules.per_crop  # uneven rows stay as they are
    if name == "crops":
        changes |= _for_crops(rules, whole_number(name, changes[name], 1, len(CROPS)))
    return changed_rules(rules, **changes)


def _for_crops(rules: Rules, crops: int) -> dict[str, Any]:
    """An invented game's rows and faces, with those of some crops added or taken away."""
    changes: dict[str, Any] = {}
    if isinstance(rules.per_crop, tuple):
        changes["per_crop"] = (*rules.rows, *[max(rules.rows)] * crops)[:crops]
    if rules.faces is not None:
        kept = [face for face in rules.faces if face not in CROPS[crops:]]
        changes["faces"] = [*kept, *CROPS[rules.crops : crops]][:MOST_FACES] or None
    return changes


def changed_rules(rules: Rules, **changes: Any) -> Rules:
    """`replace`, with its refusal in words for a child."""
    try:
        return replace(rules, **changes)
    except EndlessRules:
        raise Refusal(
            _("That game could go on for ever. Add a face that picks, or one that brings Winter.")
        ) from None


def at_length(rules: Rules, length: str) -> Rules:
    """The same table, playing one of the `LENGTHS` with the usual die."""
    per_crop, winter_pieces = LENGTHS[length]
    return replace(rules, per_crop=per_crop, winter_pieces=winter_pieces, faces=None)


def rough_minutes(rules: Rules) -> int:
    """How long a game that goes the distance takes."""
    return minutes_for(rough_rolls(rules) * (2 if rules.planting else 1))


def minutes_for(turns: float) -> int:
    """Past ten minutes, to the nearest five."""
    minutes = ceil(turns * SECONDS_A_TURN / 60)
    return minutes if minutes < 10 else 5 * round(minutes / 5)
