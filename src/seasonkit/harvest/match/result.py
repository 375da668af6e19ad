"""How a finished game came out, and the short code by which a student reads that out."""

import re
import secrets
from dataclasses import asdict, dataclass, replace
from typing import Any

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _
from seasonkit.harvest.rules import (
    STANDARD,
    Rules,
    dump_rules,
    load_rules,
    overrides_the_engine,
    usual_die,
)

# No I, L, O or U, which are misread. A prime count lets one check letter catch any one wrong
# letter, and any two that are swapped.
LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXY"
ID_LENGTH = 5
MOST_PER_CROP = 10  # what a board can draw, and so what a code must hold
MOST_WINTER_PIECES = 20
GUIDED = ("own_first", "together")  # the ways of playing that say which garden to pick from

# Each number that a code holds, with its count of values and its usual value. A usual value is
# stored as 0 and the rarely changed ones come last, so that most codes are eight letters long.
_FIELDS = {
    "missed": (161, 0),
    "helping": (2, 1),
    "gardens": (5, STANDARD.gardens),
    "per_crop": (MOST_PER_CROP + 1, STANDARD.rows[0]),
    "winter_pieces": (MOST_WINTER_PIECES + 1, STANDARD.winter_pieces),
    "players": (5, 0),
    "planting": (2, 0),
    "unplanted": (161, 0),
    "finish_bonus": (2, 1),
    "snowflake_helps": (2, 1),
    "crops": (5, STANDARD.crops),
}
# After this mark comes a guided way, and then any deal that is not the game's own.
_MORE, _WAY_LETTERS = "Z", {"": "0", "own_first": "1", "together": "2"}
_CODE = re.compile(r"(#{5})(#{2,10})(?:Z([012])(#{5})?)?#".replace("#", f"[{LETTERS}]"))


def new_id() -> str:
    return "".join(secrets.choice(LETTERS) for _letter in range(ID_LENGTH))


def is_id(text: object) -> bool:
    return isinstance(text, str) and len(text) == ID_LENGTH and set(text) <= set(LETTERS)


def plain(rules: Rules) -> Rules:
    """The same rules, always spelled one way: one player a garden is `players=None`."""
    if type(rules) is not Rules and not overrides_the_engine(rules):  # its die becomes `faces`
        rules = replace(load_rules(dump_rules(rules)), after_turn=rules.after_turn)
    spelling: dict[str, Any] = {}
    if rules.players == rules.gardens:
        spelling["players"] = None
    if rules.faces == usual_die(rules.crops):
        spelling["faces"] = None
    if isinstance(rules.per_crop, tuple) and len(set(rules.rows)) == 1:
        spelling["per_crop"] = rules.rows[0]
    return replace(rules, **spelling) if spelling else rules


@dataclass(frozen=True)
class Result:
    id: str
    rules: Rules
    helping: bool
    picked: int
    planted: int
    deal: str = ""  # its own id, unless other games may have had these dice
    way: str = ""  # one of GUIDED, if the board saw to that

    def __post_init__(self) -> None:
        object.__setattr__(self, "deal", self.deal or self.id)

    @property
    def won(self) -> bool:
        return self.picked == self.planted > 0

    def code(self) -> str:
        """Empty for an invented game, whose die would not fit in a code."""
        if self.rules.invented:
            return ""
        values = asdict(plain(self.rules)) | {
            "missed": self.planted - self.picked,
            "unplanted": self.rules.vegetables - self.planted,
            "helping": self.helping,
        }
        packed = 0
        for name, (count, usual) in reversed(_FIELDS.items()):
            packed = packed * count + ((values[name] or 0) - usual) % count
        code = self.id
        while packed or len(code) < ID_LENGTH + 2:
            packed, digit = divmod(packed, len(LETTERS))
            code += LETTERS[digit]
        if (deal := "" if self.deal == self.id else self.deal) or self.way:
            code += _MORE + _WAY_LETTERS[self.way] + deal
        code += _check_letter(code)
        return "-".join(code[start : start + 4] for start in range(0, len(code), 4))


def read_code(typed: str) -> Result:
    """The result behind a code, typed in any case, with or without its dashes."""
    code = "".join(filter(str.isalnum, typed.upper())).translate(str.maketrans("OIL", "011"))
    problem = Refusal(
        _("The code “{code}” has a slip in it. Ask for it again, letter by letter.").format(
            code=typed.strip()[:40]
        )
    )
    parts = _CODE.fullmatch(code)
    if not parts or _check_letter(code[:-1]) != code[-1]:
        raise problem
    game_id, digits, way_letter, deal = parts.groups()
    way = next((way for way, letter in _WAY_LETTERS.items() if letter == way_letter), "")
    packed = sum(LETTERS.index(digit) * len(LETTERS) ** at for at, digit in enumerate(digits))
    values: dict[str, Any] = {}
    for name, (count, usual) in _FIELDS.items():
        packed, stored = divmod(packed, count)
        values[name] = (stored + usual) % count
    missed, unplanted, helping = (values.pop(name) for name in ("missed", "unplanted", "helping"))
    values["players"] = values["players"] or None
    try:
        rules = Rules(**values)
    except ValueError:
        raise problem from None
    planted = rules.vegetables - unplanted
    if packed or missed > planted or (unplanted and not rules.planting):
        raise problem
    return Result(game_id, rules, bool(helping), planted - missed, planted, deal or "", way)


def _check_letter(code: str) -> str:
    # Counting the length in catches most codes with a letter dropped, too.
    values = map((LETTERS + _MORE).index, code)
    total = sum(place * value for place, value in enumerate(values, start=2))
    return LETTERS[(total + len(code)) % len(LETTERS)]
