"""One question, in a notebook's cell or in a lesson's step."""

from collections.abc import Mapping, MutableMapping
from functools import partial
from secrets import randbelow
from typing import Any

from seasonkit.core.i18n import _
from seasonkit.core.screens.aloud import OWN_WORDS
from seasonkit.core.screens.html import Child, Html, action, button, picture, tag
from seasonkit.core.screens.screen import Host, Screen
from seasonkit.core.screens.styles import styles
from seasonkit.core.screens.toolbar import aloud_tool
from seasonkit.core.types import Json
from seasonkit.harvest.match.settings import OPTIONS, rule_changed, rule_value
from seasonkit.questions import experiments, values
from seasonkit.questions.marks import BLANK, OPEN, RIGHT, UNCLEAR, WRONG, Mark
from seasonkit.questions.question import ANSWER, Answer, Entry, Question, new_writer, too_long
from seasonkit.questions.screens import experiment, graphs
from seasonkit.questions.screens.forms import FORMS, tap
from seasonkit.questions.verdicts import as_recorded, judged, without_keys
from seasonkit.questions.wording import entry_in_words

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
        return entry_in_words(self.question, self.answer.entry)

    def dump(self) -> Json:
        answer = without_keys(self._record, self._answers)
        return {"answer": answer.dump(), "question": self.question.without_key().dump()}

    def restore(self, parts: Json) -> None:
        asked = Question.load(parts["question"])
        self._answers[self.question.id] = Answer.load(parts["answer"]).asked_as(asked)

    # Taps. Each names its question, so one that was made on another step does nothing here.

    def do_answer_choose(self, asked: str, option: str) -> None:
        if not self._takes(asked, "choice") or not self._has_row(option):
            return
        entry = self.answer.entry
        if self.question.settings.get("several"):
            self._enter(entry | {option: "" if option in entry else "yes"})
        else:
            self._enter({ANSWER: option})
            self.do_answer_send(asked)

    def do_answer_type(self, asked: str, fields: dict[str, Any]) -> None:
        names = {ANSWER: ANSWER} if self._takes(asked, "number", "words") else {}
        if self._takes(asked, "counts"):
            names = {f"row {place}": row.id for place, row in enumerate(self.question.rows)}
        if typed := {names[name]: str(text) for name, text in fields.items() if name in names}:
            self._enter(self._typed | typed)

    def do_answer_set(self, asked: str, row: str, place: int) -> None:
        """A bar's height, or an event's mark."""
        question = self.question
        if self._takes(asked, "graph", "line") and self._has_row(row):
            top = question.settings.get("top") or len(question.settings["marks"]) - 1
            self._enter(self.answer.entry | {row: str(max(0, min(int(place), top)))})
            self.host.say(entry_in_words(question, {row: self.answer.entry[row]}))

    def do_answer_add(self, asked: str, row: str, change: int) -> None:
        if self._takes(asked, "graph", "counts") and self._has_row(row):
            settings, counts = (
                self.question.settings,
                values.counts(self.question, self.answer.entry),
            )
            count = max(0, counts.get(row, 0) + int(change))
            count = min(count, settings.get("top") or settings.get("most") or count)
            self._enter(self.answer.entry | {row: str(count)})
            self.host.say(f"{self.question.label(row)} {count}")

    def do_answer_rule(self, asked: str, name: str, change: int) -> None:
        if self._is_ready(asked) and name in self.question.settings.get("change", ()):
            rules = experiments.rules(self.question, self.answer.entry)
            now, most = rule_value(rules, name), OPTIONS[name].most
            wanted = max(1, min(now + int(change), most)) if most else not now
            if (changed := rule_changed(rules, name, wanted)) != rules:
                self._enter(experiments.rules_as_entry(self.question, changed))

    def do_answer_run(self, asked: str, size: int) -> None:
        if self._is_ready(asked) and size in self.question.settings["sizes"]:
            self._running = True
            question, entry = self.question.without_key(), self.answer.entry
            job = partial(experiments.run, question, entry, int(size), randbelow(10**9))
            self.host.work(job, self._ran, self._failed)

    def do_answer_send(self, asked: str) -> None:
        if not self._takes(asked, *FORMS) or self._is_settled():
            return
        self._sent_nothing = self._mark().verdict == BLANK
        if not (self._sent_nothing or self._unsaved):
            self._answers[self.question.id] = self._with(self.answer.entry).sent()
        self.host.say(" ".join(self._reply()))

    def _takes(self, asked: str, *forms: str) -> bool:
        return asked == self.question.id and self.question.form in forms

    def _is_ready(self, asked: str) -> bool:
        return self._takes(asked, "experiment") and not self._running

    def _has_row(self, row_id: str) -> bool:
        return any(row.id == row_id for row in self.question.rows)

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
        self.host.say(" ".join([experiment.result_in_words(self.question, entry), *self._reply()]))

    def _failed(self, error: Exception) -> None:
        self._running = False
        self.host.warn(_("This could not be worked out. Nothing is lost."))

    def _result_is_seen(self) -> bool:
        """Of a prediction: the question that shows its result has been tried."""
        later = (q for q in self._questions.values() if self.question.id in q.beside)
        return self.question.kind == "prediction" and any(self._answer_to(q).tried for q in later)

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
        just_results = verdict == OPEN and self.question.kind == "experiment"
        if not self.answer.is_sent or verdict == BLANK or just_results:
            return ()
        saved = unstored or _("Saved.")
        headings = {RIGHT: _("Yes!"), WRONG: _("Not yet."), OPEN: saved, UNCLEAR: ""}
        return headings[verdict], hint

    # Drawing

    def draw(self) -> Child:
        question, answer = self.question.without_key(), self.answer
        reply, (verdict, _hint, hinted) = self._reply(), self._mark()
        if question.kind == "experiment":
            controls = experiment.controls(question, answer, running=self._running)
        else:
            controls = FORMS[question.form](question, self._typed, hinted if reply else "")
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
        form = tag(
            "form",
            tag(
                "fieldset",
                tag("legend.sk-prompt", question.prompt, data_aloud=OWN_WORDS),
                controls,
                tag("div.sk-answer-foot", foot, self._alone and aloud_tool()),
                disabled=self._is_settled(),
            ),
            data_live=action(*self.typing, question.id),
            data_do=tap(question, "send"),
            data_key=question.id,
        )
        earlier = [
            self._earlier(self._questions[i]) for i in question.beside if i in self._questions
        ]
        earlier += [
            self._before_editing(one)
            for one in self._record.editions()
            if one.edition != self.question.edition
        ]
        return bool(earlier) and tag("div.sk-beside", earlier), form

    def _send_button(self) -> Child:
        question = self.question
        one_tap = question.form == "choice" and not question.settings.get("several")
        if one_tap or question.kind == "experiment":
            return None
        label = _("Check") if question.has_key else _("Done")
        return button(tap(question, "send"), label, look="sk-button.sk-go", data_always=True)

    def _before_editing(self, question: Question) -> Html:
        attempt = self._answer_to(question).latest
        sign = attempt.sent and _SIGNS[as_recorded(attempt, question, self._answers)]
        return tag(
            "div.sk-earlier",
            tag(
                "p.sk-small", tag("b", _("The question before it changed")), " · ", question.prompt
            ),
            tag("p", sign, " ", tag("b", entry_in_words(question, attempt.entry))),
        )

    def _earlier(self, question: Question) -> Html:
        entry = self._answer_to(question).entry
        is_guess, text = question.kind == "prediction", entry_in_words(question, entry)
        if question.kind == "experiment" and not values.size(entry):
            text = ""
        if text and question.kind == "experiment":
            return experiment.result(question, entry)
        if text and question.kind in ("counts", "graph"):
            return graphs.bar_graph(question, entry, question.settings.get("title", ""))
        chosen = values.chosen(question, entry) if question.form == "choice" else []
        pictures = [picture(r.picture) for r in question.rows if r.picture and r.id in chosen]
        return tag(
            "div.sk-earlier",
            tag("p.sk-small", is_guess and tag("b", _("Your prediction"), " · "), question.prompt),
            tag("p", pictures[:1], " ", tag("b", text) if text else _("Not answered yet.")),
        )
