"""A small lesson with every kind of question, and files that students hand in for it."""

import json
from dataclasses import replace

from seasonkit.lessons.lesson import Lesson, LessonStep
from seasonkit.lessons.marking.hand_in import HandIn
from seasonkit.questions.answer import Answer
from seasonkit.questions.kinds.choice import Choice, ChoiceKey
from seasonkit.questions.kinds.code import Code
from seasonkit.questions.kinds.counts import CountTable
from seasonkit.questions.kinds.line import LineKey, ProbabilityLine
from seasonkit.questions.kinds.number import Number, NumberKey
from seasonkit.questions.kinds.prediction import NumberPrediction
from seasonkit.questions.kinds.words import Words
from seasonkit.questions.question import Row

FACES = (Row("carrot", "Carrot", "carrot"), Row("winter", "Winter", "winter"))
LINE = ["impossible", "unlikely", "even", "likely", "certain"]
QUESTIONS = {
    question.id: question
    for question in (
        NumberPrediction("wins", "How many of 100 games will we win?", most=100),
        Choice("face", "Which face helps us?", FACES, key=ChoiceKey(("carrot",))),
        CountTable("rolls", "Count your rolls.", FACES),
        Number(
            "total", "How many rolls were there **in all**?",
            key=NumberKey(["+", ["of", "rolls", "carrot"], ["of", "rolls", "winter"]]),
        ),
        Number("chance", "What is the chance of Winter?", share=True, key=NumberKey(1 / 6)),
        ProbabilityLine(
            "line", "Put each face on the line.", FACES, marks=tuple(LINE),
            key=LineKey({"carrot": 0.25, "winter": 0.25}),
        ),
        Words("why", "Why does helping help?"),
        Code("double", "Write double(n)."),
    )
}  # fmt: skip
STEPS = tuple(
    LessonStep(f"Part {at}", ({"question": asked},), f"<p>Teacher only: note {at}.</p>")
    for at, asked in enumerate(list(QUESTIONS)[:-1], 1)
)
LESSON = Lesson(
    "dice", "Rolling along", "3–4", 40, "<p>Teacher only: plan.</p>", (*QUESTIONS.values(),), STEPS
)
GOOD = {
    "wins": "seventy",
    "face": "carrot",
    "rolls": {"carrot": "13", "winter": "8"},
    "total": "13+8=21",
    "chance": ["1/5", "1 out of 6"],
    "line": {"carrot": "1", "winter": "1"},
    "why": "No roll is wasted.",
    "double": {"source": "def double(n):\n    return 2 * n", "verdict": "right", "said": "Yes!"},
}


def edited(name, **changes):
    """The lesson, with one question changed."""
    new = replace(QUESTIONS[name], **changes)
    questions = tuple(new if one.id == name else one for one in LESSON.questions)
    steps = (
        replace(s, blocks=({"question": q.id},)) for s, q in zip(STEPS, questions[:-1], strict=True)
    )
    return replace(LESSON, questions=questions, steps=tuple(steps))


def install(folder, lesson=LESSON):
    """Make it one of the teacher's own lessons. Returns the environment that says so."""
    (folder / "steps").mkdir(parents=True, exist_ok=True)
    (folder / "steps" / f"{lesson.id}.json").write_text(json.dumps(lesson.dump()), "utf-8")
    return {"SEASONKIT_LESSONS": str(folder)}


def answer(typed):
    """A list is several tries."""
    given = Answer()
    for one in typed if isinstance(typed, list) else [typed]:
        given = given.with_entry(one if isinstance(one, dict) else {"answer": one}).sent()
    return given


def work(name="", animal="", *, lesson="dice", work_id="1", **typed):
    answers = {asked: answer(one) for asked, one in typed.items()}
    return HandIn.now(work_id, name, animal, lesson, QUESTIONS, answers)


def file(*who, **typed):
    made = work(*who, **typed)
    return made.filename, made.to_file()


def whole_class():
    """Thirty files, as varied as a class's are."""
    from seasonkit.core.i18n.animals import CLASS_ANIMALS

    reasons = [
        "No roll is wasted.",
        "becuase if you cant use it sombody else can so we finish faster befor winter comes",
        "idk",
        "Parce qu’on ne perd pas son tour.",
        "=1+1",
    ]
    for at, animal in enumerate(list(CLASS_ANIMALS)[:30]):
        typed = GOOD | {"wins": str(1000 if at == 4 else at * 37 % 61 + 30), "why": reasons[at % 5]}
        typed |= {"face": "winter"} if at % 4 == 1 else {}
        typed |= {"chance": ["1/5", "20%", "0.25"][: 1 + at % 3]} if at % 5 > 2 else {}
        typed |= {"total": "twenty or so, maybe 22"} if at == 2 else {}
        typed |= {"line": {"carrot": "2", "winter": "3"}} if at % 6 == 3 else {}
        yield file("", animal, **dict(list(typed.items())[: 3 if at % 9 == 7 else 8]))


def handed_in(screen):
    """The file that Hand in gives."""
    from screens import press

    files = []
    screen.send = lambda message, buffers: files.extend(buffers)
    press(screen, "Hand in")
    return files[0]
