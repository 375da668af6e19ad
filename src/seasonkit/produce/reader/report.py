"""What the reader has to say: what is wrong, what it assumed, and what a person could settle."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from seasonkit.core.i18n import _, number
from seasonkit.core.spelling import MAX_NAME, fold
from seasonkit.core.spreadsheets.sheet import Cell, Sheet, quoted
from seasonkit.produce.errors import ProduceError
from seasonkit.produce.months import month_name, parse_hemisphere
from seasonkit.produce.reader.marks import NO, YES
from seasonkit.produce.reader.spans import months_named, near_months

_LISTED_PLACES = 8
_LISTED_NAMES = 20
_MAX_PROBLEMS = 10_000


@dataclass(frozen=True)
class Doubt:
    """A question, with a label for each answer. Give one back under `key`, and read again.

    `assumed` is the answer that stands until then. With none, the file cannot be read without one.
    """

    key: str
    text: str
    choices: dict[str, str]
    assumed: str | None = None
    where: str = ""


@dataclass
class _Cause:
    first: str
    count: int = 0
    places: dict[str, str] = field(default_factory=dict)  # one for each different text

    def __str__(self) -> str:
        if self.count == 1:
            return self.first
        said = [self.first, _("This happens {count} times.").format(count=number(self.count))]
        if others := list(self.places.values())[1:]:
            said.append(_("See also: {places}.").format(places="; ".join(others)))
        return " ".join(said)


class Report:
    def __init__(self, answers: Mapping[str, str]) -> None:
        self.answers = answers
        self.sheet = Sheet()  # the one being read
        self.facts: dict[str, str] = {}  # title, region, hemisphere, source
        self.used: set[tuple[int, int]] = set()  # its cells that are accounted for
        self.questions: dict[str, Doubt] = {}
        self._causes: dict[str, _Cause] = {}
        self._notes: dict[str, dict[str, None]] = {}

    def use(self, cells: Iterable[Cell]) -> None:
        self.used.update((cell.row, cell.column) for cell in cells)

    def place(self, cell: Cell, name: str = "") -> str:
        return self.sheet.place(cell) + (f" ({name[:MAX_NAME]})" if name else "")

    def problem(self, cell: Cell, cause: str, name: str = "", *, message: str = "") -> None:
        """Something is wrong with a cell. The `cause` may have a place for its `{text}`."""
        place = self.place(cell, name)
        if cause not in self._causes:
            what = message or cause.format(text=quoted(cell.text))
            self._causes[cause] = _Cause(_("{place}: {problem}").format(place=place, problem=what))
        same = self._causes[cause]
        same.count += 1
        if len(same.places) < _LISTED_PLACES:
            shown = f"{place}, {quoted(cell.text)}" if cell.text else place
            same.places.setdefault(cell.text or place, shown)
        if same.count == _MAX_PROBLEMS:
            raise ProduceError(*self.problems, _("There may be more. Fix these, and try again."))

    @property
    def problems(self) -> list[str]:
        """Each cause once, with its count."""
        return [str(cause) for cause in self._causes.values()]

    def note(self, note: str, names: Iterable[str]) -> None:
        """Say something about some `{names}`, if there are any."""
        for name in names:
            self._notes.setdefault(note, {})[name] = None

    @property
    def notes(self) -> list[str]:
        return [note.format(names=listed(list(names))) for note, names in self._notes.items()]

    def ask(
        self,
        key: str,
        text: str,
        choices: dict[str, str],
        assumed: str | None = None,
        where: str = "",
    ) -> str | None:
        """The answer that was given, or else the one assumed."""
        if self.answers.get(key) in choices:
            return self.answers[key]
        self.questions.setdefault(key, Doubt(key, text, choices, assumed, where))
        return assumed

    def ask_also(self, key: str, question: str, label: str, texts: Iterable[str]) -> bool:
        """Whether the months in a remark or a spare column count too. They do not, unless told."""
        if not any(map(months_named, texts)):
            return False
        choices = {"yes": _("Yes, count them"), "no": _("No, leave them out")}
        return self.ask(key, question.format(text=quoted(label)), choices, "no") == "yes"

    def remark_months(self, remark: str) -> frozenset[int]:
        """Leave out a remark in brackets, or else give the months in it that count."""
        question = _("Do the months in {text} count as in season too?")
        if self.ask_also(f"remark {fold(remark)}", question, remark, [remark]):
            return months_named(remark)
        self.note(_("These remarks were left out: {names}."), [quoted(remark)])
        return frozenset()

    def ask_meaning(self, key: str, text: str, where: str) -> str | None:
        """YES, NO, "storage" or "indoors"."""
        choices = {
            YES: _("Yes, in season"),
            "storage": _("Yes, from storage"),
            "indoors": _("Yes, grown indoors"),
            NO: _("No, not in season"),
        }
        return self.ask(key, text, choices, where=where)

    def ask_month(
        self, word: str, among: Iterable[int], where: str, *, assume: bool = False
    ) -> int | None:
        """The month that a misspelled word stands for. A long word may leave little doubt."""
        choices = {str(month): month_name(month) for month in among}
        plain = near_months(word, 0.85) if assume and len(word) > 7 else []
        key, text = f"month {fold(word)}", _("Which month is {text}?").format(text=quoted(word))
        answer = choices and self.ask(
            key, text, choices, str(*plain) if len(plain) == 1 else None, where
        )
        if answer and key in self.questions:
            said = f"{quoted(word)} ({choices[answer]})"
            self.note(_("These misspellings were read as months: {names}."), [said])
        return int(answer) if answer else None

    def ask_hemisphere(self, *, assume: bool) -> str | None:
        """Where the seasons fall, for a file that names them and not their months."""
        choices = {"north": _("June to August"), "south": _("December to February")}
        if "hemisphere" in self.facts and "hemisphere" not in self.answers:
            found: str | None = parse_hemisphere(self.facts["hemisphere"])
        else:
            question = _("This list goes by seasons. When is your summer?")
            found = self.ask("hemisphere", question, choices, "north" if assume else None)
        if found and "hemisphere" in self.questions:
            note = _(
                "Each season was read as three months, with summer from {names}. "
                'South of the equator, add the line "Hemisphere: south" to the file.'
            )
            self.note(note, [choices[found]])
        elif found:
            self.facts["hemisphere"] = found
        return found


def listed(names: list[str]) -> str:
    shown = ", ".join(names[:_LISTED_NAMES])
    if len(names) <= _LISTED_NAMES:
        return shown
    return _("{names}… ({count} in all)").format(names=shown, count=number(len(names)))
