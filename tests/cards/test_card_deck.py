"""The deck that a calendar makes, and `is_right`."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import combinations, pairwise
from random import Random
from statistics import mean

import pytest

import seasonkit as sk
from seasonkit import cards
from seasonkit.cards import Rules, is_right
from seasonkit.cards.deck import FAMILIAR, build_deck
from seasonkit.core import art, i18n
from seasonkit.produce.calendar import Calendar, Item
from seasonkit.produce.months import MONTHS, SEASONS, month_range
from seasonkit.produce.ontario import ontario


def item(name, first=6, last=8, kind="fruit"):
    return Item(name, kind, month_range(first, last), month_range(first, last))


def region(count, *more, **details):
    rng = Random(count)
    items = (
        item(f"Crop {n}", rng.choice(MONTHS), rng.choice(MONTHS), ("fruit", "vegetable")[n % 2])
        for n in range(count)
    )
    return Calendar((*items, *more), **details)


@pytest.mark.parametrize(
    ("first", "second", "options", "right"),
    [
        ("Asparagus", "spring", {}, True),
        ("ASPARAGUS", "Summer", {}, True),  # June alone is enough
        ("asparagus", "autumn", {}, False),
        ("asperges", "été", {}, True),
        ("Asparagus", "Pumpkin", {}, False),
        ("Rutabaga", "winter", {}, True),  # not in the deck
        ("Tomatoes", "winter", {}, False),
        ("Tomatoes (Field)", "fall", {}, True),
        ("Tomatoes (Greenhouse)", "winter", {}, True),
        ("Onions", "Asparagus", {}, True),
        ("spring", "spring", {}, False),
        ("Corn", "Plums", {"month": "August"}, True),
        ("Corn", "Pears", {"month": 7}, False),
        ("Corn", "Apples", {"month": 7}, True),
        ("Corn", "fall", {"month": 1}, True),
        ("Apples", "winter", {"field_only": True}, False),
    ],
)
def test_is_right_in_either_order(first, second, options, right):
    assert is_right(first, second, **options) is is_right(second, first, **options) is right


def test_is_right_takes_a_table():
    assert is_right("Leeks", "winter", produce=sk.load_produce())
    assert is_right("Kiwi", "winter", produce=region(0, item("Kiwi"), hemisphere="south"))


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(ValueError, match=r"'Tomato'.*\"Tomatoes\""):
        is_right("Tomato", "fall")


def test_the_2021_edition_has_the_published_chances_of_a_match():
    right = partial(is_right, produce=ontario(2021))
    names = [item.name for item in ontario(2021).items if "Greenhouse" not in item.name]
    pairs = list(combinations(names, 2))
    assert round(mean(right(*pair) for pair in pairs), 3) == 0.959
    assert round(mean(right(n, s) for n in names for s in SEASONS), 3) == 0.595
    assert round(mean(right(*pair, month=8) for pair in pairs), 1) == 0.8


def test_ontarios_deck_is_familiar_drawn_and_mixed():
    names = cards.deck_names(rules=Rules(6))
    assert set(cards.deck_names(ontario(2021), Rules(6))) == set(FAMILIAR)
    assert set(names) ^ set(FAMILIAR) == {
        "Squash",
        "Winter Squash",
        "Sweet potatoes",
        "Sweet Potatoes",
    }
    assert len({art.for_produce(name, None) for name in names} - {"basket"}) == len(FAMILIAR)
    deck = build_deck(ontario())
    assert Counter(card.kind for card in deck) == {"season": 12, "fruit": 12, "vegetable": 18}
    lengths = [len(card.months) for card in deck if card.kind != "season"]
    assert (sum(n <= 3 for n in lengths), sum(n >= 8 for n in lengths)) == (10, 7)


def test_french_names_are_short_too():
    with i18n.speaking("fr"):
        labels = {card.label() for card in build_deck(ontario(), Rules(6))}
    assert {"Été", "Tomates", "Oignons"} <= labels
    assert "(" not in "".join(labels)


@pytest.mark.parametrize("calendar", [ontario(), region(300)], ids=["ontario", "other"])
def test_a_deck_for_more_players_only_adds_cards(calendar):
    decks = [set(cards.deck_names(calendar, Rules(players))) for players in range(2, 7)]
    assert all(fewer < more for fewer, more in pairwise(decks))


def test_fresh_from_the_field_drops_cards_that_match_nothing():
    fresh = {card.name: card for card in build_deck(ontario(), Rules(fresh_from_field=True))}
    assert set(cards.deck_names()) - set(fresh) == {"Mushrooms"}
    assert fresh["Apples"].months == {8, 9, 10}


def test_fresh_from_the_field_needs_a_calendar_that_tells():
    with pytest.raises(sk.ProduceError, match="turn that rule off"):
        build_deck(region(40), Rules(fresh_from_field=True))


def test_southern_seasons():
    deck = build_deck(replace(ontario(), hemisphere="south"))
    assert {card.months for card in deck if card.name == "Summer"} == {frozenset({12, 1, 2})}


@pytest.mark.parametrize(("players", "needed"), [(2, 12), (4, 22), (6, 28)])
def test_too_small_a_calendar_says_exactly_how_many_more(players, needed):
    for missing, says in (1, r"1 more item\."), (6, "6 more items"):
        with pytest.raises(sk.ProduceError, match=says):
            build_deck(region(needed - missing), Rules(players))
    assert len(build_deck(region(needed), Rules(players))) >= 5 * players + 10


def test_items_with_no_kind_stay_out_and_are_named():
    feijoa = item("Feijoa", kind="unknown")
    assert "Feijoa" not in cards.deck_names(region(12, feijoa))
    with pytest.raises(sk.ProduceError, match=r"1 more item.*has a kind.*Feijoa"):
        build_deck(region(11, feijoa))


def test_varieties_keep_their_brackets_unless_one_covers_the_rest():
    varieties = item("Kiwi (Gold)", 3, 5), item("Kiwi (Green)", 5, 9), item("Figs (Field)")
    left_out = item("Melons (Greenhouse)"), item("Summer")
    names = cards.deck_names(region(12, *varieties, *left_out))
    assert {n for n in names if "Crop" not in n} == {"Kiwi (Gold)", "Kiwi (Green)", "Figs"}


@pytest.mark.parametrize(
    "name",
    [
        "Potatoes (Sweet)",
        "Onions (Green)",
        "Cherries (Ground)",
        "Artichokes (Jerusalem)",
        "Patates (douces)",
    ],
)
def test_a_bracket_that_may_name_another_food_stays(name):
    calendar = region(12, item(name))
    assert name in cards.deck_names(calendar)
    with i18n.speaking("fr"):
        assert sum("(" in card.label() for card in build_deck(calendar)) == 1


def test_a_bracket_in_the_french_name_alone_stays_too():
    deck = build_deck(region(12, replace(item("Yams"), french_name="Patates (douces)")))
    assert "Patates (douces)" in {card.french_name for card in deck}


@pytest.mark.parametrize(
    "name", ["Kale (Field)", "Kale (assorted)", "Chou (de champ)", "Onions (Cooking)"]
)
def test_a_bracket_that_misleads_nobody_goes(name):
    assert name.split()[0] in cards.deck_names(region(12, item(name)))


def test_a_lone_variety_still_answers_to_its_short_name():
    assert is_right("Apples", "summer", produce=region(0, item("Apples (Gala)")))


def stored(name):
    return replace(item(name), field_months=frozenset())


def test_too_small_a_deck_says_when_fresh_from_the_field_is_why():
    fresh, cellar = Rules(fresh_from_field=True), (stored("Apples"), stored("Quince"))
    why = r"Fresh from the field leaves out 2 items .*: Apples, Quince\."
    with pytest.raises(
        sk.ProduceError, match=rf"2 more items\. {why} With that rule off, there are"
    ):
        build_deck(region(10, *cellar, tells_field=True), fresh)
    assert build_deck(region(10, *cellar, tells_field=True))
    with pytest.raises(sk.ProduceError, match=rf"3 more items\. {why}$"):
        build_deck(region(9, *cellar, tells_field=True), fresh)
    with pytest.raises(sk.ProduceError, match=r"1 more item\.$"):
        build_deck(region(11, tells_field=True), fresh)


def test_familiar_cards_that_the_rule_empties_do_not_crowd_out_the_rest():
    calendar = region(12, *map(stored, FAMILIAR), tells_field=True)
    assert len(cards.deck_names(calendar, Rules(fresh_from_field=True))) == 12


def test_thousands_of_items_give_an_ordinary_deck():
    deck = build_deck(region(5000, item("Pommes")))
    kinds = Counter(card.kind for card in deck)
    assert (len(deck), kinds["season"]) == (42, 12)
    assert min(kinds.values()) >= 12
    assert len({len(card.months) for card in deck}) >= 10
    assert "Pommes" in {card.name for card in deck}
