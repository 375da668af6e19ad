"""Hand in: a student says who she is, and gets her answers as one file."""

import secrets
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _, ngettext
from seasonkit.core.i18n.animals import CLASS_ANIMALS
from seasonkit.core.i18n.players import LONGEST_NAME, tidy_name
from seasonkit.core.screens.aloud import OWN_WORDS
from seasonkit.core.screens.html import Child, Html, action, button, sprite, tag, text_box, tick_box
from seasonkit.core.screens.screen import Host, Screen
from seasonkit.core.screens.styles import styles
from seasonkit.core.screens.toolbar import aloud_tool, icon
from seasonkit.core.types import Json
from seasonkit.lessons.marking.hand_in import HandIn
from seasonkit.lessons.marking.report.contents import MB, NotebookReport
from seasonkit.questions.answer import Answers, Attempt
from seasonkit.questions.entries import writable
from seasonkit.questions.question import Question

Gather = Callable[[], tuple[str, Mapping[str, Question], Answers]]  # with the lesson's id first


class Enclosure(NamedTuple):
    report: NotebookReport | None = None
    marks: Collection[str] = ()  # of the cells that are her own
    said: str = ""  # to her


# From the cells that the page sent, if it could; her answers; and the marks of others' work.
Carry = Callable[[bytes | None, Answers, Collection[str]], Enclosure]


