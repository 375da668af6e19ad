"""`harvest.win_chance` against plain recursion and icepool, and on the biggest games allowed."""

from measure import from_cold

KIT = "from seasonkit.harvest import win_chance"
RIVALS = [
    ("4 gardens", "plain recursion", "plain", "Rules()"),
    ("1 garden", "icepool", "with_icepool", "Rules(1)"),
    ("2 gardens, rule 3 off", "icepool", "with_icepool", "Rules(2, snowflake_helps=False)"),
]
# The first is the usual question; the rest are at or near the limits.
BIGGEST = [
    "'best', Rules(2)",
    "'best', Rules(2, per_crop=4, winter_pieces=20)",
    "'together', Rules(per_crop=10)",
    "'together', Rules(winter_pieces=100)",
    "'together', Rules(3, planting=True)",
    "'random', Rules(2, per_crop=5)",
    "'own_first', Rules(3, per_crop=2, planting=True)",
]


def main():
    print(f"{'together, from cold':42}{'theirs':>9}{'MB':>6}{'kit':>9}{'MB':>6}{'ratio':>8}")
    for name, rival, module, rules in RIVALS:
        expected, slow, their_peak = from_cold(
            f"from {module} import win_chance_together", f"win_chance_together({rules})"
        )
        chance, fast, peak = from_cold(KIT, f"win_chance('together', {rules})")
        assert abs(chance - expected) < 1e-9
        figures = f"{slow:8.3f}s{their_peak:6.0f}{fast:8.3f}s{peak:6.0f}{slow / fast:7.0f}x"
        print(f"{name:24}{rival:18}{figures}", flush=True)

    print(f"\n{'Big questions, from cold':52}{'seconds':>9}{'peak MB':>9}")
    for arguments in BIGGEST:
        _, spent, peak = from_cold(KIT, f"win_chance({arguments})")
        print(f"{arguments:52}{spent:9.2f}{peak:9.0f}", flush=True)


if __name__ == "__main__":
    main()
