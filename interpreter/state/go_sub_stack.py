"""The machine stack between two statements, which holds only the GO SUBs."""

import struct
from dataclasses import dataclass, field
from typing import Final

from zxbas.interpreter.hardware.memory import write_block

MAIN_4: Final = 0x1303  # where the ROM goes to give a report, and so what ERR_SP points to
END_MARKER: Final = 0x3E

_ENTRY: Final = struct.Struct("<HB")  # a line, and the statement to go on from


@dataclass(slots=True, eq=False, repr=False)
class GoSubStack:
    # RAMTOP, as of the last CLEAR, which put an end marker there. Programs often POKE over that.
    top: int = 0
    returns: list[int] = field(default_factory=list)  # as places, the latest last

    @property
    def pointer(self) -> int:
        """SP and ERR_SP. Below the marker are a spare byte, the entries and the error address."""
        return self.top - 3 - 3 * len(self.returns)

    def write(self, memory: bytearray, error_return: int) -> None:
        entries = [_ENTRY.pack(place >> 8, place & 255) for place in reversed(self.returns)]
        write_block(memory, self.pointer, b"".join([error_return.to_bytes(2, "little"), *entries]))

    def read(self, memory: bytearray, pointer: int) -> None:
        """With no end marker in sight the stack is left as it was, so its pointer will differ."""
        count, spare = divmod(self.top - 3 - pointer, 3)
        if count < 0 or spare or END_MARKER in memory[pointer + 3 : self.top : 3]:  # it has moved
            count = memory[pointer + 3 :: 3].find(END_MARKER)
        if count >= 0:
            self.top = pointer + 3 + 3 * count
            entries = _ENTRY.iter_unpack(memory[pointer + 2 : self.top - 1])
            self.returns[:] = [line << 8 | statement for line, statement in entries][::-1]
