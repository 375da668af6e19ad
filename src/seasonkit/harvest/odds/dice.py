"""The dice of simulated games: the same for a seed on every platform and in every version.

NumPy does not promise that its generators' methods keep their output, so the stream is defined
here, by whole-number arithmetic alone (Steele, Lea and Flood's SplitMix64). Each race of each game
has a stream of its own, so a game's dice depend neither on the strategy nor on the other games.
Teachers' checked notebooks hold numbers made from these streams: never change them.
"""

from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Word = TypeVar("Word", int, Array)

STRIDE = 0x9E3779B97F4A7C15  # a stream moves on by this much for each word
ROLLS_A_WORD = 8
_ALL_BITS = 2**64 - 1
_AT_ONCE = 16_384  # streams; few enough to stay in the processor's cache


def scramble(stream: Word) -> Word:
    """64 random-looking bits for a place in a stream."""
    bits: Word = stream ^ (stream >> 30)
    for factor, shift in (0xBF58476D1CE4E5B9, 27), (0x94D049BB133111EB, 31):
        bits *= factor
        if isinstance(bits, int):  # arrays overflow by themselves
            bits &= _ALL_BITS
        bits ^= bits >> shift
    return bits


def stream(key: int, game: int) -> int:
    """Where a game's stream starts."""
    return scramble((game * STRIDE + key) & _ALL_BITS)


def streams(key: int, games: Array) -> Array:
    """The same, for many games."""
    numbers: Array = games.astype(np.uint64)
    numbers *= np.uint64(STRIDE)
    numbers += np.uint64(key)
    return scramble(numbers)


def face(byte: Word, faces: int) -> Word:
    """A byte as a face of the die. The few left over give `faces` or more: a cocked die."""
    return byte // (256 // faces) if faces > 1 else byte * 0


@cache
def _faces_by_byte(faces: int) -> bytes:
    return bytes(min(face(byte, faces), faces) for byte in range(256))


def rolls(stream: int, faces: int) -> Iterator[int]:
    """One game's faces, for ever."""
    table = _faces_by_byte(faces)
    while True:
        yield from scramble(stream).to_bytes(ROLLS_A_WORD, "little").translate(table)
        stream = (stream + STRIDE) & _ALL_BITS


def rolls_by_game(key: int, games: int, faces: int) -> Iterator[Iterator[int]]:
    """`rolls` for each game in turn. NumPy rolls the first of them, for many games at once."""
    words, table = 16, _faces_by_byte(faces)
    for first in range(0, games, 512):
        ahead = streams(key, np.arange(first, min(first + 512, games)))
        rolled = np.column_stack([word(ahead) for _word in range(words)]).astype("<u8")
        for early, later in zip(rolled, ahead.tolist(), strict=True):
            yield chain(early.tobytes().translate(table), rolls(later, faces))


def draws(key: int, game: int) -> Iterator[float]:
    """One game's numbers from 0 to 1, for ever: what a house rule's chances are settled by."""
    place = stream(key, game)
    while True:
        yield (scramble(place) >> 11) / 2**53
        place = (place + STRIDE) & _ALL_BITS


def word(streams: Array) -> Array:
    """The next word of many streams, which move on."""
    words = scramble(streams).astype("<u8", copy=False)
    streams += STRIDE
    return words


def face_digits(streams: Array, faces: int) -> Array:
    """The next word's faces. Row [d, r] has a bit for each stream: binary digit d of its roll r."""
    digits = range(face(255, faces).bit_length())
    blocks = np.zeros((len(digits), -(-len(streams) // 8), 8), np.uint8)
    by_stream = blocks.reshape(len(digits), blocks.shape[1] * 8)  # a bit for each of its rolls
    for first in range(0, len(streams), _AT_ONCE):
        some = streams[first : first + _AT_ONCE]
        rolled = face(word(some).view(np.uint8), faces)
        for digit in digits:
            bits = np.packbits(rolled & 1 << digit, bitorder="little")
            by_stream[digit, first : first + len(some)] = bits
    # Eight streams make a square of bits. Flip it, as in Warren's Hacker's Delight, section 7-3.
    squares = blocks.view("<u8")
    for shift, mask in (7, 0x00AA00AA00AA00AA), (14, 0x0000CCCC0000CCCC), (28, 0xF0F0F0F0):
        swapped = (squares ^ squares >> shift) & mask
        squares ^= swapped ^ swapped << shift
    return np.ascontiguousarray(blocks.transpose(0, 2, 1))


def draw(streams: Array) -> Array:
    """The same, cut into four rows of numbers from 0 to 65,535."""
    rows = np.empty((4, len(streams)), np.uint16)
    for first in range(0, len(streams), _AT_ONCE):
        some = slice(first, first + _AT_ONCE)
        rows[:, some] = word(streams[some]).view("<u2").reshape(-1, 4).T
    return rows
