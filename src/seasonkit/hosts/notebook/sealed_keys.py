"""Finds the key of a call that says `sealed=True`, in the metadata of the student's notebook."""

import sys
from pathlib import Path

from seasonkit.core.i18n import _
from seasonkit.hosts.notebook import places
from seasonkit.questions.keys import seal, sealed_in


def find(name: str) -> str:
    """The sealed text. If there is none to be sure of, she is told so, and it holds no key."""
    notebook = places.this_notebook()
    if sealed := _keys_in(notebook).get(name):
        return sealed
    # nbval and nbclient name no notebook, but start the kernel in its folder.
    code = str(places.this_request().get("content", {}).get("code", "")).strip()
    found = {
        sealed
        for other in notebook.parent.glob("*.ipynb")
        if (sealed := _keys_in(other).get(name))
        if any("".join(cell["source"]).strip() == code for cell in places.saved_cells(other))
    }
    if len(found) == 1:
        return found.pop()
    problem = _(
        "This cannot tell you if you are right, because Python did not find its key. Your answer "
        "can still be handed in. To have it checked here, open the lesson’s own file in JupyterLab."
    )
    print(problem, file=sys.stderr)
    return seal({})


def _keys_in(notebook: Path) -> dict[str, str]:
    return sealed_in(places.saved_metadata(notebook).get(places.MARK))
