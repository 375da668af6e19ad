"""Is a question small enough to solve exactly? Worked out from the rules alone, so at once.

Costs are rough seconds on a modest laptop, counted and never timed, so that every computer gives
the same answer. benchmarks/limits.py checks them against the largest questions allowed.
"""

from dataclasses import replace
from math import inf

from seasonkit.harvest.rules import Rules
from seasonkit.odds import waiting
from seasonkit.odds.names import Choice, name_of

MOST_SECONDS = 4.0
MOST_BYTES = 330e6
MOST_SPOTS = 400  # players times Winter pieces; the solvers invert matrices this wide


def refuse_if_too_big(strategy: Choice, rules: Rules, *, by_size: bool = False) -> None:
    """Raise a ValueError that names smaller games that do fit."""

    def fits(smaller: Rules) -> bool:
        return seconds(strategy, smaller, by_size=by_size) <= MOST_SECONDS

    if fits(rules):
        return
    options = {
        "planting": [False],
        "gardens": range(rules.gardens - 1, 0, -1),
        "per_crop": range(min(rules.per_crop, 100) - 1, 0, -1),
        "crops": range(rules.crops - 1, 0, -1),
        "winter_pieces": range(min(rules.winter_pieces, 101) - 1, 0, -1),
    }
    changes = []
    for field, values in options.items():
        fitting = (value for value in values if fits(_changed(rules, field, value)))
        if (value := next(fitting, None)) is not None:
            changes.append(f"{field}={value}")
    if changes:
        smaller = f"the same rules with {' or '.join(changes)}"
    else:
        smaller = "a smaller game, such as Rules(gardens=1)"
    sampled = '"together", which is close to best,' if strategy == "best" else "it"
    raise ValueError(
        f'This game has too many positions to solve exactly for "{name_of(strategy)}". '
        f"What will work: {smaller}; or estimate {sampled} with harvest.simulate."
    )


def _changed(rules: Rules, field: str, value: int) -> Rules:
    players = rules.players and min(rules.players, value if field == "gardens" else rules.gardens)
    return replace(rules, **{"players": players, field: value})  # type: ignore[arg-type]


def has_shortcut(strategy: Choice, rules: Rules) -> bool:
    """Is this a case for plans.py? It is several times quicker than flow.py, but holds more."""
    boards = (1 + rules.gardens * rules.per_crop) ** rules.crops
    return strategy == "together" and not rules.planting and _can_hold(boards, rules.crops, rules)


def _can_hold(boards: int, picks: int, rules: Rules) -> bool:
    return boards * (16 * waiting.spots(rules) + 4 * picks + 60) <= MOST_BYTES


def seconds(strategy: Choice, rules: Rules, *, by_size: bool = False) -> float:
    """The cost of `win_chance`, or of `harvest_chances` if `by_size`. Endless if memory is short."""
    rows = rules.gardens * rules.crops
    spots = waiting.spots(rules)
    if spots > MOST_SPOTS or rules.vegetables > 10_000 or (rules.per_crop + 1) ** rows >= 2**63:
        return inf
    every_board = (rules.per_crop + 1) ** rows
    if strategy == "best":
        if not _can_hold(every_board, rows, rules):
            return inf
        columns = (rules.per_crop + 1) ** rules.gardens
        cost = 2 * planning_seconds(every_board, rows, rules.vegetables, rules) + 1e-5 * columns
        return cost + (2 * _race_seconds(every_board, rows, rules) if by_size else 0)

    if has_shortcut(strategy, rules) and not by_size:
        boards = (1 + rules.gardens * rules.per_crop) ** rules.crops
        return 2 * planning_seconds(boards, rules.crops, rules.vegetables, rules)
    if callable(strategy):
        cost = every_board * spots * 20e-6 * len(rules.die) + _race_seconds(0, rows, rules)
        cost += every_board * spots**3 * 1e-10  # each board may need a matrix of its own
    elif strategy == "together":
        # Each crop comes out garden by garden, so a column is known by how much has gone. After
        # planting, it is known by where it starts and where it stops.
        columns = 1 + rules.gardens * rules.per_crop
        if rules.planting:
            columns += rules.gardens * (rules.gardens - 1) // 2 * rules.per_crop**2
        cost = _race_seconds(columns**rules.crops, rules.crops, rules)
    else:
        cost = _race_seconds(every_board, rows, rules)
    if rules.planting:
        cost += seconds(strategy, replace(rules, planting=False), by_size=True)
        cost *= 1 + rules.vegetables / 4 if by_size else 1
    return cost


def _race_seconds(boards: int, picks: int, rules: Rules) -> float:
    """For flow.py, with this many picks a board."""
    spots = waiting.spots(rules)
    a_board = 300 + 25 * rules.gardens * rules.crops + picks * (60 + 4 * spots) + spots**2 / 10
    return 1e-9 * boards * a_board + _overhead(rules.vegetables, 4e-4, rules)


def planning_seconds(boards: int, picks: int, left: int, rules: Rules) -> float:
    """For plans.py, with this many picks a board and this many vegetables left."""
    spots = waiting.spots(rules)
    a_board = 40 + picks * (10 + spots) + 3 * spots + spots**2 / 20
    return 1e-9 * boards * a_board + _overhead(left, 5e-5, rules)


def _overhead(layers: int, a_layer: float, rules: Rules) -> float:
    return layers * a_layer + 3e-9 * waiting.spots(rules) ** 3
