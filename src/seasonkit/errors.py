"""The errors and checks that both games share."""

from numbers import Integral


class IllegalMove(ValueError):
    """A move that the rules do not allow. The game is as it was."""


def whole_number(name: str, value: object, lowest: int, highest: int | None = None) -> int:
    """`value` as a plain int, or a ValueError that names it."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        number = int(value)
        if lowest <= number and (highest is None or number <= highest):
            return number
    span = f"of {lowest} or more" if highest is None else f"from {lowest} to {highest}"
    # Python refuses to write out a number with thousands of digits.
    given = "one so long" if isinstance(value, int) and abs(value) > 10**100 else repr(value)
    raise ValueError(f"{name} must be a whole number {span}, not {given}.")


def switch(name: str, value: object) -> bool:
    """`value` as a plain bool, or a ValueError that names it. The text "no" must not mean yes."""
    if value not in (True, False):
        raise ValueError(f"{name} must be True or False, not {value!r}.")
    return bool(value)
