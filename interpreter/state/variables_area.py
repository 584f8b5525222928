"""The variables as the bytes that a Spectrum keeps after its program, and back again."""

import re
from functools import lru_cache
from math import prod
from typing import Final

from zxbas.interpreter.hardware.memory import read_word
from zxbas.interpreter.numbers import five_byte
from zxbas.interpreter.numbers.five_byte import Number
from zxbas.interpreter.state.variables import Array, Loop, Text, Variables

END_MARKER: Final = 128

_CELLS_COMPARED: Final = 64  # at a time, in looking for those that changed
# Each is in the full form, or is a small integer with a proper sign and nothing in its last byte.
_USUAL_NUMBERS: Final = re.compile(rb"(?:\0[\0\xff]..\0|[^\0]....)*+", re.DOTALL)

# The top three bits of a variable's first byte.
_STRING, _NUMBER, _ARRAY, _LONG_NAME, _STRING_ARRAY, _LOOP = range(0x40, 0x100, 0x20)


def _word(value: int) -> bytes:
    return (value & 0xFFFF).to_bytes(2, "little")


@lru_cache(maxsize=1024, typed=True)
def _encode_number(name: str, number: Number) -> bytes:
    letter, value = ord(name[0]) & 31, five_byte.encode(number)
    if len(name) > 1:
        return bytes([_LONG_NAME | letter, *name[1:-1].encode(), ord(name[-1]) | 128]) + value
    return bytes([_NUMBER | letter]) + value


def _encode_loop(name: str, number: Number, loop: Loop) -> bytes:
    limit, step, body = loop
    values = b"".join(map(five_byte.encode, (number, limit, step)))
    return bytes([_LOOP | ord(name) & 31]) + values + _word(body >> 8) + bytes([body & 255])


def encode_one(variables: Variables, name: str) -> bytes:
    if name in variables.loops:
        return _encode_loop(name, variables.numbers[name], variables.loops[name])
    if name in variables.numbers:
        return _encode_number(name, variables.numbers[name])
    if name in variables.arrays:
        array = variables.arrays[name]
        sizes, kind, contents = array.sizes, _ARRAY, bytes(array.as_bytes())
    else:
        text = variables.strings[name]
        sizes, characters = text.sizes, text.characters
        kind, contents = _STRING_ARRAY if sizes else _STRING, bytes(characters)
    if sizes:
        contents = bytes([len(sizes) & 255]) + b"".join(map(_word, sizes)) + contents
    return bytes([kind | ord(name[0]) & 31]) + _word(len(contents)) + contents


def encode(variables: Variables) -> bytes:
    encoded = [encode_one(variables, name) for name in variables.search_costs]
    return b"".join([*encoded, variables.trailing_bytes])


def byte_at(variables: Variables, offset: int) -> int:
    """One byte of the area, without writing out the rest."""
    for name in variables.search_costs:
        size = variables.size_of(name)
        if offset >= size:
            offset -= size
        else:
            return encode_one(variables, name)[offset]
    return (
        variables.trailing_bytes[offset] if offset < len(variables.trailing_bytes) else END_MARKER
    )


def update(variables: Variables, old: bytes, new: bytes) -> None:
    """Take up a change in the area. Most change only values, which is done in place."""
    if len(old) != len(new) or not _update_values(variables, old, new):
        variables.become(decode(new))


def _update_values(variables: Variables, old: bytes, new: bytes) -> bool:
    """False if more than values have changed, and then some may have been taken."""
    end = 0
    for name in variables.search_costs:
        start, end = end, end + variables.size_of(name)
        before, after = old[start:end], new[start:end]
        if before == after:
            continue
        if name in variables.numbers:
            heading = len(name)
        elif name in variables.arrays:
            heading = len(after) - 5 * len(variables.arrays[name].cells)
        else:
            heading = len(after) - len(variables.strings[name].characters)
        if before[:heading] != after[:heading]:
            return False
        _take_value(variables, name, after[heading:])
    return old[end:] == new[end:]


