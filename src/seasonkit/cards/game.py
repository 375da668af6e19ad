"""A whole card game: its rules, its deal and the list of its moves."""

from collections.abc import Container, Iterable, Mapping
from itertools import combinations
from typing import Literal, NamedTuple

from seasonkit.cards.card import Card
from seasonkit.cards.moves import Ask, CallOut, Give, Keep, Lay, Market, Move, Pair, Played, Verdict
from seasonkit.cards.pairs import is_pair, matches
from seasonkit.cards.rules import HAND, KINDS, STALL_ROUNDS, Rules, checked_rules
from seasonkit.core.errors import IllegalMove
from seasonkit.produce.months import MONTHS

# "start" is a turn's beginning, when a call-out may come before the ask.
Phase = Literal["market", "start", "ask", "give", "lay", "over"]

_WAITING_FOR = {
    "market": "This turn's market month must be drawn first.",
    "start": "Call out a pair, or ask for a card, first.",
    "ask": "There is one call-out a turn. Now ask for a card.",
    "give": "The asked player must give a card first.",
    "lay": "You have asked already. Lay a pair, or keep your cards.",
    "over": "The game is over. Start a new one.",
}


class Game(NamedTuple):
    """A game so far. It never changes: `play` returns the next one. Begin with `Game.start`."""

    rules: Rules
    deal: tuple[Card, ...]  # the shuffled deck: five cards for each player, then the pile
    cards: Mapping[str, Card]  # the hidden list
    hands: tuple[tuple[str, ...], ...]
    pile: tuple[str, ...]
    pairs: tuple[Pair, ...] = ()
    phase: Phase = "start"
    turns: int = 0
    month: int | None = None
    asked: Ask | None = None  # the ask that waits for a card
    last_draw: int = 0  # the first turn since the last draw
    stall_card: str | None = None  # drawn before this turn, because the table had stalled
    shown: tuple[str, ...] = ()  # cards whose months a call-out has revealed
    log: tuple[Played, ...] = ()

    @classmethod
    def start(cls, rules: Rules, deal: Iterable[Card], steps: Iterable[Move] = ()) -> "Game":
        """A new game from a shuffled deck, with `steps` already played."""
        deal, dealt = tuple(deal), HAND * checked_rules(rules).players
        if len(deal) <= dealt:
            raise ValueError(f"{rules.players} players need over {dealt} cards, not {len(deal)}.")
        cards = {card.name: card for card in deal}
        if len(cards) != len(set(deal)):
            raise ValueError("Two different cards in the deck have the same name.")
        names = tuple(card.name for card in deal)
        hands = tuple(names[first : first + HAND] for first in range(0, dealt, HAND))
        game = cls(rules, deal, cards, hands, names[dealt:])._begin_turn()
        for move in steps:
            game = game.play(move)
        return game

    @property
    def steps(self) -> tuple[Move, ...]:
        """The moves that have been played."""
        return tuple(played.move for played in self.log)

    @property
    def player(self) -> int:
        """Whose turn it is."""
        return self.turns % self.rules.players

    @property
    def mover(self) -> int:
        """Who must choose now: the player, or the one whom they asked."""
        return self.asked.opponent if self.asked else self.player

    @property
    def over(self) -> bool:
        return self.phase == "over"

    def is_right(self, pair: Pair) -> bool:
        return matches(self.cards[pair.first], self.cards[pair.second], pair.month)

    @property
    def scores(self) -> list[int]:
        """Each player's right pairs. Wrong pairs cost nothing."""
        owners = [pair.owner for pair in self.pairs if self.is_right(pair)]
        return [owners.count(player) for player in range(self.rules.players)]

    @property
    def winners(self) -> list[int]:
        """Who has the most right pairs, once the game is over. A tie is shared."""
        scores = self.scores
        return [p for p, score in enumerate(scores) if self.over and score == max(scores)]

    @property
    def moves(self) -> list[Move]:
        """Everything that the mover may do. It depends only on what they can see."""
        hand = self.hands[self.mover]
        if self.phase == "market":
            return [Market(month) for month in MONTHS]
        if self.asked:
            return [Give(c) for c in dict.fromkeys(hand) if self.cards[c].kind == self.asked.kind]
        if self.phase == "lay":
            return [*(Lay(*two) for two in combinations(hand, 2) if self._fit(*two)), Keep()]
        call_outs = [
            CallOut(number, keep, card)
            for number, pair in enumerate(self.pairs)
            if self.phase == "start" and pair.owner != self.player and not pair.proven
            for keep in pair.cards
            for card in dict.fromkeys(hand)
            if self._fit(keep, card)
        ]
        asks = [Ask(opponent, kind) for opponent in self._opponents() for kind in KINDS]
        return [] if self.over else [*call_outs, *asks]

    def play(self, move: Move) -> "Game":
        """The game after a move. An illegal one raises `IllegalMove`, which says why."""
        match self.phase, move:
            case "market", Market():
                return self._open_market(move)
            case "start", CallOut():
                return self._call_out(move)
            case "start" | "ask", Ask():
                return self._ask(move)
            case "give", Give():
                return self._give(move)
            case "lay", Lay():
                return self._lay(move)
            case "lay", Keep():
                return self._logged(move)._end_turn()
        raise IllegalMove(_WAITING_FOR[self.phase])

    def _open_market(self, move: Market) -> "Game":
        if not _among(move.month, MONTHS):
            raise IllegalMove(f"A month is a number from 1 to 12, not {move.month!r}.")
        return self._logged(move)._replace(phase="start", month=move.month)

    def _call_out(self, move: CallOut) -> "Game":
        if not _among(move.pair, range(len(self.pairs))):
            raise IllegalMove(f"There is no pair {move.pair!r} on the table. Pairs count from 0.")
        pair, caller = self.pairs[move.pair], self.player
        if pair.owner == caller:
            raise IllegalMove("You can call out only another player's pair.")
        if pair.proven:
            raise IllegalMove("That pair has been shown to be right, so it cannot be called again.")
        if move.keep not in pair.cards:
            raise IllegalMove(f"Keep {pair.first} or {pair.second}, not {move.keep!r}.")
        game = self._take(caller, move.card)
        self._check_pair(move.keep, move.card)
        correction = Pair(caller, move.keep, move.card, pair.month)
        verdict = Verdict(pair, correction, self.is_right(pair), self.is_right(correction))
        game = game._logged(move, verdict=verdict)._replace(shown=self.shown + verdict.cards)
        before, after = self.pairs[: move.pair], self.pairs[move.pair + 1 :]
        if verdict.pair_right:
            game = game._replace(pairs=(*before, pair._replace(proven=True), *after))
            return game._hand_to(pair.owner, move.card)._end_turn()
        if verdict.correction_right:
            pairs = (*before, *after, correction._replace(proven=True))
            return game._replace(pairs=pairs, phase="ask")._hand_to(caller, verdict.replaced)
        game = game._replace(pairs=before + after)._hand_to(pair.owner, *pair.cards)
        return game._hand_to(caller, move.card)._end_turn()

    def _ask(self, move: Ask) -> "Game":
        if not _among(move.opponent, self._opponents()):
            raise IllegalMove(f"Ask one of the players {self._opponents()}, not {move.opponent!r}.")
        if move.kind not in KINDS:
            raise IllegalMove(f"Ask for one of the types {KINDS}, not {move.kind!r}.")
        if any(self.cards[card].kind == move.kind for card in self.hands[move.opponent]):
            return self._logged(move)._replace(phase="give", asked=move)
        # The pile is empty here only if a stalled table has just drawn the last card.
        game = self._logged(move, drew=self.pile[0] if self.pile else None)._draw()
        return game._replace(phase="lay", last_draw=self.turns + 1)

    def _give(self, move: Give) -> "Game":
        assert self.asked
        game = self._take(self.mover, move.card)
        if self.cards[move.card].kind != self.asked.kind:
            raise IllegalMove(f"You were asked for a {self.asked.kind} card, not {move.card}.")
        game = game._logged(move)._hand_to(self.player, move.card)
        return game._replace(phase="lay", asked=None)

    def _lay(self, move: Lay) -> "Game":
        game = self._take(self.player, move.first)._take(self.player, move.second)
        self._check_pair(move.first, move.second)
        pair = Pair(self.player, move.first, move.second, self.month)
        return game._logged(move)._replace(pairs=(*self.pairs, pair))._end_turn()

    def _end_turn(self) -> "Game":
        game = self._replace(turns=self.turns + 1, month=None, stall_card=None)
        return game._begin_turn() if self.pile else game._replace(phase="over")

    def _begin_turn(self) -> "Game":
        game = self._replace(phase="market" if self.rules.market_month else "start")
        if self.turns - self.last_draw < STALL_ROUNDS * self.rules.players:
            return game
        return game._draw()._replace(last_draw=self.turns, stall_card=self.pile[0])

    def _opponents(self) -> list[int]:
        return [player for player in range(self.rules.players) if player != self.player]

    def _fit(self, first: str, second: str) -> bool:
        return is_pair(self.cards[first].kind, self.cards[second].kind)

    def _check_pair(self, first: str, second: str) -> None:
        if not self._fit(first, second):
            raise IllegalMove("Two season cards are no pair. Use a fruit or a vegetable.")

    def _draw(self) -> "Game":
        return self._hand_to(self.player, *self.pile[:1])._replace(pile=self.pile[1:])

    def _take(self, player: int, card: str) -> "Game":
        hand = self.hands[player]
        if card not in hand:
            raise IllegalMove(f"There is no {card!r} card to play from your hand.")
        place = hand.index(card)
        return self._with_hand(player, hand[:place] + hand[place + 1 :])

    def _hand_to(self, player: int, *cards: str) -> "Game":
        return self._with_hand(player, self.hands[player] + cards)

    def _with_hand(self, player: int, hand: tuple[str, ...]) -> "Game":
        return self._replace(hands=(*self.hands[:player], hand, *self.hands[player + 1 :]))

    def _logged(
        self, move: Move, drew: str | None = None, verdict: Verdict | None = None
    ) -> "Game":
        return self._replace(log=(*self.log, Played(self.mover, move, drew, verdict)))


def _among(number: object, numbers: Container[int]) -> bool:
    """Unlike `in`, this does not take 1.0 or True for 1."""
    return type(number) is int and number in numbers
