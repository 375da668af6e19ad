"""Whole notebooks that have made way for a fresh start, each with its work, in a folder apiece."""

import json
import secrets
import shutil
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from seasonkit.core.decoding import decode
from seasonkit.core.i18n import _, ngettext
from seasonkit.core.i18n.animals import CLASS_ANIMALS
from seasonkit.hosts.keeper import Keeper, whose
from seasonkit.hosts.notebook import places, renames
from seasonkit.hosts.notebook.places import NOTEBOOK, WORK_ID, store_path, write_whole
from seasonkit.hosts.store import Store
from seasonkit.questions.answer import Answer


@dataclass(frozen=True)
class Work:
    """A notebook with its answers and games, which may have outlasted its file."""

    path: Path

    @property
    def is_presented(self) -> bool:
        return self.path.parent.parent.parent.match(places.PRESENTED)

    @property
    def is_set_aside(self) -> bool:
        """A presentation is too: it has a folder to itself, and can be carried on with."""
        return self.is_presented or self.path.parent.parent.match(places.SET_ASIDE)

    @property
    def home(self) -> Path:
        """Where it is worked in."""
        above = 4 if self.is_presented else 3
        return self.path.parents[above] / self.path.name if self.is_set_aside else self.path

    @property
    def when(self) -> datetime:
        """Its last change, only for people to know it by."""
        times = [file.stat().st_mtime for file in self._files()]
        return datetime.fromtimestamp(max(times, default=0)).astimezone()

    @property
    def size(self) -> int:
        return sum(file.stat().st_size for file in self._files())

    def is_begun(self) -> bool:
        return bool(self._cells_run()) or any(keeper.has_work for keeper in self._keepers())

    def is_a_students(self) -> bool:
        """Is it a student's copy of a lesson, with no marking in it?"""
        has_marking = any(keeper.owner.startswith("MarkingGrid") for keeper in self._keepers())
        return bool(places.lesson_in(places.saved_metadata(self.path))) and not has_marking

    def summary(self) -> str:
        """Whose it is, if she signed it, and how much there is. It gives no answer away."""
        signed: dict[str, str] = {}
        answers, run = 0, self._cells_run()
        for keeper in self._keepers():
            with suppress(ValueError):
                parts = keeper.work() if whose(keeper.owner) == keeper.owner else {}
                signed |= parts.get("signed", {})
                answers += "answer" in parts and bool(Answer.load(parts["answer"]).entry)
        animal = CLASS_ANIMALS.get(signed.get("animal", ""))
        facts = (
            signed.get("name"),
            animal and _(animal),
            ngettext("{count} answer", "{count} answers", answers).format(count=answers),
            ngettext("{count} cell run", "{count} cells run", run).format(count=run),
        )
        return " · ".join(filter(None, facts))

    def delete(self) -> None:
        assert self.is_set_aside, "its folder is not its own"
        shutil.rmtree(self.path.parent)

    def _files(self) -> list[Path]:
        return [file for file in (self.path, store_path(self.path)) if file.exists()]

    def _keepers(self) -> list[Keeper]:
        with closing(Store(store_path(self.path))) as store:
            return [Keeper(store, owner) for owner in store.owners()]

    def _cells_run(self) -> int:
        return sum(bool(cell.get("execution_count")) for cell in places.saved_cells(self.path))


def in_folder(folder: Path) -> list[Work]:
    """Newest first."""
    moments = sorted((folder / places.SET_ASIDE).glob("[!.]*"), reverse=True)
    held = ([*moment.glob("*.ipynb"), *renames.named_in(moment)] for moment in moments)
    return [Work(path) for paths in held for path in paths[:1]]


def of_lesson(notebook: Path) -> list[Work]:
    """Under this name or any other."""
    names = {notebook.stem, places.lesson_of(notebook)}
    return [
        o for o in in_folder(notebook.parent) if names & {o.path.stem, places.lesson_of(o.path)}
    ]


def start_fresh(notebook: Path, fresh: bytes) -> Path | None:
    """Returns where the old one is now, if there was anything in it."""
    renames.adopt(notebook)
    data = notebook.read_bytes()
    is_worth_keeping = renames.has_work(notebook) or _written_in(data) != _written_in(fresh)
    old = keep_copy(notebook, data) if is_worth_keeping else None
    if data != fresh:
        write_whole(notebook, fresh)
    if old:
        with suppress(FileNotFoundError):  # or Revert to Checkpoint would show the next student
            checkpoint = Path(".ipynb_checkpoints", f"{notebook.stem}-checkpoint.ipynb")
            write_whole(old.parent / checkpoint, (notebook.parent / checkpoint).read_bytes())
            (notebook.parent / checkpoint).unlink()
        with closing(Store(store_path(notebook))) as store:
            store.clear()
            # By this, a kernel that is still running knows to forget the last student.
            store.write(NOTEBOOK, {WORK_ID: secrets.token_hex(8)})
    return old


def _written_in(notebook: bytes) -> list[object]:
    """Without what Jupyter changes just by saving it."""
    cells = json.loads(decode(notebook)).get("cells", ())
    return [("".join(c["source"]), c.get("outputs"), c.get("attachments") or None) for c in cells]


def keep_copy(notebook: Path, data: bytes) -> Path:
    """Of a notebook that is about to be written over, with its work as it is now."""
    old = renames.aside(notebook)
    try:
        write_whole(old, data)
        renames.copy_work(notebook, old)
    except BaseException:  # half a copy, and the notebook itself is untouched
        shutil.rmtree(old.parent)
        raise
    return old


def bring_back(notebook: Path, old: Work, fresh: bytes) -> None:
    """It takes the place of what is in the notebook now, which is set aside in its turn."""
    start_fresh(notebook, fresh)
    renames.copy_work(old.path, notebook)
    if old.path.exists():
        write_whole(notebook, old.path.read_bytes())
    old.delete()
