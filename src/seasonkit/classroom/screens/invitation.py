"""How to get in: a QR code, a short address and a code; on a screen, and on cards to print."""

from functools import lru_cache

from seasonkit.classroom.roster import Student
from seasonkit.core.i18n import _
from seasonkit.core.screens.html import Html, picture, sprite, tag, text_box


@lru_cache(maxsize=64)
def _qr_image(url: str) -> str:
    import segno

    return segno.make_qr(url, error="m").svg_data_uri(omitsize=True, light="#fff")


def _spaced(code: str) -> str:
    half = len(code) // 2
    return f"{code[:half]} {code[half:]}"


def invitation(address: str, code: str) -> Html:
    """`address` ends in a slash."""
    return tag(
        "div.invitation",
        tag("img", src=_qr_image(address + code), alt=_("A QR code that leads to this class")),
        tag(
            "div",
            tag("p", _("Scan it, or go to")),
            tag("p.address", address.removeprefix("http://").removesuffix("/")),
            tag("p", _("and type")),
            tag("p.code", _spaced(code), translate="no"),
        ),
    )


def code_box(problem: str = "") -> Html:
    """A plain form, for a device that has only the short address."""
    box = text_box(
        "code", _("Code"), autocapitalize="characters", spellcheck="false", autofocus=True
    )
    poster = tag(
        "form.poster.code-box",
        tag("div.faces", map(sprite, ("fox", "basket", "owl"))),
        tag("h2", _("Type the code from the board, or from your card.")),
        problem and tag("p", problem, role="alert"),
        box,
        tag("button.sk-button.sk-go.big", _("Next"), type="submit"),
        action="./",
    )
    return tag("main.sk-page", tag("div.sk", tag("div.sk-stage.sk-poster", poster)))


def cards(address: str, students: list[Student]) -> Html:
    """A card is a student's key, and goes to her, so it has no real name on it."""
    each = (
        tag(
            "div.card",
            tag("h2", picture(student.animal), student.name),
            invitation(address, student.card),
        )
        for student in students
    )
    advice = _(
        "Print this page, and cut the cards apart. A card lets its holder in as that animal, on "
        "any device. If this computer’s address changes, the card’s code still works: type it at "
        "the new address."
    )
    return tag("main.sk-cards-to-print", tag("p", advice), tag("div.sheet", each))
