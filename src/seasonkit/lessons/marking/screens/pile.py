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
from seasonkit.lessons.marking.hand_in import HandIn, file_stem
from seasonkit.lessons.marking.markbook import Exhibit, Markbook, Remark, Submission, plain_prompt
from seasonkit.lessons.marking.pile import File, Paper, Pile, marking_file
from seasonkit.lessons.marking.report.contents import NotebookReport
from seasonkit.lessons.marking.report.web_page import web_page
from seasonkit.lessons.marking.screens import bars
from seasonkit.lessons.marking.screens.hand_in import HandInScreen
from seasonkit.lessons.marking.screens.report import save_button
from seasonkit.lessons.marking.screens.screen import MarkbookScreen
from seasonkit.lessons.marking.uploads import LARGEST, Delivery, open_files
from seasonkit.questions.answer import Answer

if TYPE_CHECKING:
    import pandas as pd

_ACCEPT = ".json,.zip,application/json,application/zip"


class PileScreen(MarkbookScreen):
    """A student may be able to open her own file, so it shows keys only when asked to."""

    css = HandInScreen.css + MarkbookScreen.own_css
    largest_upload = LARGEST

    def __init__(self, host: Host, given: Delivery | None = None, shows_keys: bool = False) -> None:
        super().__init__(host)
        self._shows_keys = shows_keys
        self.pile, self._lesson = Pile(), ""
        self._given = given or Delivery()  # by the notebook's cell, each time that it runs
        self._exhibit: Exhibit | None = None
        self._removed: list[Paper] = []
        self._unread: Json = {}
        self._parts: Json | None = None  # as kept, until a file comes or goes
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
        if self._parts is None:
            papers = {f"paper/{key}": paper for key, paper in self.pile.papers.items()}
            papers |= {f"removed/{at}": paper for at, paper in enumerate(self._removed)}
            reports = (one for paper in papers.values() for one in paper.reports.values())
            self._parts = self._unread | {part: paper.kept for part, paper in papers.items()}
            self._parts |= {f"report/{one.digest}": one.kept for one in reports}
        showing = [self._lesson, self._student, self._question]
        return self._parts | {"open": showing, "paper size": self._paper, "page": self.grid.at}

    def restore(self, parts: Json) -> None:
        papers: list[Paper] = []
        self._removed, self._unread = (
            [],
            {p: v for p, v in parts.items() if p.startswith("unread/")},
        )
        reports = {key: NotebookReport(key, *held) for key, held in under("report/", parts).items()}

        def load(into: list[Paper], saved: Any) -> None:
            bare = saved if isinstance(saved, dict) else saved[0]  # as version 1 kept it
            into.append(Paper.load(bare, reports))

        removed = sorted(under("removed/", parts).items(), key=lambda held: int(held[0]))
        for into, each in ((papers, under("paper/", parts)), (self._removed, dict(removed))):
            for name, saved in each.items():
                self._unread |= unread(self.host, partial(load, into), name, saved)
        held = str(self._unread)  # a paper that cannot be read keeps its reports
        self._unread |= {f"report/{key}": one.kept for key, one in reports.items() if key in held}
        self.pile = Pile(papers)
        self._paper, self.grid.at = parts.get("paper size", self._paper), parts.get("page", 0)
        self._take(self._given, quietly=True)
        self._lesson, self._student, self._question = parts.get("open", ("", "", ""))

    def book(self) -> Markbook:
        if self._lesson not in (lessons := self.pile.lessons()):
            self._lesson = max(lessons, key=lessons.__getitem__, default="")
        book = self.pile.book(self._lesson, all_lessons().get(self._lesson))
        return replace(book, shows_keys=self._shows_keys)

    def write(self, student: str, question_id: str, remark: Remark) -> None:
        self.pile.write(student, question_id, remark)
        self._keep_paper(student)

    def _keep_paper(self, student: str) -> None:
        if self._parts is not None:
            self._parts[f"paper/{student}"] = self.pile.papers[student].kept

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
        earlier = reversed(paper.earlier)
        return form, [_earlier_file(submission.student, file, paper.work) for file in earlier]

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
            open_tool(action("open"), _("Open"), _ACCEPT, several=True, most=LARGEST),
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
        self.host.work(partial(marking_file, list(self.pile.papers.values())), self._give)

    def _give(self, data: bytes) -> None:
        if len(data) > LARGEST:  # it would not open again
            raise Refusal(_("This is too much for one file. Export it, and remove some files."))
        self.host.download(_("marking") + ".json", data)

    def do_save_report(self, student: str, digest: str) -> None:
        if (paper := self.pile.papers.get(student)) and (report := paper.reports.get(digest)):
            name = file_stem(paper.work.lesson, paper.name, _("Report").lower()) + ".html"
            self.host.download(name, web_page(report, paper.name))

    def do_choose_lesson(self, fields: dict[str, Any]) -> None:
        self._lesson, self._news = str(fields["lesson"]), ("", "", ())
        self.grid.at = 0

    def do_rename(self, fields: dict[str, Any]) -> None:
        for student in fields.keys() & self.pile.papers:
            self.pile.rename(student, str(fields[student]))
            self._keep_paper(student)

    def do_remove(self, student: str) -> None:
        if student in self.pile.papers:
            self._removed.append(self.pile.remove(student))
            self._parts = None
            self._tell(_("Removed. Undo brings it back."))
        self.do_look("", "")

    def do_undo(self) -> None:
        if self._removed:
            self._take(Delivery((self._removed.pop(),)))

    def do_stop_presenting(self) -> None:
        self._exhibit = None

    def _take(self, delivery: Delivery, *, quietly: bool = False) -> None:
        self._parts = None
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


def _earlier_file(student: str, file: File, latest: HandIn) -> Html:
    """With each answer that has changed since."""
    changed = [
        tag("p", plain_prompt(asked), " ", tag("b", asked.in_words(answer.entry)))
        for name, answer in file.work.answers.items()
        if (asked := answer.latest.question)
        and answer.entry not in ({}, latest.answers.get(name, Answer()).entry)
    ]
    title, report = tag("p", tag("b", _("Earlier file")), " · ", file.receipt), file.work.report
    save = save_button(student, report) if report and report != latest.report else None
    return tag("div.earlier-file", title, changed, save)


def _empty() -> Html:
    ask = button(
        action("open"),
        icon("open"),
        _("Open students’ files"),
        look="sk-button.sk-go",
        data_accept=_ACCEPT,
        data_several=True,
        data_most=LARGEST,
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
