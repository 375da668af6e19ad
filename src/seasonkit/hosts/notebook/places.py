"""Where a notebook's work is kept: in a file of its own, in a hidden folder beside it."""

import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from seasonkit.core import i18n

FOLDER = ".seasonkit"
SET_ASIDE = f"{FOLDER}/set-aside"
PRESENTED = f"{FOLDER}/presented"  # then the notebook's name, and a folder for each time
MARK = "seasonkit"  # in an output's metadata: the `notebook` and the `owner` of its work
NOTEBOOK = "notebook"  # the owner of what a store knows of the notebook as a whole
WORK_ID = "work id"  # its part that is new for each student


def store_path(notebook: Path) -> Path:
    return notebook.parent / FOLDER / f"{notebook.name.removesuffix('.ipynb')}.sqlite"


def on_disk(contents_manager: Any, path: str) -> Path:
    """A file that Jupyter's server names."""
    return Path(getattr(contents_manager, "root_dir", "")) / path.strip("/")


def write_whole(path: Path, data: bytes) -> None:
    """All or nothing: half a notebook would look like someone's edit for ever."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(data)
    draft.replace(path)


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


def lesson_in(metadata: dict[str, Any]) -> str:
    """A student's copy remembers its lesson, however she renames the file."""
    with suppress(LookupError, TypeError):
        return str(metadata[MARK]["lesson"])
    return ""


def saved_metadata(notebook: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, LookupError, TypeError):
        return dict(json.loads(notebook.read_bytes())["metadata"])
    return {}


def lesson_of(notebook: Path) -> str:
    return lesson_in(saved_metadata(notebook)) or notebook.name.removesuffix(".ipynb")


def language_of(cells: list[dict[str, Any]]) -> str:
    """The one that the notebook's code sets. A hub's server knows no other way."""
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    found = re.search(rf"""set_language\(["']({"|".join(i18n.LANGUAGES)})\b""", code)
    return found[1] if found else i18n.language()


def marked_outputs(cells: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Each output that is one of the kit's screens."""
    for cell in cells:
        for output in cell.get("outputs", ()):
            if output.get("metadata", {}).get(MARK):
                yield output
