"""Operators and built-in functions that give or compare strings."""

from math import log10
from typing import Final

from zxbas.interpreter import costs
from zxbas.interpreter.hardware import keyboard
from zxbas.interpreter.nodes.arguments import byte, coordinate
from zxbas.interpreter.nodes.base import StringLiteral, Unary
from zxbas.interpreter.nodes.calculator_stack_bugs import leave_stray, stacked
from zxbas.interpreter.nodes.variables import Range
from zxbas.interpreter.numbers.decimal import to_text
from zxbas.interpreter.numbers.five_byte import Number
from zxbas.interpreter.reports import BasicError, Code
from zxbas.interpreter.runtime.context import Context
from zxbas.interpreter.runtime.expression import NumberExpression, StringExpression
from zxbas.interpreter.runtime.node import Changes
from zxbas.interpreter.state.system_variables import with_caps_lock

_CHARACTERS: Final = [bytes([code]) for code in range(256)]


def digits_of(context: Context, number: Number) -> bytes:
    """What PRINT and STR$ make of a number, at what it costs the ROM."""
    if type(number) is int and number >= 0:
        if number:
            large = costs.LARGE_NUMBER_TO_DIGITS if number > 255 else 0
            context.clock.now += costs.NUMBER_TO_DIGITS + large
        return b"%d" % number
    if number:
        context.clock.now += costs.NUMBER_TO_DIGITS
        size = abs(number)
        if not 1 <= size < 1 << 27:
            # These are first scaled by a power of ten, which takes a step for each of its bits.
            power = max(int(abs(log10(size))) - (7 if size > 1 else 0), 0)
            context.clock.now += (
                costs.FRACTION_TO_DIGITS if size < 1 else costs.HUGE_NUMBER_TO_DIGITS
            )
            context.clock.now += costs.SCALING_STEP * (power.bit_length() + power.bit_count())
        elif type(number) is float:
            context.clock.now += costs.FULL_FORM_TO_DIGITS
        if size > 255:
            context.clock.now += costs.LARGE_NUMBER_TO_DIGITS
    return to_text(number).encode()


def _alike_at_start(a: bytes, b: bytes) -> int:
    length = min(len(a), len(b))
    unlike = int.from_bytes(a[:length]) ^ int.from_bytes(b[:length])
    return length - (unlike.bit_length() + 7) // 8


class StringComparison(NumberExpression):
    changes = Changes.NOTHING

    def __init__(self, left: StringExpression, relation: str, right: StringExpression) -> None:
        self.left, self.right = stacked(left, right)
        self.if_less, self.if_same, self.if_more = [int(sign in relation) for sign in "<=>"]
        self.constant = self.right.value if isinstance(self.right, StringLiteral) else None
        self.may_leak = left.may_leak or right.may_leak

    def evaluate(self, context: Context) -> Number:
        a: bytes = self.left.evaluate(context)
        b: bytes = self.right.evaluate(context) if self.constant is None else self.constant
        if a == b:
            context.clock.now += costs.CHARACTER_COMPARED * len(a)
            return self.if_same
        if a and b and a[0] == b[0]:
            context.clock.now += costs.CHARACTER_COMPARED * _alike_at_start(a, b)
        return self.if_less if a < b else self.if_more


class Join(StringExpression):
    changes = Changes.NOTHING
    is_string = True

    def __init__(self, left: StringExpression, right: StringExpression) -> None:
        self.left, self.right = stacked(left, right)
        self.may_leak = left.may_leak or right.may_leak

    def evaluate(self, context: Context) -> bytes:
        text: bytes = self.left.evaluate(context) + self.right.evaluate(context)
        context.free_memory.reserve(len(text))
        context.clock.now += costs.JOIN + context.free_memory.byte_cost() * len(text)
        return text


class StringAnd(StringExpression):
    changes = Changes.NOTHING
    is_string = True

    def __init__(self, text: StringExpression, condition: NumberExpression) -> None:
        self.text, self.condition = stacked(text, condition)
        self.may_leak = text.may_leak or condition.may_leak

    def evaluate(self, context: Context) -> bytes:
        text: bytes = self.text.evaluate(context)
        return text if self.condition.evaluate(context) else b""


class Slice(StringExpression):
    changes = Changes.NOTHING
    is_string = True

    def __init__(self, text: StringExpression, bounds: Range) -> None:
        self.text, self.bounds = text, bounds
        self.may_leak = text.may_leak or bounds.may_leak

    def evaluate(self, context: Context) -> bytes:
        text = self.text.evaluate(context)
        start, end = self.bounds.within(context, 0, len(text))
        return text[start:end]


class Str(Unary[Number, bytes]):
    is_string = True
    may_leak = True

    def evaluate(self, context: Context) -> bytes:
        number = self.operand.evaluate(context)
        text = digits_of(context, number)
        if number and abs(number) < 1:
            leave_stray(context, 0)
        context.clock.now += costs.STR_CHARACTER * len(text)
        # The ROM prints the digits to a channel of its own. Going back drops temporary colours.
        context.console.reselect()
        return text


class Chr(Unary[Number, bytes]):
    changes = Changes.NOTHING
    is_string = True

    def evaluate(self, context: Context) -> bytes:
        return _CHARACTERS[byte(context, self.operand.evaluate(context))]


class Screen(StringExpression):
    changes = Changes.NOTHING
    is_string = True
    may_leak = True

    def __init__(self, row: NumberExpression, column: NumberExpression) -> None:
        self.row, self.column = stacked(row, column)

    def evaluate(self, context: Context) -> bytes:
        row, column = self.row.evaluate(context), self.column.evaluate(context)
        text = context.plotter.character(coordinate(context, row), coordinate(context, column))
        leave_stray(context, text)
        return text


class Inkey(StringExpression):
    changes = Changes.NOTHING
    is_string = True

    def evaluate(self, context: Context) -> bytes:
        down = context.keys.poll()
        code = keyboard.code_of(down) if down else None
        return b"" if code is None else _CHARACTERS[with_caps_lock(code, context.memory)]


class StreamInkey(Unary[Number, bytes]):
    is_string = True

    def evaluate(self, context: Context) -> bytes:
        stream = byte(context, self.operand.evaluate(context))
        if stream > 15:
            raise BasicError(Code.INTEGER_OUT_OF_RANGE, f"stream {stream} is outside 0 to 15")
        console = context.console
        if console.letter_of(console.channel_of(stream)) != "K":
            raise BasicError(Code.INVALID_DEVICE, f"stream {stream} has no keyboard")
        console.reselect()
        # Opening the keyboard's channel forgets the last key, so the ROM all but never sees one.
        return b""
