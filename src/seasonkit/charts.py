"""Ready-made charts. Each returns a matplotlib Figure, which shows as a cell's last line.

Every chart has a title, labelled axes, a source line and alt text (`.alt`), in the current
language. Save one with `.savefig("chart.png")`.
"""

from seasonkit.harvest.charts.chances import chance_by_turn, harvest_sizes, running_win_rate
from seasonkit.harvest.charts.rates import league_chart, win_rates, win_rates_by_gardens
from seasonkit.produce.charts.calendar import season_calendar
from seasonkit.produce.charts.months import compare_regions, month_counts, month_sources
from seasonkit.tally.chart import class_results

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


def __dir__() -> list[str]:
    return __all__
