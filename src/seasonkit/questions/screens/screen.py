"""One question, in a notebook's cell or in a lesson's step."""

from collections.abc import Mapping, MutableMapping
from typing import Any

from seasonkit.core.i18n import _
from seasonkit.core.screens.aloud import OWN_WORDS
from seasonkit.core.screens.html import Child, Html, action, button, picture, tag
from seasonkit.core.screens.screen import Host, Screen
from seasonkit.core.screens.styles import styles
from seasonkit.core.screens.toolbar import aloud_tool, icon
from seasonkit.core.types import Json
from seasonkit.questions.answer import Answer, new_writer
from seasonkit.questions.entries import Entry, too_long
from seasonkit.questions.kinds import load_question
from seasonkit.questions.marks import BLANK, OPEN, RIGHT, UNCLEAR, WRONG, Mark
from seasonkit.questions.question import Question, SoFar
from seasonkit.questions.verdicts import as_recorded, judged, without_keys

_SIGNS = {RIGHT: "✓", WRONG: "✗", UNCLEAR: "?", OPEN: "●", BLANK: "?"}


class QuestionScreen(Screen):
    """`questions` and `answers` are the whole lesson's, and are shared with its other screens."""

    look = "sk-asking"
    css = styles("questions/screens/question.css")
    picture = "owl"

    def __init__(
        self,
        host: Host,
        question: Question,
        questions: Mapping[str, Question],
        answers: MutableMapping[str, Answer],
        *,
        alone: bool = True,
    ) -> None:
        super().__init__(host)
        self.question, self._questions, self._answers = question, questions, answers
        self._alone = alone  # or else the lesson's bar has the tools
        self._running = self._sent_nothing = False
        self.typing: tuple[str, ...] = ("answer_type",)  # its action, before the question's id
        self._writer = new_writer()
        self._unsaved: Entry = {}  # too long to save, and still in its box to be shortened

    @property
    def answer(self) -> Answer:
        """To the question as it is now asked."""
        return self._answer_to(self.question)

    @property
    def _typed(self) -> Entry:
        return self._unsaved or self.answer.entry

    @property
    def _record(self) -> Answer:
        return self._answers.get(self.question.id, Answer())

    def _answer_to(self, question: Question) -> Answer:
        return self._answers.get(question.id, Answer()).to(question)

    def spoken_name(self) -> str:
        return self.question.prompt

    def summary(self) -> str:
        return self.question.in_words(self.answer.entry)

    def dump(self) -> Json:
        answer = without_keys(self._record, self._answers)
        return {"answer": answer.dump(), "question": self.question.without_key().dump()}

    def restore(self, parts: Json) -> None:
        asked = load_question(parts["question"])
        self._answers[self.question.id] = Answer.load(parts["answer"]).asked_as(asked)

    # Taps. Each names its question, so one that was made on another step does nothing here.

    def do_answer_choose(self, asked: str, option: str) -> None:
        if self._takes(asked, option) and (entry := self.question.choose(self._typed, option)):
            self._enter(entry)
            if not self.question.needs_sending:
                self.do_answer_send(asked)

    def do_answer_type(self, asked: str, fields: dict[str, Any]) -> None:
        names = self.question.boxes() if self._takes(asked) else {}
        if typed := {names[name]: str(text) for name, text in fields.items() if name in names}:
            self._enter(self._typed | typed)

    def do_answer_set(self, asked: str, row: str, place: int) -> None:
        """A bar's height, or an event's mark."""
        question = self.question
        if self._takes(asked, row) and (entry := question.put(self.answer.entry, row, int(place))):
            self._enter(entry)
            self.host.say(question.in_words({row: entry[row]}))

    def do_answer_add(self, asked: str, row: str, change: int) -> None:
        question = self.question
        if self._takes(asked, row) and (entry := question.add(self.answer.entry, row, int(change))):
            self._enter(entry)
            self.host.say(f"{question.label(row)} {entry[row]}")

    def do_answer_rule(self, asked: str, name: str, change: int) -> None:
        entry = self._takes(asked) and self.question.change_rule(self._typed, name, int(change))
        if entry:
            self._enter(entry)

    def do_answer_run(self, asked: str, size: int) -> None:
        if self._takes(asked) and (job := self.question.without_key().job(self._typed, int(size))):
            self._running = True
            self.host.work(job, self._ran, self._failed)

    def do_answer_send(self, asked: str) -> None:
        if not self._takes(asked) or self.question.is_run or self._is_settled():
            return
        self._sent_nothing = self._mark().verdict == BLANK
        if not (self._sent_nothing or self._unsaved):
            self._answers[self.question.id] = self._with(self.answer.entry).sent()
        self.host.say(" ".join(self._reply()))

    def _takes(self, asked: str, row: str | None = None) -> bool:
        has_row = row is None or any(one.id == row for one in self.question.rows)
        return asked == self.question.id and has_row and not self._running

    def _with(self, entry: Entry) -> Answer:
        return self._record.with_entry(
            entry, self.question, self._answers, by=self._writer, late=self._result_is_seen()
        )

    def _enter(self, entry: Entry) -> None:
        self._unsaved = entry if any(map(too_long, entry.values())) else {}
        if not (self._unsaved or self._is_settled()):
            self._answers[self.question.id] = self._with(entry)
            self._sent_nothing = False

    def _ran(self, entry: Entry) -> None:
        self._running = False
        self._answers[self.question.id] = self._with(entry).sent()
        self.host.say(" ".join([self.question.spoken(entry), *self._reply()]))

    def _failed(self, error: Exception) -> None:
        self._running = False
        self.host.warn(_("This could not be worked out. Nothing is lost."))

    def _result_is_seen(self) -> bool:
        """Of a prediction: the question that shows its result has been tried."""
        later = (q for q in self._questions.values() if self.question.id in q.beside)
        return self.question.is_prediction and any(self._answer_to(q).tried for q in later)

    def _is_settled(self) -> bool:
        """A prediction stands once its result is seen. One begun after that, once it is sent."""
        attempt = self.answer.latest
        finished = attempt.sent or not attempt.late
        return finished and self._result_is_seen() and self._mark().verdict == OPEN

    def _mark(self) -> Mark:
        if self._unsaved:
            return Mark(UNCLEAR)
        return judged(self.answer.latest, self.question, self._answers)

    def _reply(self) -> tuple[str, ...]:
        """A heading and a sentence, or nothing until the entry has been sent."""
        if self._unsaved:
            return _("Not saved."), too_long(max(self._unsaved.values(), key=len))
        unstored = _("Not saved.") if self.host.is_failing else ""
        if self._is_settled():
            stays = _("You have seen the result, so it stays as it is.")
            return unstored or _("Your prediction is kept."), stays
        if self._sent_nothing:
            return _("Your turn."), _("Give your answer first.")
        verdict, hint, _row = self._mark()
        just_results = verdict == OPEN and self.question.is_run
        if not self.answer.is_sent or verdict == BLANK or just_results:
            return ()
        saved = unstored or _("Saved.")
        headings = {RIGHT: _("Yes!"), WRONG: _("Not yet."), OPEN: saved, UNCLEAR: ""}
        return headings[verdict], hint

    # Drawing

    def draw(self) -> Child:
        question, answer = self.question.without_key(), self.answer
        reply, (verdict, _hint, hinted) = self._reply(), self._mark()
        so_far = SoFar(self._typed, hinted if reply else "", answer.tries, self._running)
        feedback = bool(reply) and [
            tag("span.sk-sign", _SIGNS[verdict], aria_hidden="true"),
            tag(
                "span",
                tag("b", reply[0]),
                " ",
                reply[1],
                data_aloud=OWN_WORDS,
                data_key=answer.tried,
            ),
        ]
        foot = (
            self._send_button(),
            tag("p.sk-feedback", feedback, data_verdict=(reply and verdict) or None),
        )
        about = bool(question.about) and tag("span.sk-about", map(picture, question.about))
        form = tag(
            "form",
            tag(
                "fieldset",
                tag("legend.sk-prompt", about, question.prompt, data_aloud=OWN_WORDS),
                question.controls(so_far),
                tag("div.sk-answer-foot", foot, self._alone and aloud_tool()),
                disabled=self._is_settled(),
            ),
            data_live=action(*self.typing, question.id),
            data_do=question.tap("send"),
            data_key=question.id,
        )
        beside = (self._questions[name] for name in question.beside if name in self._questions)
        earlier = [one.recalled(self._answer_to(one).entry) for one in beside]
        earlier += [
            self._before_editing(one)
            for one in self._record.editions()
            if one.edition != self.question.edition
        ]
        return bool(earlier) and tag("div.sk-beside", earlier), form

    def _send_button(self) -> Child:
        question = self.question
        if not question.needs_sending:
            return None
        face = icon("check"), _("Check") if question.key else _("Done")
        return button(question.tap("send"), face, look="sk-button.sk-go", data_always=True)

    def _before_editing(self, question: Question) -> Html:
        attempt = self._answer_to(question).latest
        sign = attempt.sent and _SIGNS[as_recorded(attempt, question, self._answers)]
        return tag(
            "div.sk-earlier",
            tag(
                "p.sk-small", tag("b", _("The question before it changed")), " · ", question.prompt
            ),
            tag("p", sign, " ", tag("b", question.in_words(attempt.entry))),
        )
