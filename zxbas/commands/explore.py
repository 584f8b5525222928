"""`zxbas explore`: play programs with nobody at the keys, and keep the games as tests."""

import argparse
import re
import shlex
import sys
import time
from argparse import Namespace
from pathlib import Path

from zxbas.commands.arguments import (
    FILE_HELP,
    PROGRAM_SUFFIXES,
    add_dialect,
    add_machine,
    positive,
    whole,
)
from zxbas.commands.messages import load_and_warn, say, say_lines
from zxbas.explore.recorded_routes import RecordedRoute
from zxbas.explore.suite import Progress, Suite, explore
from zxbas.listing.source import Source
from zxbas.problems import LoadError, printable
from zxbas.storage.files import check_outputs, is_same_file
from zxbas.testing.goldens.files import is_golden
from zxbas.testing.goldens.report import counted
from zxbas.testing.recordings import files as recordings
from zxbas.testing.recordings.game import LAST_FRAME, describe_ending

_SECONDS, _SECONDS_FOR_ALL, _LEAST_SECONDS = 30, 60, 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help=f"{FILE_HELP}; or a folder")
    parser.add_argument(
        "--seconds",
        type=positive,
        metavar="S",
        help=f"the most time for each program ({_SECONDS}; several share {_SECONDS_FOR_ALL})",
    )
    parser.add_argument(
        "--seed", type=whole(0, 10**9), default=1, metavar="N", help="which keys to try (1)"
    )
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("explored"),
        metavar="FOLDER",
        help="where to write the recordings (explored)",
    )
    parser.add_argument(
        "--overwrite", action="store_true", help="replace the recordings of an earlier exploration"
    )
    add_dialect(parser)
    add_machine(parser)


def main(options: Namespace) -> int:
    files = [file for name in options.files for file in _programs(name)]
    seconds = options.seconds or max(min(_SECONDS, _SECONDS_FOR_ALL / len(files)), _LEAST_SECONDS)
    named = _loaded(files, options)
    earlier = {name: _earlier_files(options.out, name) for name in named}
    in_the_way = [path for paths in earlier.values() for path in paths]
    if in_the_way and not options.overwrite:
        raise ValueError(f"{in_the_way[0]} exists; choose another --out, or add --overwrite")
    if named:
        options.out.mkdir(parents=True, exist_ok=True)
    check_outputs(in_the_way, [source.path for source in named.values()])
    for name, source in named.items():
        line = _ProgressLine(source.file)
        try:
            suite = explore(source, options.seed, seconds, line.show)
        finally:
            line.close()
        for path in earlier[name]:
            if path.suffix == recordings.SUFFIX and (backup := recordings.make_way(path)):
                say(f"{path}: note: it had comments, so it is kept as {backup.name}")
        written = _write(suite, source, name, options)
        for path in set(earlier[name]) - written:
            path.unlink(missing_ok=True)
        if suite.is_interrupted:
            return 130
        if suite.is_hurried:
            say(f"{source.file}: note: time ran short, so this seed may not find the same again")
    if named:
        say(f"To replay them, run: zxbas test {shlex.quote(str(options.out))}", to=sys.stdout)
    return 0 if len(named) == len(files) else 2


def _programs(name: str) -> list[str]:
    if not Path(name).is_dir():
        return [name]
    paths = (path for path in sorted(Path(name).iterdir()) if path.is_file())
    suffixes = set(PROGRAM_SUFFIXES) - {recordings.SUFFIX}
    if not (found := [str(path) for path in paths if path.suffix.lower() in suffixes]):
        raise ValueError(f"{name}: there is no listing, tape or snapshot in this folder")
    return found


def _loaded(files: list[str], options: Namespace) -> dict[str, Source]:
    """By the name that their recordings begin with. One that cannot be loaded stops no other."""
    named: dict[str, Source] = {}
    for file in files:
        try:
            source = load_and_warn(file, options.dialect, machine=options.machine)
        except LoadError as error:
            say_lines(error)
            continue
        name = re.sub(r"[^\w-]+", "-", source.title).strip("-")[:60] or "program"
        while name.lower() in map(str.lower, named) or _is_anothers(options.out, name, source):
            name += "_"
        named[name] = source
    return named


def _recordings_named(folder: Path, name: str) -> list[Path]:
    pattern = re.compile(rf"{name}\.(?:[0-9]+|error-\w+-[0-9]+-[0-9]+)", re.IGNORECASE)
    return [path for path in folder.glob(f"*{recordings.SUFFIX}") if pattern.fullmatch(path.stem)]


def _is_anothers(folder: Path, name: str, source: Source) -> bool:
    """Whether a recording of this name is not known to be of this program."""
    try:
        programs = [recordings.read(path).program_path for path in _recordings_named(folder, name)]
    except LoadError:
        return True
    return not all(path and source.path and is_same_file(path, source.path) for path in programs)


def _earlier_files(folder: Path, name: str) -> list[Path]:
    paths = _recordings_named(folder, name)
    frames = [frame for path in paths for frame in recordings.frame_paths(path)]
    return [*sorted(paths), *filter(is_golden, frames)]


def _write(suite: Suite, source: Source, name: str, options: Namespace) -> set[Path]:
    share = 100 * suite.reached // suite.statements if suite.statements else 100
    errors = counted(sum(bool(recorded.error) for recorded in suite.recordings), "error")
    reached = f"{suite.reached:,} of {counted(suite.statements, 'statement')} ({share}%)"
    say(f"{source.file}: reached {reached}, and found {errors}", to=sys.stdout)
    written = set()
    for number, recorded in enumerate(suite.recordings, 1):
        path = options.out / f"{name}.{_name_of(recorded, number, source)}{recordings.SUFFIX}"
        heading = recordings.heading_for(source, path, options.dialect)
        recordings.RecordingWriter(path, heading).write(recorded.game)
        written |= {path, recordings.frame_path(path, LAST_FRAME)}
        ending = recorded.problem or f"ends {describe_ending(recorded.game.ending)}"
        say(f"  {path} ({recorded.seconds:.0f} s): {ending}", to=sys.stdout)
    return written


def _name_of(recorded: RecordedRoute, number: int, source: Source) -> str:
    if not recorded.error:
        return str(number)
    _, line, statement, _ = recorded.error
    row = line if source.is_numbered or line not in source.lines else source.lines[line].row
    code = str(recorded.error)[0]
    return f"error-{code if code.isalnum() else recorded.error.code}-{row}-{statement}"


class _ProgressLine:
    """A terminal has one line, rewritten. A log has a line every few seconds."""

    def __init__(self, file: str) -> None:
        self._file, self._is_terminal = file, sys.stderr.isatty()
        self._interval = 0.2 if self._is_terminal else 5
        self._due, self._width = 0.0, 0

    def show(self, progress: Progress) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + self._interval
        text = printable(
            f"Exploring {self._file[-30:]}: {progress.share:.0%}, {progress.reached:,} of"
            f" {progress.statements:,} statements, {counted(progress.errors, 'error')}"
        )
        self._width, end = max(self._width, len(text)), "\r" if self._is_terminal else "\n"
        say(text.ljust(self._width), end)

    def close(self) -> None:
        if self._is_terminal:
            say(" " * self._width, "\r")
