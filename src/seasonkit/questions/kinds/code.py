"""What `check` records. The code in it is shown, and never run.

An entry has the cell's `source`, the `verdict` that she got, and what the check `said`. For an
exercise with cases it also has each one's outcome, and those are marked in the verdict's place.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from seasonkit.core.i18n import _
from seasonkit.core.paper.box import RULING
from seasonkit.core.screens.html import Html, join
from seasonkit.questions.cases.likeness import difference
from seasonkit.questions.cases.outcome import ENDLESS, Outcome
from seasonkit.questions.cases.plain import shown
from seasonkit.questions.cases.tables import is_table, side_by_side
from seasonkit.questions.entries import Entry, Others
from seasonkit.questions.formulas import RowLabels
from seasonkit.questions.marks import BLANK, OPEN, RIGHT, UNCLEAR, VERDICTS, WRONG, Mark
from seasonkit.questions.question import Detail, Key, Question, SoFar

# The course's exercises that moved into these lessons. Release 1 handed in no outcomes for them.
MOVED = {
    "row-length": "08-code-a-strategy",
    "one-ending": "09-exactly-how-likely",
    "carrots": "09-exactly-how-likely",
    "garden": "09-exactly-how-likely",
    "any-die": "16-a-rule-of-your-own",
}
_CASE = "case "


@dataclass(frozen=True)
class Case:
    id: str  # a digest of its arguments, so an outcome is never marked as another case's
    call: str  # for people to read
    arguments: str = ""  # as Python, if they can be made again from that
    wanted: str = ""  # the model's outcome. A student's copy has none for a hidden case
    hidden: bool = False

    @property
    def field(self) -> str:
        return _CASE + self.id

    def expected(self) -> str:
        return self.wanted and shown(Outcome.load(self.wanted).result)


@dataclass(frozen=True, kw_only=True)
class CodeKey(Key):
    answer: tuple[Case, ...]  # the visible ones first
    hints: tuple[tuple[tuple[str, ...], str], ...] = ()  # a mistake's outcome in each visible case
    seconds: float  # for each case
    starters: tuple[str, ...] = ()  # her functions as they were handed out
    is_lent: bool = False  # to another version of its exercise, which may have asked something else

    def for_students(self) -> Self:
        cases = (replace(case, wanted="") if case.hidden else case for case in self.answer)
        return replace(self, answer=tuple(cases))

    def passes(self, case: Case, outcome: Outcome) -> bool:
        return outcome.is_like(Outcome.load(case.wanted), self.within)


class MarkedCase(NamedTuple):
    case: Case
    verdict: str
    outcome: Outcome | None  # None if it was not run

    def trouble(self) -> str:
        """In a word or two, if it is more than a wrong result."""
        return self.outcome.in_brief() if self.outcome and self.verdict == WRONG else ""

    def is_a_wrong_result(self) -> bool:
        return self.verdict == WRONG and bool(self.outcome and not self.outcome.trouble)

    def how_it_differs(self, within: float) -> str:
        """Two long results may be cut short before they do."""
        if not (self.outcome and self.is_a_wrong_result()) or self.outcome.result is None:
            return ""
        found = difference(self.outcome.result, Outcome.load(self.case.wanted).result, within)
        return found.in_words() if found else ""

    def in_words(self, *, with_key: bool) -> str:
        call = self.case.call
        words = [self.outcome.in_words(call) if self.outcome else _not_run(call)]
        if with_key and self.is_a_wrong_result():
            words.append(_("It should give {result}.").format(result=self.case.expected()))
        return " ".join([_("Hidden:"), *words] if self.case.hidden else words)

    def tables(self, *, with_key: bool) -> Html | None:
        """Her result beside the key's, if either is a table."""
        if not self.outcome or self.outcome.result is None:
            return None
        results = [self.outcome.result]
        if with_key and self.is_a_wrong_result():
            results.append(Outcome.load(self.case.wanted).result)
        return side_by_side(*results) if any(map(is_table, results)) else None

    def detail(self, within: float, *, with_key: bool) -> Detail:
        how = self.how_it_differs(within) if with_key else ""
        title = " ".join([*[_("Hidden:")] * self.case.hidden, f"{self.case.call}.", how]).strip()
        tables = self.tables(with_key=with_key)
        words = f"{self.in_words(with_key=with_key)} {how}".strip()
        return Detail(self.verdict, words, tables and join(title, tables))


