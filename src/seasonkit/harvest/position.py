"""The table between two turns, and what one turn does to it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from seasonkit.core.errors import IllegalMove as IllegalMove
from seasonkit.core.errors import Refusal, switch, whole_number
from seasonkit.core.screen_words import word_to_type
from seasonkit.harvest.faces import ANY, CROPS, WINTER, Effect
from seasonkit.harvest.faces import PASS as PASS
from seasonkit.harvest.rules import Rules, checked_rules

Garden = tuple[int, ...]
Pass = Literal["pass"]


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
    rules: Rules = field(hash=False)  # positions that meet in a dictionary share their rules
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
        rows = _listed(gardens)
        rules = Rules(gardens=len(rows)) if rules is None else checked_rules(rules)
        vars(self).update(
            gardens=_checked_gardens(rows, rules),
            winter=whole_number("winter", winter, 0, rules.winter_pieces),
            player=whole_number("player", player, 0, rules.seats - 1),
            rules=rules,
            planting=switch("planting", planting),
        )

    def replace(
        self,
        *,
        gardens: Iterable[Iterable[int]] | None = None,
        winter: int | None = None,
        player: int | None = None,
    ) -> "Position":
        """A copy with some of these changed. It is checked, like a new position."""
        rules = self.rules
        return self._with(
            self.gardens if gardens is None else _checked_gardens(gardens, rules),
            self.winter
            if winter is None
            else whole_number("winter", winter, 0, rules.winter_pieces),
            self.player if player is None else whole_number("player", player, 0, rules.seats - 1),
        )

    def outcomes(self, strategy: str | Callable[..., Any] = "together") -> dict["Position", float]:
        """The positions that one whole turn can lead to, and the chance of each.

        strategy: "alone", "own_first", "together", "random", or your own function.

        Rolling again is part of the turn, and so is `after_turn`. A finished game stays as it is.
        """
        from seasonkit.harvest.outcomes import outcomes  # which is built on this class

        return outcomes(self, strategy)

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
        if (face := self.rules.effects.get(roll)) is None:
            die = self.rules.die
            raise IllegalMove(f"The faces are {die}, not {roll!r}.{word_to_type(roll, die)}")
        wanted = face.crop if face.picks else None
        return [
            Move(number, crop)
            for number, garden in enumerate(self.gardens)
            for crop, count in zip(CROPS, garden, strict=True)
            if count and wanted in (crop, ANY)
        ]

    def may_pass(self, roll: str) -> bool:
        """Helping is an offer: with nothing of their own that fits, a player may pass."""
        return not any(self.is_mine(move.garden) for move in self.moves(roll))

    def after(self, move: Move | Pass) -> "Position":
        """The next player's position after a turn's last pick, or a pass."""
        gardens, winter = (self.gardens, self.winter) if move == PASS else self._picking(move)
        return self._with(gardens, winter, (self.player + 1) % self.rules.seats)

    def after_pick(self, move: Move) -> "Position":
        """The position in the middle of a turn: one pick on, and still the same player's."""
        return self._with(*self._picking(move), self.player)

    def after_turn(self, face: Effect) -> "Position":
        """The next player's position, once a roll's picks are over and its pieces are played."""
        change = -face.winter if face.snowflake and self.snowflake_helps else face.winter
        winter = self.winter
        if any(map(any, self.gardens)):  # or else the last pick has already won
            winter = pieces_after(winter, change, self.rules)
        return self._with(self.gardens, winter, (self.player + 1) % self.rules.seats)

    def after_snowflake(self) -> "Position":
        """The next player's position after a snowflake."""
        return self.after_turn(self.rules.effects[WINTER])

    @property
    def snowflake_helps(self) -> bool:
        """Would a snowflake take a piece off? It does for a player with a finished garden."""
        done = [number for number, garden in enumerate(self.gardens) if not any(garden)]
        return self.rules.snowflake_helps and any(map(self.is_mine, done))

    def __repr__(self) -> str:
        usual = self.rules == Rules(gardens=len(self.gardens))
        more = f", rules={self.rules!r}" * (not usual) + ", planting=True" * self.planting
        return f"Position({list(self.gardens)}, winter={self.winter}, player={self.player}{more})"

    def _repr_html_(self) -> str:
        from seasonkit.harvest.display import position_picture

        return position_picture(self)

    def _picking(self, move: Move) -> tuple[tuple[Garden, ...], int]:
        """The gardens and the Winter pieces after a pick."""
        number, crop = move
        gardens = list(self.gardens)
        if number not in range(len(gardens)):
            raise IllegalMove(f"There is no garden {number!r}. Gardens count from 0.")
        garden = list(gardens[number])
        if crop not in CROPS or not garden[row := CROPS.index(crop)]:
            raise IllegalMove(f"Garden {number} has no {crop} left.{word_to_type(crop, CROPS)}")
        garden[row] -= 1
        gardens[number] = tuple(garden)
        if any(garden):
            return tuple(gardens), self.winter
        return tuple(gardens), pieces_after(self.winter, self.rules.finishing, self.rules)

    def _with(self, gardens: tuple[Garden, ...], winter: int, player: int) -> "Position":
        # A legal turn keeps a position valid, so the checks in __init__ are skipped for speed.
        position = object.__new__(Position)
        its = position.__dict__
        its["gardens"], its["winter"], its["player"] = gardens, winter, player
        its["rules"], its["planting"] = self.rules, self.planting
        return position


class Turn(NamedTuple):
    """One finished turn. `move` is its last: None for a face with no picks, such as a snowflake.

    `after` is where the usual rules leave it, before an `after_turn` function has had its say.
    """

    before: Position
    roll: str
    move: Move | Pass | None
    after: Position
    earlier: tuple[Move, ...] = ()  # the picks before `move`, on a face that gives several

    @property
    def picks(self) -> tuple[Move, ...]:
        return (*self.earlier, self.move) if isinstance(self.move, Move) else self.earlier


def pieces_after(winter: int, change: int, rules: Rules) -> int:
    """Pieces go on and come off, but never past full or empty."""
    return min(max(winter + change, 0), rules.winter_pieces)


def _listed(gardens: Iterable[Iterable[int]]) -> list[Garden]:
    try:
        return [tuple(garden) for garden in gardens]
    except TypeError:
        raise Refusal(f"gardens must be like [(3, 3, 3, 3)], not {gardens!r}.") from None


def _checked_gardens(gardens: Iterable[Iterable[int]], rules: Rules) -> tuple[Garden, ...]:
    if len(rows := _listed(gardens)) != rules.gardens:
        raise Refusal(
            f"gardens lists {len(rows)}, but the rules have {rules.gardens}. "
            f"Use rules=Rules(gardens={len(rows)}), or change the list."
        )
    return tuple(_checked_garden(row, rules) for row in rows)


def _checked_garden(counts: Garden, rules: Rules) -> Garden:
    if len(counts) == rules.crops:
        counts += (0,) * (len(CROPS) - rules.crops)
    if len(counts) != len(CROPS):
        raise Refusal(f"A garden is four counts (tomato, pea, carrot, corn), not {counts!r}.")
    return tuple(
        whole_number(f"With these rules, a garden's {crop} count", count, 0, most)
        for crop, count, most in zip(CROPS, counts, rules.full_garden, strict=True)
    )
