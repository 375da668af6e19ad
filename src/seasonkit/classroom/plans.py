"""A plan for a round: what a class is to play next, and by which rules."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self, cast

from seasonkit.core.games import NAMES, games
from seasonkit.core.screens.class_table import Setup
from seasonkit.core.types import Json
from seasonkit.harvest.screens.setup import BoardSetup

FREE_PLAY, OWN_BOARDS, TABLES, TEAMS = "free", "own", "tables", "teams"
LESSON, INVENT = "lesson", "invent"
WITH_TABLES = (OWN_BOARDS, TABLES, TEAMS)  # an own board is a table for one
HARVEST = "harvest"  # the game that the tally counts, and that students invent


@dataclass(frozen=True)
class Plan:
    activity: str = FREE_PLAY
    game: str = NAMES[0]
    lesson: str = ""  # its id
    steps: int = 0  # how many that lesson has
    # Every game's, so that her choices for one are still there after a round of another.
    setups: dict[str, Setup] = field(
        default_factory=lambda: {name: game.setup() for name, game in games().items()}
    )

    @property
    def setup(self) -> Setup:
        return self.setups[self.game]

    @property
    def harvest(self) -> BoardSetup:
        return cast(BoardSetup, self.setups[HARVEST])

    @property
    def inventor(self) -> str:
        return self.harvest.inventor

    @property
    def has_tables(self) -> bool:
        return self.activity in WITH_TABLES

    @property
    def solo(self) -> bool:
        return self.activity == OWN_BOARDS

    @property
    def seats(self) -> int:
        """How many seats at a table are for students."""
        return 1 if self.solo else self.players

    @property
    def players(self) -> int:
        return self.setup.players(self.solo)

    def choosing(self, **choices: Any) -> Self:
        """With new values for its own fields, or for any setup's."""
        setups = {name: replace(one, **_own(one, choices)) for name, one in self.setups.items()}
        return replace(self, **_own(self, choices), setups=setups)

    def without_invention(self) -> Self:
        return self.choosing(**vars(self.harvest.without_invention()))

    def dump(self) -> Json:
        saved = asdict(self)
        for setup in saved.pop("setups").values():
            saved |= setup
        return saved

    @classmethod
    def load(cls, saved: Json) -> Self:
        setups = {name: game.setup.load(saved) for name, game in games().items()}
        return cls(**_own(cls(), saved), setups=setups)


def _own(owner: object, fields: Json) -> Json:
    return {name: value for name, value in fields.items() if name in vars(owner)}
