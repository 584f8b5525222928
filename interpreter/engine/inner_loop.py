"""The loop for statements that nobody watches. It works out the cost of each when it first runs.

It has a shortcut, which saves the call to the commonest statements and so a tenth of the time in
plain Python. The nodes say what those statements mean, and take every case but the simplest.
tests/interpreter/test_shortcuts.py holds the two together.
"""

from typing import Protocol

from zxbas.interpreter import costs
from zxbas.interpreter.hardware.waiting import Stop, Task
from zxbas.interpreter.nodes.assignment import LetNumber
from zxbas.interpreter.nodes.flow import GoTo, If, Next
from zxbas.interpreter.runtime.context import Context
from zxbas.interpreter.runtime.steps import COMMAND_LINE, UNKNOWN_COST, Landing, Step


class OuterLoop(Protocol):
    def admits(self, step: Step) -> bool: ...

    def resume(self, task: Task, deadline: int) -> Stop | None: ...


def price(context: Context, step: Step) -> int:
    """What a statement costs before it starts. That is remembered once all its numbers exist."""
    built, search_costs = step.built, context.variables.search_costs
    cost = reading = built.cost if step.index else built.cost + costs.LINE_STARTED
    step.expression = step.variable = step.landing = None
    for name in built.numbers:
        if name not in search_costs:
            return reading + context.variables.cost_of_finding(built.numbers)
        cost += search_costs[name]
    step.cost, node = cost, built.node
    context.routes.priced.add(step)
    if type(node) is LetNumber and built.is_final:
        step.expression, step.variable = node.value, node.name
    elif type(node) is If and built.is_final:
        step.expression = node.condition
    elif type(node) is GoTo and node.known_target:
        step.landing = context.routes.land(node.known_target)
    elif type(node) is Next:
        body = context.loops[node.name][2] if node.name in context.loops else 0
        if 0 < body < COMMAND_LINE << 8:  # a direct command does not last
            step.variable, step.landing = node.name, context.routes.land(body)
    return cost


def run_steps(context: Context, deadline: int, limit: int, outer: OuterLoop) -> Stop | None:
    """None means that the next statement is for the outer loop."""
    clock, numbers, loops = context.clock, context.numbers, context.loops
    checkpoint, step, started = context.checkpoint, context.next, clock.now
    horizon = min(deadline, started + UNKNOWN_COST)
    try:
        for count in range(clock.statements + 1, limit + 1):
            started = clock.now
            now = started + step.cost
            if now >= horizon and not (now := _late_start(context, step, horizon, outer)):
                break
            clock.statements = count
            context.current = step

            if (expression := step.expression) is not None:
                clock.now = now
                if (name := step.variable) is not None:  # LET
                    context.next = step = step.following
                    numbers[name] = expression.evaluate(context)
                else:  # IF
                    context.next = step.following
                    if expression.evaluate(context):
                        step = step.following
                    else:
                        context.next = step = step.next_line
                continue

            landing = step.landing
            if landing is not None:
                if (name := step.variable) is None:  # GO TO
                    context.next = step = landing.step
                    context.last_jump, clock.now = landing.place, now + landing.cost
                    continue
                last, stride, body = loops[name]  # NEXT, while it counts in integers
                value = numbers[name] + stride
                if (
                    type(value) is int
                    and type(last) is int
                    and (value <= last if stride >= 0 else value >= last)
                    and body == landing.place
                ):
                    numbers[name] = value
                    context.next = step = landing.step
                    context.last_jump, clock.now = body, now + landing.cost
                    continue

            built = step.built
            if built.shortcut_changes:
                checkpoint.take(step)
            clock.now = now
            context.next = step.following
            outcome = built.shortcut.execute(context)
            if outcome is not None:
                if isinstance(outcome, Landing):
                    context.next, context.last_jump = outcome.step, outcome.place
                    clock.now += outcome.cost
                elif stop := outer.resume(outcome, deadline):
                    return stop
            step = context.next
    finally:
        context.started = started
    return None


def _late_start(context: Context, step: Step, horizon: int, outer: OuterLoop) -> int:
    """The time once a statement is paid for, if it is new or near the deadline. 0 means stop."""
    now = context.clock.now
    if now >= horizon:
        return 0
    if step.cost != UNKNOWN_COST:
        return now + step.cost
    return now + price(context, step) if outer.admits(step) else 0
