"""How much one device may ask. Each limit is well above what a class behind one address needs."""

import time
from collections import OrderedDict
from typing import NamedTuple


class Limit(NamedTuple):
    at_once: int
    each_second: float


MOST_STUDENT_BYTES = 200_000  # in a message or a file: enough for a full box of words
MESSAGES = Limit(300, 50)  # from one device; fast typing sends about ten a second
OPENING = 10  # messages, that a new socket counts as
WRONG_CODES_A_DEVICE = Limit(10, 1 / 6)
WRONG_CODES_AN_ADDRESS = Limit(500, 2)
MOST_SOCKETS_A_DEVICE = 8
MOST_UNJOINED = 150  # devices at one class's door
REST = 9  # after each message, a device waits this many times as long as it took
_REMEMBERED = 5_000


class Allowances:
    """A bucket for each key, which fills up again at a steady rate."""

    def __init__(self, limit: Limit) -> None:
        self._limit = limit
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def left(self, key: str) -> float:
        left, then = self._buckets.get(key, (self._limit.at_once, 0))
        return min(self._limit.at_once, left + (time.monotonic() - then) * self._limit.each_second)

    def spend(self, key: str, amount: int = 1) -> bool:
        """False, and nothing is spent, if there is not enough."""
        if (left := self.left(key)) < amount:
            return False
        self._buckets[key] = left - amount, time.monotonic()
        self._buckets.move_to_end(key)
        if len(self._buckets) > _REMEMBERED:
            self._buckets.popitem(last=False)
        return True
