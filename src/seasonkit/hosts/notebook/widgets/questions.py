"""The `ask_` calls, each of which shows its question at once."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any, ParamSpec

from seasonkit.core.screens.styles import SHARED_CSS
from seasonkit.core.types import Json
from seasonkit.harvest.rules import Rules
from seasonkit.hosts.notebook import answers, places, sealed_keys
from seasonkit.hosts.notebook.answers import ANSWERS, QUESTIONS
from seasonkit.hosts.notebook.widget import ScreenWidget
from seasonkit.lessons.exercises import checks
from seasonkit.lessons.unanswered import note
from seasonkit.questions import text_form
from seasonkit.questions.answer import Answer
from seasonkit.questions.arguments import Written
from seasonkit.questions.entries import ANSWER, SIZE, Entry
from seasonkit.questions.keys import OwnResult
from seasonkit.questions.screens.screen import QuestionScreen

P = ParamSpec("P")

_EXAMPLES: dict[str, Answer] = {}  # a teacher's copy has these
_showing: dict[str, "QuestionWidget"] = {}  # the newest of each question


class QuestionWidget(ScreenWidget):
    _css = SHARED_CSS + QuestionScreen.css

    def __init__(self, written: Written) -> None:
        written.check_key(_EXAMPLES)
        self._written, self.question = written, written.question
        name = self.question.id
        QUESTIONS[name], _EXAMPLES[name] = self.question, Answer.of(written.example)
        self._request = _this_run()
        screen = partial(
            QuestionScreen, question=self.question, questions=QUESTIONS, answers=ANSWERS
        )
        super().__init__(screen)
        _showing[name] = self
        if places.has_a_reader():  # now, since Run All reaches later cells before the page answers
            self._attach()
            self.show()
        self._seen = self._answer
        self.observe(self._tell_others, "view")

    @property
    def value(self) -> Any:
        """What has been entered. Until then, in a teacher's copy, the example or the key."""
        value = self.question.value(self._entry, _EXAMPLES | ANSWERS)
        # A chart can do without words, such as its title. A run may truly count nothing.
        if value == self.question.value({}) and value != "" and SIZE not in self._entry:
            note(self.question.prompt)
        return value

    @property
    def tries(self) -> list[Any]:
        """The value of each entry that was sent, oldest first."""
        entries = self._answer.tries or [*filter(None, [self._written.example])]
        if not entries:
            note(self.question.prompt)
        return [self.question.value(entry, ANSWERS) for entry in entries]

    @property
    def rules(self) -> Rules:
        """The rules that an experiment's games are set to."""
        if not (rules := self.question.design(self._entry)[0]):
            raise AttributeError("Only an experiment with strategies has rules.")
        return rules

    @property
    def trials(self) -> OwnResult:
        """For a later key: how many rolls or games each student's experiment had."""
        return OwnResult(["of", self.question.id, SIZE])

    def result(self, row: object = None) -> OwnResult:
        """For a later key: each student's own count in this row, or her number."""
        rows = [one.id for one in self.question.rows] or [ANSWER]
        field = rows[0] if row is None and len(rows) == 1 else str(row)
        if field not in rows or not self.question.has_amounts:
            raise ValueError(f"result needs a number, or a count in one of: {', '.join(rows)}.")
        return OwnResult(["of", self.question.id, field])

    @property
    def _answer(self) -> Answer:
        return ANSWERS.get(self.question.id, Answer()).to(self.question)

    @property
    def _entry(self) -> Entry:
        return self._answer.entry or self._written.example

    @property
    def _owner(self) -> str:
        return answers.owner(self.question.id)

    def _attach(self) -> None:
        if not (places.in_voila() or self.session.keeper):  # Voilà's visitors share one notebook
            self.session.attach(answers.keeper_for(self.question.id), carry_on=True)
            self.session.keep()  # so that Hand in knows the question, even after a restart
            answers.note_kept(self.question.id)

    def _tell_others(self, _change: object) -> None:
        """Questions show each other's answers, and a prediction closes when its result is in."""
        if self._seen != self._answer:
            self._seen, name = self._answer, self.question.id
            for other in list(_showing.values()):
                if name in other.question.beside or other.question.id in self.question.beside:
                    other.show()

    def _shows(self) -> Json:
        return {"shows": {"question": self.question.dump()}}

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options)
        forms = {"text/plain": text_form.as_text(self._written)}
        forms["text/html"] = text_form.as_html(self._written)
        has_key = not self._written.is_sealed and (self.question.key or self._written.example)
        mark = {"prompt": self.question.prompt, "keyed": bool(has_key)}
        return data | forms, metadata | {places.MARK: metadata[places.MARK] | mark}

    def _ipython_display_(self) -> None:
        """Its own cell has shown it already."""
        if self._request != _this_run():
            self._publish()

    def _publish(self) -> None:
        data, metadata = self._repr_mimebundle_()
        checks.display(data, metadata=metadata, raw=True)


def _this_run() -> object:
    return places.this_request().get("header", {}).get("msg_id")


def asking(write: Callable[P, Written]) -> Callable[P, QuestionWidget]:
    """The public form of a kind's call, with the same arguments."""

    @wraps(write, assigned=("__name__", "__qualname__", "__doc__"))
    def ask(*arguments: P.args, **named: P.kwargs) -> QuestionWidget:
        if named.get("sealed") is True:
            named["sealed"] = sealed_keys.find(
                str(arguments[0] if arguments else named.get("name"))
            )
        widget = QuestionWidget(write(*arguments, **named))
        widget._publish()
        return widget

    return ask
