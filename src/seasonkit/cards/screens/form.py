"""The card table's settings, as they are being changed."""

from typing import Any

from seasonkit.cards.computer import LEVELS
from seasonkit.cards.deck import kindless_note
from seasonkit.cards.match.settings import HOUSE_RULES, Settings, room_for_computers
from seasonkit.cards.rules import MOST_PLAYERS
from seasonkit.cards.screens import wording as sentences
from seasonkit.core.i18n import _
from seasonkit.core.i18n.players import LONGEST_NAME, animal, player_name
from seasonkit.core.screens.html import Html, action, button, menu, sprite, tag, text_box, tick_box
from seasonkit.core.types import Json
from seasonkit.produce.calendar import Calendar


class SettingsForm:
    """Fields that are out of sight keep what was typed in them."""

    def __init__(self) -> None:
        names = {f"name{seat}": "" for seat in range(MOST_PLAYERS)}
        self.fields: Json = {"people": 1, "level": next(iter(LEVELS)), "class_name": "", **names}

    def fill(self, settings: Settings) -> None:
        levels = [level for level in settings.computers if level]
        self.fields |= {name: getattr(settings.rules, name) for name in HOUSE_RULES}
        self.fields |= {"computers": len(levels), "whole_class": settings.whole_class}
        self.fields |= {"level": levels[0]} if levels else {}
        self.fields |= {} if settings.whole_class else {"people": len(settings.people)}
        names = (settings.names[seat] for seat in settings.people)
        self.fields |= zip(self._name_fields(), names, strict=True)

    def change(self, field: str, value: Any) -> None:
        fields, was_alone = self.fields, len(self._name_fields()) == 1
        if field in fields:
            fields[field] = int(value) if field in ("people", "computers") else value
        people = len(self._name_fields())
        if was_alone and people > 1 and fields["computers"] == 1:
            fields["computers"] = 0  # the computer was there only because one cannot play alone
        room = room_for_computers(people)
        fields["computers"] = min(max(fields["computers"], room[0]), room[-1])

    def settings(self, calendar: Calendar) -> Settings:
        fields = self.fields
        return Settings.seated(
            [fields[name] for name in self._name_fields()],
            *(fields[name] for name in ("computers", "level", "whole_class")),
            **{name: fields[name] for name in _offered(calendar)},
        )

    def names_for(self, settings: Settings) -> tuple[str, ...]:
        """The names as typed, for the seats of a game that is already in play."""
        typed = dict(
            zip(settings.people, _name_fields(settings.whole_class, MOST_PLAYERS), strict=False)
        )
        seats = range(settings.rules.players)
        return tuple(self.fields[typed[seat]] if seat in typed else "" for seat in seats)

    def draw(self, calendar: Calendar) -> Html:
        fields, names = self.fields, self._name_fields()
        together = fields["whole_class"]
        levels = {level: sentences.level_name(level) for level in LEVELS}
        robots = {count: str(count) for count in room_for_computers(len(names))}
        counts = {count: str(count) for count in range(1, MOST_PLAYERS + 1)}
        who = (
            menu("people", _("People or teams"), counts, len(names), disabled=together),
            menu("computers", _("Computer players"), robots, fields["computers"]),
            menu(
                "level",
                _("Computer level"),
                levels,
                fields["level"],
                disabled=not fields["computers"],
            ),
            tick_box("whole_class", _("The whole class against the computer"), together),
        )
        first = len(names) > 1 and tag(
            "p.sk-small", _("The youngest starts: type that name first.")
        )
        house_rules = (
            map(self._rule, _offered(calendar)),
            tag(
                "p.sk-small",
                _("A game takes about 15 to 20 minutes."),
                " ",
                kindless_note(calendar),
            ),
        )
        groups = {
            _("Who is playing"): who,
            _("Names or nicknames"): (first, [self._name_box(*box) for box in enumerate(names)]),
            _("House rules"): house_rules,
        }
        start = tag("button.sk-button.sk-go", _("New game"), type="submit")
        return tag(
            "form.sk-dialog",
            tag("div.groups", (tag("fieldset", tag("legend", t), g) for t, g in groups.items())),
            tag("div.sk-buttons", start, button(action("dialog", None), _("Back to the game"))),
            aria_label=_("Settings"),
            data_do=action("new_game"),
            data_live=action("draft"),
        )

    def _name_fields(self) -> list[str]:
        return _name_fields(self.fields["whole_class"], self.fields["people"])

    def _name_box(self, seat: int, field: str) -> Html:
        together = self.fields["whole_class"]
        usual = _("Our class") if together else player_name(seat)
        return text_box(
            field,
            sprite("hands" if together else animal(seat)),
            self.fields[field],
            placeholder=usual,
            maxlength=LONGEST_NAME,
            aria_label=_("Another name for {name}").format(name=usual),
        )

    def _rule(self, name: str) -> Html:
        title, meaning = map(_, HOUSE_RULES[name])
        label = tag("b", title), " ", tag("span.sk-small", meaning)
        return tick_box(name, label, self.fields[name])


def _name_fields(whole_class: bool, people: int) -> list[str]:
    return ["class_name"] if whole_class else [f"name{seat}" for seat in range(people)]


def _offered(calendar: Calendar) -> list[str]:
    return [name for name in HOUSE_RULES if calendar.tells_field or name != "fresh_from_field"]
