"""What a class is to do next, and by which rules."""

from dataclasses import asdict, dataclass, field, replace
from typing import Self

from seasonkit.cards.rules import Rules as CardRules
from seasonkit.core.types import Json
from seasonkit.harvest.match.settings import Settings
from seasonkit.tally.entries import FREE

FREE_PLAY, OWN_BOARDS, TABLES, TEAMS = "free", "own", "tables", "teams"
LESSON, INVENT = "lesson", "invent"
HARVEST, CARDS = "harvest", "cards"
WITH_TABLES = (OWN_BOARDS, TABLES, TEAMS)  # an own board is a table for one


@dataclass(frozen=True)
class Plan:
    activity: str = FREE_PLAY
    game: str = HARVEST
    board: Settings = field(default_factory=Settings)
    way: str = FREE  # one of the tally's ways of playing
    same_dice: bool = False
    cards: CardRules = field(default_factory=lambda: CardRules(3))
    level: str = "beginner"  # of the computers at a card table
    lesson: str = ""  # its id
    steps: int = 0  # how many that lesson has
    inventor: str = ""  # the student whose game `board` is

    @property
    def has_tables(self) -> bool:
        return self.activity in WITH_TABLES

    @property
    def seats(self) -> int:
        """How many seats at a table are for students."""
        return 1 if self.activity == OWN_BOARDS else self.players

    @property
    def players(self) -> int:
        return self.board.rules.seats if self.game == HARVEST else self.card_rules.players

    @property
    def card_rules(self) -> CardRules:
        """By herself, a student plays one computer."""
        return replace(self.cards, players=2) if self.activity == OWN_BOARDS else self.cards

    @property
    def stand_in(self) -> str:
        """How a computer plays an empty seat."""
        if self.game == CARDS:
            return self.level
        return "own_first" if self.way == FREE else self.way

    def without_invention(self) -> Self:
        return replace(self, board=Settings(), inventor="") if self.inventor else self

    def dump(self) -> Json:
        return asdict(self)

    @classmethod
    def load(cls, saved: Json) -> Self:
        games: Json = {"board": Settings.load(saved["board"]), "cards": CardRules(**saved["cards"])}
        return cls(**saved | games)
