"""Running a cell again, today or tomorrow, loses nothing."""

import gc
import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import ipywidgets
import nbformat
import pytest
from marking_examples import file
from screens import Page, choose_pin, fill, notice, press

import seasonkit as sk
from seasonkit.cli import main
from seasonkit.core import resources
from seasonkit.core.screens.screen import LONG_PAUSE
from seasonkit.hosts.notebook import places, renames, reopening, widget
from seasonkit.hosts.notebook.widgets.playroom import open_playroom

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture(autouse=True)
def notebook(tmp_path, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "lesson.ipynb"))
    yield tmp_path / "lesson.ipynb"
    new_kernel()


def new_kernel():
    ipywidgets.Widget.close_all()
    widget._keeping.clear()
    widget._work.cache_clear()
    gc.collect()


def run(make, **arguments):
    """Run a cell, and let a browser show its widget."""
    widget._made_in_request.clear()
    shown = make(**arguments)
    shown._receive(shown, {"browser": "b"}, [])
    return shown


def board(**arguments):
    return run(sk.play_harvest, real_die=True, **arguments)


def roll(shown, *faces):
    for face in faces:
        shown._receive(shown, {"do": ["face", face], "stamp": shown.view["stamp"]}, [])
    return shown


def test_nothing_is_restored_or_stored_until_a_browser_shows_it(tmp_path):
    sk.play_harvest(real_die=True, keep="a").tap("face", "winter")
    assert list(tmp_path.iterdir()) == []
    roll(board(keep="a"), "winter")
    new_kernel()
    assert sk.play_harvest(real_die=True, keep="a").game.steps == ()


def test_a_name_carries_on_today_and_tomorrow_within_its_notebook(monkeypatch, tmp_path):
    roll(board(keep="a"), "winter", "pea")
    assert sk.play_harvest(real_die=True, keep="a").game.steps == ("winter", "pea")
    new_kernel()
    assert (board(keep="a").game.steps, board(keep="b").game.steps) == (("winter", "pea"), ())
    new_kernel()
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "other.ipynb"))
    assert board(keep="a").game.steps == ()


def test_a_move_is_stored_before_it_is_shown():
    shown, stored = board(keep="a"), []
    shown.observe(
        lambda _: stored.append(widget._work().store.read(shown._owner)["now/match"]), "view"
    )
    roll(shown, "corn")
    assert "corn" in stored[0]


def test_a_seed_goes_on_as_if_nothing_had_happened():
    def go_on(shown):
        for _ in range(12):
            shown.tap(*next(do for do in Page(shown).buttons.values() if do[0] in ("roll", "pick")))
        return shown

    go_on(run(sk.play_harvest, seed=3, keep="a"))
    new_kernel()
    assert (
        go_on(run(sk.play_harvest, seed=3, keep="a")).game
        == go_on(go_on(sk.play_harvest(seed=3))).game
    )


def test_without_a_name_it_starts_fresh_and_offers_each_earlier_one():
    roll(board(), "winter")
    roll(board(), "winter", "winter")
    board()
    new_kernel()
    shown = board()
    assert shown.game.steps == ()
    assert "Earlier: Harvest game: 0 of 48 picked." in Page(shown).text
    for pieces in (2, 1, 2):
        press(shown, "Bring it back")
        assert shown.game.position.winter == pieces


def test_other_arguments_under_the_same_name_are_obeyed_and_the_old_game_is_offered():
    roll(board(keep="a"), "winter")
    shown = board(keep="a", gardens=2)
    assert (shown.game.rules.gardens, shown.game.steps) == (2, ())
    press(shown, "Bring it back")
    assert board(keep="a", gardens=2).game.steps == ("winter",)


