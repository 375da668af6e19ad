"""What the lessons' notebooks use: questions that check themselves, and charts with alt text."""

from typing import TYPE_CHECKING

from seasonkit.lazy import lazy_exports

__all__ = ["ask", "check", "show_chart"]

if TYPE_CHECKING:
    from seasonkit.lessons.charting import show_chart
    from seasonkit.lessons.checking import ask, check
else:
    __getattr__, __dir__ = lazy_exports(
        globals(),
        {
            "ask": "seasonkit.lessons.checking",
            "check": "seasonkit.lessons.checking",
            "show_chart": "seasonkit.lessons.charting",
        },
    )
