"""Computer players. The three levels play alike, and differ only in how much they know."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from random import Random

from seasonkit.cards.card import Card
from seasonkit.cards.game import Game
from seasonkit.cards.moves import Ask, CallOut, Give, Keep, Lay, Market, Move
from seasonkit.cards.pairs import matches
from seasonkit.cards.rng import one_of, shuffled
from seasonkit.cards.rules import KINDS, SEASON
from seasonkit.cards.view import View, view_of
from seasonkit.produce.months import ALL_YEAR, MONTHS

# The share of the produce cards whose months each level learned before the game.
LEVELS = {"beginner": 1 / 3, "learner": 2 / 3, "expert": 1.0}
# Knows nothing, and lays any two produce cards. It is for experiments, not for the card table.
GUESSER = "guesser"


@dataclass(frozen=True)
class Computer:
    """A player who lays only what it believes in. `sure` names the beliefs that are no guess."""

    beliefs: Mapping[str, Card]
    sure: frozenset[str]

    @classmethod
    def at_level(cls, level: str, deck: Iterable[Card], rng: Random) -> "Computer":
        """Learn some of the calendar, and guess one season for each of the other cards."""
        cards = sorted(set(deck), key=lambda card: card.name)  # so the deal's order tells nothing
        seasons = [card for card in cards if card.kind == SEASON]
        produce = shuffled((card for card in cards if card.kind != SEASON), rng)
        if level == GUESSER:
            # Any two produce cards look right to it, and no season card does.
            known = []
            guesses = [replace(card, months=ALL_YEAR) for card in produce]
            guesses += [replace(card, months=frozenset()) for card in seasons]
        else:
            learned = round(LEVELS[level] * len(produce))
            known = seasons + produce[:learned]
            guesses = [replace(c, months=one_of(seasons, rng).months) for c in produce[learned:]]
        return cls({c.name: c for c in known + guesses}, frozenset(c.name for c in known))

    def choose(self, view: View, rng: Random) -> Move:
        wiser = self._reminded(view.shown)
        if view.phase == "give":
            return wiser._give(view)
        if view.phase == "lay":
            return wiser._lay(view)
        return (view.phase == "start" and wiser._call_out(view)) or wiser._ask(view, rng)

    def _reminded(self, shown: Mapping[str, frozenset[int]]) -> "Computer":
        """Learn from the call-outs so far. Only the guesser, who is sure of nothing, never does."""
        if not self.sure or self.sure.issuperset(shown):
            return self
        seen = {name: Card(name, self.beliefs[name].kind, months) for name, months in shown.items()}
        return Computer({**self.beliefs, **seen}, self.sure.union(shown))

    def _believes(self, first: str, second: str, month: int | None) -> bool:
        return matches(self.beliefs[first], self.beliefs[second], month)

    def _breadth(self, card: str) -> int:
        """A card with more months is easier to pair, so it is worth holding on to."""
        return len(self.beliefs[card].months)

    def _call_out(self, view: View) -> CallOut | None:
        """Challenge a pair that is surely wrong, with a correction that seems right."""
        for number, pair in enumerate(view.pairs):
            if pair.proven or pair.owner == view.seat or not self.sure.issuperset(pair.cards):
                continue
            if self._believes(pair.first, pair.second, pair.month):
                continue
            for keep in pair.cards:
                for card in view.hand:
                    if self._believes(keep, card, pair.month):
                        return CallOut(number, keep, card)
        return None

    def _ask(self, view: View, rng: Random) -> Ask:
        """Ask someone with the most cards, for any kind that could make a pair."""
        sizes = {seat: size for seat, size in enumerate(view.hand_sizes) if seat != view.seat}
        most = max(sizes.values())
        holds_produce = any(self.beliefs[card].kind != SEASON for card in view.hand)
        kinds = KINDS if holds_produce and self.sure else KINDS[1:]
        return Ask(one_of([s for s in sizes if sizes[s] == most], rng), one_of(kinds, rng))

    def _give(self, view: View) -> Give:
        fitting = [card for card in view.hand if self.beliefs[card].kind == view.asked_for]
        return Give(min(fitting, key=self._breadth))

    def _lay(self, view: View) -> Lay | Keep:
        """Of the pairs that seem right, lay the surest, and then the hardest cards to use."""
        pairs = [two for two in combinations(view.hand, 2) if self._believes(*two, view.month)]
        if not pairs:
            return Keep()
        return Lay(
            *min(pairs, key=lambda two: (len({*two} - self.sure), sum(map(self._breadth, two))))
        )


def automatic_move(game: Game, computers: Sequence[Computer | None], rng: Random) -> Move | None:
    """The move of chance or of a computer, or None when it is for a person to choose."""
    if game.phase == "market":
        return Market(one_of(MONTHS, rng))
    computer = None if game.over else computers[game.mover]
    return computer.choose(view_of(game, game.mover), rng) if computer else None
