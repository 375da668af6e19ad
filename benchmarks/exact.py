"""`harvest.win_chance` against plain recursion and icepool, and on the biggest games allowed."""

from measure import from_cold

KIT = "from seasonkit.harvest import win_chance"
RECURSION = "plain recursion", "plain", "win_chance_together"
ANY_DIE = "plain recursion", "plain", "invented_chance_together"
ICEPOOL = "icepool", "with_icepool", "win_chance_together"
BASKET_STORM = "Face('basket', picks=2), Face('storm', winter=2)"
OTHERS = "Face('hurry', 2, 1), Face('sun', winter=-1), Face('nap')"
RIVALS = [
    ("4 gardens", *RECURSION, "Rules()"),
    ("4 gardens, 2 Winters", *ANY_DIE, "Rules(faces=[*Rules().die, 'winter'])"),
    ("4 gardens, 8 faces", *ANY_DIE, f"Rules(faces=[*Rules().die, {BASKET_STORM}])"),
    ("4 gardens, 11 faces", *ANY_DIE, f"Rules(faces=[*Rules().die, {BASKET_STORM}, {OTHERS}])"),
    ("1 garden", *ICEPOOL, "Rules(1)"),
    ("2 gardens, rule 3 off", *ICEPOOL, "Rules(2, snowflake_helps=False)"),
]
# The first is the usual question; the rest are at or near the limits.
BIGGEST = [
    "'best', Rules(2)",
    "'best', Rules(2, per_crop=4, winter_pieces=20)",
    "'together', Rules(per_crop=10)",
    "'together', Rules(winter_pieces=100)",
    "'together', Rules(3, planting=True)",
    "'together', Rules(per_crop=5, faces=[*Rules().die, Face('a', 5, 1)])",
    "'random', Rules(2, per_crop=5)",
    "'own_first', Rules(3, per_crop=2, planting=True)",
]
# With a house rule: about 200,000 positions, and 118,000.
THAW = """
def thaw(turn):
    if turn.after.winter and any(not turn.before.is_mine(pick.garden) for pick in turn.picks):
        return {turn.after.replace(winter=turn.after.winter - 1): 1 / 3, turn.after: 2 / 3}
"""
BIGGEST += [
    "'together', gardens=3, after_turn=thaw",
    "'best', gardens=2, per_crop=2, winter_pieces=8, after_turn=thaw",
]


def main():
    print(f"{'together, from cold':42}{'theirs':>9}{'MB':>6}{'kit':>9}{'MB':>6}{'ratio':>8}")
    for name, rival, module, function, rules in RIVALS:
        expected, slow, their_peak = from_cold(
            f"from {module} import {function}", f"{function}({rules})"
        )
        chance, fast, peak = from_cold(KIT, f"win_chance('together', {rules})")
        assert abs(chance - expected) < 1e-9
        figures = f"{slow:8.3f}s{their_peak:6.0f}{fast:8.3f}s{peak:6.0f}{slow / fast:7.0f}x"
        print(f"{name:24}{rival:18}{figures}", flush=True)

    print(f"\n{'Big questions, from cold':72}{'seconds':>9}{'peak MB':>9}")
    for arguments in BIGGEST:
        _, spent, peak = from_cold(KIT + THAW, f"win_chance({arguments})")
        print(f"{arguments:72}{spent:9.2f}{peak:9.0f}", flush=True)


if __name__ == "__main__":
    main()
