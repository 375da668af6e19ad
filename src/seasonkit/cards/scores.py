"""A finished game as rows of a table, alike for simulated games and for played ones."""

from collections.abc import Sequence

from seasonkit.cards.game import Game

COLUMNS = ("game", "player", "seat", "right_pairs", "wrong_pairs", "won", "win_share", "turns")


def result_rows(game: Game, label: int | str, names: Sequence[str]) -> list[tuple[object, ...]]:
    owners, winners = [pair.owner for pair in game.pairs], game.winners
    rows: list[tuple[object, ...]] = []
    for seat, (name, right) in enumerate(zip(names, game.scores, strict=True)):
        won, wrong = seat in winners, owners.count(seat) - right
        rows.append((label, name, seat + 1, right, wrong, won, won / len(winners), game.turns))
    return rows
