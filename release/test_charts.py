"""Every chart lays out at every size, in both languages."""

import pytest
from sweeping import CHARTS, sweep

from seasonkit.harvest.charts.chances import MOST_PANELS
from seasonkit.harvest.charts.inputs import MOST_SERIES

SOME = [1, 2, 3, 5, 10, 30, 100]
SIZES = {
    **{chart: range(1, 74) for chart in CHARTS if "calendar" in chart},  # 73 starts a second page
    "win_rates": range(1, MOST_SERIES + 1),
    "league_chart": [*SOME[:-1], MOST_SERIES],
    "win_rates_by_gardens": [*SOME[:-1], MOST_SERIES],
    "harvest_sizes": range(1, MOST_PANELS + 1),
}


@pytest.mark.parametrize("chart", CHARTS)
def test_every_size(chart):
    sizes = SIZES.get(chart, [*SOME, 1000])
    sweep(chart, sizes)
    sweep(chart, [sizes[0], *sizes[-2:]], "fr")
