"""How fast the ROM's share runs, with history on: python -m bench.machine_code"""

import sys
import time
from collections.abc import Iterator

from bench.figures import Figure, report
from zxbas import Spectrum

_ROUNDS, _SECONDS = 5, 20
_USR_LOOP = "20 FOR i=1 TO 60000: LET k=USR 40000: NEXT i"
_SHORT = (33, 0, 64, 52, 78, 6, 0, 201)  # adds one to a byte of the screen, and returns it
_MANY_VARIABLES = "10 DIM a(2000): " + ": ".join(f"LET v{n}={n}.5" for n in range(30))
_BUZZ = (238, 16, 211, 254, 24, 250), "20 RANDOMIZE USR 40000"

_LOADS = {
    "a loop that calls a short routine": (_SHORT, _USR_LOOP),
    "the same beside 30 variables and a 10K array": (_SHORT, f"{_MANY_VARIABLES}\n{_USR_LOOP}"),
    "code that draws and never returns": (
        (33, 0, 64, 52, 35, 124, 254, 91, 32, 249, 24, 244),
        "20 RANDOMIZE USR 40000",
    ),
    "code that waits for each frame": ((118, 24, 253), "20 RANDOMIZE USR 40000"),
    "code that waits for a key by reading a port": (
        (175, 219, 254, 47, 230, 31, 40, 248, 201),
        "20 RANDOMIZE USR 40000",
    ),
    "code that stripes the border": ((60, 230, 7, 211, 254, 24, 249), "20 RANDOMIZE USR 40000"),
    "code that plays a note of 2 kHz": (
        (238, 16, 211, 254, 6, 64, 16, 254, 24, 246),
        "20 RANDOMIZE USR 40000",
    ),
    "code that moves the speaker as fast as it can": _BUZZ,
    "BASIC under an interrupt routine": (
        (33, 56, 0, 34, 255, 159, 62, 159, 237, 71, 237, 94, 201),
        "10 RANDOMIZE USR 40000\n20 FOR i=1 TO 60000: LET k=i*2: NEXT i",
    ),
}


def _times_real_speed(code: tuple[int, ...], lines: str, is_viewed: bool = False) -> float:
    pokes = ": ".join(f"POKE {40000 + offset},{byte}" for offset, byte in enumerate(code))
    zx = Spectrum.from_source(f"1 CLEAR 39999: {pokes}\n{lines}")
    if is_viewed:
        zx.debugger.machine.add_viewer(zx)
    zx.run(seconds=2)
    started = time.process_time()
    if zx.run(seconds=_SECONDS) != "limit":
        raise SystemExit(f"this was to go on for ever: {zx!r}")
    return _SECONDS / (time.process_time() - started)


def figures() -> Iterator[Figure]:
    for name, (code, lines) in _LOADS.items():
        speed = max(_times_real_speed(code, lines) for _ in range(_ROUNDS))
        yield Figure(name, speed, "x", least=50)
    speed = max(_times_real_speed(*_BUZZ, is_viewed=True) for _ in range(_ROUNDS))
    yield Figure("that speaker while it is listened to", speed, "x", least=50)


if __name__ == "__main__":
    sys.exit(report(figures()))
