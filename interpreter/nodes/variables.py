"""Variables, array elements and slices: read in expressions, and located as targets."""

from __future__ import annotations

from sys import intern
from typing import Final

from zxbas.interpreter import costs
from zxbas.interpreter.nodes.arguments import word
from zxbas.interpreter.numbers.five_byte import Number
from zxbas.interpreter.reports import BasicError, Code
from zxbas.interpreter.runtime.context import Context
from zxbas.interpreter.runtime.expression import NumberExpression, StringExpression, Value
from zxbas.interpreter.runtime.node import Changes, Node
from zxbas.interpreter.state.variables import Array, Text

Span = tuple[Text, int, int]  # a stretch of a string variable
_SHORT: Final = 32  # a copy of this many characters fits in the room that is always spare


def not_found(name: str) -> BasicError:
    verb = "has no DIM" if name.endswith("()") else "has not been set"
    return BasicError(Code.VARIABLE_NOT_FOUND, f"{name} {verb}")


def _outside(name: str, subscript: int, size: int) -> BasicError:
    return BasicError(Code.SUBSCRIPT_WRONG, f"{name}: {subscript} is outside 1 to {size}")


def _checked(context: Context, name: str, subscript: Number, size: int) -> int:
    """A subscript as an index from 0."""
    if type(subscript) is int and 0 < subscript <= size:
        return subscript - 1
    whole = word(context, subscript)
    if not 0 < whole <= size:
        raise _outside(name, whole, size)
    return whole - 1


def _miscounted(name: str, wanted: int) -> BasicError:
    return BasicError(Code.SUBSCRIPT_WRONG, f"{name} takes {wanted} subscript{'s' * (wanted > 1)}")


class Variable(NumberExpression):
    changes = Changes.NOTHING

    def __init__(self, name: str) -> None:
        self.name = name

    def evaluate(self, context: Context) -> Number:
        try:
            return context.numbers[self.name]
        except KeyError:
            raise not_found(self.name) from None

    def locate(self, context: Context) -> Destination:
        return self

    def store(self, context: Context, value: Value) -> None:
        assert not isinstance(value, bytes)
        context.assign_number(self.name, value)


class ScopedVariable(Variable):
    def evaluate(self, context: Context) -> Number:
        argument = context.arguments.get(self.name)
        if argument is None or isinstance(argument, bytes):
            return super().evaluate(context)
        return argument


class Element(NumberExpression):
    changes = Changes.NOTHING

    def __init__(self, letter: str, subscripts: list[NumberExpression]) -> None:
        self.name, self.subscripts = intern(letter + "()"), subscripts
        self.may_leak = any(subscript.may_leak for subscript in subscripts)

    def find(self, context: Context) -> tuple[Array, int]:
        variables = context.variables
        try:
            array = variables.arrays[self.name]
        except KeyError:
            raise not_found(self.name) from None
        context.clock.now += variables.search_costs[self.name]
        sizes = array.sizes
        index, dimension, dimensions = 0, 0, len(sizes)
        for expression in self.subscripts:
            if dimension == dimensions:
                raise _miscounted(self.name, dimensions)
            subscript, size = expression.evaluate(context), sizes[dimension]
            if type(subscript) is int and subscript > 0 and subscript <= size:
                index = index * size + subscript - 1
            else:
                index = index * size + _checked(context, self.name, subscript, size)
            dimension += 1
        if dimension < dimensions:
            raise _miscounted(self.name, dimensions)
        return array, index

    def evaluate(self, context: Context) -> Number:
        array, index = self.find(context)
        return array.cells[index]

    def locate(self, context: Context) -> Destination:
        return _ElementDestination(*self.find(context))


class Range(Node):
    """`first TO last`, either of which may be left out."""

    changes = Changes.NOTHING

    def __init__(self, first: NumberExpression | None, last: NumberExpression | None) -> None:
        self.first, self.last = first, last
        self.may_leak = any(bound and bound.may_leak for bound in (first, last))

    def within(self, context: Context, start: int, end: int) -> tuple[int, int]:
        """Narrow a stretch of text. A backwards slice is empty, even when it is out of range."""
        length = end - start
        first = 1 if self.first is None else word(context, self.first.evaluate(context))
        last = length if self.last is None else word(context, self.last.evaluate(context))
        if last < first:
            return start, start
        if not first or last > length:
            raise _outside("the slice", last if first else 0, length)
        return start + first - 1, start + last


class Index(Range):
    """One position, or with none the whole string."""

    def __init__(self, position: NumberExpression | None) -> None:
        super().__init__(position, None)

    def within(self, context: Context, start: int, end: int) -> tuple[int, int]:
        if self.first is None:
            return start, end
        start += _checked(context, "the slice", self.first.evaluate(context), end - start)
        return start, start + 1


