"""The record of one student's answer to a question: every try, and her latest draft."""

import secrets
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from seasonkit.core.types import Json
from seasonkit.questions.entries import Entry, checked_entry, whole_text
from seasonkit.questions.formulas import read_by
from seasonkit.questions.kinds import load_question
from seasonkit.questions.question import Question


@dataclass(frozen=True)
class Attempt:
    """A try that was sent, or a draft that was not.

    For code, an entry has the `source`, the recorded `verdict`, and what the check `said`.
    """

    id: str
    entry: Entry
    question: Question | None = None  # as it was asked, with its key. Version 1 did not note it
    sent: bool = False
    edits: int = 0  # how often its writer has changed it, which orders two copies with no clock
    results: dict[str, Entry] = field(default_factory=dict)  # her others, that the key reads
    late: bool = False  # a prediction that was made with its result in sight
    verdict: str = ""  # only where the key has been taken out

    def is_to(self, question: Question) -> bool:
        return self.question is None or self.question.edition == question.edition

    def among(self, answers: "Answers") -> "Answers":
        """Her other answers, as they stood when she made this."""
        return {**answers, **{name: Answer.of(entry) for name, entry in self.results.items()}}

    def covers(self, other: "Attempt") -> bool:
        """Whether this is the other, or what its writer went on to make of it."""
        if self.id != other.id:
            return False
        if self.entry == other.entry:
            return (self.sent, self.edits) >= (other.sent, other.edits)
        return not other.sent and self.edits > other.edits


@dataclass(frozen=True)
class Answer:
    """All that one student has entered under one question's name, oldest first.

    It is only added to, except that a writer may go on with her own latest draft.
    """

    attempts: tuple[Attempt, ...] = ()
    unlisted: int = 0  # tries that version 1 counted, but did not keep

    @classmethod
    def of(cls, entry: Entry) -> "Answer":
        """A bare entry, such as a teacher's example."""
        return cls((Attempt("", entry),))

    @property
    def latest(self) -> Attempt:
        return self.attempts[-1] if self.attempts else Attempt("", {})

    @property
    def entry(self) -> Entry:
        """It counts even if it was never sent: children type, and then tap Next."""
        return self.latest.entry

    @property
    def is_sent(self) -> bool:
        return self.latest.sent

    @property
    def tries(self) -> tuple[Entry, ...]:
        return tuple(one.entry for one in self.attempts if one.sent)

    @property
    def tried(self) -> int:
        return len(self.tries) + self.unlisted

    def to(self, question: Question) -> "Answer":
        """Only what answers this edition of the question. It is for reading: add to the whole."""
        own = tuple(one for one in self.attempts if one.is_to(question))
        return Answer(own, self.unlisted if own[:1] == self.attempts[:1] else 0)

    def editions(self) -> list[Question]:
        """Each that she has entered something for, oldest first."""
        asked = (one.question for one in self.attempts if one.question and one.entry)
        return list({question.edition: question for question in asked}.values())

    def asked_as(self, question: Question) -> "Answer":
        """Note the question on any attempt that lacks one."""
        noted = (one if one.question else replace(one, question=question) for one in self.attempts)
        return replace(self, attempts=tuple(noted))

    def with_entry(
        self,
        entry: Mapping[str, str],
        question: Question | None = None,
        answers: "Answers | None" = None,
        *,
        by: str = "",
        late: bool = False,
    ) -> "Answer":
        """Add a draft, or go on with the latest if it is `by` the same writer.

        `answers` are her others. Empty fields are dropped, and too long a text is refused.
        """
        entry = checked_entry({name: text for name, text in entry.items() if text != ""})
        others = answers or {}
        read = read_by(question.key.answer) if question and question.key else ()
        whole = self.asked_as(question) if question else self
        attempts, last = whole.attempts, whole.latest
        same_question = not question or last.is_to(question)
        # A partner who has no results of her own goes on with the pair's.
        known = last.results | {name: one.entry for name, one in others.items() if one.entry}
        results = {name: known[name] for name in read if name in known}
        if same_question and (last.entry, last.results) == (entry, results):
            return whole
        if same_question and not last.sent and last.id == f"{by}-{len(attempts)}":
            attempts, name, edits = attempts[:-1], last.id, last.edits + 1
        else:
            name, edits = f"{by or new_writer()}-{len(attempts) + 1}", 0
        added = Attempt(name, entry, question, False, edits, results, late)
        return replace(self, attempts=(*attempts, added))

    def sent(self) -> "Answer":
        """The same entry twice running is one try."""
        if self.is_sent or not self.entry:
            return self
        return replace(self, attempts=(*self.attempts[:-1], replace(self.latest, sent=True)))

    def holds(self, other: "Answer") -> bool:
        """Whether all that is in the other is here too."""
        by_id = defaultdict(list)
        for one in self.attempts:
            by_id[one.id].append(one)
        return all(any(one.covers(its) for one in by_id[its.id]) for its in other.attempts)

    def merged(self, other: "Answer") -> "Answer":
        """All of both. This one's entry stands, unless it is empty or the other carried it on."""
        unlisted = max(self.unlisted, other.unlisted)
        for whole, part in ((self, other), (other, self)):
            if whole.holds(part):
                return Answer(whole.attempts, unlisted)
        copies: dict[str, list[Attempt]] = defaultdict(list)
        for one in (*other.attempts, *self.attempts):
            if not any(kept.covers(one) for kept in copies[one.id]):
                copies[one.id] = [*(kept for kept in copies[one.id] if not one.covers(kept)), one]
        attempts = [one for kept in copies.values() for one in kept]
        standing = (self if self.entry else other).latest
        return Answer(tuple(sorted(attempts, key=lambda one: one.covers(standing))), unlisted)

    def dump(self, *, brief: bool = False) -> Json:
        """Each question is written once, and an attempt has its place in that list."""
        questions: list[Question] = []
        attempts = []
        for one in self.attempts:
            saved = {name: part for name, part in vars(one).items() if part or name in _NEEDED}
            if one.question:
                questions += [one.question] * (one.question not in questions)
                saved["question"] = questions.index(one.question)
            attempts.append(saved)
        asked = [question.brief() if brief else question.dump() for question in questions]
        return {"attempts": attempts, "questions": asked, "unlisted": self.unlisted}

    @classmethod
    def load(cls, saved: Any, read: Callable[[Json], Question] = load_question) -> "Answer":
        """From `dump`, by way of a file that anyone may have edited. Raises only ValueError."""
        try:
            if "attempts" not in saved:
                return _version_1(saved)
            questions = [read(one) for one in saved["questions"]]
            attempts = tuple(_attempt(one, questions) for one in saved["attempts"])
            return cls(attempts, _count(saved["unlisted"]))
        except (TypeError, LookupError, AttributeError) as error:
            raise ValueError("This is not an answer.") from error


