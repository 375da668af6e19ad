"""Draws the pieces of the harvest board: the scene, the die, the gardens and the picture graph."""

from functools import lru_cache
from math import ceil

from seasonkit.core.i18n import _, listed
from seasonkit.core.i18n.players import ANIMALS
from seasonkit.core.screens.html import Html, action, button, join, sprite, tag
from seasonkit.core.screens.names import fitted_name
from seasonkit.harvest.game import Game
from seasonkit.harvest.match import wording as says
from seasonkit.harvest.match.match import SeatView
from seasonkit.harvest.match.real_die import die_key, sides_needed, spans
from seasonkit.harvest.position import Move
from seasonkit.harvest.rules import CROPS, Rules
from seasonkit.harvest.screens.face_pictures import DIE_PICTURES
from seasonkit.harvest.screens.faces import face_sprite
from seasonkit.harvest.screens.news import fresh_pick, fresh_turn

SPRITES = (
    *CROPS,
    *DIE_PICTURES,
    *(f"scene-{season}" for season in ("spring", "fall", "winter")),
    *list(ANIMALS)[:4],
    *("basket", "hole", "snowflake", "leaf", "sun", "star", "heart", "hands", "robot", "trophy"),
)

_PIP_PLACES = ("4", "26", "246", "0268", "02468", "023568")  # on a 3 by 3 grid


def scene(game: Game) -> Html:
    """The fall picture, with Winter's picture showing through each piece that is on."""
    position, count = game.position, game.rules.winter_pieces
    under, over = ("spring", "fall") if position.planting else ("fall", "winter")
    last = fresh_pick(game) or fresh_turn(game)
    was = last.before.winter if last and last.before.planting == position.planting else None
    pieces = []
    for number, (left, top, width, height) in enumerate(_cut(count)):
        on = number < position.winter
        melts = was is not None and not on and number < was
        # The inner picture is as big as the whole scene, so that the pieces line up.
        whole = f"left:{-left / width:.2%};top:{-top / height:.2%};width:{1 / width:.2%}"
        pieces.append(
            tag(
                "span.piece",
                (on or melts) and sprite(f"scene-{over}", style=whole),
                classes={"lands": was is not None and on and number >= was, "melts": melts},
                style=f"left:{left:.2%};top:{top:.2%};width:{width:.2%};height:{height:.2%}",
            )
        )
    token = sprite("leaf" if position.planting else "snowflake")
    return tag(
        "div.scene",
        sprite(f"scene-{under}"),
        pieces,
        tag("b.scene-count", token, f"{position.winter} / {count}"),
        role="img",
        aria_label=says.pieces(position.winter, count, position.planting),
    )


