"""Each student's own screens, such as her free play or a lesson's games, as they were last dumped.

A screen's part is "work/<student>/<screen>". Whatever must make way there is put aside for her.
"""

from seasonkit.classroom.parts import Parts
from seasonkit.core.types import Json


class OwnWork:
    """A piece of work is its `summary`, and the screen's dump as `work`."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts

    def earlier(self, part: str) -> list[Json]:
        """What has been put aside from this part, oldest first."""
        pieces: list[Json] = self._parts.get(_aside(part), [])
        return pieces

    def put_aside(self, part: str) -> None:
        """Work that nobody would miss is just dropped."""
        if (piece := self._parts.get(part)) and piece["summary"]:
            self._add(part, [piece])
        self._parts.drop(part)

    def bring_back(self, part: str, place: int) -> None:
        pieces = self.earlier(part)
        wanted = pieces.pop(place)
        self._parts.put(_aside(part), pieces)
        self.put_aside(part)
        self._parts.put(part, wanted)

    def keep(self, part: str, piece: Json, students: list[str]) -> None:
        """What a pair does becomes the work of each, so that neither needs the other."""
        before = self._parts.get(part, {}).get("work", {})
        self._parts.put(part, piece)
        if piece["summary"] and self._parts.get(part)["work"] != before:
            for other in {f"work/{one}/{part.split('/', 2)[2]}" for one in students} - {part}:
                self._join(other, self._parts.get(part), before)

    def count_put_aside(self, student: str) -> int:
        return sum(map(len, self._parts.under(f"put aside/{student}").values()))

    def delete_put_aside(self, student: str) -> None:
        self._parts.drop(f"put aside/{student}")

    def hand_over(self, giver: str, student: str) -> None:
        """The giver's work is the newer, so it stays on the screen."""
        for screen, pieces in self._parts.under(f"put aside/{giver}").items():
            self._add(f"work/{student}/{screen}", pieces)
        for screen, piece in self._parts.under(f"work/{giver}").items():
            if piece["summary"] and piece["work"]:
                self._join(f"work/{student}/{screen}", piece, {})

    def _join(self, part: str, piece: Json, before: Json) -> None:
        """Her own makes way where the two clash, unless it is just the piece as it was `before`."""
        held = self._parts.get(part, {}).get("work", {})
        own = {name: value for name, value in held.items() if (name, value) not in before.items()}
        if own.keys() & piece["work"].keys():
            self.put_aside(part)
        self._parts.put(part, piece | {"work": own | piece["work"]})

    def _add(self, part: str, pieces: list[Json]) -> None:
        kept = self.earlier(part)
        self._parts.put(_aside(part), kept + [piece for piece in pieces if piece not in kept])


def _aside(part: str) -> str:
    return part.replace("work/", "put aside/", 1)
