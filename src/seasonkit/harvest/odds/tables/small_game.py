"""Every way that a small game can go, listed once by the readable engine, whoever plays it.

state     A position between turns, or the middle of a roll that gives several picks.
decision  A state and one face of the die.
option    One pick for a decision, or a pass. A face that picks nothing has one option.
link      A state that an option leads to. Only `after_turn` gives an option several.
play      The chance of taking each option: 0 or 1, but for the strategy "random".
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _, number
from seasonkit.core.progress import progress_bar
from seasonkit.harvest import house_rule
from seasonkit.harvest.game import Game
from seasonkit.harvest.odds.dice import Array
from seasonkit.harvest.odds.exact.chain import Chain, TooLong
from seasonkit.harvest.odds.exact.positions import BETTER
from seasonkit.harvest.odds.tables import table as tables
from seasonkit.harvest.odds.tables.table import BYTES, NO_CHOICE, PICKS
from seasonkit.harvest.position import PASS, Move, Pass, Position, Turn
from seasonkit.harvest.rules import Rules, checked_rules
from seasonkit.harvest.strategies import SIMPLE

MOST_POSITIONS = 40_000  # counting each board with every player and number of Winter pieces
MOST_LINKS = 1_000_000


class Dilemma(NamedTuple):
    """What a strategy is asked, for one place in its table."""

    position: Position
    roll: str
    moves: tuple[Move, ...]


class Judged(NamedTuple):
    """One choice beside the best. The chances are to win, with best play from then on."""

    position: Position
    roll: str
    pick: Move | Pass
    best_pick: Move | Pass
    chance: float
    best_chance: float
    met: float  # how often it comes up, in a mean game


class _State(NamedTuple):
    now: Position
    before: Position  # this turn's picks
    roll: str = ""  # that has picks to come
    picks: tuple[Move, ...] = ()


class _Links(NamedTuple):
    options: Array
    sources: Array
    targets: Array
    chances: Array

    def among(self, chosen: Array) -> "_Links":
        return _Links(*(part[chosen] for part in self))


def small_game(rules: Rules) -> "SmallGame":
    """The last few are kept, but not one with a rule whose helpers may since have been edited."""
    return SmallGame(rules) if checked_rules(rules).after_turn else _kept(rules)


class SmallGame:
    def __init__(self, rules: Rules) -> None:
        if rules.planting:
            raise Refusal("A tournament covers the harvest only. Use planting=False.")
        if tables.position_count(rules) > MOST_POSITIONS:
            raise _too_big()
        self.rules = rules
        self.choices: dict[int, Dilemma] = {}  # by their places in a table
        self._states: list[_State] = []
        self._numbers: dict[Hashable, int] = {}
        self._rolls: list[str] = []  # each decision's
        self._die = Counter(rules.die)
        self._fitting: dict[Hashable, tuple[Move, ...]] = {}  # by board and roll
        decisions, options, links = self._explore()

        self._state_of, self._place_of = np.array([row[:2] for row in decisions]).T
        self._share_of = np.array([row[2] for row in decisions])
        self._decision_of, self._pick_of = np.array(options).T
        self._firsts = np.flatnonzero(np.diff(self._decision_of, prepend=-1))
        self._seat_of = np.array([state.now.player for state in self._states])[self._state_of]
        option_of, targets = np.array([row[:2] for row in links]).T
        decided = self._decision_of[option_of]
        chances = np.array([row[2] for row in links]) * self._share_of[decided]
        self._links = _Links(option_of, self._state_of[decided], targets, chances)
        self._left = np.array([state.now.left for state in self._states])

    # Ways to play

    def illegal_choice(self, table: Array) -> Dilemma | None:
        """The first place, if any, where a table has a pick that the rules do not allow."""
        wrong = np.flatnonzero(np.bincount(self._decision_of, self.play_of(table)) != 1)
        return self.choices[self._place_of[wrong[0]]] if len(wrong) else None

    def play_of(self, table: Array) -> Array:
        # A face with no picks has place -1.
        picks = np.append(table, np.int64(NO_CHOICE))[self._place_of]
        taken: Array = picks[self._decision_of] == self._pick_of
        return taken

    def seated(self, plays: Sequence[Array]) -> Array:
        """One for each seat."""
        seated: Array = np.choose(self._seat_of[self._decision_of], plays)
        return seated

    def built_in(self, name: str) -> Array:
        if name == "random":
            picking = self._pick_of != BYTES[PASS]
            shares: Array = picking / np.bincount(self._decision_of, picking)[self._decision_of]
            return shares
        table = tables.blank_table(self.rules)
        for place, (position, _roll, moves) in self.choices.items():
            table[place] = BYTES[SIMPLE[name](position, [*moves])]
        return self.play_of(table)

    # Chances

    def chance(self, play: Array) -> float:
        return min(float(self._worth(play)[0]), 1.0)

    @property
    def best_chance(self) -> float:
        """No table does better. Unlike the strategy "best", it would pass if that helped."""
        return self.chance(self._best[0])

    def judged(self, play: Array) -> Iterator[Judged]:
        """Each real choice that can come up when a table plays in every seat.

        The sum of `met * (best_chance - chance)` is exactly how far it is behind best play.
        """
        best, worth = self._best
        taken = self._links.among(play[self._links.options])
        met = Chain(len(self._states), *taken[1:]).visits(0)[self._state_of] * self._share_of
        hers, bests = np.flatnonzero(play), np.flatnonzero(best)
        for decision in np.flatnonzero((met > 0) & (np.bincount(self._decision_of) > 1)):
            own, top = hers[decision], bests[decision]
            top = own if worth[own] >= worth[top] - BETTER else top
            position, roll = self._states[self._state_of[decision]].now, self._rolls[decision]
            picks = PICKS[self._pick_of[own]], PICKS[self._pick_of[top]]
            yield Judged(position, roll, *picks, worth[own], worth[top], met[decision])

    @cached_property
    def _best(self) -> tuple[Array, Array]:
        """By policy iteration: best play, and the chance to win after each option."""
        chosen, links = self._firsts.copy(), self._links
        for _round in range(100):
            play = np.zeros(len(self._pick_of), bool)
            play[chosen] = True
            worth = np.bincount(links.options, self._worth(play)[links.targets] * links.chances)
            worth = worth / self._share_of[self._decision_of]
            most = np.maximum.reduceat(worth, self._firsts)
            if not (better := most > worth[chosen] + BETTER).any():
                return play, worth
            best = np.flatnonzero(better[self._decision_of] & (worth == most[self._decision_of]))
            chosen[self._decision_of[best[::-1]]] = best[::-1]
        raise TooLong

    def _worth(self, play: Array) -> Array:
        """The chance to win from each state."""
        worth: Array = (self._left == 0).astype(float)
        for states, down, within in self._layers:
            onward = play[down.options] * down.chances * worth[down.targets]
            prizes = worth[states] + np.bincount(down.sources, onward, len(states))
            chances = play[within.options] * within.chances
            taken = within._replace(chances=chances).among(chances > 0)
            worth[states] = Chain(len(states), *taken[1:]).worth(prizes)
        return worth

    @cached_property
    def _layers(self) -> list[tuple[Array, _Links, _Links]]:
        """States by how much is left, with their links to lower layers, and those within their own.

        Solving a layer at a time is several times quicker. If a rule puts vegetables back, there
        is only one.
        """
        links, layer = self._links, self._left
        if (layer[links.targets] > layer[links.sources]).any():
            layer = np.zeros_like(layer)
        found, renumbered = [], np.zeros_like(layer)
        for left in np.unique(layer):
            states = np.flatnonzero(layer == left)
            renumbered[states] = range(len(states))
            own = links.among(layer[links.sources] == left)
            own = own._replace(sources=renumbered[own.sources])
            stays = layer[own.targets] == left
            within = own.among(stays)
            within = within._replace(targets=renumbered[within.targets])
            found.append((states, own.among(~stays), within))
        return found

    # Listing the game

    def _explore(
        self,
    ) -> tuple[list[tuple[int, int, float]], list[tuple[int, int]], list[tuple[int, int, float]]]:
        rules, positions = self.rules, tables.position_count(self.rules)
        offsets = {crop: at * positions for at, crop in enumerate(tables.wanted_by_die(rules))}
        decisions: list[tuple[int, int, float]] = []  # state, place, chance of the roll
        options: list[tuple[int, int]] = []  # decision, pick
        links: list[tuple[int, int, float]] = []  # option, state, chance
        start = Game.start(rules).position
        self._number(_State(start, start))
        with progress_bar(lambda: _("Listing the game’s positions")) as show:
            for at, state in enumerate(self._states):  # which grows on the way
                for roll, share, moves in self._rolls_at(state):
                    picks: list[Move | Pass | None] = [*moves] or [None]
                    place = -1
                    if moves:
                        place = offsets[rules.effects[roll].crop] + tables.place_of(state.now)
                        self.choices.setdefault(place, Dilemma(state.now, roll, moves))
                        if not any(state.now.is_mine(move.garden) for move in moves):
                            picks.append(PASS)
                    for pick in picks:
                        for after, chance in self._after(state, roll, pick):
                            links.append((len(options), self._number(after), chance))
                        options.append((len(decisions), BYTES[pick] if pick else NO_CHOICE))
                    decisions.append((at, place, share))
                    self._rolls.append(roll)
                if len(links) > MOST_LINKS:
                    raise _too_big()
                show(min(at / positions, 1))
        return decisions, options, links

    def _rolls_at(self, state: _State) -> list[tuple[str, float, tuple[Move, ...]]]:
        """A face that is only rolled again might as well not be on the die."""
        if state.now.over:
            return []
        faces = {state.roll: 1} if state.roll else self._die
        moves = {face: self._moves(state.now, face) for face in faces}
        live = [face for face in faces if moves[face] or not self.rules.effects[face].picks]
        sides = sum(faces[face] for face in live)
        return [(face, faces[face] / sides, moves[face]) for face in live]

    def _after(
        self, state: _State, roll: str, pick: Move | Pass | None
    ) -> list[tuple[_State, float]]:
        face, now = self.rules.effects[roll], state.now
        if isinstance(pick, Move):
            now = now.after_pick(pick)
            if len(state.picks) + 1 < face.picks and now.left:
                return [(_State(now, state.before, roll, (*state.picks, pick)), 1.0)]
        after = now.after_turn(face)
        if self.rules.after_turn is None:
            return [(_State(after, after), 1.0)]
        ruling = house_rule.chances(Turn(state.before, roll, pick, after, state.picks))
        return [(_State(position, position), chance) for position, chance in ruling.items()]

    def _number(self, state: _State) -> int:
        """The first time that a state is met, it joins the list."""
        now = state.now
        # Only a house rule can tell how a roll's earlier picks were made.
        past = (state.before, state.picks) if self.rules.after_turn else len(state.picks)
        key = now.gardens, now.winter, now.player, state.roll, past
        if (found := self._numbers.setdefault(key, len(self._states))) == len(self._states):
            self._states.append(state)
        return found

    def _moves(self, position: Position, roll: str) -> tuple[Move, ...]:
        if (key := (position.gardens, roll)) not in self._fitting:
            self._fitting[key] = tuple(position.moves(roll))
        return self._fitting[key]


_kept = lru_cache(maxsize=3)(SmallGame)


def _too_big() -> Refusal:
    return Refusal(
        f"This game is too big for a tournament. The limit is {number(MOST_POSITIONS)} positions, "
        "counting each board with every player and number of Winter pieces, and fewer with faces "
        "that pick several. Try harvest.Rules(gardens=2, crops=3, per_crop=2)."
    )
