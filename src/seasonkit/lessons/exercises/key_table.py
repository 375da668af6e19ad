"""An exercise's key in the teacher's own notebook: a table to read, and text for nbval."""

from seasonkit.core.i18n import _
from seasonkit.core.screens.html import Child, Html, tag
from seasonkit.questions.cases.outcome import Outcome
from seasonkit.questions.cases.plain import shown
from seasonkit.questions.cases.tables import drawn
from seasonkit.questions.entries import LONGEST_WORDS
from seasonkit.questions.kinds.code import Case, Code

_CELL = "text-align:left;padding:2px 12px 2px 0;overflow-wrap:anywhere"


def as_html(question: Code) -> Html:
    def row(*cells: Child, kind: str = "td") -> Html:
        return tag("tr", (tag(kind, cell, style=_CELL) for cell in cells), style="background:none")

    cases = (
        row([tag("code", case.call), f" {_aside(case)}"], drawn(Outcome.load(case.wanted).result))
        for case in _cases(question)
    )
    return tag(
        "div.tex2jax_ignore.mathjax_ignore",
        tag("b", question.prompt),
        tag(
            "table",
            row(_("Case"), _("Answer key"), kind="th"),
            cases,
            style="margin:4px 0;table-layout:auto;font-size:inherit",
        ),
        (tag("div", note) for note in _notes(question)),
        style="border-left:6px solid #888;padding:4px 12px",
    )


def as_text(question: Code) -> str:
    """Each result is whole, so that any change is noticed."""
    cases = (
        f"{case.call} → {shown(Outcome.load(case.wanted).result, LONGEST_WORDS)} {_aside(case)}"
        for case in _cases(question)
    )
    title = f"Code “{question.id}”: {question.prompt}"
    return "\n".join([title, *map(str.rstrip, cases), *_notes(question)])


def _cases(question: Code) -> tuple[Case, ...]:
    return question.key.answer if question.key else ()


def _aside(case: Case) -> str:
    return _("(hidden)") if case.hidden else ""


def _notes(question: Code) -> list[str]:
    hints = question.hints_in_words()
    notes = [_("If wrong ({slip}): {hint}").format(slip=slip, hint=hint) for slip, hint in hints]
    hint = question.key and question.key.hint
    return notes + [_("Hint: {hint}").format(hint=hint)] * bool(hint)
