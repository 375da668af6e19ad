"""What a table agrees on before a harvest game: the pieces, the die and the helping rules."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from functools import cached_property
from math import inf
from typing import Any

from seasonkit.core.errors import Refusal, switch, whole_number
from seasonkit.core.student_code import name_of
from seasonkit.harvest.faces import ANY as ANY
from seasonkit.harvest.faces import CROPS as CROPS
from seasonkit.harvest.faces import USUAL_EFFECTS, Effect, Face, checked_faces, effect_of, face_name
from seasonkit.harvest.faces import WINTER as WINTER
from seasonkit.harvest.length import MOST_ROLLS, rolls_to_pick, rolls_to_winter


class EndlessRules(Refusal):
    """Rules under which a game cannot end, or would take too long to."""


@dataclass(frozen=True)
class Rules:
    """The set-up of a harvest game.

    gardens: 1 to 4.
    players: at most `gardens`; None is one a garden. A team is one player.
    crops: 1 to 4 rows in each garden.
    per_crop: vegetables in a row; or a count for each row, such as (3, 1, 2, 1).
    winter_pieces: the game stops when this many are on the scene.
    finish_bonus: a piece comes off when a garden is finished.
    snowflake_helps: a player with a finished garden takes a piece off on the snowflake.
    planting: race to plant the gardens first, then harvest what was planted.
    faces: the die, as up to 20 of "tomato", "pea", "carrot", "corn", "any" (the star), "winter"
        (the snowflake) and `Face`s of your own. Repeat a face to make it likelier. None is the
        usual die: a face for each crop, a star and a snowflake.
    after_turn: a rule of your own, as `def rule(turn)`. It is called after each turn that has not
        ended the game, and returns None for no change, a position such as
        `turn.after.replace(winter=0)`, or a dictionary of positions and their chances.
    """

    gardens: int = 4
    players: int | None = None
    crops: int = 4
    per_crop: int | tuple[int, ...] = 3
    winter_pieces: int = 6
    finish_bonus: bool = True
    snowflake_helps: bool = True
    planting: bool = False
    faces: Sequence[str | Face] | None = None
    after_turn: Callable[[Any], Any] | None = field(default=None, hash=False)

    def __init_subclass__(cls) -> None:
        if cls.after_turn is not None:
            raise TypeError(
                f"{cls.__name__} cannot have an after_turn method. Write it as a plain function, "
                "`def my_rule(turn)`, and give it by keyword: harvest.Rules(after_turn=my_rule)."
            )

    def __post_init__(self) -> None:
        # Stored as plain ints and bools, so that values from a table or a slider save as JSON.
        most = {"gardens": 4, "crops": len(CROPS), "winter_pieces": None}
        for name, highest in most.items():
            object.__setattr__(self, name, whole_number(name, getattr(self, name), 1, highest))
        if self.players is not None:
            players = whole_number("players (at most one a garden)", self.players, 1, self.gardens)
            object.__setattr__(self, "players", players)
        for name in ("finish_bonus", "snowflake_helps", "planting"):
            object.__setattr__(self, name, switch(name, getattr(self, name)))
        object.__setattr__(self, "per_crop", _checked_rows(self.per_crop, self.crops))
        if self.faces is not None:
            object.__setattr__(self, "faces", checked_faces(self.faces, self.crops))
        if self.invented:
            _refuse_if_endless(self)
        if self.after_turn is not None:
            _check_house_rule(self)

    @cached_property
    def seats(self) -> int:
        """How many players take turns."""
        return self.players or self.gardens

    @property
    def die(self) -> tuple[str, ...]:
        """The name of each face."""
        return usual_die(self.crops) if self.faces is None else tuple(map(face_name, self.faces))

    @property
    def all_faces(self) -> tuple[str | Face, ...]:
        """`faces`, spelled out even for the usual die. It follows a subclass's own `die`."""
        own = {face.name: face for face in self.faces or () if isinstance(face, Face)}
        return tuple(own.get(name, name) for name in self.die)

    @cached_property
    def effects(self) -> dict[str, Effect]:
        """What each face does, by its name. The usual ones are known, on this die or not."""
        die = checked_faces(self.all_faces, self.crops)
        return USUAL_EFFECTS | {face_name(face): effect_of(face) for face in die}

    @property
    def die_effects(self) -> tuple[Effect, ...]:
        return tuple(self.effects[name] for name in self.die)

    @property
    def finishing(self) -> int:
        """Helping rule 2: what finishing a garden does to the number of Winter pieces."""
        return -1 if self.finish_bonus else 0

    @property
    def invented(self) -> bool:
        """Has it a die of its own, or uneven rows?"""
        return self.die != usual_die(self.crops) or len(set(self.rows)) > 1

    @property
    def rows(self) -> tuple[int, ...]:
        """How many vegetables each of a garden's rows holds."""
        return self.per_crop if isinstance(self.per_crop, tuple) else (self.per_crop,) * self.crops

    @cached_property
    def full_garden(self) -> tuple[int, ...]:
        return self.rows + (0,) * (len(CROPS) - self.crops)

    @property
    def vegetables(self) -> int:
        """How many the gardens hold in all."""
        return self.gardens * sum(self.rows)

    def owner(self, garden: int) -> int:
        return garden % self.seats

    def __repr__(self) -> str:
        """Only what differs from the standard game."""
        values = ((rule, getattr(self, rule.name)) for rule in fields(self))
        changes = (
            f"{rule.name}={name_of(value) if callable(value) else repr(value)}"
            for rule, value in values
            if value != rule.default
        )
        return f"{type(self).__name__}({', '.join(changes)})"

    def _repr_html_(self) -> str:
        from seasonkit.harvest.display import rules_picture

        return rules_picture(self)


