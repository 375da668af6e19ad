"""What everyone may see: the pairs on the table, the last move, the curtain and a call-out."""

from functools import lru_cache
from typing import NamedTuple

from seasonkit.cards.card import Card
from seasonkit.cards.moves import Ask, Give, Keep, Lay, Market, Pair, Played, Verdict
from seasonkit.i18n import _, ngettext
from seasonkit.i18n import cards as sentences
from seasonkit.produce.months import month_name
from seasonkit.screens.cards import faces
from seasonkit.screens.cards.help import guide
from seasonkit.screens.cards.sitting import Sitting
from seasonkit.screens.core.html import Child, Html, action, button, sprite, tag
from seasonkit.screens.core.toolbar import icon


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


def laid_out(sitting: Sitting, step: Panel) -> Child:
    """The pairs along the top, then what to do, then the table's middle beside the hand."""
    game = sitting.match.game
    month = None if sitting.paused else step.month or game.month
    prompt = tag(
        f"div.prompt.seat{step.player}",
        tag("span.portrait", sprite(sitting.face(step.player))),
        tag("div.words", tag("h2", step.prompt), tag("p", step.detail)),
        None if last_move(sitting) else guide(),
        _market(month) if month else None,
    )
    felt = tag("div.felt", step.middle, step.buttons and tag("div.sk-buttons", step.buttons))
    # A new key for each move, so that the cards are dealt afresh and the keyboard starts anew.
    play = tag("div.play", felt, step.hand, data_key=f"{sitting.scene} {len(game.log)}")
    return _mats(sitting), prompt, play


def _market(month: int) -> Html:
    return tag("div.market", tag("span", _("Market month")), " ", tag("b", month_name(month)))


def _mats(sitting: Sitting) -> Html:
    """Each player's pairs and number of cards, then the deck."""
    game = sitting.match.game
    left = len(game.pile)
    words = ngettext("card left", "cards left", left)
    deck = tag(
        "div.deck",
        sprite("card-back"),
        tag("b", left),
        " ",
        tag("span", words),
        classes={"empty": not left},
    )
    players = range(game.rules.players)
    seats = tag("div.seats", (_mat(sitting, p) for p in players), data_players=len(players))
    return tag("div.mats", seats, deck)


def _mat(sitting: Sitting, player: int) -> Html:
    game = sitting.match.game
    held = len(game.hands[player])
    pairs = [
        _chip(game.cards[pair.first], game.cards[pair.second], pair.proven, _spoken(sitting, pair))
        for pair in game.pairs
        if pair.owner == player
    ]
    name = sitting.name(player)
    return tag(
        f"div.mat.seat{player}",
        tag("div.whose", sprite(sitting.face(player)), tag("span", name), faces.card_count(held)),
        faces.fitted(pairs, 1.85, widest=6.5) if pairs else tag("p.sk-small", _("No pairs yet")),
        role="group",
        aria_label=f"{name}, {cards_in_hand(held)}",
        classes={"playing": player == _in_the_light(sitting)},
    )


@lru_cache(maxsize=64)  # the same pairs are drawn at every tap
def _chip(first: Card, second: Card, proven: bool, name: str) -> Html:
    pictures = faces.card_picture(first), faces.card_picture(second)
    tick = faces.mark(True) if proven else None
    return tag("span.chip", pictures, tick, role="img", aria_label=name, title=name)


def _spoken(sitting: Sitting, pair: Pair) -> str:
    name = faces.pair_name(sitting, pair)
    return _("{pair}, shown to be right").format(pair=name) if pair.proven else name


def _in_the_light(sitting: Sitting) -> int:
    game = sitting.match.game
    return game.log[-1].player if sitting.paused else game.player


def last_move(sitting: Sitting) -> Played | None:
    log = sitting.match.game.log
    return next((played for played in reversed(log) if not isinstance(played.move, Market)), None)


def last_ask(sitting: Sitting) -> Ask:
    return next(move for move in reversed(sitting.match.game.steps) if isinstance(move, Ask))


def news(sitting: Sitting) -> str:
    """The last move, as anyone at the table would tell it. It names no hidden card."""
    played = last_move(sitting)
    if not played:
        return ""
    name = sitting.name(played.player)
    match played.move:
        case Ask(opponent, kind) if sitting.match.game.asked:
            return sentences.asks(name, sitting.name(opponent), kind)
        case Ask(opponent, kind):
            drew = _("{name} draws from the deck.").format(name=name) if played.drew else ""
            return f"{sentences.has_none(sitting.name(opponent), kind)} {drew}".strip()
        case Give():
            asker = sitting.name(sitting.match.game.player)
            return _("{name} gives a card to {asker}.").format(name=name, asker=asker)
        case Lay():
            pair = faces.pair_name(sitting, sitting.match.game.pairs[-1])
            return _("{name} lays a pair: {pair}.").format(name=name, pair=pair)
        case Keep():
            return _("{name} lays no pair.").format(name=name)
    return ""


def stall_news(sitting: Sitting) -> str:
    game = sitting.match.game
    if not game.stall_card:
        return ""
    text = _("Nobody has drawn for three rounds, so {name} draws first.")
    return text.format(name=sitting.name(game.player))


def next_button(sitting: Sitting) -> Html:
    label = _("Check the pairs") if sitting.match.game.over else _("Next")
    return button(action("go_on"), label, icon("next"), look="sk-button.sk-go", data_focus=True)


def watch(sitting: Sitting) -> Panel:
    """The last move in pictures, while a computer thinks or people look."""
    game, played = sitting.match.game, last_move(sitting)
    player, prompt, detail = _in_the_light(sitting), news(sitting), ""
    spoken = ""
    tiles: list[Child] = [faces.player_tile(sitting, player)]
    match played and played.move:
        case Lay(first, second) if sitting.paused:
            tiles = [faces.card_tile(game.cards[name]) for name in (first, second)]
            prompt = _("{name} lays a pair.").format(name=sitting.name(player))
            detail = faces.pair_name(sitting, game.pairs[-1])
            if sitting.match.whole_class and player not in sitting.match.people:
                spoken = detail
                detail = _("Is it right? Talk it over. You can call it out on your turn.")
        case Keep() if sitting.paused:
            pass
        case Ask(opponent, kind) if game.asked:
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
    if game.over:
        detail = _("The deck is empty, so the game is over.")
    buttons = next_button(sitting) if sitting.waits_for_tap else None
    return Panel(player, prompt, detail, faces.fitted(tiles), buttons, spoken=spoken)


def curtain(sitting: Sitting) -> Panel:
    game = sitting.match.game
    name = sitting.name(game.mover)
    lift = button(
        action("lift_curtain"),
        sprite(sitting.face(game.mover)),
        tag("span", _("I am {name}. Show my cards.").format(name=name)),
        look=f"lift.seat{game.mover}",
        data_focus=True,
    )
    start = _("The youngest player starts. Everyone else, look away!")
    detail = f"{news(sitting)} {stall_news(sitting)}".strip() if game.log else start
    prompt = _("Pass the device to {name}.").format(name=name)
    return Panel(game.mover, prompt, detail, tag("div.curtain", lift))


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
    cards = sitting.match.game.cards
    spoken = " ".join(
        f"{heading} {faces.pair_name(sitting, two)}. "
        + faces.reason(cards[two.first], cards[two.second], two.month)
        for two, heading in both
    )
    panels = faces.fitted([faces.checked_pair(sitting, *one) for one in both], 2.4, widest=34)
    return Panel(correction.owner, headline, outcome, panels, next_button(sitting), spoken=spoken)
