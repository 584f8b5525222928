"""The variables, as Python objects in the ROM's order, with the size they would have in memory.

A numeric array is named `a()`. A string and an array of strings share the name `a$`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from sys import intern

from zxbas.interpreter import costs
from zxbas.interpreter.numbers.five_byte import Number, encode

Loop = tuple[Number, Number, int]  # limit, step, and the place of the body


@dataclass(slots=True)
class Array:
    sizes: tuple[int, ...]
    cells: list[Number]
    # Once memory has held the cells, their bytes are kept, so that only changes are written again.
    packed: bytearray | None = field(default=None, compare=False)
    changed: set[int] | None = field(default=None, compare=False)

    def store(self, index: int, value: Number) -> None:
        self.cells[index] = value
        if self.changed is not None:
            self.changed.add(index)

    def as_bytes(self) -> bytearray:
        if self.packed is None:
            self.packed = bytearray().join(map(encode, self.cells))
        for index in self.changed or ():
            self.packed[5 * index : 5 * index + 5] = encode(self.cells[index])
        self.changed = set()
        return self.packed

    def copy(self) -> Array:
        if self.packed is None:
            return Array(self.sizes, self.cells[:])
        return Array(self.sizes, self.cells[:], self.as_bytes()[:], set())


@dataclass(slots=True)
class Text:
    sizes: tuple[int, ...]  # none for a simple string
    characters: bytes

    def copy(self) -> Text:
        return Text(self.sizes, self.characters)


class Variables:
    def __init__(self) -> None:
        # Called when the cost of finding a simple number has changed.
        self.on_reorder: Callable[[], None] = lambda: None
        self.numbers: dict[str, Number] = {}
        self.loops: dict[str, Loop] = {}
        self.arrays: dict[str, Array] = {}
        self.strings: dict[str, Text] = {}
        # Every name in order, with the T-states that the ROM takes to search as far as it.
        self.search_costs: dict[str, int] = {}
        self.trailing_bytes = b""  # what follows them in memory and is no variable
        self.odd: set[str] = set()  # those with five bytes that no `Number` stands for
        self.size = 0
        self._cost_of_missing = 0

    def copy(self, changing: Iterable[str] | None = None) -> Variables:
        """If only some are `changing` in place, the other arrays and strings are shared."""
        other = Variables()
        other.numbers, other.loops = self.numbers.copy(), self.loops.copy()
        other.arrays, other.strings = self.arrays.copy(), self.strings.copy()
        other.search_costs, other.odd = self.search_costs.copy(), self.odd.copy()
        other.trailing_bytes, other.size = self.trailing_bytes, self.size
        other._cost_of_missing = self._cost_of_missing
        for name in self.search_costs if changing is None else changing:
            if name in self.arrays:
                other.arrays[name] = self.arrays[name].copy()
            elif name in self.strings:
                other.strings[name] = self.strings[name].copy()
        return other

    def become(self, other: Variables) -> None:
        """Take on a copy of other variables. The dicts are kept, as others hold them."""
        for table in self.numbers, self.loops, self.arrays, self.strings, self.search_costs:
            table.clear()
        self.numbers |= other.numbers
        self.loops |= other.loops
        self.arrays |= {name: array.copy() for name, array in other.arrays.items()}
        self.strings |= {name: text.copy() for name, text in other.strings.items()}
        self.search_costs |= other.search_costs
        self.trailing_bytes, self.size = other.trailing_bytes, other.size
        self.odd, self._cost_of_missing = set(other.odd), other._cost_of_missing
        self.on_reorder()

    @property
    def is_damaged(self) -> bool:
        return bool(self.trailing_bytes or self.odd)

    def __contains__(self, name: str) -> bool:
        return name in self.search_costs

    def size_of(self, name: str) -> int:
        if (text := self.strings.get(name)) is not None:
            return len(text.characters) + (4 + 2 * len(text.sizes) if text.sizes else 3)
        if name in self.numbers:
            return len(name) + (18 if name in self.loops else 5)
        array = self.arrays[name]
        return 4 + 2 * len(array.sizes) + 5 * len(array.cells)

    def cost_of_finding(self, names: Iterable[str]) -> int:
        total = 0
        for name in names:
            total += self.search_costs.get(name, self._cost_of_missing)
        return total

    def _cost_of_passing(self, name: str) -> int:
        if name in self.numbers:
            return costs.NUMBER_SEARCHED + costs.LETTER_SEARCHED * (len(name) - 1)
        return costs.ARRAY_SEARCHED

    def add(self, name: str, value: Number | Array | Text) -> None:
        """Make a variable that does not exist, after all the others."""
        name = intern(str(name))
        if isinstance(value, Text):
            self.strings[name] = value
        elif isinstance(value, Array):
            self.arrays[name] = value
        else:
            self.numbers[name] = value
        self.search_costs[name] = self._cost_of_missing
        self._cost_of_missing += self._cost_of_passing(name)
        self.size += self.size_of(name)

    def set_loop(self, name: str, loop: Loop) -> None:
        if name not in self.loops:
            self.size += 13
        self.loops[name] = loop

    def remove(self, name: str, byte_cost: int = 0) -> int:
        """Remove a variable if it exists, and say what finding it and closing the gap costs."""
        if name not in self.search_costs:
            return self._cost_of_missing
        size, saving = self.size_of(name), self._cost_of_passing(name)
        cost = self._close_gap(name, saving, size, byte_cost)
        self._cost_of_missing -= saving
        self.size -= size
        if name in self.numbers:
            self.on_reorder()
        for table in self.numbers, self.loops, self.arrays, self.strings:
            table.pop(name, None)
        return cost

    def _close_gap(self, name: str, saving: int, size: int, byte_cost: int) -> int:
        """Take a name out of the order. The ROM moves all that follows, and `size` bytes more."""
        search_costs, reordered = self.search_costs, False
        for later in reversed(search_costs):
            if later == name:
                break
            search_costs[later] -= saving
            size += self.size_of(later)
            if later in self.numbers:
                reordered = True
        if reordered:
            self.on_reorder()
        return search_costs.pop(name) + costs.VARIABLE_REMOVED + byte_cost * size

    def set_string(self, name: str, old: Text | None, value: bytes, byte_cost: int) -> int:
        """A string moves to the end each time it is given a value. Returns the cost."""
        length = len(value)
        if old is None:
            cost = self._cost_of_missing
            self.add(name, Text((), value))
        else:
            size, last = len(old.characters) + 3, self._cost_of_missing - costs.ARRAY_SEARCHED
            if self.search_costs[name] == last:
                cost = last + costs.VARIABLE_REMOVED + byte_cost * size
            else:
                cost = self._close_gap(name, costs.ARRAY_SEARCHED, size, byte_cost)
                self.search_costs[name] = last
            self.size += length + 3 - size
            old.characters = value
        return cost + costs.STRING_STORED + 2 * byte_cost * length
