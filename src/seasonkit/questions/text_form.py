"""A question as text that repeats exactly, for nbval and for wherever a widget cannot show."""

from html import escape

from seasonkit.questions.definitions import Written
from seasonkit.questions.question import Question
from seasonkit.questions.wording import amount_in_words, entry_in_words, key_in_words


def as_text(written: Written) -> str:
    """With its key, except in a student's copy."""
    question = written.question
    lines = [f"{question.kind.capitalize()} “{question.id}”: {question.prompt}"]
    if question.rows:
        lines.append(" / ".join(row.label for row in question.rows))
    settings = [f"{name}={value}" for name, value in sorted(question.settings.items()) if value]
    settings += [f"beside={name}" for name in question.beside]
    lines += [f"({', '.join(settings)})"] if settings else []
    if not written.is_sealed:
        lines += _key(question)
        example = entry_in_words(question, written.example)
        lines += [f"Example: {example}"] if example not in ("", key_in_words(question)) else []
    return "\n".join(lines)


def as_html(written: Written) -> str:
    """The same without its settings, for a teacher who is reading her copy."""
    first, *rest = (line for line in as_text(written).split("\n") if not line.startswith("("))
    lines = [f"<b>{escape(first.partition('”: ')[2])}</b>", *map(escape, rest)]
    return f'<div style="border-left:6px solid #888;padding:4px 12px">{"<br>".join(lines)}</div>'


def _key(question: Question) -> list[str]:
    if not question.has_key:
        return []
    key = question.key
    within = f", within {key['within']}" if "within" in key else ""
    lines = [f"Key: {key_in_words(question)}{within}. {key.get('praise', '')}".strip()]
    if question.form == "words" and key["answer"][1:]:
        lines.append(f"Also right: {', '.join(key['answer'][1:])}")
    for about, hint in key.get("hints", ()):
        slip = about if isinstance(about, str) else amount_in_words(question, about)
        lines.append(f"Hint for {slip}: {hint}")
    lines += [f"Hint with none of {', '.join(ids)}: {hint}" for ids, hint in key.get("needs", ())]
    return lines + ([f"Hint otherwise: {key['hint']}"] if "hint" in key else [])
