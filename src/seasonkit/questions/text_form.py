"""A question as text that repeats exactly, for nbval and for wherever a widget cannot show."""

from html import escape

from seasonkit.questions.arguments import Written
from seasonkit.questions.question import Question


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
    """The same without its settings, for a teacher who is reading her copy."""
    first, *rest = (line for line in as_text(written).split("\n") if not line.startswith("("))
    lines = [f"<b>{escape(first.partition('”: ')[2])}</b>", *map(escape, rest)]
    return f'<div style="border-left:6px solid #888;padding:4px 12px">{"<br>".join(lines)}</div>'


def _key(question: Question) -> list[str]:
    if not (key := question.key):
        return []
    within = f", within {key.within}" if key.within else ""
    first = f"Key: {question.key_in_words()}{within}. {key.praise}".strip()
    return [first, *question.key_notes(), *[f"Hint otherwise: {key.hint}"] * bool(key.hint)]
