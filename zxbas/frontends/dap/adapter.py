"""The requests of the Debug Adapter Protocol. Each is the method of its name, in Python's style."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from zxbas.debugger import inspection
from zxbas.debugger.expressions import CommandError
from zxbas.debugger.positions import Position
from zxbas.debugger.text.text_views import status_text
from zxbas.display.web.events import host_event
from zxbas.frontends.dap import variables
from zxbas.frontends.dap.breakpoints import AT_PLACES, ON_DATA, Breakpoints
from zxbas.frontends.dap.launch import Launch, read_launch
from zxbas.frontends.dap.messages import THREAD, Arguments, Body, Client
from zxbas.frontends.dap.run import ON_END, ON_ERROR, DebugRun
from zxbas.frontends.dap.sources import ShownSources
from zxbas.listing.source import Source
from zxbas.play.game import Game, on_machine, open_game
from zxbas.problems import LoadError, printable, quoted

_SUPPORTS = (
    *("ConfigurationDoneRequest", "RestartRequest", "TerminateRequest", "StepBack"),
    *("ConditionalBreakpoints", "HitConditionalBreakpoints", "LogPoints", "DataBreakpoints"),
    *("FunctionBreakpoints", "BreakpointLocationsRequest", "ExceptionInfoRequest"),
    *("SetVariable", "SetExpression", "EvaluateForHovers", "DelayedStackTraceLoading"),
    "LoadedSourcesRequest",
)
_FILTERS = [
    {"filter": ON_ERROR, "label": "Error reports", "default": True},
    {"filter": ON_END, "label": "The program's end, if it has a screen", "default": True},
]


class Adapter:
    def __init__(self, client: Client, dialect: str | None) -> None:
        self._client, self._dialect = client, dialect
        self._sources = ShownSources()
        self._breakpoints = Breakpoints(client, self._sources, dialect)
        self._filters = {ON_ERROR}
        self._is_configured = self.is_disconnected = False
        self._run: DebugRun | None = None

    @property
    def running(self) -> DebugRun | None:
        run = self._run
        return run if run and run.has_started and not run.has_ended else None

    @property
    def run(self) -> DebugRun:
        """To look at, which an ended one allows."""
        if not self._run:
            raise ValueError("no program has been launched")
        return self._run

    @property
    def live_run(self) -> DebugRun:
        if self.run is not self.running:
            raise ValueError(
                "the program has ended" if self.run.has_ended else "configurationDone comes first"
            )
        return self.run

    def close(self) -> None:
        if self._run:
            self._run.close()

    # Starting and ending

    def on_initialize(self, arguments: Arguments) -> Body:
        if arguments.get("pathFormat", "path") != "path":
            raise ValueError("pathFormat must be path")
        self._client.first_row = int(arguments.get("linesStartAt1", True))
        self._client.first_column = int(arguments.get("columnsStartAt1", True))
        self._client.takes_invalidated = arguments.get("supportsInvalidatedEvent", False)
        self._client.tell("initialized")
        return {f"supports{name}": True for name in _SUPPORTS} | {
            "exceptionBreakpointFilters": _FILTERS
        }

    def on_launch(self, arguments: Arguments) -> None:
        if self._run and not self._run.has_ended:
            raise ValueError("a program has been launched already")
        launch = read_launch(arguments, self._dialect)
        self._launch(launch, self._open(launch))

    def on_restart(self, arguments: Arguments) -> None:
        """With the file as it is saved now. If that does not load, the old run goes on."""
        again = arguments.part("arguments")
        launch = read_launch(again, self._dialect) if again.fields else self.run.launch
        try:
            game = self._open(launch)
        except LoadError as error:
            # The request succeeds, since VS Code gives up a session whose restart has failed.
            self._client.say_why_not(error)
            self._client.say("Not restarted: the old run goes on")
            return
        run = self.running
        if run and launch == run.launch and isinstance(game, Source):
            run.restart(game)
            return
        self._launch(launch, game)
        if self.running and not self.run.is_stopped:
            self._client.tell_continued()

    def _open(self, launch: Launch) -> Game:
        return on_machine(open_game(launch.program, self._dialect), launch.machine)

    def _launch(self, launch: Launch, game: Game) -> None:
        self.close()
        self._run = DebugRun(
            game, launch, self._client, self._sources, self._breakpoints, self._filters
        )
        if self._is_configured:
            self._run.start()

    def on_configuration_done(self, arguments: Arguments) -> None:
        self._is_configured = True
        if self._run and not self._run.has_started:
            self._run.start()

    def on_terminate(self, arguments: Arguments) -> None:
        if self._run:
            self._run.end()
        else:
            self._client.tell("terminated")

    def on_disconnect(self, arguments: Arguments) -> None:
        self.close()
        self.is_disconnected = True

    # Breakpoints

    def on_set_breakpoints(self, arguments: Arguments) -> Body:
        source = arguments.part("source")
        group = ("source", source.get("sourceReference", 0) or source.required("path", str))
        lines = [Arguments({"line": line}) for line in arguments.optional("lines", list) or ()]
        wanted = arguments.each("breakpoints") or lines
        # Word of the editor's text, and the saved file, may each be older or newer than these rows.
        text = arguments.optional("zxbas/text", str)
        return {"breakpoints": self._breakpoints.replace(group, source, wanted, text)}

    def on_set_function_breakpoints(self, arguments: Arguments) -> Body:
        return {
            "breakpoints": self._breakpoints.replace(
                AT_PLACES, arguments, arguments.each("breakpoints")
            )
        }

    def on_set_data_breakpoints(self, arguments: Arguments) -> Body:
        return {
            "breakpoints": self._breakpoints.replace(
                ON_DATA, arguments, arguments.each("breakpoints")
            )
        }

    def on_set_exception_breakpoints(self, arguments: Arguments) -> None:
        wanted = arguments.required("filters", list)
        self._filters.clear()
        self._filters.update(name for name in (ON_ERROR, ON_END) if name in wanted)

    def on_data_breakpoint_info(self, arguments: Arguments) -> Body:
        name = arguments.required("name", str)
        if not variables.holds_variables(arguments.get("variablesReference", 0) or 1):
            return {"dataId": None, "description": "only a variable can be watched"}
        return {"dataId": name, "description": name, "accessTypes": ["write"], "canPersist": True}

    def on_breakpoint_locations(self, arguments: Arguments) -> Body:
        client, line = self._client, arguments.required("line", int)
        first = line, arguments.get("column", 0)
        last = arguments.get("endLine", line), arguments.get("endColumn", 1 << 30)
        extents: list[Body] = []
        with suppress(ValueError, LoadError):
            shown, _ = self._breakpoints.shown_for(arguments.part("source"))
            extents = [
                client.extent(span) for span in sorted((*shown.spans.values(), *shown.newer))
            ]
        return {
            "breakpoints": [one for one in extents if first <= (one["line"], one["column"]) <= last]
        }

    # Moving

    def on_continue(self, arguments: Arguments) -> Body:
        self.live_run.do_continue("")
        return {"allThreadsContinued": True}

    def on_step_in(self, arguments: Arguments) -> None:
        self.live_run.do_step("")

    def on_next(self, arguments: Arguments) -> None:
        self.live_run.do_next("")

    def on_step_out(self, arguments: Arguments) -> None:
        self.live_run.do_out("")

    def on_step_back(self, arguments: Arguments) -> None:
        self.live_run.do_back("")

    def on_reverse_continue(self, arguments: Arguments) -> None:
        self.live_run.do_reverse("")

    def on_pause(self, arguments: Arguments) -> None:
        self.live_run.stop("pause")

    # Looking

    def on_threads(self, arguments: Arguments) -> Body:
        return {"threads": [{"id": THREAD, "name": "Spectrum"}]}

    def on_stack_trace(self, arguments: Arguments) -> Body:
        debugger, wanted = self.run.debugger, arguments.window("startFrame", "levels")
        machine = debugger.machine
        top = debugger.position or Position(*machine.current.position)
        calls = inspection.call_stack(machine, debugger.listing, top, wanted.stop)
        frames = []
        for number, (position, name) in list(enumerate(calls, 1))[wanted]:
            frame: Body = {"id": number, "name": printable(name), "line": 0, "column": 0}
            shown = self._sources.holding(debugger, position)
            if span := shown.spans.get(position):
                frame |= {"source": shown.source, **self._client.extent(span)}
            frames.append(frame)
        return {"stackFrames": frames, "totalFrames": len(inspection.go_subs(machine)) + 1}

    def on_source(self, arguments: Arguments) -> Body:
        reference = arguments.part("source").get("sourceReference", 0)
        return {
            "content": self._sources.referred_to(
                reference or arguments.get("sourceReference", 0)
            ).text
        }

    def on_loaded_sources(self, arguments: Arguments) -> Body:
        return {"sources": [self._sources.main(self._run.debugger).source] if self._run else []}

    def on_exception_info(self, arguments: Arguments) -> Body:
        debugger, playback = self.run.debugger, self.run.session.playback
        if debugger.failure():
            description = printable(status_text(debugger))
            return {
                "exceptionId": "error report",
                "description": description,
                "breakMode": "always",
            }
        if playback and playback.difference:
            description = printable(playback.difference.partition("\n")[0])
            return {
                "exceptionId": "a difference",
                "description": description,
                "breakMode": "always",
            }
        raise ValueError("the program has not stopped at an error")

    def on_scopes(self, arguments: Arguments) -> Body:
        return {"scopes": variables.scopes()}

    def on_variables(self, arguments: Arguments) -> Body:
        reference, wanted = (
            arguments.required("variablesReference", int),
            arguments.window("start", "count"),
        )
        found = variables.children(self.run.debugger, reference, wanted)
        is_wanted = arguments.get("filter", "") != (
            "named" if variables.is_array(reference) else "indexed"
        )
        return {"variables": found if is_wanted else []}

    def on_evaluate(self, arguments: Arguments) -> Body:
        text, is_typed = (
            arguments.required("expression", str),
            arguments.get("context", "") == "repl",
        )
        if is_typed and text.strip() in map(str, self.run.debugger.listing.lines):
            return {"result": self._command(text), "variablesReference": 0}  # it deletes the line
        try:
            value = variables.value_of(self.run.debugger, text)
        except CommandError:
            # A letter alone is a variable that is not set, and not the short form of a command.
            if not is_typed or len(text.strip()) < 2:
                raise
            return {"result": self._command(text), "variablesReference": 0}
        return {"result": value.pop("value"), **value}

    # Changing

    def _command(self, text: str) -> str:
        source = self.run.debugger.source
        said = self.live_run.answer(text)
        self._changed("variables", *["stacks"] * (self.run.debugger.source is not source))
        return said

    def on_zxbas_command(self, arguments: Arguments) -> None:
        """As in the console, though a variable has the command's name."""
        if said := self._command(arguments.required("command", str)):
            self._client.say(said)

    def _changed(self, *areas: str) -> None:
        if self._client.takes_invalidated:
            self._client.tell("invalidated", areas=areas)

    def _assign(self, name: str, expression: str) -> Body:
        debugger = self.live_run.debugger
        if name.endswith("()") or inspection.shape_of(debugger.machine.variables, name):
            raise ValueError(f"{quoted(name)} is an array; set one of its elements")
        debugger.listing.expression(name)  # so that it cannot hold a second statement
        debugger.assign(name, expression)
        self._changed("variables")
        return variables.value_of(debugger, name)

    def on_set_variable(self, arguments: Arguments) -> Body:
        if not variables.holds_variables(arguments.required("variablesReference", int)):
            raise ValueError("only a variable can be set")
        return self._assign(arguments.required("name", str), arguments.required("value", str))

    def on_set_expression(self, arguments: Arguments) -> Body:
        return self._assign(arguments.required("expression", str), arguments.required("value", str))

    def on_zxbas_text(self, arguments: Arguments) -> None:
        """A file's text as the editor has it, saved or not. With no text, it has been closed."""
        text = arguments.optional("text", str)
        self._sources.take_text(Path(arguments.required("path", str)), text)
        if text is not None:
            self._breakpoints.recover(text)

    # For a client that shows the screen

    def on_zxbas_key(self, arguments: Arguments) -> None:
        self.live_run.controls.handle(host_event(arguments.fields))

    def on_zxbas_who_drew(self, arguments: Arguments) -> None:
        self.live_run.ask_who_drew(arguments.required("x", int), arguments.required("y", int))

    def on_zxbas_profile(self, arguments: Arguments) -> Body:
        debugger = self.run.debugger
        shown, rows = self._sources.main(debugger), defaultdict(list)
        for position, (runs, milliseconds, *_) in debugger.start_profiling().statements().items():
            if span := shown.spans.get(position):
                text = debugger.listing.statement_text(*position)
                rows[self._client.line(span.start.row)].append(
                    {"text": text, "runs": runs, "milliseconds": milliseconds}
                )
        return {
            "source": shown.source,
            "rows": [{"line": line, "statements": found} for line, found in rows.items()],
        }
