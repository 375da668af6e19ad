"""Imports point one way, lazy ones included, and a word names one thing."""

import ast
import os
import shutil
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src" / "seasonkit"
LINT = "from importlinter.cli import lint_imports_command; lint_imports_command(['--no-cache'])"


def parsed():
    for path in sorted(PACKAGE.rglob("*.py")):
        parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
        yield ".".join(parts).removesuffix(".__init__"), ast.parse(path.read_bytes())


MODULES = dict(parsed())


def lint(source):
    """The contracts are in pyproject.toml."""
    variables = os.environ | {"PYTHONPATH": str(source), "PYTHONUTF8": "1"}
    command = [sys.executable, "-c", LINT]
    return subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, encoding="utf-8")


def test_imports_keep_their_contracts():
    done = lint(PACKAGE.parent)
    assert done.returncode == 0, done.stdout


def test_a_lazy_import_in_an_engine_breaks_them(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "seasonkit", ignore=shutil.ignore_patterns("__pycache__"))
    with (tmp_path / "seasonkit/harvest/position.py").open("a", encoding="utf-8") as engine:
        engine.write("def f():\n    import pandas, seasonkit.harvest.screens.pieces\n")
    done = lint(tmp_path)
    assert done.returncode == 1
    assert "position -> pandas" in done.stdout and "-> seasonkit.harvest.screens" in done.stdout


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("seasonkit", cache_dir=None)
    # `Position.outcomes` only hands itself, when it is called, to the module that plays its turn.
    graph.remove_import(
        importer="seasonkit.harvest.position", imported="seasonkit.harvest.outcomes"
    )
    for display in ("seasonkit.harvest.display", "seasonkit.cards.display"):  # the same, when shown
        for name in graph.find_modules_that_directly_import(display):
            graph.remove_import(importer=name, imported=display)
    used = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    order = list(TopologicalSorter(used).static_order())  # a CycleError names the circle
    assert order.index("seasonkit.produce.calendar") < order.index("seasonkit.produce.ontario")


def test_games_and_matches_use_only_the_standard_library():
    graph = grimp.build_graph(
        "seasonkit",
        include_external_packages=True,
        exclude_type_checking_imports=True,
        cache_dir=None,
    )
    above = {"screens", "charts", "paper", "odds", "display"}
    games = [
        name
        for game in ("seasonkit.harvest", "seasonkit.cards")
        for name in graph.find_descendants(game)
        if name.split(".")[2] not in above
    ]
    used = {
        one.split(".")[0] for name in games for one in graph.find_modules_directly_imported_by(name)
    }
    assert used - sys.stdlib_module_names == {"seasonkit"}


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
