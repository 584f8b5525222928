"""IN and OUT: the keyboard, the joystick, the border and the speaker."""

from dataclasses import dataclass
from typing import Final

from zxbas.interpreter.hardware import keyboard
from zxbas.interpreter.hardware.outputs import BorderChanged, Notice, Output, SpeakerMove
from zxbas.interpreter.syntax.basic_128 import NEEDS_128K, PORTS_OF_128K

KEMPSTON: Final = 31
SPEAKER_BIT: Final = 16


@dataclass(slots=True, eq=False, repr=False)
class UlaState:
    """What was last sent to an even port."""

    border: int = 7
    speaker: int = 0


class Ula(UlaState):
    __slots__ = ("_has_told_of_128k", "_outputs", "is_viewed")

    def __init__(self, outputs: list[Output]) -> None:
        super().__init__()
        self._outputs, self.is_viewed, self._has_told_of_128k = outputs, False, False

    def set_border(self, colour: int, time: int) -> None:
        if self.is_viewed and colour != self.border:
            self._outputs.append(BorderChanged(time, colour))
        self.border = colour

    def write(self, port: int, value: int, time: int) -> None:
        if not port & 1:
            speaker = value & SPEAKER_BIT
            if self.is_viewed:
                self.set_border(value & 7, time)
                if speaker != self.speaker:
                    self._outputs.append(SpeakerMove(time))
            self.border, self.speaker = value & 7, speaker
        elif port in PORTS_OF_128K and not self._has_told_of_128k:
            self._has_told_of_128k = True
            self._outputs.append(Notice(time, NEEDS_128K.format(f"OUT {port}")))


def value_of(port: int, down: keyboard.Keys) -> int:
    if not port & 1:
        return keyboard.half_rows(down, port >> 8)
    return keyboard.joystick(down) if port & 255 == KEMPSTON else 255
