"""The base of a class's three screens: the student's, the teacher's and the projector's."""

from seasonkit.core.screens.screen import Screen


class ClassScreen(Screen):
    """Others change what it shows, so it is kept in the class's parts and not by `dump`."""

    @property
    def moment(self) -> object:
        """When this changes, a tap on an earlier drawing no longer means what it did."""
        return None

    def keep(self) -> None:
        """Put its own work in the class's parts. The host calls this before it stores them."""

    def give_up(self) -> None:
        """Put aside any work of its own that cannot be drawn."""
