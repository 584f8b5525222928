"""The items of PRINT and of INPUT's prompt. Each sends codes to the current channel."""

from abc import abstractmethod

from zxbas.interpreter.nodes.arguments import byte, coordinate, word
from zxbas.interpreter.nodes.base import Literal, StringLiteral
from zxbas.interpreter.nodes.calculator_stack_bugs import stacked
from zxbas.interpreter.nodes.strings import digits_of
from zxbas.interpreter.reports import BasicError, Code
from zxbas.interpreter.runtime.context import Context
from zxbas.interpreter.runtime.expression import NumberExpression, StringExpression
from zxbas.interpreter.runtime.node import Changes, Node
from zxbas.interpreter.state import control_codes
from zxbas.interpreter.syntax.tokens import TOKENS


class Item(Node):
    changes = Changes.SCREEN

    @abstractmethod
    def send(self, context: Context) -> None: ...


class Separator(Item):
    pass


class Semicolon(Separator):
    def send(self, context: Context) -> None:
        """Leaves the position alone."""


class Comma(Separator):
    def send(self, context: Context) -> None:
        context.console.write(bytes([control_codes.COMMA]))


class NewLine(Separator):
    def send(self, context: Context) -> None:
        context.console.new_line()


class PrintedString(Item):
    def __init__(self, text: StringExpression) -> None:
        self.text = text
        self.constant = text.value if isinstance(text, StringLiteral) else None

    def send(self, context: Context) -> None:
        context.console.write(self.constant or self.text.evaluate(context))


class PrintedNumber(Item):
    def __init__(self, number: NumberExpression) -> None:
        self.number = number

    def send(self, context: Context) -> None:
        context.console.write(digits_of(context, self.number.evaluate(context)))


class At(Item):
    def __init__(self, row: NumberExpression, column: NumberExpression) -> None:
        self.row, self.column = stacked(row, column)

    def send(self, context: Context) -> None:
        row, column = self.row.evaluate(context), self.column.evaluate(context)
        if type(row) is int and type(column) is int and 0 <= row | column < 256:
            context.console.at(row, column)
        else:
            context.console.at(coordinate(context, row), coordinate(context, column))


class Tab(Item):
    def __init__(self, column: NumberExpression) -> None:
        self.column = column

    def send(self, context: Context) -> None:
        context.console.tab(word(context, self.column.evaluate(context)))


class Colour(Item):
    def __init__(self, keyword: str, value: NumberExpression) -> None:
        self.code, self.value = control_codes.INK + TOKENS[keyword] - TOKENS["INK"], value
        number = value.value if isinstance(value, Literal) else None
        self.constant = number if type(number) is int and 0 <= number < 256 else None

    def send(self, context: Context) -> None:
        value = self.constant
        if value is None:
            value = byte(context, self.value.evaluate(context))
        context.console.set_colour(self.code, value)


class Stream(Item):
    def __init__(self, number: NumberExpression) -> None:
        self.number = number

    def send(self, context: Context) -> None:
        context.console.open_stream(stream_number(context, self.number))


def stream_number(context: Context, expression: NumberExpression) -> int:
    stream = byte(context, expression.evaluate(context))
    if stream > 15:
        raise BasicError(Code.INVALID_STREAM, f"stream {stream} is outside 0 to 15")
    return stream
