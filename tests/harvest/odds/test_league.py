"""The league table, its intervals, and the progress bar."""

import io
import subprocess
import sys

import nbformat
import pytest

from seasonkit.core import progress
from seasonkit.core.intervals import wilson
from seasonkit.harvest import Rules, league, simulate, win_chance
from seasonkit.harvest.strategies import together


def last(position, moves):
    return moves[-1]


def test_a_function_meets_the_built_in_strategies_on_the_same_dice():
    table = league(last, games=200, seed=1).set_index("strategy")
    assert set(table.index) == {"last", "alone", "own_first", "together", "random"}
    assert table.wins.is_monotonic_decreasing
    for name, strategy in ("last", last), ("alone", "alone"):
        games, row = simulate(strategy, games=200, seed=1), table.loc[name]
        assert (row.wins, row.picked) == (games.won.sum(), games.picked.mean())
        assert (row.low, row.high) == wilson(games.won.sum(), 200)
        assert row.behind == pytest.approx(table.win_rate.max() - row.win_rate)


def test_fresh_dice_are_shared_too_and_names_are_kept_apart():
    table = league(["together", together], games=100)
    assert list(table.strategy) == ["together", "together (2)"]
    assert table.picked.nunique() == 1
    assert table.behind_low[2] < 0 < table.behind_high[2]


def test_labels_can_be_given_and_planting_is_ranked_by_harvest():
    rules = Rules(per_crop=5, planting=True)
    table = league({"A": "alone", "B": "own_first", "C": "together"}, rules, seed=1)
    assert list(table.strategy) == ["C", "B", "A"]
    assert table.picked.is_monotonic_decreasing


def test_the_interval_of_a_gap_holds_the_truth_about_95_times_in_100():
    rules = Rules(2, crops=2, per_crop=2, winter_pieces=2)
    truth = win_chance("together", rules) - win_chance("alone", rules)
    rows = [league(["together", "alone"], rules, 500, seed).loc[2] for seed in range(200)]
    assert 180 <= sum(row.behind_low < truth < row.behind_high for row in rows) <= 198


def test_wilson_intervals():
    """The first two are examples in Newcombe (1998), Statistics in Medicine 17, 857–872."""
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == (0, pytest.approx(0.1611, abs=1e-4))
    assert wilson(20, 20)[1] == 1
    assert wilson(0, 0) == (0, 1)
    with pytest.raises(ValueError, match="wins"):
        wilson(3, 2)


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_terminal_gets_a_bar_only_in_a_long_run_and_it_is_wiped(monkeypatch):
    monkeypatch.setattr(sys, "stderr", Terminal())
    monkeypatch.setattr(progress, "PATIENCE", 1e9)
    simulate(games=10)
    assert sys.stderr.getvalue() == ""

    calls = iter(range(200))

    def interrupted(position, moves):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return moves[0]

    monkeypatch.setattr(progress, "PATIENCE", 0)
    with pytest.raises(KeyboardInterrupt):
        simulate(interrupted, games=1000, seed=1)
    *_, bar, wiped, end = sys.stderr.getvalue().split("\r")
    assert "of 1,000 games" in bar
    assert (wiped, end) == (" " * len(bar), "")


def test_a_log_file_gets_no_bar(monkeypatch, capsys):
    monkeypatch.setattr(progress, "PATIENCE", 0)
    simulate(games=10)
    assert capsys.readouterr() == ("", "")


def test_a_notebook_saved_with_no_bar_passes_nbval_when_one_shows(tmp_path):
    cell = nbformat.v4.new_code_cell(
        "from seasonkit import harvest\nfrom seasonkit.core import progress\n"
        "progress.PATIENCE = 0\nprint('before', flush=True)\nprint(len(harvest.simulate()))",
        execution_count=1,
        outputs=[nbformat.v4.new_output("stream", text="before\n10000\n")],
    )
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "slow.ipynb")
    subprocess.run([sys.executable, "-m", "pytest", "-q", "--nbval"], cwd=tmp_path, check=True)


@pytest.mark.parametrize("bad", [lambda position, moves: moves[99], lambda *_asked: None, 3])
def test_a_failing_strategy_is_named_by_its_label(bad):
    with pytest.raises((ValueError, TypeError), match="entry “Owl”"):
        league({"Fox": last, "Owl": bad}, games=20, seed=1)
