"""Make the student notebooks from the teacher's, for people who write or change lessons.

FOLDER holds a folder `teacher`. Each notebook in it is copied to FOLDER/student without its plan,
answers and outputs.
"""

import argparse
from pathlib import Path

from seasonkit.cli.errors import CommandError
from seasonkit.cli.handing_out import write_whole


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path("notebooks"),
        metavar="FOLDER",
        help="where the folder `teacher` is (default: %(default)s)",
    )
    parser.add_argument(
        "--refresh",
        nargs="*",
        metavar="NAME",
        help="first run the teacher's notebooks and save their outputs: "
        "all, or those whose names begin with NAME, such as 04",
    )


def run(args: argparse.Namespace) -> int:
    from seasonkit.lessons import copies

    teacher, student = (args.folder.expanduser() / name for name in ("teacher", "student"))
    sources = sorted(path for path in teacher.glob("*.ipynb") if not path.name.startswith("."))
    if not sources:
        raise CommandError(
            f"There are no notebooks in {teacher}. Name the folder that holds `teacher`."
        )
    for name in args.refresh or ():
        if not any(source.name.startswith(name) for source in sources):
            raise CommandError(f"No notebook in {teacher} has a name that begins with {name}.")
    stale = () if args.refresh is None else tuple(args.refresh or [""])

    for source in sources:
        target = at_fault = student / source.name
        try:
            if target.exists() and copies.has_been_run(copies.read(target)):
                raise copies.LessonError("It has someone's work in it. Move or delete it first.")
            at_fault = source
            notebook = copies.read(source)
            if source.name.startswith(stale):
                notebook = copies.refreshed(notebook, teacher)
                _write(source, copies.as_text(notebook))
            _write(target, copies.as_text(copies.student_copy(notebook)))
        except copies.LessonError as error:
            raise CommandError(f"Stopped at {at_fault}. {error}") from None
    print(f"The student copies in {student} are up to date.")
    return 0


def _write(path: Path, text: str) -> None:
    """All or nothing, and only if it differs."""
    data = text.encode("utf-8")
    if not path.exists() or path.read_bytes() != data:
        write_whole(path, data)
        print(f"Wrote {path}")
