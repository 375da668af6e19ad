"""A store's work, for the screen on which a teacher sees and clears it."""

from collections.abc import Callable

from seasonkit.core.screens.kept import Kept
from seasonkit.core.screens.screen import Host
from seasonkit.hosts.keeper import Keeper, whose
from seasonkit.hosts.store import Store
from seasonkit.playroom.desk.stored_work import StoredScreen, StoredWork

_BIN = "deleted from "  # before a student's owner


def stored_screen(
    host: Host, store: Store, name: Callable[[str], str | None], teacher: str, for_good: bool
) -> StoredScreen:
    """`name` says in words whose an owner's work is, or with None leaves it out.

    The owner `teacher` has only what she has set aside listed. Unless deletion is `for_good`,
    students' work goes to a bin that only this screen shows.
    """

    read: dict[str, tuple[str | None, Kept | None, int]] = {}  # again only when `about` changes

    def listed() -> dict[str, str | None]:
        return {
            owner: about
            for owner, about in store.abouts().items()
            if owner != teacher and name(whose(owner).removeprefix(_BIN)) is not None
        }

    def items() -> list[StoredWork]:
        for owner in listed().keys() - read.keys():
            if owner == whose(owner):
                Keeper(store, owner).upgrade()
        found = []
        for owner, about in listed().items():
            if owner not in read or read[owner][0] != about:
                keeper = Keeper(store, owner)
                kept = Kept(owner, keeper.about) if keeper.has_work else None
                read[owner] = about, kept, keeper.size
            person, (_about, kept, size) = whose(owner).removeprefix(_BIN), read[owner]
            facts = size, person != owner, person == teacher, owner.startswith(_BIN)
            found += [StoredWork(kept, name(person) or "", *facts)] if kept else []
        return sorted(found, key=lambda item: (item.is_binned, -item.kept.about.get("tapped", 0)))

    def erase(doomed: list[Kept]) -> None:
        for kept in doomed:
            keeper, person = Keeper(store, kept.owner), whose(kept.owner)
            if keeper.about == kept.about:  # or else someone has worked on it since she looked
                if not (for_good or person == teacher):
                    Keeper(store, _BIN + person).add_copy(keeper)
                keeper.remove()
        store.write_for_good(teacher, {})  # once for them all, since it rewrites the file

    def put_back(kept: Kept) -> None:
        if (binned := Keeper(store, kept.owner)).about:
            Keeper(store, whose(kept.owner).removeprefix(_BIN)).add_copy(binned)
            binned.remove()

    return StoredScreen(host, items, erase, None if for_good else put_back)
