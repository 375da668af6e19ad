"""What one seat at the card table may see. A screen is given this, and never the game."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from seasonkit.cards.card import Card
from seasonkit.cards.game import Game, Phase
from seasonkit.cards.match.settings import Settings
from seasonkit.cards.moves import Ask, Give, Move, Pair, Played
from seasonkit.produce.calendar import Calendar

FACE_DOWN = "?"  # in place of the name of a card that this seat did not see


class SeatView(NamedTuple):
    """No other hand, no order of the pile, and no months but those that have been shown."""

    seat: int | None
    version: int
    settings: Settings
    credit: Calendar
    cards: Mapping[str, Card]  # only those that this seat has seen
    hand: tuple[str, ...]
    hand_sizes: tuple[int, ...]
    pile_size: int
    pairs: tuple[Pair, ...]
    log: tuple[Played, ...]
    phase: Phase
    player: int
    mover: int
    month: int | None
    asked: Ask | None
    stall_card: str | None
    moves: list[Move]  # empty unless this seat is the mover
    scores: list[int]  # empty until the end
    winners: list[int]

    @property
    def over(self) -> bool:
        return self.phase == "over"


def seat_view(
    game: Game, seat: int | None, version: int, settings: Settings, credit: Calendar
) -> SeatView:
    hand = () if seat is None else game.hands[seat]
    known = game.cards if game.over else {name: game.cards[name] for name in game.shown}
    faces = (*hand, *(name for pair in game.pairs for name in pair.cards))
    return SeatView(
        seat,
        version,
        settings,
        credit,
        {**{name: replace(game.cards[name], months=frozenset()) for name in faces}, **known},
        hand,
        tuple(map(len, game.hands)),
        len(game.pile),
        game.pairs,
        tuple(_as_seen(game.log, seat)),
        game.phase,
        game.player,
        game.mover,
        game.month,
        game.asked,
        game.stall_card and (game.stall_card if seat == game.player else FACE_DOWN),
        game.moves if seat == game.mover else [],
        game.scores if game.over else [],
        game.winners,
    )


def _as_seen(log: tuple[Played, ...], seat: int | None) -> Iterator[Played]:
    for at, played in enumerate(log):
        if played.drew and seat != played.player:
            yield played._replace(drew=FACE_DOWN)
        elif isinstance(played.move, Give) and seat not in (played.player, log[at - 1].player):
            yield played._replace(move=Give(FACE_DOWN))
        else:
            yield played
