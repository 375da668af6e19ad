"""What everyone may see: the pairs on the table, the last move, the curtain and a call-out."""

from functools import lru_cache
from typing import NamedTuple

from seasonkit.cards.card import Card
from seasonkit.cards.match.settings import HOUSE_RULES
from seasonkit.cards.moves import Ask, Give, Keep, Lay, Market, Pair, Played, Verdict
from seasonkit.cards.screens import faces
from seasonkit.cards.screens import wording as sentences
from seasonkit.cards.screens.help import guide
from seasonkit.cards.screens.sitting import Sitting
from seasonkit.core.i18n import _, ngettext
from seasonkit.core.i18n.players import games_finished
from seasonkit.core.screens.html import Child, Html, action, button, guarded, sprite, tag
from seasonkit.core.screens.names import fitted_name
from seasonkit.core.screens.toolbar import icon
from seasonkit.produce.months import month_name

NO_MONTH = 0


class Panel(NamedTuple):
    """One screen of a turn: whose face heads it, what it says, and what there is to tap."""

    player: int
    prompt: str
    detail: str
    middle: Child
    buttons: Child = None
    hand: Child = None
    spoken: str = ""  # what the pictures say, for those who cannot see them
    month: int | None = None  # the market month, where it is not the turn's own


def cards_in_hand(count: int) -> str:
    return ngettext("{count} card in hand", "{count} cards in hand", count).format(count=count)


def laid_out(sitting: Sitting, panel: Panel) -> Child:
    """The pairs along the top, then what to do, then the table's middle beside the hand."""
    view = sitting.view
    month = _month(sitting, panel)
    badges = view.settings.rules.fresh_from_field and _fresh(), _market(month) if month else None
    prompt = tag(
        f"div.prompt.seat{panel.player}",
        tag("span.portrait", sprite(sitting.face(panel.player))),
        tag("div.words", tag("h2", panel.prompt), tag("p", panel.detail)),
        None if last_move(sitting) else guide(),
        any(badges) and tag("div.badges", badges),
        data_aloud=_overheard(sitting, panel),
    )
    felt = tag("div.felt", panel.middle, panel.buttons and tag("div.sk-buttons", panel.buttons))
    # A new key for each move, so that the cards are dealt afresh and the keyboard starts anew.
    play = tag("div.play", felt, panel.hand, data_key=f"{sitting.scene} {len(view.log)}")
    return _mats(sitting), prompt, play


def _month(sitting: Sitting, panel: Panel) -> int | None:
    return None if sitting.paused else sitting.view.month if panel.month is None else panel.month


def announcement(sitting: Sitting, panel: Panel) -> str:
    month = _month(sitting, panel)
    market = _("The market month is {month}.").format(month=month_name(month)) if month else ""
    told = (
        (panel.detail, panel.prompt) if sitting.scene == "choose" else (panel.prompt, panel.detail)
    )
    return " ".join(filter(None, (*told, panel.spoken, market)))


def _overheard(sitting: Sitting, panel: Panel) -> str:
    """What is read aloud. The whole table hears it, so it leaves out the card that just came."""
    secret = sitting.scene == "choose" and sitting.view.phase == "lay"
    return announcement(sitting, panel._replace(detail=news(sitting)) if secret else panel)


def summary(sitting: Sitting, finished: int) -> str:
    left = sitting.view.pile_size
    now = ngettext("Season cards: {count} card left.", "Season cards: {count} cards left.", left)
    return f"{now.format(count=left)} {games_finished(finished)}".strip()


def _market(month: int) -> Html:
    return tag("div.market", tag("span", _("Market month")), " ", tag("b", month_name(month)))


def _fresh() -> Html:
    title, meaning = map(_, HOUSE_RULES["fresh_from_field"])
    return tag("div.fresh", sprite("sun"), tag("b", title), title=meaning)


