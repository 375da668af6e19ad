"""Load your own region's calendar with a button, and see how it was read."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from seasonkit.cards.deck import build_deck
from seasonkit.i18n import _, ngettext, number
from seasonkit.produce import ProduceError
from seasonkit.produce.calendar import Calendar, kind_label
from seasonkit.produce.loading import from_bytes, placed
from seasonkit.produce.months import span_text
from seasonkit.produce.ontario import ontario
from seasonkit.produce.reader.sheet import MAX_NAME
from seasonkit.screens.core.html import Child, Html, action, button, menu, tag, text_box
from seasonkit.screens.core.screen import Screen, styles
from seasonkit.screens.core.toolbar import icon, toolbar

if TYPE_CHECKING:
    import pandas as pd

_LISTED = 200  # items or problems; `seasonkit check` lists them all
OnLoad = Callable[["pd.DataFrame"], object]


def upload_calendar(on_load: OnLoad | None = None) -> "CalendarUpload":
    """A button that loads a .csv or .xlsx calendar, with a template to download.

    `.produce` is the loaded table, as `load_produce` gives it: Ontario's until a file is loaded. A
    file that cannot be read changes nothing. `on_load(table)` is called each time that it changes.
    """
    if on_load is not None and not callable(on_load):
        raise TypeError("on_load must be a function. To read a file by name, use load_produce.")
    return CalendarUpload(on_load)


class CalendarUpload(Screen):
    _css = styles("produce/produce.css")
    look = "sk-produce"

    def __init__(self, on_load: OnLoad | None) -> None:
        super().__init__()
        self.calendar = ontario()
        self._on_load = on_load
        self._as_read: Calendar | None = None
        self._region = self._hemisphere = ""  # as typed; empty leaves it to the file
        self._refused: tuple[str, tuple[str, ...]] | None = None
        self.show()

    @property
    def produce(self) -> "pd.DataFrame":
        from seasonkit.produce.table import as_table

        return as_table(self.calendar)

    def spoken_name(self) -> str:
        return _("Your own calendar")

    def do_load(self, files: list[tuple[str, bytes]]) -> None:
        name, data = files[0]
        try:
            self._as_read = from_bytes(data, name)
        except ProduceError as error:
            self._refused = name, error.problems
        else:
            self._use(self._placed(self._as_read))

    def do_type(self, fields: dict[str, str]) -> None:
        self._region, self._hemisphere = fields["region"], fields["hemisphere"]

    def do_apply(self, fields: dict[str, str]) -> None:
        self.do_type(fields)
        if self._as_read:
            self._use(self._placed(self._as_read))

    def do_ontario(self) -> None:
        self._as_read, self._region, self._hemisphere = None, "", ""
        self._use(ontario())

    def do_template(self) -> None:
        from seasonkit.produce.template import template

        self.download(_("calendar-template.xlsx"), template())

    def do_save(self) -> None:
        from seasonkit.produce.template import as_workbook

        self.download(_("calendar.xlsx"), as_workbook(self.calendar))

    def _placed(self, calendar: Calendar) -> Calendar:
        return placed(calendar, self._region, self._hemisphere or None)

    def _use(self, calendar: Calendar) -> None:
        self.calendar, self._refused = calendar, None
        self.say(self._summary())
        if self._on_load:
            self._on_load(self.produce)

    def draw(self) -> Child:
        return [
            toolbar(tag("h2", self.spoken_name())),
            tag("p", _("Choose a spreadsheet (.xlsx or .csv) of produce and its months.")),
            self._form(),
            tag(
                "div.sk-actions",
                button(
                    action("load"),
                    icon("open"),
                    _("Choose a calendar file"),
                    look="sk-button.sk-go",
                    data_accept=".xlsx,.xlsm,.csv,.tsv,.txt",
                    data_focus=True,
                ),
                button(action("template"), icon("save"), _("Download a template")),
                button(action("save"), icon("save"), _("Download this calendar")),
                self._as_read is not None
                and button(action("ontario"), _("Go back to the kit’s calendar")),
            ),
            tag("div", self._refusal(), role="alert"),
            tag("h3", self._summary()),
            tag("ul.sk-notes", [tag("li", note) for note in self._notes()]),
            self._preview(),
        ]

    def _form(self) -> Html:
        choices = {"": _("As the file says, or north"), "north": _("North"), "south": _("South")}
        waiting = self._as_read and self._placed(self._as_read) != self.calendar
        return tag(
            "form.sk-actions",
            text_box("region", _("Region’s name"), self._region, maxlength=MAX_NAME),
            menu("hemisphere", _("Hemisphere"), choices, self._hemisphere),
            self._as_read is not None
            and tag("button.sk-button", _("Apply"), type="submit", classes={"sk-go": waiting}),
            data_do=action("apply"),
            data_live=action("type"),
        )

    def _refusal(self) -> Child:
        if not self._refused:
            return None
        name, problems = self._refused
        title = _("{file} was not loaded, and the calendar is as it was.").format(file=name)
        return tag(
            "div.sk-refusal",
            tag("h3", title),
            tag("ul", [tag("li", problem) for problem in problems[:_LISTED]], tabindex=0),
            _more(len(problems)),
        )

    def _summary(self) -> str:
        count = len(self.calendar.items)
        summary = ngettext(
            "In use: {region}, {count} item", "In use: {region}, {count} items", count
        )
        return summary.format(region=self.calendar.region_label(), count=number(count))

    def _notes(self) -> list[str]:
        notes = [_("Source: {source}").format(source=self.calendar.source_label())]
        if self.calendar.hemisphere == "south":
            notes.append(_("Southern hemisphere: summer is December to February."))
        try:
            build_deck(self.calendar)
        except ProduceError as error:
            notes.append(str(error))
        return [*notes, *self.calendar.notes]

    def _preview(self) -> Child:
        if not self._as_read:
            return None
        items = self.calendar.items
        headings = _("Fruit or vegetable"), _("Group"), _("In season")
        rows = ((i.label(), kind_label(i.kind), span_text(i.months)) for i in items[:_LISTED])
        table = tag(
            "table",
            tag("thead", tag("tr", (tag("th", heading, scope="col") for heading in headings))),
            tag("tbody", (tag("tr", (tag("td", text) for text in row)) for row in rows)),
        )
        label = _("How the file was read")
        return tag(
            "div.sk-preview", table, _more(len(items)), tabindex=0, role="group", aria_label=label
        )


def _more(count: int) -> Child:
    more = _("The first {shown} of {count} are listed.")
    return count > _LISTED and tag("p", more.format(shown=_LISTED, count=number(count)))
