"""The general solver: every position that the readable engine reaches, one at a time.

It takes any rules, such as an `after_turn` function or a subclass of `Rules`, and is hundreds of
times slower than the others. It lists where each position's turn can lead; chain.py does the sums.

decision  A point at which best play can choose. Any other strategy has one a position.
option    One way to decide it: the positions that the turn then leads to, with their chances.
"""

from array import array
from collections import Counter
from collections.abc import Callable, Iterable
from operator import sub

import numpy as np

from seasonkit.core.i18n import _, number
from seasonkit.core.progress import progress_bar
from seasonkit.core.student_code import name_of, where_it_begins
from seasonkit.harvest import house_rule
from seasonkit.harvest.faces import ANY
from seasonkit.harvest.house_rule import Chances, RuleError
from seasonkit.harvest.odds.dice import Array
from seasonkit.harvest.odds.exact import limits
from seasonkit.harvest.odds.exact.chain import Chain, TooLong
from seasonkit.harvest.odds.names import NameOrFunction, by_seat
from seasonkit.harvest.position import PASS, Move, Position, Turn
from seasonkit.harvest.strategies import SIMPLE, steady_choice

Option = list[tuple[Position, float]]
Decision = list[Option]
Turns = Iterable[tuple[Turn, float]]
Ask = Callable[[Turn], Chances]

MOST_WAYS = 20_000  # to play one roll
BETTER = 1e-12  # less than this is rounding, and no reason to change a decision


