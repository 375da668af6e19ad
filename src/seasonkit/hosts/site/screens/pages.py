"""The site's plain pages. Each is drawn in every language, and site.css shows the chosen one."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import quote

from seasonkit.core import art
from seasonkit.core.i18n import LANGUAGES, _, language
from seasonkit.core.paper import PAPER_NAMES
from seasonkit.core.screens.html import Html, join, tag
from seasonkit.core.screens.notices import too_old
from seasonkit.lessons.lesson import Lesson, all_lessons
from seasonkit.playroom.tabs import TABS


class Printout(NamedTuple):
    group: str  # a heading
    title: str
    addresses: Mapping[str, str]  # by paper


def front(board: str) -> Html:
    """`board` is the address of a page that has a picture of it."""
    places = [(f"#{name}", _(tab.title), tab.picture) for name, tab in TABS.items()]
    places += [
        ("#invent", _("Invent a game"), "die-basket"),
        ("print.html", _("Print and play"), "printer"),
    ]
    tiles = (tag("a", _picture(art), tag("span", title), href=to) for to, title, art in places)
    frame = tag(
        "iframe", src=board, title=_("Harvest game"), tabindex=-1, loading="lazy", inert=True
    )
    play = tag("a.board", frame, tag("b", _("Play")), href="#harvest", aria_label=_("Play"))
    about = _("Bring in the harvest together, before Winter comes. No account is needed.")
    return join(
        _heading("Seasonkit", about),
        tag("div.hero", tag("div", play, starting()), tag("nav.tiles", tiles)),
        tag("div.notes", _offline(), _keeping(), _not_here()),
    )


def starting() -> Html:
    ready = _("Getting the games ready…")
    again = _control("reload", _("Try again"))
    return tag(
        "div.starting",
        tag("p.if-loading", ready, tag("progress", value=0, aria_label=ready)),
        tag("p.if-slow", _("This is slow. Check the network, or try a newer browser."), again),
        tag(
            "p.if-failed",
            _("Seasonkit could not be loaded. Check the network."),
            again,
            tag("small.details"),
        ),
        tag("p.if-file", _("This site must be opened from a web server, not from a file.")),
        tag("p.if-old", too_old(safari="16.4")),
        role="status",
    )


def news() -> Html:
    """Over whatever is showing."""
    return join(
        tag(
            "p.if-update",
            _("A new version is ready."),
            _control("update", _("Update")),
            _control("later", _("Later")),
        ),
        tag(
            "p.if-missing",
            _("Hints and odds could not be downloaded. You can play on."),
            _control("libraries", _("Try again")),
        ),
    )


def printing(printouts: Iterable[Printout]) -> Html:
    about = _("Every page works in black and white. Print at actual size.")
    return join(_heading(_("Print and play"), about, inner=True), _printouts(printouts))


def for_teachers(printouts: Iterable[Printout]) -> Html:
    about = _("This page has the plans and answers. It is not locked, only out of the way.")
    marking = tag(
        "section",
        tag("h2", _("Marking")),
        tag(
            "p",
            _(
                "Each student taps Hand in and gives you the file. "
                "Open them all at once, or as a ZIP."
            ),
            " ",
            _("The files stay in this browser."),
        ),
        tag("a.button", _("Open students’ files"), href="marking.html"),
    )
    lessons = tag("section", tag("h2", _("Plans and keys")), map(_lesson, all_lessons().values()))
    absent = tag("p", _("Sample answers to the final tasks are only in the installed kit."))
    heading = _heading(_("For teachers"), about, inner=True)
    return join(heading, marking, lessons, _printouts(printouts), absent)


def _lesson(lesson: Lesson) -> Html:
    link = f"./?language={language()}#lesson/{lesson.id}"
    start = (
        tag("a.button", _("The students’ link to this lesson"), href=link)
        if lesson.steps
        else tag("p", _("This lesson needs a notebook, and so the installed kit."))
    )
    keys = [
        (tag("dt", question.prompt), tag("dd", question.key_in_words(lesson.questions)))
        for question in lesson.questions
        if question.key
    ]
    notes = [(tag("dt", s.title), tag("dd", Html(s.notes))) for s in lesson.steps if s.notes]
    return tag(
        "details",
        tag("summary", tag("b", lesson.title), " ", tag("small", lesson.facts)),
        start,
        tag("div.plan", Html(lesson.plan)),
        notes and [tag("h3", _("Notes on the steps")), tag("dl", notes)],
        keys and [tag("h3", _("Keys")), tag("dl", keys)],
    )


def _printouts(printouts: Iterable[Printout]) -> Html:
    groups: dict[str, list[Printout]] = {}
    for printout in printouts:
        groups.setdefault(printout.group, []).append(printout)
    sections = (tag("section", tag("h2", name), _rows(rows)) for name, rows in groups.items())
    return tag("div.printouts", sections)


def _rows(printouts: Sequence[Printout]) -> Html:
    def links(one: Printout) -> Iterable[Html]:
        for paper, address in one.addresses.items():
            size, name = _(PAPER_NAMES[paper]), address.removeprefix("print/").replace("/", "-")
            # A download, since a page on a home screen has no way back from a PDF.
            yield tag(
                "a.button", size, href=address, download=name, aria_label=f"{one.title}, {size}"
            )

    return tag("ul", (tag("li", tag("span", one.title), links(one)) for one in printouts))


def _heading(title: str, about: str, *, inner: bool = False) -> Html:
    others = (
        tag("button", name, type="button", lang=code, data_site="language")
        for code, name in LANGUAGES.items()
        if code != language()
    )
    to, label = ("./", _("Front page")) if inner else ("teachers.html", _("For teachers"))
    words = tag("div", tag("h1", title), tag("p", about))
    return tag("header", _picture("carrot"), words, tag("a.button", label, href=to), others)


def _offline() -> Html:
    return tag(
        "section",
        tag("h2", _("With no network")),
        tag("p.if-coming", _("Saving a copy on this device…")),
        tag(
            "p.if-offline",
            tag("b", _("This device has a copy, so the site now works with no network.")),
        ),
        tag(
            "p.if-no-copy",
            _("A copy could not be saved on this device."),
            _control("offline", _("Try again")),
        ),
        tag("p.if-never", _("This needs an https address, and a window that is not private.")),
        tag(
            "p",
            _(
                "To add it to a home screen, choose Share or the browser’s menu, "
                "then Add to Home Screen or Install."
            ),
        ),
    )


def _keeping() -> Html:
    caution = _(
        "This browser may clear it. Safari does so after seven days without a visit, unless the "
        "site is opened from the home screen. Use Save or Hand in to keep a copy."
    )
    return tag(
        "section",
        tag("h2", _("Your work")),
        tag("p", _("It is kept in this browser, and is sent nowhere.")),
        tag("p.unless-lasting", caution),
        tag("p.if-may-ask", _control("lasting", _("Ask this browser to keep it"))),
        tag("p.if-refused", tag("b", _("This browser makes no promise to keep it."))),
    )


def _not_here() -> Html:
    things = (
        _("Notebooks, and the lessons in which students write code"),
        _("A live class, with one game across several devices"),
        _("Charts and PDFs of your own calendar"),
        _("The look back at a finished game"),
    )
    return tag(
        "section",
        tag("h2", _("What needs the installed kit")),
        tag("ul", (tag("li", thing) for thing in things)),
    )


def _control(does: str, label: str) -> Html:
    return tag("button", label, type="button", data_site=does)


def _picture(name: str) -> Html:
    return tag("img", src=f"data:image/svg+xml,{quote(art.svg(name))}", alt="")
