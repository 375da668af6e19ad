"""The card game in three pictures. They use no real card, so they give away no months."""

from seasonkit.cards.screens import faces
from seasonkit.core.i18n import N_, _
from seasonkit.core.screens.html import Child, Html, action, button, sprite, tag

_STEPS = {
    N_("Ask"): N_("Ask someone for a type of card. If they have none, you draw one."),
    N_("Match"): N_("Lay two cards that share a month. The most right pairs wins."),
    N_("Call out"): N_("See a wrong pair? Before you ask, fix it with your card and take it."),
}


def guide() -> Html:
    """The three steps in small, for the first turn."""
    pictures = (
        (sprite("card-back"), "?"),
        (sprite("fruit"), sprite("seasons")),
        (faces.mark(False), faces.mark(True)),
    )
    steps = (
        tag("li", tag("span", drawn, aria_hidden="true"), _(title))
        for drawn, title in zip(pictures, _STEPS, strict=True)
    )
    return tag("ol.guide", steps, aria_label=_("How to play"))


def help_dialog() -> Html:
    steps = (
        tag(
            "li",
            tag("div.example", drawn, aria_hidden="true"),
            tag("h3", _(title)),
            tag("p", _(how)),
        )
        for drawn, (title, how) in zip(_examples(), _STEPS.items(), strict=True)
    )
    back = button(
        action("dialog", None), _("Back to the game"), look="sk-button.sk-go", data_focus=True
    )
    heading = tag("h2", _("How to play"))
    return tag("div.sk-dialog", heading, tag("ol.sk-steps", steps), tag("div.sk-buttons", back))


def _examples() -> list[Child]:
    fruit, vegetable, season = map(faces.kind_tile, ("fruit", "vegetable", "season"))
    ripe, summer = frozenset({7, 8, 9, 10}), frozenset({6, 7, 8})
    strips = [faces.month_strip(months, ripe & summer) for months in (ripe, summer)]
    wrong, right = (tag("div.arrow", faces.mark(verdict)) for verdict in (False, True))
    return [
        faces.fitted([faces.tile("player.seat0", sprite("fox"), _("Fox")), faces.wish("fruit")]),
        [faces.fitted([fruit, season]), strips],
        [faces.fitted([vegetable, season, wrong]), faces.fitted([fruit, season, right])],
    ]
