"""Statements that give variables their values."""

from math import prod

from zxbas.interpreter import costs
from zxbas.interpreter.hardware.memory import read_word, write_word
from zxbas.interpreter.nodes.arguments import word
from zxbas.interpreter.nodes.variables import (
    Element,
    StringVariable,
    Target,
    store_in_span,
    store_string,
)
from zxbas.interpreter.reports import BasicError, Code
from zxbas.interpreter.runtime.context import Context
from zxbas.interpreter.runtime.expression import NumberExpression, StringExpression
from zxbas.interpreter.runtime.node import Changes
from zxbas.interpreter.runtime.steps import Statement
from zxbas.interpreter.state.system_variables import DATADD
from zxbas.interpreter.state.variables import Array, Text


class LetNumber(Statement):
    changes = Changes.NOTHING

    def __init__(self, name: str, value: NumberExpression) -> None:
        self.name, self.value = name, value

    def execute(self, context: Context) -> None:
        context.assign_number(self.name, self.value.evaluate(context))


class LetElement(Statement):
    changes = Changes.NOTHING

    def __init__(self, target: Element, value: NumberExpression) -> None:
        self.target, self.value = target, value

    def execute(self, context: Context) -> None:
        array, index = self.target.find(context)
        array.store(index, self.value.evaluate(context))


class LetString(Statement):
    changes = Changes.NOTHING

    def __init__(self, target: StringVariable, value: StringExpression) -> None:
        self.target, self.value = target, value
        self.is_part = type(target) is not StringVariable

    def execute(self, context: Context) -> None:
        target = self.target
        text = context.variables.strings.get(target.name)
        if self.is_part or (text is not None and text.sizes):
            store_in_span(context, target.span(context), self.value.evaluate(context))
        else:
            store_string(context, target.name, text, self.value.evaluate(context))


class Dim(Statement):
    def __init__(self, name: str, sizes: list[NumberExpression]) -> None:
        self.of_strings = name.endswith("$")
        self.name = name if self.of_strings else name + "()"
        self.sizes = sizes

    def execute(self, context: Context) -> None:
        # The old array goes first, so the sizes cannot use it and a failed DIM leaves none.
        context.clock.now += context.variables.remove(self.name, context.free_memory.byte_cost())
        width = 1 if self.of_strings else 5
        sizes: tuple[int, ...] = ()
        for expression in self.sizes:
            sizes += (word(context, expression.evaluate(context)),)
            if not 0 < sizes[-1] < 0xFF00:
                raise BasicError(Code.SUBSCRIPT_WRONG, f"{self.name} cannot have size {sizes[-1]}")
            if width * prod(sizes) > 0xFFFF:
                context.free_memory.require(width * prod(sizes))
        count = prod(sizes)
        context.free_memory.require(width * count + 2 * len(sizes) + 4)
        context.clock.now += context.free_memory.byte_cost() * width * count
        if self.of_strings:
            context.variables.add(self.name, Text(sizes, b" " * count))
        else:
            context.variables.add(self.name, Array(sizes, [0] * count))


class Read(Statement):
    def __init__(self, targets: list[Target]) -> None:
        self.targets = targets
        self.changes = Changes.ANYTHING if targets[1:] else Changes.SYSTEM_VARIABLES

    def execute(self, context: Context) -> None:
        memory, searches = context.memory, context.searches
        for target in self.targets:
            destination = target.locate(context)
            item, end, search_cost = searches.data_after(read_word(memory, DATADD))
            if search_cost:
                context.pay_for_search(search_cost)
            value = context.work_out(item)
            if item.node.is_string != target.is_string:
                found = "a string" if item.node.is_string else "a number"
                raise BasicError(Code.NONSENSE, f"the DATA for {target.name} is {found}")
            destination.store(context, value)
            write_word(memory, DATADD, end)


class Restore(Statement):
    changes = Changes.NOTHING

    def __init__(self, line: NumberExpression | None) -> None:
        self.line = line

    def execute(self, context: Context) -> None:
        restore(context, word(context, self.line.evaluate(context)) if self.line else 0)


def restore(context: Context, line: int) -> None:
    address, passed = context.program.address_of(line)
    context.pay_for_search(costs.LINE_PASSED * passed)
    write_word(context.memory, DATADD, address - 1)
