"""Every game counts once, whichever way it comes in, and nothing is overwritten unasked."""

import json
import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seasonkit.harvest import Rules
from seasonkit.harvest.match.match import Match
from seasonkit.harvest.match.settings import Settings
from seasonkit.tally.entries import Batch, Entry, entry_for
from seasonkit.tally.file import read_tally, write_tally
from seasonkit.tally.pooling import Counts
from seasonkit.tally.tally import Tally
from seasonkit.tally.uploads import open_files

OWLS = Entry("7KQ2M", "Owls", "free", Rules(), False, 20)
FOXES = Entry("8AB3C", "Foxes", "together", Rules(), True)


def one(entry):
    return Batch((entry,))


def saved(tally):
    return read_tally(write_tally(tally.entries, tally.removed), "tally.csv")


def sheet(*rows):
    return read_tally("\n".join(["id,team,won", *(f",{row}" for row in rows)]).encode(), "s.csv")


def won_game(seed):
    """As the first release saved two tables that carried on from one file: with one id."""
    rules = Rules(1, per_crop=1, winter_pieces=20)
    match = Match(Settings(rules, computers=("together",)), random.Random(seed))
    while not match.over:
        match.play_automatic(match.version)
    match.id = "7KQ2M"
    return match


def opened(match, team=""):
    return open_files([("game.json", match.to_file())], team, "free").batches[0]


def test_two_saved_games_with_one_id_both_count_and_neither_counts_twice():
    first, second = won_game(1), won_game(2)
    assert first.result() == second.result()
    tally = Tally()
    assert tally.add(opened(first), opened(second)) == Counts(added=2)
    assert [entry.id for entry in tally.entries] == ["7KQ2M", "7KQ2M~2"]
    for again in tally, Tally(saved(tally)), Tally.load(tally.dump()):
        assert again.add(opened(second), opened(first), saved(tally)) == Counts(again=4)


def test_a_code_and_then_its_file_are_one_game_and_a_second_file_is_another():
    tally = Tally(one(entry_for(won_game(1).result(), "", "free")))
    assert tally.add(opened(won_game(1), "Owls"), opened(won_game(2))) == Counts(added=1, again=1)
    assert [entry.team for entry in tally.entries] == ["Owls", ""]


def test_two_tallies_that_met_those_games_in_another_order_pool_to_two():
    games = opened(won_game(1), "Owls"), opened(won_game(2), "Foxes")
    assert Tally(*games).add(saved(Tally(*reversed(games)))) == Counts(again=2)


def test_a_saved_game_does_not_undo_its_correction():
    tally = Tally(opened(won_game(1)))
    tally.correct(replace(tally.entries[0], won=False, picked=1))
    assert tally.add(opened(won_game(1))) == Counts(again=1)
    assert tally.entries[0].picked == 1


@pytest.mark.parametrize(
    ("answer", "counts"), [("ours", [20]), ("theirs", [31]), ("both", [20, 31])]
)
def test_one_id_with_two_results_is_asked_about(answer, counts):
    tally, other = Tally(one(OWLS)), one(replace(OWLS, picked=31))
    assert tally.add(other, other) == Counts(asked=2)
    assert (tally.entries, len(tally.questions)) == ((OWLS,), 1)
    tally.answer(answer)
    assert ([entry.picked for entry in tally.entries], tally.questions) == (counts, ())
    assert tally.add(other) == (Counts(asked=1) if answer == "ours" else Counts(again=1))


def test_one_code_from_two_teams_is_asked_about():
    tally = Tally(one(OWLS))
    assert tally.add(one(replace(OWLS, team="")), one(replace(OWLS, team="owls"))).again == 2
    assert tally.add(one(replace(OWLS, team="Bears"))) == Counts(asked=1)
    tally.answer("both")
    assert Tally(saved(tally)).entries == tally.entries


@pytest.mark.parametrize("change", [{"picked": 21}, {"team": "Bears"}, {"strategy": "alone"}])
def test_an_older_tally_does_not_undo_a_correction(change):
    tally = Tally(Batch((OWLS, FOXES)))
    older = saved(tally)
    tally.correct(corrected := replace(OWLS, **change))
    assert tally.add(older) == Counts(again=1, asked=1)
    assert tally.entries == (corrected, FOXES)
    tally.answer("theirs")
    assert tally.entries == (OWLS, FOXES)


def test_what_is_surely_one_game_cannot_be_counted_twice():
    tally = Tally(opened(won_game(1)))
    older = saved(tally)
    tally.correct(replace(tally.entries[0], team="Bears"))
    tally.add(older)
    assert tally.answers() == ("ours", "theirs")
    with pytest.raises(ValueError, match="both"):
        tally.answer("both")


def test_a_removed_game_comes_back_only_when_the_teacher_says_so():
    tally = Tally(Batch((OWLS, FOXES)))
    older = saved(tally)
    tally.remove(OWLS.id)
    for later in Tally(saved(tally)), tally:
        assert later.add(older) == Counts(again=1, asked=1)
        assert later.entries == (FOXES,)
    tally.answer("theirs")
    assert (tally.entries, tally.removed) == ((FOXES, OWLS), ())


def test_a_removed_game_s_code_may_be_typed_again():
    tally = Tally(one(OWLS))
    tally.remove(OWLS.id)
    assert tally.add(one(OWLS)) == Counts(added=1)


