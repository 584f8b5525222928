"""Statements that print, list, clear the screen, or set its colours and streams."""

from itertools import chain, repeat
from typing import Final

from zxbas.interpreter.channels import streams
from zxbas.interpreter.channels.streams import PRINTER_STREAM, SCREEN_STREAM
from zxbas.interpreter.graphics.timed_drawing import TimedDrawing
from zxbas.interpreter.hardware.clock import FRAME
from zxbas.interpreter.hardware.waiting import Task
from zxbas.interpreter.nodes.arguments import byte, word
from zxbas.interpreter.nodes.print_items import (
    Colour,
    Item,
    NewLine,
    Semicolon,
    Separator,
    stream_number,
)
from zxbas.interpreter.runtime.context import Context
from zxbas.interpreter.runtime.expression import NumberExpression, StringExpression
from zxbas.interpreter.runtime.node import Changes, Node
from zxbas.interpreter.runtime.steps import Statement
from zxbas.interpreter.state.colours import set_border
from zxbas.interpreter.syntax.static_cost import costs_after_items

LONG_PRINT: Final = FRAME  # from this cost, a viewer sees each item in its turn


def send_all(context: Context, items: list[Item]) -> Task | None:
    """Most printing never waits, so a task is only made for what is left when it must."""
    console = context.console
    for item in items:
        item.send(context)
        if console.held is not None:
            return _send_after_scrolling(context, items[items.index(item) + 1 :])
    return None


def send_rest(context: Context, items: list[Item]) -> Task | None:
    """`send_all`, after something that may have to wait for scroll? already."""
    is_held = context.console.held is not None
    return _send_after_scrolling(context, items) if is_held else send_all(context, items)


def _send_after_scrolling(context: Context, items: list[Item]) -> Task:
    yield from context.dialogue.ask_to_scroll()
    for item in items:
        item.send(context)
        yield from context.dialogue.ask_to_scroll()


class _TimedItem(Item):
    """A statement's text is paid for as it starts, but a viewer sees each item in its turn."""

    def __init__(self, item: Item, drawing: TimedDrawing, paid_ahead: int) -> None:
        self.item, self.drawing, self.paid_ahead = item, drawing, paid_ahead

    def send(self, context: Context) -> None:
        self.drawing.paid_ahead = self.paid_ahead
        try:
            self.item.send(context)
        finally:
            self.drawing.paid_ahead = 0


def _timed(context: Context, items: list[Item]) -> list[Item]:
    drawing, step = context.display_file.observer, context.current
    if not isinstance(drawing, TimedDrawing) or step.built.static_cost.t_states < LONG_PRINT:
        return items
    costs = chain(costs_after_items(step.text), repeat(0))
    return [_TimedItem(item, drawing, cost) for item, cost in zip(items, costs)]


class Print(Statement):
    changes = Changes.SCREEN
    stream = SCREEN_STREAM

    def __init__(self, items: list[Item] | None) -> None:
        self.items = [item for item in items or [] if not isinstance(item, Semicolon)]
        if not items or not isinstance(items[-1], Separator):
            self.items.append(NewLine())

    def execute(self, context: Context) -> Task | None:
        context.console.start_printing(self.stream)
        items = _timed(context, self.items) if context.display_file.observer else self.items
        return send_all(context, items)


class Lprint(Print):
    stream = PRINTER_STREAM


class ListRange(Node):
    def __init__(
        self, stream: NumberExpression | None, line: NumberExpression | None = None
    ) -> None:
        self.stream, self.line = stream, line


class ListFrom(ListRange):
    def __init__(self, line: NumberExpression) -> None:
        super().__init__(None, line)


class List(Statement):
    stream = SCREEN_STREAM

    def __init__(self, where: ListRange) -> None:
        self.where = where

    def execute(self, context: Context) -> Task:
        context.lister.open(self.stream)
        if self.where.stream:
            context.console.open_stream(stream_number(context, self.where.stream))
        first = word(context, self.where.line.evaluate(context)) if self.where.line else 0
        return context.lister.list_from(first & 0x3FFF)


class Llist(List):
    stream = PRINTER_STREAM


class Cls(Statement):
    changes = Changes.SCREEN

    def execute(self, context: Context) -> None:
        context.console.clear()


class Copy(Statement):
    def execute(self, context: Context) -> None:
        context.console.printer.copy_screen()
        context.console.forget()


class Border(Statement):
    changes = Changes.NOTHING

    def __init__(self, colour: NumberExpression) -> None:
        self.colour = colour

    def execute(self, context: Context) -> None:
        colour = byte(context, self.colour.evaluate(context))
        set_border(context.memory, colour)
        context.ula.set_border(colour, context.clock.now)


class PermanentColour(Statement):
    changes = Changes.SCREEN

    def __init__(self, colour: Colour) -> None:
        self.colour = colour

    def execute(self, context: Context) -> None:
        context.colours.start_from_upper_screen()
        self.colour.send(context)
        context.colours.make_permanent()


class Open(Statement):
    def __init__(self, stream: NumberExpression, channel: StringExpression) -> None:
        self.stream, self.channel = stream, channel

    def execute(self, context: Context) -> None:
        stream = stream_number(context, self.stream)
        streams.attach(context.memory, stream, self.channel.evaluate(context))
        context.console.forget()


class Close(Statement):
    def __init__(self, stream: NumberExpression) -> None:
        self.stream = stream

    def execute(self, context: Context) -> None:
        streams.detach(context.memory, stream_number(context, self.stream))
        context.console.forget()