def test_a_kept_game_goes_on_with_an_edited_rule_and_its_past_stands(tmp_path):
    def frost(pieces):
        def rule(turn):
            return turn.after.replace(winter=turn.after.winter + pieces)

        return rule

    roll(board(keep="a", after_turn=frost(2)), "winter")
    new_kernel()
    shown = board(keep="a", after_turn=(edited := frost(0)))
    assert (shown.game.position.winter, shown.game.rules.after_turn) == (3, edited)
    assert [g.position.winter for g in roll(shown, "winter").game.history()] == [0, 3, 4]
    new_kernel()
    shown = board(keep="a")  # with the rule taken out of the cell
    press(shown, "Bring it back")
    assert "needs the rule rule" in notice(roll(shown, "pea")) and shown.game.turns == 2
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"rulings" in stored and b"turn.after" not in stored


def test_a_kept_game_knows_its_start():
    def start(winter):
        return sk.harvest.Position([(1, 1, 1, 1)], winter)

    roll(board(keep="a", start=start(2)), "winter")
    new_kernel()
    assert board(keep="a", start=start(2)).game.position.winter == 3
    assert board(keep="a", start=start(1)).game.position.winter == 1


def test_two_cells_with_one_name_never_overwrite_each_other():
    first = roll(board(keep="a"), "winter")
    roll(board(keep="a"), "winter")
    assert roll(first, "pea").game.steps == ("winter", "winter")  # that tap was on an old drawing
    assert roll(first, "pea").game.steps == ("winter", "winter", "pea")


def test_start_fresh_can_be_taken_back():
    shown = roll(board(keep="a"), "winter")
    press(shown, "Start fresh")
    new_kernel()
    shown = board(keep="a")
    assert shown.game.steps == ()
    for name in ("Close", "Earlier work", "Bring it back: Harvest game: 0 of 48 picked."):
        press(shown, name)
    assert shown.game.steps == ("winter",)


def test_the_playrooms_marking_is_the_teachers_and_shows_no_key():
    """Or a student who chose the PIN of her own browser could hand in to herself."""

    def at_the_door():
        new_kernel()
        room = run(open_playroom)
        for name in ("Start fresh", "Lessons", "For teachers"):
            press(room, name)
        return room

    room = at_the_door()
    choose_pin(room, "246810")
    room.tap("open", [file("Ana", chance="1/5")])
    room = at_the_door()
    assert "Ana" not in Page(room).text
    fill(room, pin="246810")
    press(room, "Go in")
    assert "Ana" in Page(room).text and not room.session.screen.marking.book().shows_keys


def test_the_tally_is_kept():
    press(run(sk.class_tally, keep="ours"), "We beat Winter")
    new_kernel()
    assert run(sk.class_tally, keep="ours").results["won"].tolist() == [True]


def test_a_card_game_comes_back_behind_its_curtain():
    table = run(sk.play_cards, players=2, keep="a")
    press(table, "I am Fox. Show my cards.")
    hand = Page(table).text
    new_kernel()
    table = run(sk.play_cards, players=2, keep="a")
    assert "Your cards" not in Page(table).text
    press(table, "I am Fox. Show my cards.")
    assert Page(table).text == hand


def test_settings_that_were_being_changed_are_kept():
    shown = board(keep="a")
    press(shown, "Settings")
    fill(shown, name0="Zoë", gardens="2")
    new_kernel()
    assert Page(board(keep="a")).fields == Page(shown).fields


def test_after_a_long_pause_no_code_mode_asks_before_it_takes_a_tap(monkeypatch):
    room = run(open_playroom)
    press(room, "Roll")
    before, later = room.view["html"], time.time() + LONG_PAUSE
    monkeypatch.setattr(time, "time", lambda: later)
    room._receive(room, {"do": ["length", "short"], "stamp": room.view["stamp"]}, [])
    assert set(Page(room).buttons) == {"Carry on", "Start fresh"}
    press(room, "Carry on")
    assert room.view["html"] == before


def test_work_that_cannot_be_read_is_set_aside_and_play_goes_on():
    roll(board(keep="a"), "winter")
    path = widget._work().store.path
    new_kernel()
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE work SET data = '\"odd\"' WHERE part = 'now/match'")
    shown = board(keep="a")
    assert "set aside" in notice(shown)
    assert roll(shown, "pea").game.steps == ("pea",)
    store = widget._work().store
    assert any("odd" in str(store.read(owner)) for owner in store.owners())


