"""Search for small games that reward thought, for a tournament.

In such a game, best play beats the built-in strategies, the first move, the last move and the
emptiest garden by 5 points or more. The quick solver sifts them, and then tables settle it.
"""

from itertools import product

from seasonkit.harvest import Rules, win_chance
from seasonkit.harvest.odds.tables.asking import table_of
from seasonkit.harvest.odds.tables.small_game import SmallGame
from seasonkit.harvest.strategies import SIMPLE

MARGIN, SETTLED = 0.05, 8
FACES = ("tomato", "pea", "carrot", "any", "winter")
THOUGHTLESS = {
    "first move": lambda position, moves: moves[0],
    "last move": lambda position, moves: moves[-1],
    "emptiest garden": lambda position, moves: min(
        moves, key=lambda move: sum(position.gardens[move.garden])
    ),
}


def games():
    """Two gardens of three crops, and a die of six or eight faces.

    The rarest crop is the middle one, or else the first or the last move takes it by accident.
    """
    dice = product(range(3), range(3), range(3), (1, 2), (1, 2, 3))
    for counts, rows, pieces in product(dice, [(2, 2, 2), (2, 2, 3)], (4, 6)):
        faces = [face for face, count in zip(FACES, counts, strict=True) for _ in range(count)]
        if len(faces) in (6, 8) and counts[1] < min(counts[0], counts[2]):
            yield Rules(gardens=2, crops=3, per_crop=rows, winter_pieces=pieces, faces=faces)


def chances(rules):
    """Best play's, and the others' by name."""
    game = SmallGame(rules)
    plays = {name: game.built_in(name) for name in SIMPLE}
    plays |= {name: game.play_of(table_of(one, game)) for name, one in THOUGHTLESS.items()}
    return game.best_chance, {name: game.chance(play) for name, play in plays.items()}


def main():
    gaps = {r: win_chance("best", rules=r) - win_chance("together", rules=r) for r in games()}
    likely = sorted((r for r in gaps if gaps[r] >= MARGIN), key=gaps.get, reverse=True)
    print(f"Of {len(gaps)} games, best play is 5 points ahead of together in {len(likely)}.")
    print("The widest, with best play's lead over the nearest of all seven:")
    for rules in likely[:SETTLED]:
        best, others = chances(rules)
        nearest = max(others, key=others.get)
        print(f"{100 * (best - others[nearest]):4.1f} points, {best:.1%}, {nearest}: {rules}")


if __name__ == "__main__":
    main()
