"""Seeds, and the streams of chance that are named from them. Saved results depend on these."""

import hashlib
import secrets
from numbers import Integral

MOST_GAMES = 50_000_000  # in one simulation; 25 bytes each


def checked_seed(seed: object) -> int:
    """`seed` as a plain int; a fresh one for None."""
    if seed is None:
        return secrets.randbits(64)
    if not isinstance(seed, Integral):
        raise ValueError(f"seed must be a whole number, such as 7, or None, not {seed!r}.")
    return int(seed)


def key(seed: int, purpose: str) -> int:
    """Unrelated 64 bits for each seed and purpose, such as "planting" or "harvest"."""
    return int.from_bytes(hashlib.sha256(f"{purpose} {seed:x}".encode()).digest()[:8], "little")
