"""An invented game on three pages: its rules, its die, and a board that needs only counters."""

import re
from collections import Counter
from math import ceil

from seasonkit.core.i18n import _, language, listed, ngettext
from seasonkit.core.i18n.players import animal, player_name
from seasonkit.core.paper.document import Box, Document
from seasonkit.core.spelling import fold
from seasonkit.harvest.faces import CROPS, WINTER
from seasonkit.harvest.match import wording as says
from seasonkit.harvest.match.invention import Invention
from seasonkit.harvest.match.real_die import die_key, sides_needed, spans
from seasonkit.harvest.paper import dice
from seasonkit.harvest.rules import Rules
from seasonkit.harvest.screens.face_pictures import face_marks, face_picture


def file_name(invention: Invention) -> str:
    words = "-".join(re.findall("[a-z0-9]+", fold(invention.name))) or "my-game"
    return f"{words}.pdf" if language() == "en" else f"{words}-{language()}.pdf"


def invented_game(paper: str, invention: Invention, way: str = "") -> Document:
    """`way` is how its inventor means it to be played, if that is known."""
    credit = _("After Harvest Time by Family Pastimes. Seasonkit is not affiliated with them.")
    document = Document(paper, invention.name or _("My game"), credit)
    _rules(document, invention.rules, way)
    _die(document, invention.rules)
    _board(document, invention.rules)
    return document


def _face(document: Document, rules: Rules, name: str, box: Box) -> None:
    """A face's picture, with its numbers in the lower corners."""
    face, size = rules.effects[name], min(box.w, box.h)
    box = box.centred(size, size)
    document.picture(face_picture(name, face), box)
    for mark, left, width in zip(face_marks(name, face), (0, 0.54), (0.34, 0.46), strict=True):
        if mark:
            corner = Box(box.x + left * size, box.y + 0.67 * size, width * size, 0.33 * size)
            with document.local_context(fill_color=255, line_width=0.3):
                document.rect(*corner, "DF", round_corners=True, corner_radius=0.15 * size)
            document.label(mark, corner, 0.75 * size, bold=True)


def _rules(document: Document, rules: Rules, way: str) -> None:
    page = document.start_page("basket", _("How to play"))
    key = die_key(rules)
    columns = 1 if len(key) <= 6 else 2
    rows = ceil(len(key) / columns)
    faces = min(20 * rows, 130)
    told = [_set_up(rules), _helping(rules, way), _the_end(rules)]
    share = min((page.h - faces - 20) / sum(len(text) + 120 for _heading, text in told), 0.1)

    def section(top: float, heading: str, text: str, height: float) -> float:
        box = page.band(top, height)
        if top:
            document.stroke(box.x, box.y, box.right, box.y)
        document.label(heading, box._replace(w=30), 13, bold=True, align="L")
        document.label(text, Box(box.x + 32, box.y + 1, box.w - 32, height - 2), 12, align="L")
        return top + height

    top = section(0, *told[0], share * (len(told[0][1]) + 120))
    turn = _("Roll your die, or one with {sides} sides, and do what it shows.")
    again = [_("If none of that vegetable is left, roll again.")] * bool(key.keys() & CROPS)
    spare = [_("Other numbers: roll again.")] * (len(rules.die) < sides_needed(rules))
    sentences = turn.format(sides=sides_needed(rules)), *spare, *again
    top = section(top, _("Your turn"), " ".join(sentences), 18)
    for (name, numbers), cell in zip(
        key.items(), page.band(top, faces).cells(columns, rows), strict=False
    ):
        document.label(spans(numbers), cell._replace(w=14), 12, bold=True)
        _face(document, rules, name, Box(cell.x + 14, cell.y + 0.7, cell.h, cell.h - 1.4))
        words = Box(cell.x + 16 + cell.h, cell.y, cell.w - 17 - cell.h, cell.h)
        document.label(says.face(name), words.band(0.5, 0.38 * cell.h), 12, bold=True, align="L")
        does = says.what_it_does(rules.effects[name])
        document.label(does, words.band(0.4 * cell.h, 0.56 * cell.h), 11, align="L")
    top += faces + 2
    for heading, text in told[1:]:
        top = section(top, heading, text, share * (len(text) + 120))


def _set_up(rules: Rules) -> tuple[str, str]:
    garden = listed([says.counted(crop, row) for crop, row in zip(CROPS, rules.rows, strict=False)])
    gardens = ngettext(
        "There is {count} garden, with {vegetables}.",
        "There are {count} gardens, each with {vegetables}.",
        rules.gardens,
    ).format(count=rules.gardens, vegetables=garden)
    counters = _(
        "Cover a vegetable with a counter when it is picked. Counters are Winter pieces too."
    )
    planting = _(
        "Plant first: play the same race to circle the vegetables, until all are planted or the "
        "last piece is on. Then take the pieces off, and harvest only what you planted."
    )
    sentences = _("You are all on one side."), gardens, counters, *[planting] * rules.planting
    return _("Set up"), " ".join(sentences)


