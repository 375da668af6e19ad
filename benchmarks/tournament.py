"""A class's tournament on the game of "Code a strategy", against solving each entry's function."""

import random
import tempfile
from pathlib import Path

from measure import seconds

from seasonkit.core.i18n.animals import CLASS_ANIMALS
from seasonkit.harvest import CROPS, Rules, win_chance
from seasonkit.harvest.odds.tables.asking import table_of
from seasonkit.harvest.odds.tables.handed_in import as_fields
from seasonkit.harvest.odds.tables.small_game import SmallGame, small_game
from seasonkit.lessons import open_tournament
from seasonkit.lessons.marking.hand_in import HandIn
from seasonkit.questions.answer import Answer
from seasonkit.questions.kinds.tournament import TournamentEntry

FACES = ["tomato", "carrot", "carrot", "any", "any", "winter", "winter", "winter"]
RULES = Rules(gardens=2, crops=3, per_crop=(2, 2, 3), winter_pieces=6, faces=FACES)
ENTRIES = 35


def strategy(seed):
    """One that weighs a few things in its own way, so that no two entries are solved as one."""
    dice = random.Random(seed)
    emptiest, rarest, longest, side, own = (dice.uniform(-1, most) for most in (4, 2, 1, 1, 1))

    def choose(position, moves):
        def score(move):
            garden = position.gardens[move.garden]
            row = longest * garden[CROPS.index(move.crop)] - rarest * FACES.count(move.crop)
            where = side * move.garden * position.winter + own * position.is_mine(move.garden)
            return row + where - emptiest * sum(garden)

        return max(moves, key=score)

    return choose


def hand_in(folder):
    question = TournamentEntry("champion", "Enter.")
    for seed, animal in enumerate([*CLASS_ANIMALS][:ENTRIES]):
        entry = as_fields(table_of(strategy(seed), small_game(RULES)), RULES)
        answers = {"champion": Answer().with_entry(entry, question).sent()}
        work = HandIn.now(str(seed), "", animal, "lesson", {"champion": question}, answers)
        (folder / work.filename).write_bytes(work.to_file())


def main():
    opened = []
    with tempfile.TemporaryDirectory() as folder:
        hand_in(Path(folder))
        size = max(file.stat().st_size for file in Path(folder).iterdir())
        listing = seconds(SmallGame, RULES)
        solving = seconds(lambda: opened.append(open_tournament("champion", RULES, folder)))
    (tournament,) = opened
    drawing = seconds(lambda: tournament.chart().png())
    pairing = seconds(tournament.partners)
    one = sum(seconds(lambda s=s: win_chance(strategy(s), rules=RULES)) for s in range(5)) / 5
    two = seconds(lambda: win_chance([strategy(0), strategy(1)], rules=RULES))
    ranks = tournament.leaderboard["rank"].nunique()
    print(
        f"{len(tournament.entries)} entries with {ranks} chances; the largest file is {size} bytes"
    )
    print(f"Listing the game, once a kernel: {listing:.1f} s. The chart: {drawing:.1f} s")
    print(
        f"Reading and solving: {solving:.1f} s, {ENTRIES * one / solving:.0f}× win_chance's speed"
    )
    print(f"Partners: {pairing:.1f} s, {ENTRIES * (ENTRIES - 1) * two / pairing:.0f}× its speed")


if __name__ == "__main__":
    main()
