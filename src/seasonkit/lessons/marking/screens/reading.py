"""The pages on which a teacher reads and marks: one question's answers, or one student's."""

import json
from collections.abc import Collection

from seasonkit.core.i18n import _, ngettext
from seasonkit.core.screens.html import Child, Html, action, button, tag
from seasonkit.core.screens.toolbar import icon
from seasonkit.lessons.marking.markbook import (
    LEVELS,
    VERDICT_NAMES,
    WHOLE,
    Markbook,
    Marked,
    Remark,
    Submission,
    plain_prompt,
    verdict_in_words,
)
from seasonkit.lessons.marking.rubric import RUBRIC
from seasonkit.lessons.marking.screens import bars
from seasonkit.lessons.marking.screens.grid import sign, tally, who
from seasonkit.lessons.marking.screens.paging import page_of, turners
from seasonkit.questions.entries import LONGEST_BOX, too_long
from seasonkit.questions.marks import BLANK, RIGHT, UNCLEAR, WRONG
from seasonkit.questions.question import Question
from seasonkit.questions.verdicts import judged


def question_page(
    book: Markbook, question: Question, chosen: Collection[str], at: str, place: int = 0
) -> Child:
    """`chosen` are the students whose answers are to be projected; `at` is the one looked for.

    Of a long list, it shows the page that has the student at this `place`.
    """
    title = tag("b", f"{book.number(question)}."), " ", book.heading(question)
    students, pager = page_of(book.submissions, place)
    row = [None, *(action("look", "", one.id) for one in book.questions), None]
    others = row[book.number(question) - 1], row[book.number(question) + 1]
    key = "" if question.is_code else book.key(question)  # each case has its own beside it
    drawn = bars.chart(book, question)
    facts = [tally(book, question), *[_("Answer key: {key}").format(key=key)] * bool(key)]
    if question.is_code:
        facts += [_("Code is never run here. Its results come from the file, which can be edited.")]
    show_chart = button(action("present", "chart"), icon("chart"), _("Project the chart"))
    cards = (
        _card(
            book,
            square,
            tag("h3.who", who(square.submission), **_focus(square.submission.student == at)),
            _chooser(square, square.submission.student in chosen),
        )
        for square in book.column(question, students)
    )
    return (
        _heading(title, turners(*others), focus=not at),
        tag("p.facts", " · ".join(facts)),
        tag("div.class-chart", drawn and (drawn, show_chart)),
        tag("div", pager),
        tag("form.cards", cards, data_live=action("comment")),
        _projecting(len(chosen)),
    )


def student_page(book: Markbook, submission: Submission, more: Child) -> Child:
    right, out_of = book.score(submission)
    score = _("{count} of {all} right").format(count=right, all=out_of) if out_of else ""
    read = bool(submission.report) and button(
        action("look", submission.student, RUBRIC), _("Report"), look="sk-tool", data_always=True
    )
    cards = (
        _card(
            book,
            square,
            tag("h3", f"{book.number(square.question)}. {book.heading(square.question)}"),
        )
        for square in book.squares(submission)
    )
    return (
        student_heading(book, submission, "", read),
        tag("p.facts", " · ".join(filter(None, [score, submission.note]))),
        tag("div", more),
        tag("form.cards", whole_lesson(book, submission), cards, data_live=action("comment")),
    )


def student_heading(book: Markbook, submission: Submission, page: str, tools: Child) -> Html:
    """Its arrows lead to the same page of other students."""
    row = [None, *book.submissions, None]
    at = next(place for place, one in enumerate(row) if one is submission)
    others = (action("look", s.student, page) if s else None for s in (row[at - 1], row[at + 1]))
    return _heading(who(submission), (tools, turners(*others)), focus=True)


def whole_lesson(book: Markbook, submission: Submission) -> Html:
    return tag(
        "section.answer.whole",
        tag("h3", _("The whole lesson")),
        _remarking(submission, WHOLE, book.remark(submission.student), _("The whole lesson")),
        data_key=submission.student,
    )


def _back() -> Html:
    return button(action("look", "", ""), icon("undo"), _("The grid"), data_always=True)


