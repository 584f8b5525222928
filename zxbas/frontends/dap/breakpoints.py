"""The breakpoints that the editor has asked for, which outlast each run."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path

from zxbas.debugger.breakpoints import AnyBreakpoint, Breakpoint, DataBreakpoint, HitCount
from zxbas.debugger.core import Debugger
from zxbas.debugger.positions import Place, Position
from zxbas.frontends.dap.messages import Arguments, Body, Client
from zxbas.frontends.dap.sources import ShownSource, ShownSources
from zxbas.interpreter import ScriptedKeys
from zxbas.media import loader
from zxbas.problems import LoadError, Span
from zxbas.storage.files import is_same_file

AT_PLACES, ON_DATA = "places", "data"  # the groups that are not a source's


@dataclass
class _Request:
    id: int
    fields: Arguments
    placed: AnyBreakpoint | None = None
    answer: Body = field(default_factory=dict)


@dataclass
class _Group:
    source: Arguments
    requests: list[_Request]
    text: str | None  # its rows are those of this text, whatever is typed later
    has_errors: bool = False  # that text


_Placer = Callable[[Arguments], tuple[AnyBreakpoint, Body]]


class Breakpoints:
    def __init__(self, client: Client, sources: ShownSources, dialect: str | None) -> None:
        self._client, self._sources, self._dialect = client, sources, dialect
        self._groups: dict[object, _Group] = {}
        self._ids = count(1)
        self._debugger: Debugger | None = None

    def ids_of(self, points: Iterable[AnyBreakpoint]) -> list[int]:
        wanted = set(points)
        return [request.id for request in self._requests() if request.placed in wanted]

    def _requests(self) -> Iterator[_Request]:
        return (request for group in self._groups.values() for request in group.requests)

    def replace(
        self, group: object, source: Arguments, wanted: list[Arguments], text: str | None = None
    ) -> list[Body]:
        """Those that are asked for again keep their ids and their hits."""
        old = self._groups[group].requests if group in self._groups else []
        requests = [
            next((one for one in old if one.fields.fields == fields.fields), None)
            or _Request(next(self._ids), fields)
            for fields in wanted
        ]
        self._groups[group] = _Group(source, requests, text)
        self._place(group, old)
        return [request.answer for request in requests]

    def move_to(self, debugger: Debugger) -> None:
        """For a new run, or after an edit to this one."""
        if debugger is not self._debugger:
            for request in self._requests():
                request.placed = None
            # With no word of the editor's text, its rows are taken to be those of the saved file.
            for group in () if self._sources.open_texts else self._groups.values():
                group.text = None
        self._debugger = debugger
        debugger.breakpoints.on_log = self._client.say
        self._sources.is_text_file(debugger.source)
        for name in self._groups:
            self._place_again(name)

    def recover(self, text: str) -> None:
        """A half-typed line may have misled some. An editor asks again only if their rows move."""
        for name, group in self._groups.items():
            if group.text and group.has_errors and group.text.count("\n") == text.count("\n"):
                group.text = None
                self._place_again(name)

    def _place_again(self, name: object) -> None:
        requests = self._groups[name].requests
        told = [request.answer for request in requests]
        self._place(name, requests)
        for request, answer in zip(requests, told):
            if request.answer != answer:
                self._client.tell("breakpoint", reason="changed", breakpoint=request.answer)

    def _place(self, name: object, old: list[_Request]) -> None:
        group, before = self._groups[name], {request.placed for request in old if request.placed}
        place: _Placer | None = None
        for request in group.requests:
            try:
                place = place or self._placer(name, group)
                request.placed, answer = place(request.fields)
                request.answer = {"id": request.id, "verified": True, **answer}
            except (ValueError, LoadError) as error:
                self._refuse(request, str(error).partition("\n")[0])
        if self._debugger:
            self._debugger.breakpoints.remove(before - {one.placed for one in self._requests()})
            kept = set(self._debugger.breakpoints)
            for request in group.requests:
                if request.placed and request.placed not in kept:
                    self._refuse(request, "another breakpoint is on this statement")

    @staticmethod
    def _refuse(request: _Request, why: str) -> None:
        request.placed, request.answer = None, {"id": request.id, "verified": False, "message": why}

    def _placer(self, name: object, group: _Group) -> _Placer:
        if name not in (AT_PLACES, ON_DATA):
            shown, debugger = self.shown_for(group.source, group.text)
            if "path" in shown.source:
                group.text, group.has_errors = shown.text, shown.has_errors
            return partial(self._at_row, shown, debugger)
        if not self._debugger:
            raise ValueError("no program is running")
        return partial(_at_place if name == AT_PLACES else _on_data, self._debugger)

    def shown_for(self, source: Arguments, text: str | None = None) -> tuple[ShownSource, Debugger]:
        """With the debugger that it belongs to. Before the launch, a file gets one of its own."""
        debugger, reference = self._debugger, source.get("sourceReference", 0)
        if debugger and reference:
            return self._sources.referred_to(reference), debugger
        path = source.required("path", str)
        if not debugger:
            saved = loader.load(path, self._dialect)
            debugger = Debugger(saved, ScriptedKeys(1), keep_history=False)
        elif not (debugger.source.path and is_same_file(Path(path), debugger.source.path)):
            raise ValueError("this file is not the program that is running")
        return self._sources.main(debugger, text), debugger

    def _at_row(
        self, shown: ShownSource, debugger: Debugger, fields: Arguments
    ) -> tuple[Breakpoint, Body]:
        span, position = self._statement_at(shown, fields)
        if not position:
            raise ValueError("this statement is newer than the run; restart to stop at it")
        message, stored = fields.get("logMessage", ""), shown.stored(position)
        point = Breakpoint(Place(*position), *_provisos(fields), message, stored)
        extent = self._client.extent(span)
        # An editor draws a second mark for a column, which a whole row's breakpoint does not want.
        where = extent if "column" in fields.fields else {"line": extent["line"]}
        return debugger.breakpoints.add(point), where

    def _statement_at(self, shown: ShownSource, fields: Arguments) -> tuple[Span, Position | None]:
        """From a comment or a label, the next one."""
        client = self._client
        row, column = client.row(fields.required("line", int)), fields.get("column", 0)
        positions = {span: position for position, span in shown.spans.items()}
        later = sorted(span for span in (*positions, *shown.newer) if span.end.row >= row)
        if not later:
            raise ValueError("there is no statement at or below this row")
        begun = [s for s in later if s.start.row == row and client.column(s.start) <= column]
        span = begun[-1] if begun else later[0]
        return span, positions.get(span)


def _provisos(fields: Arguments) -> tuple[str, HitCount | None]:
    hits = fields.get("hitCondition", "").strip()
    return fields.get("condition", "").strip(), HitCount.parse(hits) if hits else None


def _at_place(debugger: Debugger, fields: Arguments) -> tuple[Breakpoint, Body]:
    place = debugger.listing.read_place(fields.required("name", str))
    return debugger.breakpoints.add(Breakpoint(place, *_provisos(fields))), {}


def _on_data(debugger: Debugger, fields: Arguments) -> tuple[DataBreakpoint, Body]:
    point = DataBreakpoint(fields.required("dataId", str), *_provisos(fields))
    return debugger.breakpoints.add_data(point), {}
