"""The kit's errors, and the checks of arguments that raise them."""

import logging
from numbers import Integral


class Refusal(ValueError):
    """Something that the kit will not do, in words for whoever asked. Any other error is a bug."""


class CommandError(Exception):
    """A command gives up. It names the cause and the fix, and is printed with no traceback."""


class IllegalMove(Refusal):
    """A move that the rules do not allow. The game is as it was."""


class StrategyError(Refusal):
    """A student's function raised, or returned something that is not a legal move."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows. The message has the student's own line; the kit's are no help."""
        return [f"{type(self).__name__}: {self}"]


def log_if_bug(error: Exception) -> None:
    if not isinstance(error, Refusal):
        logging.getLogger("seasonkit").error("Seasonkit has met a bug.", exc_info=error)


def whole_number(name: str, value: object, lowest: int, highest: int | None = None) -> int:
    """`value` as a plain int, or a ValueError that names it."""
    if isinstance(value, (int, Integral)) and not isinstance(value, bool):  # int is the quick test
        number = int(value)
        if lowest <= number and (highest is None or number <= highest):
            return number
    span = f"of {lowest} or more" if highest is None else f"from {lowest} to {highest}"
    # Python refuses to write out a number with thousands of digits.
    given = "one so long" if isinstance(value, int) and abs(value) > 10**100 else repr(value)
    raise Refusal(f"{name} must be a whole number {span}, not {given}.")


def switch(name: str, value: object) -> bool:
    """`value` as a plain bool, or a ValueError that names it. The text "no" must not mean yes."""
    if value not in (True, False):
        raise Refusal(f"{name} must be True or False, not {value!r}.")
    return bool(value)
