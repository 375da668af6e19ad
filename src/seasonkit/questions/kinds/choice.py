"""Options to tap: one of them, or several."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import TYPE_CHECKING, Any, Self

from seasonkit.core.errors import whole_number
from seasonkit.core.i18n import _
from seasonkit.core.paper.box import Box
from seasonkit.core.screens.aloud import OWN_WORDS
from seasonkit.core.screens.bars import face
from seasonkit.core.screens.html import Child, button, picture, tag
from seasonkit.questions.arguments import (
    Labels,
    Written,
    as_rows,
    listed,
    row_hints,
    row_id,
    written,
)
from seasonkit.questions.entries import ANSWER, Entry, Others
from seasonkit.questions.formulas import RowLabels
from seasonkit.questions.keys import as_mapping
from seasonkit.questions.marks import BLANK, OPEN, UNCLEAR, WRONG, Mark
from seasonkit.questions.paper import row_name
from seasonkit.questions.question import Key, Question, SoFar
from seasonkit.questions.spread import Response, Spread, column, students

if TYPE_CHECKING:
    from seasonkit.core.paper.document import Document

MOST_OPTIONS = 40


@dataclass(frozen=True)
class ChoiceKey(Key):
    answer: tuple[str, ...]
    needs: tuple[tuple[tuple[str, ...], str], ...] = ()  # options to have one of, and the hint

    def reworded(self, other: Self) -> Self:
        pairs = zip(self.needs, other.needs, strict=True)
        return replace(super().reworded(other), needs=tuple((a[0], b[1]) for a, b in pairs))


@dataclass(frozen=True, kw_only=True)
class Choice(Question):
    kind = "choice"
    handed_in = ("several",)

    several: bool | int = False  # True to find all that are right, or how many to choose
    key: ChoiceKey | None = None

    def chosen(self, entry: Entry) -> list[str]:
        if self.several:
            return [row.id for row in self.rows if row.id in entry]
        return [row.id for row in self.rows if row.id == entry.get(ANSWER)]

    def value(self, entry: Entry, others: Others | None = None) -> list[str] | str | None:
        return self.chosen(entry) if self.several else next(iter(self.chosen(entry)), None)

    def _mark(self, entry: Entry, others: Others) -> Mark:
        chosen, key = self.chosen(entry), self.key
        if not chosen:
            return Mark(BLANK)
        if type(self.several) is int and len(chosen) != self.several:
            hint = _("Choose {wanted}. You have {count}.")
            return Mark(UNCLEAR, hint.format(wanted=self.several, count=len(chosen)))
        if not key:
            return Mark(OPEN)
        for option in (one for one in chosen if one not in key.answer):
            if self.several:
                return self._look_at(option, key.wrong(option, _("Does it belong?")))
            return key.wrong(option)._replace(row=option)
        if self.several is True and len(chosen) < len(key.answer):
            return Mark(WRONG, _("Those belong. Can you find more?"))
        unmet = (Mark(WRONG, hint) for ids, hint in key.needs if set(ids).isdisjoint(chosen))
        return next(unmet, key.right())

    def in_words(self, entry: Entry) -> str:
        return self._answer_in_words(self.chosen(entry), {})

    def _answer_in_words(self, answer: Iterable[str], labels: RowLabels) -> str:
        return ", ".join(map(self.label, answer))

    def key_notes(self) -> list[str]:
        needs = self.key.needs if self.key else ()
        notes = [f"Hint with none of {', '.join(ids)}: {hint}" for ids, hint in needs]
        return super().key_notes() + notes

    def controls(self, so_far: SoFar) -> Child:
        chosen = self.chosen(so_far.entry)
        options = (
            button(
                self.tap("choose", row.id),
                face(row.label, row.picture),
                look="sk-button.sk-option",
                aria_pressed=str(row.id in chosen).lower(),
                data_aloud=OWN_WORDS,
                data_always=True,
            )
            for row in self.rows
        )
        many, letters = len(self.rows) > 8, max(len(row.label) for row in self.rows)
        looks = {"sk-many": many, "sk-even": not many and letters <= 12}
        return tag("div.sk-options", options, classes=looks, style=f"--letters:{letters}")

    @property
    def needs_sending(self) -> bool:
        return bool(self.several)

    def choose(self, entry: Entry, row: str) -> Entry:
        return entry | {row: "" if row in entry else "yes"} if self.several else {ANSWER: row}

    def recalled(self, entry: Entry) -> Child:
        pictured = (row for row in self.rows if row.picture and row.id in self.chosen(entry))
        return self._recalled(self.in_words(entry), [picture(r.picture) for r in pictured][:1])

    def spreads(self, responses: Sequence[Response]) -> list[Spread]:
        votes = Counter(row for one in responses for row in self.chosen(one.entry))
        bars = [column(row.label, votes[row.id], row.picture) for row in self.rows]
        return [Spread(students(len(responses)), bars)]

    def _grid(self) -> tuple[int, int]:
        """How many options fit across a page, and how many lines they take."""
        widest = max(1.8 * min(len(row.label), 24) + 12 * bool(row.picture) for row in self.rows)
        across = min(len(self.rows), int(180 / (widest + 10)))
        return across, ceil(len(self.rows) / across)

    def paper_height(self) -> float:
        return 12 * self._grid()[1]

    def on_paper(self, document: "Document", box: Box) -> None:
        for row, cell in zip(self.rows, box.cells(*self._grid()), strict=False):
            tick = Box(cell.x, cell.y, 5, cell.h).centred(5, 5)
            document.frame(tick, radius=0 if self.several else 2.4)
            row_name(document, row, Box(cell.x + 6, cell.y, cell.w - 6, cell.h))

    def key_on_paper(self, lesson: Iterable[Question]) -> str:
        some = _("Any {count} of: ").format(count=self.several) * (type(self.several) is int)
        return some + self.key_in_words()

    def renamed(self, entry: Entry, ids: Mapping[str, str]) -> Entry:
        one = {ANSWER: ids[entry[ANSWER]]} if entry.get(ANSWER) in ids else {}
        return super().renamed(entry, ids) | one


def ask_choice(
    name: str,
    prompt: str,
    options: Labels,
    *,
    several: bool | int = False,
    answer: Any = None,
    needs: Mapping[str, Iterable[Any]] | None = None,
    hints: Mapping[Any, str] | None = None,
    hint: str = "",
    praise: str = "",
    about: Any = (),
    beside: Any = (),
    example: Any = None,
    sealed: str = "",
) -> Written:
    """Options to tap. `.value` is the chosen one, or with `several` a list of them.

    options: words or numbers; or a dictionary from each to one of the kit's pictures.
    several: True to find all that are right, or how many to choose from those that are.
    answer: the right option, or a list of them.
    needs: with `several`, a hint for each group of options that must have one chosen.
    """
    rows = as_rows("options", options, MOST_OPTIONS, fewest=2)
    if not isinstance(several, bool):
        several = whole_number("several", several, 1, len(rows))
    right = [row_id(rows, option) for option in listed(answer)]
    groups = [
        ([row_id(rows, o) for o in ids], str(why))
        for why, ids in as_mapping("needs", needs).items()
    ]
    ids = [row_id(rows, option) for option in listed(example)]
    if not ids:  # the fewest that meet every need, and then any others
        ids = [*dict.fromkeys([*(one for g, _why in groups for one in g[:1]), *right])]
        ids = ids if several is True else ids[: several or 1]
    entry = dict.fromkeys(ids, "yes") if several else {ANSWER: ids[0]} if ids else {}
    question = Choice(name, prompt, rows, several=several)
    said = {"hints": row_hints(hints, rows), "hint": hint, "praise": praise}
    return written(
        question, entry, beside, sealed, right or None, needs=groups, about=about, **said
    )
