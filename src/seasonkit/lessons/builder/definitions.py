"""What a notebook's code defines, and which of those names each part of it needs."""

import ast
from collections.abc import Collection, Iterable, Iterator, Mapping

from seasonkit.lessons.builder.cell_outputs import Cell, parsed

Definitions = Mapping[str, list[ast.stmt]]

_SCOPES = (ast.FunctionDef, ast.ClassDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def statements(cells: Iterable[Cell]) -> Iterator[ast.stmt]:
    return (line for cell in cells if cell.cell_type == "code" for line in parsed(cell).body)


def defines(line: ast.stmt) -> str:
    """The one name that a statement is there to define, if there is one."""
    match line:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return name
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            return name
    return ""


def definitions(cells: Iterable[Cell]) -> dict[str, list[ast.stmt]]:
    """In the notebook's order."""
    found: dict[str, list[ast.stmt]] = {}
    for line in statements(cells):
        if name := defines(line):
            found.setdefault(name, []).append(line)
    return found


def sets(node: ast.AST) -> set[str]:
    """The names that it gives a value, but for those that are an inner function's own."""
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.arg(arg=name):
            return {name}
        case ast.Name(id=name, ctx=ast.Store()):
            return {name}
        case ast.alias():
            return {node.asname or node.name.partition(".")[0]}
    is_apart = isinstance(node, _SCOPES + _COMPREHENSIONS)
    return set() if is_apart else set().union(*map(sets, ast.iter_child_nodes(node)))


def reads(node: ast.AST, but_not: Collection[str] = ()) -> set[str]:
    """The names that it needs from outside itself, `but_not` in these keyword arguments."""
    match node:
        case ast.Name(id=name, ctx=ast.Load()):
            return {name}
        case ast.keyword(arg=name) if name in but_not:
            return set()
    inside = list(ast.iter_child_nodes(node))
    own = set().union(*map(sets, inside)) if isinstance(node, _SCOPES + _COMPREHENSIONS) else set()
    return set().union(*(reads(child, but_not) for child in inside)) - own


def needed_by(names: Iterable[str], known: Definitions, but_not: Collection[str] = ()) -> set[str]:
    """These, and all that their definitions need in turn."""
    found = list(dict.fromkeys(names))
    for name in found:  # which grows on the way
        needs = {one for line in known.get(name, ()) for one in reads(line, but_not)}
        found += needs.difference(found)
    return set(found)
