"""What a table agrees on before a harvest game: the pieces, the die and the helping rules."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import wraps
from typing import Any

from seasonkit.errors import switch, whole_number

CROPS = ("tomato", "pea", "carrot", "corn")
ANY = "any"  # the star
WINTER = "winter"  # the snowflake; it brings Fall in the planting game
OLD_NAMES = {"white_privilege": "snowflake_helps"}  # still taken wherever a rule is named


def renamed(rules: Mapping[str, Any]) -> dict[str, Any]:
    """Rules by today's names. An old name wins, since `dataclasses.replace` passes both."""
    old = {OLD_NAMES[name]: value for name, value in rules.items() if name in OLD_NAMES}
    return {name: value for name, value in rules.items() if name not in OLD_NAMES} | old


def _taking_old_names(cls: type["Rules"]) -> type["Rules"]:
    initialize = cls.__init__

    @wraps(initialize)
    def either_name(self: "Rules", *in_order: Any, **by_name: Any) -> None:
        initialize(self, *in_order, **renamed(by_name))

    cls.__init__ = either_name  # type: ignore[method-assign]
    return cls


@_taking_old_names
@dataclass(frozen=True)
class Rules:
    """The set-up of a harvest game.

    gardens: 1 to 4.
    players: at most `gardens`; None is one a garden. A team is one player.
    crops: 1 to 4 rows in each garden. The die has a face for each, plus a star and a snowflake.
    per_crop: vegetables in a row.
    winter_pieces: the game stops when this many are on the scene.
    finish_bonus: a piece comes off when a garden is finished.
    snowflake_helps: a player with a finished garden takes a piece off on the snowflake.
    planting: race to plant the gardens first, then harvest what was planted.
    """

    gardens: int = 4
    players: int | None = None
    crops: int = 4
    per_crop: int = 3
    winter_pieces: int = 6
    finish_bonus: bool = True
    snowflake_helps: bool = True
    planting: bool = False

    def __post_init__(self) -> None:
        # Stored as plain ints and bools, so that values from a table or a slider save as JSON.
        most = {"gardens": 4, "crops": len(CROPS), "per_crop": None, "winter_pieces": None}
        for name, highest in most.items():
            object.__setattr__(self, name, whole_number(name, getattr(self, name), 1, highest))
        if self.players is not None:
            players = whole_number("players (at most one a garden)", self.players, 1, self.gardens)
            object.__setattr__(self, "players", players)
        for name in ("finish_bonus", "snowflake_helps", "planting"):
            object.__setattr__(self, name, switch(name, getattr(self, name)))

    @property
    def white_privilege(self) -> bool:
        """The old name of `snowflake_helps`."""
        return self.snowflake_helps

    @property
    def seats(self) -> int:
        """How many players take turns."""
        return self.players or self.gardens

    @property
    def die(self) -> tuple[str, ...]:
        return (*CROPS[: self.crops], ANY, WINTER)

    @property
    def full_garden(self) -> tuple[int, ...]:
        return (self.per_crop,) * self.crops + (0,) * (len(CROPS) - self.crops)

    @property
    def vegetables(self) -> int:
        """How many the gardens hold in all."""
        return self.gardens * self.crops * self.per_crop

    def owner(self, garden: int) -> int:
        return garden % self.seats


STANDARD = Rules()
RULE_NAMES = tuple(rule.name for rule in fields(Rules))
RULE_COLUMNS = (*RULE_NAMES, *OLD_NAMES)


def rule_columns(rules: Rules) -> dict[str, Any]:
    """The rules as columns of a table of results, under their old names too."""
    return {name: getattr(rules, name) for name in RULE_COLUMNS} | {"players": rules.seats}


def checked_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be like harvest.Rules(gardens=2), not {rules!r}.")
    return rules


def rules_with(rules: Rules | None, changes: dict[str, Any]) -> Rules:
    """The given or the standard rules, with some fields changed by name."""
    for name in renamed(changes).keys() - RULE_NAMES:
        known = ", ".join(RULE_NAMES)
        raise TypeError(f"There is no setting or rule {name!r}. The rules are {known}.")
    return replace(STANDARD if rules is None else checked_rules(rules), **changes)
