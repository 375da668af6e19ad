"""A tally's games as a table and as bars."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING

from seasonkit.core.i18n import _, number
from seasonkit.core.screens.bars import Bar, percents, sideways
from seasonkit.core.screens.html import Html, tag
from seasonkit.harvest.match.wording import strategy_name
from seasonkit.harvest.rules import Rules
from seasonkit.tally.entries import COLUMNS, DICE_COLUMNS, WAYS, Entry
from seasonkit.tally.ledger import Totals
from seasonkit.tally.standings import GAMES, Bars, replays, standing, ways_of

if TYPE_CHECKING:
    import pandas as pd


def table(entries: Sequence[Entry]) -> "pd.DataFrame":
    import pandas as pd

    columns = [*COLUMNS, *DICE_COLUMNS]
    rows = pd.DataFrame([entry.row() for entry in entries], columns=columns)
    return rows.astype({"won": bool, "picked": "Int64", "planted": "Int64"})


def pictures(rules: Rules, totals: Totals, computer: Mapping[str, Bars]) -> Html:
    """The games with these rules, beside the `computers_bars` for them."""
    ours = {}
    for way in WAYS:
        if games := totals.games[way]:
            mean = None if totals.uncounted[way] else totals.picked[way] / games
            ours[way] = standing(totals.won[way], games, mean, counted_out=True)
    sides = {_("Our class"): ours, _("Computer"): computer}
    wins, means = [], []
    for way, who in product(ways_of(sides), sides):
        if way in sides[who]:
            name, (rate, low, high, text, mean) = strategy_name(way), sides[who][way]
            wins.append(Bar(name, rate, text, interval=(low, high), who=who))
            text = _("not all counted") if mean is None else number(mean, 1)
            means.append(Bar(name, mean, text, who=who))
    left_out = replays(totals.entries - totals.games.total())
    source = " ".join(filter(None, [_source(computer), left_out]))
    most = rules.vegetables
    return tag(
        "div.sk-standings",
        sideways(
            wins,
            1,
            _("How did our class do?"),
            ticks=percents(),
            across=_("Games that beat Winter"),
            source=" ".join([source, _("Lines show 95% intervals.")]),
            sides=[*sides] if computer else (),
        ),
        sideways(
            means,
            most,
            _("Our harvests"),
            ticks={size: number(size) for size in (0, most // 2, most)},
            across=_("Vegetables brought in (mean)"),
            source=source,
            sides=[*sides] if computer else (),
        ),
    )


def _source(computer: Mapping[str, Bars]) -> str:
    if sampled := [strategy_name(way) for way, found in computer.items() if found.low < found.high]:
        return _("our class’s games; {games} simulated games each for: {ways}.").format(
            games=number(GAMES), ways=", ".join(sampled)
        )
    if computer:
        return _("our class’s games, and the computer’s exact chances.")
    return _("our class’s games.")
