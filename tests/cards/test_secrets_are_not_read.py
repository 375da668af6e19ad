"""What a card table marks to be read aloud, at every screen of whole games."""

import pytest
from screens import Page
from test_card_table import taps

import seasonkit as sk


@pytest.mark.parametrize(("players", "seed"), [(1, 1), (2, 2), (3, 3)])
def test_every_screen_has_a_prompt_to_read_and_it_names_no_hidden_card(players, seed):
    table = sk.play_cards(players=players, seed=seed)
    for _ in taps(table, seed):
        read = " ".join(has.get("data-aloud") or "" for _, has in Page(table).tags)
        sitting = table.session.screen.sitting
        hand = {sitting.label(card) for card in sitting.view.hand}
        face_up = " ".join(sitting.label(card) for p in sitting.view.pairs for card in p.cards)
        if sitting.scene != "verdict":  # which shows its three cards to everyone
            assert [card for card in hand if card in read and card not in face_up] == []
        assert read.strip()