def _mats(sitting: Sitting) -> Html:
    """Each player's pairs and number of cards, then the deck."""
    view = sitting.view
    left = view.pile_size
    words = ngettext("card left", "cards left", left)
    deck = tag(
        "div.deck",
        sprite("card-back"),
        tag("b", left),
        " ",
        tag("span", words),
        classes={"empty": not left},
    )
    players = range(view.settings.rules.players)
    seats = tag("div.seats", (_mat(sitting, p) for p in players), data_players=len(players))
    return tag("div.mats", seats, deck)


def _mat(sitting: Sitting, player: int) -> Html:
    view = sitting.view
    held = sitting.view.hand_sizes[player]
    pairs = [
        _chip(
            view.cards[pair.first],
            view.cards[pair.second],
            (sitting.label(pair.first), sitting.label(pair.second)),
            pair.proven,
            _spoken(sitting, pair),
        )
        for pair in view.pairs
        if pair.owner == player
    ]
    laid = (view.cards[card] for pair in view.pairs if pair.owner == player for card in pair.cards)
    widest = 6.5 if all(map(faces.has_own_picture, laid)) else 4.5  # names may need a second row
    name = sitting.name(player)
    return tag(
        f"div.mat.seat{player}",
        tag("div.whose", sprite(sitting.face(player)), fitted_name(name), faces.card_count(held)),
        faces.fitted(pairs, 1.85, widest) if pairs else tag("p.sk-small", _("No pairs yet")),
        role="group",
        aria_label=f"{name}, {cards_in_hand(held)}",
        classes={"playing": player == _in_the_light(sitting)},
    )


@lru_cache(maxsize=64)  # the same pairs are drawn at every tap
def _chip(first: Card, second: Card, labels: tuple[str, str], proven: bool, name: str) -> Html:
    pictures = [
        faces.card_picture(card) if faces.has_own_picture(card) else _lettered(card, label)
        for card, label in ((first, labels[0]), (second, labels[1]))
    ]
    tick = faces.mark(True) if proven else None
    return tag("span.chip", pictures, tick, role="img", aria_label=name, title=name)


def _lettered(card: Card, label: str) -> Html:
    """Where every such card would have the same picture, its name tells it apart."""
    return tag(f"span.lettered.{card.kind}", tag("span", label))


def _spoken(sitting: Sitting, pair: Pair) -> str:
    name = faces.pair_name(sitting, pair)
    return _("{pair}, shown to be right").format(pair=name) if pair.proven else name


def _in_the_light(sitting: Sitting) -> int:
    view = sitting.view
    return view.log[-1].player if sitting.paused else view.player


def last_move(sitting: Sitting) -> Played | None:
    log = sitting.view.log
    return next((played for played in reversed(log) if not isinstance(played.move, Market)), None)


def last_ask(sitting: Sitting) -> Ask:
    return next(
        move
        for move in (played.move for played in reversed(sitting.view.log))
        if isinstance(move, Ask)
    )


def news(sitting: Sitting) -> str:
    """The last move, as anyone at the table would tell it. It names no hidden card."""
    played = last_move(sitting)
    if not played:
        return ""
    name = sitting.name(played.player)
    match played.move:
        case Ask(opponent, kind) if sitting.view.asked:
            return sentences.asks(name, sitting.name(opponent), kind)
        case Ask(opponent, kind):
            drew = _("{name} draws from the deck.").format(name=name) if played.drew else ""
            return f"{sentences.has_none(sitting.name(opponent), kind)} {drew}".strip()
        case Give():
            asker = sitting.name(sitting.view.player)
            return _("{name} gives a card to {asker}.").format(name=name, asker=asker)
        case Lay():
            pair = faces.pair_name(sitting, sitting.view.pairs[-1])
            return _("{name} lays a pair: {pair}.").format(name=name, pair=pair)
        case Keep():
            return _("{name} lays no pair.").format(name=name)
    return ""


def stall_news(sitting: Sitting) -> str:
    view = sitting.view
    if not view.stall_card:
        return ""
    text = _("Nobody has drawn for three rounds, so {name} draws first.")
    return text.format(name=sitting.name(view.player))


