"""An exercise's cases: each is a tuple of arguments, known by a digest of them."""

import ast
import hashlib
import inspect
import json
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

from seasonkit.core.student_code import name_of
from seasonkit.harvest import Face, Move, Position, Rules
from seasonkit.questions.cases.plain import Plain, plain, shown
from seasonkit.questions.entries import LONGEST_WORDS
from seasonkit.questions.kinds.code import Case

Arguments = tuple[Any, ...]

LARGEST_ARGUMENT = 200_000  # parts and letters
_SHORT, _LONGEST_SHOWN = 30, 120  # letters, of one argument
_MAKERS = {kind.__name__: kind for kind in (Face, Fraction, Move, Position, Rules, set)}


def as_data(argument: object) -> Plain:
    return plain(argument, LARGEST_ARGUMENT)


def named_cases(
    function: Any, visible: Iterable[Arguments], hidden: Iterable[Arguments]
) -> dict[Case, Arguments]:
    found: dict[Case, Arguments] = {}
    known = getattr(inspect.unwrap(function), "__globals__", {}) if callable(function) else {}
    seen = Counter[str]()  # two may differ where data cannot tell, as two lambdas do
    for is_hidden, cases in enumerate((visible, hidden)):
        for arguments in cases:
            data = json.dumps([*map(as_data, arguments)])
            seen[data] += 1
            digest = hashlib.sha256(f"{data} {seen[data]}".encode()).hexdigest()[:10]
            call = f"{name_of(function)}({', '.join(_shown(one, known) for one in arguments)})"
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


def _shown(argument: object, known: Mapping[str, object]) -> str:
    """A table goes by its name in the notebook. A student has it too, since no key can."""
    text = shown(as_data(argument), _LONGEST_SHOWN)
    if python := _as_python(argument):
        return min(text, python, key=len)
    names = (name for name, value in known.items() if value is argument and name[0] != "_")
    return next(names, text) if len(text) > _SHORT else text
