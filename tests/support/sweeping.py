"""Lay charts out at many sizes in another process, since a failing layout solver aborts Python."""

import subprocess
import sys
import warnings

import pandas as pd

from seasonkit import charts, harvest
from seasonkit.core import i18n
from seasonkit.harvest.strategies import SIMPLE
from seasonkit.produce.calendar import Calendar, Item


def calendar(size, *, marked=False, name="Crop"):
    months = frozenset({1, 6, 7})
    field = months - {1} if marked else months
    kinds = "fruit", "vegetable", "unknown"
    items = (Item(f"{name} {n}", kinds[n % 3], months, field) for n in range(size))
    return Calendar(tuple(items), tells_field=marked)


def games(size, ways=("together",)):
    rows = [(way, n % 3 > 0, n % 49, 48, n % 4 + 1) for way in ways for n in range(size)]
    return pd.DataFrame(rows, columns=["strategy", "won", "picked", "planted", "gardens"])


def strategies(size):
    return games(8, [f"way {n}" for n in range(size)])


def review(size):
    turn = {"before": 0.5, "luck": 0.01, "choice": -0.01, "chance": 0.5, "play": "best"}
    return pd.DataFrame({"turn": range(1, size + 1), **turn})


LONG = "A very long name for a rather small crop"
CHARTS = {
    "plain calendar": lambda n: charts.season_calendar(calendar(n)),
    "marked calendar": lambda n: charts.season_calendar(calendar(n, marked=True)),
    "plain calendar, long names": lambda n: charts.season_calendar(calendar(n, name=LONG)),
    "marked calendar, long names": lambda n: charts.season_calendar(
        calendar(n, marked=True, name=LONG)
    ),
    "month_counts": lambda n: charts.month_counts(calendar(n)),
    "month_sources": lambda n: charts.month_sources(calendar(n, marked=True)),
    "compare_regions": lambda n: charts.compare_regions(calendar(n)),
    "win_rates": lambda n: charts.win_rates(strategies(n)),
    "win_rates_by_gardens": lambda n: charts.win_rates_by_gardens(strategies(n)),
    "league_chart": lambda n: charts.league_chart(harvest.league(["alone"] * n, games=5, seed=1)),
    "harvest_sizes": lambda n: charts.harvest_sizes(strategies(n)),
    "running_win_rate": lambda n: charts.running_win_rate(games(n), 0.7),
    "chance_by_turn": lambda n: charts.chance_by_turn(review(n)),
    "class_results": lambda n: charts.class_results(games(n, SIMPLE), games(99, SIMPLE)),
}


def sweep(chart, sizes, language="en"):
    """Fail, naming the size, if laying out aborts, gives up, or leaves something off the page."""
    command = [sys.executable, __file__, chart, language, *map(str, sizes)]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    done = len(run.stdout.split())
    assert done == len(sizes), f"{chart}, size {sizes[done]}: {run.stderr[-600:]}"
    assert run.returncode == 0, run.stderr


if __name__ == "__main__":
    warnings.simplefilter("error", UserWarning)  # how matplotlib says that it gave up
    i18n.set_language(sys.argv[2])
    for size in sys.argv[3:]:
        chart = CHARTS[sys.argv[1]](int(size))
        chart.draw_without_rendering()
        box = chart.get_tightbbox()
        assert min(box.min) >= 0 and all(box.max <= chart.get_size_inches()), "off the page"
        print(size, flush=True)
