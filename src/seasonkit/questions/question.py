"""What every kind of question has, and what it may do in its own way. The kinds are in kinds/."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from seasonkit.core.i18n import _
from seasonkit.core.paper.box import RULING, Box
from seasonkit.core.screens.html import Child, Html, action, tag
from seasonkit.core.types import Json
from seasonkit.harvest.rules import Rules
from seasonkit.questions.edits import edition
from seasonkit.questions.entries import MOST_FIELDS, Entry, Others
from seasonkit.questions.fields import dumped, field_types, loaded
from seasonkit.questions.formulas import NotThereYet, RowLabels
from seasonkit.questions.marks import BLANK, RIGHT, UNCLEAR, WRONG, Mark
from seasonkit.questions.spread import Response, Spread
from seasonkit.questions.wording import named

if TYPE_CHECKING:  # fpdf2 is not there when a lesson is played in a browser
    from seasonkit.core.paper.document import Document

OTHER_DATA = " with other data"  # ends the name of a question whose key follows her own calendar
_SHARED = ("id", "prompt", "rows", "beside", "key")  # a kind's other fields are its "settings"


class Detail(NamedTuple):
    verdict: str
    words: str
    drawn: Html | None = None  # for a screen, where the words are better with tables


@dataclass(frozen=True)
class Row:
    """An option, event, bar or line of a table. Entries use its `id`, so a `label` can change."""

    stored = ("picture",)

    id: str
    label: str
    picture: str = ""


@dataclass(frozen=True)
class Key:
    """All that a student must not see. Each kind's own key says what its `answer` is."""

    answer: Any
    _: KW_ONLY
    hints: tuple[tuple[Any, str], ...] = ()  # a usual slip, and what to say to it
    hint: str = ""  # for any other
    praise: str = ""
    within: float = 0  # how far off an amount still counts

    def right(self) -> Mark:
        return Mark(RIGHT, self.praise)

    def wrong(self, slip: str = "", otherwise: str = "") -> Mark:
        hint = next((text for about, text in self.hints if about == slip), "")
        return Mark(WRONG, hint or self.hint or otherwise or _("Try again."))

    def reworded(self, other: Self) -> Self:
        """This key, saying what its translation says."""
        pairs = zip(self.hints, other.hints, strict=True)
        hints = tuple((ours[0], theirs[1]) for ours, theirs in pairs)
        return replace(self, hints=hints, hint=other.hint, praise=other.praise)


class SoFar(NamedTuple):
    """What a question's controls are drawn from."""

    entry: Entry
    hinted: str = ""  # the row that a hint is about
    tries: tuple[Entry, ...] = ()
    is_running: bool = False


