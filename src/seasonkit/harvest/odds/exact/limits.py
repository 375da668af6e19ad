"""Is a question small enough to solve exactly? Worked out from the rules alone, so at once.

Costs are rough seconds on a modest laptop, counted and never timed, so that every computer gives
the same answer. benchmarks/exact.py times some of the largest questions allowed.
"""

from dataclasses import replace
from math import comb, inf, prod, sqrt

from seasonkit.core.errors import Refusal
from seasonkit.core.student_output import name_of
from seasonkit.harvest.odds.exact import idle_turns
from seasonkit.harvest.odds.names import NameOrFunction
from seasonkit.harvest.rules import Rules, has_standard_turns

MOST_SECONDS = 4.0
MOST_BYTES = 300e6  # for the tables; with Python and its libraries, a kernel stays under 500 MB
MOST_SPOTS = 400  # players times Winter pieces; the solvers invert matrices this wide


def refuse_if_too_big(strategy: NameOrFunction, rules: Rules, *, by_size: bool = False) -> None:
    """Raise a ValueError that names smaller games that do fit."""

    def fits(smaller: Rules | None) -> bool:
        return smaller is not None and seconds(strategy, smaller, by_size=by_size) <= MOST_SECONDS

    if fits(rules):
        return
    options = {
        "planting": [False],
        "gardens": range(rules.gardens - 1, 0, -1),
        "per_crop": range(min(max(rules.rows), 100) - 1, 0, -1),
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
    raise Refusal(
        f'This game has too many positions to solve exactly for "{name_of(strategy)}". '
        f"What will work: {smaller}; or estimate {sampled} with harvest.simulate."
    )


def _changed(rules: Rules, field: str, value: int) -> Rules | None:
    players = rules.players and min(rules.players, value if field == "gardens" else rules.gardens)
    try:
        return replace(rules, **{"players": players, field: value})  # type: ignore[arg-type]
    except ValueError:  # such as fewer crops than the die has
        return None


def has_shortcut(strategy: NameOrFunction, rules: Rules) -> bool:
    """Is this a case for plans.py? It is several times quicker than flow.py, but holds more."""
    plain = strategy == "together" and not rules.planting and has_standard_turns(rules)
    return plain and _can_hold(_boards_together(rules), rules.crops, rules)


def _boards_together(rules: Rules) -> int:
    """At most how many boards "together" can meet.

    Each crop comes out garden by garden, so its column is known by how much has gone. After
    planting, it is known by where it starts and where it stops.
    """
    pairs = comb(rules.gardens, 2) if rules.planting else 0
    return prod(1 + rules.gardens * row + pairs * row**2 for row in rules.rows)


def _rests(rules: Rules) -> int:
    """The solvers hold everything once for each thing that can be left of a roll after a pick."""
    return len(idle_turns.picking(rules).rests)


def _can_hold(boards: int, picks: int, rules: Rules) -> bool:
    return boards * (16 * idle_turns.spots(rules) * _rests(rules) + 4 * picks + 60) <= MOST_BYTES


def seconds(strategy: NameOrFunction, rules: Rules, *, by_size: bool = False) -> float:
    """The cost of `win_chance`, or if `by_size` of `harvest_chances`. inf if memory is short."""
    rows, spots = rules.gardens * rules.crops, idle_turns.spots(rules)
    if spots > MOST_SPOTS or rules.vegetables > 10_000:
        return inf
    boards: int = prod(row + 1 for row in rules.rows) ** rules.gardens
    if boards >= 2**63:  # flow.py could not number them
        return inf
    if not has_standard_turns(rules):  # positions.py, which goes one call deeper for each pick
        points = boards ** (1 + rules.planting) * spots * len(rules.die) * _rests(rules)
        return inf if rules.vegetables > 100 else points * (1e-4 + 3e-7 * spots * len(rules.die))
    if has_shortcut(strategy, rules) and not by_size:
        return 2 * planning_seconds(_boards_together(rules), rules.crops, rules.vegetables, rules)

    if strategy == "best":
        # flow.py would weigh every pick on its widest layer at once, beside the solution.
        if not _can_hold(boards * (1 + by_size * rows // 6), rows, rules):
            return inf
        cost = 2 * planning_seconds(boards, rows, rules.vegetables, rules)
        cost += 1e-5 * sum(int((row + 1) ** rules.gardens) for row in set(rules.rows))
        cost += 2 * _flow_seconds(boards, rows, rules) if by_size else 0
    elif callable(strategy):
        cost = _flow_seconds(boards, rows, rules) + boards * _inverting(rules)
        cost += 20e-6 * boards * spots * len(rules.die)  # asking it
    elif strategy == "together":
        cost = _flow_seconds(_boards_together(rules), rules.crops, rules)
    else:
        cost = _flow_seconds(boards, rows, rules)
        if strategy == "alone":  # a matrix for each pattern of passes
            cost += min(boards, 3000) * _inverting(rules)

    if rules.planting:
        cost += seconds(strategy, replace(rules, planting=False), by_size=True)
        cost *= 1 + rules.vegetables / 4 if by_size else 1
    return cost


def _flow_seconds(boards: int, picks: int, rules: Rules) -> float:
    """For flow.py, with this many picks a board."""
    spots, rests = idle_turns.spots(rules), _rests(rules)
    # It holds several copies of one layer, and layers are thinner the more there are.
    if 40 * boards * spots * rests / sqrt(rules.vegetables * max(rules.rows)) > MOST_BYTES:
        return inf
    a_board = 300 + 25 * rules.gardens * rules.crops + picks * (60 + 4 * spots) + spots**2 / 10
    return (1e-9 * boards * a_board + 4e-4 * rules.vegetables) * rests + 20 * _inverting(rules)


def planning_seconds(boards: int, picks: int, left: int, rules: Rules) -> float:
    """For plans.py, with this many picks a board and this many vegetables left."""
    spots = idle_turns.spots(rules)
    a_board = 40 + picks * (10 + spots) + 3 * spots + spots**2 / 20
    return (1e-9 * boards * a_board + 5e-5 * left) * _rests(rules) + 20 * _inverting(rules)


def _inverting(rules: Rules) -> float:
    spots = idle_turns.spots(rules)
    return spots**3 * (1.5e-10 if spots < 100 else 1e-9)  # wide ones go to threads, which can stall
