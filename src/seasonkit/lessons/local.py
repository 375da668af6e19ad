"""“Eating local all year”, for a teacher's own calendar."""

import json

from seasonkit.core import resources
from seasonkit.core.i18n import _, language
from seasonkit.lessons.builder import copies, editions
from seasonkit.lessons.builder.cell_outputs import tags

LESSON = "05-eating-local"
ONTARIO_ALONE = "ontario"  # the tag for a cell that is true of no other calendar


def local_lesson(calendar_file: str, region: str) -> copies.Notebook:
    """The teacher's notebook, in the language in use. It reads the calendar from its own folder."""
    source = resources.folder("notebooks") / "teacher" / f"{LESSON}.ipynb"
    notebook = copies.read(source) if language() == "en" else editions.translated(source)
    notebook.cells = [cell for cell in notebook.cells if ONTARIO_ALONE not in tags(cell)]
    first = notebook.cells[0]
    title, _newline, rest = first.source.partition("\n")
    first.source = f"{title} ({region})\n{rest}"
    for cell in notebook.cells:
        loading = f"load_produce({json.dumps(calendar_file)})"
        cell.source = cell.source.replace("load_produce()", loading)
        if "plan" in tags(cell):
            answers = _("They are under each question, and on the printed key.")
            before, heading, last_part = cell.source.rpartition("### ")
            cell.source = f"{before}{heading}{last_part.splitlines()[0]}\n{answers}"
            cell.source += "\n\n</details>" * last_part.endswith("</details>")
    return notebook
