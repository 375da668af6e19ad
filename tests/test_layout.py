"""Imports point one way, lazy ones included, and a word names one thing."""

import ast
import sys
from collections import defaultdict
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "src" / "seasonkit"

# Bottom to top. A folder may use those before it.
LAYERS = (
    *("lazy", "decoding", "resources", "errors", "i18n"),
    *("produce", "harvest", "cards", "odds", "matches"),
    *(
        "questions",
        "classes",
        "art",
        "paper",
        "charts",
        "screens",
        "lessons",
        "printables",
        "hosts",
    ),
    *("widgets", "cli", "__main__"),
)
# The public packages offer names that live above them. Only users may come in that way.
FACADES = ("seasonkit", "seasonkit.harvest", "seasonkit.cards", "seasonkit.lessons")


def parsed():
    for path in sorted(PACKAGE.rglob("*.py")):
        parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
        yield ".".join(parts).removesuffix(".__init__"), ast.parse(path.read_bytes())


MODULES = dict(parsed())


def imported(tree):
    """Every module named by an import anywhere in the file, or by a string for `lazy_exports`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for name in (f"{node.module}.{alias.name}" for alias in node.names):
                yield name if name in MODULES else node.module
        elif isinstance(node, ast.Call) and "lazy_exports" in ast.unparse(node.func):
            yield from (n.value for n in ast.walk(node) if getattr(n, "value", None) in MODULES)


IMPORTS = {name: set(imported(tree)) for name, tree in MODULES.items()}
INSIDE = {name: used & MODULES.keys() for name, used in IMPORTS.items() if name not in FACADES}


def layer(module):
    return LAYERS.index(module.split(".")[1])


def libraries(*folders):
    used = [IMPORTS[name] for name in INSIDE if LAYERS[layer(name)] in folders]
    return {name.split(".")[0] for names in used for name in names} - sys.stdlib_module_names


def test_lazy_imports_are_seen():
    source = "def f():\n import seasonkit.cli\nlazy_exports({}, {'x': 'seasonkit.art'})"
    assert set(imported(ast.parse(source))) == {"seasonkit.cli", "seasonkit.art"}


def test_imports_point_down():
    upward = [
        (module, used)
        for module in INSIDE
        for used in INSIDE[module]
        if (used in FACADES and layer(module) < LAYERS.index("lessons"))
        or (used not in FACADES and layer(used) > layer(module))
    ]
    assert upward == []


def test_games_and_matches_use_only_the_standard_library():
    assert libraries("harvest", "cards", "matches") == {"seasonkit"}


def test_a_class_name_means_one_thing():
    """The two games may each have their own of the ideas that they share."""
    homes = defaultdict(list)
    for module, tree in MODULES.items():
        for node in tree.body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(module)
    for name, modules in homes.items():
        games = sorted(
            game for m in modules for game in ("cards", "harvest") if game in m.split(".")
        )
        assert len(modules) == 1 or (len(modules), games) == (2, ["cards", "harvest"]), name
