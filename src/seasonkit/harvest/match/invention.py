"""A game that someone has invented: its name and its rules, as plain JSON and back."""

from dataclasses import dataclass

from seasonkit.core.types import Json
from seasonkit.harvest.match.result import plain
from seasonkit.harvest.match.settings import Settings, without_code
from seasonkit.harvest.rules import Rules, dump_rules, load_rules


@dataclass(frozen=True)
class Invention:
    """Its rules always fit a board. `name` is as typed by a student, and may be empty."""

    name: str
    rules: Rules

    def __post_init__(self) -> None:
        checked = Settings(plain(without_code(self.rules)), title=self.name)
        vars(self).update(name=checked.title, rules=checked.rules)

    def dump(self) -> Json:
        return {"name": self.name, "rules": dump_rules(self.rules)}

    @classmethod
    def load(cls, dumped: object) -> "Invention":
        """From `dump`. Anything else raises a ValueError."""
        if not isinstance(dumped, dict) or dumped.keys() != {"name", "rules"}:
            raise ValueError(f"This is not an invented game: {dumped!r:.60}.")
        return cls(dumped["name"], load_rules(dumped["rules"]))
