"""The harvest game's gardens, tokens, scenes and die."""

from seasonkit.core.i18n import _
from seasonkit.core.i18n.players import animal, player_name
from seasonkit.core.paper.document import Box, Document
from seasonkit.harvest.paper import dice
from seasonkit.harvest.rules import CROPS, STANDARD

TOKEN = 24
SCENE_PIECE = 52


def harvest_pieces(paper: str) -> Document:
    """All that one table needs for the harvest game."""
    document = Document(paper, _("Harvest game: pieces for one table"))
    for first in range(0, STANDARD.gardens, 2):
        note = _("Cut along the dashed lines. Put a vegetable on each hole.")
        page = document.start_page("basket", note, _("Harvest game: gardens"))
        for player, box in enumerate(document.cut_grid(page.centred(184, 226), 1, 2), first):
            _garden(document, box.inset(4), player)
    _tokens(document)
    note = _("Keep the fall scene whole. Cut out the six Winter pieces that will cover it.")
    page = document.start_page("snowflake", note, _("Harvest game: fall and Winter"))
    _scenes(document, page, "scene-fall", "scene-winter")
    _die(document)
    return document


def planting_pieces(paper: str) -> Document:
    """What the planting game adds to the harvest game's pieces."""
    document = Document(paper, _("Planting game: spring and Fall"))
    note = _("Keep the spring scene whole. Cut out the six Fall pieces that will cover it.")
    _scenes(document, document.start_page("spring", note), "scene-spring", "scene-fall")
    return document


def _garden(document: Document, box: Box, player: int) -> None:
    bed = box._replace(w=(STANDARD.rows[0] + 1) * (TOKEN + 2))
    document.frame(bed, 0.8, radius=4)
    for crop, row in zip(CROPS, bed.cells(1, len(CROPS)), strict=True):
        sign, *holes = row.cells(STANDARD.rows[0] + 1)
        document.picture(crop, sign.centred(13, 13))
        for hole in holes:
            document.picture("hole", hole.centred(TOKEN - 5, TOKEN - 5))
        if row.y > bed.y:
            document.stroke(row.x, row.y, row.right, row.y)
    document.stroke(bed.x + TOKEN, bed.y, bed.x + TOKEN, bed.bottom)
    side = Box(bed.right + 4, box.y, box.w - bed.w - 4, box.h)
    face, name = side.band(0, 30).cells(2)
    document.picture(animal(player), face)
    document.label(player_name(player), name, 20, bold=True)
    document.picture("basket", side.band(33, 63))
    document.label(_("Picked vegetables go here."), side.band(96, 9), 11)


def _tokens(document: Document) -> None:
    note = _("Cut along the dashed lines. Each garden gets three of each vegetable.")
    page = document.start_page("carrot", note, _("Harvest game: vegetables"))
    crops = [crop for crop in CROPS for _each in range(STANDARD.gardens * STANDARD.rows[0])]
    columns, rows = 6, len(crops) // 6
    boxes = document.cut_grid(page.centred(columns * TOKEN, rows * TOKEN), columns, rows)
    for crop, box in zip(crops, boxes, strict=True):
        document.picture(crop, box.inset(2))


def _scenes(document: Document, page: Box, board: str, cover: str) -> None:
    upper, lower = (half.centred(3 * SCENE_PIECE, 2 * SCENE_PIECE) for half in page.cells(1, 2))
    document.picture(board, upper)
    document.grid(upper, 3, 2)
    document.frame(upper, 0.8)
    document.picture(cover, lower)
    with document.local_context(draw_color=255, line_width=1.2):  # dashes must show on a dark sky
        for piece in lower.cells(3, 2):
            document.rect(*piece)
    document.cut_grid(lower, 3, 2)


def _die(document: Document) -> None:
    note = _("Cut along the dashed lines, fold along the solid ones, glue the grey tabs inside.")
    page = document.start_page("die-any", note, _("Harvest game: the die"))
    dice.net(document, page, 6, lambda n, box: document.picture(f"die-{STANDARD.die[n - 1]}", box))
    _die_key(document, page.band(page.h - 48, 46).centred(180, 46))


def _die_key(document: Document, box: Box) -> None:
    document.cut_grid(box, 1, 1)
    document.label(_("Or roll an ordinary die, and use this key"), box.band(1, 8), 12, bold=True)
    for number, cell in enumerate(box.band(10, 34).inset(2).cells(len(STANDARD.die)), 1):
        _pips(document, cell.band(-1, 11).centred(11, 11), number)
        document.picture(f"die-{STANDARD.die[number - 1]}", cell.band(11.5, 20))
        document.label(str(number), Box(cell.x + 1, cell.y - 1, 7, 11), 14, bold=True)


def _pips(document: Document, face: Box, number: int) -> None:
    """An ordinary die's face, for children who match dots before they read numbers."""
    spots = face.inset(1).cells(3, 3)
    pairs = [(2, 6), (0, 8), (3, 5)][: number // 2]
    document.frame(face, radius=2)
    for index in [index for pair in pairs for index in pair] + [4] * (number % 2):
        with document.local_context(fill_color=0):
            document.ellipse(*spots[index].centred(2, 2), style="F")