def test_a_folder_that_cannot_be_written_is_told_and_play_goes_on(tmp_path):
    (tmp_path / ".seasonkit").touch()
    shown = roll(board(keep="a"), "winter")
    assert "Work is not being kept" in Page(shown).text
    assert "Kept with" not in Page(shown).text
    assert roll(shown, "pea").game.steps == ("winter", "pea")


def saved(shown, notebook):
    """As Jupyter's server saves a notebook whose first cell shows this widget."""
    data, metadata = shown._repr_mimebundle_()
    output = nbformat.v4.new_output("display_data", data, metadata=metadata)
    cells = [nbformat.v4.new_code_cell("game", outputs=[output]), nbformat.v4.new_code_cell("next")]
    model = json.loads(
        json.dumps({"type": "notebook", "content": nbformat.v4.new_notebook(cells=cells)})
    )
    manager = type("Manager", (), {"root_dir": notebook.parent})
    reopening.before_saving(model, notebook.name, manager)
    notebook.write_text(json.dumps(model["content"]), "utf-8")
    return model["content"]["cells"][0]["outputs"][0]["data"]


def test_a_saved_notebook_keeps_a_replays_pictures(notebook):
    data = saved(run(sk.replay, game=sk.harvest.play(seed=1, gardens=1)), notebook)
    assert set(data) == {"text/html", "text/plain"}
    assert data["text/html"].count("<img") == 2 and "Chance to beat Winter" in data["text/html"]


def test_a_kept_card_game_goes_on_with_her_mended_player(tmp_path):
    def mended(view, moves):
        return moves[-1]

    table = run(sk.play_cards, computers=lambda view, moves: 1 / 0, keep="a")
    dealt = table.session.screen.table.match.game
    new_kernel()
    match = run(sk.play_cards, computers=mended, keep="a").session.screen.table.match
    assert (match.game, match.settings.own_player(1)) == (dealt, mended)
    assert not any(b"mended" in file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())


def test_a_saved_notebook_says_where_the_student_was(notebook):
    shown = roll(board(keep="a"), "pea")
    press(shown, "Pick a pea pod from Fox's garden")
    data = saved(shown, notebook)
    assert set(data) == {"text/html", "text/plain"}
    assert "1 of 48 picked" in data["text/html"]
    nbformat.validate(nbformat.read(notebook, 4))


def test_a_renamed_notebook_takes_its_work_along(notebook, monkeypatch):
    saved(roll(board(keep="a"), "winter"), notebook)
    new_kernel()
    monkeypatch.setenv("JPY_SESSION_NAME", str(notebook.rename(notebook.with_stem("Zoë"))))
    assert board(keep="a").game.steps == ("winter",)


def test_reset_clears_a_rehearsal_even_under_a_running_kernel_and_keeps_a_copy(
    notebook, monkeypatch
):
    saved(roll(board(keep="a"), "winter"), notebook)
    assert main(["reset", str(notebook.parent)]) == 0
    assert [(cell.source, cell.outputs) for cell in nbformat.read(notebook, 4).cells] == [
        ("game", []),
        ("next", []),
    ]
    assert board(keep="a").game.steps == ()
    new_kernel()
    [old] = notebook.parent.glob(".seasonkit/set-aside/*/lesson.ipynb")
    monkeypatch.setenv("JPY_SESSION_NAME", str(old))
    assert board(keep="a").game.steps == ("winter",)


def test_reset_takes_typed_answers_out_of_a_lesson_and_refuses_what_is_no_notebook(
    tmp_path, capsys
):
    clean = resources.folder("notebooks") / "student" / "08-code-a-strategy.ipynb"
    copy = tmp_path / clean.name
    copy.write_bytes(clean.read_bytes().replace(b"my_number = 1", b"my_number = 77"))
    (tmp_path / "notes.ipynb").write_text("no")
    assert main(["reset", str(tmp_path)]) == 1
    assert "notes.ipynb" in capsys.readouterr().err and b"= 77" in copy.read_bytes()
    assert main(["reset", str(copy)]) == 0
    assert copy.read_bytes() == clean.read_bytes()


