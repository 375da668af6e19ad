"""What a table agrees on before a card game: how many play, and the house rules."""

from dataclasses import dataclass

from seasonkit.core.errors import switch, whole_number

SEASON = "season"
KINDS = (SEASON, "fruit", "vegetable")
FEWEST_PLAYERS, MOST_PLAYERS = 2, 6
HAND = 5  # cards dealt to each player
STALL_ROUNDS = 3  # after this many rounds with no draw, the next player must draw


@dataclass(frozen=True)
class Rules:
    """The set-up of a card game.

    players: 2 to 6.
    market_month: each turn has a random month, and two produce cards must both be in season then.
    fresh_from_field: only outdoor harvest months count, not storage or indoor growing.
    """

    players: int = 2
    market_month: bool = False
    fresh_from_field: bool = False

    def __post_init__(self) -> None:
        players = whole_number("players", self.players, FEWEST_PLAYERS, MOST_PLAYERS)
        object.__setattr__(self, "players", players)
        for name in ("market_month", "fresh_from_field"):
            object.__setattr__(self, name, switch(name, getattr(self, name)))


STANDARD = Rules()


def checked_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be like cards.Rules(market_month=True), not {rules!r}.")
    return rules
