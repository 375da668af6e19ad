"""`harvest.simulate` against a plain Python loop, and how it grows."""

from statistics import mean, median

import plain
from measure import from_cold, seconds

from seasonkit.harvest import Face, Rules, simulate
from seasonkit.harvest.strategies import SIMPLE

USUAL, BASKET, STORM = Rules().die, Face("basket", picks=2), Face("storm", winter=2)
OTHERS = Face("hurry", picks=2, winter=1), Face("sun", winter=-1), Face("nap")
CASES = {
    "standard": Rules(),
    "planting": Rules(planting=True),
    "1 garden": Rules(gardens=1),
    "2 players": Rules(players=2),
    "5 a row": Rules(per_crop=5),
    "2 Winters": Rules(faces=[*USUAL, "winter"]),
    "8 faces": Rules(per_crop=(3, 1, 2, 1), faces=[*USUAL, BASKET, STORM]),
    "11 faces": Rules(faces=[*USUAL, BASKET, STORM, *OTHERS]),
}
FEW, MANY, ROUNDS = 3000, 1_000_000, 5


def speeds(strategy, rules):
    """Games a second, plainly and in the kit. They take turns, so both meet the same machine."""
    name, games = ("together", FEW) if callable(strategy) else (strategy, MANY)
    rounds = [
        (
            FEW / seconds(plain.simulate, name, rules, FEW, seed),
            games / seconds(simulate, strategy, rules, games, seed),
        )
        for seed in range(ROUNDS)
    ]
    return [median(column) for column in zip(*rounds, strict=True)]


def emptiest(position, moves):
    """A function such as a student writes."""
    return min(moves, key=lambda move: sum(position.gardens[move.garden]))


def star_rolls_again(turn):
    return turn.after.replace(player=turn.before.player) if turn.roll == "any" else None


def kindness_thaws(turn):
    helped = any(not turn.before.is_mine(pick.garden) for pick in turn.picks)
    if helped and turn.after.winter:
        return {turn.after.replace(winter=turn.after.winter - 1): 1 / 3, turn.after: 2 / 3}
    return None


def functions():
    """A student's strategy, or her rule. The plain loop plays the standard game each time."""
    cases = {"function": None, "star again": star_rolls_again, "kindness": kindness_thaws}
    for name, rule in cases.items():
        for function in SIMPLE["together"], emptiest:
            slow, fast = speeds(function, Rules(after_turn=rule))
            print(f"{name:12}{function.__name__:12}{slow:12,.0f}{fast:12,.0f}{fast / slow:7.2f}x")


def check_the_yardstick(strategy, rules):
    """A ratio means something only if both play the same game."""
    theirs = [picked for _, picked, _, _ in plain.simulate(strategy, rules, FEW, 0)]
    ours = simulate(strategy, rules, 100_000, 0).picked
    assert abs(mean(theirs) - ours.mean()) < 5 * ours.std() / FEW**0.5


def main():
    print(f"{'Games a second':24}{'plain loop':>12}{'simulate':>12}{'ratio':>8}")
    for name, rules in CASES.items():
        for strategy in SIMPLE:
            check_the_yardstick(strategy, rules)
            slow, fast = speeds(strategy, rules)
            print(
                f"{name:12}{strategy:12}{slow:12,.0f}{fast:12,.0f}{fast / slow:7.0f}x", flush=True
            )
    functions()

    print(f"\n{'From cold':24}{'games':>12}{'seconds':>12}{'peak MB':>10}")
    runs = [("together", False, games) for games in (10**5, 10**6, 10**7)]
    for strategy, planting, games in [*runs, ("random", True, 10**7)]:
        call = f"len(simulate({strategy!r}, Rules(planting={planting}), {games}))"
        _, spent, peak = from_cold("from seasonkit.harvest import simulate", call)
        print(f"{strategy + ', planting' * planting:24}{games:12,}{spent:12.2f}{peak:10.0f}")


if __name__ == "__main__":
    main()
