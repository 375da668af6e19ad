"""A table of choices, and how it is written in a handed-in file.

Version 1 has a byte for each combination of these, counting as on an odometer, the last fastest:

    what the roll picks   tomato, pea, carrot, corn, any: those that the die has
    each garden's rows    from 0 left to full: garden 0's tomatoes, its peas, and so on
    the player            from 0
    Winter's pieces       from 0 to one short of the end

The byte is 4 × garden + crop, or 16 for a pass, or 17 where the game asks for no choice.
The bytes are compressed with zlib, and written in base64 after "1:".
"""

import base64
import json
import zlib
from math import prod

import numpy as np

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _
from seasonkit.harvest.faces import ANY, CROPS
from seasonkit.harvest.odds.dice import Array
from seasonkit.harvest.position import PASS, Move, Pass, Position
from seasonkit.harvest.rules import Rules

VERSION = 1
PICKS: tuple[Move | Pass, ...] = (*(Move(g, crop) for g in range(4) for crop in CROPS), PASS)
BYTES = {pick: byte for byte, pick in enumerate(PICKS)}
NO_CHOICE = len(PICKS)


def position_count(rules: Rules) -> int:
    boards: int = prod(row + 1 for row in rules.rows) ** rules.gardens
    return boards * rules.seats * rules.winter_pieces


def wanted_by_die(rules: Rules) -> list[str]:
    """A face with several picks wants any crop, as the star does."""
    wanted = {face.crop for face in rules.die_effects if face.picks}
    return [crop for crop in (*CROPS, ANY) if crop in wanted]


def blank_table(rules: Rules) -> Array:
    return np.full(len(wanted_by_die(rules)) * position_count(rules), NO_CHOICE, np.uint8)


def place_of(position: Position) -> int:
    """Among the choices for one roll."""
    rules, place = position.rules, 0
    for garden in position.gardens:
        for left, row in zip(garden, rules.full_garden, strict=True):
            place = place * (row + 1) + left
    return (place * rules.seats + position.player) * rules.winter_pieces + position.winter


def game_text(rules: Rules) -> str:
    """Which game a table is for. It is only ever compared: no rule is taken from a file."""
    game = {"gardens": rules.gardens, "players": rules.seats, "rows": rules.rows}
    switches = {"finish_bonus": rules.finish_bonus, "snowflake_helps": rules.snowflake_helps}
    faces = sorted(
        [face.crop, face.picks, face.winter, face.snowflake] for face in rules.die_effects
    )
    more = {"winter_pieces": rules.winter_pieces, "after_turn": bool(rules.after_turn)}
    return json.dumps(game | switches | more | {"faces": faces}, sort_keys=True)


def dump_table(table: Array) -> str:
    return f"{VERSION}:{base64.b64encode(zlib.compress(table.tobytes(), 9)).decode()}"


def load_table(text: str, rules: Rules) -> Array:
    """Of the right size for these rules. Whether its choices are legal is yet to be checked."""
    version, _colon, packed = text.partition(":")
    if version.isdecimal() and len(version) < 4 and int(version) > VERSION:
        raise Refusal(_("A newer Seasonkit made this file. Update Seasonkit to open it."))
    size, unpacker = len(blank_table(rules)), zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.b64decode(packed, validate=True), size + 1)
    except (ValueError, zlib.error):
        data = b""
    if version != str(VERSION) or len(data) != size or not unpacker.eof:
        raise Refusal(_("Its table of choices is damaged. Ask for it to be handed in again."))
    return np.frombuffer(data, np.uint8)
