"""One short lesson, and what its teacher might make of it after students have begun."""

from seasonkit.lessons.lesson import Lesson, LessonStep
from seasonkit.questions.kinds.words import Words

_BOARD = {"game": "harvest", "name": "first", "settings": {"rules": {"gardens": 1, "per_crop": 1}}}
_WHY, _HOW = Words("why", "Why help?"), Words("how", "How did you win?")


def _lesson(*blocks):
    """Two steps that may ask for words, and then one that may have a game."""
    questions = tuple(block for block in blocks if isinstance(block, Words))
    plain = ({"question": b.id} if isinstance(b, Words) else b for b in blocks)
    steps = tuple(LessonStep(f"Part {at}", (block,)) for at, block in enumerate(plain, 1))
    return Lesson("short", "A short lesson", "3–4", 10, "", questions, steps)


EDITIONS = (
    _lesson(_WHY, _HOW, _BOARD),
    _lesson(Words("why", "Why roll again?"), _HOW, _BOARD),
    _lesson(Words("reason", _WHY.prompt), _HOW, _BOARD),
    _lesson(_HOW, {"text": "<p>Talk it over.</p>"}, _BOARD),
    _lesson(_WHY, _HOW, _BOARD | {"name": "second"}),
    _lesson(_WHY, _HOW, {"game": "months", "name": "first"}),
)
