"""Present, in the kernel that JupyterLab starts for it: the slides, and a place for their work.

The other half is `present/` in the kit's JupyterLab extension.
"""

import os
import shutil
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Any

import nbformat

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _, language, speaking
from seasonkit.core.types import Json
from seasonkit.hosts.notebook import places, renames
from seasonkit.hosts.store import make_folder
from seasonkit.lessons.builder import copies
from seasonkit.lessons.builder.slides import make_deck

PRESENTED = f"{places.FOLDER}/presented"
KEPT = 10  # presentations of one notebook


def labels() -> dict[str, str]:
    return {
        "language": language(),
        "present": _("Present"),
        "preparing": _("Getting the lesson ready…"),
        "refused": _("This lesson cannot be presented yet."),
        "stopped": _("Python has stopped. Nothing is lost."),
        "place": _("Step {step} of {count}"),
        "carryOn": _("Carry on from step {step}"),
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

    shell: Any = get_ipython()  # type: ignore[no-untyped-call]
    shell.set_custom_exc((), None)  # its Carry on button would run her own notebook
    shell.display_pub.publish({"application/json": prepare(text, Path(name).absolute(), earlier)})


def prepare(text: str, notebook: Path, earlier: str = "") -> Json:
    """From here on this kernel runs a hidden copy, whose work is new, or else `earlier`'s."""
    home = notebook.parent / PRESENTED
    shown = home / datetime.now().strftime(renames.MOMENT) / notebook.name
    os.environ["JPY_SESSION_NAME"] = str(shown)
    reading: Any = nbformat
    hers = reading.reads(text, as_version=4)
    try:
        with speaking(places.language_of(hers.cells)):
            deck, students = make_deck(hers, notebook.stem, notebook.parent)
        make_folder(home.parent)
        places.write_whole(shown, copies.as_text(students).encode())
    except (Refusal, OSError) as error:
        return {"problem": str(error)}
    if earlier:
        renames.copy_work(home / Path(earlier).name / notebook.name, shown, move=True)
    others = (path for path in home.iterdir() if path != shown.parent)
    for old in sorted(path for path in others if (path / notebook.name).exists())[: 1 - KEPT]:
        shutil.rmtree(old, ignore_errors=True)
    return asdict(deck) | {"work": shown.parent.name}