def test_a_newer_tally_s_removal_is_asked_about():
    tally, newer = Tally(Batch((OWLS, FOXES))), Tally(Batch((OWLS, FOXES)))
    newer.remove(OWLS.id)
    assert tally.add(saved(newer)) == Counts(again=1, asked=1)
    tally.answer("theirs")
    assert tally.entries == (FOXES,)


def test_a_question_follows_what_happens_to_our_game():
    tally = Tally(one(OWLS), one(other := replace(OWLS, picked=31)))
    tally.correct(other)
    assert tally.questions == ()
    tally.undo()
    tally.remove(OWLS.id)
    tally.answer("theirs")
    assert tally.entries == (other,)


def test_one_answer_can_serve_all_that_are_alike():
    tally = Tally(Batch((OWLS, FOXES, replace(OWLS, id="AAAAA"))))
    older = saved(tally)
    tally.remove("AAAAA")
    for entry in OWLS, FOXES:
        tally.correct(replace(entry, team="Bears"))
    tally.add(older)
    tally.answer("theirs", for_all=True)
    assert (tally.entries, len(tally.questions)) == ((OWLS, FOXES), 1)


def test_different_typed_sheets_all_count_and_one_that_comes_again_is_asked_about():
    sheets = sheet(",yes", ",no", ",no"), sheet(",yes", ",no", ",yes"), sheet(",no", ",yes", ",no")
    tally = Tally()
    assert tally.add(*sheets) == Counts(added=9)
    assert tally.add(*sheets) == Tally(saved(tally)).add(*sheets) == Counts(again=9)
    assert tally.add(saved(Tally(sheet(",yes", ",no", ",no")))) == Counts(asked=3)


ROWS = ["A,yes", "B,no", "B,no", "C,no", "D,yes"]


@pytest.mark.parametrize(
    ("later", "new"),
    [
        ([*ROWS, "B,no", "E,no"], 2),
        (["E,no", *ROWS[:2], "F,no", *ROWS[2:]], 2),
        ([*reversed(ROWS), "E,no"], 1),
    ],
    ids=["at the end", "in between", "sorted"],
)
def test_a_sheet_that_has_grown_is_asked_about(later, new):
    tally = Tally(saved(Tally(sheet(*ROWS))))
    assert tally.add(sheet(*later)) == Counts(asked=len(later))
    assert (len(tally.entries), tally.new_rows()) == (5, new)
    tally.answer("both")
    assert len(tally.entries) == 5 + len(later)
    tally.undo()
    tally.answer("theirs")
    assert sorted(e.team for e in tally.entries) == sorted(row[0] for row in later)
    for again in later, ROWS:
        assert tally.add(sheet(*again)) == Counts(asked=len(again))
        assert tally.answers() == ("ours", "both")
        tally.answer("ours")
    tally.add(sheet(*later, "Z,no"))
    assert tally.new_rows() == 1


def test_an_earlier_copy_of_a_sheet_has_nothing_new():
    tally = Tally(sheet(*ROWS), sheet(*ROWS[:3]))
    assert (len(tally.entries), tally.answers()) == (5, ("ours", "both"))


def test_a_tap_adds_little_to_what_is_stored():
    tally = Tally()
    for number in range(300):
        tally.add(one(replace(OWLS, id=f"{number:05}")))
    assert len(json.dumps(tally.dump())) < 300 * 80


@pytest.mark.parametrize(
    "damaged",
    [
        {},
        {"tally": Tally().dump()["tally"] | {"version": 4}},
        Tally().dump() | {"games/0": [[1]]},
        [],
    ],
)
def test_a_damaged_dump_is_refused(damaged):
    with pytest.raises(ValueError):
        Tally.load(damaged)


ENTRIES = st.builds(
    Entry,
    id=st.sampled_from(["7KQ2M", "8AB3C"]),
    team=st.sampled_from(["", "Owls", "May 5"]),
    strategy=st.just("free"),
    rules=st.just(Rules()),
    won=st.booleans(),
    fingerprint=st.sampled_from(["", "A", "B"]),
)
SHEETS = st.lists(st.sampled_from(ROWS), min_size=1, max_size=4).map(lambda rows: sheet(*rows))


@settings(max_examples=150)
@given(st.data())
def test_whatever_is_done_can_be_kept_saved_and_undone(data):
    def state():
        return tally.entries, tally.removed, tally.questions

    def any_of(things):
        return data.draw(st.sampled_from(things))

    tally, files = Tally(), [Batch(())]
    states = [state()]
    for _ in range(12):
        do = any_of(
            ["add", *["fix", "remove"] * bool(tally.entries), *["answer"] * len(state()[2])]
        )
        if do == "add":
            before = tally.entries
            tally.add(data.draw(ENTRIES.map(one) | SHEETS | st.sampled_from(files)))
            assert [e.outcome for e in tally.entries[: len(before)]] == [e.outcome for e in before]
        elif do == "fix":
            tally.correct(replace(data.draw(ENTRIES), id=any_of(tally.entries).id))
        elif do == "remove":
            tally.remove(any_of(tally.entries).id)
        else:
            tally.answer(any_of(tally.answers()), for_all=data.draw(st.booleans()))
        states += [state()] * (state() != states[-1])
        tally = Tally.load(json.loads(json.dumps(tally.dump())))
        assert state() == states[-1]
        files.append(saved(tally))
        assert set(Tally(files[-1]).entries) == set(tally.entries)
        counts = Tally.load(tally.dump()).add(files[-1])
        assert (counts.added, counts.asked) == (0, 0)
    for earlier in reversed(states[:-1]):
        tally.undo()
        assert state() == earlier
    assert not tally.can_undo
