"""`harvest.simulate` against a plain Python loop, and how it grows."""

from statistics import median

import plain
from measure import from_cold, seconds

from seasonkit.harvest import Rules, simulate
from seasonkit.harvest.strategies import SIMPLE, together

CASES = {
    "standard": Rules(),
    "planting": Rules(planting=True),
    "1 garden": Rules(gardens=1),
    "2 players": Rules(players=2),
    "5 a row": Rules(per_crop=5),
}
FEW, MANY, ROUNDS = 3000, 1_000_000, 5


def speeds(strategy, rules):
    """Games a second, plainly and in the kit. They take turns, so both meet the same machine."""
    rounds = [
        (
            FEW / seconds(plain.simulate, strategy, rules, FEW, seed),
            MANY / seconds(simulate, strategy, rules, MANY, seed),
        )
        for seed in range(ROUNDS)
    ]
    return [median(column) for column in zip(*rounds, strict=True)]


def main():
    print(f"{'Games a second':24}{'plain loop':>12}{'simulate':>12}{'ratio':>8}")
    for name, rules in CASES.items():
        for strategy in SIMPLE:
            slow, fast = speeds(strategy, rules)
            print(
                f"{name:12}{strategy:12}{slow:12,.0f}{fast:12,.0f}{fast / slow:7.0f}x", flush=True
            )
    print(f"{'A function as strategy':36}{FEW / seconds(simulate, together, Rules(), FEW):12,.0f}")

    print(f"\n{'From cold':24}{'games':>12}{'seconds':>12}{'peak MB':>10}")
    runs = [("together", False, games) for games in (10**5, 10**6, 10**7)]
    for strategy, planting, games in [*runs, ("random", True, 10**7)]:
        call = f"len(simulate({strategy!r}, Rules(planting={planting}), {games}))"
        _, spent, peak = from_cold("from seasonkit.harvest import simulate", call)
        print(f"{strategy + ', planting' * planting:24}{games:12,}{spent:12.2f}{peak:10.0f}")


if __name__ == "__main__":
    main()