def _cut(count: int) -> list[tuple[float, float, float, float]]:
    """Left, top, width and height of each piece, as shares of the scene."""
    rows = 1 if count < 4 else 2 if count < 11 else 3
    across = [(count + row) // rows for row in range(rows)]
    return [
        (column / many, row / rows, 1 / many, 1 / rows)
        for row, many in enumerate(across)
        for column in range(many)
    ]


def die(view: SeatView) -> Html:
    game, planting = view.game, view.game.position.planting
    if game.roll is None and view.wants_real_die and view.my_turn:
        return _real_die(game.rules, planting)
    if game.roll:
        face = game.rules.effects[game.roll]
        rolled = len(game.steps) - len(game.taken)
        showing = face_sprite(game.roll, face, data_key=rolled, classes={"tumbles": True})
        return tag("div.die", showing, tag("b", says.face(game.roll)))
    blank = sprite("die-blank"), tag("b", _("Roll"))
    return button(action("roll"), blank, look="die", disabled=not view.my_turn, data_focus=True)


def _real_die(rules: Rules, planting: bool) -> Html:
    """A button for each face, with the numbers that mean it on an ordinary die."""
    key, sides = die_key(rules), sides_needed(rules)
    dotted = sides == len(_PIP_PLACES) and all(len(numbers) == 1 for numbers in key.values())
    faces = (
        button(
            action("face", face),
            face_sprite(face, rules.effects[face], planting),
            _pips(numbers[0]) if dotted else tag("b.numbers", spans(numbers)),
            look="face",
            aria_label=f"{spans(numbers)}: {says.face(face, planting)}",
            data_focus=True,
        )
        for face, numbers in key.items()
    )
    spare = len(rules.die) < sides and tag("p.sk-small", _("Other numbers: roll again."))
    many = len(key) > len(_PIP_PLACES)
    return tag(
        "div.faces",
        faces,
        spare,
        classes={"many": many},
        style=f"--across:{max(4, ceil(len(key) / 3))}" if many else None,
        role="group",
        aria_label=_("What did you roll?"),
    )


def _pips(number: int) -> Html:
    spots = (
        tag("circle", cx=5 + 7 * (int(place) % 3), cy=5 + 7 * (int(place) // 3), r=2.5)
        for place in _PIP_PLACES[number - 1]
    )
    return tag("svg.pips", spots, viewBox="0 0 24 24", aria_hidden="true")


def gardens(view: SeatView, hint: Move | None) -> Html:
    offered = view.moves if view.my_turn else []
    # The keyboard starts in the player's own garden, where a child would look first.
    mine = [move for move in offered if view.game.position.is_mine(move.garden)]
    first = hint or next(iter(mine or offered), None)
    plots = [
        _garden(view, number, offered, first, hint) for number in range(view.game.rules.gardens)
    ]
    return tag("div.gardens", plots, data_count=len(plots))


def _garden(
    view: SeatView, number: int, offered: list[Move], first: Move | None, hint: Move | None
) -> Html:
    game, pick = view.game, fresh_pick(view.game)
    owner = game.rules.owner(number)
    name = view.settings.name(owner)
    which = f" {number // game.rules.seats + 1}" if game.rules.seats < game.rules.gardens else ""
    just = pick.move if pick and pick.move.garden == number else None
    if pick and pick.before.planting != game.position.planting:
        just = None
    rows = []
    for crop in CROPS[: game.rules.crops]:
        move = Move(number, crop)
        spots = _row(game, move, move == just)
        if move in offered:
            label = says.pick_from(crop, name, game.position.planting) + which
            rows.append(
                button(
                    action("pick", *move),
                    spots,
                    move == hint and sprite("star", classes={"hint-star": True}),
                    look="row.lit",
                    aria_label=label,
                    data_focus=move == first,
                )
            )
        else:
            rows.append(tag("div.row", spots, classes={"dim": bool(offered)}))
    done = not any(game.position.gardens[number])
    growing = game.crop if game.position.planting else game.position.gardens
    contents = [says.counted(c, n) for c, n in zip(CROPS, growing[number], strict=True) if n]
    return tag(
        "div.garden",
        tag(
            "div.gardener",
            sprite(view.settings.animal(owner)),
            tag("b.name", fitted_name(name)),
            view.settings.computers[owner] and sprite("robot", classes={"badge": True}),
            _basket(game.baskets[number], bounces=bool(just) and not game.position.planting),
        ),
        tag("div.soil", rows, done and sprite("star", classes={"done": True, "pops": bool(just)})),
        just
        and pick
        and pick.helped
        and sprite("heart", classes={"thanks": True}, data_key=len(game.steps)),
        classes={f"seat-{owner}": True, "up": owner == game.position.player},
        role="group",
        aria_label=_("{owner}'s garden{which}: {contents}").format(
            owner=name, which=which, contents=listed(contents) or _("empty")
        ),
    )


def _row(game: Game, move: Move, just_now: bool) -> Html:
    crop, rows, planting = CROPS.index(move.crop), game.rules.rows, game.position.planting
    growing = (game.crop if planting else game.position.gardens)[move.garden][crop]
    return _spots(move.crop, growing, rows[crop], max(rows), planting, just_now)


@lru_cache(maxsize=1024)  # the same few rows are drawn at every tap
def _spots(
    crop: str, growing: int, holes: int, widest: int, planting: bool, just_now: bool
) -> Html:
    spots = []
    for place in range(holes):
        if place < growing:
            pops = planting and just_now and place == growing - 1
            vegetable = sprite(crop, classes={"pops": pops})
        elif planting:
            vegetable = sprite(crop, classes={"to-plant": True})
        elif just_now and place == growing:
            vegetable = sprite(crop, classes={"flies": True})
        else:
            vegetable = Html()
        spots.append(tag("span.spot", place >= growing and sprite("hole"), vegetable))
    return join(spots, [tag("span.spot")] * (widest - holes))  # so that rows line up


def _basket(counts: tuple[int, ...], bounces: bool) -> Html:
    heap = [sprite(crop) for crop, count in zip(CROPS, counts, strict=True) if count]
    return tag(
        "span.basket",
        tag("span.heap", heap),
        sprite("basket"),
        tag("b", sum(counts)),
        classes={"bounces": bounces},
        role="img",
        aria_label=_("In the basket: {count}").format(count=sum(counts)),
    )


def picture_graph(game: Game, code: str, *, counted: bool = True) -> Html:
    """A picture for each vegetable that came in, and a faint one for each that stayed out."""
    rows = []
    for at, crop in enumerate(CROPS[: game.rules.crops]):
        picked = sum(basket[at] for basket in game.baskets)
        planted = sum(garden[at] for garden in game.crop)
        places = range(game.rules.gardens * max(game.rules.rows))
        pictures = (
            tag("span.spot", n < planted and sprite(crop, classes={"left-out": n >= picked}))
            for n in places
        )
        name = says.counted(crop, picked) if counted else _("How many?")
        rows.append(tag("li", tag("b", name), tag("span.bar", pictures)))
    caption = tag(
        "figcaption",
        tag("b", _("Our harvest")),
        tag("span.sk-small", _("Each bright picture is one vegetable that came in.")),
        code
        and tag("span.code", tag("span.sk-small", _("Code for the tally")), " ", tag("b", code)),
    )
    return tag("figure.graph", caption, tag("ul", rows))
