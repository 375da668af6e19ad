"""The picture for each face of a die. An invented face is drawn by what it does."""

from seasonkit.harvest.faces import USUAL_EFFECTS, WINTER, Effect

# By whether a face picks, and whether it puts pieces on (1) or takes them off (-1).
OWN_FACES = {
    (True, 0): "die-basket",
    (True, 1): "die-hurry",
    (True, -1): "die-picnic",
    (False, 0): "die-nap",
    (False, 1): "die-storm",
    (False, -1): "die-sun",
}
# A face that is named for the star or the snowflake, and does as much, looks like it.
_LOOKALIKES = {("★", Effect(picks=1)): "die-any", ("❄", Effect(winter=1)): "die-winter"}
DIE_PICTURES = (*(f"die-{face}" for face in (*USUAL_EFFECTS, "fall", "blank")), *OWN_FACES.values())


def face_picture(name: str, face: Effect, planting: bool = False) -> str:
    if name not in USUAL_EFFECTS:
        own = OWN_FACES[face.picks > 0, (face.winter > 0) - (face.winter < 0)]
        return _LOOKALIKES.get((name, face), own)
    return "die-fall" if planting and name == WINTER else f"die-{name}"


def face_marks(name: str, face: Effect) -> tuple[str, str]:
    """For an invented face's two lower corners: its picks and its pieces, such as "2" and "+1"."""
    if name in USUAL_EFFECTS or (name, face) in _LOOKALIKES:
        return "", ""
    pieces = f"{face.winter:+}".replace("-", "\N{MINUS SIGN}")
    return str(face.picks or ""), pieces if face.winter else ""
