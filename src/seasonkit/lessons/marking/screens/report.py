"""The page on which a teacher reads one student's report, beside the rubric."""

from seasonkit.core.i18n import _, language
from seasonkit.core.screens.html import Child, Html, action, button, tag
from seasonkit.core.screens.toolbar import icon
from seasonkit.lessons.marking.markbook import LEVELS, Markbook, Submission
from seasonkit.lessons.marking.report.contents import NotebookReport
from seasonkit.lessons.marking.rubric import RUBRIC, Criterion
from seasonkit.lessons.marking.screens import reading


def frame_key(report: NotebookReport) -> str:
    return f"report {report.digest} {language()}"


def report_page(book: Markbook, submission: Submission) -> Child:
    student, report = submission.student, submission.report
    shown: Child = tag("p.no-report", _("No report was handed in."))
    if report:
        shown = tag(
            "iframe",
            sandbox=True,
            title=_("Report: {name}").format(name=submission.name),
            data_key=frame_key(report),
            data_asks=action("show_report", student),
        )
    changed = book.report_has_changed(submission)
    rubric = tag(
        "form.rubric",
        tag("div", changed and tag("p.changed", _("Changed since you marked it."))),
        (_criterion(book, student, criterion) for criterion in book.rubric),
        reading.whole_lesson(book, submission),
        data_live=action("comment"),
    )
    tools = (
        button(action("look", student, ""), _("Answers"), look="sk-tool", data_always=True),
        save_button(student, report) if report else None,
    )
    return (
        reading.student_heading(book, submission, RUBRIC, tools),
        tag("div.report", shown, rubric),
    )


def save_button(student: str, report: NotebookReport) -> Html:
    do = action("save_report", student, report.digest)
    return button(do, icon("save"), _("Save the report"), look="sk-tool", data_always=True)


def _criterion(book: Markbook, student: str, criterion: Criterion) -> Html:
    given = book.remark(student, criterion.id).level
    meanings = criterion.levels or [_(meaning) for meaning in LEVELS.values()]
    levels = (
        button(
            action("level", student, criterion.id, None if level == given else level),
            tag("b", level),
            " ",
            meaning,
            aria_pressed=str(level == given).lower(),
            data_key=f"{criterion.id} {level}",
            data_always=True,
        )
        for level, meaning in zip(LEVELS, meanings, strict=True)
    )
    heading = tag("h3", criterion.name)
    look = "div.criterion" + ".described" * bool(criterion.levels)
    return tag(look, heading, levels, role="group", aria_label=criterion.name)
