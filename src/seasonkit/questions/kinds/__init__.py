"""The kinds of question. Each is one module: its class, its key and the call that asks it."""

from collections.abc import Callable

from seasonkit.core.types import Json
from seasonkit.questions.arguments import Written
from seasonkit.questions.kinds.choice import Choice, ask_choice
from seasonkit.questions.kinds.code import Code
from seasonkit.questions.kinds.counts import CountTable, ask_counts
from seasonkit.questions.kinds.experiment import Experiment, ask_experiment
from seasonkit.questions.kinds.graph import Graph, ask_graph
from seasonkit.questions.kinds.line import ProbabilityLine, ask_line
from seasonkit.questions.kinds.number import Number, ask_number
from seasonkit.questions.kinds.prediction import Prediction, ask_prediction
from seasonkit.questions.kinds.tournament import TournamentEntry
from seasonkit.questions.kinds.words import Words, ask_words
from seasonkit.questions.question import Question

KINDS: dict[type[Question], Callable[..., Written]] = {
    Choice: ask_choice,
    Number: ask_number,
    Words: ask_words,
    Prediction: ask_prediction,  # type: ignore[type-abstract]
    CountTable: ask_counts,
    ProbabilityLine: ask_line,
    Graph: ask_graph,
    Experiment: ask_experiment,  # type: ignore[type-abstract]
}


def load_question(saved: Json) -> Question:
    kinds: list[type[Question]] = [*KINDS, Code, TournamentEntry]  # these two are not asked
    for kind in kinds:
        if kind.kind == saved["kind"]:
            return kind.load(saved)
    raise ValueError(f"There is no kind of question {saved['kind']!r}.")
