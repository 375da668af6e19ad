"""What a harvest match refuses, and what Undo costs."""

import json
import tracemalloc
from random import Random

import pytest

from seasonkit.core.errors import IllegalMove
from seasonkit.core.json_files import SaveError
from seasonkit.core.match.series import Table
from seasonkit.harvest import Move, Rules
from seasonkit.harvest.match.match import MOST_STEPS, ROLL, Match
from seasonkit.harvest.match.settings import Settings


def played(*steps, **settings):
    match = Match(Settings(**{"real_die": True} | settings), Random(1))
    for step in steps:
        match.play(match.mover, step, match.version)
    return match


def edited(match, **changes):
    return json.dumps(json.loads(match.to_file()) | changes).encode()


def test_a_face_can_be_chosen_only_with_a_real_die():
    with pytest.raises(IllegalMove):
        played("pea", real_die=False)
    with pytest.raises(IllegalMove):
        played(ROLL)


def test_a_no_helping_save_with_a_neighbours_pick_is_refused():
    match = played("pea", Move(1, "pea"))
    assert Match.from_file(edited(match)).game == match.game
    with pytest.raises(SaveError, match="damaged"):
        Match.from_file(edited(match, helping=False))


def longest(steps):
    """Once the only tomato is picked, every other tomato is rolled again."""
    match = played("tomato", Move(0, "tomato"), rules=Rules(gardens=1, per_crop=1))
    rolls = ["tomato"] * (steps - 1)
    return edited(match, dice=rolls, steps=["tomato", [0, "tomato"], *rolls[1:]])


def test_the_longest_game_opens_and_undoes_in_little_memory():
    match = Match.from_file(longest(MOST_STEPS))
    with pytest.raises(IllegalMove, match="at most 20,000"):
        match.play(0, "pea", match.version)
    tracemalloc.start()
    match.undo(0, match.version)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(match.game.steps) == MOST_STEPS - 1
    assert peak < 100 * MOST_STEPS
    with pytest.raises(SaveError, match="at most 20,000"):
        Match.from_file(longest(MOST_STEPS + 1))


def test_one_undo_brings_back_the_game_that_a_file_replaced():
    live, saved = played("winter"), played("pea", Move(0, "pea"), "winter", "winter")
    table = Table(live)
    table.open(Match.from_file(saved.to_file()))
    table.undo(table.match.undoer, table.match.version)
    assert (table.match.game, table.match.id) == (live.game, live.id)


def test_tables_that_go_on_from_one_save_play_different_games():
    unfinished, finished = played("winter"), played(*["winter"] * 6)
    for saved, count in ((unfinished, 3), (finished, 1)):
        tables = Table(played()), Table(played())
        for table in tables:
            table.open(Match.from_file(saved.to_file()))
        assert len({saved.id, *(table.match.id for table in tables)}) == count
