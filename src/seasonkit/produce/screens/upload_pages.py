"""The upload's two pages: the ways to give a calendar, and its reading to check."""

from collections.abc import Callable
from dataclasses import dataclass

from seasonkit.core import art
from seasonkit.core.i18n import _, ngettext, number
from seasonkit.core.screens.html import Child, Html, action, button, menu, picture, tag, text_box
from seasonkit.core.screens.toolbar import icon
from seasonkit.core.spelling import MAX_NAME
from seasonkit.produce.calendar import Calendar
from seasonkit.produce.errors import ProduceError
from seasonkit.produce.reader.reading import Reading
from seasonkit.produce.reader.report import Doubt, listed
from seasonkit.produce.screens import upload_strips as strips
from seasonkit.produce.screens.upload_draft import Draft

MOST_PASTED = 200_000  # characters, which travel at every key
_IN_SIGHT = 6  # strips; under more than these, the main button is given again
# The last three cannot be read. They can be chosen so that the teacher is told what to do.
_ACCEPTED = ".xlsx,.xlsm,.csv,.tsv,.txt,.xls,.ods,.md,.numbers,.pdf,.json"


@dataclass
class Typing:
    """What is in the boxes for a food's name."""

    new: str = ""
    name: str = ""
    renaming: int | None = None  # the strip whose name is a box
    last: int | None = None  # the one that was, where the keyboard stays

    def close(self, place: int | None) -> None:
        self.renaming, self.last = None, place


Dealer = Callable[[Calendar], object]  # makes the card game's deck, or raises why it cannot


def in_use(calendar: Calendar) -> str:
    count = len(calendar.items)
    said = ngettext("In use: {region}, {count} item", "In use: {region}, {count} items", count)
    return said.format(region=calendar.region_label(), count=number(count))


def file_card(outcome: Child) -> Html:
    choose = button(
        action("load"),
        icon("open"),
        _("Choose a calendar file"),
        look="sk-button.sk-go",
        data_accept=_ACCEPTED,
        data_focus=True,
    )
    template = button(action("template"), icon("save"), _("Download a template"))
    return tag(
        "div.sk-panel",
        tag("h3", _("From a file")),
        tag("p", _("Choose a spreadsheet (.xlsx, .xls, .ods or .csv) of produce and its months.")),
        tag("p.sk-small", _("You will see how it was read before anything changes.")),
        tag("div.sk-row", choose, template),
        tag("div", outcome, role="alert"),
    )


def paste_card(pasted: str, outcome: Child) -> Html:
    box = tag(
        "textarea",
        f"\n{pasted}",  # a browser drops the first line break
        name="pasted",
        rows=5,
        maxlength=MOST_PASTED,
        spellcheck="false",
        placeholder=_("Strawberries: June to July\nCarrots: July to November"),
    )
    return tag(
        "form.sk-panel",
        tag("h3", _("From a web page or a message")),
        tag("label", tag("span", _("Paste a list or a table here.")), box),
        tag("div.sk-row", tag("button.sk-button.sk-go", _("Read this list"), type="submit")),
        tag("div", outcome, role="alert"),
        data_do=action("read_pasted"),
        data_live=action("paste"),
    )


def refusal(draft: Draft, reading: Reading) -> Html:
    title = _("{file} was not loaded, and the calendar is as it was.").format(file=draft.file_name)
    return tag(
        "div.sk-refusal",
        tag("b", title if draft.file_name else _("This list could not be read.")),
        tag("ul", (tag("li", problem) for problem in reading.problems)),
        _ask_again(draft),
    )


def in_use_card(calendar: Calendar, before: Calendar | None, deal: Dealer, *, own: bool) -> Html:
    notes = [_("Source: {source}").format(source=calendar.source_label())]
    if calendar.hemisphere == "south":
        notes.append(_("Southern hemisphere: summer is December to February."))
    drawn = dict.fromkeys(art.for_produce(item.name, item.kind) for item in calendar.items[:30])
    back = _("Go back to {region}").format(region=before.region_label()) if before else None
    return tag(
        "div.sk-panel.sk-in-use",
        tag("div.sk-row", tag("h3", in_use(calendar)), tag("span", map(picture, [*drawn][:8]))),
        [tag("p.sk-small", note) for note in [*notes, *_lacking(calendar, deal)]],
        tag(
            "div.sk-row",
            button(action("correct"), _("See or correct it")),
            button(action("save"), icon("save"), _("Download this calendar")),
            back and button(action("before"), icon("undo"), back),
            own and button(action("ontario"), _("Go back to the kit’s calendar")),
        ),
    )


