"""The table between two turns, and what one turn does to it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final, Literal, NamedTuple

from seasonkit.errors import IllegalMove, switch, whole_number
from seasonkit.harvest.rules import ANY, CROPS, Rules, checked_rules

Garden = tuple[int, ...]
Pass = Literal["pass"]
PASS: Final = "pass"


class Move(NamedTuple):
    """Pick (or plant) one `crop` in a `garden`, counted from 0."""

    garden: int
    crop: str


@dataclass(frozen=True, init=False)
class Position:
    """What is left in the gardens, how near Winter is, and whose turn it is.

    gardens: one (tomato, pea, carrot, corn) count each.
    winter: pieces on the scene.
    player: who rolls next, from 0.
    rules: if left out, the standard rules for this many gardens.
    planting: True while planting, when `gardens` counts empty holes and `winter` Fall pieces.
    """

    gardens: tuple[Garden, ...]
    winter: int
    player: int
    rules: Rules
    planting: bool

    def __init__(
        self,
        gardens: Iterable[Iterable[int]],
        winter: int = 0,
        player: int = 0,
        rules: Rules | None = None,
        *,
        planting: bool = False,
    ) -> None:
        try:
            rows = [tuple(garden) for garden in gardens]
        except TypeError:
            raise ValueError(f"gardens must be like [(3, 3, 3, 3)], not {gardens!r}.") from None
        rules = Rules(gardens=len(rows)) if rules is None else checked_rules(rules)
        if len(rows) != rules.gardens:
            raise ValueError(
                f"gardens lists {len(rows)}, but the rules have {rules.gardens}. "
                f"Use rules=Rules(gardens={len(rows)}), or change the list."
            )
        vars(self).update(
            gardens=tuple(_checked_garden(row, rules) for row in rows),
            winter=whole_number("winter", winter, 0, rules.winter_pieces),
            player=whole_number("player", player, 0, rules.seats - 1),
            rules=rules,
            planting=switch("planting", planting),
        )

    @property
    def left(self) -> int:
        """Vegetables still out in all the gardens."""
        return sum(map(sum, self.gardens))

    @property
    def over(self) -> bool:
        return self.winter == self.rules.winter_pieces or self.left == 0

    def is_mine(self, garden: int) -> bool:
        """Does this garden belong to the player whose turn it is?"""
        return self.rules.owner(garden) == self.player

    def moves(self, roll: str) -> list[Move]:
        """Every pick that fits the roll, in any garden: first by garden, then by crop."""
        return [
            Move(number, crop)
            for number, garden in enumerate(self.gardens)
            for crop, count in zip(CROPS, garden, strict=True)
            if count and roll in (crop, ANY)
        ]

    def may_pass(self, roll: str) -> bool:
        """Helping is an offer: with nothing of their own that fits, a player may pass."""
        return not any(self.is_mine(move.garden) for move in self.moves(roll))

    def after(self, move: Move | Pass) -> "Position":
        """The next player's position after a pick or a pass."""
        if move == PASS:
            return self._next_turn(self.gardens, self.winter)
        number, crop = move
        if number not in range(len(self.gardens)):
            raise IllegalMove(f"There is no garden {number!r}. Gardens count from 0.")
        garden = list(self.gardens[number])
        if crop not in CROPS or not garden[CROPS.index(crop)]:
            raise IllegalMove(f"Garden {number} has no {crop} left.")
        garden[CROPS.index(crop)] -= 1
        gardens = (*self.gardens[:number], tuple(garden), *self.gardens[number + 1 :])
        bonus = self.rules.finish_bonus and not any(garden)
        return self._next_turn(gardens, self.winter - 1 if bonus else self.winter)

    def after_snowflake(self) -> "Position":
        """The next player's position after a snowflake."""
        return self._next_turn(self.gardens, self.winter + (-1 if self.snowflake_helps else 1))

    @property
    def snowflake_helps(self) -> bool:
        """Would a snowflake take a piece off? It does for a player with a finished garden."""
        mine = self.gardens[self.player :: self.rules.seats]
        return self.rules.snowflake_helps and any(sum(garden) == 0 for garden in mine)

    after_white, white_helps = after_snowflake, snowflake_helps  # their old names

    def _next_turn(self, gardens: tuple[Garden, ...], winter: int) -> "Position":
        # A legal turn keeps a position valid, so the checks in __init__ are skipped for speed.
        position = object.__new__(Position)
        player = (self.player + 1) % self.rules.seats
        vars(position).update(vars(self), gardens=gardens, winter=max(winter, 0), player=player)
        return position


def _checked_garden(counts: Garden, rules: Rules) -> Garden:
    if len(counts) == rules.crops:
        counts += (0,) * (len(CROPS) - rules.crops)
    if len(counts) != len(CROPS):
        raise ValueError(f"A garden is four counts (tomato, pea, carrot, corn), not {counts!r}.")
    return tuple(
        whole_number(f"With these rules, a garden's {crop} count", count, 0, most)
        for crop, count, most in zip(CROPS, counts, rules.full_garden, strict=True)
    )
