"""What a node acts on: the parts of the machine, and where the walk has got to."""

from collections.abc import Callable
from dataclasses import dataclass

from zxbas.display.screen.display_file import DisplayFile
from zxbas.interpreter import costs
from zxbas.interpreter.channels.console import Console
from zxbas.interpreter.channels.dialogue import Dialogue
from zxbas.interpreter.channels.glyphs import Font
from zxbas.interpreter.channels.lister import Lister
from zxbas.interpreter.graphics.plotter import Plotter
from zxbas.interpreter.hardware.clock import Clock
from zxbas.interpreter.hardware.key_input import KeyInput
from zxbas.interpreter.hardware.memory import new_memory
from zxbas.interpreter.hardware.outputs import Output
from zxbas.interpreter.hardware.ports import Ula
from zxbas.interpreter.numbers.five_byte import Number
from zxbas.interpreter.runtime.builder import Builder
from zxbas.interpreter.runtime.checkpoint import Checkpoint
from zxbas.interpreter.runtime.expression import Formula, Value
from zxbas.interpreter.runtime.routes import Routes
from zxbas.interpreter.runtime.searches import Searches
from zxbas.interpreter.runtime.steps import HALTED, Landing, Step
from zxbas.interpreter.state.free_memory import FreeMemory
from zxbas.interpreter.state.go_sub_stack import GoSubStack
from zxbas.interpreter.state.program import EditLine, Program
from zxbas.interpreter.state.variables import Variables
from zxbas.interpreter.tape.cassette import Cassette
from zxbas.interpreter.tape.deck import Deck


@dataclass(slots=True, eq=False, repr=False)
class Walk:
    current: Step = HALTED
    next: Step = HALTED
    last_jump: int = 0  # a place, which is NEWPPC


class Context(Walk):
    """Joins the parts together. Each is given only those that it uses."""

    # With this many attributes and no slots, CPython is slower to find each.
    __slots__ = (
        "arguments", "builder", "calculator", "calling_statement", "calls",
        "cassette", "checkpoint", "clock", "colours", "console",
        "deck", "depth", "dialogue", "display_file", "edit_line", "free_memory", "keys", "landings",
        "lister", "loops", "memory", "numbers", "outputs", "outside_view", "plotter", "program",
        "routes", "searches", "stack", "started", "ula", "unstacked", "variables",
    )  # fmt: skip

    def __init__(self, keys: KeyInput, clock: Clock, builder: Builder) -> None:
        self.current, self.next, self.last_jump = HALTED, HALTED, 0
        self.keys, self.clock, self.builder = keys, clock, builder
        self.memory = memory = new_memory()
        self.display_file = display_file = DisplayFile(memory)
        self.outputs: list[Output] = []
        self.ula, self.deck = Ula(self.outputs), Deck()

        self.program = program = Program(memory)
        self.variables = variables = Variables()
        self.numbers, self.loops = variables.numbers, variables.loops
        self.edit_line, self.stack = EditLine(), GoSubStack()
        self.free_memory = FreeMemory(clock, program, variables, self.edit_line, self.stack)

        self.console = Console(display_file, Font(program, self.free_memory), clock, self.outputs)
        self.colours = self.console.colours
        self.dialogue = Dialogue(self.console, keys, self.ula, self.outputs)
        self.lister = Lister(self.dialogue, program)
        self.plotter = Plotter(display_file, self.colours, clock)
        self.cassette = Cassette(
            self.deck, self.dialogue, display_file, clock, self.ula, self.outputs,
            program, variables, self.free_memory,
        )  # fmt: skip

        self.routes = Routes(program, self.edit_line, builder.build_statement)
        self.landings = self.routes.landings
        self.searches = Searches(program, builder)
        self.checkpoint = Checkpoint(memory, variables, keys, self.deck)

        # These last no longer than a statement.
        self.started = 0  # the time, for one that starts afresh on the ROM
        self.calculator: list[Value] = []
        self.unstacked: list[Value] = []
        self.arguments: dict[str, Value] = {}
        self.depth = 0  # levels of tree above the formula that is being worked out
        self.calls = 0  # of FN and VAL
        self.calling_statement = 0  # which made them, by the count of statements
        self.outside_view: Callable[[int], int] | None = None  # PEEK, for the debugger

        program.on_change = self._program_changed
        variables.on_reorder = self.free_memory.on_tight = self.routes.forget_costs

    def jump(self, landing: Landing) -> None:
        self.next, self.last_jump = landing.step, landing.place
        self.clock.now += landing.cost
        self.clock.line_search += landing.cost - costs.JUMP

    def assign_number(self, name: str, value: Number) -> None:
        if name in self.numbers:
            self.numbers[name] = value
        else:
            self.free_memory.require(len(name) + 5)
            self.clock.now += costs.NUMBER_MADE
            self.variables.add(name, value)

    def work_out(self, formula: Formula) -> Value:
        cost = formula.cost
        if formula.numbers:
            finding = self.variables.cost_of_finding(formula.numbers)
            self.clock.variable_search += finding
            cost += finding
        self.clock.now += cost
        return formula.node.evaluate(self)

    def pay_for_search(self, cost: int) -> None:
        """Through the lines of the program."""
        self.clock.now += cost
        self.clock.line_search += cost

    def abandon_statement(self) -> None:
        self.keys.asking = self.console.held = self.deck.wanted = None
        self.console.screen.may_scroll = False
        self.abandon_expression()

    def abandon_expression(self) -> None:
        self.calculator, self.unstacked, self.arguments = [], [], {}
        self.depth = self.calls = 0
        self.free_memory.end_statement()
        self.console.forget()

    def _program_changed(self) -> None:
        self.routes.forget()
        self.searches = Searches(self.program, self.builder)
        self.next = self.routes.find_again(self.next)
