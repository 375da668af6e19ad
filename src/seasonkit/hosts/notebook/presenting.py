"""Present, in the kernel that JupyterLab starts for it: the slides, and a place for their work.

The other half is `present/` in the kit's JupyterLab extension.
"""

import glob
import json
import os
import shutil
import time
from contextlib import closing
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Any

import nbformat

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _, language, speaking
from seasonkit.core.types import Json
from seasonkit.hosts.keeper import Keeper
from seasonkit.hosts.notebook import places, renames
from seasonkit.hosts.store import Store, make_folder
from seasonkit.lessons.builder import copies
from seasonkit.lessons.builder.slides import make_deck

KEPT = 30  # presentations of one notebook
_OWNER = "presentation"  # of its `place`, beside its games and answers


def labels() -> dict[str, str]:
    return {
        "language": language(),
        "present": _("Present"),
        "preparing": _("Getting the lesson ready…"),
        "refused": _("This lesson cannot be presented yet."),
        "stopped": _("Python has stopped. Nothing is lost."),
        "place": _("Step {step} of {count}"),
        "carryOn": _("Carry on from…"),
        "step": _("Step {step}"),
        "back": _("Back"),
        "next": _("Next"),
        "code": _("Code"),
        "run": _("Run"),
        "stop": _("Stop"),
        "model": _("Model answer"),
        "notes": _("Notes"),
        "noNotes": _("No notes for this step."),
        "blocked": _("Allow this page to open a window, then tap Notes again."),
        "plan": _("Plan"),
        "full": _("Full screen"),
        "close": _("Close"),
    }


def begin(text: str, name: str, earlier: str = "") -> None:
    """Send the page the slides of her notebook, as it is on her screen."""
    from IPython.core.getipython import get_ipython

    import seasonkit.lessons.unanswered as unanswered

    unanswered.is_presented = True
    shell: Any = get_ipython()
    shell.set_custom_exc((), None)  # its Carry on button would run her own notebook
    shell.display_pub.publish({"application/json": prepare(text, Path(name).absolute(), earlier)})


def prepare(text: str, notebook: Path, earlier: str = "") -> Json:
    """From here on this kernel runs a hidden copy, whose work is new, or else `earlier`'s."""
    home = notebook.parent / places.PRESENTED / notebook.name
    work = Path(earlier).name or datetime.now().strftime(renames.MOMENT)
    shown = home / work / notebook.name
    os.environ["JPY_SESSION_NAME"] = str(shown)
    reading: Any = nbformat
    hers = reading.reads(text, as_version=4)
    try:
        make_folder(notebook.parent / places.FOLDER)
        shown.parent.mkdir(parents=True, exist_ok=True)
        with speaking(places.language_of(hers.cells)):
            deck, students = make_deck(hers, notebook.stem, notebook.parent)
        places.write_whole(shown, copies.as_text(students).encode())
    except (Refusal, OSError) as error:
        return {"problem": str(error)}
    others = set(home.glob(f"*/{glob.escape(notebook.name)}")) - {shown}
    reached = {path: _place(path) for path in others}
    # One that was opened and closed again goes before any that a class began.
    ranked = sorted(others, key=lambda path: (not reached[path], -path.stat().st_mtime_ns))
    for old in ranked[KEPT - 1 :]:
        shutil.rmtree(old.parent, ignore_errors=True)
    begun = [reached[path] for path in ranked[: KEPT - 1] if reached[path]]
    return asdict(deck) | {"work": work, "earlier": begun}


def mark(place: str) -> None:
    """Keep, as JSON, the step that she is `at` and her `edits` to its code."""
    from seasonkit.hosts.notebook.widget import notebook_store

    Keeper(notebook_store(), _OWNER).set(place=json.loads(place) | {"time": time.time()})


def _place(presented: Path) -> Json:
    with closing(Store(places.store_path(presented))) as store:
        place: Json = Keeper(store, _OWNER).get("place", {})
    return place and place | {"work": presented.parent.name}