class HandInScreen(Screen):
    """With `carry`, the file holds her notebook too."""

    largest_upload = 60 * MB  # before its photos are made smaller
    look = "sk-hand-in"
    css = styles("lessons/marking/screens/hand_in.css", sprites=CLASS_ANIMALS)

    def __init__(self, host: Host, gather: Gather, carry: Carry | None = None) -> None:
        super().__init__(host)
        self._gather, self._carry = gather, carry
        self._id, self._name, self._animal = secrets.token_hex(8), "", ""
        self._number = 0  # of files that she has handed in
        self._handed: list[str] = []  # the attempts and cells that there were at the last hand-in
        self._others: list[str] = []  # those that someone else handed in
        self._together = False  # she worked with them, so those are hers too
        self._unsure = False  # after a hand-in, the next child may be at the device
        self._choosing = False
        self._given: tuple[str, int, str] | None = None  # the last file: name, answers and report

    def spoken_name(self) -> str:
        return _("Hand in")

    def dump(self) -> Json:
        signed = {"id": self._id, "name": self._name, "animal": self._animal}
        earlier = {"handed": self._handed, "others": self._others, "together": self._together}
        return {"signed": signed | {"number": self._number} | earlier}

    def restore(self, parts: Json) -> None:
        signed = parts["signed"]
        self._id, self._name, self._animal = signed["id"], signed["name"], signed["animal"]
        self._number = signed.get("number", int(self._is_signed()))  # version 1 did not count
        self._handed, self._others = signed.get("handed", []), signed.get("others", [])
        self._together = signed.get("together", False)
        self._unsure = bool(self._number) and self._is_signed()

    def cover(self) -> None:
        self._given, self._unsure = None, bool(self._number) and self._is_signed()

    def draw(self) -> Child:
        heading = _("Your file is ready") if self._given else _("Who are you?")
        return (
            tag("div.heading", tag("h2", heading, data_aloud=OWN_WORDS), aloud_tool()),
            tag("div.given", self._receipt(), data_aloud=OWN_WORDS),
            self._the_same_child() if self._unsure else self._form(),
        )

    def _the_same_child(self) -> Html:
        name = tidy_name(self._name) or _(CLASS_ANIMALS[self._animal])
        face = self._animal and sprite(self._animal), _("I am {name}").format(name=name)
        return tag(
            "div.who",
            button(action("signer", 1), face, data_aloud=OWN_WORDS, data_focus=True),
            button(action("signer", 0), _("I am someone else"), data_aloud=OWN_WORDS),
        )

    def _form(self) -> Child:
        ask = _("Choose your animal, or type the name or number that your teacher gave you.")
        name = text_box("name", _("Name or number"), self._name, maxlength=LONGEST_NAME)
        mine = button(
            action("animals"),
            sprite(self._animal or "fox", classes={"unchosen": not self._animal}),
            _(CLASS_ANIMALS[self._animal]) if self._animal else _("Choose my animal"),
            aria_expanded=str(self._choosing).lower(),
            data_focus=True,
        )
        give = button(action("hand_in"), icon("save"), _("Hand in"), look="sk-button.sk-go")
        ours = _("We worked together: put in the answers that were handed in before.")
        together = bool(self._others) and tick_box("together", ours, self._together)
        sign, do = action("sign"), action("hand_in")
        asks = {"data_notebook": True, "data_most": self.largest_upload} if self._carry else {}
        whole = _("Your file will hold this whole notebook: your text, code, tables and charts.")
        fields = mine, name, together, give
        return (
            tag("p", ask, self._carry and f" {whole}", data_aloud=OWN_WORDS),
            tag("form", fields, data_live=sign, data_do=do, data_gathers=True, **asks),
            self._choosing and tag("div.animals", map(self._tile, CLASS_ANIMALS)),
        )

    def do_signer(self, same: int) -> None:
        """Someone else's file has an id of its own, so it never takes the place of the last."""
        if not same:
            self._id, self._name, self._animal, self._number = secrets.token_hex(8), "", "", 0
            self._others, self._together = self._handed, False
        self._given, self._unsure = None, False

    def do_sign(self, fields: dict[str, Any]) -> None:
        if not self._unsure:
            self._name = writable(str(fields.get("name", self._name)), LONGEST_NAME)
            self._together = bool(fields.get("together", self._together))

    def do_animals(self) -> None:
        self._choosing = not self._choosing

    def do_animal(self, animal: str) -> None:
        """A second tap on hers takes it back."""
        if animal in CLASS_ANIMALS and not self._unsure:
            self._animal = "" if animal == self._animal else animal
            self._choosing = False

    def do_hand_in(self, sent: list[tuple[str, bytes]] | None = None) -> None:
        if self._unsure:
            return
        if not self._is_signed():
            raise Refusal(_("First choose your animal, or type your name or number."))
        lesson, questions, answers = self._gather()
        others = [] if self._together else self._others
        hers, signed = _without(answers, others), (self._id, self._name, self._animal)
        work = HandIn.now(*signed, lesson, questions, hers, self._number + 1)
        cells = sent[0][1] if sent else None
        carried = self._carry(cells, work.answers, others) if self._carry else Enclosure()
        if not (work.answers or carried.marks):
            theirs = _("These answers are someone else’s. Tap Start fresh to give your own.")
            nothing = _("There is nothing to hand in yet. Answer a question first.")
            raise Refusal(theirs if others or (answers and not hers) else nothing)
        self.host.download(work.filename, replace(work, report=carried.report).to_file())
        self._handed = [_mark(q, one) for q, answer in answers.items() for one in answer.attempts]
        self._handed += [*carried.marks, *(mark for mark in others if mark not in self._handed)]
        self._given = work.filename, len(work.answers), carried.said
        self._number, self._unsure, self._choosing = work.number, True, False
        self.host.say(self._said())

    def _is_signed(self) -> bool:
        return bool(tidy_name(self._name) or self._animal)

    def _said(self) -> str:
        assert self._given
        file, count, report = self._given
        if report:
            where = _("Your work is in {file}, in your downloads. Give it to your teacher.")
            return f"{where.format(file=file)} {report}"
        return ngettext(
            "Your answer is in {file}, in your downloads. Give that file to your teacher.",
            "Your {count} answers are in {file}, in your downloads. Give it to your teacher.",
            count,
        ).format(count=count, file=file)

    def _receipt(self) -> Child:
        again = _("If you change an answer, say who you are and hand in again.")
        return self._given and (tag("p", self._said()), tag("p.sk-small", again))

    def _tile(self, animal: str) -> Html:
        face = sprite(animal), tag("span", _(CLASS_ANIMALS[animal]))
        pressed = str(animal == self._animal).lower()
        return button(action("animal", animal), face, aria_pressed=pressed)


def _mark(asked: str, attempt: Attempt) -> str:
    return f"{asked} {attempt.id} {attempt.edits}"


def _without(answers: Answers, marks: list[str]) -> Answers:
    left = {q: [a for a in one.attempts if _mark(q, a) not in marks] for q, one in answers.items()}
    return {q: replace(answers[q], attempts=(*own,)) for q, own in left.items() if own}
