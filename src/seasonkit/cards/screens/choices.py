"""A person's own screens, with their hand. Only what the engine lists as legal is a button."""

from collections.abc import Callable
from typing import NamedTuple

from seasonkit.cards.moves import Ask, CallOut, Give, Lay, Pair
from seasonkit.cards.rules import KINDS, SEASON
from seasonkit.cards.screens import faces
from seasonkit.cards.screens import wording as sentences
from seasonkit.cards.screens.public import (
    NO_MONTH,
    Panel,
    cards_in_hand,
    last_ask,
    news,
    stall_news,
)
from seasonkit.cards.screens.sitting import Sitting
from seasonkit.core.i18n import _
from seasonkit.core.screens.html import Child, Html, action, button, sprite, tag
from seasonkit.core.screens.names import fitted_name
from seasonkit.core.screens.toolbar import icon
from seasonkit.produce.months import month_name, short_month_name


class Selection(NamedTuple):
    """A move that has been begun, a tap at a time."""

    opponent: int | None = None
    calling: bool = False
    pair: int | None = None
    keep: str | None = None
    picked: tuple[int, ...] = ()  # places in the hand


Offer = Callable[[int, str], tuple[str, str | None] | None]


def hand(
    sitting: Sitting, offer: Offer | None = None, picked: tuple[int, ...] | None = None
) -> Child:
    """The viewer's cards. `offer` gives a card its action and spoken name, if it can be tapped."""
    if sitting.view.seat is None:
        return None
    view = sitting.view
    names = view.hand
    just_came = sitting.scene == "choose" and _new_card(sitting)
    tiles: list[Child] = []
    focus = len(picked or ()) < 2
    for place, name in enumerate(names):
        do, spoken = (offer and offer(place, name)) or (None, None)
        tiles.append(
            faces.card_tile(
                view.cards[name],
                do,
                **({"aria_label": spoken} if spoken else {}),
                aria_pressed=do and picked is not None and str(place in picked).lower(),
                data_focus=bool(do) and focus,
                classes={"dim": offer and not do, "new": just_came and place == len(names) - 1},
            )
        )
    shape = None if len(tiles) <= 12 else 0.95  # small cards need width for names
    cards = faces.fitted(tiles, shape) if tiles else tag("p.no-cards", _("No cards right now"))
    heading = tag("div.hand-title", sprite(sitting.face(sitting.view.seat)), _("Your cards"))
    return tag("div.hand", heading, cards, style=f"--cards:{len(names)}")


def choose(sitting: Sitting, selection: Selection) -> Panel:
    phase = sitting.view.phase
    if phase == "give":
        return _give(sitting)
    if phase == "lay":
        return _lay(sitting, selection.picked)
    if not selection.calling:
        return _ask(sitting, selection.opponent)
    return (
        _which_pair(sitting)
        if selection.pair is None
        else _correct(sitting, selection.pair, selection.keep)
    )


def _new_card(sitting: Sitting) -> str | None:
    """The card that has just come to the player whose turn it is."""
    view = sitting.view
    if view.phase != "lay":
        return view.stall_card if view.phase == "start" else None
    last = view.log[-1]
    return last.move.card if isinstance(last.move, Give) else last.drew


def _call_outs(sitting: Sitting) -> list[CallOut]:
    return [move for move in sitting.view.moves if isinstance(move, CallOut)]


def _back() -> Html:
    return button(action("undo"), icon("undo"), _("Back"), data_key="back")


def _ask(sitting: Sitting, opponent: int | None) -> Panel:
    view = sitting.view
    opponents = list(dict.fromkeys(m.opponent for m in view.moves if isinstance(m, Ask)))
    call = button(action("call_out"), faces.mark(False), _("Call out a pair"))
    buttons = _back() if opponent is not None else call if _call_outs(sitting) else None
    detail = stall_news(sitting) or news(sitting)
    if opponent is None and len(opponents) > 1:
        prompt = _("Who will you ask for a card?")
        tiles = [_opponent(sitting, other) for other in opponents]
    else:
        opponent = opponents[0] if opponent is None else opponent
        name = sitting.name(opponent)
        prompt = _("Ask {name} for a card.").format(name=name)
        tiles = [
            faces.kind_tile(
                kind,
                action("ask", opponent, kind),
                aria_label=sentences.ask(name, kind),
                data_focus=True,
            )
            for kind in KINDS
        ]
    return Panel(view.player, prompt, detail, faces.fitted(tiles), buttons, hand(sitting))


def _opponent(sitting: Sitting, player: int) -> Html:
    held = sitting.view.hand_sizes[player]
    spoken = _("Ask {name}").format(name=sitting.name(player)) + f", {cards_in_hand(held)}"
    do, count = action("opponent", player), faces.card_count(held)
    return faces.player_tile(sitting, player, do, count, aria_label=spoken, data_focus=True)


def _give(sitting: Sitting) -> Panel:
    view = sitting.view
    legal, asker = view.moves, sitting.name(view.player)

    def offer(place: int, name: str) -> tuple[str, str] | None:
        spoken = _("Give {card} to {name}").format(card=sitting.label(name), name=asker)
        return (action("give", place), spoken) if Give(name) in legal else None

    wish = [faces.player_tile(sitting, view.player), faces.wish(last_ask(sitting).kind)]
    prompt = _("Tap the card that you will give.")
    return Panel(view.mover, prompt, news(sitting), faces.fitted(wish), None, hand(sitting, offer))


