"""Run the benchmarks: `python benchmarks`, or some of them: `python benchmarks exact coach`."""

import importlib
import platform
import sys

import numpy as np

NAMES = (
    "simulation",
    "exact",
    "coach",
    "tournament",
    "small_games",
    "calendars",
    "widgets",
    "class_load",
    "many_games",
    "site_start",
    "year",
)

if __name__ == "__main__":
    chosen = sys.argv[1:] or NAMES
    if unknown := set(chosen) - set(NAMES):
        sys.exit(f"There is no benchmark {unknown.pop()!r}. Choose from {', '.join(NAMES)}.")
    print(f"{platform.platform()}, Python {platform.python_version()}, NumPy {np.__version__}")
    for name in chosen:
        print(f"\n== {name} ==", flush=True)
        importlib.import_module(name).main()
