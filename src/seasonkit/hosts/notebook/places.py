"""Where a notebook's work is kept: in a file of its own, in a hidden folder beside it."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote

FOLDER = ".seasonkit"
MARK = "seasonkit"  # in an output's metadata: the `notebook` and the `owner` of its work


def store_path(notebook: Path) -> Path:
    return notebook.parent / FOLDER / f"{notebook.name.removesuffix('.ipynb')}.sqlite"


def in_voila() -> bool:
    return os.environ.get("SERVER_SOFTWARE", "").startswith("voila")


def forwarding_note(connection_file: str) -> Path:
    """Where the server tells a running kernel its notebook's new path."""
    return Path(connection_file).with_suffix(".notebook")


def this_notebook() -> Path:
    """The file that this kernel is running, as far as its front end says."""
    told = getattr(sys.modules["__main__"], "__vsc_ipynb_file__", None)
    with suppress(OSError, AttributeError, ValueError):
        told = forwarding_note(_shell().kernel.parent.abs_connection_file).read_text("utf-8")
    if in_voila():
        told = Path(unquote(os.environ.get("SCRIPT_NAME", ""))).name
    path = Path(told or os.environ.get("JPY_SESSION_NAME") or "notebook").absolute()
    return path if path.parent.is_dir() else Path(path.name).absolute()


def this_request() -> dict[str, Any]:
    """The message that the kernel is answering; empty outside a kernel."""
    return dict(_shell().get_parent() or {}) if hasattr(_shell(), "get_parent") else {}


def has_a_reader() -> bool:
    """Did a person run this cell? Editors say which cell it is, and nbval and scripts do not."""
    return "cellId" in this_request().get("metadata", {})


def _shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def saved_cells(notebook: Path) -> list[dict[str, Any]]:
    with suppress(OSError, ValueError, LookupError, TypeError):
        return list(json.loads(notebook.read_bytes())["cells"])
    return []


def marked_outputs(cells: list[dict[str, Any]]) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each output that is one of the kit's screens, with its cell's number."""
    for number, cell in enumerate(cells):
        for output in cell.get("outputs", ()):
            if output.get("metadata", {}).get(MARK):
                yield number, output