@pytest.mark.parametrize("name", [True, 3, " "])
def test_a_name_must_be_text(name):
    with pytest.raises(ValueError, match="keep must be"):
        sk.play_harvest(keep=name)


def test_the_version_1_sample_opens_whole(notebook):
    path = places.store_path(notebook)
    path.parent.mkdir()
    with closing(sqlite3.connect(path)) as database:
        database.executescript((SAMPLES / "store-v1.sql").read_text("utf-8"))
    kept = board(gardens=2, keep="ours")
    assert kept.game.steps == ("corn",)
    press(kept, "Bring it back")
    assert kept.game.steps == ("winter",)

    room = run(open_playroom)
    room.tap("carry_on")
    assert "In April, 2 items are in season." in Page(room).text

    def page(*tabs):
        room.tap("tab", *tabs)
        return room.session.screen.page

    assert page("seasons", "upload").calendar.region == "Otago"
    room.tap("use")
    assert [(item.name, item.months) for item in page("seasons").calendar.items] == [
        ("Figs", {2, 3, 7})
    ]
    assert page("odds").rules.gardens == 2
    assert page("tally").results[["team", "won"]].to_numpy().tolist() == [
        ["=Owls", True],
        ["", False],
    ]
    assert Page(room).fields["team"] == "half typed"
    assert page("cards").table.match.game.steps[0].kind == "fruit"
    assert page("harvest").game.steps == ("winter",)
    for _ in range(2):
        press(room, "Undo")
    assert page("harvest").game.steps == ("pea", (1, "pea"))
    assert "Zoë" in Page(room).text


def test_a_table_that_is_only_set_up_can_be_brought_back_and_an_offer_can_be_declined():
    shown = board(keep="a")
    press(shown, "Settings")
    fill(shown, name0="Zoë")
    shown.tap("settle")
    for name in ("Start fresh", "Bring it back"):
        press(shown, name)
    assert "Zoë" in Page(shown).text
    for name in ("Start fresh", "Close"):
        press(shown, name)
    assert "Earlier:" not in Page(board(keep="a")).text


def test_one_name_with_two_sets_of_rules_is_two_games():
    four, two = board(keep="a"), board(keep="a", gardens=2)
    for _ in range(2):
        roll(four, "winter"), roll(two, "winter")
    roll(two, "pea")
    new_kernel()
    assert [len(board(keep="a", gardens=n).game.steps) for n in (4, 2)] == [2, 3]


def test_a_page_that_opens_or_wakes_lowers_the_curtain():
    table = run(sk.play_cards, players=2)
    press(table, "I am Fox. Show my cards.")
    table._receive(table, {"browser": "b"}, [])
    assert "Your cards" not in str(table.view)


def test_a_lesson_handed_out_again_has_none_of_the_renamed_ones_work(notebook, monkeypatch):
    saved(roll(board(keep="a"), "winter"), notebook)
    new_kernel()
    renamed = notebook.rename(notebook.with_stem("room 12"))
    renames.release_names(notebook.parent)
    assert board(keep="a").game.steps == ()
    new_kernel()
    monkeypatch.setenv("JPY_SESSION_NAME", str(renamed))
    assert board(keep="a").game.steps == ("winter",)


def test_reset_clears_a_copy_that_has_not_run_under_its_new_name(notebook, monkeypatch):
    saved(roll(board(keep="a"), "winter"), notebook)
    new_kernel()
    renamed = notebook.rename(notebook.with_stem("room 12"))
    assert main(["reset", str(renamed)]) == 0
    monkeypatch.setenv("JPY_SESSION_NAME", str(renamed))
    assert board(keep="a").game.steps == ()
