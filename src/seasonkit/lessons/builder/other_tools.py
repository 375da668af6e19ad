"""Refuse nbgrader's and Otter's markers. They hide nothing here, so students would see it all."""

import re

from seasonkit.lessons.builder.cell_outputs import Cell, LessonError, called, tags

_ANSWER = (
    "Put your solution between # BEGIN ANSWER and # END ANSWER, or end its one line with # ANSWER."
)
_TESTS = (
    "In place of tests, give check each case's arguments, and your solution is the key:\n"
    '    check("mean", mean, prompt="Write mean(numbers).", cases=[([1, 2],)], hidden=[([5],)])'
)
_STARTER = "Write what students start from after # ANSWER:, as in  return best  # ANSWER: moves[0]"
_PRIVATE = "Take it out, and put what students must not see in a cell with the tag teacher."
_QUESTION = 'Take it out. A question is one call: check(..., prompt="...") or ask_words(...).'

_BLOCK = r"(?i:(?:#+|<!--|===) *(?:BEGIN|END) +(?:{}) *(?:$|===|-->|;|\"\"\"|#))"
_MARKERS = (
    (_BLOCK.format("SOLUTION(?: NO PROMPT)?") + r"|\S +# *SOLUTION(?: NO PROMPT)? *$", _ANSWER),
    (_BLOCK.format("(?:HIDDEN +)?TESTS?|TEST CONFIG"), _TESTS),
    (r"^ *(?:#+ *(?:HASHED +)?AUTOTEST\b|# *HIDDEN(?: TEST)? *$)", _TESTS),
    (r"^(?i:## *(?:hidden )?test *##) *$", _TESTS),
    (_BLOCK.format("PROMPT"), _STARTER),
    (_BLOCK.format("MARK SCHEME") + r"|\A#+ *IGNORE[ #]*$|^\*\*SOLUTION:?\*\*", _PRIVATE),
    (_BLOCK.format("QUESTION") + r"|^BEGIN (?:QUESTION|ASSIGNMENT) *$", _QUESTION),
    (r"^# *ASSIGNMENT CONFIG *$", _QUESTION),
)


def refuse_their_markers(cells: list[Cell]) -> None:
    """A teacher's note may speak of them. But Otter's raw cells mark the cells in between."""
    for cell in cells:
        if "teacher" in tags(cell) and cell.cell_type != "raw":
            continue
        source = "\n".join(cell.source.splitlines())
        for pattern, advice in _MARKERS:
            if found := re.search(rf"^.*(?:{pattern}).*$", source, re.MULTILINE):
                advice = _PRIVATE if advice == _ANSWER and cell.cell_type == "markdown" else advice
                raise LessonError(
                    f"This is a marker of nbgrader's or Otter's, and hides nothing here: "
                    f"{found[0].strip()[:70]}\n{advice}\nIt is in {called(cell)}"
                )
        settings = cell.metadata.get("nbgrader")
        # With no markers in it, nbgrader would blank the whole cell.
        if isinstance(settings, dict) and settings.get("solution") and "ANSWER" not in cell.source:
            raise LessonError(
                "nbgrader's “answer” setting hides nothing here. "
                f"{_ANSWER if cell.cell_type == 'code' else _PRIVATE}\nIt is on {called(cell)}"
            )