def _take_value(variables: Variables, name: str, value: bytes) -> None:
    if name in variables.strings:
        variables.strings[name].characters = value
    elif name in variables.numbers:
        _note_if_odd(variables, name, value[:15])
        variables.numbers[name] = five_byte.decode(value[:5])
        if name in variables.loops:
            variables.loops[name] = _decode_loop(value)
    else:
        array, stride = variables.arrays[name], 5 * _CELLS_COMPARED
        packed = array.as_bytes()
        for at in range(0, len(value), stride):
            if packed[at : at + stride] != (part := value[at : at + stride]):
                array.cells[at // 5 : (at + stride) // 5] = _decode_cells(part)
        packed[:] = value
        _note_if_odd(variables, name, value)


def _note_if_odd(variables: Variables, name: str, numbers: bytes | bytearray) -> None:
    if _USUAL_NUMBERS.fullmatch(numbers):
        variables.odd.discard(name)
    else:
        variables.odd.add(name)


def _decode_cells(cells: bytes) -> list[Number]:
    return [five_byte.decode(cells[at : at + 5]) for at in range(0, len(cells), 5)]


def _decode_loop(value: bytes) -> Loop:
    limit, step = _decode_cells(value[5:15])
    return limit, step, read_word(value, 15) << 8 | value[17]


def decode(area: bytes) -> Variables:
    """Whatever follows the last well-formed variable is kept as it is."""
    variables, at = Variables(), 0
    while at < len(area) and (end := _decode_one(area, at, variables)):
        at = end
    variables.trailing_bytes = area[at:]
    variables.size += len(variables.trailing_bytes)
    return variables


def _decode_one(area: bytes, at: int, variables: Variables) -> int | None:
    kind, name = area[at] & 0xE0, chr(area[at] & 31 | 96)
    if kind < _STRING or not "a" <= name <= "z":
        return None
    if kind in (_NUMBER, _LONG_NAME, _LOOP):
        return _decode_number(area, at + 1, kind, name, variables)
    name += "()" if kind == _ARRAY else "$"
    if at + 3 > len(area) or name in variables.search_costs:
        return None
    end = at + 3 + read_word(area, at + 1)
    contents = area[at + 3 : end]
    value = Text((), contents) if kind == _STRING else _decode_array(contents, kind)
    if end > len(area) or value is None:
        return None
    variables.add(name, value)
    if isinstance(value, Array):
        _note_if_odd(variables, name, value.as_bytes())
    return end


def _decode_number(area: bytes, at: int, kind: int, name: str, variables: Variables) -> int | None:
    while kind == _LONG_NAME and at < len(area):
        name += chr(area[at] & 127)
        at += 1
        if area[at - 1] & 128:
            break
    end = at + (18 if kind == _LOOP else 5)
    if end > len(area) or name in variables.search_costs or not name.isalnum():
        return None
    variables.add(name, five_byte.decode(area[at : at + 5]))
    _note_if_odd(variables, name, area[at:end][:15])
    if kind == _LOOP:
        variables.set_loop(name, _decode_loop(area[at:end]))
    return end


def _decode_array(contents: bytes, kind: int) -> Array | Text | None:
    if not contents or not 0 < 2 * contents[0] < len(contents):
        return None
    sizes = tuple(read_word(contents, 1 + 2 * index) for index in range(contents[0]))
    cells = contents[1 + 2 * len(sizes) :]
    if not cells or len(cells) != prod(sizes) * (5 if kind == _ARRAY else 1):
        return None
    if kind == _STRING_ARRAY:
        return Text(sizes, cells)
    return Array(sizes, _decode_cells(cells), bytearray(cells), set())


def array_from_tape(name: str, contents: bytes) -> Variables:
    kind = _STRING_ARRAY if name.endswith("$") else _ARRAY
    return decode(bytes([kind | ord(name[0]) & 31]) + _word(len(contents)) + contents)
