"""The what-if explorer, with no browser."""

from dataclasses import fields

import pytest
from screens import Page, fill, notice, press

import seasonkit as sk
from seasonkit.harvest import Rules, win_chance


def in_words(explorer):
    return next(
        has["aria-label"] for _tag, has in Page(explorer).tags if has.get("class") == "sk-rows"
    )


def test_every_rule_has_a_control_that_sets_it():
    explorer = sk.what_if(gardens=3, players=1)
    assert set(Page(explorer).fields) == {rule.name for rule in fields(Rules)} - {
        "faces",
        "after_turn",
    }
    before = in_words(explorer)
    switches = {"finish_bonus": False, "snowflake_helps": False, "planting": True}
    fill(explorer, players="2", crops="2", per_crop="1", winter_pieces="4", **switches)
    assert explorer.rules == Rules(3, 2, 2, 1, 4, **switches)
    assert "compare the harvests" in Page(explorer).text
    after = in_words(explorer)
    assert after != before
    assert after == f"Chance to win. {explorer.view['say']}"
    press(explorer, "Standard rules")
    assert explorer.rules == Rules()


def test_each_figure_says_whether_it_is_exact():
    explorer = sk.what_if()
    alone, _, together, _ = explorer.results.itertuples()
    assert (together.exact, together.chance) == (True, win_chance())
    assert not alone.exact
    assert alone.low < 0.0727 < alone.high
    assert "Together, exact: 74.4%." in in_words(explorer)
    assert f"Alone, sampled: {alone.chance:.1%}, likely between {alone.low:.1%}" in in_words(
        explorer
    )


def test_the_players_follow_the_gardens_until_they_are_set():
    explorer = sk.what_if(gardens=2, per_crop=1)
    fill(explorer, gardens="3")
    assert explorer.rules.seats == 3
    fill(explorer, players="2")
    fill(explorer, gardens="4")
    assert explorer.rules.seats == 2
    fill(explorer, gardens="1")
    assert (explorer.rules.seats, notice(explorer)) == (1, "")


def test_rules_beyond_the_sliders_are_refused():
    with pytest.raises(ValueError, match=r"per_crop must be .* 1 to 8"):
        sk.what_if(per_crop=1000)


def test_a_change_leaves_the_other_rules_as_they_are():
    explorer = sk.what_if(per_crop=1)
    for gardens in "132":
        explorer.tap("change", {"gardens": gardens}, live=True)
    assert explorer.rules == Rules(gardens=2, per_crop=1)