def _focus(wanted: bool) -> dict[str, object]:
    return {"tabindex": -1, "data_focus": wanted}


def _heading(title: Child, tools: Child, *, focus: bool) -> Html:
    return tag("div.heading", _back(), tag("h2", title, **_focus(focus)), tools)


def _card(book: Markbook, square: Marked, title: Html, tool: Child = None) -> Html:
    question, tried = square.question, square.answer.tried
    tries = ngettext("{count} try", "{count} tries", tried).format(count=tried) if tried > 1 else ""
    earlier = [tag("li", sign(verdict), words) for words, verdict in square.earlier_tries()]
    before = earlier and (
        tag("p.sk-small", _("Earlier tries")),
        tag("ol.tries", earlier, tabindex=0),
    )
    details = question.details(square.answer.entry, with_key=book.shows_keys)
    parts = [tag("li", sign(one.verdict), tag("div", one.drawn or one.words)) for one in details]
    # What the student read says why.
    told = not parts and (question.is_code or square.verdict == UNCLEAR)
    said = told and judged(square.answer.latest, question, square.submission.answers).hint
    answered = square.verdict != BLANK
    mended = {square.told, square.verdict} == {RIGHT, WRONG} and _(
        "By the key at the time: {verdict}"
    ).format(verdict=_(VERDICT_NAMES[square.told]))
    late = square.answer.latest.late and _("Predicted after seeing the result.")
    about = _("{name}, {question}").format(
        name=square.submission.name, question=plain_prompt(question)[:60]
    )
    return tag(
        "section.answer",
        tag("div.title", title, tool),
        tag(
            "div.given",
            answered and bars.entry_drawn(question, square.answer.entry),
            tag(
                "p.verdict", sign(square.verdict), verdict_in_words(square), tries and f" · {tries}"
            ),
            parts and tag("ul.tries.cases", parts, tabindex=0),
            [tag("p.sk-small", note) for note in (said, mended, late) if note],
            before,
            square.has_changed and tag("p.changed", _("Changed since you marked it.")),
        ),
        _remarking(square.submission, question.id, square.remark, about),
        classes={"unanswered": not answered},
        data_key=f"{square.submission.student} {question.id}",
    )


def _remarking(submission: Submission, question_id: str, remark: Remark, about: str) -> Html:
    levels = (
        button(
            action(
                "level", submission.student, question_id, None if level == remark.level else level
            ),
            level,
            aria_pressed=str(level == remark.level).lower(),
            aria_label=_("Level {level}").format(level=level),
            title=_(meaning),
            data_key=f"level {level}",
            data_always=True,
        )
        for level, meaning in LEVELS.items()
    )
    comment = tag(
        "textarea",
        f"\n{remark.comment}",  # a browser drops the first line break
        name=json.dumps([submission.student, question_id]),
        placeholder=_("Comment"),
        aria_label=_("Comment: {about}").format(about=about),
        maxlength=LONGEST_BOX,
        rows=1 + min(max(len(remark.comment) // 40, remark.comment.count("\n")), 5),
    )
    group = tag("div.levels", tag("span", _("Level")), levels, role="group", aria_label=about)
    problem = too_long(remark.comment)
    return tag("div.remark", comment, group, problem and tag("p.problems", problem, role="alert"))


def _chooser(square: Marked, chosen: bool) -> Child:
    student = square.submission.student
    return (square.verdict != BLANK or chosen) and button(
        action("choose_answer", student, int(not chosen)),
        _("Chosen") if chosen else _("Choose"),
        look="sk-tool",
        aria_pressed=str(chosen).lower(),
        data_key=f"choose {student}",
        data_always=True,
    )


def _projecting(count: int) -> Html:
    if not count:
        hint = _("Choose up to {most} answers to project with no names.")
        return tag("div.projecting", _back(), tag("p.sk-small", hint.format(most=bars.MOST_SHOWN)))
    label = ngettext("Project {count} answer", "Project {count} answers", count).format(count=count)
    show = button(action("present", "answers"), label, look="sk-button.sk-go")
    return tag("div.projecting", _back(), tag("p.sk-small", _("No names will show.")), show)
