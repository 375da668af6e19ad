"""The faces of the die, and what each one does. Every simulator and solver reads them from here."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final, NamedTuple

from seasonkit.core.errors import Refusal, whole_number
from seasonkit.core.screen_words import word_to_type

CROPS = ("tomato", "pea", "carrot", "corn")
ANY = "any"  # the star
WINTER = "winter"  # the snowflake; it brings Fall in the planting game
PASS: Final = "pass"

MOST_FACES = 20  # the biggest die that a classroom is likely to own
MOST_PICKS = 5
MOST_PIECES = 5  # that one face puts on, or takes off
LONGEST_FACE_NAME = 20


@dataclass(frozen=True)
class Face:
    """A face of your own for the die. With no picks and no pieces, it is a missed turn.

    name: what a game's steps record.
    picks: how many vegetables of any kind the player picks, one at a time; 0 to 5.
    winter: how many Winter pieces then go on, or come off if it is negative; -5 to 5.
    """

    name: str
    picks: int = 0
    winter: int = 0

    def __post_init__(self) -> None:
        name = " ".join(self.name.split()) if isinstance(self.name, str) else ""
        name = unicodedata.normalize("NFC", name)  # as it will come back from a spreadsheet
        if not (0 < len(name) <= LONGEST_FACE_NAME and name.isprintable()):
            raise Refusal(
                f'A face\'s name must be 1 to {LONGEST_FACE_NAME} letters, such as "basket", '
                f"not {self.name!r:.60}."
            )
        if name in (*CROPS, ANY, WINTER, PASS):
            raise Refusal(f"The game already uses the name {name!r}. Give this face another.")
        vars(self).update(
            name=name,
            picks=whole_number("A face's picks", self.picks, 0, MOST_PICKS),
            winter=whole_number("A face's winter", self.winter, -MOST_PIECES, MOST_PIECES),
        )


class Effect(NamedTuple):
    """What a roll does, or what is left of that: some picks, and then some Winter pieces."""

    picks: int = 0
    winter: int = 0
    crop: str = ANY  # what may be picked
    snowflake: bool = False  # helping rule 3 turns this one round

    def less(self, picks: int = 1) -> "Effect":
        """What is left of it after so many picks."""
        return Effect(self.picks - picks, self.winter)


NOTHING = Effect()
USUAL_EFFECTS = {
    **{crop: Effect(picks=1, crop=crop) for crop in (*CROPS, ANY)},
    WINTER: Effect(winter=1, snowflake=True),
}


def face_name(face: str | Face) -> str:
    return face.name if isinstance(face, Face) else face


def effect_of(face: str | Face) -> Effect:
    return Effect(face.picks, face.winter) if isinstance(face, Face) else USUAL_EFFECTS[face]


def checked_faces(faces: object, crops: int) -> tuple[str | Face, ...]:
    """A die as a tuple, or a ValueError that names the face at fault."""
    if isinstance(faces, str | dict | set | frozenset) or not isinstance(faces, Iterable):
        raise Refusal(f'faces must be a list like ["pea", "any", "winter"], not {faces!r:.60}.')
    die = tuple(faces)
    if not 1 <= len(die) <= MOST_FACES:
        raise Refusal(f"faces must list from 1 to {MOST_FACES} faces, not {len(die)}.")
    usual, named = (*CROPS[:crops], ANY, WINTER), dict[str, Face]()
    for face in die:
        if isinstance(face, Face):
            if named.setdefault(face.name, face) != face:
                raise Refusal(f"Two different faces are called {face.name!r}. Rename one.")
        elif not isinstance(face, str) or face not in (*CROPS, ANY, WINTER):
            raise Refusal(
                f"faces cannot hold {face!r:.60}. Use {', '.join(map(repr, usual))}, "
                'or make a face, such as harvest.Face("storm", winter=2).'
                + word_to_type(face, usual)
            )
        elif face not in usual:
            raise Refusal(
                f"faces has {face!r}, but with crops={crops} no garden grows it. "
                f"Leave it out, or use crops={CROPS.index(face) + 1}."
            )
    return tuple(face if isinstance(face, Face) else str(face) for face in die)
