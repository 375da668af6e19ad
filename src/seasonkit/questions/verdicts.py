"""Mark one attempt in a student's record, as things stood when she made it."""

from dataclasses import replace

from seasonkit.questions.answer import Answer, Answers, Attempt
from seasonkit.questions.marks import RIGHT, VERDICTS, Mark
from seasonkit.questions.question import Question


def judged(attempt: Attempt, question: Question, answers: Answers) -> Mark:
    """By this question's key, and her own results as they were then or as she has mended them."""
    then = question.mark(attempt.entry, attempt.among(answers))
    if attempt.results and then.verdict != RIGHT:
        now = question.mark(attempt.entry, answers)
        return now if now.verdict == RIGHT else then
    return then


def as_recorded(attempt: Attempt, question: Question, answers: Answers) -> str:
    """By the key that it was made under. `question` is for one that does not know its own."""
    if attempt.verdict in VERDICTS:
        return attempt.verdict
    return judged(attempt, attempt.question or question, answers).verdict


def without_keys(answer: Answer, answers: Answers) -> Answer:
    """For a file that a student can read. Each key gives way to the verdict that it gave."""

    def bare(one: Attempt) -> Attempt:
        if not (one.question and one.question.key):
            return one
        verdict = as_recorded(one, one.question, answers)
        return replace(one, question=one.question.without_key(), verdict=verdict)

    return replace(answer, attempts=tuple(map(bare, answer.attempts)))
