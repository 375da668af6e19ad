"""How long a harvest lasts: the chance of every position, carried forward a turn at a time.

The turn says whose it is, so a position here is a number of Winter pieces and a board, and
`here[winter, board]` is its chance. The last row is a covered scene, and the last board is empty.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from seasonkit.harvest.faces import Effect
from seasonkit.harvest.odds.dice import Array
from seasonkit.harvest.odds.exact import flow, idle_turns
from seasonkit.harvest.odds.exact.chain import most_steps
from seasonkit.harvest.odds.exact.shares import shares
from seasonkit.harvest.odds.names import NameOrFunction
from seasonkit.harvest.position import Position, pieces_after
from seasonkit.harvest.rules import Rules


def by_turn(strategy: NameOrFunction, start: Position) -> Iterator[tuple[float, float]]:
    """After 0 turns, 1, 2 and so on: the chance of ending just then, and of going on."""
    rules, die = start.rules, idle_turns.picking(start.rules)
    boards, on_colour, on_star = _reachable(strategy, start)
    counts = flow.counts_on(boards, rules)
    on_colour = on_colour * np.array(die.colours, np.uint8)[:, None, None, None]
    fitting = np.append(np.array(die.colours) @ counts.any(0), np.int64(0))
    others = Counter(face for face in rules.die_effects if not face.picks)
    # A colour that is gone is rolled again, so it does not count.
    sides = np.maximum(fitting + die.stars.total() + others.total(), 1)
    helping = np.append(idle_turns.helpers(counts.sum(1) == 0, rules), np.int64(0))
    colour = _Picks.by_player(on_colour, boards, rules)
    star = {rest: _Picks.by_player(share, boards, rules) for rest, share in on_star.items()}

    def turn(here: Array, player: int) -> Array:
        rolled = here / sides
        after: Array = colour[player].made(rolled) + rolled * (fitting - colour[player].share)
        for rest, faces in die.stars.items():
            picking, done = rolled * faces, np.zeros_like(here)
            for picks in range(rest.picks + 1):
                pick = star[rest.less(picks)][player]
                done += picking * (1 - pick.share)
                picking = pick.made(picking)
            after += _with_pieces(done + picking, rest.winter, rules)
        for face, copies in others.items():
            helped = rolled * (face.snowflake * copies * (helping >> player & 1))
            after += _with_pieces(rolled * copies - helped, face.winter, rules)
            after += _with_pieces(helped, -face.winter, rules)
        return after

    here = np.zeros((rules.winter_pieces + 1, len(boards) + 1))
    here[start.winter, 0] = 1
    for turns in range(most_steps(8 * here.size)):
        ended = here[-1, :-1].sum() + here[:, -1].sum()
        here[-1] = here[:, -1] = 0
        yield ended, here.sum()
        here = turn(here, (start.player + turns) % rules.seats)


def _reachable(
    strategy: NameOrFunction, start: Position
) -> tuple[Array, Array, dict[Effect, Array]]:
    """Every board that can be met but the empty one, highest code first, and the shares there."""
    layers, found, units = [flow.board_of(start)], [], flow.digits(start.rules)[1]
    for _left in range(start.left):
        if not len(layer := layers[-1]):
            break
        found.append(shares(strategy, flow.counts_on(layer, start.rules), start.rules, False))
        used = sum(found[-1].on_star.values(), found[-1].on_colour).any((3, 4))
        pick, board = np.nonzero(used.reshape(len(units), -1))
        layers.append(np.unique(layer[board] - units[pick]))
    boards = np.concatenate(layers[:-1])
    order = np.argsort(-boards)

    def joined(by_layer: list[Array]) -> Array:
        return np.concatenate(by_layer, 2).take(order, 2)

    on_star = {rest: joined([f.on_star[rest] for f in found]) for rest in found[0].on_star}
    return boards[order], joined([f.on_colour for f in found]), on_star


class _Picks:
    """One player's picks: from which board to which, and each one's share by the Winter pieces."""

    def __init__(self, shares: Array, boards: Array, rules: Rules) -> None:
        garden, crop, self.sources = map(np.ascontiguousarray, np.nonzero(shares.any(3)))
        self.rules, self.shares = rules, shares[garden, crop, self.sources].T.astype(float, "C")
        after = boards[self.sources] - flow.digits(rules)[1][garden * rules.crops + crop]
        finishing = flow.counts_on(boards, rules).sum(1)[garden, self.sources] == 1
        # Picks that finish a garden land in a second copy of the boards.
        self.targets = np.searchsorted(-boards, -after) + finishing * (len(boards) + 1)
        in_all = np.rint(shares.sum((0, 1), float)).T
        self.share = np.pad(in_all, [(0, int(len(in_all) > 1)), (0, 1)])

    @classmethod
    def by_player(cls, shares: Array, boards: Array, rules: Rules) -> list["_Picks"]:
        each = [cls(shares[:, :, :, player], boards, rules) for player in range(shares.shape[3])]
        return each * (rules.seats // len(each))

    def made(self, here: Array) -> Array:
        boards = here.shape[1]
        landed = np.zeros((len(here), 2 * boards))
        for winter, row in enumerate(here[:-1]):
            moved = row.take(self.sources)
            moved *= self.shares[winter % len(self.shares)]
            landed[winter] = np.bincount(self.targets, moved, 2 * boards)
        finished = _with_pieces(landed[:, boards:], self.rules.finishing, self.rules)
        after: Array = landed[:, :boards] + finished
        return after


def _with_pieces(here: Array, change: int, rules: Rules) -> Array:
    if not change:
        return here
    after = np.zeros_like(here)
    for winter, row in enumerate(here[:-1]):
        after[pieces_after(winter, change, rules)] += row
    return after
