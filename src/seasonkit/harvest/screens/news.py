"""What just happened on the harvest board, and what to do next, in words and a picture."""

from functools import reduce
from typing import NamedTuple

from seasonkit.core.i18n import _, listed, ngettext, percent
from seasonkit.core.i18n.players import games_finished
from seasonkit.core.screens.html import Html, sprite
from seasonkit.core.student_code import name_of
from seasonkit.harvest.game import Game, Turn
from seasonkit.harvest.match import wording as says
from seasonkit.harvest.match.match import SeatView
from seasonkit.harvest.position import Move, Position
from seasonkit.harvest.rules import CROPS, WINTER
from seasonkit.harvest.screens.faces import face_sprite


class News(NamedTuple):
    picture: Html
    text: str
    party: bool = False


def fresh_turn(game: Game) -> Turn | None:
    """The turn that the very last step ended, if it ended one. A draw is part of its turn."""
    if not (turn := game.last_turn) or game.roll:
        return None
    step = game.steps[-1]
    return turn if isinstance(step, Position) or step == (turn.move or turn.roll) else None


class Pick(NamedTuple):
    """A pick, with the positions just before and just after it."""

    before: Position
    move: Move
    after: Position

    @property
    def helped(self) -> bool:
        return not self.before.is_mine(self.move.garden)


def fresh_pick(game: Game) -> Pick | None:
    """The very last step, if it was a pick."""
    if game.began:
        start, picks = game.began, game.taken
    elif (turn := fresh_turn(game)) and isinstance(turn.move, Move):
        start, picks = turn.before, turn.picks
    else:
        return None
    before = reduce(Position.after_pick, picks[:-1], start)
    return Pick(before, picks[-1], before.after_pick(picks[-1]))


def news(view: SeatView) -> News | None:
    game, turn, pick = view.game, fresh_turn(view.game), fresh_pick(view.game)
    if turn and turn.before.planting and turn.after.over:
        return News(sprite("basket"), says.planting_over(game.planted), party=True)
    if turn:
        return _snowflake_news(view, turn) if turn.roll == WINTER else _turn_news(view, turn, pick)
    if pick:
        return _pick_news(view, pick)
    if not game.steps:
        return None
    if not game.roll:
        return News(sprite(f"die-{game.steps[-1]}"), _("None of those are left. Roll again!"))
    if view.my_turn and not view.may_pass and len({move.garden for move in view.moves}) > 1:
        could_help = any(not game.position.is_mine(move.garden) for move in view.moves)
        return News(sprite("hands"), _("You may help in any garden.")) if could_help else None
    return None


def _snowflake_news(view: SeatView, turn: Turn) -> News:
    before, thawed = turn.before, turn.after.winter < turn.before.winter
    if not before.snowflake_helps:
        picture = face_sprite(WINTER, before.rules.effects[WINTER], before.planting)
        return News(picture, says.piece_on(before.planting))
    outcome = says.piece_off(before.planting) if thawed else _("The sun keeps shining.")
    done = says.finished(view.settings.name(before.player))
    return News(sprite("sun"), f"{done} {outcome}", party=thawed)


def _turn_news(view: SeatView, turn: Turn, pick: Pick | None) -> News:
    """The turn's last move, and then what an invented face did to the scene."""
    before, face = turn.before, turn.before.rules.effects[turn.roll]
    player, picture = view.settings.name(before.player), face_sprite(turn.roll, face)
    change = turn.after.winter - reduce(Position.after_pick, turn.picks, before).winter
    weather = [says.pieces_change(change, before.planting)] if change else []
    if pick:
        told = _pick_news(view, pick)
        return told._replace(text=" ".join([told.text, *weather]))
    if turn.move:
        return News(sprite("basket"), " ".join([_("{name} passed.").format(name=player), *weather]))
    if not face.winter:
        weather = [_("{name} misses a turn.").format(name=player)]
    rolled = _("{face}!").format(face=says.face(turn.roll))
    return News(
        picture, " ".join([rolled, *(weather or [_("The sun keeps shining.")])]), change < 0
    )


def _pick_news(view: SeatView, pick: Pick) -> News:
    before, move, after = pick
    player = view.settings.name(before.player)
    owner = view.settings.name(before.rules.owner(move.garden))
    text = says.picked(player, move.crop, before.planting)
    if pick.helped:
        text = says.helped(player, owner)
    if any(after.gardens[move.garden]):
        return News(sprite("heart" if pick.helped else move.crop), text)
    thawed = [says.piece_off(before.planting)] * (after.winter < before.winter)
    sentences = [text] * pick.helped + [says.finished(owner), *thawed]
    return News(sprite("star"), " ".join(sentences), party=True)


def ruling(view: SeatView) -> str:
    """What a house rule made of the turn that has just ended."""
    game, turn = view.game, fresh_turn(view.game)
    if game.rules.after_turn is None or not turn or turn.after.over:
        return ""
    given, now, told = turn.after, game.position, []
    for number, rows in enumerate(zip(given.gardens, now.gardens, strict=True)):
        owner = view.settings.name(game.rules.owner(number))
        changes = [(crop, has - had) for crop, had, has in zip(CROPS, *rows, strict=True)]
        for sign, sentence in (
            (1, _("Back in {owner}’s garden: {vegetables}.")),
            (-1, _("Picked from {owner}’s garden: {vegetables}.")),
        ):
            if moved := [says.counted(crop, abs(n)) for crop, n in changes if n * sign > 0]:
                told.append(sentence.format(owner=owner, vegetables=listed(moved)))
    if now.winter != given.winter:
        told.append(says.pieces_change(now.winter - given.winter, planting=False))
    if now.player != given.player and not game.over:
        told.append(_("{name} plays next.").format(name=view.settings.name(now.player)))
    told = told or [_("No change.")]
    if len(chances := game.rulings[-1]) > 1:
        share = percent(chances[now], 0 if 0.01 <= chances[now] <= 0.99 else 2)
        told.append(_("The chance of that was {percent}.").format(percent=share))
    return " ".join(told)


def rule_name(view: SeatView) -> str:
    return _("Rule: {name}").format(name=name_of(view.game.rules.after_turn))


def prompt(view: SeatView) -> str:
    game, planting = view.game, view.game.position.planting
    if view.computer:
        return _("The computer is playing.")
    if not view.my_turn:
        return _("Watch what happens!")
    if (to_do := game.to_do) is None:
        return (
            _("Roll your die, then tap what came up.") if view.wants_real_die else _("Tap the die!")
        )
    if not view.moves:
        return _("None in your garden. Tap Pass.")
    if view.may_pass:
        return _("None in your garden. Help a neighbour?")
    if game.taken:
        return says.ask_for_more(to_do.picks, planting)
    return says.ask_for(to_do.crop, planting, to_do.picks)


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
    sentences = [latest.text] if latest and (game.taken or not game.roll) else []
    if (turn := fresh_turn(game)) and turn.after != game.position and (ruled := ruling(view)):
        sentences += [f"{rule_name(view)}.", ruled]
    if game.over:
        return " ".join([*sentences, *says.ending(game.won, game.picked, game.planted)])
    position = game.position
    if turn and turn.before.winter != position.winter:
        sentences += [
            f"{says.pieces(position.winter, game.rules.winter_pieces, position.planting)}."
        ]
    if view.rolls == view.rematch.rolls > 0 and not game.roll:
        sentences += [same_dice(view)]
    if game.roll:
        sentences += [] if game.taken else [f"{says.face(game.roll)}."]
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
