"""A Markov chain: numbered states, and the chance of going from one to another in a turn.

It knows nothing of the game. A state with no way out is an end, and the rest may form any cycles.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from seasonkit.core.errors import Refusal
from seasonkit.harvest.odds.dice import Array

MOST_TURNS = 1e6  # in a mean game; past that, rounding could reach the ninth decimal place
ROUNDING = 2e-15
STRIDE, DEPTH = 50, 30  # a shortcut looks so many strides ahead, each of so many turns
MOST_WORK = 4e9  # links followed, in one sum: under a minute


class TooLong(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "Under these rules a game can go on for so long that it cannot be solved exactly. "
            "Make it easier for the gardens to empty, or for Winter to fill."
        )


def most_steps(links: int) -> int:
    return int(MOST_WORK / (links + 20_000))  # even the smallest step takes NumPy a while


class Chain(NamedTuple):
    """Link `n` goes from `sources[n]` to `targets[n]`, with the chance `chances[n]`."""

    size: int
    sources: Array
    targets: Array
    chances: Array

    def forward(self, here: Array) -> Array:
        """From the chance of being in each state, that of arriving in each a turn later."""
        return np.bincount(self.targets, here.take(self.sources) * self.chances, self.size)

    def backward(self, worth: Array) -> Array:
        """From what each state is worth, the mean worth of where each leads."""
        return np.bincount(self.sources, worth.take(self.targets) * self.chances, self.size)

    def only(self, state: int) -> Array:
        return np.eye(1, self.size, state).ravel()

    @property
    def ends(self) -> Array:
        return ~np.bincount(self.sources, minlength=self.size).astype(bool)

    def trapped(self, starts: list[int]) -> Array:
        """The states that play can come to, and from which it can never come to an end."""
        reached = _spread(np.isin(np.arange(self.size), starts), self.sources, self.targets)
        return np.flatnonzero(reached & ~_spread(self.ends, self.targets, self.sources))

    def visits(self, start: int) -> Array:
        """How often play comes to each state, in a mean game."""
        return _settled(self.forward, self.only(start), np.sum, most_steps(len(self.sources)))

    def endings(self, start: int) -> Array:
        """The chance of stopping at each end."""
        visits = self.visits(start)
        if visits.sum() > MOST_TURNS:
            raise TooLong
        stops: Array = np.maximum(visits, 0) * self.ends
        stops /= stops.sum()
        return stops

    def worth(self, prizes: Array) -> Array:
        """The mean prize from each state, given the prize at each end."""
        return _settled(self.backward, prizes, np.max, most_steps(len(self.sources)))

    def by_turn(self, start: int) -> Iterator[tuple[float, float]]:
        """After 0 turns, 1, 2 and so on: the chance of ending just then, and of going on."""
        here, ends = self.only(start), self.ends
        for _turn in range(most_steps(len(self.sources))):
            yield here.sum(where=ends), here.sum(where=~ends)
            here = self.forward(here)


def _spread(marked: Array, sources: Array, targets: Array) -> Array:
    """The marked states, and all that links lead to from them."""
    while (followed := marked.take(sources)).any():
        marked[targets[followed]] = True
        sources, targets = sources[~followed], targets[~followed]
    return marked


def _settled(
    step: Callable[[Array], Array], first: Array, measure: Callable[[Array], float], steps: int
) -> Array:
    """The sum first + step(first) + step(step(first)) + ..., until the rest is only rounding.

    Most games are over in a few hundred turns, and so is the sum. A longer one takes shortcuts.
    They cannot make it wrong, as what is still owed is worked out afresh after each.
    """

    def stride(term: Array) -> tuple[Array, Array]:
        """The sum of some terms, and the one that comes next."""
        nonlocal steps
        if (steps := steps - STRIDE) < 0:
            raise TooLong
        part = np.zeros_like(term)
        for _turn in range(STRIDE):
            part += term
            term = step(term)
        return part, term

    total, owed, strides = np.zeros_like(first), first, 0
    while measure(abs(owed)) > ROUNDING * measure(abs(total)):
        if (strides := strides + 1) <= DEPTH:
            part, owed = stride(owed)
            total += part
        else:
            total += stride(_shortcut(lambda term: term - stride(term)[1], owed))[0]
            owed = first + step(total) - total
    return total


def _shortcut(function: Callable[[Array], Array], wanted: Array) -> Array:
    """Nearly the x for which a linear `function(x)` is `wanted`: Saad and Schultz's GMRES."""
    length = np.linalg.norm(wanted)
    basis, parts = [wanted / length], np.zeros((DEPTH + 1, DEPTH))
    for column in range(DEPTH):
        new = function(basis[column])
        for row, old in enumerate(basis):
            parts[row, column] = (old * new).sum()
            new -= parts[row, column] * old
        parts[column + 1, column] = np.linalg.norm(new)
        known, goal = parts[: column + 2, : column + 1], np.eye(column + 2)[0]
        weights = np.linalg.lstsq(known, goal, rcond=None)[0]
        if parts[column + 1, column] < 1e-13 or np.linalg.norm(known @ weights - goal) < 1e-9:
            break
        basis.append(new / parts[column + 1, column])
    found: Array = length * sum(weight * old for weight, old in zip(weights, basis, strict=False))
    return found
