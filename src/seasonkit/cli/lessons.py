"""Start a lesson of your own, or make the students' forms of it from the teacher's notebook.

FOLDER holds a folder `teacher`. Each notebook in it is copied to FOLDER/student without its plan,
answers and outputs. One with questions is also made into steps, for use with no code.
"""

import argparse
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from seasonkit.cli.printing import chosen_calendar
from seasonkit.core import i18n, resources
from seasonkit.core.errors import CommandError
from seasonkit.core.spelling import fold, tidy
from seasonkit.hosts.notebook.lesson_folder import course_notebooks, hand_out
from seasonkit.hosts.notebook.places import language_of, write_whole
from seasonkit.lessons.builder.course import as_json
from seasonkit.lessons.lesson import STEPS, USUAL_OWN_FOLDER, own_folder
from seasonkit.produce.crops import crops

# A question's HTML is only its looks, which a release may change. Its text form has its key.
_LOOKS = 'regex: (?s)^<div style="border-left:6px.*\nreplace: a question\n'


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        metavar="FOLDER",
        help="where the folder `teacher` is (default: notebooks, or with --new and --mine, "
        "my-lessons in the folder that `lab --teacher` opens)",
    )
    parser.add_argument("--new", metavar="TITLE", help="start a lesson from the template")
    parser.add_argument(
        "--mine",
        action="store_true",
        help="refresh your own lessons, and leave their notebooks as they are",
    )
    parser.add_argument(
        "--calendar",
        type=Path,
        metavar="FILE",
        help="add “Eating local all year” to your own lessons, for this calendar",
    )
    parser.add_argument("--region", metavar="NAME", help="your calendar's region, for titles")
    parser.add_argument("--hemisphere", metavar="north|south", help="where its seasons fall")
    parser.add_argument(
        "--language",
        choices=i18n.LANGUAGES,
        help="with --calendar, its language; otherwise write the course's notebooks in FOLDER/fr",
    )
    parser.add_argument(
        "--check",
        action="store_true",
        help="change nothing, and have nbval compare every result and key with the saved ones",
    )
    parser.add_argument(
        "--refresh",
        nargs="*",
        metavar="NAME",
        help="first run the teacher's notebooks and save their outputs: "
        "all, or those whose names begin with NAME, such as 04",
    )


def run(args: argparse.Namespace) -> int:
    is_local = bool(args.calendar or args.region or args.hemisphere)
    is_own = args.mine or args.new is not None or is_local
    folder = (args.folder or (own_folder() if is_own else Path("notebooks"))).expanduser()
    if args.new is not None:
        return _start(folder, tidy(args.new), named=args.folder is not None)
    with i18n.speaking(args.language or i18n.language()):
        if is_local:
            return _start_local(folder, args)
        if args.language not in (None, "en"):
            if is_own or args.check or args.refresh is not None:
                raise CommandError("--language translates the course. Use it with no other option.")
            write_translated(folder / args.language)
            print(f"The course's notebooks are in {folder / args.language}")
            return 0
    teacher = folder / "teacher"
    sources = sorted(path for path in teacher.glob("*.ipynb") if not path.name.startswith("."))
    if not sources:
        raise CommandError(
            f"There are no notebooks in {teacher}. Name the folder that holds `teacher`, "
            'or start a lesson with --new "Its title".'
        )
    from seasonkit.lessons.builder import explorations

    to_explore = explorations.sources(folder)
    if args.check:
        return _check(sources + to_explore)
    for name in args.refresh or ():
        if not any(source.name.startswith(name) for source in sources + to_explore):
            raise CommandError(f"No notebook in {teacher} has a name that begins with {name}.")
    stale = tuple(args.refresh or [""]) if args.mine or args.refresh is not None else ()
    for source in sources:
        _make(source, refresh=source.name.startswith(stale), apart=args.mine)
        for messages in folder.glob("*/messages"):
            with i18n.speaking(messages.parent.name):
                _make_translated(source, refresh=source.name.startswith(stale))
    for source in to_explore:
        _make_exploration(source, refresh=source.name.startswith(stale))
    for steps in (folder / STEPS).glob("*.json"):
        if not (teacher / f"{steps.stem}.ipynb").exists():
            print(f"{steps} has no notebook now. Delete it to take that lesson off the list.")
    print(f"The student copies in {folder / 'student'} are up to date.")
    if args.mine and not args.folder:
        print("They will be on the students' start page the next time that `lab` starts.")
    return 0


def _check(sources: list[Path]) -> int:
    from seasonkit.lessons.builder import copies, own_results

    with TemporaryDirectory() as scratch, ExitStack() as tidying:
        looks = Path(scratch, "looks.cfg")
        looks.write_text(_LOOKS, "utf-8")
        for at, source in enumerate(sources):
            if own_results.path_for(source).exists():
                try:
                    text = copies.as_text(own_results.to_compare(source))
                except copies.LessonError as error:
                    raise CommandError(f"Stopped at {source}. {error}") from None
                sources[at] = source.with_name(f".{source.name}")  # nbval runs it in its folder
                write_whole(sources[at], text.encode())
                tidying.callback(sources[at].unlink)
        nbval = ["-m", "pytest", "-q", "-p", "no:cacheprovider", "--nbval", "--nbval-current-env"]
        nbval += [f"--nbval-sanitize-with={looks}", *map(str, sources)]
        return int(subprocess.call([sys.executable, *nbval]) != 0)