Answers = Mapping[str, Answer]  # one student's, by question
_NEEDED = ("id", "entry")


def new_writer() -> str:
    """For `Answer.with_entry`: one for each sitting at a question, never shared or stored."""
    return secrets.token_hex(4)


def _attempt(saved: Json, questions: list[Question]) -> Attempt:
    return Attempt(
        whole_text(saved["id"]),
        checked_entry(saved["entry"]),
        questions[saved["question"]] if "question" in saved else None,
        bool(saved.get("sent")),
        _count(saved.get("edits", 0)),
        {
            whole_text(name): checked_entry(entry)
            for name, entry in saved.get("results", {}).items()
        },
        bool(saved.get("late")),
        whole_text(saved.get("verdict", "")),
    )


def _version_1(saved: Json) -> Answer:
    """It had an entry, the first and latest tries, and a count. A try's number is its id."""
    entry, tries = checked_entry(saved["entry"]), [*map(checked_entry, saved["tries"])]
    unlisted = _count(_count(saved["tried"]) - len(tries))
    attempts = [
        Attempt(f"try {at + (unlisted if at > 1 else 0)}", one, sent=True)
        for at, one in enumerate(tries, 1)
    ]
    if entry != (tries[-1] if tries else {}):
        attempts.append(Attempt(f"try {saved['tried'] + 1}", entry))
    return Answer(tuple(attempts), unlisted)


def _count(saved: Any) -> int:
    if type(saved) is not int or not 0 <= saved <= 10**9:
        raise ValueError("This is not a count.")
    return saved
