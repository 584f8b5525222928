"""Numeric operators. Small integers take a short way, as they do in the ROM."""

from typing import Final

from zxbas.interpreter import costs
from zxbas.interpreter.nodes.base import Literal, Unary
from zxbas.interpreter.nodes.calculator_stack_bugs import stacked
from zxbas.interpreter.nodes.variables import Variable, not_found
from zxbas.interpreter.numbers.arithmetic import add_full, divide, multiply_full, negate
from zxbas.interpreter.numbers.five_byte import MALFORMED, Number
from zxbas.interpreter.numbers.functions import power
from zxbas.interpreter.runtime.context import Context
from zxbas.interpreter.runtime.expression import NumberExpression
from zxbas.interpreter.runtime.node import Changes

# Adding this and taking it away rounds to 1/256. A number that it leaves alone, such as 7/2, is
# so short that sums and quotients with small integers need no rounding.
_SHORT: Final = 1.5 * 2.0**44
# The same to 1/65536, as RND gives. Its product with an integer needs none if that is below 65536.
_AS_RND: Final = 1.5 * 2.0**36


class Operator(NumberExpression):
    changes = Changes.NOTHING

    left: NumberExpression
    right: NumberExpression

    def __init__(self, left: NumberExpression, right: NumberExpression) -> None:
        self.left, self.right = stacked(left, right)
        self.may_leak = left.may_leak or right.may_leak


def exceeds(context: Context, a: Number, b: Number) -> bool:
    """The ROM compares by subtracting, so the order of the operands can change the answer."""
    context.clock.now += costs.FULL_ADD
    x, y = a + 0.0, b + 0.0
    product = x * y
    if product > 1e-40 and product < 1e60 and (x - y) * (x - y) > 1e-12 * product:
        return x > y  # too far apart for rounding to matter
    return add_full(a, -b) > 0


def _overflow(context: Context, total: int) -> Number:
    if total == -65536:
        return MALFORMED
    context.clock.now += costs.FULL_ADD
    return float(total)


class Binary(Operator):
    """A sum, product, quotient or comparison."""

    def __init__(self, left: NumberExpression, symbol: str, right: NumberExpression) -> None:
        super().__init__(left, right)
        self.adds, self.negates = symbol in ("+", "-"), symbol == "-"
        self.multiplies, self.compares = symbol == "*", symbol[0] in "<=>"
        self.if_less, self.if_same, self.if_more = [int(sign in symbol) for sign in "<=>"]
        # Most operands are variables or literals, and taking them in place saves a call each.
        self.left_name = self.left.name if type(self.left) is Variable else None
        self.right_name = self.right.name if type(self.right) is Variable else None
        self.constant = self.right.value if isinstance(self.right, Literal) else None
        if self.negates and self.constant is not None:
            self.negates, self.constant = False, -self.constant

    def evaluate(self, context: Context) -> Number:
        try:
            if self.left_name is None:
                a = self.left.evaluate(context)
            else:
                a = context.numbers[self.left_name]
            b = self.constant
            if b is None:
                if self.right_name is None:
                    b = self.right.evaluate(context)
                else:
                    b = context.numbers[self.right_name]
                if self.negates:
                    b = -b
        except KeyError as error:
            if error.args[0] not in (self.left_name, self.right_name):
                raise
            raise not_found(error.args[0]) from None

        if self.adds:
            result = a + b
            if type(result) is int:
                return result if result < 65536 and result > -65536 else _overflow(context, result)
            context.clock.now += costs.FULL_ADD
            if type(b) is int and a + _SHORT - _SHORT == a and a * a < 1e13:
                return result if result else 0
            return add_full(a, b)

        if self.compares:
            if type(a) is int and type(b) is int:
                return self.if_less if a < b else self.if_more if a > b else self.if_same
            return self._compare_in_full(context, a, b)

        if self.multiplies:
            result = a * b
            if type(result) is int and result < 65536 and result > -65536:
                return result
            if not result:
                return 0
            context.clock.now += costs.FULL_MULTIPLY
            if type(b) is int and a + _AS_RND - _AS_RND == a and result * result < 4e9:
                return result + 0.0
            return multiply_full(a, b)

        result = a / b if type(a) is int and type(b) is int and b else 0
        if not result or result + _SHORT - _SHORT != result:
            result = divide(a, b)
        if result:
            context.clock.now += costs.DIVIDE
        return result

    def _compare_in_full(self, context: Context, a: Number, b: Number) -> int:
        if self.if_less == self.if_more:  # = and <>
            context.clock.now += costs.FULL_ADD
            return self.if_more if add_full(a, -b) else self.if_same
        if self.if_less == self.if_same:  # > and <=
            return self.if_more if exceeds(context, a, b) else self.if_same
        return self.if_less if exceeds(context, b, a) else self.if_same


class ToPower(Operator):
    def evaluate(self, context: Context) -> Number:
        base, exponent = self.left.evaluate(context), self.right.evaluate(context)
        if base:
            context.clock.now += costs.POWER
        return power(base, exponent)


class And(Operator):
    def evaluate(self, context: Context) -> Number:
        a = self.left.evaluate(context)
        return a if self.right.evaluate(context) else 0


class Or(Operator):
    def evaluate(self, context: Context) -> Number:
        a = self.left.evaluate(context)
        return 1 if self.right.evaluate(context) else a


class Not(Unary[Number, Number]):
    changes = Changes.NOTHING

    def evaluate(self, context: Context) -> Number:
        return 0 if self.operand.evaluate(context) else 1


class Negate(Unary[Number, Number]):
    changes = Changes.NOTHING

    def evaluate(self, context: Context) -> Number:
        return negate(self.operand.evaluate(context))
