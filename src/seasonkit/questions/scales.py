"""A graph's scale, on screen and on paper."""

from itertools import count


def scale(tallest: int, most_steps: int) -> tuple[int, int]:
    """The top and the step, which is 1, 2 or 5 with some zeros."""
    tallest = max(tallest, 5)
    steps = (digit * 10**zeros for zeros in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * most_steps >= tallest)
    return -(-tallest // step) * step, step
