"""Who plays the card game, and by which rules."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from seasonkit.cards.computer import LEVELS
from seasonkit.cards.rules import FEWEST_PLAYERS, MOST_PLAYERS, STANDARD, Rules
from seasonkit.cards.student import Player
from seasonkit.core.errors import switch, whole_number
from seasonkit.core.i18n import N_, _
from seasonkit.core.i18n.players import LONGEST_NAME, player_name, tidy_name
from seasonkit.core.match.base import Seating
from seasonkit.core.screen_words import word_to_type
from seasonkit.core.student_code import name_of

HOUSE_RULES = {
    "market_month": (
        N_("Market month"),
        N_("Two produce cards must both be in season in the turn’s month."),
    ),
    "fresh_from_field": (
        N_("Fresh from the field"),
        N_("Only outdoor harvest counts, not storage or greenhouses."),
    ),
}


@dataclass(frozen=True)
class Settings(Seating):
    rules: Rules = STANDARD
    whole_class: bool = False
    # A student's functions, for the computers in their order. No file holds them.
    own_players: tuple[Player | None, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "names", tuple(map(tidy_name, self.names)))
        object.__setattr__(self, "whole_class", switch("whole_class", self.whole_class))
        if len(self.computers) != self.rules.players or set(self.computers) - {*LEVELS} != {""}:
            raise ValueError("The seats do not fit the rules.")

    @classmethod
    def seated(
        cls,
        players: int | Iterable[str] = 1,
        computers: int | None = None,
        level: str = "beginner",
        whole_class: bool = False,
        **house_rules: bool,
    ) -> "Settings":
        """People first, then the computers, as `play_cards` describes them."""
        if isinstance(players, Iterable):
            names = (players,) if isinstance(players, str) else tuple(players)
        else:
            names = ("",) * whole_number("players", players, 1, MOST_PLAYERS)
        room = room_for_computers(whole_number("players", len(names), 1, MOST_PLAYERS))
        computers = room[0] if computers is None else computers
        computers = whole_number("With these players, computers", computers, room[0], room[-1])
        if level not in list(LEVELS):
            hint = word_to_type(level, LEVELS)
            raise ValueError(f"level must be one of {', '.join(LEVELS)}, not {level!r}.{hint}")
        if switch("whole_class", whole_class) and len(names) > 1:
            raise ValueError("The whole class plays one hand, so leave out players.")
        return cls(
            Rules(len(names) + computers, **house_rules),
            whole_class,
            names=names + ("",) * computers,
            computers=("",) * len(names) + (level,) * computers,
        )

    @property
    def people(self) -> list[int]:
        return [seat for seat, level in enumerate(self.computers) if not level]

    @property
    def robots(self) -> list[int]:
        return [seat for seat, level in enumerate(self.computers) if level]

    def own_player(self, seat: int) -> Player | None:
        """The function that plays this seat in place of the computer, if any."""
        return dict(zip(self.robots, self.own_players, strict=False)).get(seat)

    def name(self, seat: int) -> str:
        if self.computers[seat]:
            robots = self.robots
            if own := self.own_player(seat):
                name = name_of(own)[: LONGEST_NAME - 2]
                return f"{name} {robots.index(seat) + 1}" if len(robots) > 1 else name
            numbered = _("Robot {number}").format(number=robots.index(seat) + 1)
            return numbered if len(robots) > 1 else _("Robot")
        if self.whole_class:
            return self.names[seat] or _("Our class")
        return player_name(seat, self.names[seat])


def room_for_computers(people: int) -> range:
    return range(max(FEWEST_PLAYERS - people, 0), MOST_PLAYERS - people + 1)
