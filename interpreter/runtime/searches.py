"""The ROM's searches through the program for DATA, DEF FN and NEXT, each made once."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from lark import Tree

from zxbas.interpreter import costs
from zxbas.interpreter.reports import BasicError, Code, NeedsRomError
from zxbas.interpreter.runtime.builder import Builder
from zxbas.interpreter.runtime.expression import Formula, Value
from zxbas.interpreter.runtime.steps import Step
from zxbas.interpreter.state.program import Program
from zxbas.interpreter.syntax.parser import Parsed, RefusalError, parse_statement
from zxbas.interpreter.syntax.scanner import has_odd_bytes, scan, skip_spaces, statements_in
from zxbas.interpreter.syntax.static_cost import cost_of_passing, static_cost_of
from zxbas.interpreter.syntax.tokens import TOKENS

_COMMA, _COLON = b",:"


@dataclass(eq=False, repr=False)
class Function:
    parameters: list[str]
    body: Formula
    search_cost: int
    values: dict[str, Value] = field(default_factory=dict)


class _Found(NamedTuple):
    place: int
    start: int
    text: bytes
    cost: int


def _function_in(found: _Found, builder: Builder) -> Function:
    try:
        parsed = parse_statement(found.text)
    except RefusalError:
        raise NeedsRomError("the editor would refuse this DEF FN") from None
    lexemes, (_, listed, body) = parsed.lexemes, parsed.tree.children
    assert isinstance(body, Tree)
    letters = listed.children if isinstance(listed, Tree) else []
    parameters = [parsed.name_of(letter) for letter in letters]
    equals = [lexeme.kind for lexeme in lexemes].index("=")
    if has_odd_bytes(found.text[lexemes[equals].end :]):
        raise NeedsRomError("a number or a name in this DEF FN is damaged")
    static_cost = static_cost_of(lexemes[equals + 1 :])
    others = tuple(name for name in static_cost.numbers if name not in parameters)
    parsed = Parsed(body, lexemes, static_cost._replace(numbers=others))
    # Of two parameters with one name, only the first is ever found.
    parameters = [name + " " * (name in parameters[:at]) for at, name in enumerate(parameters)]
    return Function(parameters, builder.build_formula(parsed, True), found.cost)


@lru_cache(maxsize=4096)
def _items_in(data: bytes) -> list[bytes]:
    """Those of a DATA statement, from the start of one of them."""
    items, item, depth = [], 0, 0
    for kind, _, start, end in scan(data):
        if kind == "," and not depth:
            items.append(data[item:start])
            item = end
        depth += (kind == "(") - (kind == ")")
    return [*items, data[item:]]


class Searches:
    def __init__(self, program: Program, builder: Builder) -> None:
        self._program, self._memory, self._builder = program, program.memory, builder
        self._items: dict[int, tuple[Formula, int, int]] = {}
        self._texts: dict[int, bytes] = {}  # of items of DATA, by their addresses
        self._functions: dict[str, Function] = {}
        self._loop_ends: dict[Step, tuple[int, int]] = {}

    def _statements(self, keyword: str, after: int, place: int = 0) -> Iterator[_Found]:
        """Each statement that starts with a keyword, after the separator at an address.

        As in the ROM, a line ends at its first ENTER, and a colon in a REM starts a statement.
        """
        memory, cost, token = self._memory, 0, bytes([TOKENS[keyword]])
        while after < self._program.end:
            start = after + 1
            if memory[after] != _COLON:
                if start + 4 >= self._program.end or memory[start] >= 64:
                    return
                place, start = int.from_bytes(memory[start : start + 2]) << 8, start + 4
                cost += costs.LINE_SEARCHED
            for offset, text in statements_in(self._program.text_from(start)):
                place, after = place + 1, start + offset + len(text)
                if token in text and text.startswith(token, skip_spaces(text)):
                    yield _Found(place, start + offset, text, cost)
                cost += cost_of_passing(text)

    def data_after(self, address: int) -> tuple[Formula, int, int]:
        """The item of DATA that follows an address, where it ends, and the search's cost."""
        found = self._items.get(address)
        if found is None:
            found = self._items[address] = self._find_data(address)
        return found

    def _find_data(self, address: int) -> tuple[Formula, int, int]:
        start, cost = address + 1, 0
        if start not in self._texts or self._memory[address] != _COMMA:
            if not self._program.start - 1 <= address < self._program.end:
                raise NeedsRomError("DATADD points outside the program")
            if self._memory[address] != _COMMA:
                found = next(self._statements("DATA", address), None)
                if not found:
                    raise BasicError(Code.OUT_OF_DATA)
                start, cost = found.start + skip_spaces(found.text) + 1, found.cost
            item = start
            for text in _items_in(statements_in(self._program.text_from(start))[0][1]):
                self._texts[item] = text
                item += len(text) + 1
        text = self._texts[start]
        return self._builder.build_data(text), min(start + len(text), 0xFFFF), cost

    def function(self, name: str) -> Function:
        if name not in self._functions:
            self._functions[name] = self._find_function(name)
        return self._functions[name]

    def _find_function(self, name: str) -> Function:
        for found in self._statements("DEF FN", self._program.start - 1):
            lexemes = scan(found.text)
            if lexemes[1:] and lexemes[1].value == name:
                return _function_in(found, self._builder)
        raise BasicError(Code.FN_WITHOUT_DEF, f"FN {name} has no DEF FN")

    def after_next(self, loop: Step, name: str) -> tuple[int, int]:
        """The place after the NEXT that ends a loop that is skipped, and the search's cost."""
        if loop not in self._loop_ends:
            if loop.is_direct:
                later = loop.line.steps[loop.index + 1 :]
                candidates = (_Found(step.place, 0, step.text, 0) for step in later)
                return self._matching(candidates, name)
            statements = self._statements("NEXT", loop.start + len(loop.text), loop.place)
            self._loop_ends[loop] = self._matching(statements, name)
        return self._loop_ends[loop]

    @staticmethod
    def _matching(statements: Iterator[_Found], name: str) -> tuple[int, int]:
        for found in statements:
            if [lexeme.value for lexeme in scan(found.text)[:2]] == ["NEXT", name]:
                return found.place + 1, found.cost
        raise BasicError(Code.FOR_WITHOUT_NEXT, f"no NEXT {name} follows")