class Positions:
    """All that can follow `start` and any `others`; or, given a `roll`, each first pick at `start`.

    A position's state in the `chain` is its board's number, then its player, then its Winter.
    Those first picks have the states before them all.
    """

    def __init__(
        self,
        strategy: NameOrFunction,
        start: Position,
        roll: str | None = None,
        others: Iterable[Position] = (),
    ) -> None:
        self.strategy, self.start, self.rules = strategy, start, start.rules
        self._seats = by_seat(strategy, self.rules)
        self._faces = Counter(self.rules.die)
        self._spots = self.rules.seats * (self.rules.winter_pieces + 1)
        self._boards: dict[tuple[object, bool, int], int] = {}
        self._left, self._planted = array("q"), array("q")  # on each board
        # Positions to follow: the first that was met on each board, and the rest.
        self._scouts: list[tuple[int, Position, int]] = []
        self._waiting: list[tuple[int, Position, int]] = []
        self._decided_at, self._option_of = array("i"), array("i")
        self._link_of, self._targets, self._chances = array("i"), array("i"), array("d")

        if self.rules.vegetables > limits.MOST_VEGETABLES or self._spots > 2 * limits.MOST_SPOTS:
            raise limits.too_big(strategy, start)
        moves = start.moves(roll) if roll else []
        self._first, self._seen = len(moves), bytearray(len(moves))
        self.starts = [*range(len(moves))] or [self._state(start, self.rules.vegetables)]
        for state, move in enumerate(moves):
            turns = self._picking(start, str(roll), start, (), move, 1.0)
            self._record(state, [self._decision(turns, house_rule.chances)], self.rules.vegetables)
        for position in others:
            self._state(position, self.rules.vegetables)
        self._explore()

        self._won = self._by_state((np.array(self._left) == 0) & (np.array(self._planted) > 0))
        self.chain = self._best_chain() if strategy == "best" else self._chain(slice(None))
        if len(trapped := self.chain.trapped(self.starts)):
            raise self._endless(int(trapped[-1]))

    def __len__(self) -> int:
        return sum(self._seen)

    def win_chances(self) -> list[float]:
        """From each of the `starts`."""
        return [min(float(self.chain.endings(s)[self._won].sum()), 1.0) for s in self.starts]

    def harvest_chances(self) -> Array:
        picked = self._by_state(np.maximum(np.subtract(self._planted, self._left), 0))
        return np.bincount(picked, self.chain.endings(self.starts[0]), self.rules.vegetables + 1)

    def best_chance(self, position: Position) -> float:
        return float(self._worth[self._state(position, self.rules.vegetables)])

    def best_turn(self, position: Position, roll: str) -> Turn:
        """What best play does with a roll."""
        rolls = self._rolls(position)
        first = self._first_decision[self._state(position, self.rules.vegetables)]
        return [*rolls[roll]][int(self._choices[first + [*rolls].index(roll)])][0]

    def _explore(self) -> None:
        done, most = 0, limits.most_positions(self.strategy, self.start)

        def words() -> str:
            return _("{done} of about {positions} positions").format(
                done=number(done), positions=number(len(self._seen))
            )

        with progress_bar(words) as show:
            # New boards go first, so that the size of the whole is soon known. They are taken
            # here and there, as a fresh part of the game turns up more of them.
            while queue := self._scouts or self._waiting:
                place = done * 7919 % len(queue) if queue is self._scouts else -1
                state, position, planted = queue.pop(place)
                decisions = self._decisions(position, house_rule.ask)
                # Asking twice shows a rule that is random itself. It need not be done every time.
                checking = self.rules.after_turn and (done < 200 or done % 32 == 0)
                if checking and decisions != self._decisions(position, house_rule.chances):
                    raise self._unsteady()
                self._record(state, decisions, planted)
                done += 1
                links = len(self._targets) * len(self._seen) / done  # at this rate, in the end
                if len(self._seen) > most or links > limits.MOST_LINKS:
                    raise limits.too_big(self.strategy, self.start)
                show(done / len(self._seen))

    def _decisions(self, position: Position, ask: Ask) -> list[Decision]:
        found = [self._decision(turns, ask) for turns in self._rolls(position).values()]
        if self.strategy == "best":
            return found
        return [[[outcome for (option,) in found for outcome in option]]]

    def _rolls(self, position: Position) -> dict[str, Turns]:
        """The turns for each face. One that is only rolled again might as well not be there."""
        effects, every_pick = self.rules.effects, position.moves(ANY)
        faces = []
        for face, copies in self._faces.items():
            wanted = effects[face].crop
            moves = every_pick if wanted == ANY else [m for m in every_pick if m.crop == wanted]
            if moves or not effects[face].picks:
                faces.append((face, copies, moves))
        sides = sum(copies for _face, copies, _moves in faces)
        return {
            face: self._turns(position, face, position, (), moves, copies / sides)
            for face, copies, moves in faces
        }

    def _decision(self, turns: Turns, ask: Ask) -> Decision:
        options: Decision = []
        for turn, chance in turns:
            if self.rules.after_turn is None or turn.after.over:
                options.append([(turn.after, chance)])
            else:
                options.append([(after, chance * drawn) for after, drawn in ask(turn).items()])
            if len(options) > MOST_WAYS:
                raise limits.too_big(self.strategy, self.start)
        if self.strategy == "best" or len(options) == 1:
            return options
        return [[outcome for option in options for outcome in option]]

    def _turns(
        self,
        before: Position,
        roll: str,
        now: Position,
        picks: tuple[Move, ...],
        moves: list[Move],
        chance: float,
    ) -> Turns:
        """Each way to finish a roll after these picks, and its chance. Best play may take any."""
        face, strategy = self.rules.effects[roll], self._seats[before.player]
        if not face.picks:
            yield Turn(before, roll, None, now.after_turn(face)), chance
        elif strategy in ("best", "random"):
            chance /= len(moves) if strategy == "random" else 1
            for move in moves:
                yield from self._picking(before, roll, now, picks, move, chance)
        else:
            chosen = (
                SIMPLE[strategy](now, moves)
                if isinstance(strategy, str)
                else steady_choice(strategy, now, roll)
            )
            if chosen == PASS:
                yield Turn(before, roll, PASS, now.after_turn(face), picks), chance
            else:
                yield from self._picking(before, roll, now, picks, chosen, chance)

    def _picking(
        self,
        before: Position,
        roll: str,
        now: Position,
        earlier: tuple[Move, ...],
        move: Move,
        chance: float,
    ) -> Turns:
        """The same, given the next pick."""
        face, now = self.rules.effects[roll], now.after_pick(move)
        if len(earlier) + 1 == face.picks or not now.left:
            return [(Turn(before, roll, move, now.after_turn(face), earlier), chance)]
        return self._turns(before, roll, now, (*earlier, move), now.moves(roll), chance)

    def _record(self, state: int, decisions: list[Decision], planted: int) -> None:
        for decision in decisions:
            for option in decision:
                for after, chance in option:
                    self._link_of.append(len(self._option_of))
                    self._targets.append(self._state(after, planted))
                    self._chances.append(chance)
                self._option_of.append(len(self._decided_at))
            self._decided_at.append(state)

    def _state(self, position: Position, planted: int) -> int:
        """A position's number. The first time that it is met, it joins the queue."""
        rules = self.rules
        if position.planting and position.over:
            crop = [map(sub, rules.full_garden, holes) for holes in position.gardens]
            position = Position(crop, rules=rules)
            planted = position.left
        key = position.gardens, position.planting, planted
        board = self._boards.setdefault(key, len(self._left))
        if new := board == len(self._left):
            self._left.append(position.left)
            self._planted.append(planted)
            self._seen += bytes(self._spots)
        spot = position.player * (rules.winter_pieces + 1) + position.winter
        if not self._seen[state := self._first + board * self._spots + spot]:
            self._seen[state] = 1
            if not position.over:
                (self._scouts if new else self._waiting).append((state, position, planted))
        return state

    def _by_state(self, by_board: Array) -> Array:
        return np.pad(by_board.repeat(self._spots), (self._first, 0))

    def _chain(self, links: Array | slice) -> Chain:
        decisions = np.asarray(self._option_of)[np.asarray(self._link_of)[links]]
        sources, targets = np.asarray(self._decided_at)[decisions], np.asarray(self._targets)[links]
        chances = np.asarray(self._chances)[links]
        return Chain(len(self._seen), sources.astype(np.intp), targets.astype(np.intp), chances)

    def _best_chain(self) -> Chain:
        """Howard's policy iteration: solve, change each decision that can be bettered, repeat."""
        option_of, link_of = np.asarray(self._option_of), np.asarray(self._link_of)
        firsts = np.flatnonzero(np.diff(option_of, prepend=-1))
        chosen = firsts.copy()
        for _round in range(100):
            taken = np.zeros(len(option_of), bool)
            taken[chosen] = True
            chain = self._chain(taken[link_of])
            self._worth = chain.worth(self._won.astype(float))
            worth = self._worth[np.asarray(self._targets)]
            worth *= np.asarray(self._chances)
            options = np.bincount(link_of, worth)
            most = np.maximum.reduceat(options, firsts)
            better = most > options[chosen] + BETTER
            if not better.any():
                self._choices, self._first_decision = chosen - firsts, np.zeros(chain.size, int)
                states, decisions = np.unique(np.asarray(self._decided_at), return_index=True)
                self._first_decision[states] = decisions
                return chain
            best = np.flatnonzero(better[option_of] & (options == most[option_of]))
            chosen[option_of[best]] = best
        raise TooLong

    def _endless(self, state: int) -> Exception:
        if self.rules.after_turn is None:
            return TooLong()
        board, spot = divmod(state - self._first, self._spots)
        player, winter = divmod(spot, self.rules.winter_pieces + 1)
        return RuleError(
            f"Under the rule {name_of(self.rules.after_turn)}, the game may never end.\n"
            f"{where_it_begins(self.rules.after_turn)}\n"
            f'Playing "{name_of(self.strategy)}", there is no way to win or lose from '
            f"gardens={[*self._boards][board][0]}, {winter=}, {player=}. "
            "Leave a way for the gardens to empty, or for Winter to fill."
        )

    def _unsteady(self) -> RuleError:
        return RuleError(
            f"The rule {name_of(self.rules.after_turn)} gave two different answers for the same "
            f"turn, so it cannot be solved exactly.\n{where_it_begins(self.rules.after_turn)}\n"
            "It should look only at the turn. For luck, return a dictionary of positions and "
            "their chances."
        )
