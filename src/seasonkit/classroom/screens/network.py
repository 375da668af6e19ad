"""What the class's pages need to know of the network. The server supplies it."""

from typing import Protocol


class Network(Protocol):
    @property
    def is_open(self) -> bool:
        """Can other devices reach this computer?"""

    @property
    def is_fixed(self) -> bool:
        """The command has said where to listen, so the teacher's page cannot change it."""

    @property
    def address(self) -> str:
        """Where students go. It ends in a slash."""

    @property
    def reached(self) -> bool:
        """Has any other device got through since it opened?"""

    @property
    def problem(self) -> str:
        """Why it is shut, if that was not the teacher's doing."""

    def choices(self) -> dict[str, str]:
        """This computer's addresses, likeliest first, each with its connection's name."""

    def open(self, ip: str = "") -> None: ...

    def close(self) -> None: ...
