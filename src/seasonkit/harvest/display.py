"""How a position, a game and rules show in a notebook: as a picture, and a game as a table too.

The engine imports this only when one of them is shown.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from seasonkit.core.drawing import CARD, INK, LINE, SOFT_INK, TINT, Drawing
from seasonkit.core.i18n import _, listed, ngettext, number
from seasonkit.core.i18n.players import animal, player_name
from seasonkit.core.screens.html import Html
from seasonkit.core.student_code import name_of
from seasonkit.harvest.faces import ANY, CROPS, WINTER
from seasonkit.harvest.game import Game, Turn
from seasonkit.harvest.match import wording as says
from seasonkit.harvest.position import Move, Position
from seasonkit.harvest.rules import Rules, usual_die
from seasonkit.harvest.screens.face_pictures import face_marks, face_picture

if TYPE_CHECKING:
    import pandas as pd

SEATS = ("#d9621c", "#8662c9", "#1f8fa3", "#c2487f")  # as on the board
SOIL, FROST, GLOW = "#c99c6e", "#dcedfa", "#ffd84d"
GOOD, POOR = "#00694d", "#9c1c1c"
CELL, GAP = 28, 8  # pixels: a vegetable's place, and between gardens
LONGEST_ROW, MOST_PIECES = 6, 10  # more are written as a number
NARROWEST = 290
ROLL, ROLL_LINES = 18, 4  # a past roll's size, and how many lines of them are shown

COLUMNS: dict[str, Any] = {
    "turn": int,
    "player": int,
    "roll": object,
    "garden": "Int64",
    "crop": "string",
    "left": int,
    "winter": int,
}


def turns_of(game: Game) -> list[Turn]:
    """Each finished turn. Its `after` is where play went on from, once a house rule had its say."""
    turns = {}
    for past in game.replay():
        if (turn := past.last_turn) and not past.roll:
            turns[past.turns] = turn if turn.before.planting else turn._replace(after=past.position)
    return list(turns.values())


def game_frame(game: Game) -> "pd.DataFrame":
    import pandas as pd

    turns, rows = turns_of(game), []
    for count, turn in enumerate(turns, 1):
        pick = turn.picks[-1] if turn.picks else (None, None)
        rows.append(
            (count, turn.before.player, turn.roll, *pick, turn.after.left, turn.after.winter)
        )
    table = pd.DataFrame(rows, columns=list(COLUMNS), dtype=object).astype(COLUMNS)
    if game.rules.planting:
        table["planting"] = pd.Series([turn.before.planting for turn in turns], dtype=bool)
    return table


def position_picture(position: Position) -> Html:
    drawing = _headed(position.rules, _state(position))
    _table(drawing, position, _mover(position))
    return drawing.img(f"{_state(position)} {_in_words(position)}")


def turn_picture(position: Position, turn: Turn | None) -> Html:
    """The position after a turn, if any, with its player and picks marked."""
    drawing = _headed(position.rules, "")
    if turn and turn.before.planting != position.planting:
        turn = None  # the harvest has only just begun
    _table(drawing, position, turn.before.player if turn else None, turn)
    return drawing.img(_in_words(position))


def choice_picture(position: Position, roll: str, marks: Mapping[Move, bool]) -> Html:
    """A roll that waits for its pick. Each of the `marks` is ticked as good, or crossed."""
    heading = _state(position) + " " + _("The die shows: {face}.").format(face=says.face(roll))
    drawing = _headed(position.rules, heading)
    _table(drawing, position, position.player, marks=marks)
    _face(drawing, position.rules, roll, drawing.width - 36, drawing.height - 26, 36)
    return drawing.img(f"{heading} {_in_words(position)}")


def game_picture(game: Game) -> Html:
    position = game.position
    turns = ngettext("{count} turn", "{count} turns", game.turns).format(count=number(game.turns))
    score = _("{turns}, {picked} of {all} picked.").format(
        turns=turns, picked=number(game.picked), all=number(game.planted)
    )
    heading = says.ending(game.won, game.picked, game.planted)[0] if game.over else _state(position)
    if game.roll:
        heading += " " + _("The die shows: {face}.").format(face=says.face(game.roll))
    drawing = _headed(game.rules, heading)
    _table(drawing, position, _mover(position))
    drawing.height += 4
    drawing.paragraph(score)
    _rolls(drawing, turns_of(game))
    return drawing.img(f"{heading} {score} {_in_words(position)}")


def rules_picture(rules: Rules) -> Html:
    name = says.game_name(rules)
    if rules.after_turn:
        name += ", " + _("after each turn: {rule}").format(rule=name_of(rules.after_turn))
    drawing = _headed(rules, "")
    _table(drawing, Position([rules.full_garden] * rules.gardens, rules=rules), None)
    size, top = 40, drawing.height + GAP
    for at, face in enumerate(rules.die):
        line, place = divmod(at, drawing.width // (size + 2))
        _face(drawing, rules, face, place * (size + 2), top + line * (size + 2), size)
    drawing.height += 4
    drawing.paragraph(name)
    die = _("die: {faces}").format(faces=says.die_in_words(rules))
    return drawing.img(f"{name}." if rules.die != usual_die(rules.crops) else f"{name}, {die}.")


def _mover(position: Position) -> int | None:
    return None if position.over else position.player


def _state(position: Position) -> str:
    if position.over and not position.planting:
        return says.ending(not position.left, 1, 1)[0]
    whose = says.whose_turn(player_name(position.player), team=False)
    return whose if whose.endswith("!") else f"{whose}."


def _in_words(position: Position) -> str:
    rules, sentences = position.rules, []
    for at, garden in enumerate(position.gardens):
        crops = listed([says.counted(crop, n) for crop, n in zip(CROPS, garden, strict=True) if n])
        sentence = (
            _("{owner} has {crops} to plant.")
            if position.planting
            else _("{owner} has {crops} to pick.")
        )
        owner = player_name(rules.owner(at))
        sentences.append(
            sentence.format(owner=owner, crops=crops) if crops else says.finished(owner)
        )
    pieces = says.pieces(position.winter, rules.winter_pieces, position.planting)
    return " ".join([*sentences, f"{pieces}."])


def _garden_width(rules: Rules) -> int:
    longest = max(rules.rows)
    return 12 + CELL * max(longest if longest <= LONGEST_ROW else 4, 3) + 12


def _headed(rules: Rules, heading: str) -> Drawing:
    drawing = Drawing(max(rules.gardens * (_garden_width(rules) + GAP) - GAP, NARROWEST))
    if heading:
        drawing.paragraph(heading, 15, bold=True)
        drawing.height += GAP
    return drawing


def _table(
    drawing: Drawing,
    position: Position,
    player: int | None,
    turn: Turn | None = None,
    marks: Mapping[Move, bool] | None = None,
) -> None:
    """The gardens, and under them Winter's pieces."""
    rules, top = position.rules, drawing.height
    width = (drawing.width + GAP) / rules.gardens - GAP
    for at in range(rules.gardens):
        x, owner = at * (width + GAP), rules.owner(at)
        edge, bold = (SEATS[owner], 4) if owner == player else (LINE, 1)
        drawing.box(x, top, width, 42 + CELL * rules.crops, CARD, edge, bold)
        drawing.art(animal(owner), x + 4, top + 3, 28)
        drawing.text(player_name(owner), x + 34, top + 22, 12, bold=True)
        drawing.text(f"[{at}]", x + width - 5, top + 22, 10, SOFT_INK, anchor="end")
        drawing.box(x + 4, top + 34, width - 8, 4 + CELL * rules.crops, SOIL)
        for row, crop in enumerate(CROPS[: rules.crops]):
            picks = turn.picks.count(Move(at, crop)) if turn else 0
            middle, y = x + width / 2, top + 36 + CELL * row
            _row(drawing, position, at, row, picks, (middle, y))
            if marks and (good := marks.get(Move(at, crop))) is not None:
                drawing.box(x + 4, y, width - 8, CELL, "none", GOOD if good else POOR, 3)
                drawing.box(x + width - 24, y + 4, 20, 20, GOOD if good else POOR)
                sign = "✓" if good else "✗"
                drawing.text(sign, x + width - 14, y + 19, 15, CARD, anchor="middle", bold=True)
    _pieces(drawing, position, drawing.height + GAP)


