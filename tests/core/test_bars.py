"""The bars that every screen draws."""

import subprocess
import sys

from seasonkit.core.i18n import speaking
from seasonkit.core.screens.bars import Bar, in_words, percents, sideways, upright
from seasonkit.harvest.rules import Rules
from seasonkit.tally.entries import Entry
from seasonkit.tally.ledger import Ledger
from seasonkit.tally.screens.figures import pictures
from seasonkit.tally.standings import computers_bars

OURS = Bar("Together", 0.5, "1 of 2", interval=(0.1, 0.9), who="Us")
THEIRS = Bar("Together", 0.75, "75%", interval=(0.75, 0.75), who="Them")


def test_two_sides_share_a_row_and_differ_by_more_than_colour():
    drawn = sideways([OURS, THEIRS], 1, ticks=percents(), sides=["Us", "Them"])
    assert drawn.count("sk-named") == 1
    assert '<i style="width:50.00%">' in drawn
    assert '<i class="sk-striped" style="width:75.00%">' in drawn


def test_an_interval_is_drawn_and_spoken_unless_the_figure_is_exact():
    drawn = sideways([OURS, THEIRS], 1)
    assert drawn.count("sk-whisker") == 1 and "left:10.00%;width:80.00%" in drawn
    said = "Us, Together: 1 of 2, likely between 10.0% and 90.0%. Them, Together: 75%."
    assert f'aria-label="{said}"' in drawn
    with speaking("fr"):
        assert "probablement entre 10,0\xa0% et 90,0\xa0%" in in_words([OURS])


def test_a_label_stays_text_and_nothing_at_all_can_be_drawn():
    for draw in (sideways, upright):
        drawn = draw([Bar("<u>", 0, "<s>"), Bar("blank", None, "")], 0, "<q>")
        assert "&lt;u&gt;" in drawn and not any(tag in drawn for tag in ("<u>", "<s>", "<q>"))


def test_the_tally_has_the_class_beside_the_computer():
    rules = Rules(gardens=1)
    games = [("together", True, 12), ("together", False, 9), ("alone", False, None)]
    entries = [Entry(str(n), "", way, rules, *end, 12) for n, (way, *end) in enumerate(games)]
    drawn = pictures(rules, Ledger(entries).totals[rules], computers_bars(rules))
    for figure in ("1 of 2", "0 of 1", "10.5", "not all counted", "88%", "11.7"):
        assert f">{figure}</b>" in drawn
    assert "width:87.50%" in drawn  # 10.5 of 12


def test_the_tally_and_the_explorer_draw_without_matplotlib():
    program = """
import sys, seasonkit as sk
tally = sk.class_tally(gardens=1)
tally.tap("result", "won")
assert all("sk-bars" in one.view["html"] for one in (tally, sk.what_if(gardens=1)))
assert "matplotlib" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
