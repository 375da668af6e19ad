"""Load your own region's calendar from a file or pasted text, check it, and only then use it."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from seasonkit.core.i18n import _
from seasonkit.core.screens.html import Child, tag
from seasonkit.core.screens.screen import Host, Screen
from seasonkit.core.screens.slow import Slow
from seasonkit.core.screens.styles import styles
from seasonkit.core.screens.toolbar import toolbar
from seasonkit.core.spelling import MAX_NAME, name_key, tidy
from seasonkit.core.spreadsheets.sheet import MAX_BYTES
from seasonkit.core.types import Json
from seasonkit.produce.calendar import OUR_REGION, Calendar, Item
from seasonkit.produce.errors import ProduceError
from seasonkit.produce.months import parse_month
from seasonkit.produce.ontario import ontario
from seasonkit.produce.reader.reading import Reading
from seasonkit.produce.screens import upload_pages as pages
from seasonkit.produce.screens import upload_strips as strips
from seasonkit.produce.screens.stored_calendar import dump_calendar, load_calendar
from seasonkit.produce.screens.upload_draft import Draft, read, sources_by_month
from seasonkit.produce.sources import placed

_AT_A_TIME = 40  # strips


class UploadScreen(Screen):
    css = styles("produce/screens/upload.css")
    look = "sk-upload"
    picture = "seasons"

    def __init__(
        self, host: Host, deal: pages.Dealer, on_change: Callable[[Calendar], object] | None = None
    ) -> None:
        super().__init__(host)
        self.calendar, self._deal = ontario(), deal
        self._on_change = on_change
        self._before: Calendar | None = None  # the last own calendar to be replaced
        self._pasted = ""
        self._begin(None)

    @property
    def is_own(self) -> bool:
        """Has a calendar been loaded in place of the kit's?"""
        return self.calendar != ontario()

    def spoken_name(self) -> str:
        return _("Your own calendar")

    def summary(self) -> str:
        said = [f"{pages.in_use(self.calendar)}."] if self.is_own else []
        if self._worth_keeping() or self._pasted.strip():
            said.append(_("A calendar is being checked."))
        return " ".join(said)

    def dump(self) -> Json:
        draft = self._worth_keeping()
        return {
            "calendar": dump_calendar(self.calendar) if self.is_own else None,
            "before": self._before and dump_calendar(self._before),
            "pasted": self._pasted,
            **(draft.dump() if draft else {}),
        }

    def restore(self, parts: Json) -> None:
        self._pasted = parts.get("pasted", "")
        if parts["calendar"]:
            self._use(load_calendar(parts["calendar"]))
        self._before = load_calendar(parts["before"]) if parts.get("before") else None
        self._begin(Draft.load(parts) if "draft" in parts else None)

    # Reading

    def _begin(self, draft: Draft | None) -> None:
        self._draft, self._shown = draft, _AT_A_TIME
        self._reader = Slow(self.host, read)
        self._typing = pages.Typing()

    def _reading(self) -> Reading | None:
        """None until the draft has been read with its latest answers."""
        if (draft := self._draft) is None:
            return None
        return self._reader.get(draft.origin, draft.file_name, tuple(draft.answers.items()))

    def _worth_keeping(self) -> Draft | None:
        draft, last = self._draft, self._reader.last
        huge = draft and isinstance(draft.origin, bytes) and len(draft.origin) > MAX_BYTES
        return None if huge or (last and not last.calendar and not last.question) else draft

    def do_load(self, files: list[tuple[str, bytes]]) -> None:
        name, data = files[0]
        self._begin(Draft(data, name))

    def do_paste(self, fields: dict[str, str]) -> None:
        self._pasted = fields["pasted"][: pages.MOST_PASTED]

    def do_read_pasted(self) -> None:
        if not self._pasted.strip():
            raise ProduceError(_("Paste or type a list in the box first."))
        if len(self._pasted) >= pages.MOST_PASTED:
            raise ProduceError(_("This list is too long to paste. Save it as a file instead."))
        self._begin(Draft(self._pasted.encode("utf-8", "replace")))

    def do_correct(self) -> None:
        self._begin(Draft(self.calendar))

    def do_retry(self) -> None:
        self._reader.retry()

    def do_cancel(self) -> None:
        self._begin(None)
        self.host.say(pages.in_use(self.calendar))

    # Correcting

    def do_answer(self, key: str, answer: str) -> None:
        if self._draft:
            self._draft.answers[key] = answer
            self._typing.close(None)

    def do_ask_again(self) -> None:
        if self._draft:
            self._draft.answers.clear()
            self._typing.close(None)

    def do_type(self, fields: dict[str, str]) -> None:
        if self._draft and "region" in fields:
            self._draft.region = fields["region"][:MAX_NAME]
        self._typing.new = fields.get("new", self._typing.new)[:MAX_NAME]
        self._typing.name = fields.get("name", self._typing.name)[:MAX_NAME]
        if fields.get("hemisphere") in ("north", "south"):
            self.do_answer("hemisphere", fields["hemisphere"])

    def do_month(self, place: int, month: int) -> None:
        draft, as_read = self._on_show()
        item, month, tells = draft.items(as_read)[place], parse_month(month), as_read.tells_field
        draft.tap_month(item, month, tells_field=tells)
        source = sources_by_month(draft.corrected(item))[month - 1]
        self.host.say(strips.month_word(source, tells_field=tells))

    def do_kind(self, place: int) -> None:
        draft, as_read = self._on_show()
        draft.tap_kind(item := draft.items(as_read)[place])
        self.host.say(strips.kind_word(draft.corrected(item).kind))

    def do_leave_out(self, place: int) -> None:
        draft, as_read = self._on_show()
        draft.tap_leave_out(draft.items(as_read)[place])

    def do_add(self) -> None:
        self.do_keep_name()
        draft, as_read = self._on_show()
        name = self._free_name(self._typing.new)
        if name in (item.name for item in draft.items(as_read)):  # it was left out, or renamed
            raise ProduceError(_("{name} is already in the list.").format(name=name))
        draft.added.insert(0, name)
        self._typing = pages.Typing()
        self.host.say(_("{name} was added. Tap its months.").format(name=name))

    def do_rename(self, place: int) -> None:
        self.do_keep_name()
        draft, as_read = self._on_show()
        self._typing.name = draft.corrected(draft.items(as_read)[place]).label()
        self._typing.renaming = place

    def do_keep_name(self) -> None:
        """Close the name box, if one is open. An empty one leaves the name as it was."""
        if (place := self._typing.renaming) is None:
            return
        draft, as_read = self._on_show()
        item = draft.items(as_read)[place]
        now = draft.corrected(item)
        if tidy(self._typing.name) not in ("", now.label()):
            draft.names[item.name] = self._free_name(self._typing.name, but=now)
        self._typing.close(place)

    def _free_name(self, typed: str, but: Item | None = None) -> str:
        draft, as_read = self._on_show()
        if not (name := tidy(typed)):
            raise ProduceError(_("Type the food’s name first."))
        others = (item for item in draft.calendar(as_read).items if item != but)
        if any(name_key(name) in (name_key(i.name), name_key(i.label())) for i in others):
            raise ProduceError(_("{name} is already in the list.").format(name=name))
        return name

    def do_more(self) -> None:
        self._shown += _AT_A_TIME

    def _on_show(self) -> tuple[Draft, Calendar]:
        reading = self._reading()
        if not (self._draft and reading and reading.calendar):
            raise ProduceError(_("The calendar is still being read. Try again in a moment."))
        return self._draft, reading.calendar

    # Using

    def do_use(self) -> None:
        calendar = self._finished()
        if self._draft and isinstance(self._draft.origin, bytes) and not self._draft.file_name:
            self._pasted = ""
        self._begin(None)
        self._use(calendar)

    def do_ontario(self) -> None:
        self._use(ontario())

    def do_before(self) -> None:
        before, self._before = self._before, None
        self._use(before or self.calendar)

    def do_template(self) -> None:
        from seasonkit.produce.template import template

        self.host.work(template, partial(self.host.download, _("calendar-template.xlsx")))

    def do_save(self) -> None:
        self._download(self.calendar)

    def do_save_draft(self) -> None:
        self._download(self._finished())

    def _finished(self) -> Calendar:
        self.do_keep_name()
        draft, as_read = self._on_show()
        calendar = draft.calendar(as_read)
        for name, count in Counter(name_key(item.name) for item in calendar.items).items():
            if count > 1:
                raise ProduceError(_("Two foods are called {name}. Rename one.").format(name=name))
        if not any(item.months for item in calendar.items):
            raise ProduceError(_("No food has any months. Tap the months when each is in season."))
        return calendar

    def _download(self, calendar: Calendar) -> None:
        from seasonkit.produce.template import as_workbook

        if calendar.region != OUR_REGION:  # or a title that came from the file would be lost
            calendar = placed(calendar, calendar.region, None)
        job = partial(as_workbook, calendar)
        self.host.work(job, partial(self.host.download, _("calendar.xlsx")))

    def _use(self, calendar: Calendar) -> None:
        if self.is_own and calendar != self.calendar:
            self._before = self.calendar
        self.calendar = calendar
        self.host.say(pages.in_use(self.calendar))
        if self._on_change:
            self._on_change(calendar)

    def draw(self) -> Child:
        draft = self._draft
        reading = self._reading() or self._reader.last  # the old one stays up during a rereading
        if draft and reading and (reading.calendar or reading.question):
            page = pages.checking(draft, reading, self._shown, self._typing, self._deal)
        else:
            outcome = None
            if draft:
                outcome = pages.refusal(draft, reading) if reading else self._reader.note()
            from_file = bool(draft and draft.file_name)
            page = tag(
                "div.sk-ways",
                pages.file_card(from_file and outcome),
                pages.paste_card(self._pasted, not from_file and outcome),
                pages.in_use_card(self.calendar, self._before, self._deal, own=self.is_own),
                data_key="ways",
            )
        return toolbar(tag("h2", self.spoken_name())), page
