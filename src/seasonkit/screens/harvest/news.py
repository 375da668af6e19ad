"""What just happened on the harvest board, and what to do next, in words and a picture."""

from typing import NamedTuple

from seasonkit.harvest.game import Game, Turn
from seasonkit.harvest.position import Move, Position
from seasonkit.harvest.rules import CROPS
from seasonkit.i18n import _, ngettext
from seasonkit.i18n import harvest as says
from seasonkit.i18n.players import games_finished
from seasonkit.matches.harvest.match import SeatView


class News(NamedTuple):
    picture: str
    text: str
    party: bool = False


def fresh_turn(game: Game) -> Turn | None:
    """The turn that the very last step ended, if it ended one."""
    turn = game.last_turn
    return turn if turn and game.steps[-1] == (turn.move or turn.roll) else None


def helped(turn: Turn) -> bool:
    return isinstance(turn.move, Move) and not turn.before.is_mine(turn.move.garden)


def die_picture(face: str, planting: bool) -> str:
    return "die-fall" if planting and face == "winter" else f"die-{face}"


def news(view: SeatView) -> News | None:
    game, name = view.game, view.settings.name
    if game.roll and not game.may_pass and view.my_turn:
        could_help = any(not game.position.is_mine(move.garden) for move in view.moves)
        return News("hands", _("You may help in any garden.")) if could_help else None
    if game.roll or not game.steps:
        return None
    turn = fresh_turn(game)
    if turn is None:
        return News(f"die-{game.steps[-1]}", _("None of those are left. Roll again!"))
    before, after, planting = turn.before, turn.after, turn.before.planting
    player = name(before.player)
    thawed = after.winter < before.winter
    if planting and after.over:
        return News("basket", says.planting_over(game.planted), party=True)
    if turn.move is None:
        if not before.white_helps:
            return News(die_picture(turn.roll, planting), says.piece_on(planting))
        done = says.finished(player)
        outcome = says.piece_off(planting) if thawed else _("The sun keeps shining.")
        return News("sun", f"{done} {outcome}", party=thawed)
    if not isinstance(turn.move, Move):
        return News("basket", _("{name} passed.").format(name=player))
    owner = name(game.rules.owner(turn.move.garden))
    text = (
        says.helped(player, owner)
        if helped(turn)
        else says.picked(player, turn.move.crop, planting)
    )
    if any(after.gardens[turn.move.garden]):
        return News("heart" if helped(turn) else turn.move.crop, text)
    sentences = [text] * helped(turn) + [says.finished(owner)] + [says.piece_off(planting)] * thawed
    return News("star", " ".join(sentences), party=True)


def prompt(view: SeatView) -> str:
    game, planting = view.game, view.game.position.planting
    if view.computer:
        return _("The computer is playing.")
    if not view.my_turn:
        return _("Watch what happens!")
    if game.roll is None:
        return (
            _("Roll your die, then tap what came up.") if view.wants_real_die else _("Tap the die!")
        )
    if not view.moves:
        return _("None in your garden. Tap Pass.")
    if game.may_pass:
        return _("None in your garden. Help a neighbour?")
    return says.ask_for(game.roll, planting)


def next_child(view: SeatView) -> bool:
    """Is it time for a team to hand over? It is when its turn comes round again."""
    game = view.game
    again = game.turns >= game.rules.seats and fresh_turn(game) is not None
    return view.settings.teams and again and view.my_turn


def same_dice(view: SeatView) -> str:
    """While last time's rolls are being rolled again: how many are left."""
    left = view.rematch.rolls - view.rolls
    if not view.rematch.rolls:
        return ""
    if left <= 0:
        return _("Last time’s rolls have run out. From here, the rolls are new.")
    return ngettext(
        "Same dice as last time: {count} roll left.",
        "Same dice as last time: {count} rolls left.",
        left,
    ).format(count=left)


def last_time(view: SeatView) -> str:
    """How the game with the same dice came out, and how it differed from this one."""
    rolls, picked, helping = view.rematch
    if picked is None:
        return ""
    if helping is False and view.settings.helping:
        sentence = _("Last time, with the same dice and no helping: {count}.")
    else:
        sentence = _("Last time, with the same dice: {count}.")
    new = view.rolls - rolls
    beyond = ngettext("We needed {count} new roll.", "We needed {count} new rolls.", new)
    return " ".join([sentence.format(count=picked), *[beyond.format(count=new)] * (new > 0)])


def summary(view: SeatView, finished: int) -> str:
    game = view.game
    if game.position.planting:
        sentence = _("Harvest game: {count} of {all} planted.")
        now = sentence.format(count=game.planted, all=game.rules.vegetables)
    else:
        now = _("Harvest game: {count} of {all} picked.").format(
            count=game.picked, all=game.planted
        )
    return f"{now} {games_finished(finished)}".strip()


def announcement(view: SeatView) -> str:
    """All that a screen reader needs after a step."""
    game, latest = view.game, news(view)
    sentences = [latest.text] if latest and not game.roll else []
    if game.over:
        return " ".join([*sentences, *says.ending(game.won, game.picked, game.planted)])
    position, turn = game.position, fresh_turn(game)
    if turn and turn.before.winter != position.winter:
        sentences += [
            f"{says.pieces(position.winter, game.rules.winter_pieces, position.planting)}."
        ]
    if view.rolls == view.rematch.rolls > 0 and not game.roll:
        sentences += [same_dice(view)]
    if game.roll:
        sentences += [f"{says.face(game.roll)}."]
    else:
        sentences += [
            f"{says.whose_turn(view.settings.name(position.player), view.settings.teams)}."
        ]
    return " ".join([*sentences, *[_("Pass to the next child!")] * next_child(view), prompt(view)])


def reason(position: Position, roll: str, move: Move, owner: str) -> str:
    """Why the coach likes a move, in a child's words. Each reason is true of the position."""
    choices = position.moves(roll)
    sizes = {choice.garden: sum(position.gardens[choice.garden]) for choice in choices}
    garden = position.gardens[move.garden]
    if len(choices) == 1:
        why = _("It is the only one that fits.")
    elif sizes[move.garden] == 1:
        why = _("That finishes the garden!")
    elif len(sizes) > 1 and sizes[move.garden] == min(sizes.values()) < max(sizes.values()):
        why = _("That garden is the closest to done.")
    elif len(sizes) == 1 and garden[CROPS.index(move.crop)] == max(garden) > 1:
        why = _("There are lots of those left.")
    elif len(sizes) > 1 and len(set(sizes.values())) == 1:
        why = _("Let’s all finish one garden first.")
    else:
        why = _("That leaves us good rolls for later.")
    return f"{says.pick_from(move.crop, owner, planting=False)}. {why}"
