"""A run's sound, as a WAV file that is written a second at a time."""

import struct
from pathlib import Path
from typing import BinaryIO

from zxbas.debugger.time_travel.history import History
from zxbas.display.sound import SAMPLE_BYTES, SAMPLE_RATE
from zxbas.exports.timeline import Progress, Timeline
from zxbas.interpreter import SECOND
from zxbas.storage.outputs import MadeFrom, write_output
from zxbas.television.sound import Sound

_PCM, _CHANNELS = 1, 1


def _chunk(name: bytes, contents: bytes, more: int = 0) -> bytes:
    return name + struct.pack("<I", len(contents) + more) + contents


def save_wav(
    path: Path, history: History, progress: Progress | None = None, made_from: MadeFrom = ()
) -> Path | None:
    """Returns the backup, if one was made."""
    timeline = Timeline(history, progress)
    return write_output(path, lambda stream: _write(stream, timeline), made_from)


def _samples_in(duration: int) -> int:
    return duration * SAMPLE_RATE // SECOND


def _header(samples: int) -> bytes:
    size, rates = samples * SAMPLE_BYTES, (SAMPLE_RATE, SAMPLE_RATE * SAMPLE_BYTES)
    form = struct.pack("<HHIIHH", _PCM, _CHANNELS, *rates, SAMPLE_BYTES, 8 * SAMPLE_BYTES)
    chunks = _chunk(b"fmt ", form) + _chunk(b"data", b"", size)
    return _chunk(b"RIFF", b"WAVE" + chunks, size)


def _write(stream: BinaryIO, timeline: Timeline) -> None:
    sound, done = Sound(), timeline.start
    sound.follow_chip(done, timeline.replay.machine.sound_chip)
    timeline.replay.machine.add_viewer(sound)
    timeline.replay.on_output = sound.take
    stream.write(_header(_samples_in(timeline.end - timeline.start)))
    for clock in timeline.beats(SECOND):
        stream.write(sound.samples(done, clock, _samples_in(clock - done)))
        done = clock
