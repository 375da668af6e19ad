"""The tables of harvest games that the odds charts take, and what they are called."""

from collections.abc import Iterable, Mapping

import pandas as pd

from seasonkit.core.i18n import _, ngettext, number
from seasonkit.harvest.match.wording import strategy_name

Results = pd.DataFrame | Mapping[str, pd.DataFrame]
EXAMPLE = 10_000  # games a strategy, when a chart is given no table
MOST_SERIES = 60


def checked_table(table: object, *columns: str, like: str = "harvest.simulate()") -> pd.DataFrame:
    if not isinstance(table, pd.DataFrame):
        raise TypeError(f"This chart needs a table like {like} gives, not {type(table).__name__}.")
    if table.empty:
        raise ValueError("The table has no rows yet, so there is nothing to chart.")
    for column in columns:
        if column not in table:
            raise ValueError(
                f"This chart needs a {column!r} column, but the table has {list(table.columns)}. "
                f"Start from {like}, and add what is missing with .assign({column}=...)."
            )
        if table[column].isna().any():
            raise ValueError(f"The {column!r} column has blanks. Remove them with .dropna().")
    if "won" in columns and not set(table["won"].unique()) <= {True, False}:
        raise ValueError("The 'won' column must hold only True and False.")
    return table


def by_strategy(results: Results, *columns: str) -> dict[str, pd.DataFrame]:
    """A table for each strategy, by its label."""
    tables: Mapping[str, pd.DataFrame]
    if isinstance(results, Mapping):
        tables = results
    elif "strategy" in checked_table(results):
        tables = {
            str(name): rows
            for name, rows in results.groupby("strategy", sort=False, observed=True, dropna=False)
        }
    else:
        tables = {results.attrs.get("strategy", _("These games")): results}
    if not 1 <= len(tables) <= MOST_SERIES:
        raise ValueError(f"A chart can show 1 to {MOST_SERIES} strategies, not {len(tables)}.")
    labels = [strategy_name(name) for name in tables]
    if len(set(labels)) < len(labels):  # a student's "Together" beside the kit's
        labels = list(map(str, tables))
    return {
        label: checked_table(table, *columns)
        for label, table in zip(labels, tables.values(), strict=True)
    }


def games_source(tables: Iterable[pd.DataFrame]) -> str:
    """The source line. A table may hold a class's own games, so it is not called simulated."""
    games = sum(map(len, tables))
    sentence = ngettext("{games} harvest game.", "{games} harvest games.", games)
    return sentence.format(games=number(games))
