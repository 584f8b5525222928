"""PLOT, DRAW and CIRCLE."""

from abc import abstractmethod

from zxbas.interpreter.graphics import arcs
from zxbas.interpreter.nodes.arguments import coordinate, signed_byte
from zxbas.interpreter.nodes.calculator_stack_bugs import stacked
from zxbas.interpreter.nodes.print_items import Colour
from zxbas.interpreter.numbers.five_byte import Number
from zxbas.interpreter.runtime.context import Context
from zxbas.interpreter.runtime.expression import NumberExpression
from zxbas.interpreter.runtime.node import Changes
from zxbas.interpreter.runtime.steps import Statement


class Drawing(Statement):
    changes = Changes.NOTHING  # it draws last, and the ROM would set the colours afresh

    def __init__(self, tints: list[Colour], *operands: NumberExpression) -> None:
        self.tints = tints
        self.x, self.y, *self.third = stacked(*operands)

    def execute(self, context: Context) -> None:
        context.colours.start_drawing()
        for tint in self.tints:
            tint.send(context)
        self.draw(context, self.x.evaluate(context), self.y.evaluate(context))
        context.colours.reset_temporary()

    @abstractmethod
    def draw(self, context: Context, x: Number, y: Number) -> None: ...


class Plot(Drawing):
    def draw(self, context: Context, x: Number, y: Number) -> None:
        context.plotter.plot(coordinate(context, x), coordinate(context, y))


class Draw(Drawing):
    def draw(self, context: Context, x: Number, y: Number) -> None:
        context.plotter.line(signed_byte(context, x), signed_byte(context, y))


class DrawArc(Drawing):
    def draw(self, context: Context, x: Number, y: Number) -> None:
        arcs.arc(context.plotter, x, y, self.third[0].evaluate(context))


class Circle(Drawing):
    def draw(self, context: Context, x: Number, y: Number) -> None:
        arcs.circle(context.plotter, x, y, self.third[0].evaluate(context))
