"""BASin's `Var` lines, which hold the variables that a program was saved with."""

import re
from collections.abc import Iterator
from math import prod

from zxbas.interpreter import Array, Text, Variables
from zxbas.interpreter.numbers.five_byte import Number, exact_value
from zxbas.listing.escapes import read_number, to_codes, to_text
from zxbas.listing.radix import number_in_radix

_VAR = re.compile(
    r"var *([a-z][a-z0-9 ]*+)(\$?) *: *(numfor|numarray|strarray|num|str) *"
    r"(?:\(([0-9, ]{1,200})\) *)?= *(.*)",
    re.DOTALL | re.IGNORECASE | re.ASCII,
)
_ROWS = re.compile(r'"[^"]*"(?: *, *"[^"]*")+')
# BASin writes a point for each character of a number that is no digit: 1.5E-7 is 1.5.-7.
_EXPONENT = re.compile(r"(-?[0-9](?:\.[0-9]+)?)\.(-[0-9]+)|(-?[0-9]\.[0-9]+)\.([0-9]+)")
_MOST_BYTES = 49152


def read_variable(line: str, variables: Variables) -> None:
    """Add the variable of one line. A ValueError says what is wrong with it."""
    parts = _VAR.fullmatch(line.strip())
    if not parts:
        raise ValueError("expected a line like: Var a: Num = 1")
    letters, dollar, written_kind, sizes_text, value = parts.groups()
    name, kind = letters.replace(" ", "").lower(), written_kind.lower()
    sizes = tuple(int(size) for size in re.findall("[0-9]+", sizes_text or ""))
    is_string = kind.startswith("str")
    if (dollar and not is_string) or (kind != "num" and len(name) > 1):
        raise ValueError(f"{name}{dollar} cannot be the name of a {written_kind}")
    if kind.endswith("array") != bool(sizes) or not 0 < prod(sizes) <= _MOST_BYTES:
        raise ValueError(f"the size of {name}{dollar} is missing or out of range")
    name += "$" if is_string else "()" if sizes else ""
    variables.remove(name)
    if is_string:
        variables.add(name, Text(sizes, _characters(value, sizes)))
        return
    numbers = _numbers(value, 5 if kind == "numfor" else prod(sizes))
    variables.add(name, Array(sizes, numbers) if sizes else numbers[0])
    if kind == "numfor":
        _, limit, step, body_line, statement = numbers
        variables.set_loop(
            name, (limit, step, (int(body_line) & 0xFFFF) << 8 | int(statement) & 255)
        )


def _characters(value: str, sizes: tuple[int, ...]) -> bytes:
    """BASin saves an array as one string, quotes and all, and also reads one string to a row."""
    characters, room = to_codes(value.removeprefix('"').removesuffix('"')), prod(sizes)
    if not sizes or len(characters) == room:
        return characters
    if _ROWS.fullmatch(value):
        rows = [to_codes(row) for row in value.split('"')[1::2]]
        are_rows = len(rows) * sizes[-1] <= room and max(map(len, rows)) <= sizes[-1]
        characters = b"".join(row.ljust(sizes[-1] if are_rows else 0) for row in rows)
    if len(characters) > room:
        raise ValueError(f"the array has room for {room} characters, not {len(characters)}")
    return characters.ljust(room)


def _number(text: str) -> Number | None:
    if parts := _EXPONENT.fullmatch(text):
        return read_number("e".join(filter(None, parts.groups())))
    whole = number_in_radix(text)
    return read_number(text if whole is None else str(whole))


def _numbers(text: str, count: int) -> list[Number]:
    items = text.split(",")
    if len(items) != count:
        raise ValueError(f"expected {count} numbers, but found {len(items)}")
    numbers = [number for item in items if (number := _number(item.strip())) is not None]
    if len(numbers) != count:
        raise ValueError("a value is not a number that a Spectrum can hold")
    return numbers


def variable_lines(variables: Variables) -> Iterator[str]:
    for name in variables.search_costs:
        sizes: tuple[int, ...] = ()
        if name in variables.strings:
            text = variables.strings[name]
            sizes, characters = text.sizes, text.characters
            kind, value = "StrArray" if sizes else "Str", f'"{to_text(characters)}"'
        else:
            if name in variables.arrays:
                array = variables.arrays[name]
                kind, sizes, numbers = "NumArray", array.sizes, array.cells
            elif name in variables.loops:
                limit, step, body = variables.loops[name]
                kind, numbers = "NumFOR", [variables.numbers[name], limit, step, *divmod(body, 256)]
            else:
                kind, numbers = "Num", [variables.numbers[name]]
            value = ", ".join(repr(exact_value(number)) for number in numbers)
        shape = f"({', '.join(map(str, sizes))})" if sizes else ""
        yield f"Var {name.removesuffix('()')}: {kind}{shape} = {value}"