def _make(source: Path, *, refresh: bool, apart: bool = False) -> None:
    """Nothing is written unless all of it can be. With `apart`, the notebook itself never is."""
    from seasonkit.lessons.builder import copies, own_results
    from seasonkit.lessons.builder.steps import make_lesson

    folder = source.parents[1]
    target = folder / "student" / source.name
    _refuse_if_worked_in(target)
    try:
        notebook, files = copies.read(source), {}
        if refresh or copies.needs_refreshing(notebook):
            notebook = copies.refreshed(notebook, source.parent)
            files[own_results.path_for(source) if apart else source] = copies.as_text(notebook)
        with i18n.speaking(language_of(notebook.cells)):
            files[target] = copies.as_text(copies.student_copy(notebook, source.stem))
        lesson = make_lesson(source.stem, notebook)
    except copies.LessonError as error:
        raise CommandError(f"Stopped at {source}. {error}") from None
    steps = folder / STEPS / f"{source.stem}.json"
    if lesson:
        files[steps] = as_json(lesson.dump())
    else:
        steps.unlink(missing_ok=True)
    if source in files:
        own_results.path_for(source).unlink(missing_ok=True)
    _write_changed(files)


def _make_exploration(source: Path, *, refresh: bool) -> None:
    from seasonkit.lessons.builder import copies, explorations

    target = source.parents[1] / explorations.student_path(source.stem)
    _refuse_if_worked_in(target)
    try:
        notebook, files = copies.read(source), {}
        if refresh:
            notebook = copies.refreshed(notebook, source.parent)
            files[source] = copies.as_text(notebook)
        files[target] = copies.as_text(explorations.student_copy(notebook, source.stem))
    except copies.LessonError as error:
        raise CommandError(f"Stopped at {source}. {error}") from None
    _write_changed(files)


def _refuse_if_worked_in(target: Path) -> None:
    from seasonkit.lessons.builder import copies

    try:
        if target.exists() and copies.has_been_run(copies.read(target)):
            raise copies.LessonError(
                "It has someone's work in it. Move or delete it first; or if you were only "
                f"trying it, use: seasonkit reset {shlex.quote(str(target))}"
            )
    except copies.LessonError as error:
        raise CommandError(f"Stopped at {target}. {error}") from None


def _make_translated(source: Path, *, refresh: bool) -> None:
    from seasonkit.lessons.builder import copies, editions

    results = editions.results_path(source)
    try:
        notebook = editions.translated(source)
        if refresh or copies.needs_refreshing(notebook):
            notebook = copies.refreshed(notebook, source.parent)
        files = {results: as_json(editions.results(notebook))}
        if lesson := editions.translated_lesson(source, notebook):
            files[results.parents[1] / STEPS / results.name] = as_json(lesson.dump())
    except copies.LessonError as error:
        raise CommandError(f"Stopped at {source}, in {results.parents[1]}. {error}") from None
    _write_changed(files)


def write_translated(folder: Path) -> None:
    """The course's notebooks, in the language in use. Copies with edits in them are kept."""
    with course_notebooks() as notebooks:
        for copy in ("student", "teacher"):
            for note in hand_out(notebooks / copy, folder / copy):
                print(note)


def _write_changed(files: dict[Path, str]) -> None:
    for path, text in files.items():
        data = text.encode("utf-8")
        if not path.exists() or path.read_bytes() != data:
            write_whole(path, data)
            print(f"Wrote {path}")


def _start_local(folder: Path, args: argparse.Namespace) -> int:
    from seasonkit.lessons.builder import copies
    from seasonkit.lessons.local import local_lesson
    from seasonkit.produce.frames import as_table

    calendar = chosen_calendar(args, "made")
    foods = crops(calendar).items
    if not any(sum(month in food.months for food in foods) > 1 for month in range(1, 13)):
        raise CommandError(
            "This lesson needs a month with two or more foods. Add some to the file."
        )
    name = "-".join(["eating-local", *re.findall(r"[a-z0-9]+", fold(calendar.region))])[:60]
    path = folder / "teacher" / f"{name}.ipynb"
    if path.exists():
        raise CommandError(f"There is already {path}. Delete it, or give another --region.")
    table = as_table(calendar).to_csv(index=False).encode()
    made = {folder / copy / f"{name}.csv": table for copy in ("teacher", "student")}
    made[path] = copies.as_text(local_lesson(f"{name}.csv", calendar.region_label())).encode()
    for file, data in made.items():
        write_whole(file, data)
    try:
        _make(path, refresh=True)
    except CommandError as error:
        for file in made:
            file.unlink()
        raise CommandError(f"Nothing was made. {error}") from None
    print("It is now among your own lessons: under Lessons, in my-lessons, and in `print`.")
    return 0


def _start(folder: Path, title: str, *, named: bool) -> int:
    from seasonkit.lessons.builder import copies

    name = "-".join(re.findall(r"[^\W_]+", fold(title)))[:60]
    if not name:
        raise CommandError('Give the lesson a title, as in --new "Heads or tails?"')
    path = folder / "teacher" / f"{name}.ipynb"
    if path.exists() or (resources.folder("notebooks") / "teacher" / path.name).exists():
        raise CommandError(f"There is already a lesson {path.name}. Choose another title.")
    notebook = copies.read(resources.folder("notebooks") / "template.ipynb")
    first = notebook.cells[0]
    first.source = "\n".join([f"# {title}", *first.source.split("\n")[1:]])
    write_whole(path, copies.as_text(notebook).encode())
    print(f"Wrote {path}")
    _make(path, refresh=True, apart=True)
    is_usual = folder.resolve() == USUAL_OWN_FOLDER.resolve()
    where = "with `lab --teacher`, in my-lessons/teacher" if is_usual else "in JupyterLab"
    again = f"lessons {shlex.quote(str(folder))} --mine" if named else "lessons --mine"
    print(f"Open {path.name} {where}. After each change, save it and run `{again}`.")
    return 0
