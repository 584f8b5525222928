"""Long runs and big listings: python -m bench.scaling"""

import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.figures import Figure, report
from bench.processes import ZXBAS, Usage, least_usage_of

_LOOP = "9000 LET z=0\n9010 LET z=z+1-(999 AND z=998): GO SUB 9900: GO TO 9010\n9900 RETURN\n"
_ENDLESS = "10 LET a$=STR$ RND: PRINT AT 0,0;a$: BEEP 0,0: FOR i=1 TO 20: NEXT i: GO TO 10\n"
_BIG_LISTING_LINES = 724


def big_listing() -> str:
    """40K as stored, in which no two statements are alike, with 100 variables."""
    lines = (
        f'{n} LET v{n % 100}={n}*(RND+2): IF v{n % 100}<0 THEN PRINT "line {n}"\n'
        for n in range(1, _BIG_LISTING_LINES)
    )
    return "".join(lines) + _LOOP


def _run(listing: Path, statements: int) -> Usage:
    return least_usage_of(*ZXBAS, "run", listing, "--max-statements", str(statements), rounds=3)


def _seconds_in_the_loop(*listings: Path) -> list[float]:
    """The listings take turns, since a machine's speed drifts."""
    from zxbas import Spectrum  # noqa: PLC0415 (a child's peak memory counts its parent's)

    spectrums = [Spectrum.load(listing, history=False) for listing in listings]
    times: list[list[float]] = [[] for _ in listings]
    for _ in range(20):
        for zx, taken in zip(spectrums, times):
            started = time.process_time()
            if zx.run(max_statements=200_000) != "limit":
                raise SystemExit(f"the loop ended: {zx!r}")
            taken.append(time.process_time() - started)
    return [min(taken) for taken in times]


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        endless, small, big = (Path(folder, f"{name}.bas") for name in ("endless", "small", "big"))
        for path, text in (endless, _ENDLESS), (small, _LOOP), (big, big_listing()):
            path.write_text(text)
        idle, short, long = (_run(endless, statements) for statements in (0, 10**6, 10**7))
        growth = (long.seconds - idle.seconds) / (short.seconds - idle.seconds)
        yield Figure("time for 10 million statements against 1 million", growth, "x", most=11)
        yield Figure("extra memory for them", long.megabytes - short.megabytes, "MB", most=1)
        name = "starting zxbas and loading a 40K listing"
        yield Figure(name, _run(big, 0).seconds, "s", most=0.5)
        in_big, in_small = _seconds_in_the_loop(big, small)
        slowing = in_big / in_small
        yield Figure("jumps and look-ups there against a small one", slowing, "x", most=1.15)


if __name__ == "__main__":
    sys.exit(report(figures()))
