"""A game's rules, in the largest type that fits one page."""

from seasonkit.core.paper.document import Document
from seasonkit.core.paper.prose import Section, on_one_page, write_sections

SIZES = (14, 13, 12, 11, 10)


def rule_page(
    paper: str, title: str, note: str, picture: str, sections: list[Section], credit: str
) -> Document:
    def draw(size: float) -> Document:
        document = Document(paper, title, credit)
        document.start_page(picture, note)
        write_sections(document, sections, size)
        return document

    return on_one_page(draw, SIZES)