@dataclass(frozen=True)
class Question(ABC):
    kind: ClassVar[str]  # its name in files, and in its call
    stored: ClassVar[tuple[str, ...]] = ()  # settings that are written even at their defaults
    handed_in: ClassVar[tuple[str, ...]] = ()  # settings that it takes to show an answer

    has_amounts: ClassVar[bool] = False  # which a later key can be worked out from
    is_prose: ClassVar[bool] = False  # the teacher reads what no key could mark
    is_prediction: ClassVar[bool] = False  # it closes once its result is seen
    is_code: ClassVar[bool] = False  # it ran only in the student's own kernel
    is_run: ClassVar[bool] = False  # its tries are made by `job`, and not sent
    is_wide: ClassVar[bool] = False  # it has no room for a picture at its side
    charts_unfinished: ClassVar[bool] = False  # an entry is in `spreads` once it is begun

    id: str  # it lasts, so that answers are found again
    prompt: str
    rows: tuple[Row, ...] = ()
    _: KW_ONLY
    about: tuple[str, ...] = ()  # pictures of what the prompt names
    beside: tuple[str, ...] = ()  # earlier questions, whose answers are shown again with this one
    key: Key | None = None

    @cached_property
    def edition(self) -> str:
        """It changes when the question is edited, but not with its key, name or language."""
        return edition(self.dump())

    def label(self, row_id: str) -> str:
        return next((row.label for row in self.rows if row.id == row_id), row_id)

    def without_key(self) -> Self:
        return replace(self, key=None)

    def for_students(self) -> Self:
        """With no more of its key than a device needs to answer her."""
        return self

    # Reading and marking

    @abstractmethod
    def value(self, entry: Entry, others: Others | None = None) -> Any:
        """What an entry means, for drawing and for later cells. None if nothing can be read."""

    def mark(self, entry: Entry, others: Others | None = None) -> Mark:
        if not any(text.strip() for text in entry.values()):
            return Mark(BLANK)
        try:
            return self._mark(entry, others or {})
        except NotThereYet:
            hint = _("This needs your results from before. Finish those, or ask your teacher.")
            return Mark(UNCLEAR, hint)

    @abstractmethod
    def _mark(self, entry: Entry, others: Others) -> Mark:
        """For an entry that is not blank."""

    def _look_at(self, row: str, wrong: Mark) -> Mark:
        look = _("Look at “{row}”.").format(row=self.label(row))
        return Mark(WRONG, f"{look} {wrong.hint}", row)

    def design(self, entry: Entry) -> tuple[Rules | None, Entry]:
        """Any rules of the harvest game that an entry has set, and the fields that set them."""
        return None, {}

    # In words

    @abstractmethod
    def in_words(self, entry: Entry) -> str:
        """Numbers and words are left as the student typed them."""

    def glimpse(self, entry: Entry) -> str:
        """For a square of the grid."""
        return self.in_words(entry)

    def details(self, entry: Entry, *, with_key: bool) -> list[Detail]:
        """One for each part that was marked, to be read beside the entry."""
        return []

    def is_as_recorded(self, entry: Entry) -> bool:
        """Whether its verdict is taken from the student's file, with nothing to mark it by."""
        return False

    def key_in_words(self, lesson: Iterable["Question"] = ()) -> str:
        """Empty with no key. The `lesson`'s questions name the results that a key is made from."""
        return self._answer_in_words(self.key.answer, _labels(lesson)) if self.key else ""

    def hints_in_words(self, lesson: Iterable["Question"] = ()) -> list[tuple[str, str]]:
        return [
            (self.label(slip), hint)
            if isinstance(slip, str)
            else (self._answer_in_words(slip, _labels(lesson)), hint)
            for slip, hint in (self.key.hints if self.key else ())
        ]

    def key_notes(self) -> list[str]:
        """What follows the key in a teacher's notebook."""
        return [f"Hint for {slip}: {hint}" for slip, hint in self.hints_in_words()]

    def _answer_in_words(self, answer: Any, labels: RowLabels) -> str:
        return str(answer)

    def _by_row(self, texts: Mapping[str, str]) -> str:
        rows = (row for row in self.rows if row.id in texts)
        return "; ".join(named(row.label, " ".join(texts[row.id].split())) for row in rows)

    # On screen. A tap gives the next entry, or None if it means nothing to this question.

    @abstractmethod
    def controls(self, so_far: SoFar) -> Child:
        """They are drawn from the question without its key."""

    @property
    def needs_sending(self) -> bool:
        """Whether it has a button to send an entry with."""
        return not self.is_run

    def tap(self, name: str, *arguments: str | int) -> str:
        """Each names its question, so that one which arrives late cannot land in the next."""
        return action(f"answer_{name}", self.id, *arguments)

    def boxes(self) -> dict[str, str]:
        """The entry's field for each box that is typed in."""
        return {}

    def choose(self, entry: Entry, row: str) -> Entry | None:
        return None

    def put(self, entry: Entry, row: str, place: int) -> Entry | None:
        return None

    def add(self, entry: Entry, row: str, change: int) -> Entry | None:
        return None

    def change_rule(self, entry: Entry, name: str, change: int) -> Entry | None:
        return None

    def job(self, entry: Entry, size: int) -> Callable[[], Entry] | None:
        """Slow work that makes a try."""
        return None

    def spoken(self, entry: Entry) -> str:
        """For a screen reader, once the job is done."""
        return self.in_words(entry)

    def recalled(self, entry: Entry) -> Child:
        """An entry as it is shown beside a later question."""
        return self._recalled(self.in_words(entry))

    def _recalled(self, text: str, drawing: Child = None) -> Child:
        heading = self.is_prediction and tag("b", _("Your prediction"), " · ")
        return tag(
            "div.sk-earlier",
            tag("p.sk-small", heading, self.prompt),
            tag("p", drawing, " ", tag("b", text) if text else _("Not answered yet.")),
        )

    # For the class

    def spreads(self, responses: Sequence[Response]) -> list[Spread]:
        """How the class answered, as bars. No student's own words are in them."""
        return []

    def own_bars(self, entry: Entry) -> Spread | None:
        """One student's entry, where it is better drawn than written."""
        return None

    # On paper

    def paper_height(self) -> float:
        return RULING

    def on_paper(self, document: "Document", box: Box) -> None:
        """The space for an answer."""
        document.rule_lines(box)

    def key_on_paper(self, lesson: Iterable["Question"]) -> str:
        return self.key_in_words(lesson)

    # In another language

    def reworded(self, other: Self) -> Self:
        """Its translation, with this one's ids and answer, so that an entry means the same."""
        pairs = zip(self.rows, other.rows, strict=True)
        rows = tuple(replace(ours, label=theirs.label) for ours, theirs in pairs)
        key = self.key.reworded(other.key) if self.key and other.key else self.key
        return replace(other, rows=rows, key=key)

    def renamed(self, entry: Entry, ids: Mapping[str, str]) -> Entry:
        """The entry, with new ids for the rows."""
        return {ids.get(field, field): text for field, text in entry.items()}

    # In files

    def dump(self) -> Json:
        settings = {name: part for name, part in dumped(self).items() if name not in _SHARED}
        saved = {"id": self.id, "kind": self.kind, "prompt": self.prompt, "rows": dumped(self.rows)}
        key = dumped(self.key) or {}
        return saved | {"settings": settings, "beside": list(self.beside), "key": key}

    def brief(self) -> Json:
        """For a hand-in: only what it takes to show an answer. Never a key."""
        saved = self.dump()
        settings = {
            name: part
            for name in self.handed_in
            if (part := saved["settings"].get(name))
            if not isinstance(part, int) or 0 < part < 10**9
        }
        return saved | {"settings": settings, "beside": [], "key": {}}

    @classmethod
    def load(cls, saved: Json) -> "Question":
        """One of this kind. `kinds.load_question` takes any."""
        if not saved["id"] or len(saved["rows"]) > MOST_FIELDS:
            raise ValueError("This is not a question.")
        settings = saved["settings"]
        shared = {name: saved[name] for name in _SHARED} | {"key": saved["key"] or None}
        question: Question = loaded(cls.class_for(settings), {**settings, **shared})
        return question

    @classmethod
    def class_for(cls, settings: Json) -> type["Question"]:
        """A kind may have several."""
        return cls

    def with_key(self, saved: Json) -> Self:
        return replace(self, key=loaded(field_types(type(self))["key"], saved or None))


def _labels(lesson: Iterable[Question]) -> RowLabels:
    return {(one.id, row.id): row.label for one in lesson for row in one.rows}
