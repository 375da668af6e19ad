"""A game's past as JSON values, and back. It holds what a house rule did, and never its code."""

from dataclasses import dataclass, replace
from typing import Any

from seasonkit.core.errors import IllegalMove, switch, whole_number
from seasonkit.core.i18n import _
from seasonkit.core.types import Json
from seasonkit.harvest.game import Game, Step
from seasonkit.harvest.house_rule import Chances
from seasonkit.harvest.position import Move, Position
from seasonkit.harvest.rules import Rules


@dataclass(frozen=True)
class AbsentRule:
    """Stands for an `after_turn` function, of which only the name is stored."""

    __name__: str

    def __call__(self, _turn: object = None) -> None:
        missing = _("This game needs the rule {name}, which this board does not have.")
        raise IllegalMove(missing.format(name=self.__name__))


def dump_game(game: Game) -> Json:
    """A draw is stored as its place, from 0, in the ruling that it was drawn from."""
    drawn_from = (list(ruling) for ruling in game.rulings if len(ruling) > 1)
    steps = [next(drawn_from).index(s) if isinstance(s, Position) else s for s in game.steps]
    saved: Json = {"steps": steps}
    if origin := game.origin:
        saved["origin"] = [*_plain(origin), origin.planting]
    if game.rulings:
        saved["rulings"] = [
            [[*_plain(position), chance] for position, chance in ruling.items()]
            for ruling in game.rulings
        ]
    return saved


def load_game(saved: Json, rules: Rules) -> Game:
    """It is played again from its start, so that an impossible one is refused."""
    first = Game.start(rules)
    if "origin" in saved:
        gardens, winter, player, planting = saved["origin"]
        planting = switch("planting", planting)
        first = Game.at(Position(gardens, winter, player, rules, planting=planting))
    rulings = tuple(_ruling(rows, rules) for rows in saved.get("rulings", ()))
    drawn_from = [list(ruling) for ruling in reversed(rulings) if len(ruling) > 1]
    steps: list[Step] = []
    for step in saved["steps"]:
        if isinstance(step, int):
            step = drawn_from.pop()[whole_number("A draw", step, 0)]
        steps.append(Move(*step) if isinstance(step, list) else step)
    return replace(first, steps=tuple(steps), rulings=rulings).rewound(len(steps))


def _plain(position: Position) -> tuple[Any, ...]:
    return position.gardens, position.winter, position.player


def _ruling(rows: list[list[Any]], rules: Rules) -> Chances:
    ruling = {
        Position(gardens, winter, player, rules): float(chance)
        for gardens, winter, player, chance in rows
    }
    if not all(0 < chance < 2 for chance in ruling.values()):
        raise ValueError("not a chance")
    return ruling
