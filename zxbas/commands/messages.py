"""What the commands say as they work."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from zxbas.listing.source import Source
from zxbas.media import loader
from zxbas.problems import printable
from zxbas.storage.files import Contents
from zxbas.storage.outputs import MadeFrom, write_output


def say(message: object, end: str = "\n", to: TextIO | None = None) -> None:
    """With nobody to hear it, as after a terminal has closed, the work must still go on."""
    with suppress(OSError):
        print(printable(message), end=end, file=to or sys.stderr, flush=True)


def say_lines(message: object) -> None:
    for line in str(message).splitlines():
        say(line)


def load_and_warn(
    file: str, dialect: str | None, part: int = 1, machine: str | None = None
) -> Source:
    source = loader.on_machine(loader.load(file, dialect, part), machine)
    for warning in source.warnings:
        say(warning)
    return source


def write_and_name_backup(path: Path, contents: Contents, made_from: MadeFrom) -> None:
    name_backup(path, write_output(path, contents, made_from))


def name_backup(path: Path, backup: Path | None) -> None:
    if backup:
        say(f"{path}: note: the file that was there is now {backup.name}")
