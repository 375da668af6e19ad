"""Ready-made charts. Each returns a matplotlib Figure, which shows as a cell's last line.

Every chart has a title, labelled axes, a source line and alt text (`.alt`), in the current
language. Save one with `.savefig("chart.png")`.
"""

from typing import TYPE_CHECKING

from seasonkit.lazy import lazy_exports

__all__ = [
    "chance_by_turn",
    "class_results",
    "compare_regions",
    "harvest_sizes",
    "league_chart",
    "month_counts",
    "month_sources",
    "running_win_rate",
    "season_calendar",
    "win_rates",
    "win_rates_by_gardens",
]

if TYPE_CHECKING:
    from seasonkit.charts.calendar import season_calendar
    from seasonkit.charts.chances import chance_by_turn, harvest_sizes, running_win_rate
    from seasonkit.charts.months import compare_regions, month_counts, month_sources
    from seasonkit.charts.odds import (
        league_chart,
        win_rates,
        win_rates_by_gardens,
    )
    from seasonkit.charts.tally import class_results
else:
    __getattr__, __dir__ = lazy_exports(
        globals(),
        {
            "chance_by_turn": "seasonkit.charts.chances",
            "class_results": "seasonkit.charts.tally",
            "compare_regions": "seasonkit.charts.months",
            "harvest_sizes": "seasonkit.charts.chances",
            "league_chart": "seasonkit.charts.odds",
            "month_counts": "seasonkit.charts.months",
            "month_sources": "seasonkit.charts.months",
            "running_win_rate": "seasonkit.charts.chances",
            "season_calendar": "seasonkit.charts.calendar",
            "win_rates": "seasonkit.charts.odds",
            "win_rates_by_gardens": "seasonkit.charts.odds",
        },
    )