def next_button(sitting: Sitting) -> Html:
    label = _("Check the pairs") if sitting.view.over else _("Next")
    face, look = (label, icon("next")), "sk-button.sk-go"
    if sitting.scene == "verdict" or sitting.apart:
        return guarded(
            button(action("go_on"), face, look=look, data_guard=True, data_key="verdict")
        )
    return button(action("go_on"), face, look=look, data_focus=True)


def watch(sitting: Sitting) -> Panel:
    """The last move in pictures, while a computer thinks or people look."""
    view, played = sitting.view, last_move(sitting)
    player, prompt, detail = _in_the_light(sitting), news(sitting), ""
    spoken = ""
    tiles: list[Child] = [faces.player_tile(sitting, player)]
    match played and played.move:
        case Lay(first, second) if sitting.paused:
            tiles = [faces.card_tile(view.cards[name]) for name in (first, second)]
            prompt = _("{name} lays a pair.").format(name=sitting.name(player))
            detail = faces.pair_name(sitting, view.pairs[-1])
            if view.settings.whole_class and player not in view.settings.people:
                spoken = detail
                detail = _("Is it right? Talk it over. You can call it out on your turn.")
        case Keep() if sitting.paused:
            pass
        case Ask(opponent, kind) if view.asked:
            tiles += [faces.wish(kind), faces.player_tile(sitting, opponent)]
        case Ask(opponent, kind):
            detail, prompt = (
                prompt,
                sentences.asks(sitting.name(player), sitting.name(opponent), kind),
            )
            tiles = [faces.card_back(), faces.arrow(), *tiles]
        case Give():
            tiles = [faces.kind_tile(last_ask(sitting).kind), faces.arrow(), *tiles]
        case _:
            prompt = _("{name} is thinking…").format(name=sitting.name(player))
            detail = stall_news(sitting)
    if view.over:
        detail = _("The deck is empty, so the game is over.")
    buttons = next_button(sitting) if sitting.waits_for_tap else None
    return Panel(player, prompt, detail, faces.fitted(tiles), buttons, spoken=spoken)


def curtain(sitting: Sitting) -> Panel:
    view = sitting.view
    name = sitting.name(view.mover)
    lift = button(
        action("lift_curtain"),
        sprite(sitting.face(view.mover)),
        tag("span", _("I am {name}. Show my cards.").format(name=name)),
        look=f"lift.seat{view.mover}",
        data_guard=True,
        data_key=f"lift {view.version}",
    )
    start = _("Everyone else, look away!")
    if not view.settings.names[view.mover]:
        start = _("The youngest starts, as {name}. Everyone else, look away!").format(name=name)
    detail = f"{news(sitting)} {stall_news(sitting)}".strip() if view.log else start
    prompt = _("Pass the device to {name}.").format(name=name)
    return Panel(view.mover, prompt, detail, tag("div.curtain", guarded(lift)))


def verdict(sitting: Sitting, found: Verdict) -> Panel:
    """A call-out's outcome, with the months of its three cards and of no others."""
    pair, correction = found.pair, found.correction
    owner, caller = sitting.name(pair.owner), sitting.name(correction.owner)
    headline, outcome = sentences.verdict(
        found.pair_right,
        found.correction_right,
        owner=owner,
        caller=caller,
        card=sitting.label(correction.second),
        replaced=sitting.label(found.replaced),
    )
    headings = _("{name} laid").format(name=owner), _("{name} called out with").format(name=caller)
    both = list(zip((pair, correction), headings, strict=True))
    cards = sitting.view.cards
    spoken = " ".join(
        f"{heading} {faces.pair_name(sitting, two)}. "
        + faces.reason(cards[two.first], cards[two.second], two.month)
        for two, heading in both
    )
    panels = faces.fitted([faces.checked_pair(sitting, *one) for one in both], 2.4, widest=34)
    return Panel(correction.owner, headline, outcome, panels, next_button(sitting), spoken=spoken)
