"""Draws the workshop's bench: the die, the faces to add, the gardens, and a face of one's own."""

from typing import NamedTuple

from seasonkit.core.i18n import N_, _, ngettext
from seasonkit.core.i18n.players import LONGEST_NAME
from seasonkit.core.screens.aloud import OWN_WORDS
from seasonkit.core.screens.html import (
    Child,
    Html,
    action,
    button,
    menu,
    sprite,
    tag,
    text_box,
    tick_box,
)
from seasonkit.core.screens.toolbar import icon
from seasonkit.harvest.faces import (
    CROPS,
    LONGEST_FACE_NAME,
    MOST_FACES,
    MOST_PICKS,
    MOST_PIECES,
    Effect,
    Face,
    effect_of,
    face_name,
)
from seasonkit.harvest.match import wording as says
from seasonkit.harvest.match.blueprint import Blueprint
from seasonkit.harvest.match.settings import OPTIONS
from seasonkit.harvest.screens.faces import face_sprite

WAYS = {
    "together": N_("One garden at a time"),
    "own_first": N_("Our own garden first"),
    "alone": N_("With no helping"),
}
_GO = "sk-button.sk-go"


class NewFace(NamedTuple):
    """A face that is being made."""

    name: str = ""
    picks: int = 1
    winter: int = 0

    @property
    def effect(self) -> Effect:
        return Effect(self.picks, self.winter)

    def nudged(self, what: str, step: int) -> "NewFace":
        if what == "picks":
            return self._replace(picks=min(max(self.picks + step, 0), MOST_PICKS))
        return self._replace(winter=min(max(self.winter + step, -MOST_PIECES), MOST_PIECES))


def face_count(blueprint: Blueprint) -> str:
    count = len(blueprint.faces)
    sentence = ngettext("Your die has {count} face.", "Your die has {count} faces.", count)
    return sentence.format(count=count)


def counted(blueprint: Blueprint) -> dict[str, str]:
    """Everything that has a + and a − button, with its label."""
    rows = {crop: says.face(crop) for crop in CROPS[: blueprint.table.crops]}
    return rows | {name: _(OPTIONS[name].label) for name in ("gardens", "winter_pieces")}


def bench(blueprint: Blueprint, *, can_undo: bool) -> Html:
    ready = blueprint.invention is not None
    trouble = (
        _("That game could go on for ever. Add a face that picks, or one that brings Winter.")
        if blueprint.faces
        else _("Tap some faces to make your die.")
    )
    buttons = tag(
        "div.sk-buttons",
        button(action("take_back"), icon("undo"), _("Undo"), disabled=not can_undo),
        button(action("start_over"), icon("again"), _("Start over")),
        button(action("workshop_step", "predict"), _("Is it fair?"), icon("next"), look=_GO)
        if ready
        else tag("p.sk-trouble", trouble, role="status", data_aloud=OWN_WORDS),
    )
    columns = tag("div.sk-bench", _die(blueprint), _table(blueprint))
    return tag("div.sk-workshop-page", columns, buttons)


def _picture(face: str | Face) -> Html:
    return face_sprite(face_name(face), effect_of(face))


def _offer(face: str | Face) -> Html:
    name, does = says.face(face_name(face)), says.what_it_does(effect_of(face))
    return button(
        action("add_face", face_name(face)),
        _picture(face),
        tag("span", tag("b", name), " ", tag("small", does)),
        look="sk-button.sk-offered",
        aria_label=f"{name} {does}",
        data_always=True,
        data_counter=True,
    )


def _die(blueprint: Blueprint) -> Html:
    on_the_die = [
        button(
            action("drop_face", place),
            _picture(face),
            look="sk-slot",
            aria_label=_("Take off: {face}").format(face=says.face(face_name(face))),
        )
        for place, face in enumerate(blueprint.faces)
    ]
    # Every place is drawn, so that the faces below stay under a finger that is adding them.
    empty = [tag("span.sk-slot")] * (MOST_FACES - len(on_the_die))
    count = tag("h2", face_count(blueprint), tabindex=-1, data_focus=True)
    return tag(
        "section.sk-die-bench",
        tag(
            "div.sk-lead", count, " ", tag("p", _("Tap one to take it off.")), data_aloud=OWN_WORDS
        ),
        tag("div.sk-tray", on_the_die, empty),
        tag(
            "div.sk-lead",
            tag("h2", _("Tap a face to add it."), data_aloud=OWN_WORDS),
            button(action("face_maker", 1), icon("fresh"), _("Make your own face")),
        ),
        tag("div.sk-offers", map(_offer, blueprint.on_offer)),
    )


def _table(blueprint: Blueprint) -> Html:
    table, rows = blueprint.table, []
    for what, label in counted(blueprint).items():
        count, most = blueprint.count(what)
        shown: Child = tag("span.sk-planted", [sprite(what)] * count)
        if what not in CROPS:
            shown = tag("span", sprite("basket" if what == "gardens" else "snowflake"), " ", label)
        rows.append(_stepper(what, label, shown, count, range(1, most + 1)))
    switches = ("finish_bonus", "snowflake_helps", *["planting"] * table.planting)
    ways = {way: _(label) for way, label in WAYS.items()}
    return tag(
        "form.sk-table-bench",
        text_box(
            "name", _("Name"), blueprint.name, maxlength=LONGEST_NAME, placeholder=_("My game")
        ),
        rows,
        menu("way", _("We play"), ways, blueprint.way, disabled=table.seats == 1),
        [tick_box(name, _(OPTIONS[name].label), getattr(table, name)) for name in switches],
        data_live=action("describe"),
    )


def _stepper(what: str, label: str, shown: Child, count: int, allowed: range) -> Html:
    def nudge(step: int, sign: str, spoken: str) -> Html:
        return button(
            action("nudge", what, step),
            sign,
            aria_label=spoken.format(what=label),
            disabled=count + step not in allowed,
            data_always=True,
            data_counter=True,
        )

    figure = tag("b", str(count).replace("-", "\N{MINUS SIGN}"))
    fewer, more = nudge(-1, "\N{MINUS SIGN}", _("{what}: fewer")), nudge(1, "+", _("{what}: more"))
    return tag("div.sk-nudger", shown, fewer, figure, more, role="group", aria_label=label)


def face_maker(face: NewFace) -> Html:
    picks, pieces = _("Vegetables to pick"), _("Winter pieces")
    return tag(
        "form.sk-workshop-page.sk-face-maker",
        tag("h2", _("Make your own face"), data_aloud=OWN_WORDS),
        face_sprite("", face.effect),
        tag("p", says.what_it_does(face.effect), data_aloud=OWN_WORDS),
        text_box("face_name", _("Name"), face.name, maxlength=LONGEST_FACE_NAME, data_focus=True),
        _stepper("picks", picks, tag("span", picks), face.picks, range(MOST_PICKS + 1)),
        _stepper(
            "winter", pieces, tag("span", pieces), face.winter, range(-MOST_PIECES, MOST_PIECES + 1)
        ),
        tag(
            "div.sk-buttons",
            tag(f"button.{_GO}", _("Put it on the die"), type="submit"),
            button(action("face_maker", 0), _("Cancel")),
        ),
        data_do=action("make_face"),
        data_live=action("describe"),
    )
