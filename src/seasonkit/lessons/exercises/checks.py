"""The course's named exercises. Their answers are here in the kit, so no notebook shows them."""

from collections.abc import Callable, Mapping
from html import escape
from typing import NamedTuple, TypeVar

import IPython.display

from seasonkit.core.i18n import N_, _
from seasonkit.lessons.exercises import PROMPTS, TAPPED, TYPED
from seasonkit.lessons.exercises.answers import Hint, Unanswered, is_blank

display: Callable[..., None] = IPython.display.display
Exercise = TypeVar("Exercise")

RIGHT, NOT_YET, WAITING = N_("✓ Yes!"), N_("✗ Not yet."), N_("Your turn.")
_COLOURS = {RIGHT: "#009E73", NOT_YET: "#E69F00", WAITING: "#56B4E9"}


class Feedback(NamedTuple):
    mark: str
    text: str

    def html(self) -> str:
        look = f"border-left:8px solid {_COLOURS[self.mark]};padding:8px 12px;margin:4px 0"
        words = f"<b>{_(self.mark)}</b> {escape(self.text)}"
        return f'<div style="{look};font-size:1.2em;white-space:pre-wrap">{words}</div>'


def prompt(exercise: str) -> str:
    """What the teacher's grid calls it."""
    return _(PROMPTS[exercise]) if exercise in PROMPTS else exercise.replace("-", " ").capitalize()


def judge(exercise: str, answer: object, *results: object) -> Feedback:
    marker = _find(exercise, TYPED)
    if is_blank(answer):
        return Feedback(WAITING, _("Put your answer in the cell, then run it again."))
    try:
        return Feedback(RIGHT, marker(answer, *results))
    except Hint as hint:
        return Feedback(WAITING if isinstance(hint, Unanswered) else NOT_YET, str(hint))


def ask(question: str, *results: object) -> None:
    """Show the choices for one of the course's questions. Tapping one says if it is right.

    They are plain HTML, not a widget, so they are saved with the notebook and need no typing.

    results: the produce table that the question is about, if it is not today's Ontario.
    """
    replies, right = _find(question, TAPPED)(*results)
    look = "border:2px solid #888;border-radius:8px;padding:12px 8px;font-size:1.3em;cursor:pointer"
    # Side by side, so that the graph that they are about stays in sight.
    place = "display:inline-block;vertical-align:top;width:12em;margin:4px 8px 4px 0"
    choices = "".join(
        f'<details style="{place}"><summary style="{look}">{escape(choice)}</summary>'
        f"{Feedback(RIGHT if choice == right else NOT_YET, reply).html()}</details>"
        for choice, reply in replies.items()
    )
    page = f"<div>Tap your answer.</div><div>{choices}</div>"
    display({"text/html": page, "text/plain": f"Choose: {' / '.join(replies)}"}, raw=True)


def _find(name: str, exercises: Mapping[str, Exercise]) -> Exercise:
    if not isinstance(name, str) or name not in exercises:
        raise ValueError(
            f"There is no exercise {name!r}. Undo your change to the name in the cell's last line. "
            f"The names are: {', '.join(exercises)}."
        )
    return exercises[name]
