"""Works out a formula that has no dice, such as `7 + 7 * @level`, as Foundry would."""

import ast
import math
import operator
from collections.abc import Callable, Mapping

OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
}
FUNCTIONS: dict[str, Callable[..., float]] = {"floor": math.floor, "ceil": math.ceil, "min": min, "max": max}


def work_out(formula: str, values: Mapping[str, int]) -> int | None:
    """The result, rounded down, or None if the formula is more than arithmetic on these values."""

    def value_of(node: ast.expr) -> float:
        match node:
            case ast.Constant(int() | float() as number):
                return number
            case ast.Name(name) if name.startswith("_"):
                return values[name[1:]]
            case ast.UnaryOp(op, operand):
                return OPERATORS[type(op)](value_of(operand))
            case ast.BinOp(left, op, right):
                return OPERATORS[type(op)](value_of(left), value_of(right))
            case ast.Call(ast.Name(name), arguments, []):
                return FUNCTIONS[name](*map(value_of, arguments))
        raise ValueError(node)

    try:
        return math.floor(value_of(ast.parse(formula.strip().replace("@", "_"), mode="eval").body))
    except (SyntaxError, ValueError, TypeError, KeyError, ArithmeticError):
        return None
