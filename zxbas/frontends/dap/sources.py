"""What the editor shows of a program: its own file, or else a listing that is made for it.

The file may be edited while its old text runs, so each statement is found again in the new text.
"""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from zxbas.debugger.core import Debugger
from zxbas.debugger.following import Reload
from zxbas.debugger.listing_view import ListingView, ShownLine
from zxbas.debugger.positions import Place, Position
from zxbas.frontends.dap.messages import Body
from zxbas.interpreter import join_line, split_lines
from zxbas.interpreter.syntax.scanner import split_statements
from zxbas.listing.reader import read_draft
from zxbas.listing.source import Source
from zxbas.media.loader import read_bytes
from zxbas.problems import LoadError, Span, Spot, printable


class ShownSource(NamedTuple):
    source: Body  # as the protocol names it
    text: str
    spans: dict[Position, Span]  # of each statement of the run that is in the text
    newer: tuple[Span, ...] = ()  # of the text's other statements
    has_errors: bool = False
    program: bytes = b""  # of a listing that has no file

    def stored(self, position: Position) -> bytes:
        """A statement of a listing that has no file, as the Spectrum holds it."""
        line = dict(split_lines(self.program)).get(position.line)
        return line[slice(*list(split_statements(line))[position.statement - 1])] if line else b""


def _spans(source: Source) -> dict[Position, Span]:
    return {
        Position(line.number, number): line.written.span(start, end)
        for line in sorted(source.lines.values(), key=lambda line: line.row)
        for number, (start, end) in enumerate(line.spans(), 1)
        if start < end
    }


def _saved_text(source: Source) -> str:
    assert source.path
    with suppress(LoadError):
        return read_bytes(source.path, source.file).decode(source.encoding, "replace")
    return source.text


def _shown_file(debugger: Debugger, text: str) -> ShownSource:
    old = debugger.source
    assert old.path
    source = {"name": old.path.name, "path": os.path.normpath(old.path)}
    if text == old.text:
        return ShownSource(source, text, _spans(old))
    # A line that is only half typed still has its place.
    draft = read_draft(text, old.file, old.dialect)
    lines = {line.number: line for line in draft.lines}
    program = b"".join(join_line(number, lines[number].stored) for number in sorted(lines))
    new = draft.source._replace(lines=lines, program=program)
    reload = Reload(*(ListingView(each, debugger.machine, each.program) for each in (old, new)))
    written = _spans(new)
    spans = {
        position: span
        for position in _spans(old)
        if (place := reload.follow(Place(*position)))
        and (span := written.pop(Position(place.line, place.statement), None))
    }
    return ShownSource(source, text, spans, tuple(written.values()), not draft.loads)


class ShownSources:
    """A tape has no text, and nor has a line that was loaded, merged or poked during the run."""

    def __init__(self) -> None:
        self.open_texts: dict[Path, str] = {}  # as the editor has them, if it tells us
        self._replaced: set[str] = set()  # by edits that are on their way to the editor
        self._has_text: dict[Path | None, bool] = {None: False}
        self._listings: list[ShownSource] = []  # each has its place here, from 1, as its reference
        self._listed: tuple[dict[int, ShownLine], ShownSource] | None = None
        self._file: tuple[Source, ShownSource] | None = None

    def is_text_file(self, source: Source) -> bool:
        """The first answer holds, since an edit gives a text to a tape's program too."""
        return self._has_text.setdefault(source.path, bool(source.lines))

    def take_text(self, path: Path, text: str | None) -> None:
        """From the editor, which may not yet have made the last edits that it was sent."""
        if text is None:
            self.open_texts.pop(path.resolve(), None)
        elif text not in self._replaced:
            self.open_texts[path.resolve()] = text
            self._replaced.clear()

    def expect_text(self, path: Path, before: str, after: str) -> None:
        self.open_texts[path.resolve()] = after
        self._replaced = (self._replaced | {before}) - {after}

    def open_text(self, source: Source) -> str | None:
        path = source.path if self.is_text_file(source) else None
        return self.open_texts.get(path.resolve()) if path else None

    def text_of(self, source: Source) -> str:
        """As the editor has it, or else as it is saved."""
        text = self.open_text(source)
        return _saved_text(source) if text is None else text

    def main(self, debugger: Debugger, text: str | None = None) -> ShownSource:
        """The file, as it is now unless a text is given; or else the listing."""
        source = debugger.source
        if not self.is_text_file(source):
            return self._listing(debugger)
        text = self.text_of(source) if text is None else text
        if not self._file or self._file[0] is not source or self._file[1].text != text:
            self._file = source, _shown_file(debugger, text)
        return self._file[1]

    def holding(self, debugger: Debugger, position: Position) -> ShownSource:
        line = debugger.listing.lines.get(position.line)
        main = self.main(debugger)
        return main if line and line.row and position in main.spans else self._listing(debugger)

    def referred_to(self, reference: int) -> ShownSource:
        if not 0 < reference <= len(self._listings):
            raise ValueError("there is no such listing")
        return self._listings[reference - 1]

    def _listing(self, debugger: Debugger) -> ShownSource:
        lines = debugger.listing.lines
        if self._listed and self._listed[0] is lines:
            return self._listed[1]
        rows, spans = [], {}
        for line in lines.values():
            margin = f"{line.number} "
            rows.append(margin + line.text)
            spot = Spot(len(rows), len(margin) + 1, rows[-1])
            for number, (start, end) in enumerate(line.spans, 1):
                if start < end:
                    spans[Position(line.number, number)] = Span(spot.after(start), spot.after(end))
        text = "".join(f"{row}\n" for row in rows)
        shown = next((shown for shown in self._listings if shown.text == text), None)
        if not shown:
            name = printable(f"{debugger.source.title} (listed).bas")
            source = {"name": name, "sourceReference": len(self._listings) + 1}
            shown = ShownSource(source, text, spans, program=bytes(debugger.machine.program))
            self._listings.append(shown)
        self._listed = lines, shown
        return shown
