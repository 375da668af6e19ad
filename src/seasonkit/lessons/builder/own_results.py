"""What a teacher's own lesson gave when it was last refreshed, kept apart from her notebook.

She has that open in Jupyter, which would ask her what to lose if the kit wrote to it.
"""

from pathlib import Path

from seasonkit.lessons.builder import copies
from seasonkit.lessons.builder.cell_outputs import REFRESHED
from seasonkit.lessons.builder.copies import Notebook


def path_for(source: Path) -> Path:
    """A refreshed copy of the notebook."""
    return source.parents[1] / REFRESHED / source.name


def to_compare(source: Path) -> Notebook:
    """Her cells as they are now, each with the outputs that it had then. A new one has none."""
    notebook, then = copies.read(source), copies.read(path_for(source))
    by_id = {cell.get("id", at): cell for at, cell in enumerate(then.cells)}
    for at, cell in enumerate(notebook.cells):
        if cell.cell_type == "code":
            before = by_id.get(cell.get("id", at), {})
            cell.outputs = before.get("outputs", [])
            cell.execution_count = before.get("execution_count")
    return notebook
