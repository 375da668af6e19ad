"""A store's work, for the screen on which a teacher sees and clears it."""

from collections.abc import Callable

from seasonkit.core.screens.kept import Kept
from seasonkit.core.screens.screen import Host
from seasonkit.hosts.keeper import Keeper, whose
from seasonkit.hosts.store import Store
from seasonkit.playroom.desk.stored_work import StoredScreen, StoredWork


def stored_screen(
    host: Host, store: Store, name: Callable[[str], str | None], teacher: str = ""
) -> StoredScreen:
    """`name` says in words whose an owner's work is, or with None leaves it out.

    The owner `teacher` has only what she has set aside listed.
    """

    def items() -> list[StoredWork]:
        for owner in store.owners():
            if owner == whose(owner):
                Keeper(store, owner).upgrade()
        found = []
        for owner, size in store.owners().items():
            person = whose(owner)
            if owner != teacher and (named := name(person)) is not None:
                keeper = Keeper(store, owner)
                kept = Kept(owner, keeper.about)
                item = StoredWork(kept, named, size, person != owner, person == teacher)
                found += [item] if keeper.has_work else []
        return sorted(found, key=lambda item: -item.kept.about.get("tapped", 0))

    def erase(doomed: list[Kept]) -> None:
        for kept in doomed:
            keeper = Keeper(store, kept.owner)
            if keeper.about == kept.about:  # or else someone has worked on it since she looked
                keeper.remove()
        store.write_for_good(teacher, {})  # once for them all, since it rewrites the file

    return StoredScreen(host, items, erase)
