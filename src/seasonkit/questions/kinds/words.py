"""Words to type: one or two that a key can mark, or sentences for the teacher to read."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from seasonkit.core.i18n import _
from seasonkit.core.paper.box import RULING
from seasonkit.core.screens.html import Child, tag
from seasonkit.core.spelling import fold, tidy, word_set
from seasonkit.questions.arguments import (
    Written,
    as_hints,
    listed,
    written,
)
from seasonkit.questions.entries import ANSWER, LONGEST_BOX, Entry, Others
from seasonkit.questions.formulas import RowLabels
from seasonkit.questions.keys import unseal
from seasonkit.questions.kinds.typed import Typed, typed
from seasonkit.questions.marks import OPEN, UNCLEAR, WRONG, Mark
from seasonkit.questions.question import Key, SoFar

_FRAME = re.compile(r"^(?:i think )?(?:it'?s|it is|they are|the answer is|c'est|ce sont) ")
_ARTICLES = word_set("a an the l le la les un une des")


@dataclass(frozen=True)
class WordsKey(Key):
    answer: tuple[str, ...]  # wordings, the first as it is to be shown


@dataclass(frozen=True, kw_only=True)
class Words(Typed):
    kind = "words"
    stored = ("short",)
    is_prose = True

    short: bool = False  # one line, not a paragraph
    key: WordsKey | None = None

    def value(self, entry: Entry, others: Others | None = None) -> str:
        """The text, or the key's own spelling of it."""
        text = self.in_words(entry)
        return self.key.answer[0] if self.key and _is_among(text, self.key.answer) else text

    def _mark(self, entry: Entry, others: Others) -> Mark:
        text = entry.get(ANSWER, "")
        if not (key := self.key):
            return Mark(OPEN)
        if _is_among(text, key.answer):
            return key.right()
        for slip, hint in key.hints:
            if _is_among(text, [slip]):
                return Mark(WRONG, hint)
        if len(text.split()) > 1 + max(len(one.split()) for one in key.answer):
            return Mark(UNCLEAR, _("Write just the answer, with no sentence."))
        return key.wrong()

    def _answer_in_words(self, answer: Sequence[str], labels: RowLabels) -> str:
        return answer[0]

    def key_notes(self) -> list[str]:
        also = ", ".join(self.key.answer[1:] if self.key else ())
        return [f"Also right: {also}"] * bool(also) + super().key_notes()

    def controls(self, so_far: SoFar) -> Child:
        if self.short:
            return super().controls(so_far)
        text = "\n" + so_far.entry.get(ANSWER, "")  # HTML drops one line break here
        label = _("Your answer")
        return tag("textarea", text, name=ANSWER, rows=3, maxlength=LONGEST_BOX, aria_label=label)

    def paper_height(self) -> float:
        return RULING * (1 if self.short else 3)


def _is_among(text: str, wordings: Iterable[str]) -> bool:
    """Capitals, accents, spaces, stops, a plural and "it is a" make no difference."""
    return _bare(text) in map(_bare, wordings)


def _bare(text: str) -> str:
    words = re.findall(r"[^\W_]+", _FRAME.sub("", fold(text)))
    if len(words) > 1 and words[0] in _ARTICLES:
        del words[0]
    stems = (re.sub(r"(?<=[a-z]{2})(?:ies|es|s|e|y|x)$", "", word) for word in words)
    return "".join(stems) or tidy(text)


def ask_words(
    name: str,
    prompt: str,
    *,
    short: bool = False,
    answer: str | Iterable[str] | None = None,
    hints: Mapping[str, str] | None = None,
    hint: str = "",
    praise: str = "",
    about: Any = (),
    beside: Any = (),
    example: str | None = None,
    sealed: str = "",
) -> Written:
    """Words to type. `.value` is the text, or the key's first spelling once it is right.

    short: one line, not a paragraph.
    answer: a word or two, or a list of wordings. Leave it out for a sentence, which you read.
    """
    wordings = [str(one) for one in listed(answer)]
    short = bool(short or ("answer" in unseal(sealed) if sealed else wordings))
    entry = typed(example or next(iter(wordings), None))
    said = {"hints": as_hints(hints), "hint": hint, "praise": praise}
    question = Words(name, prompt, short=short)
    return written(question, entry, beside, sealed, wordings or None, about=about, **said)
