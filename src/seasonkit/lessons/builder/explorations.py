"""The notebooks to experiment in, in notebooks/explore. They have no questions and no plan.

Each is saved with its outputs, to be read. Students get a copy that has not been run, in
student/explore, which is handed out and started afresh as a lesson is.
"""

from pathlib import Path

from seasonkit.lessons.builder import copies
from seasonkit.lessons.builder.cell_outputs import MARK
from seasonkit.lessons.builder.copies import Notebook

FOLDER = "explore"
TITLES = {
    "whats-in-season": "What’s in season?",
    "can-we-beat-winter": "Can we beat Winter?",
    "change-the-game": "Change the game",
}


def sources(folder: Path) -> list[Path]:
    return sorted((folder / FOLDER).glob("[!.]*.ipynb"))


def student_path(name: str) -> str:
    return f"student/{FOLDER}/{name}.ipynb"


def student_copy(notebook: Notebook, name: str) -> Notebook:
    made = copies.student_copy(notebook, name)
    made.metadata[MARK] = {"lesson": name}
    return made
