"""Whole notebooks that have made way for a fresh start, each with its work, in a folder apiece."""

import secrets
import shutil
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from seasonkit.hosts.keeping import Keeper
from seasonkit.hosts.notebook import moving, places
from seasonkit.hosts.notebook.places import NOTEBOOK, WORK_ID, store_path, write_whole
from seasonkit.hosts.store import Store
from seasonkit.i18n import _, ngettext
from seasonkit.i18n.animals import CLASS_ANIMALS
from seasonkit.matches.files import Json
from seasonkit.questions.question import Answer


@dataclass(frozen=True)
class OldNotebook:
    path: Path  # with no file there, if the notebook had been deleted and left its work behind

    @property
    def id(self) -> str:
        return self.path.parent.name

    @property
    def when(self) -> datetime:
        """Only for people to know it by."""
        with suppress(ValueError):
            return datetime.strptime(self.id.rstrip("+"), moving.MOMENT).astimezone()
        return datetime.fromtimestamp(self.path.parent.stat().st_mtime).astimezone()

    @property
    def size(self) -> int:
        return sum(file.stat().st_size for file in self.path.parent.rglob("*"))

    def summary(self) -> str:
        """Whose it is, if she signed it, and how much there is. It gives no answer away."""
        with closing(Store(store_path(self.path))) as store:
            kept = [_work_of(Keeper(store, owner)) for owner in store.owners()]
        signed = next((work["signed"] for work in kept if "signed" in work), {})
        animal = CLASS_ANIMALS.get(signed.get("animal", ""))
        answers = sum(bool(work.get("answer")) for work in kept)
        run = sum(bool(cell.get("execution_count")) for cell in places.saved_cells(self.path))
        parts = (
            signed.get("name"),
            animal and _(animal),
            ngettext("{count} answer", "{count} answers", answers).format(count=answers),
            ngettext("{count} cell run", "{count} cells run", run).format(count=run),
        )
        return " · ".join(filter(None, parts))

    def delete(self) -> None:
        shutil.rmtree(self.path.parent)


def _work_of(keeper: Keeper) -> Json:
    with suppress(ValueError):
        work = keeper.work()
        return work | {"answer": "answer" in work and Answer.load(work["answer"]).entry}
    return {}


def in_folder(folder: Path) -> list[OldNotebook]:
    """Newest first."""
    moments = sorted((folder / places.SET_ASIDE).glob("[!.]*"), reverse=True)
    held = ([*moment.glob("*.ipynb"), *moving.named_in(moment)] for moment in moments)
    return [OldNotebook(path) for paths in held for path in paths[:1]]


def of_lesson(notebook: Path) -> list[OldNotebook]:
    """Under this name or any other."""
    names = {notebook.stem, places.lesson_of(notebook)}
    return [
        o for o in in_folder(notebook.parent) if names & {o.path.stem, places.lesson_of(o.path)}
    ]


def start_fresh(notebook: Path, fresh: bytes) -> Path | None:
    """Returns where the old one is now, if there was anything in it."""
    moving.adopt(notebook)
    old = None
    if (data := notebook.read_bytes()) != fresh or moving.has_work(notebook):
        old = keep_copy(notebook, data)
        write_whole(notebook, fresh)
        with closing(Store(store_path(notebook))) as store:
            store.clear()
            # By this, a kernel that is still running knows to forget the last student.
            store.write(NOTEBOOK, {WORK_ID: secrets.token_hex(8)})
    return old


def keep_copy(notebook: Path, data: bytes) -> Path:
    """Of a notebook that is about to be written over, with its work as it is now."""
    old = moving.aside(notebook)
    try:
        write_whole(old, data)
        moving.copy_work(notebook, old)
    except BaseException:  # half a copy, and the notebook itself is untouched
        shutil.rmtree(old.parent)
        raise
    return old


def bring_back(notebook: Path, old: OldNotebook, fresh: bytes) -> None:
    """It takes the place of what is in the notebook now, which is set aside in its turn."""
    start_fresh(notebook, fresh)
    moving.copy_work(old.path, notebook)
    if old.path.exists():
        write_whole(notebook, old.path.read_bytes())
    old.delete()