def checking(draft: Draft, reading: Reading, shown: int, typing: Typing, deal: Dealer) -> Html:
    cancel = button(action("cancel"), _("Cancel"))
    naming = typing.renaming is not None or typing.last is not None
    doubt = reading.question
    question = _question(doubt, reading.problems, focus=not naming) if doubt else None
    as_read = reading.calendar
    if as_read is None:
        named = tag("h3", draft.file_name or _("Your list"))
        leave = tag("div.sk-row", _ask_again(draft), cancel)
        return tag("div.sk-check", named, question, leave, data_key="asking")

    calendar, tells = draft.calendar(as_read), as_read.tells_field
    count = len(calendar.items)
    title = ngettext("Is this right? {count} item", "Is this right? {count} items", count)
    use = button(action("use"), _("Use this calendar"), look="sk-button.sk-go")
    source = _("Source: {source}").format(source=calendar.grown_source_label())
    hemispheres = {"north": _("North"), "south": _("South")}
    region = as_read.region_label() if draft.region is None else draft.region
    items = draft.items(as_read)
    at_the_top = not question and not naming
    rows = (
        strips.strip(
            place,
            draft.corrected(item),
            typing.name if place == typing.renaming else None,
            tells_field=tells,
            left_out=item.name in draft.left_out,
            focus=typing.renaming is None and place == typing.last,
        )
        for place, item in enumerate(items[:shown])
    )
    return tag(
        "div.sk-check",
        tag(
            "div.sk-row.sk-decide",
            tag("h3", title.format(count=number(count)), tabindex=-1, data_focus=at_the_top),
            use,
            button(action("save_draft"), icon("save"), _("Download the clean sheet")),
            cancel,
        ),
        tag("div", question),
        tag(
            "form.sk-row",
            text_box("region", _("Region’s name"), region, maxlength=MAX_NAME),
            menu("hemisphere", _("Hemisphere"), hemispheres, calendar.hemisphere),
            _ask_again(draft),
            data_live=action("type"),
        ),
        tag("ul.sk-notes", (tag("li", note) for note in as_read.notes)),
        tag(
            "form.sk-row",
            text_box("new", _("A missing food"), typing.new, maxlength=MAX_NAME),
            tag("button.sk-button", _("Add it"), type="submit"),
            data_do=action("add"),
            data_live=action("type"),
        ),
        tag(
            "div.sk-row",
            tag("p", _("Tap a name, a kind or a month to correct it.")),
            tells and tag("p.sk-small", _("Tap a month again to change where it comes from.")),
            strips.key(tells_field=tells),
        ),
        tag("ul.sk-strips", rows),
        tag(
            "div.sk-row",
            len(items) > shown and button(action("more"), _("Show more")),
            len(items) > _IN_SIGHT and use,
        ),
        # These change with the taps, so they are below the strips, which must not move.
        tag("ul.sk-notes", (tag("li", note) for note in _lacking(calendar, deal))),
        tag("p.sk-small", source),
        data_key="checking",
    )


def _question(doubt: Doubt, problems: tuple[str, ...], *, focus: bool) -> Html:
    choices = (
        button(
            action("answer", doubt.key, answer),
            label,
            answer == doubt.assumed and tag("small", _("(as shown)")),
        )
        for answer, label in doubt.choices.items()
    )
    return tag(
        "div.sk-ask",
        tag("h4", doubt.text, tabindex=-1, data_focus=focus, data_key=doubt.key),
        doubt.where and tag("p.sk-small", doubt.where),
        tag("div.sk-row", choices),
        bool(problems)
        and tag(
            "details",
            tag("summary", _("None of these? What to change in the list")),
            tag("ul", (tag("li", problem) for problem in problems)),
        ),
        role="group",
        aria_label=doubt.text,
    )


def _ask_again(draft: Draft) -> Child:
    answered = draft.answers.keys() - {"hemisphere"}
    return bool(answered) and button(action("ask_again"), icon("undo"), _("Change my answers"))


def _lacking(calendar: Calendar, deal: Dealer) -> list[str]:
    kindless = [item.label() for item in calendar.items if item.kind == "unknown"]
    never = [item.label() for item in calendar.items if not item.months]
    try:
        deal(calendar)
        deck = []
    except ProduceError as error:
        deck, kindless = [str(error)], []  # it names them itself
    return deck + [
        note.format(names=listed(names))
        for note, names in (
            (_("These have no kind, so they are left out of the card game: {names}."), kindless),
            (_("These have no months, so they are never in season: {names}."), never),
        )
        if names
    ]
