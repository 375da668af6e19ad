"""The running totals and pages are right after any change, and a tap reads few of the games."""

import json
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tally_examples import once_a_deal

import seasonkit as sk
from seasonkit.harvest import Rules
from seasonkit.tally import ledger
from seasonkit.tally.entries import Batch, Entry
from seasonkit.tally.file import read_tally, write_tally
from seasonkit.tally.screens.wording import game_names
from seasonkit.tally.tally import Tally

STORM = Rules(gardens=1, faces=("pea", "corn", "carrot", "tomato", "winter"))
GAMES = st.builds(
    Entry,
    id=st.just(""),
    team=st.just(""),
    strategy=st.sampled_from(["alone", "free"]),
    rules=st.sampled_from([Rules(), STORM]),
    won=st.booleans(),
    deal=st.sampled_from(["", "7KQ2M", "8AB3C"]),
)


def many(count):
    return tuple(Entry(f"{n:05}", "", "free", Rules(), n % 3 == 0) for n in range(count))


@settings(max_examples=60)
@given(st.data())
def test_the_totals_and_pages_follow_every_change(data):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ledger, "PAGE", 2)
        tally, ids = Tally(), (f"{n:05}" for n in range(100))
        for _ in range(15):
            can = ["add", *["fix", "remove"] * bool(tally.entries), *["undo"] * tally.can_undo]
            do = data.draw(st.sampled_from(can))
            if do == "add":
                games = data.draw(st.lists(GAMES, min_size=1, max_size=4))
                tally.add(Batch(tuple(replace(game, id=next(ids)) for game in games)))
            elif do == "undo":
                tally.undo()
            else:
                game_id = data.draw(st.sampled_from(tally.entries)).id
                if do == "fix":
                    tally.correct(replace(data.draw(GAMES), id=game_id))
                else:
                    tally.remove(game_id)
            totals = tally.ledger.totals
            assert {r: t.entries for r, t in totals.items()} == Counter(
                e.rules for e in tally.entries
            )
            for rules, found in totals.items():
                counted = [e for e in once_a_deal(tally.entries) if e.rules == rules]
                assert found.games == Counter(e.strategy for e in counted)
                assert found.won == Counter(e.strategy for e in counted if e.won)
                assert found.uncounted == Counter(e.strategy for e in counted if not e.won)
                assert found.picked.total() == sum(e.picked or 0 for e in counted)
            assert Tally.load(json.loads(json.dumps(tally.dump()))).entries == tally.entries


def test_a_lost_page_costs_only_its_own_games_and_undo():
    tally = Tally(Batch(many(250)))
    tally.remove("00240")
    damaged = Tally.load({name: part for name, part in tally.dump().items() if name != "games/1"})
    assert damaged.entries == tally.entries[:100] + tally.entries[200:]
    assert tally.can_undo and not damaged.can_undo


def test_a_tap_dumps_one_page_however_many_games_there_are(monkeypatch):
    session = sk.class_tally().session
    session.tap("open", [("year.csv", write_tally(many(1000)))])
    dumped, dump = [], Entry.dump
    monkeypatch.setattr(Entry, "dump", lambda entry: dumped.append(entry) or dump(entry))
    for tap in ("result", "won"), ("fix", "00005"), ("correct", "won"), ("undo",), ("undo",):
        dumped.clear()
        session.tap(*tap)
        session.screen.dump()
        assert len(dumped) <= ledger.PAGE + 1
    assert session.screen.results.id.tolist() == [entry.id for entry in many(1000)]


def test_an_invention_goes_by_its_title_in_the_list_the_menus_and_the_file():
    games = [Entry("7KQ2M", "", "free", STORM, True, title="=Big storm")]
    session = sk.class_tally().session
    session.tap("open", [("ours.csv", data := write_tally(games))])
    assert read_tally(data).entries == tuple(games) and b"'=Big storm" in data
    drawn = session.screen.draw()
    assert str(drawn).count("=Big storm") >= 3 and "die:" not in str(drawn)


def test_two_inventions_with_one_title_are_told_apart():
    other = replace(STORM, winter_pieces=3)
    games = [Entry(str(n), "", "free", r, True, title="Ours") for n, r in enumerate((STORM, other))]
    names = game_names([STORM, other], ledger.Ledger(games))
    assert all(name.startswith("Ours · 1 garden") for name in names.values())
    assert "3 Winter pieces" in names[other]
