"""Whole commands, on a small input and a large one: python -m bench.commands"""

import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.figures import Figure, report
from bench.processes import ZXBAS, least_usage_of, usage_of
from bench.scaling import big_listing

_SMALL = "three-in-a-row"
_ACTION_GAME = "lava-dash"


def _seconds(*arguments: str | Path) -> float:
    return least_usage_of(*ZXBAS, *arguments, rounds=5).seconds


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        big = Path(folder, "big.bas")
        big.write_text(big_listing())
        for name, listing in ("Three in a Row", _SMALL), ("a 40K listing", big):
            tape, text = (Path(folder, f"{len(name)}.{suffix}") for suffix in ("tap", "bas"))
            yield Figure(f"check {name}", _seconds("check", listing), "s", most=0.5)
            yield Figure("convert it to a tape", _seconds("convert", listing, tape), "s", most=0.5)
            yield Figure(
                "convert that to a listing", _seconds("convert", tape, text), "s", most=0.5
            )
        for game in _SMALL, _ACTION_GAME:
            recordings = Path(folder, game)
            explored = usage_of(*ZXBAS, "explore", game, "--out", recordings)
            yield Figure(f"explore {game}", explored.seconds, "s", most=35)
            count = len(list(recordings.glob("*.zxrec")))
            yield Figure(f"test its {count} recordings", _seconds("test", recordings), "s", most=2)


if __name__ == "__main__":
    sys.exit(report(figures()))
