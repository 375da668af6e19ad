"""A harvest game in play: who sits there, the game so far, and the dice that are in store."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, Self

from seasonkit.core.errors import IllegalMove, Refusal, switch, whole_number
from seasonkit.core.i18n import _, number
from seasonkit.core.json_files import SaveError
from seasonkit.core.match.base import BaseMatch
from seasonkit.core.types import Json
from seasonkit.harvest import house_rule, strategies
from seasonkit.harvest.game import Game, Step
from seasonkit.harvest.match.deals import SeededDice, deal_named_for
from seasonkit.harvest.match.record import AbsentRule, dump_game, load_game
from seasonkit.harvest.match.result import GUIDED, Result, is_id, new_id
from seasonkit.harvest.match.settings import Settings
from seasonkit.harvest.position import PASS, Move
from seasonkit.harvest.rules import rule_columns
from seasonkit.harvest.strategies import Strategy

ROLL = "roll"  # asks for the kit's die; with a real die, the move is the face that came up
MOST_STEPS = 20_000  # rolls and picks; the biggest board takes about a thousand
MOST_RULED = 6000  # positions that a house rule may give in one game, so that it can be stored

_RENAMED_SINCE_1 = {"white_privilege": "snowflake_helps"}  # version 1 of the file


class Rematch(NamedTuple):
    """The game whose dice are being rolled again. A version 1 file does not say `helping`."""

    rolls: int = 0
    picked: int | None = None
    helping: bool | None = None


class SeatView(NamedTuple):
    """Everything on the board is public. Only the rolls to come are left out."""

    seat: int | None
    version: int
    settings: Settings
    game: Game
    moves: list[Move]  # the picks on offer: only those that the way of playing allows
    computer: str  # the strategy that has the turn, or "" if a person has
    wants_real_die: bool
    rolls: int
    rematch: Rematch
    code: str  # for the tally, once the game is over
    may_pass: bool
    left_out: str  # why there will be no code

    @property
    def my_turn(self) -> bool:
        """False while a computer has the turn, or a person at another device."""
        return self.seat == self.game.position.player and not self.computer


class Match(BaseMatch[Step, SeatView]):
    kind = "harvest"
    file_version = 4
    settings: Settings

    def __init__(
        self, settings: Settings, rng: Random, start: Game | None = None, deal: str = ""
    ) -> None:
        """`start` is a game to go on from. Its steps were no one's here, so Undo leaves them."""
        super().__init__(new_id(), rng)
        self.settings, self.start = settings, start
        self.game = start or Game.start(settings.rules)
        self.strategies: Mapping[str, Strategy] = strategies.SIMPLE  # the computers', by name
        self._dice = self._rolled()  # every roll known, so that Undo cannot roll Winter away
        self._deal = deal  # whose dice these are, if they are not this game's own
        self._rematch = Rematch()
        self._movers: list[int | None] = [None] * len(self.game.steps)
        if start and not deal and isinstance(rng, SeededDice):
            self._deal = deal_named_for(rng.getstate())
        self._draw()

    def again(self, settings: Settings, deal: str = "") -> "Match":
        """A new match. Under the same rules, it begins where this one did."""
        start = self.start if settings.rules == self.settings.rules else None
        return Match(settings, self.rng, start, deal)

    def with_same_dice(self, settings: Settings) -> "Match":
        match = self.again(settings, self.deal if self._dice else "")
        match._dice, played = self._dice, (self.game.picked, self.settings.helping)
        match._rematch = Rematch(len(self._dice), *(played if self.over else self._rematch[1:]))
        return match

    @property
    def deal(self) -> str:
        return self._deal or self.id

    @property
    def left_out(self) -> str:
        """Why the tally cannot count this game, if it cannot."""
        if self.game.rules.after_turn is not None:
            return _("This game has a rule of its own, so it is not for the tally.")
        if self.start:
            return _("This game began from a chosen position, so it is not for the tally.")
        return ""

    @property
    def mover(self) -> int | None:
        return None if self.game.over else self.game.position.player

    @property
    def movers(self) -> Sequence[int | None]:
        return self._movers

    def view(self, seat: int | None) -> SeatView:
        game = self.game
        return SeatView(
            seat,
            self.version,
            self.settings,
            game,
            self._picks(game),
            self.settings.computers[game.position.player] if self.automatic else "",
            self._wants_real_die(),
            len(self._rolled()),
            self._rematch,
            self.result().code() if self.over and not self.left_out else "",
            game.may_pass and self._allowed(game, PASS),
            self.left_out,
        )

    def change_settings(self, settings: Settings) -> None:
        """Names, computers, the die and the coach may change in the middle of a game."""
        if not self.settings.same_game(settings):
            raise IllegalMove("Other rules need a new game.")
        self.settings = settings
        self.version += 1

    def give_rule(self, after_turn: Any) -> None:
        """Put a function in a stored rule's place. What the rule has done so far stands."""
        self.settings = self.settings.with_rule(after_turn)
        self.game = load_game(dump_game(self.game), self.settings.rules)
        self.start = self.start and self.game.rewound(len(self.start.steps))

    def result(self) -> Result:
        if self.left_out:
            raise Refusal(self.left_out)
        game, helping = self.game, self.settings.helping
        way = self.settings.way if helping else ""
        return Result(self.id, game.rules, helping, game.picked, game.planted, self.deal, way)

    def result_rows(self) -> list[Json]:
        game = self.game
        outcome = {name: getattr(game, name) for name in ("won", "picked", "planted", "turns")}
        played = {"id": self.id, **outcome, "helping": self.settings.helping}
        dice = {"deal": self.deal, "same_dice": self.deal != self.id}
        return [
            played
            | rule_columns(game.rules)
            | dice
            | ({"for_tally": False} if self.left_out else {})
        ]

    def take_new_id(self) -> None:
        """The rolls so far are still those of the game that it was."""
        self.id, self._deal = new_id(), self.deal if self._dice else ""

    def _play(self, move: Step) -> None:
        if self.game.roll is not None:
            if not self._allowed(self.game, move):
                raise IllegalMove(
                    _("This round, pick from the garden that is lit.")
                    if self.settings.helping
                    else _("This is a no-helping round. Pick from your own garden.")
                )
            self._step(move)
        elif self._wants_real_die():
            count = len(self._rolled())
            self._step(move)
            self._dice = (*self._dice[:count], str(move))
        elif move == ROLL:
            self._roll()
        else:
            raise IllegalMove(_("Tap the die!"))

    def _play_automatic(self) -> None:
        game = self.game
        if game.roll is None:
            return self._roll()
        name, helping = self.settings.computers[game.position.player], self.settings.helping
        way = self.settings.way if helping else "alone"
        strategy = strategies.SIMPLE.get(way) or self.strategies.get(name, strategies.together)
        return self._step(strategies.choose(strategy, game.position, game.roll))

    def _roll(self) -> None:
        if not self._dice and isinstance(self.rng, SeededDice):
            self._deal = deal_named_for(self.rng.getstate())
        # Drawn even when a roll is in store, since a seed's later dice depend on that.
        fresh, count = self.rng.choice(self.game.rules.die), len(self._rolled())
        dice = self._dice if count < len(self._dice) else (*self._dice, fresh)
        self._step(dice[count])
        self._dice = dice

    def _step(self, step: Step) -> None:
        if isinstance(rule := self.game.rules.after_turn, AbsentRule):
            rule()
        player, game = self.game.position.player, self.game.play(step)
        if len(game.steps) + bool(game.chances) > MOST_STEPS:
            raise IllegalMove(_too_long())
        if sum(map(len, game.rulings)) > MOST_RULED:
            limit = _("A rule can give at most {most} positions in one game. Start a new one.")
            raise IllegalMove(limit.format(most=number(MOST_RULED)))
        self.game = game
        self._movers.append(player)
        self._draw()

    def _draw(self) -> None:
        """The deal and the turn fix a draw, so that it uses no dice and Undo cannot change it."""
        if chances := self.game.chances:
            luck = Random(f"{self.deal} {self.game.turns}").random()
            self.game = self.game.play(house_rule.drawn(chances, luck))
            self._movers.append(None)

    def _rewind(self, steps: int) -> None:
        self.game = self.game.rewound(steps)
        del self._movers[steps:]

    def _picks(self, game: Game) -> list[Move]:
        moves, way = list(game.moves), self.settings.way
        if moves and way in GUIDED:
            chosen = strategies.SIMPLE[way](game.position, moves)
            assert isinstance(chosen, Move)
            return [move for move in moves if move.garden == chosen.garden]
        return [move for move in moves if self._allowed(game, move)]

    def _allowed(self, game: Game, step: Step) -> bool:
        if self.settings.way in GUIDED and game.roll is not None:
            return step in self._picks(game)
        return (
            self.settings.helping or not isinstance(step, tuple) or game.position.is_mine(step[0])
        )

    def _rolled(self) -> tuple[str, ...]:
        return tuple(step for step in self.game.steps if isinstance(step, str) and step != PASS)

    def _wants_real_die(self) -> bool:
        replaying = len(self._rolled()) < self._rematch.rolls
        return self.settings.real_die and not self.automatic and not replaying

    def dump(self) -> Json:
        rematch = dict(zip(("replayed", "to_beat", "helped_before"), self._rematch, strict=True))
        played: Json = {"id": self.id, "deal": self.deal, "dice": self._dice}
        played |= dump_game(self.game) | ({"given": len(self.start.steps)} if self.start else {})
        settings = self.settings.dump()
        if self.game.rules.faces is None:
            del settings["rules"]["faces"]
        return settings | rematch | played

    @classmethod
    def load(cls, saved: Json) -> Self:
        if saved["version"] == 1:
            rules = {_RENAMED_SINCE_1.get(name, name): on for name, on in saved["rules"].items()}
            saved = saved | {"rules": rules, "helped_before": None, "hints": False, "meter": False}
        match = cls(Settings.load(saved), Random())
        match.id, match._dice = saved["id"], _listed(saved["dice"])
        if set(match._dice) - set(match.game.rules.die) or not is_id(match.id):
            raise ValueError("not this game's die or id")
        if saved["version"] < 4:  # replays of one game are known only by how their dice begin
            first_rolls = saved["replayed"] and deal_named_for(match._dice[:8])
            saved = saved | {"deal": first_rolls or match.id}
        if not is_id(saved["deal"]):
            raise ValueError("not a deal")
        match._deal = saved["deal"]
        to_beat, helped = saved["to_beat"], saved["helped_before"]
        match._rematch = Rematch(
            whole_number("replayed", saved["replayed"], 0, len(match._dice)),
            None if to_beat is None else whole_number("to_beat", to_beat, 0),
            None if helped is None else switch("helped_before", helped),
        )
        game = load_game(saved | {"steps": _listed(saved["steps"])}, match.game.rules)
        if "given" in saved or game.origin:
            match.start = game.rewound(whole_number("given", saved["given"], 0, len(game.steps)))
        match._take_up(game)
        return match

    def _take_up(self, ended: Game) -> None:
        given = len(self.start.steps) if self.start else 0
        for at, (step, game) in enumerate(zip(ended.steps, ended.replay(), strict=False)):
            chosen_here = at >= given and not game.chances
            if chosen_here and not self._allowed(game, step):
                raise ValueError("a pick that this way of playing forbids")
            self._movers.append(game.position.player if chosen_here else None)
        self.game = ended
        if (rolled := self._rolled()) != self._dice[: len(rolled)] or ended.chances:
            raise ValueError("the steps do not follow the dice")


def _too_long() -> str:
    limit = _("A game can have at most {most} rolls and picks. Start a new one.")
    return limit.format(most=number(MOST_STEPS))


def _listed(value: Any) -> tuple[Any, ...]:
    if not isinstance(value, list):
        raise ValueError("not a list")
    if len(value) > MOST_STEPS:
        raise SaveError(_too_long())
    return tuple(value)
