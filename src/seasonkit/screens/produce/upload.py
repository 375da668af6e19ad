"""Load your own region's calendar with a button, and see how it was read."""

from collections.abc import Callable
from functools import partial

from seasonkit.cards.deck import build_deck
from seasonkit.i18n import _, ngettext, number
from seasonkit.matches.files import Json
from seasonkit.produce import ProduceError
from seasonkit.produce.calendar import Calendar, kind_label
from seasonkit.produce.loading import from_bytes, placed
from seasonkit.produce.months import span_text
from seasonkit.produce.ontario import ontario
from seasonkit.produce.reader.sheet import MAX_NAME
from seasonkit.screens.core.html import Child, Html, action, button, menu, tag, text_box
from seasonkit.screens.core.screen import Host, Screen
from seasonkit.screens.core.styles import styles
from seasonkit.screens.core.toolbar import icon, toolbar
from seasonkit.screens.produce.keeping import dump_calendar, load_calendar

_LISTED = 200  # items or problems; `seasonkit check` lists them all


class UploadScreen(Screen):
    css = styles("produce/produce.css")
    look = "sk-produce"
    picture = "seasons"

    def __init__(self, host: Host, on_change: Callable[[Calendar], object] | None = None) -> None:
        super().__init__(host)
        self.calendar = ontario()
        self._on_change = on_change
        self._as_read: Calendar | None = None
        self._region = self._hemisphere = ""  # as typed; empty leaves it to the file
        self._refused: tuple[str, tuple[str, ...]] | None = None

    @property
    def is_own(self) -> bool:
        """Has a calendar been loaded in place of the kit's?"""
        return self.calendar is not ontario()

    def spoken_name(self) -> str:
        return _("Your own calendar")

    def summary(self) -> str:
        return f"{self._summary()}." if self.is_own else ""

    def dump(self) -> Json:
        return {"calendar": dump_calendar(self.calendar) if self.is_own else None}

    def restore(self, parts: Json) -> None:
        if parts["calendar"]:
            self._as_read = load_calendar(parts["calendar"])
            self._use(self._as_read)

    def do_load(self, files: list[tuple[str, bytes]]) -> None:
        name, data = files[0]

        def read(calendar: Calendar) -> None:
            self._as_read = calendar
            self._use(self._placed(calendar))

        def refused(error: Exception) -> None:
            self._refused = name, getattr(error, "problems", (repr(error),))

        self.host.work(partial(from_bytes, data, name), read, refused)

    def do_type(self, fields: dict[str, str]) -> None:
        self._region = fields.get("region", self._region)
        self._hemisphere = fields.get("hemisphere", self._hemisphere)

    def do_apply(self) -> None:
        if self._as_read:
            self._use(self._placed(self._as_read))

    def do_ontario(self) -> None:
        self._as_read, self._region, self._hemisphere = None, "", ""
        self._use(ontario())

    def do_template(self) -> None:
        from seasonkit.produce.template import template

        self.host.work(template, partial(self.host.download, _("calendar-template.xlsx")))

    def do_save(self) -> None:
        from seasonkit.produce.template import as_workbook

        job = partial(as_workbook, self.calendar)
        self.host.work(job, partial(self.host.download, _("calendar.xlsx")))

    def _placed(self, calendar: Calendar) -> Calendar:
        return placed(calendar, self._region, self._hemisphere or None)

    def _use(self, calendar: Calendar) -> None:
        self.calendar, self._refused = calendar, None
        self.host.say(self._summary())
        if self._on_change:
            self._on_change(calendar)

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