def _no_pair(sitting: Sitting) -> Panel:
    """There is nothing to choose, but the new card must be seen before the turn ends."""
    view = sitting.view
    given = isinstance(view.log[-1].move, Give)
    source = faces.player_tile(sitting, view.log[-1].player) if given else faces.card_back()
    middle = faces.fitted([source, faces.arrow(), faces.player_tile(sitting, view.player)])
    label = _("End my turn"), icon("next")
    end = button(action("keep"), label, look="sk-button.sk-go", data_focus=True)
    prompt = _("You have no pair to lay yet.")
    return Panel(view.player, prompt, _received(sitting), middle, end, hand(sitting))


def _lay(sitting: Sitting, picked: tuple[int, ...]) -> Panel:
    view = sitting.view
    chosen = [view.hand[place] for place in picked]
    pairs = [{move.first, move.second} for move in view.moves if isinstance(move, Lay)]
    if not pairs:
        return _no_pair(sitting)

    def offer(place: int, name: str) -> tuple[str, None] | None:
        fits = not chosen or {name, chosen[0]} in pairs
        return (action("pick", place), None) if place in picked or fits else None

    places = [faces.card_tile(view.cards[name], data_key=name) for name in chosen]
    places += [faces.empty_place()] * (2 - len(chosen))
    keep = button(action("keep"), _("Keep my cards"))
    ready = len(chosen) == 2
    lay = button(
        action("lay"),
        _("Lay this pair"),
        look="sk-button.sk-go",
        disabled=not ready,
        data_focus=True,
    )
    prompt = _("Tap two cards that are in season together.")
    seasonal = any(view.cards[name].kind == SEASON for name in chosen)
    table = faces.fitted(places), _market_note(view.month, seasonal)
    cards = hand(sitting, offer, picked)
    return Panel(view.player, prompt, _received(sitting), table, (lay, keep), cards)


def _market_note(month: int | None, seasonal: bool) -> Child:
    if not month:
        return None
    if seasonal:
        return tag("p.sk-small", _("With a season card, the market month does not count."))
    text = _("Two produce cards must both be in season in {month}.")
    return tag("p.sk-small", text.format(month=month_name(month)))


def _received(sitting: Sitting) -> str:
    asked, card = last_ask(sitting), _new_card(sitting)
    name = sitting.name(asked.opponent)
    if card and isinstance(sitting.view.log[-1].move, Give):
        return _("{name} gives you a card: {card}.").format(name=name, card=sitting.label(card))
    drawn = _("You draw a card: {card}.").format(card=sitting.label(card)) if card else ""
    return f"{sentences.has_none(name, asked.kind)} {drawn}".strip()


def _which_pair(sitting: Sitting) -> Panel:
    view = sitting.view
    numbers = dict.fromkeys(move.pair for move in _call_outs(sitting))
    by_owner = sorted(numbers, key=lambda number: view.pairs[number].owner)
    tiles = [_pair_button(sitting, number, view.pairs[number]) for number in by_owner]
    prompt = _("Which pair looks wrong?")
    detail = _("Fix a wrong pair and it is yours. If it was right, you lose a card.")
    # Each pair keeps the month that it was laid in, so this turn's is left out.
    pairs = faces.fitted(tiles, 1.35, widest=18)
    return Panel(view.player, prompt, detail, pairs, _back(), month=NO_MONTH)


def _pair_button(sitting: Sitting, number: int, pair: Pair) -> Html:
    cards = [sitting.view.cards[name] for name in pair.cards]
    spoken, owner = _("Call out {pair}, laid by {name}"), sitting.name(pair.owner)
    month = faces.pair_month(sitting, pair)
    when = tag("b", short_month_name(month)) if month else None
    return button(
        action("pair", number),
        tag("span.whose", sprite(sitting.face(pair.owner)), fitted_name(owner), when),
        (faces.tile(card.kind, faces.card_picture(card), card.label()) for card in cards),
        look=f"two.seat{pair.owner}",
        aria_label=spoken.format(pair=faces.pair_name(sitting, pair), name=owner),
        data_focus=True,
    )


def _correct(sitting: Sitting, number: int, keep: str | None) -> Panel:
    view = sitting.view
    pair = view.pairs[number]
    moves = [move for move in _call_outs(sitting) if move.pair == number]
    detail = _("You are calling out {pair}.").format(pair=faces.pair_name(sitting, pair))
    if keep is None:
        tiles = [
            faces.card_tile(
                view.cards[name],
                action("stay", side),
                aria_label=_("Keep {card}").format(card=sitting.label(name)),
                data_focus=True,
            )
            if any(move.keep == name for move in moves)
            else faces.card_tile(view.cards[name], classes={"dim": True})
            for side, name in enumerate(pair.cards)
        ]
        prompt = _("Tap the card that stays.")
        return Panel(
            view.player,
            prompt,
            detail,
            faces.fitted(tiles),
            _back(),
            hand(sitting),
            month=faces.pair_month(sitting, pair) or NO_MONTH,
        )

    def offer(place: int, name: str) -> tuple[str, str] | None:
        spoken = _("Correct the pair with {card}").format(card=sitting.label(name))
        return (action("correct", place), spoken) if CallOut(number, keep, name) in moves else None

    middle = faces.fitted([faces.card_tile(view.cards[keep]), faces.empty_place()])
    prompt = _("Tap your card that goes with it.")
    month = pair.month if view.cards[keep].kind != SEASON else NO_MONTH
    table = middle, _market_note(pair.month, seasonal=not month)
    return Panel(view.player, prompt, detail, table, _back(), hand(sitting, offer), month=month)
