"""The grid for a pile of handed-in files, in a notebook or in no-code mode."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _, language, ngettext
from seasonkit.core.i18n.players import LONGEST_NAME
from seasonkit.core.screens import notices
from seasonkit.core.screens.html import Child, Html, action, button, menu, picture, tag, text_box
from seasonkit.core.screens.screen import Host
from seasonkit.core.screens.toolbar import icon, open_tool, tool, toolbar, undo_tool
from seasonkit.core.screens.unread import under, unread
from seasonkit.core.types import Json
from seasonkit.lessons.lesson import all_lessons
from seasonkit.lessons.marking import pile
from seasonkit.lessons.marking.frames import answers_frame
from seasonkit.lessons.marking.hand_in import HandIn
from seasonkit.lessons.marking.markbook import Exhibit, Markbook, Remark, Submission, plain_prompt
from seasonkit.lessons.marking.pile import File, Paper, Pile
from seasonkit.lessons.marking.screens import bars
from seasonkit.lessons.marking.screens.hand_in import HandInScreen
from seasonkit.lessons.marking.screens.screen import MarkbookScreen
from seasonkit.lessons.marking.uploads import LARGEST, Delivery, open_files
from seasonkit.questions.answer import Answer

if TYPE_CHECKING:
    import pandas as pd

_ACCEPT = ".json,.zip,application/json,application/zip"


class PileScreen(MarkbookScreen):
    """A student may be able to open her own file, so it shows keys only when asked to."""

    css = HandInScreen.css + MarkbookScreen.own_css

    def __init__(self, host: Host, given: Delivery | None = None, shows_keys: bool = False) -> None:
        super().__init__(host)
        self._shows_keys = shows_keys
        self.pile, self._lesson = Pile(), ""
        self._given = given or Delivery()  # by the notebook's cell, each time that it runs
        self._exhibit: Exhibit | None = None
        self._removed: list[Paper] = []
        self._unread: Json = {}
        self._news: tuple[str, str, tuple[str, ...]] = ("", "", ())  # its language first
        self._take(self._given, quietly=True)

    @property
    def answers(self) -> "pd.DataFrame":
        """A row for each student and question, of every lesson in the pile."""
        lessons = all_lessons()
        books = (self.pile.book(one, lessons.get(one)) for one in self.pile.lessons())
        return answers_frame(
            [row for b in books for one in b.submissions for row in b.records(one)]
        )

    def spoken_name(self) -> str:
        return _("Marking")

    def summary(self) -> str:
        count = len(self.pile.papers)
        files = ngettext("Marking: {count} file.", "Marking: {count} files.", count)
        return files.format(count=count) if count or self._removed else ""

    def dump(self) -> Json:
        papers = {f"paper/{key}": paper.dump() for key, paper in self.pile.papers.items()}
        removed = {f"removed/{at}": paper.dump() for at, paper in enumerate(self._removed)}
        return (
            self._unread
            | papers
            | removed
            | {"open": [self._lesson, self._student, self._question]}
        )

    def restore(self, parts: Json) -> None:
        papers: list[Paper] = []
        self._removed, self._unread = (
            [],
            {p: v for p, v in parts.items() if p.startswith("unread/")},
        )

        def load(into: list[Paper], saved: Json) -> None:
            into.append(Paper.load(saved))

        removed = sorted(under("removed/", parts).items(), key=lambda held: int(held[0]))
        for into, each in ((papers, under("paper/", parts)), (self._removed, dict(removed))):
            for name, saved in each.items():
                self._unread |= unread(self.host, partial(load, into), name, saved)
        self.pile = Pile(papers)
        self._take(self._given, quietly=True)
        self._lesson, self._student, self._question = parts.get("open", ("", "", ""))

    def book(self) -> Markbook:
        if self._lesson not in (lessons := self.pile.lessons()):
            self._lesson = max(lessons, key=lessons.__getitem__, default="")
        book = self.pile.book(self._lesson, all_lessons().get(self._lesson))
        return replace(book, shows_keys=self._shows_keys)

    def write(self, student: str, question_id: str, remark: Remark) -> None:
        self.pile.write(student, question_id, remark)

    def present(self, exhibit: Exhibit) -> None:
        self._exhibit = exhibit

    def about(self, submission: Submission) -> Child:
        paper = self.pile.papers[submission.student]
        name = text_box(
            submission.student,
            _("Your name for this student"),
            paper.label,
            placeholder=paper.work.shown_name,
            maxlength=LONGEST_NAME,
        )
        label = _("Remove these files") if paper.earlier else _("Remove this file")
        remove = button(action("remove", submission.student), label, look="sk-tool")
        form = tag("form.about", name, remove, data_live=action("rename"))
        return form, [_earlier_file(file, paper.work) for file in reversed(paper.earlier)]

    def draw(self) -> Child:
        book = self.book()
        if self._exhibit:
            # Guarded, since the page behind it has everyone's name.
            back = button(
                action("stop_presenting"), icon("undo"), _("Back to the names"), data_guard=True
            )
            return toolbar(back), bars.exhibit(book, self._exhibit)
        if page := self.open_page(book):
            return page
        tools = toolbar(
            open_tool(action("open"), _("Open"), _ACCEPT, several=True),
            tool(action("save"), "save", _("Save"), disabled=not book.submissions),
            undo_tool(bool(self._removed)),
            self._title(book),
        )
        return (
            tools,
            tag("div.news", self._said()),
            self._grid(book) if book.submissions else _empty(),
        )

    def do_open(self, files: list[tuple[str, bytes]]) -> None:
        self.host.work(partial(open_files, tuple(files)), self._take)

    def do_save(self) -> None:
        if len(data := self.pile.to_file()) > LARGEST:  # it would not open again
            raise Refusal(_("This is too much for one file. Export it, and remove some files."))
        self.host.download(_("marking") + ".json", data)

    def do_choose_lesson(self, fields: dict[str, Any]) -> None:
        self._lesson, self._news = str(fields["lesson"]), ("", "", ())

    def do_rename(self, fields: dict[str, Any]) -> None:
        for student in fields.keys() & self.pile.papers:
            self.pile.rename(student, str(fields[student]))

    def do_remove(self, student: str) -> None:
        if student in self.pile.papers:
            self._removed.append(self.pile.papers.pop(student))
            self._tell(_("Removed. Undo brings it back."))
        self.do_look("", "")

    def do_undo(self) -> None:
        if self._removed:
            self._take(Delivery((self._removed.pop(),)))

    def do_stop_presenting(self) -> None:
        self._exhibit = None

    def _take(self, delivery: Delivery, *, quietly: bool = False) -> None:
        outcomes = Counter(map(self.pile.add, delivery.papers))
        lessons = Counter(paper.work.lesson for paper in delivery.papers)
        self._lesson = max(lessons, key=lessons.__getitem__, default=self._lesson)
        sentences = [] if quietly else list(_arrival(outcomes))
        if len(lessons) > 1:
            sentences += [_("They are from more than one lesson: see the menu.")]
        full = _("A pile holds at most {most} files. Save it, start fresh, and open the rest.")
        crowded = [full.format(most=pile.MOST_PAPERS)] * bool(outcomes[pile.NO_ROOM])
        self._tell(" ".join(sentences), (*delivery.problems, *crowded))

    def _tell(self, text: str, problems: tuple[str, ...] = ()) -> None:
        self._news = language(), text, problems
        self.host.say(text)

    def _said(self) -> Child:
        spoken_in, text, problems = self._news
        listed = [tag("p", problem) for problem in problems]
        return spoken_in == language() and (
            text and tag("p.note", text),
            listed and tag("div.problems", listed, role="alert", tabindex=0),
        )

    def _title(self, book: Markbook) -> Html:
        known, counts = all_lessons(), self.pile.lessons()
        if len(counts) < 2:
            return tag("h2", book.title or _("Marking"), tabindex=-1, data_focus=True)
        titles = {
            one: f"{known[one].title if one in known else one} ({counts[one]})"
            for one in sorted(counts)
        }
        lessons = menu("lesson", _("Lesson"), titles, book.lesson)
        return tag("form", lessons, data_live=action("choose_lesson"))

    def _grid(self, book: Markbook) -> Child:
        keyless = book.lesson not in all_lessons() and notices.bar(
            _(
                "This computer does not have the lesson “{lesson}”, so it has no key to mark with. "
                "Verdicts are as the files say."
            ).format(lesson=book.lesson)
        )
        caution = _(
            "A student can edit a file before handing it in. Answers are marked again here, "
            "but names, tries and any verdict “as recorded” are as the file says."
        )
        return (
            tag("div", keyless),
            self.grid.draw(book),
            tag("p.sk-small", caution),
            self.exports(),
        )


def _earlier_file(file: File, latest: HandIn) -> Html:
    """With each answer that has changed since."""
    changed = [
        tag("p", plain_prompt(asked), " ", tag("b", asked.in_words(answer.entry)))
        for name, answer in file.work.answers.items()
        if (asked := answer.latest.question)
        and answer.entry not in ({}, latest.answers.get(name, Answer()).entry)
    ]
    return tag(
        "div.earlier-file", tag("p", tag("b", _("Earlier file")), " · ", file.receipt), changed
    )


def _empty() -> Html:
    ask = button(
        action("open"),
        icon("open"),
        _("Open students’ files"),
        look="sk-button.sk-go",
        data_accept=_ACCEPT,
        data_several=True,
    )
    how = _("Each student taps Hand in and gives you the file. Open them all at once, or as a ZIP.")
    return tag("div.empty", picture("owl"), tag("p", how), ask)


def _arrival(outcomes: Counter[str]) -> Iterable[str]:
    if count := outcomes[pile.NEW]:
        yield ngettext("{count} file added.", "{count} files added.", count).format(count=count)
    if count := outcomes[pile.NEWER]:
        yield ngettext(
            "{count} file is a student’s newer one. The earlier is kept.",
            "{count} files are students’ newer ones. The earlier are kept.",
            count,
        ).format(count=count)
    if count := outcomes[pile.OLDER]:
        yield ngettext(
            "{count} file is kept behind a student’s newer one.",
            "{count} files are kept behind students’ newer ones.",
            count,
        ).format(count=count)
    if count := outcomes[pile.SAME]:
        yield ngettext(
            "{count} file was already here.", "{count} files were already here.", count
        ).format(count=count)
