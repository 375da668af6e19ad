"""How a numbered die from the cupboard stands in for the game's own."""

from seasonkit.harvest.rules import STANDARD, Rules, usual_die

SIDES = (6, 8, 10, 12, 20)


def sides_needed(rules: Rules) -> int:
    return next(sides for sides in SIDES if sides >= len(rules.die))


def die_key(rules: Rules) -> dict[str, list[int]]:
    """The numbers that mean each face. Any other means "roll again"."""
    numbered = STANDARD.die if rules.die == usual_die(rules.crops) else rules.die
    return {
        face: [number for number, name in enumerate(numbered, 1) if name == face]
        for face in rules.die
    }


def spans(numbers: list[int]) -> str:
    """Such as "1, 4-7"."""
    firsts = [number for number in numbers if number - 1 not in numbers]
    lasts = [number for number in numbers if number + 1 not in numbers]
    pairs = zip(firsts, lasts, strict=True)
    return ", ".join(str(a) if a == b else f"{a}\N{EN DASH}{b}" for a, b in pairs)