def usual_die(crops: int) -> tuple[str, ...]:
    return (*CROPS[:crops], ANY, WINTER)


def _checked_rows(per_crop: object, crops: int) -> int | tuple[int, ...]:
    if isinstance(per_crop, str | dict | set) or not isinstance(per_crop, Iterable):
        return whole_number("per_crop", per_crop, 1)
    rows = tuple(whole_number("Each count in per_crop", count, 1) for count in per_crop)
    if len(rows) != crops:
        raise Refusal(
            f"per_crop lists {len(rows)} counts, but crops={crops}. "
            "Give one count for each crop, or one number for them all."
        )
    return rows


def _check_house_rule(rules: Rules) -> None:
    if not callable(rules.after_turn):
        raise Refusal(
            "after_turn must be a function of your own, `def my_rule(turn)`, "
            f"named with no brackets after it; not {rules.after_turn!r:.60}."
        )
    if rules.planting:
        raise Refusal("after_turn covers the harvest only. Use planting=False.")


def _rolls_to_pick(rules: Rules) -> float:
    crops = {crop: rules.gardens * row for crop, row in zip(CROPS, rules.rows, strict=False)}
    return rolls_to_pick(rules.die_effects, crops)


def can_clear(rules: Rules) -> bool:
    """Is there a face to pick every crop with?"""
    return _rolls_to_pick(rules) < inf


def rough_rolls(rules: Rules) -> float:
    """How long one race takes if it goes the distance: to the last pick, or failing that Winter."""
    if can_clear(rules):
        return _rolls_to_pick(rules)
    return rolls_to_winter(rules.die_effects, rules.winter_pieces)


def _refuse_if_endless(rules: Rules) -> None:
    if rough_rolls(rules) <= MOST_ROLLS:
        return
    too_long = f"over {MOST_ROLLS:,} rolls, which is the limit for an invented game"
    if can_clear(rules):
        raise EndlessRules(
            f"With these faces, bringing in the harvest would take {too_long}. "
            "Use more faces that pick, a smaller per_crop, or fewer gardens."
        )
    stuck = next(crop for crop in CROPS if crop not in rules.die)
    if any(face.winter > 0 for face in rules.die_effects):
        raise EndlessRules(
            f"None of these faces picks {stuck}, and Winter would take {too_long}. "
            f'Add {stuck!r}, "any" or "winter" to faces, or use fewer winter_pieces.'
        )
    raise EndlessRules(
        f"This game cannot end: none of its faces picks {stuck}, and none brings Winter. "
        f'Add {stuck!r}, "any" or "winter" to faces.'
    )


STANDARD = Rules()
# The rules that are plain data, and so go into tables and files.
RULE_NAMES = tuple(rule.name for rule in fields(Rules) if rule.name != "after_turn")


def rule_columns(rules: Rules) -> dict[str, Any]:
    """The rules as columns of a table of results. Lists are JSON."""
    lists = {name: dumped for name, dumped in dump_rules(rules).items() if type(dumped) is list}
    return (
        {name: getattr(rules, name) for name in RULE_NAMES}
        | {"players": rules.seats, "faces": ""}
        | {name: json.dumps(dumped, ensure_ascii=False) for name, dumped in lists.items()}
    )


def dump_rules(rules: Rules) -> dict[str, Any]:
    """What differs from the standard game, as plain JSON values."""
    dumped = {name: getattr(rules, name) for name in RULE_NAMES}
    if isinstance(rules.per_crop, tuple):
        dumped["per_crop"] = list(rules.per_crop)
    if rules.faces is not None or rules.die != usual_die(rules.crops):
        dumped["faces"] = [asdict(f) if isinstance(f, Face) else f for f in rules.all_faces]
    return {name: rule for name, rule in dumped.items() if rule != getattr(STANDARD, name)}


def load_rules(dumped: object) -> Rules:
    """From `dump_rules` or `dataclasses.asdict`. Anything else raises a ValueError."""
    if not isinstance(dumped, dict):
        raise Refusal(f"These are not a game's rules: {dumped!r:.60}.")
    try:
        if isinstance(faces := dumped.get("faces"), list | tuple):
            dumped = dumped | {"faces": [Face(**f) if isinstance(f, dict) else f for f in faces]}
        return Rules(**dumped)
    except TypeError as error:
        raise Refusal(f"These are not a game's rules: {error}.") from None


def has_standard_turns(rules: Rules) -> bool:
    """Do the fields and the die say it all? The fast simulator and solvers take only such rules.

    `after_turn` or a subclass may change anything else, which only the readable engine knows.
    """
    return rules.after_turn is None and not overrides_the_engine(rules)


def overrides_the_engine(rules: Rules) -> bool:
    """Is it of a subclass that changes more than the die?"""
    worked_out = {name for name in vars(Rules) if name[0] != "_"} - {*RULE_NAMES, "die"}
    return any(getattr(type(rules), name) is not getattr(Rules, name) for name in worked_out)


def checked_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be like harvest.Rules(gardens=2), not {rules!r}.")
    return rules


def rules_with(rules: Rules | None, changes: dict[str, Any]) -> Rules:
    """The given or the standard rules, with some fields changed by name."""
    for name in changes.keys() - (known := [rule.name for rule in fields(Rules)]):
        raise TypeError(f"There is no setting or rule {name!r}. The rules are {', '.join(known)}.")
    return replace(STANDARD if rules is None else checked_rules(rules), **changes)
