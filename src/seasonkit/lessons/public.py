"""The lessons' public calls that show widgets. It is apart because it imports the notebook host."""

from collections.abc import Callable
from functools import cache

from seasonkit.hosts.notebook.widgets.check import check as check
from seasonkit.hosts.notebook.widgets.marking import hand_in as hand_in
from seasonkit.hosts.notebook.widgets.marking import open_answers as open_answers
from seasonkit.hosts.notebook.widgets.questions import QuestionWidget, asking
from seasonkit.hosts.notebook.widgets.stored_work import stored_work as stored_work
from seasonkit.questions.kinds import KINDS

_public = cache(asking)  # so that a name gives the same function each time


def __getattr__(name: str) -> Callable[..., QuestionWidget]:
    """`ask_choice` and the others: there is one for each kind of question."""
    for ask in KINDS.values():
        if ask.__name__ == name:
            return _public(ask)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
