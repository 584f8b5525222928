"""Statements that decide what runs next."""

from typing import Final

from zxbas.interpreter import costs
from zxbas.interpreter.hardware.memory import read_word
from zxbas.interpreter.nodes.arguments import word
from zxbas.interpreter.nodes.base import Literal
from zxbas.interpreter.nodes.calculator_stack_bugs import stacked
from zxbas.interpreter.nodes.operators import exceeds
from zxbas.interpreter.nodes.variables import not_found
from zxbas.interpreter.numbers.arithmetic import add
from zxbas.interpreter.numbers.five_byte import Number
from zxbas.interpreter.reports import BasicError, Code, NeedsRomError
from zxbas.interpreter.runtime.context import Context
from zxbas.interpreter.runtime.expression import NumberExpression
from zxbas.interpreter.runtime.node import Changes
from zxbas.interpreter.runtime.steps import Landing, Statement
from zxbas.interpreter.state.go_sub_stack import END_MARKER
from zxbas.interpreter.state.system_variables import OLDPPC, OSPPC

_LINE_LIMIT: Final = 0xF000
_SPARE_FOR_GO_SUB: Final = 13  # the ROM takes 3 and asks for 20, with 10 fewer than usual stacked
_SHALLOW: Final = 12  # this many GO SUBs take less room than is always spare


def line_target(context: Context, number: Number) -> int:
    line = word(context, number)
    if line >= _LINE_LIMIT:
        raise BasicError(Code.INTEGER_OUT_OF_RANGE, f"line {line} is outside 0 to 61439")
    return line << 8


class GoTo(Statement):
    changes = Changes.NOTHING

    def __init__(self, line: NumberExpression) -> None:
        self.line = line
        number = line.value if isinstance(line, Literal) else 0
        self.known_target = number << 8 if type(number) is int and 0 < number < _LINE_LIMIT else 0

    def execute(self, context: Context) -> Landing:
        # A missing line is no error: the Spectrum goes on from the next one that exists.
        target = self.known_target or line_target(context, self.line.evaluate(context))
        return context.routes.land(target)


class GoSub(GoTo):
    def execute(self, context: Context) -> Landing:
        target = self.known_target or line_target(context, self.line.evaluate(context))
        returns = context.stack.returns
        if len(returns) >= _SHALLOW:
            context.free_memory.require(_SPARE_FOR_GO_SUB)
        returns.append(context.current.place + 1)
        return context.landings.get(target) or context.routes.land(target)


class Return(Statement):
    changes = Changes.NOTHING

    def execute(self, context: Context) -> Landing:
        returns = context.stack.returns
        if not returns:
            if context.memory[context.stack.top] != END_MARKER:
                raise NeedsRomError("RETURN finds the stack's end marker overwritten")
            raise BasicError(Code.RETURN_WITHOUT_GO_SUB)
        target = returns.pop()
        return context.landings.get(target) or context.routes.land(target)


class Continue(Statement):
    changes = Changes.NOTHING

    def execute(self, context: Context) -> Landing:
        return context.routes.land(read_word(context.memory, OLDPPC) << 8 | context.memory[OSPPC])


class If(Statement):
    changes = Changes.NOTHING
    may_end_line = True

    def __init__(self, condition: NumberExpression) -> None:
        self.condition = condition

    def execute(self, context: Context) -> None:
        if not self.condition.evaluate(context):
            context.next = context.current.next_line


class Rem(Statement):
    changes = Changes.NOTHING
    may_end_line = True

    def execute(self, context: Context) -> None:
        context.next = context.current.next_line


class PassedOver(Statement):
    def execute(self, context: Context) -> None:
        """READ and FN look for their DATA and DEF FN when they need them."""


class Stop(Statement):
    changes = Changes.NOTHING

    def execute(self, context: Context) -> None:
        raise BasicError(Code.STOP_STATEMENT)


def _past_limit(context: Context, value: Number, limit: Number, step: Number) -> bool:
    if type(value) is int and type(limit) is int:
        return value < limit if step < 0 else value > limit
    return exceeds(context, limit, value) if step < 0 else exceeds(context, value, limit)


class For(Statement):
    changes = Changes.NOTHING

    def __init__(
        self,
        name: str,
        first: NumberExpression,
        limit: NumberExpression,
        step: NumberExpression | None,
    ) -> None:
        self.name = name
        self.first, self.limit, self.step = stacked(first, limit, step or Literal(1))

    def execute(self, context: Context) -> Landing | None:
        name, first = self.name, self.first.evaluate(context)
        limit, step = self.limit.evaluate(context), self.step.evaluate(context)
        loop = limit, step, context.current.place + 1
        if name in context.loops:
            context.numbers[name], context.loops[name] = first, loop
        else:
            context.free_memory.require(13 if name in context.numbers else 19)
            context.assign_number(name, first)
            context.variables.set_loop(name, loop)
        if not _past_limit(context, first, limit, step):
            return None
        place, cost = context.searches.after_next(context.current, name)
        context.pay_for_search(cost)
        return context.routes.land(place)


class Next(Statement):
    changes = Changes.NOTHING

    def __init__(self, name: str) -> None:
        self.name = name

    def execute(self, context: Context) -> Landing | None:
        name = self.name
        numbers = context.numbers
        try:
            limit, step, body = context.loops[name]
        except KeyError:
            no_loop = BasicError(Code.NEXT_WITHOUT_FOR, f"{name} was not set by FOR")
            raise no_loop if name in numbers else not_found(name) from None
        value = add(numbers[name], step)
        if type(value) is not int or type(step) is not int:
            context.clock.now += costs.FULL_ADD
        numbers[name] = value
        return None if _past_limit(context, value, limit, step) else context.routes.land(body)
