"""A lesson's own rubric: the table in its cell that is tagged `rubric`."""

from markdown_it.tree import SyntaxTreeNode

from seasonkit.core.markdown import PARSER
from seasonkit.core.spelling import fold
from seasonkit.lessons.builder.cell_outputs import Cell, LessonError, called, tags


def rubric_in(cells: list[Cell]) -> tuple[tuple[str, ...], ...]:
    """Each criterion's name and its four levels, as plain text."""
    rubric: dict[str, tuple[str, ...]] = {}
    for cell in (cell for cell in cells if "rubric" in map(fold, tags(cell))):
        nodes = SyntaxTreeNode(PARSER.parse(cell.source)).walk()
        rows = [tuple(map(_text, row.children)) for row in nodes if row.type == "tr"]
        if len(rows) < 2 or any(len(row) != 5 for row in rows) or not all(r[0] for r in rows[1:]):
            raise LessonError(
                "A rubric is a table of five columns: each criterion's name, then levels 1 to 4. "
                f"Put one in {called(cell)}"
            )
        if "4" in rows[0][1][:9] and "1" in rows[0][4][:9]:  # many rubrics begin with the best
            rows = [(name, *reversed(levels)) for name, *levels in rows]
        for row in rows[1:]:
            if fold(row[0]) in rubric:
                raise LessonError(
                    f"Two criteria are named “{row[0]}”. Rename one, in {called(cell)}"
                )
            rubric[fold(row[0])] = row
    return tuple(rubric.values())


def _text(cell: SyntaxTreeNode) -> str:
    return "".join(node.content for node in cell.walk() if node.type in ("text", "code_inline"))
