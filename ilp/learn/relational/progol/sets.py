"""Sets of examples that compiled code can narrow and count without making an object for each."""

from ilp import native
from ilp.words import Words


class Sets:
    """A stack of sets. A set is known by where it lies: its size, its number of words, and those words."""

    def __init__(self) -> None:
        self.words = Words(256)

    def add(self, examples: int) -> int:
        """Store the set of the bits of an `int`."""
        length = (examples.bit_length() + 63) // 64
        start = self.begin(length)
        self.words.view[start + 2 : start + 2 + length] = memoryview(
            examples.to_bytes(8 * length, "little")
        ).cast("q")
        return self.finish(start, examples.bit_count())

    def begin(self, length: int) -> int:
        """Make room for a set of so many words, which is only kept if it is finished."""
        self.words.reserve(length + 2)
        self.words.at[self.words.count + 1] = length
        return self.words.count

    def finish(self, start: int, size: int) -> int:
        """Keep the set that was begun."""
        self.words.at[start] = size
        self.words.count = start + 2 + self.length(start)
        return start

    def size(self, start: int) -> int:
        """Return how many examples a set has."""
        return self.words.at[start]

    def length(self, start: int) -> int:
        """Return how many words a set has."""
        return self.words.at[start + 1]

    def blocks(self, start: int) -> native.Pointer:
        """Return a set's words, which may move when another set is begun."""
        return native.offset(self.words.at, start + 2)

    def bits(self, start: int) -> int:
        """Return a set as the bits of an `int`."""
        return int.from_bytes(self.words.view[start + 2 : start + 2 + self.length(start)], "little")
