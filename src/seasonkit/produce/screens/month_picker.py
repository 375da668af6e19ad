"""Tap a month, and see what is in season."""

from datetime import date

from seasonkit.core import art
from seasonkit.core.i18n import _, ngettext, number
from seasonkit.core.screens.html import Child, Html, action, button, picture, tag
from seasonkit.core.screens.screen import Host, Screen
from seasonkit.core.screens.styles import styles
from seasonkit.core.screens.toolbar import toolbar
from seasonkit.core.types import Json
from seasonkit.produce.calendar import KINDS, SOURCES, Calendar, Item, grown_label, kind_label
from seasonkit.produce.crops import crops
from seasonkit.produce.months import (
    MONTHS,
    month_name,
    parse_month,
    season_name,
    season_of,
    short_month_name,
)
from seasonkit.produce.ontario import ontario

_AT_A_TIME = 100  # items of each kind


class MonthScreen(Screen):
    css = styles("produce/screens/produce.css")
    look = "sk-produce"
    picture = "seasons"

    def __init__(
        self, host: Host, calendar: Calendar | None = None, month: int | None = None
    ) -> None:
        super().__init__(host)
        self.calendar, self.month = calendar or ontario(), month or date.today().month
        self._field_only = False
        self._shown = _AT_A_TIME

    def follow(self, calendar: Calendar) -> None:
        self.calendar = calendar
        self._field_only &= calendar.tells_field

    def dump(self) -> Json:
        return {"chosen": {"month": self.month, "field_only": self._field_only}}

    def restore(self, parts: Json) -> None:
        self.month = parse_month(parts["chosen"]["month"])
        self._field_only = parts["chosen"]["field_only"] and self.calendar.tells_field

    def spoken_name(self) -> str:
        return _("What is in season: {region}").format(region=self.calendar.region_label())

    def do_month(self, month: int) -> None:
        self.month, self._shown = parse_month(month), _AT_A_TIME
        self.host.say(self._count())

    def do_field_only(self) -> None:
        self._field_only = not self._field_only
        self.host.say(self._count())

    def do_more(self) -> None:
        self._shown += _AT_A_TIME

    def draw(self) -> Child:
        items, calendar = self._in_season(), self.calendar
        field_only = calendar.tells_field and button(
            action("field_only"),
            _("Only from the field"),
            look="sk-tool",
            aria_pressed=str(self._field_only).lower(),
        )
        groups = {kind: [item for item in items if item.kind == kind] for kind in KINDS}
        return [
            toolbar(tag("h2", self.spoken_name()), field_only),
            tag(
                "div.sk-months",
                map(self._month_button, MONTHS),
                role="group",
                aria_label=_("Month"),
            ),
            tag("p.sk-count", self._count()),
            [self._group(kind, group) for kind, group in groups.items() if group],
            any(len(group) > self._shown for group in groups.values())
            and button(action("more"), _("Show more")),
            tag("p.sk-small", _("Source: {source}").format(source=calendar.grown_source_label())),
        ]

    def _in_season(self) -> list[Item]:
        return [
            item
            for item in crops(self.calendar).items
            if self.month in (item.field_months if self._field_only else item.months)
        ]

    def _count(self) -> str:
        count = len(self._in_season())
        sentence = ngettext(
            "In {month}, {count} item is in season.",
            "In {month}, {count} items are in season.",
            count,
        )
        if self._field_only:
            sentence = ngettext(
                "In {month}, {count} item comes from the field.",
                "In {month}, {count} items come from the field.",
                count,
            )
        return sentence.format(month=month_name(self.month), count=number(count))

    def _month_button(self, month: int) -> Html:
        season = season_of(month, self.calendar.hemisphere)
        return button(
            action("month", month),
            picture(season),
            short_month_name(month),
            aria_label=f"{month_name(month)} ({season_name(season)})",
            aria_pressed=str(month == self.month).lower(),
        )

    def _group(self, kind: str, items: list[Item]) -> Html:
        return tag(
            "div.sk-kind",
            tag("h3", f"{kind_label(kind)} ({number(len(items))})"),
            tag("ul.sk-items", map(self._item, items[: self._shown])),
        )

    def _item(self, item: Item) -> Html:
        source = next(source for source in SOURCES if self.month in item.months_from(source))
        name, bracket, variety = item.label().partition(" (")
        return tag(
            "li",
            picture(art.for_produce(item.name, item.kind)),
            tag(
                "span",
                tag("span.sk-item-name", name, variety and tag("small", bracket, variety)),
                source != "field" and tag("span.sk-small", grown_label(source)),
            ),
            classes={f"sk-from-{source}": True},
        )
