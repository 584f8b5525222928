"""PRINT on the upper screen, with the position kept in hand from one item to the next.

This halves the time of the statement on which real programs spend most. It stops at whatever would
wrap or scroll, and leaves the rest to the items themselves. Only the inner loop takes it, and
tests/interpreter/test_shortcuts.py holds the two together.
"""

from typing import Final

from zxbas.display.screen.layout import COLUMNS, ROWS
from zxbas.interpreter import costs
from zxbas.interpreter.channels.glyphs import as_run
from zxbas.interpreter.channels.text_screen import LEFT_EDGE, LOWER_LINES, TOP_LINE, spaces_to
from zxbas.interpreter.hardware.waiting import Task
from zxbas.interpreter.nodes.arguments import byte, coordinate, word
from zxbas.interpreter.nodes.base import Literal
from zxbas.interpreter.nodes.print_items import (
    At,
    Colour,
    Item,
    NewLine,
    PrintedNumber,
    PrintedString,
    Tab,
)
from zxbas.interpreter.nodes.printing import LONG_PRINT, Print, send_rest
from zxbas.interpreter.nodes.strings import digits_of
from zxbas.interpreter.reports import NeedsRomError
from zxbas.interpreter.runtime.context import Context
from zxbas.interpreter.runtime.node import Changes
from zxbas.interpreter.runtime.steps import Statement
from zxbas.interpreter.state.system_variables import S_POSN

_LINE: Final = S_POSN + 1
_UPPER_ROWS: Final = ROWS - LOWER_LINES
# By the line. Taking the column from one of these gives the cell.
_CELLS: Final = [COLUMNS * (TOP_LINE - line) + LEFT_EDGE for line in range(TOP_LINE + 1)]


def _fixed_position(at: At) -> tuple[int, int]:
    """The line and column of an AT of two literals. Line 0 means that it must be worked out."""
    row, across = (n.value if isinstance(n, Literal) else -1 for n in (at.row, at.column))
    if (
        type(row) is int
        and type(across) is int
        and 0 <= row < _UPPER_ROWS
        and 0 <= across < COLUMNS
    ):
        return TOP_LINE - row, LEFT_EDGE - across
    return 0, 0


class _Piece:
    """An item, sorted by its kind. CPython is quickest where it always meets the same class."""

    def __init__(self, item: Item, index: int) -> None:
        self.index = index
        self.at = item if isinstance(item, At) else None
        self.line, self.column = _fixed_position(item) if isinstance(item, At) else (0, 0)
        self.colour = item if isinstance(item, Colour) else None
        self.number = item.number if isinstance(item, PrintedNumber) else None
        self.string = item.text if isinstance(item, PrintedString) else None
        self.tab = item.column if isinstance(item, Tab) else None
        self.is_new_line = isinstance(item, NewLine)
        constant = item.constant if isinstance(item, PrintedString) else None
        self.run = as_run(constant) if constant and len(constant) <= COLUMNS else None


class QuickPrint(Statement):
    """For items that cannot PEEK, since the position in memory is out of date meanwhile."""

    def __init__(self, node: Print, cost: int, expressions_change: bool) -> None:
        self.node, self.is_long = node, cost >= LONG_PRINT
        self.pieces = [_Piece(item, index) for index, item in enumerate(node.items)]
        items = node.items[:-1] if self.pieces and self.pieces[-1].is_new_line else node.items
        # The ROM would redo AT and colours alike. So one text after those has nothing to undo,
        # and its checkpoint can wait until the shortcut stops.
        only_sets = all(isinstance(item, At | Colour) for item in items[:-1])
        self.defers_checkpoint = only_sets and not expressions_change
        self.changes = Changes.NOTHING if self.defers_checkpoint else Changes.SCREEN

    def execute(self, context: Context) -> Task | None:
        console, colours, memory = context.console, context.colours, context.memory
        if self.is_long or not console.is_usual:
            is_timed = self.is_long and context.display_file.observer is not None
            if is_timed or not console.start_printing(self.node.stream):
                self._stop(context)
                return self.node.execute(context)
        elif colours.pen is not colours.permanent:
            colours.use(colours.permanent)
        line, column = memory[_LINE], memory[S_POSN]
        try:
            for piece in self.pieces:
                run = piece.run
                if run is None:
                    if piece.line:
                        context.clock.now += costs.POSITION_CODE
                        line, column = piece.line, piece.column
                        continue
                    if piece.is_new_line and line > LOWER_LINES:
                        context.clock.now += costs.NEW_LINE
                        line, column = line - 1, LEFT_EDGE
                        continue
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
                    if (colour := piece.colour) is not None:
                        value = colour.constant
                        if value is None:
                            value = byte(context, colour.value.evaluate(context))
                        context.clock.now += costs.CONTROL_CODE
                        colours.set_temporary(colour.code, value)
                        continue
                    if piece.string is not None:
                        text = piece.string.evaluate(context)
                    elif piece.number is not None:
                        text = digits_of(context, piece.number.evaluate(context))
                    elif piece.tab is not None:
                        text = spaces_to(word(context, piece.tab.evaluate(context)), column)
                        context.clock.now += costs.POSITION_CODE
                    else:
                        rest, text = piece.index, b""
                        break
                    if not text:
                        continue
                    if len(text) > COLUMNS or (run := as_run(text)) is None:
                        rest = piece.index + 1
                        break
                if run.count >= column or line <= LOWER_LINES:
                    rest, text = piece.index + 1, run.text
                    break
                console.screen.put(_CELLS[line] - column, run, colours.pen)
                column -= run.count
            else:
                return None
        except NeedsRomError:
            self._stop(context)
            raise
        finally:
            console.screen.move_in_upper(line, column)
        self._stop(context)
        if text:
            console.write(text)
        return send_rest(context, self.node.items[rest:])

    def _stop(self, context: Context) -> None:
        if self.defers_checkpoint:
            context.checkpoint.take(context.current)
