"""The limits on exact solving. A question's size is worked out first, so a refusal is quick.

Costs are rough seconds on a modest laptop, counted and never timed, so that every computer gives
the same answer. benchmarks/exact.py times some of the largest questions allowed.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import comb, inf, prod, sqrt

from seasonkit.core.errors import Refusal
from seasonkit.core.student_output import name_of
from seasonkit.harvest.faces import ANY
from seasonkit.harvest.odds.exact import idle_turns
from seasonkit.harvest.odds.exact.plans import columns_of
from seasonkit.harvest.odds.names import NameOrFunction, by_seat
from seasonkit.harvest.odds.starts import start_of
from seasonkit.harvest.position import Position
from seasonkit.harvest.rules import Rules, has_standard_turns, rough_rolls

MOST_SECONDS = 4.0
MOST_BYTES = 300e6  # for the tables; with Python and its libraries, a kernel stays under 500 MB
MOST_SPOTS = 400  # players times Winter pieces; the solvers invert matrices this wide
# For positions.py, which finds out as it goes. It counts each board with every player and Winter.
MOST_POSITIONS = 300_000
MOST_LINKS = 5_000_000  # from a position to one that can follow it
MOST_VEGETABLES = 1000


def refuse_if_too_big(
    strategy: NameOrFunction,
    start: Rules | Position,
    *,
    times: int = 1,
    by_size: bool = False,
    by_turn: bool = False,
) -> None:
    """Raise a ValueError that names what does fit. Most strategies are solved so many `times`."""

    def fits(way: NameOrFunction, at: Position) -> bool:
        cost = seconds(way, at, by_size=by_size, by_turn=by_turn)
        return cost * (1 if way == "best" else times) <= MOST_SECONDS

    if not fits(strategy, start := start_of(start)):
        raise _refusal(strategy, start, fits)


def most_positions(strategy: NameOrFunction, start: Position) -> int:
    """How many positions.py may count before it gives up.

    A named strategy's count is known fairly well beforehand. If that is too high, the solver looks
    only far enough to see that the house rule has not made the game much smaller.
    """
    hopeless = isinstance(strategy, str) and _positions(strategy, start) > MOST_POSITIONS
    return MOST_POSITIONS // 3 if hopeless else MOST_POSITIONS


def _positions(strategy: NameOrFunction, start: Position) -> int:
    boards = _boards_together(start) if strategy == "together" else _boards(start)
    return boards * start.rules.seats * (start.rules.winter_pieces + 1)


def too_big(strategy: NameOrFunction, start: Position) -> Refusal:
    """The error of `refuse_if_too_big`, for a game that positions.py has found to be too big."""

    def room(way: NameOrFunction, at: Position) -> bool:
        rules = at.rules
        # A house rule can lead "together" to more boards, and a planting to harvests of any size.
        positions = _positions(way, at) * (rules.vegetables + 1) ** at.planting
        positions += positions // 2 if way == "together" else 0
        gardens, crops = (rules.gardens, rules.crops) if way in ("best", "random") else (1, 1)
        ways = sum((gardens * crops ** (f.crop == ANY)) ** f.picks for f in rules.die_effects)
        small = rules.vegetables <= MOST_VEGETABLES and idle_turns.spots(rules) <= MOST_SPOTS
        return small and positions <= MOST_POSITIONS and 2 * positions * ways <= MOST_LINKS

    def fits(way: NameOrFunction, at: Position) -> bool:
        if has_standard_turns(at.rules) and not at.planting:  # only lengths come here with those
            return seconds(way, at, by_turn=True) <= MOST_SECONDS
        # If the usual count was too hopeful here, only the most that there can be is safe.
        return room("random" if room(strategy, start) else way, at)

    return _refusal(strategy, start, fits)


def _refusal(
    strategy: NameOrFunction, start: Position, fits: Callable[[NameOrFunction, Position], bool]
) -> Refusal:
    works = ['strategy="together"'] if strategy != "together" and fits("together", start) else []
    if start != start_of(start.rules):
        works.append("a position with fewer vegetables left")
    elif changes := [*_smaller(start.rules, lambda rules: fits(strategy, start_of(rules)))]:
        works.insert(0, f"the same rules with {' or '.join(changes)}")
    else:
        works.insert(0, "a smaller game, such as Rules(gardens=1)")
    sampled = '"together", which is close to best,' if strategy == "best" else "it"
    return Refusal(
        f'This game has too many positions to solve exactly for "{name_of(strategy)}". '
        f"What will work: {'; or '.join(works)}; "
        f"or estimate {sampled} from a new game with harvest.simulate."
    )


def _smaller(rules: Rules, fits: Callable[[Rules], bool]) -> Iterator[str]:
    """For each rule, the least change that would make the game fit."""
    options = {
        "planting": [False] * rules.planting,
        "gardens": range(rules.gardens - 1, 0, -1),
        "per_crop": range(min(max(rules.rows), 100) - 1, 0, -1),
        "crops": range(rules.crops - 1, 0, -1),
        "winter_pieces": range(min(rules.winter_pieces, 101) - 1, 0, -1),
    }
    for field, values in options.items():
        for value in values:
            if (smaller := _changed(rules, field, value)) and fits(smaller):
                yield f"{field}={value}"
                break


def _changed(rules: Rules, field: str, value: int) -> Rules | None:
    players = rules.players and min(rules.players, value if field == "gardens" else rules.gardens)
    try:
        return replace(rules, **{"players": players, field: value})  # type: ignore[arg-type]
    except ValueError:  # such as fewer crops than the die has
        return None


def has_shortcut(strategy: NameOrFunction, start: Position) -> bool:
    """Is this a case for plans.py? It is several times quicker than flow.py, but holds more."""
    plain = strategy == "together" and not start.planting
    return plain and _can_hold(_boards_together(start), start.rules.crops, start.rules)


def _boards(start: Position) -> int:
    """At most how many boards any strategy can meet."""
    fullest = start_of(start.rules) if start.planting else start
    return prod(count + 1 for garden in fullest.gardens for count in garden)


def _boards_together(start: Position) -> int:
    """At most how many boards "together" can meet.

    Each crop comes out garden by garden, so its column is known by how much has gone. After
    planting, it is known by where it starts and where it stops.
    """
    if not start.planting:
        return prod(1 + sum(column) for column in columns_of(start))
    rules, pairs = start.rules, comb(start.rules.gardens, 2)
    return prod(1 + rules.gardens * row + pairs * row**2 for row in rules.rows)


def _rests(rules: Rules) -> int:
    """The solvers hold everything once for each thing that can be left of a roll after a pick."""
    return len(idle_turns.picking(rules).rests)


def _can_hold(boards: int, picks: int, rules: Rules) -> bool:
    return boards * (16 * idle_turns.spots(rules) * _rests(rules) + 4 * picks + 60) <= MOST_BYTES


def seconds(
    strategy: NameOrFunction,
    start: Rules | Position,
    *,
    by_size: bool = False,
    by_turn: bool = False,
) -> float:
    """The cost of `win_chance`, of `harvest_chances` (`by_size`) or `length_chances` (`by_turn`).

    inf if memory is short, or if only positions.py can tell.
    """
    start = start_of(start)
    rules, left = start.rules, start.left
    rows, spots = rules.gardens * rules.crops, idle_turns.spots(rules)
    if spots > MOST_SPOTS or rules.vegetables > 10_000 or not has_standard_turns(rules):
        return inf
    if _boards(start_of(rules)) >= 2**63:  # flow.py could not number them
        return inf
    boards, flowing = _boards(start), by_size or by_turn
    if strategy == "together":
        boards, rows = _boards_together(start), rules.crops
    if has_shortcut(strategy, start) and not flowing:
        return 2 * planning_seconds(boards, rows, left, rules)

    seats = by_seat(strategy, rules)
    cost = _flow_seconds(boards, rows, rules)
    if strategy == "best":
        # flow.py would weigh every pick on its widest layer at once, beside the solution.
        held = boards * (1 + flowing * rows // 6)
        held += held // 4 if left < rules.vegetables else 0  # room for pandas, in `move_chances`
        if not _can_hold(held, rows, rules):
            return inf
        cost = 2 * planning_seconds(boards, rows, left, rules) + (2 * cost if flowing else 0)
        cost += 1e-5 * sum(prod(n + 1 for n in column) for column in set(columns_of(start)))
    elif any(map(callable, seats)):
        cost += boards * _inverting(rules) + 20e-6 * boards * spots * len(rules.die)  # asking it
    elif "alone" in seats:  # a matrix for each pattern of passes
        cost += min(boards, 3000) * _inverting(rules)

    if by_turn:
        cost += _turn_seconds(boards, rows, rules)
    if start.planting:
        cost += seconds(strategy, replace(rules, planting=False), by_size=True)
        cost *= 1 + rules.vegetables / 4 if by_size else 1
    return cost


def _turn_seconds(boards: int, picks: int, rules: Rules) -> float:
    """For lengths.py, which holds every board's picks at once, and goes over them each turn."""
    if boards * picks * _rests(rules) * (100 + 4 * idle_turns.spots(rules)) > MOST_BYTES:
        return inf
    a_turn = rules.winter_pieces * _rests(rules) * (4e-5 + 3e-9 * boards * (picks + 8))
    return a_turn * (100 + 2 * rough_rolls(rules))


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
