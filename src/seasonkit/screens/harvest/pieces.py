"""Draws the pieces of the harvest board: the scene, the die, the gardens and the picture graph."""

from seasonkit.harvest.game import Game
from seasonkit.harvest.position import Move
from seasonkit.harvest.rules import ANY, CROPS, WINTER
from seasonkit.i18n import _, listed
from seasonkit.i18n import harvest as says
from seasonkit.i18n.players import ANIMALS
from seasonkit.matches.harvest.match import SeatView
from seasonkit.screens.core.html import Html, action, button, sprite, tag
from seasonkit.screens.core.names import fitted_name
from seasonkit.screens.harvest.news import die_picture, fresh_turn, helped

SPRITES = (
    *CROPS,
    *(f"die-{face}" for face in (*CROPS, ANY, WINTER, "fall", "blank")),
    *(f"scene-{season}" for season in ("spring", "fall", "winter")),
    *list(ANIMALS)[:4],
    *("basket", "hole", "snowflake", "leaf", "sun", "star", "heart", "hands", "robot", "trophy"),
)

# An ordinary die's key. With fewer crops, the spare numbers mean "roll again".
PIPS = {face: number for number, face in enumerate((*CROPS, ANY, WINTER), start=1)}
_PIP_PLACES = ("4", "26", "246", "0268", "02468", "023568")  # on a 3 by 3 grid


def scene(game: Game) -> Html:
    """The fall picture, with Winter's picture showing through each piece that is on."""
    position, count = game.position, game.rules.winter_pieces
    under, over = ("spring", "fall") if position.planting else ("fall", "winter")
    turn = fresh_turn(game)
    was = turn.before.winter if turn and turn.before.planting == position.planting else None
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
        faces = (
            button(
                action("face", face),
                sprite(die_picture(face, planting)),
                _pips(PIPS[face]),
                look="face",
                aria_label=f"{PIPS[face]}: {says.face(face, planting)}",
                data_focus=True,
            )
            for face in game.rules.die
        )
        spare = len(game.rules.die) < len(PIPS) and tag(
            "p.sk-small", _("Other numbers: roll again.")
        )
        return tag("div.faces", faces, spare, role="group", aria_label=_("What did you roll?"))
    if game.roll:
        showing = sprite(f"die-{game.roll}", data_key=len(game.steps), classes={"tumbles": True})
        return tag("div.die", showing, tag("b", says.face(game.roll)))
    face = sprite("die-blank"), tag("b", _("Roll"))
    return button(action("roll"), face, look="die", disabled=not view.my_turn, data_focus=True)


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
    game, turn = view.game, fresh_turn(view.game)
    owner = game.rules.owner(number)
    name = view.settings.name(owner)
    which = f" {number // game.rules.seats + 1}" if game.rules.seats < game.rules.gardens else ""
    just = (
        turn.move if turn and isinstance(turn.move, Move) and turn.move.garden == number else None
    )
    if turn and turn.before.planting != game.position.planting:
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
        and turn
        and helped(turn)
        and sprite("heart", classes={"thanks": True}, data_key=game.turns),
        classes={f"seat-{owner}": True, "up": owner == game.position.player},
        role="group",
        aria_label=_("{owner}'s garden{which}: {contents}").format(
            owner=name, which=which, contents=listed(contents) or _("empty")
        ),
    )


def _row(game: Game, move: Move, just_now: bool) -> list[Html]:
    crop = CROPS.index(move.crop)
    planting = game.position.planting
    growing = (game.crop if planting else game.position.gardens)[move.garden][crop]
    spots = []
    for place in range(game.rules.per_crop):
        if place < growing:
            vegetable = sprite(
                move.crop, classes={"pops": planting and just_now and place == growing - 1}
            )
        elif planting:
            vegetable = sprite(move.crop, classes={"to-plant": True})
        elif just_now and place == growing:
            vegetable = sprite(move.crop, classes={"flies": True})
        else:
            vegetable = Html()
        spots.append(tag("span.spot", place >= growing and sprite("hole"), vegetable))
    return spots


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


def picture_graph(game: Game, code: str) -> Html:
    """A picture for each vegetable that came in, and a faint one for each that stayed out."""
    rows = []
    for at, crop in enumerate(CROPS[: game.rules.crops]):
        picked = sum(basket[at] for basket in game.baskets)
        planted = sum(garden[at] for garden in game.crop)
        places = range(game.rules.gardens * game.rules.per_crop)
        pictures = (
            tag("span.spot", n < planted and sprite(crop, classes={"left-out": n >= picked}))
            for n in places
        )
        rows.append(tag("li", tag("b", says.counted(crop, picked)), tag("span.bar", pictures)))
    caption = tag(
        "figcaption",
        tag("b", _("Our harvest")),
        tag("span.sk-small", _("Each bright picture is one vegetable that came in.")),
        code
        and tag("span.code", tag("span.sk-small", _("Code for the tally")), " ", tag("b", code)),
    )
    return tag("figure.graph", caption, tag("ul", rows))