def _helping(rules: Rules, way: str) -> tuple[str, str]:
    shared, helping = rules.seats > 1, way != "alone"
    in_play = {
        _("You may help in any garden."): shared and helping,
        _("Our plan: everyone finishes one garden, then the next."): shared and way == "together",
        _("Our plan: help only when nothing of yours fits."): shared and way == "own_first",
        _("This time, stay in your own garden."): shared and not helping,
        _("Pass only if nothing in your own garden fits."): shared,
        _("When a garden is done, a piece comes off."): rules.finish_bonus,
        _("Once yours is done, the snowflake takes a piece off."): rules.snowflake_helps
        and WINTER in rules.die,
        _("On a face that picks and moves pieces, pick first."): any(
            face.picks and face.winter for face in rules.die_effects
        ),
    }
    sentences = [rule for rule, told in in_play.items() if told]
    return _("Helping"), " ".join(sentences) or _("There are no helping rules in this game.")


def _the_end(rules: Rules) -> tuple[str, str]:
    return _("The end"), ngettext(
        "You all win the moment that every vegetable is picked. "
        "If {count} Winter piece is on before then, the game is over.",
        "You all win the moment that every vegetable is picked. "
        "If all {count} Winter pieces are on before then, the game is over.",
        rules.winter_pieces,
    ).format(count=rules.winter_pieces)


def printed_faces(rules: Rules) -> list[str]:
    """What goes on each side of the smallest solid that will do. "" is "roll again"."""
    sides = next(sides for sides in dice.SOLIDS if sides >= len(rules.die))
    faces = [*rules.die] * (sides // len(rules.die))
    return faces + [""] * (sides - len(faces))


def _die(document: Document, rules: Rules) -> None:
    note = _("Cut along the dashed lines, fold along the solid ones, glue the grey tabs inside.")
    page, faces = document.start_page("die-any", note), printed_faces(rules)

    def draw(number: int, box: Box) -> None:
        if name := faces[number - 1]:
            _face(document, rules, name, box)
        else:
            document.label(_("Roll again"), box, 0.55 * box.w + 2)

    dice.net(document, page.band(0, 178), len(faces), draw)
    below = page.band(182, page.h - 182)
    document.label(_("Check your die. It should have:"), below.band(0, 8), 12, bold=True)
    counts = Counter(filter(None, faces))
    cells = below.band(9, 40).centred(19 * min(len(counts), 10), 40).cells(min(len(counts), 10), 2)
    for (name, times), cell in zip(counts.items(), cells, strict=False):
        _face(document, rules, name, cell.band(0, 14))
        document.label(f"× {times}", cell.band(14, 5), 11)


def _board(document: Document, rules: Rules) -> None:
    page = document.start_page("carrot", _("Cover each vegetable that is picked."))
    across = min(rules.winter_pieces, 10)
    rows = ceil(rules.winter_pieces / across)
    document.label(_("Winter pieces"), page.band(0, 7), 12, bold=True)
    places = page.band(8, 18 * rows).centred(18 * across, 18 * rows).cells(across, rows)
    for place in places[: rules.winter_pieces]:
        document.frame(place.inset(0.6), radius=2)
        document.picture("snowflake", place.inset(4))

    room = page.band(12 + 18 * rows, page.h - 12 - 18 * rows)
    columns = 2 if rules.gardens > 2 else 1
    plots = room.cells(columns, ceil(rules.gardens / columns))
    for garden, plot in enumerate(plots[: rules.gardens]):
        plot, owner = plot.inset(2), rules.owner(garden)
        document.frame(plot, 0.8, radius=4)
        document.picture(animal(owner), Box(plot.x + 2, plot.y + 1, 11, 11))
        name = Box(plot.x + 15, plot.y + 1, plot.w - 15, 11)
        document.label(player_name(owner), name, 13, bold=True, align="L")
        bed = plot.band(12, plot.h - 12).inset(2)
        size = min(bed.w / max(rules.rows), bed.h / rules.crops, 30)
        lines = bed.centred(size * max(rules.rows), size * rules.crops).cells(1, rules.crops)
        for crop, count, line in zip(CROPS, rules.rows, lines, strict=False):
            for spot in line.cells(max(rules.rows))[:count]:
                document.picture(crop, spot.inset(0.06 * size))
