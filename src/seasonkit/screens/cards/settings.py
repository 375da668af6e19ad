"""Who plays the card game and by which rules."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import Any

from seasonkit.cards.computer import LEVELS
from seasonkit.cards.deck import build_deck, kindless_note
from seasonkit.cards.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from seasonkit.errors import switch, whole_number
from seasonkit.i18n import _
from seasonkit.i18n import cards as sentences
from seasonkit.i18n.players import LONGEST_NAME, animal, player_name, tidy_name
from seasonkit.matches.cards.match import Match, Seat
from seasonkit.produce.calendar import Calendar
from seasonkit.screens.core.html import (
    Html,
    action,
    button,
    menu,
    sprite,
    tag,
    text_box,
    tick_box,
)


@dataclass(frozen=True)
class Settings:
    names: tuple[str, ...]  # one for each person; empty for an animal's name
    computers: int
    level: str
    whole_class: bool
    market_month: bool
    fresh_from_field: bool

    @classmethod
    def checked(
        cls,
        players: int | Iterable[str],
        computers: int | None,
        level: str,
        whole_class: bool,
        *house_rules: bool,
    ) -> "Settings":
        if isinstance(players, Iterable):
            names = tuple(map(tidy_name, [players] if isinstance(players, str) else players))
        else:
            names = ("",) * whole_number("players", players, 1, MOST_PLAYERS)
        room = _room_for_computers(whole_number("players", len(names), 1, MOST_PLAYERS))
        computers = room[0] if computers is None else computers
        computers = whole_number("With these players, computers", computers, room[0], room[-1])
        if level not in list(LEVELS):
            raise ValueError(f"level must be one of {', '.join(LEVELS)}, not {level!r}.")
        if switch("whole_class", whole_class) and len(names) > 1:
            raise ValueError("The whole class plays one hand, so leave out players.")
        return cls(names, computers, level, bool(whole_class), *house_rules)

    @classmethod
    def of(cls, match: Match) -> "Settings":
        levels, rules = [seat.level for seat in match.seats if seat.level], match.game.rules
        names = tuple(match.seats[person].name for person in match.people)
        house_rules = rules.market_month, rules.fresh_from_field
        return cls(names, len(levels), [*levels, *LEVELS][0], match.whole_class, *house_rules)

    def with_fields(self, fields: dict[str, Any]) -> "Settings":
        """As the form now stands. A control that is switched off keeps a legal value."""
        whole_class = fields["whole_class"]
        people = 1 if whole_class else int(fields["people"])
        room = _room_for_computers(people)
        computers = int(fields["computers"])
        if people > 1 and len(self.names) == computers == 1:
            computers = 0  # the computer was there only because one cannot play alone
        return self.checked(
            [fields.get(f"name{person}", "") for person in range(people)],
            min(max(computers, room[0]), room[-1]),
            fields["level"],
            whole_class,
            fields["market_month"],
            fields.get("fresh_from_field", False),
        )

    def deal(self, calendar: Calendar, rng: Random) -> Match:
        seats = (*map(Seat, self.names), *[Seat(level=self.level)] * self.computers)
        rules = Rules(len(seats), self.market_month, self.fresh_from_field)
        deck = build_deck(calendar, rules)
        return Match.deal(rules, deck, seats, self.whole_class, calendar, rng)


def _room_for_computers(people: int) -> range:
    return range(max(FEWEST_PLAYERS - people, 0), MOST_PLAYERS - people + 1)


def settings_dialog(settings: Settings, calendar: Calendar) -> Html:
    people, together = len(settings.names), settings.whole_class
    levels = {level: sentences.level_name(level) for level in LEVELS}
    robots = {count: str(count) for count in _room_for_computers(people)}
    counts = {count: str(count) for count in range(1, MOST_PLAYERS + 1)}
    who = (
        menu("people", _("People or teams"), counts, people, disabled=together),
        menu("computers", _("Computer players"), robots, settings.computers),
        menu("level", _("Computer level"), levels, settings.level, disabled=not settings.computers),
        tick_box("whole_class", _("The whole class against the computer"), together),
    )
    names = (_name_box(person, name, together) for person, name in enumerate(settings.names))
    market = _("Two produce cards must both be in season in the turn’s month.")
    fresh = _("Only outdoor harvest counts, not storage or greenhouses.")
    house_rules = (
        _rule("market_month", _("Market month"), market, settings.market_month),
        calendar.tells_field
        and _rule("fresh_from_field", _("Fresh from the field"), fresh, settings.fresh_from_field),
        tag("p.sk-small", _("A game takes about 15 to 20 minutes."), " ", kindless_note(calendar)),
    )
    groups = (
        (_("Who is playing"), who),
        (_("Names or nicknames"), names),
        (_("House rules"), house_rules),
    )
    start = tag("button.sk-button.sk-go", _("New game"), type="submit")
    return tag(
        "form.sk-dialog",
        tag(
            "div.groups", (tag("fieldset", tag("legend", title), g or None) for title, g in groups)
        ),
        tag("div.sk-buttons", start, button(action("dialog", None), _("Back to the game"))),
        aria_label=_("Settings"),
        data_do=action("new_game"),
        data_live=action("draft"),
    )


def _name_box(person: int, name: str, whole_class: bool) -> Html:
    usual = _("Our class") if whole_class else player_name(person)
    return text_box(
        f"name{person}",
        sprite("hands" if whole_class else animal(person)),
        name,
        placeholder=usual,
        maxlength=LONGEST_NAME,
        aria_label=_("Another name for {name}").format(name=usual),
    )


def _rule(name: str, title: str, meaning: str, ticked: bool) -> Html:
    return tick_box(name, (tag("b", title), " ", tag("span.sk-small", meaning)), ticked)
