"""Put the student notebooks in a folder, never over someone's edits, and open JupyterLab there."""

import argparse
import os
import shlex
import warnings
from contextlib import suppress
from pathlib import Path

from seasonkit.cli import server_options
from seasonkit.core import i18n, resources
from seasonkit.hosts.notebook.lesson_folder import course_notebooks, hand_out, keep_out_of_git
from seasonkit.hosts.notebook.renames import release_names
from seasonkit.hosts.notebook.shutdown import run_until_stopped
from seasonkit.lessons.lesson import USUAL_OWN_FOLDER, own_folder

USUAL_FOLDER = Path("seasonkit-lessons")
START = "00-start.ipynb"
# The settings that keep Jupyter off the internet, and Binder's template for the no-code page.
JUPYTER_FOLDER = resources.PACKAGE / "hosts" / "notebook" / "jupyter"
_SHARED = """
Everyone who opens this link works in the same files and kernels, so two students in one lesson
overwrite each other. For a whole class, use one of these instead:

    seasonkit class                         games and lessons, each student on their own device
    seasonkit links ADDRESS                 notebooks on Binder, a copy for each student
    seasonkit links ADDRESS --hub HUB       notebooks on your school's JupyterHub"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=USUAL_FOLDER,
        metavar="FOLDER",
        help="where students work (default: %(default)s)",
    )
    parser.add_argument(
        "--teacher",
        action="store_true",
        help="add the plans and answers in FOLDER-teacher, beside FOLDER, and open that instead",
    )
    server_options.add_arguments(parser, usual_port=8888)


def run(args: argparse.Namespace) -> int:
    address = server_options.choose_address(args, locked=True)
    with i18n.speaking(args.language or i18n.language()):
        root, start = fill_folders(args.folder, teacher=args.teacher)
        if not args.ip.is_loopback:
            print(_SHARED)
        _prepare_environment(args)

    import zmq
    from jupyterlab.labapp import LabApp

    with suppress(ImportError):  # where it is installed, it turns warnings on as it loads
        import voila  # noqa: F401

    # Jupyter warns about its own use of this old setting, and it reads like a fault.
    warnings.filterwarnings("ignore", "ServerApp.token config is deprecated")
    server = LabApp.initialize_server(  # type: ignore[no-untyped-call]
        [
            f"--ServerApp.root_dir={root}",
            f"--ServerApp.ip={address.ip}",
            f"--ServerApp.port={address.port}",
            f"--IdentityProvider.token={address.token}",
            f"--LabApp.default_url=/lab/tree/{start}",
            "--ServerApp.port_retries=0",
            "--ServerApp.answer_yes=True",
            "--allow-root",
            "--no-browser",
            "--Application.log_level=ERROR",  # so the window shows errors, and the address
            f"--KernelManager.transport_encryption={'auto' if zmq.has('curve') else 'disabled'}",
        ]
    )
    server.io_loop.add_callback(server_options.announce, address.url(f"lab/tree/{start}"), args)
    run_until_stopped(server)
    return 0


def _prepare_environment(args: argparse.Namespace) -> None:
    """Set what the server and its kernels read. Call this before importing Jupyter."""
    for name in ("JUPYTER_PATH", "JUPYTER_CONFIG_PATH"):
        folders = [str(JUPYTER_FOLDER), os.environ.get(name)]
        os.environ[name] = os.pathsep.join(filter(None, folders))
    # Otherwise a "python3" kernel from some other installation could win, without the kit in it.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    os.environ.setdefault("PYTHONSTARTUP", str(JUPYTER_FOLDER / "kernel_startup.py"))
    # A kernel starts in its notebook's folder, and must still find her lessons to mark them.
    students = args.folder.expanduser().resolve()
    os.environ["SEASONKIT_LESSONS"] = str(_own_lessons(students).absolute())
    if args.language:
        os.environ["SEASONKIT_LANGUAGE"] = args.language


def _own_lessons(students: Path) -> Path:
    """Inside the teacher's folder, whatever that is called, unless she has said otherwise."""
    beside = students.with_name(f"{students.name}-teacher") / USUAL_OWN_FOLDER.name
    return own_folder() if "SEASONKIT_LESSONS" in os.environ or not beside.is_dir() else beside


def _is_fresh(own: Path) -> bool:
    """A student copy that she has tried out has her answers in it."""
    from seasonkit.lessons.builder import copies

    for path in own.glob("[!.]*.ipynb"):
        with suppress(copies.LessonError):
            if copies.has_been_run(copies.read(path)):
                print(f"Your own lessons were not handed out, because {path.name} has work in it.")
                print(f"To clear it, use: seasonkit reset {shlex.quote(str(own))}")
                return False
    return True


def fill_folders(folder: Path, *, teacher: bool) -> tuple[Path, str]:
    """Copy the notebooks. Returns the folder to open, and the start page's place in it."""
    with course_notebooks() as notebooks:
        return _fill_from(notebooks, folder, teacher=teacher)


def _fill_from(notebooks: Path, folder: Path, *, teacher: bool) -> tuple[Path, str]:
    from seasonkit.hosts.notebook import start_page

    students = folder.expanduser().resolve()
    inside = "" if i18n.language() == "en" else f"{i18n.language()}/"  # so both can be in use
    root, start = students, inside + START
    copies = {students / inside: notebooks / "student"}
    if teacher:
        root, start = students.with_name(f"{students.name}-teacher"), f"{inside}teacher/{START}"
        copies |= {root / inside / name: notebooks / name for name in ("student", "teacher")}
    if (own := _own_lessons(students) / "student").is_dir() and _is_fresh(own):
        copies[students / own.parent.name] = own
    for target, source in copies.items():
        release_names(target)
        start_page.set_menu(target / START, "")  # or it would be taken for someone's edit
        for note in hand_out(source, target):
            print(note)
    page = students / inside / START
    start_page.set_menu(page, start_page.for_students(page, students / own.parent.name))
    if teacher:
        hers = own.parent.resolve()
        lessons = hers.glob("teacher/[!.]*.ipynb") if hers.is_relative_to(root) else ()
        start_page.set_menu(root / start, start_page.for_teacher(root / start, lessons))
        if hers.is_relative_to(root):  # Jupyter opens nothing outside it
            page = root / inside / "student" / START
            start_page.set_menu(page, start_page.for_students(page, hers / "student"))
        elif any(hers.glob("teacher/[!.]*.ipynb")):
            print(f"JupyterLab cannot open your own lessons from here, as they are in {hers}")
            print(f"To edit or present them, move that folder to {root / USUAL_OWN_FOLDER.name}")
            print("and stop setting SEASONKIT_LESSONS.")
    if folder == USUAL_FOLDER:
        keep_out_of_git(students)
        keep_out_of_git(root)
    print(f"The student notebooks are in {students / inside}")
    if teacher:
        print(f"The plans and answers are in {root}")
    return root, start
