"""The loop for statements that nobody watches. It works out the cost of each when it first runs.

It has a shortcut, which saves the call to the commonest statements and so a tenth of the time in
plain Python. The nodes say what those statements mean, and take every case but the simplest.
tests/interpreter/test_shortcuts.py holds the two together.
"""

from collections.abc import Callable

from zxbas.interpreter.hardware.waiting import Task
from zxbas.interpreter.nodes.assignment import LetNumber
from zxbas.interpreter.nodes.flow import GoTo, If, Next
from zxbas.interpreter.runtime.context import Context
from zxbas.interpreter.runtime.steps import COMMAND_LINE, UNKNOWN_COST, Landing, Step


def price(context: Context, step: Step) -> int:
    """What a statement costs before it starts. That is remembered once all its numbers exist."""
    cost, search_costs = step.reading_cost, context.variables.search_costs
    step.expression = step.variable = step.landing = None
    for name in step.static_cost.numbers:
        if name not in search_costs:
            return step.reading_cost + context.variables.cost_of_finding(step.static_cost.numbers)
        cost += search_costs[name]
    context.routes.remember_cost(step, cost)
    node = step.node
    if type(node) is LetNumber:
        step.expression, step.variable = node.value, node.name
    elif type(node) is If:
        step.expression = node.condition
    elif type(node) is GoTo and node.known_target:
        step.landing = context.routes.land(node.known_target)
    elif type(node) is Next:
        body = context.loops[node.name][2] if node.name in context.loops else 0
        is_in_program = 0 < body < COMMAND_LINE << 8  # a direct command does not last
        step.variable = node.name
        step.landing = context.routes.land(body) if is_in_program else None
    return cost


def run_steps(
    context: Context, deadline: int, limit: int, admits: Callable[[Step], bool]
) -> Task | None:
    """Returns the rest of a statement that has to wait. One with no cost yet must be admitted."""
    clock, numbers, loops = context.clock, context.numbers, context.loops
    checkpoint, started = context.checkpoint, clock.now
    horizon = min(deadline, started + UNKNOWN_COST)
    try:
        for count in range(clock.statements + 1, limit + 1):
            step = context.next
            started = clock.now
            now = started + step.cost
            if now >= horizon:
                if started >= horizon:
                    break
                if step.cost == UNKNOWN_COST:
                    if not admits(step):
                        break
                    now = started + price(context, step)
            clock.statements = count
            context.current = step

            landing = step.landing
            if landing is None:
                if step.changes:
                    checkpoint.take(step)
            elif (name := step.variable) is not None:  # NEXT, while it counts in integers
                last, stride, body = loops[name]
                value = numbers[name] + stride
                if (
                    type(value) is int
                    and type(last) is int
                    and (value <= last if stride >= 0 else value >= last)
                    and body == landing.place
                ):
                    numbers[name] = value
                else:
                    landing = None

            if landing is None:
                clock.now = now
                context.next = step.following
                if step.expression is not None:  # LET or IF
                    if step.variable is not None:
                        numbers[step.variable] = step.expression.evaluate(context)
                    elif not step.expression.evaluate(context):
                        context.next = step.next_line
                    continue
                outcome = step.shortcut.execute(context)
                if outcome is None:
                    continue
                if not isinstance(outcome, Landing):
                    return outcome
                landing, now = outcome, clock.now
            context.next = landing.step
            context.last_jump = landing.place
            clock.now = now + landing.cost
    finally:
        context.started = started
    return None
