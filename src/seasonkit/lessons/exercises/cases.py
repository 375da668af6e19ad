"""An exercise's cases: each is a tuple of arguments, known by a digest of them."""

import ast
import hashlib
import json
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from typing import Any

from seasonkit.harvest import Face, Move, Position, Rules
from seasonkit.questions.cases.plain import Plain, plain, shown
from seasonkit.questions.entries import LONGEST_WORDS
from seasonkit.questions.kinds.code import Case

Arguments = tuple[Any, ...]

LARGEST_ARGUMENT = 200_000  # parts and letters
_LONGEST_SHOWN = 120  # letters, of one argument
_MAKERS = {kind.__name__: kind for kind in (Face, Fraction, Move, Position, Rules, set)}


def as_data(argument: object) -> Plain:
    return plain(argument, LARGEST_ARGUMENT)


def named_cases(
    function: str, visible: Iterable[Arguments], hidden: Iterable[Arguments]
) -> dict[Case, Arguments]:
    found: dict[Case, Arguments] = {}
    seen = Counter[str]()  # two may differ where data cannot tell, as two lambdas do
    for is_hidden, cases in enumerate((visible, hidden)):
        for arguments in cases:
            data = json.dumps([*map(as_data, arguments)])
            seen[data] += 1
            digest = hashlib.sha256(f"{data} {seen[data]}".encode()).hexdigest()[:10]
            call = f"{function}({', '.join(map(_shown, arguments))})"
            found[Case(digest, call, _as_python(arguments), hidden=bool(is_hidden))] = arguments
    return found


def remade(python: str) -> Any:
    """From literals and a few of the kit's classes. It runs no other code."""

    def value(node: ast.expr) -> Any:
        match node:
            case ast.Call(func=ast.Name(id=name)) if name in _MAKERS:
                named = {str(one.arg): value(one.value) for one in node.keywords}
                return _MAKERS[name](*map(value, node.args), **named)
            case ast.Tuple():
                return tuple(map(value, node.elts))
            case ast.List():
                return [*map(value, node.elts)]
        return ast.literal_eval(node)

    return value(ast.parse(python, mode="eval").body)


def _as_python(value: object) -> str:
    """Nothing, unless it can be made again from that."""
    with suppress(ValueError, TypeError, SyntaxError):
        python = repr(value)
        if len(python) <= LONGEST_WORDS and as_data(remade(python)) == as_data(value):
            return python
    return ""


def _shown(argument: object) -> str:
    forms = shown(as_data(argument), _LONGEST_SHOWN), _as_python(argument)
    return min(filter(None, forms), key=len)
