"""A report: her notebook's cells in order, each as nodes."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Self

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _
from seasonkit.lessons.marking.report.nodes import Node, cleaned, elements

MB = 1_000_000
LARGEST, MOST_TEXT = 5 * MB, MB  # bytes in all, and without its pictures


class ReportTooLarge(Refusal):
    def __init__(self) -> None:
        limit = _("A report holds at most {all} MB, of which {text} MB may be text.")
        super().__init__(limit.format(all=LARGEST // MB, text=MOST_TEXT // MB))


class ReportCell(NamedTuple):
    own: bool  # she added or changed it
    nodes: list[Node]

    def sizes(self) -> tuple[int, int]:
        """In bytes: of its text, and of its pictures."""
        pictures = sum(len(picture[1]["src"]) for picture in elements(self.nodes, "img"))
        return len(_packed(self.nodes).encode()) - pictures, pictures


@dataclass(frozen=True)
class NotebookReport:
    """It stays packed as JSON until it is read, since a pile may hold hundreds."""

    digest: str
    packed: str = field(compare=False, repr=False)

    @classmethod
    def of(cls, cells: Iterable[ReportCell]) -> Self:
        """It is refused at the first cell that is too much."""
        kept, text, pictures = [], 0, 0
        for cell in cells:
            more_text, more_pictures = cell.sizes()
            text, pictures = text + more_text + 20, pictures + more_pictures
            if text > MOST_TEXT or text + pictures > LARGEST:
                raise ReportTooLarge
            kept.append(cell._asdict())
        packed = _packed(kept)
        return cls(digest(packed), packed)

    @classmethod
    def load(cls, saved: Any) -> Self:
        return cls.of(map(_cell, saved))

    @cached_property
    def kept(self) -> tuple[str]:
        """A tuple, which is stored only once."""
        return (self.packed,)

    def dump(self) -> Any:
        return json.loads(self.packed)

    def cells(self) -> list[ReportCell]:
        return list(map(_cell, self.dump()))


def _cell(saved: Any) -> ReportCell:
    return ReportCell(saved["own"] is True, list(cleaned(saved["nodes"])))


def _packed(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), sort_keys=True)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:24]