class StringVariable(StringExpression):
    changes = Changes.NOTHING
    is_string = True

    def __init__(self, name: str) -> None:
        self.name = name

    def text(self, context: Context) -> Text:
        if context.arguments and isinstance(argument := context.arguments.get(self.name), bytes):
            return Text((), argument)
        variables = context.variables
        try:
            context.clock.now += variables.search_costs[self.name]
        except KeyError:
            raise not_found(self.name) from None
        return variables.strings[self.name]

    def span(self, context: Context) -> Span:
        text = self.text(context)
        if len(text.sizes) > 1:
            raise _miscounted(self.name, len(text.sizes) - 1)
        return text, 0, len(text.characters)

    def evaluate(self, context: Context) -> bytes:
        text = self.text(context)
        if text.sizes and len(text.sizes) > 1:
            raise _miscounted(self.name, len(text.sizes) - 1)
        return text.characters

    def locate(self, context: Context) -> Destination:
        text = context.variables.strings.get(self.name)
        return self if text is None or not text.sizes else _SpanDestination(self.span(context))

    def store(self, context: Context, value: Value) -> None:
        assert isinstance(value, bytes)
        old = context.variables.strings.get(self.name)
        if old is not None and old.sizes:  # the debugger can DIM it while INPUT waits
            context.variables.remove(self.name)
            old = None
        store_string(context, self.name, old, value)


class StringElement(StringVariable):
    def __init__(self, name: str, *parts: NumberExpression | Range) -> None:
        super().__init__(name)
        self.subscripts = [part for part in parts if not isinstance(part, Range)]
        (self.bounds,) = [part for part in parts if isinstance(part, Range)]
        is_one_index = isinstance(self.bounds, Index) and not self.subscripts
        self.only_index = self.bounds.first if is_one_index else None
        self.leading = [*self.subscripts, self.bounds.first]  # what may choose a row
        self.may_leak = any(part.may_leak for part in parts)

    def span(self, context: Context) -> Span:
        text = self.text(context)
        sizes = text.sizes
        if self.only_index is not None and len(sizes) == 2:  # a row of a table, the commonest case
            row = self.only_index.evaluate(context)
            rows, width = sizes
            if type(row) is not int or row < 1 or row > rows:
                row = _checked(context, self.name, row, rows) + 1
            context.clock.now += costs.ROW_OF_STRINGS
            end = row * width
            return text, end - width, end
        if len(sizes) > 1:
            return self._span_in_rows(context, sizes, text)
        if self.subscripts:
            word(context, self.subscripts[0].evaluate(context))
            raise BasicError(Code.NONSENSE, f"{self.name} has only one dimension")
        start, end = self.bounds.within(context, 0, len(text.characters))
        return text, start, end

    def evaluate(self, context: Context) -> bytes:
        text, start, end = self.span(context)
        return text.characters[start:end]

    def _span_in_rows(self, context: Context, sizes: tuple[int, ...], rows: Text) -> Span:
        wanted, given, row = len(sizes) - 1, len(self.subscripts), 0
        for size, expression in zip(sizes[:-1], self.leading):
            if not expression:
                raise BasicError(Code.NONSENSE, f"{self.name} needs the number of a row")
            row = row * size + _checked(context, self.name, expression.evaluate(context), size)
        start, end = row * sizes[-1], (row + 1) * sizes[-1]
        context.clock.now += costs.ROW_OF_STRINGS * wanted
        if given == wanted:
            start, end = self.bounds.within(context, start, end)
            return rows, start, end
        if given > wanted:
            word(context, self.subscripts[wanted].evaluate(context))
            raise BasicError(Code.NONSENSE, f"{self.name} has only {len(sizes)} dimensions")
        if given < wanted - 1 or not isinstance(self.bounds, Index):
            raise _miscounted(self.name, wanted)
        return rows, start, end

    def locate(self, context: Context) -> Destination:
        return _SpanDestination(self.span(context))


class SlicedTarget(StringVariable):
    def __init__(self, whole: StringVariable, bounds: Range) -> None:
        super().__init__(whole.name)
        self.whole, self.bounds = whole, bounds

    def span(self, context: Context) -> Span:
        text, start, end = self.whole.span(context)
        return text, *self.bounds.within(context, start, end)

    def locate(self, context: Context) -> Destination:
        return _SpanDestination(self.span(context))


# The ROM finds where a value goes before it works the value out, so a target first gives that.


class _ElementDestination:
    def __init__(self, array: Array, index: int) -> None:
        self.array, self.index = array, index

    def store(self, context: Context, value: Value) -> None:
        assert not isinstance(value, bytes)
        self.array.store(self.index, value)


class _SpanDestination:
    def __init__(self, span: Span) -> None:
        self.span = span

    def store(self, context: Context, value: Value) -> None:
        assert isinstance(value, bytes)
        text, _, end = self.span
        if end <= len(text.characters):  # the debugger can shorten it while INPUT waits
            store_in_span(context, self.span, value)


def store_string(context: Context, name: str, old: Text | None, value: bytes) -> None:
    free_memory = context.free_memory
    byte_cost, workspace = free_memory.byte_cost(), free_memory.workspace()
    length = len(value)
    if workspace or old is None or length > len(old.characters) or length > _SHORT:
        free_memory.require(length + 3)  # the new string is made before the old one goes
    # The workspace lies above the variables, so it moves up and then down again.
    moving = 2 * byte_cost * workspace
    context.clock.now += moving + context.variables.set_string(name, old, value, byte_cost)


def store_in_span(context: Context, span: Span, value: bytes) -> None:
    """The value is padded or cut to fit."""
    text, start, end = span
    length = end - start
    if length > _SHORT:  # the ROM makes a copy first
        context.free_memory.require(length)
    context.clock.now += costs.SLICE_STORED + costs.SLICE_BYTE_STORED * length
    if len(value) != length:
        value = value[:length].ljust(length)
    text.characters = b"".join((text.characters[:start], value, text.characters[end:]))


Destination = Variable | StringVariable | _ElementDestination | _SpanDestination
Target = Variable | Element | StringVariable
