"""PRINT on the upper screen, with the position kept in hand from one item to the next.

This halves the time of the statement on which real programs spend most. It stops at whatever would
wrap or scroll, and leaves the rest to the items themselves. Only the inner loop takes it, and
tests/interpreter/test_shortcuts.py holds the two together.
"""

from typing import Final

from zxbas.display.screen.layout import COLUMNS, ROWS
from zxbas.interpreter import costs
from zxbas.interpreter.channels.glyphs import as_run
from zxbas.interpreter.channels.streams import SCREEN_STREAM
from zxbas.interpreter.channels.text_screen import LEFT_EDGE, LOWER_LINES, TOP_LINE
from zxbas.interpreter.hardware.waiting import Task
from zxbas.interpreter.nodes.arguments import coordinate
from zxbas.interpreter.nodes.print_items import (
    At,
    Colour,
    Item,
    NewLine,
    PrintedNumber,
    PrintedString,
)
from zxbas.interpreter.nodes.printing import send_all, send_rest
from zxbas.interpreter.nodes.strings import digits_of
from zxbas.interpreter.runtime.context import Context
from zxbas.interpreter.runtime.steps import Statement
from zxbas.interpreter.state.system_variables import S_POSN

_LINE: Final = S_POSN + 1
_UPPER_ROWS: Final = ROWS - LOWER_LINES
# By the line. Taking the column from one of these gives the cell.
_CELLS: Final = [COLUMNS * (TOP_LINE - line) + LEFT_EDGE for line in range(TOP_LINE + 1)]


class _Piece:
    """An item, sorted by its kind. CPython is quickest where it always meets the same class."""

    def __init__(self, item: Item, index: int) -> None:
        self.index = index
        self.at = item if isinstance(item, At) else None
        self.colour = item if isinstance(item, Colour) else None
        self.number = item.number if isinstance(item, PrintedNumber) else None
        self.string = item.text if isinstance(item, PrintedString) else None
        self.ends_line = isinstance(item, NewLine)
        constant = item.constant if isinstance(item, PrintedString) else None
        self.run = as_run(constant) if constant and len(constant) <= COLUMNS else None


class QuickPrint(Statement):
    """For items that cannot PEEK, since the position in memory is out of date meanwhile."""

    def __init__(self, items: list[Item]) -> None:
        self.items = items
        self.pieces = [_Piece(item, index) for index, item in enumerate(items)]

    def execute(self, context: Context) -> Task | None:
        console, memory = context.console, context.memory
        if not console.start_printing(SCREEN_STREAM):
            return send_all(context, self.items)
        line, column, text = memory[_LINE], memory[S_POSN], b""
        try:
            for piece in self.pieces:
                run = piece.run
                if run is None:
                    if piece.at is not None:
                        row = piece.at.row.evaluate(context)
                        across = piece.at.column.evaluate(context)
                        if type(row) is not int or type(across) is not int or row | across < 0:
                            row, across = coordinate(context, row), coordinate(context, across)
                        if row >= _UPPER_ROWS or across >= COLUMNS:  # which gives a report
                            console.at(coordinate(context, row), coordinate(context, across))
                        context.clock.now += costs.POSITION_CODE
                        line, column = TOP_LINE - row, LEFT_EDGE - across
                        continue
                    if piece.ends_line and line > LOWER_LINES:
                        context.clock.now += costs.NEW_LINE
                        line, column = line - 1, LEFT_EDGE
                        continue
                    if piece.colour is not None:
                        piece.colour.send(context)
                        continue
                    if piece.string is not None:
                        text = piece.string.evaluate(context)
                    elif piece.number is not None:
                        text = digits_of(context, piece.number.evaluate(context))
                    else:
                        stopped_at, text = piece.index, b""
                        break
                    if not text:
                        continue
                    run = as_run(text) if len(text) <= COLUMNS else None
                if run is None or run.count >= column or line <= LOWER_LINES:
                    stopped_at, text = piece.index + 1, text if run is None else run.text
                    break
                console.screen.put(_CELLS[line] - column, run)
                column -= run.count
            else:
                return None
        finally:
            console.screen.move_in_upper(line, column)
        console.write(text)
        return send_rest(context, self.items[stopped_at:])
