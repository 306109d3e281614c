"""Sets of nodes as Python integers, with a bit for each node.

One operation on such a bitset works on the whole map: `a & b` is the nodes in both, and a shift moves every
node by a step. Reading a single bit back is slow, as it copies the integer, so `reader` is used for that.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import TypeVar

from wildbond.board.geometry.lattice import Run

_T = TypeVar("_T")

BIT_AS_DIGIT = [(b"0" * 2**bit + b"1" * 2**bit) * 2 ** (7 - bit) for bit in range(8)]
"""For each bit, a table that translates a byte to "1" if it has that bit, and otherwise to "0"."""
# A vast map is read in pages of this many nodes, as a short route needs only one or two.
_PAGE = 262_144
ONE = ord("1")
_DIGIT_AS_BYTE = bytes.maketrans(b"01", b"\0\1")


def shifted(bits: int, places: int) -> int:
    """Brings what is `places` further on to each position."""
    return bits >> places if places >= 0 else bits << -places


def from_bytes(values: bytes | bytearray, digits: bytes) -> int:
    """The nodes whose byte `digits` translates to "1"."""
    return int(values.translate(digits)[::-1], 2)


def to_bytes(bits: int, size: int) -> bytearray:
    """A byte for each node: 1 if it is in the set."""
    return bytearray(f"{bits:0{size}b}"[::-1], "ascii").translate(_DIGIT_AS_BYTE)


def from_runs(runs: Iterable[Run]) -> int:
    """Neighbours are joined in pairs, so that few of the integers made on the way are as long as the map."""
    parts = sorted((start, (1 << stop - start) - 1) for start, stop in runs)
    while len(parts) > 1:
        pairs = zip(parts[::2], parts[1::2], strict=False)
        parts = [(a, low | high << b - a) for (a, low), (b, high) in pairs] + parts[len(parts) // 2 * 2 :]
    return parts[0][1] << parts[0][0] if parts else 0


def nodes_of(bits: int) -> Iterator[int]:
    while bits:
        node = bits.bit_length() - 1
        yield node
        bits ^= 1 << node


def reader(bitsets: Sequence[int], size: int, meaning: Callable[[bytes], _T]) -> Callable[[int], _T]:
    """A look-up that gives `meaning` the digits of one node: "1" or "0" for each of the bitsets in turn."""
    if size <= _PAGE:
        length = size // 8 + 1
        data = b"".join([bits.to_bytes(length, "little") for bits in bitsets])
        return lambda node: meaning(data[node >> 3 :: length].translate(BIT_AS_DIGIT[node & 7]))

    @cache
    def page(number: int) -> Callable[[int], _T]:
        below = (1 << (number + 1) * _PAGE) - 1
        return reader([(bits & below) >> number * _PAGE for bits in bitsets], _PAGE, meaning)

    return lambda node: page(node // _PAGE)(node % _PAGE)
