"""The work beside a folder's notebooks, for the screen on which a teacher sees and clears it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from seasonkit.core.i18n import _
from seasonkit.core.screens.kept import Kept
from seasonkit.core.screens.screen import Host
from seasonkit.hosts.notebook import originals, places, renames, set_aside
from seasonkit.hosts.notebook.set_aside import Work
from seasonkit.playroom.desk.stored_work import StoredScreen, StoredWork


def stored_in(host: Host, folders: Sequence[Path]) -> StoredScreen:
    """The folders inside them are searched too. The notebook that is asking is left out."""

    def items() -> list[StoredWork]:
        listed = (_listed(work, top) for top in folders for work in _all_work(top))
        return sorted(listed, key=lambda item: -item.kept.about["tapped"])

    def erase(doomed: list[Kept]) -> None:
        unchanged = [item.kept for item in items()]  # or else someone has worked on it since
        for kept in doomed:
            if kept in unchanged:
                _delete(Work(Path(kept.owner)))

    return StoredScreen(host, items, erase)


def _all_work(top: Path) -> Iterator[Work]:
    for hidden in sorted(top.rglob(places.FOLDER)):
        folder = hidden.parent
        if places.FOLDER not in folder.relative_to(top).parts:
            in_use = (Work(path) for path in renames.named_in(folder))
            yield from (w for w in in_use if w.path != places.this_notebook() and w.is_begun())
            yield from set_aside.in_folder(folder)
            presented = map(Work, sorted(folder.glob(f"{places.PRESENTED}/*/*/*.ipynb")))
            yield from filter(Work.is_begun, presented)


def _listed(work: Work, top: Path) -> StoredWork:
    about = {"summary": work.summary(), "tapped": work.when.timestamp(), "picture": "owl"}
    name = work.home.relative_to(top.parent).as_posix()
    if work.is_presented:
        name = _("{notebook} (presented)").format(notebook=name)
    is_hers = work.is_presented or not work.is_a_students()
    return StoredWork(Kept(str(work.path), about), name, work.size, work.is_set_aside, is_hers)


def _delete(work: Work) -> None:
    """A lesson that is in use goes back to how it was handed out."""
    path: Path | None = work.path
    if not work.is_set_aside and work.path.exists():
        path = set_aside.start_fresh(work.path, originals.fresh_copy(work.path)[0])
    elif not work.is_set_aside:
        renames.copy_work(work.path, path := renames.aside(work.path), move=True)
    if path:
        Work(path).delete()
