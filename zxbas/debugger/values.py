"""BASIC's variables as plain Python values, and back."""

import re
from collections.abc import Sequence
from typing import Any

from zxbas.interpreter import Array, Text, Value, Variables
from zxbas.interpreter.numbers.decimal import to_text as number_text
from zxbas.interpreter.numbers.five_byte import Number, exact_value
from zxbas.listing.escapes import nearest_number, to_codes, to_text

_NAME = re.compile(r"[a-z](?:[a-z0-9]*|\$|\(\))")


def plain(value: Value) -> Number | str:
    return to_text(value) if isinstance(value, bytes) else exact_value(value)


def shown(value: Value) -> str:
    """A value as a debugger shows it."""
    return f'"{to_text(value)}"' if isinstance(value, bytes) else number_text(value)


def shortened(value: Value, width: int) -> str:
    """A string that is too long loses whole characters, never half an escape. A number is whole."""
    if not isinstance(value, bytes) or len(text := shown(value[: width + 1])) <= width:
        return shown(value)
    kept = value[: max(width, 0)]
    while kept and len(text := f"{shown(kept)}...") > width:
        kept = kept[:-1]
    return text if kept else "..."


def rows_of(text: Text) -> list[bytes]:
    width, characters = text.sizes[-1], text.characters
    return [characters[at : at + width] for at in range(0, len(characters), width)]


def _nested(items: list[Any], sizes: Sequence[int]) -> list[Any]:
    for size in reversed(sizes[1:]):
        items = [items[at : at + size] for at in range(0, len(items), size)]
    return items


def value_of(variables: Variables, name: str) -> Any:
    """A number, a string, or nested lists of them. None if there is no such variable."""
    if name in variables.numbers:
        return exact_value(variables.numbers[name])
    if name in variables.arrays:
        array = variables.arrays[name]
        sizes, cells = array.sizes, array.cells
        return _nested([exact_value(cell) for cell in cells], sizes)
    if name not in variables.strings:
        return None
    text = variables.strings[name]
    if len(text.sizes) < 2:
        return to_text(text.characters)
    return _nested([to_text(row) for row in rows_of(text)], text.sizes[:-1])


def all_values(variables: Variables) -> dict[str, Any]:
    return {name: value_of(variables, name) for name in variables.search_costs}


def variable_name(name: str) -> str:
    normal = name.replace(" ", "").lower().replace("$()", "$")
    if not _NAME.fullmatch(normal):
        raise ValueError(f"{name!r} is not a variable's name, such as score, a$ or b()")
    return normal


def _flattened(value: object) -> tuple[tuple[int, ...], list[Any]]:
    sizes: tuple[int, ...] = ()
    items: list[Any] = [value]
    while isinstance(items[0], list | tuple):
        size = len(items[0])
        if not size or any(not isinstance(row, list | tuple) or len(row) != size for row in items):
            raise ValueError(
                "an array needs rows that are all as long as each other, and not empty"
            )
        sizes, items = (*sizes, size), [item for row in items for item in row]
    return sizes, items


def basic_value(name: str, value: object) -> Number | Array | Text:
    """What a Python value becomes when it is given to the variable of this name."""
    sizes, items = _flattened(value)
    is_string = name.endswith("$")
    if not all(isinstance(item, str if is_string else int | float) for item in items):
        raise TypeError(f"{name} holds {'strings' if is_string else 'numbers'}")
    if is_string:
        rows = [to_codes(item) for item in items]
        width = max(*map(len, rows), bool(sizes))
        characters = b"".join(row.ljust(width) for row in rows)
        return Text((*sizes, width) if sizes else (), characters)
    if bool(sizes) != name.endswith("()"):
        raise TypeError(f"a list is for an array, which is named like {name[0]}()")
    cells = [nearest_number(item) for item in items]
    return Array(sizes, cells) if sizes else cells[0]