def _row(
    drawing: Drawing,
    position: Position,
    garden: int,
    row: int,
    picks: int,
    top: tuple[float, float],
) -> None:
    """`top` is the middle of the row's top edge. The last `picks` are lit."""
    rows, left = position.rules.rows, position.gardens[garden][row]
    growing = rows[row] - left if position.planting else left
    middle, y = top
    if max(rows) > LONGEST_ROW:
        x = middle - 2 * CELL
        if picks:
            drawing.box(x, y, CELL, CELL, GLOW)
        drawing.art(CROPS[row], x + 1, y + 1, CELL - 2, faint=not growing)
        count = f"{number(growing)} / {number(rows[row])}"
        drawing.text(count, x + CELL + 4, y + 19, min(14, 140 // len(count)), bold=True)
        return
    first_lit = growing - picks if position.planting else growing
    for place in range(rows[row]):
        x = middle + CELL * (place - max(rows) / 2)
        if first_lit <= place < first_lit + picks:
            drawing.box(x, y, CELL, CELL, GLOW)
        if place < growing:
            drawing.art(CROPS[row], x + 1, y + 1, CELL - 2)
        elif position.planting:
            drawing.art("hole", x + 1, y + 1, CELL - 2)
        else:
            drawing.art(CROPS[row], x + 1, y + 1, CELL - 2, faint=True)


def _pieces(drawing: Drawing, position: Position, top: float) -> None:
    on, count = position.winter, position.rules.winter_pieces
    token, colour = ("leaf", GLOW) if position.planting else ("snowflake", FROST)
    places, step = count if count <= MOST_PIECES else 1, 24
    for place in range(places):
        drawing.box(place * step, top, step - 2, step - 2, colour if place < on else TINT, LINE)
        drawing.art(token, place * step + 2, top + 2, step - 6, faint=place >= on)
    drawing.text(f"{number(on)} / {number(count)}", places * step + 4, top + 16, 12, bold=True)


def _face(drawing: Drawing, rules: Rules, name: str, x: float, y: float, size: int) -> None:
    drawing.art(face_picture(name, rules.effects[name]), x, y, size)
    for mark, left in zip(face_marks(name, rules.effects[name]), (0, size - 19), strict=True):
        if mark:
            drawing.box(x + left, y + size - 14, 19, 14, INK)
            drawing.text(mark, x + left + 9.5, y + size - 3, 11, CARD, anchor="middle", bold=True)


def _rolls(drawing: Drawing, turns: Sequence[Turn]) -> None:
    """Each turn's roll, in order; of a long game, the last few lines."""
    across, top = drawing.width // ROLL, drawing.height + 4
    skipped = len(turns) > across * ROLL_LINES
    if skipped:
        drawing.text("…", 2, top + 12)
    for at, turn in enumerate(turns[skipped - across * ROLL_LINES :], skipped):
        line, place = divmod(at, across)
        usual = {ANY: "star", WINTER: "leaf" if turn.before.planting else "snowflake"}
        name = turn.roll if turn.roll in CROPS else usual.get(turn.roll)
        own = face_picture(turn.roll, turn.before.rules.effects[turn.roll])
        drawing.art(name or own, place * ROLL, top + line * ROLL, ROLL - 1)
