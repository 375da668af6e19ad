"""A notebook's questions and answers so far: this kernel's, and those kept beside the notebook."""

import time
from contextlib import suppress
from dataclasses import replace
from typing import Any

from seasonkit.hosts.keeper import Keeper
from seasonkit.hosts.notebook import places
from seasonkit.hosts.notebook.widget import ANSWERS as ANSWERS
from seasonkit.hosts.notebook.widget import notebook_store
from seasonkit.lessons.lesson import all_lessons
from seasonkit.lessons.units import COURSE
from seasonkit.questions.answer import Answer, Attempt
from seasonkit.questions.kinds import load_question
from seasonkit.questions.question import Question

QUESTIONS: dict[str, Question] = {}  # that this kernel has asked

_INDEX = "questions"  # the owner that lists every question with kept work


def owner(question_id: str) -> str:
    return f"question {question_id}"


def keeper_for(question_id: str) -> Keeper:
    return Keeper(notebook_store(), owner(question_id))


def note_kept(question_id: str) -> None:
    index = Keeper(notebook_store(), _INDEX)
    index.set(ids=list(dict.fromkeys([*index.get("ids", []), question_id])))


def record(question: Question, entry: dict[str, str], *, is_try: bool = True) -> None:
    """For a question that has no screen. Scripts and nbval leave nothing on disk.

    What is no try, such as a blank that was run, never takes the place of an answer.
    """
    keeping = places.has_a_reader()
    kept = _kept(question.id) if keeping else None
    before = kept[1] if kept else ANSWERS.get(question.id, Answer())
    QUESTIONS[question.id] = question
    if before.tried and not is_try:
        return
    answer = before.with_entry(entry, question)
    ANSWERS[question.id] = answer = answer.sent() if is_try else answer
    if keeping:
        work = {"answer": answer.dump(), "question": question.dump()}
        keeper_for(question.id).keep(work, {"summary": "", "tapped": time.time()})
        note_kept(question.id)


def gathered() -> tuple[str, dict[str, Question], dict[str, Answer]]:
    """The lesson's id, its questions as far as they are known, without keys, and the answers."""
    questions, answers = {}, {}
    for name in Keeper(notebook_store(), _INDEX).get("ids", []):
        if kept := _kept(name):
            questions[name], answers[name] = kept
    questions |= {name: question.without_key() for name, question in QUESTIONS.items()}
    answers |= ANSWERS
    answers = {name: answer for name, answer in answers.items() if answer.entry or answer.tried}
    name = places.lesson_of(places.this_notebook())
    lesson = all_lessons().get(name) if name in COURSE else None
    for known in lesson.questions if lesson else ():
        labels = [row.label for row in known.rows]
        # In a translated notebook, rows are named in its language. The course's ids are English.
        if known.id in questions and [row.id for row in questions[known.id].rows] == labels:
            asked = questions[known.id]
            questions[known.id] = replace(asked, rows=known.rows)
            if known.id in answers:
                answers[known.id] = _renamed(answers[known.id], asked, known)
    return name, questions, answers


def _renamed(answer: Answer, asked: Question, known: Question) -> Answer:
    ids = {row.label: row.id for row in known.rows}

    def renamed(one: Attempt) -> Attempt:
        if not one.is_to(asked):
            return one
        question = replace(one.question or asked, rows=known.rows)
        return replace(one, entry=known.renamed(one.entry, ids), question=question)

    return replace(answer, attempts=tuple(map(renamed, answer.attempts)))


def _kept(question_id: str) -> tuple[Question, Answer] | None:
    with suppress(ValueError, LookupError, TypeError):
        work: Any = keeper_for(question_id).work()
        question = load_question(work["question"])
        return question, Answer.load(work["answer"]).asked_as(question)
    return None