@dataclass(frozen=True, kw_only=True)
class Code(Question):
    kind = "code"
    is_code = True

    key: CodeKey | None = None

    def value(self, entry: Entry, others: Others | None = None) -> str:
        return self.in_words(entry)

    def for_students(self) -> Self:
        return replace(self, key=self.key and self.key.for_students())

    def findings(self, entry: Entry) -> list[MarkedCase]:
        """One for each case; or none, where there is no key, or her code was never tried."""
        if not (self.key and any(field.startswith(_CASE) for field in entry)):
            return []
        found = [_finding(self.key, case, entry.get(case.field, "")) for case in self.key.answer]
        # Her results are the only sign that a reworded exercise still asks for the same thing.
        is_another = self.key.is_lent and any(
            one.verdict != RIGHT for one in found if not one.case.hidden
        )
        return [] if is_another else found

    def is_as_recorded(self, entry: Entry) -> bool:
        return not self.key or ((self.key.is_lent or self.id in MOVED) and not self.findings(entry))

    def details(self, entry: Entry, *, with_key: bool) -> list[Detail]:
        """The failures first. Nothing is run after a case that runs out of time."""
        found = self.findings(entry)
        if any(one.outcome and one.outcome.trouble == ENDLESS for one in found):
            found = [one for one in found if one.outcome]
        found.sort(key=lambda one: (one.verdict != WRONG, one.verdict != UNCLEAR))
        return [one.detail(self.key.within, with_key=with_key) for one in found if self.key]

    def lent(self, key: Key | None) -> Self:
        """Another version of an exercise may still be marked by the lesson's key."""
        if not isinstance(key, CodeKey):
            return self
        return replace(self, key=replace(key, is_lent=True))

    def _mark(self, entry: Entry, others: Others) -> Mark:
        verdict, found = entry.get("verdict"), self.findings(entry)
        if self.is_as_recorded(entry) or (not found and verdict in (WRONG, UNCLEAR, BLANK)):
            return Mark(verdict if verdict in VERDICTS else UNCLEAR, entry.get("said", ""))
        if not (self.key and found):
            return Mark(UNCLEAR, _("This has no results to mark. Read the code."))
        if failed := next((one for one in found if one.verdict == WRONG), None):
            return Mark(WRONG, help_with(self.key, failed, found).in_words(failed))
        if missed := next((one for one in found if one.verdict == UNCLEAR), None):
            return Mark(UNCLEAR, missed.in_words(with_key=False))
        return Mark(OPEN if any(one.verdict == OPEN for one in found) else RIGHT, self.key.praise)

    def in_words(self, entry: Entry) -> str:
        return entry.get("source", "")

    def glimpse(self, entry: Entry) -> str:
        if not (found := self.findings(entry)):
            return self.in_words(entry)
        if named := next(filter(None, (one.trouble() for one in found)), ""):
            return named
        right = sum(one.verdict == RIGHT for one in found)
        return _("{count} of {all} cases").format(count=right, all=len(found))

    def _answer_in_words(self, answer: Any, labels: RowLabels) -> str:
        return "; ".join(f"{case.call} → {case.expected()}" for case in answer if case.wanted)

    def hints_in_words(self, lesson: Iterable[Question] = ()) -> list[tuple[str, str]]:
        """A mistake is known by the first case that it fails."""
        key = self.key
        return [
            (outcome.in_words(case.call).removesuffix("."), hint)
            for outcomes, hint in (key.hints if key else ())
            for case, outcome in (failures(key, outcomes)[:1] if key else ())
        ]

    def controls(self, so_far: SoFar) -> None:
        """It is written in a notebook's cell."""

    def key_on_paper(self, lesson: Iterable[Question]) -> str:
        """The site publishes this page."""
        return self.for_students().key_in_words()

    def paper_height(self) -> float:
        return 3 * RULING


def failures(key: CodeKey, outcomes: Iterable[str]) -> list[tuple[Case, Outcome]]:
    """Where a known mistake differs from the model."""
    pairs = zip(key.answer, map(Outcome.load, outcomes), strict=False)  # the hidden are left over
    return [(case, outcome) for case, outcome in pairs if not key.passes(case, outcome)]


def _finding(key: CodeKey, case: Case, saved: str) -> MarkedCase:
    with suppress(ValueError):
        outcome = Outcome.load(saved)
        if not case.wanted:
            return MarkedCase(case, WRONG if outcome.trouble else OPEN, outcome)
        return MarkedCase(case, RIGHT if key.passes(case, outcome) else WRONG, outcome)
    return MarkedCase(case, UNCLEAR, None)


def _not_run(call: str) -> str:
    return _(
        "{call} has no result. The case is newer than the file, or the file was edited."
    ).format(call=call)


class Help(NamedTuple):
    """For the student, so it never says what a hidden case should give."""

    advice: str
    with_key: bool = False

    def in_words(self, failed: MarkedCase) -> str:
        words = failed.in_words(with_key=self.with_key)
        return f"{words} {self.advice}".strip().replace(" \n", "\n")


def help_with(key: CodeKey, failed: MarkedCase, found: list[MarkedCase]) -> Help:
    case, outcome = failed.case, failed.outcome or Outcome()
    if not case.hidden and (hint := _hint_for(key, found)):
        return Help(hint)
    if case.hidden or outcome.trouble:
        return Help(outcome.advice())
    how = f"{failed.how_it_differs(key.within)} {key.hint}".strip()
    return Help(outcome.advice() or how, with_key=True)


def _hint_for(key: CodeKey, found: list[MarkedCase]) -> str:
    """That of the first mistake which does as she does in every visible case."""

    def is_same(hers: MarkedCase, its: Outcome) -> bool:
        if not (hers.outcome and hers.outcome.is_like(its, key.within)):
            return False
        return hers.verdict == RIGHT or hers.outcome.bare().advice() == its.advice()

    for outcomes, hint in key.hints:
        if all(map(is_same, found, map(Outcome.load, outcomes))):
            return hint
    return ""
