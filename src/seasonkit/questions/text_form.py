"""A question as text that repeats exactly, for nbval and for wherever a widget cannot show."""

from collections.abc import Sequence

from seasonkit.core.i18n import _
from seasonkit.core.screens.html import Child, Html, join, tag
from seasonkit.questions.arguments import Written
from seasonkit.questions.question import Question, Row
from seasonkit.questions.wording import figure, named

_BOX = "border-left:6px solid #1f6f43;padding:8px 14px;line-height:1.5"
_OPTION = "display:inline-block;border:1px solid #8f7c62;border-radius:8px;padding:2px 10px"
_OPTION += ";margin-top:6px"
_KEY = "border-top:1px dashed #a3261c;margin-top:8px;padding-top:4px"


def as_text(written: Written) -> str:
    """With its key, except in a student's copy."""
    question = written.question
    lines = [f"{question.kind.capitalize()} “{question.id}”: {question.prompt}"]
    if question.rows:
        lines.append(" / ".join(row.label for row in question.rows))
    stored = sorted(question.dump()["settings"].items())
    settings = [f"{name}={value}" for name, value in stored if value]
    settings += [f"beside={name}" for name in question.beside]
    lines += [f"({', '.join(settings)})"] if settings else []
    if not written.is_sealed:
        lines += _key(question)
        example = question.in_words(written.example)
        lines += [f"Example: {example}"] if example not in ("", question.key_in_words()) else []
    return "\n".join(lines)


def as_html(written: Written) -> str:
    """For a teacher who is reading her copy: the question, and under it her key."""
    question = written.question
    notes = () if written.is_sealed else _for_the_teacher(written)
    return str(still(question.prompt, question.rows, notes))


def still(prompt: str, rows: Sequence[Row] = (), below: Child = None) -> Html:
    """Its styles are inline, and among those that JupyterLab keeps in an untrusted notebook."""
    options = [(tag("span", row.label, style=_OPTION), " ") for row in rows]
    words = tag("div", tag("b", prompt), style="font-size:1.25em")
    inside = join(words, bool(rows) and tag("div", options), below)
    if "$" in inside or "\\" in inside:  # or Jupyter would set two prices as mathematics
        inside = tag("div.tex2jax_ignore.mathjax_ignore", inside)
    return tag("div", inside, style=_BOX)


def _for_the_teacher(written: Written) -> Child:
    question, key = written.question, written.question.key
    answer, example = question.key_in_words(), question.in_words(written.example)
    lines: list[Child] = []
    if key:
        within = f" ± {figure(key.within)}" if key.within else ""
        lines += [(tag("b", _("Answer key: {key}").format(key=answer + within)), " ", key.praise)]
        lines += [named(slip, hint) for slip, hint in question.hints_in_words()]
        lines += [_("Hint: {hint}").format(hint=key.hint)] if key.hint else []
    if example and not key:
        lines += [_("For example: {answer}").format(answer=example)]
    return bool(lines) and tag("div", [tag("div", line) for line in lines], style=_KEY)


def _key(question: Question) -> list[str]:
    if not (key := question.key):
        return []
    within = f", within {key.within}" if key.within else ""
    first = f"Key: {question.key_in_words()}{within}. {key.praise}".strip()
    return [first, *question.key_notes(), *[f"Hint otherwise: {key.hint}"] * bool(key.hint)]
