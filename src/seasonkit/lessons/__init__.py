"""What the lessons' notebooks use: questions, checks of code, and charts with alt text."""

from typing import TYPE_CHECKING

from seasonkit.lazy import lazy_exports

__all__ = [
    "ask",
    "ask_choice",
    "ask_counts",
    "ask_experiment",
    "ask_graph",
    "ask_line",
    "ask_number",
    "ask_prediction",
    "ask_words",
    "chart_source",
    "check",
    "hand_in",
    "label",
    "open_answers",
    "show_chart",
    "stored_work",
]

if TYPE_CHECKING:
    from seasonkit.lessons.charting import show_chart
    from seasonkit.lessons.checking import ask
    from seasonkit.lessons.labels import chart_source, label
    from seasonkit.widgets.marking import hand_in, open_answers
    from seasonkit.widgets.questions import (
        ask_choice,
        ask_counts,
        ask_experiment,
        ask_graph,
        ask_line,
        ask_number,
        ask_prediction,
        ask_words,
        check,
    )
    from seasonkit.widgets.stored import stored_work
else:
    __getattr__, __dir__ = lazy_exports(
        globals(),
        {
            "ask": "seasonkit.lessons.checking",
            "ask_choice": "seasonkit.widgets.questions",
            "ask_counts": "seasonkit.widgets.questions",
            "ask_experiment": "seasonkit.widgets.questions",
            "ask_graph": "seasonkit.widgets.questions",
            "ask_line": "seasonkit.widgets.questions",
            "ask_number": "seasonkit.widgets.questions",
            "ask_prediction": "seasonkit.widgets.questions",
            "ask_words": "seasonkit.widgets.questions",
            "chart_source": "seasonkit.lessons.labels",
            "label": "seasonkit.lessons.labels",
            "check": "seasonkit.widgets.questions",
            "hand_in": "seasonkit.widgets.marking",
            "open_answers": "seasonkit.widgets.marking",
            "stored_work": "seasonkit.widgets.stored",
            "show_chart": "seasonkit.lessons.charting",
        },
    )
