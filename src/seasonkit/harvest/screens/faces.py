"""Draws the faces of a die, and says what each does."""

from collections import Counter
from typing import Any

from seasonkit.core.screens.html import Html, sprite, tag
from seasonkit.harvest.faces import Effect
from seasonkit.harvest.match import wording as says
from seasonkit.harvest.rules import Rules
from seasonkit.harvest.screens.face_pictures import face_marks, face_picture


def face_sprite(name: str, face: Effect, planting: bool = False, **attributes: Any) -> Html:
    picture, marks = face_picture(name, face, planting), face_marks(name, face)
    if not any(marks):
        return sprite(picture, **attributes)
    corners = (
        (
            tag("rect", x=left, y=66, width=width, height=33, rx=16),
            tag("text", mark, x=left + width // 2, y=92),
        )
        for mark, left, width in zip(marks, (1, 53), (34, 46), strict=True)
        if mark
    )
    drawn = tag("svg", corners, viewBox="0 0 100 100", aria_hidden="true")
    return tag(f"i.sk-sprite.sk-own-face.sk-art-{picture}", drawn, **attributes)


def whole_die(rules: Rules, planting: bool = False) -> Html:
    """Every face in a row, small."""
    faces = (face_sprite(name, rules.effects[name], planting) for name in rules.die)
    return tag("span.sk-whole-die", faces, role="img", aria_label=says.die_in_words(rules))


def what_faces_do(rules: Rules, planting: bool) -> Html:
    rows = (
        tag(
            "li",
            face_sprite(name, rules.effects[name], planting),
            tag(
                "span",
                tag("b", says.face(name, planting), times > 1 and f" × {times}"),
                " ",
                says.what_it_does(rules.effects[name], planting),
            ),
        )
        for name, times in Counter(rules.die).items()
    )
    return tag("ul.sk-face-list", rows)
