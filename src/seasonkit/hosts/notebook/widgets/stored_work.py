"""`stored_work`, with which a teacher sees and clears what has piled up beside notebooks."""

from functools import partial
from os import PathLike
from pathlib import Path

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _
from seasonkit.core.screens.styles import SHARED_CSS
from seasonkit.hosts.notebook.places import lesson_in, saved_metadata, this_notebook
from seasonkit.hosts.notebook.stored_work import stored_in
from seasonkit.hosts.notebook.widget import ScreenWidget


class StoredWorkList(ScreenWidget):
    _css = SHARED_CSS


def stored_work(*folders: str | PathLike[str]) -> StoredWorkList:
    """Each notebook's work, in use or set aside, with buttons to delete it.

    folders: where to look. Without any, this notebook's; or under `lab --teacher`, yours and the
        students'.
    """
    if lesson_in(saved_metadata(this_notebook())):
        raise Refusal(_("Stored work is for the teacher. It does not open in a student’s lesson."))
    places = [Path(folder).expanduser().resolve() for folder in folders] or _usual_folders()
    for place in places:
        if not place.is_dir():
            raise Refusal(_("There is no folder {path}.").format(path=place))
    return StoredWorkList(partial(stored_in, folders=places))


def _usual_folders() -> list[Path]:
    here = Path.cwd()
    for folder in (here, *here.parents):
        students = folder.parent / folder.name.removesuffix("-teacher")
        if folder.name.endswith("-teacher") and students.is_dir():
            return [folder, students]
    return [here]
