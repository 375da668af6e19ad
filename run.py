"""Set Seasonkit up in .venv, and run it. This needs nothing but Python.

    python3 run.py            a short menu
    python3 run.py lab        the lessons, in JupyterLab
    python3 run.py play       the games and charts, with no code in sight
    python3 run.py class      the whole class at once, each on their own device
    python3 run.py test       the tests; with arguments, pytest with just those
    python3 run.py release    the slow release check; name parts to run only those

Anything else goes to the `seasonkit` command: `python3 run.py --help` lists it all.
On Windows, type `py` for `python3`.
"""

# Keep to what Python 3.6 can read, so that an old Python gets as far as being told so.
import hashlib
import json
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

OLDEST = (3, 11)
ROOT = Path(__file__).resolve().parent
# Windows allows paths of 260 characters, and JupyterLab's longest takes 161 from `.venv`.
LONGEST_ROOT = 80


def place_for_venv(root, is_windows):
    if is_windows and len(str(root)) > LONGEST_ROOT:
        name = hashlib.sha256(bytes(root)).hexdigest()[:8]
        return Path(os.environ["LOCALAPPDATA"], f"seasonkit-{name}")
    return root / ".venv"


VENV = place_for_venv(ROOT, os.name == "nt")
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = VENV / "seasonkit-installed.json"
UNFINISHED = VENV / "seasonkit-unfinished"
PIP_LOG = VENV / "seasonkit-pip.log"
# What pip says, and what that means. The first that fits is told.
CAUSES = (
    (r"No space left|Errno 28|WinError 112", "The disk is full. Make room"),
    (
        r"Long Path|WinError 206|File name too long",
        "A path is too long for this computer. Move this folder nearer the top of its drive",
    ),
    (
        r"ERROR.*(Permission denied|WinError (5|32)\b)",
        "A file is locked, or may not be written. Close any other Seasonkit window",
    ),
    (
        r"CERTIFICATE_VERIFY_FAILED",
        "The network has its own certificate, which Python does not trust. Use another network",
    ),
    (
        r"Retrying \(|ReadTimeoutError|HTTP error",
        "The packages could not be fetched. Check the network",
    ),
    (
        r"No matching distribution|ResolutionImpossible",
        "A package that is named above is not ready-made for this Python on this computer. "
        "Install Python 3.14, which has them all",
    ),
)
EXTRAS = {"test": {"test"}, "release": {"test", "release"}}
MENU = (
    ("play", "Play the games and do the lessons, on this computer"),
    ("class", "Run a class, with each student on their own device"),
    ("lab", "Open the lessons as notebooks, in JupyterLab"),
    ("lab --teacher", "Open the teacher's notebooks, with plans and answers"),
    ("print", "Make the PDFs to print"),
)
TRY_BROWSER = (
    "from playwright.sync_api import sync_playwright as s\nwith s() as p: p.chromium.launch()"
)


def python(*arguments, **options):
    """Run .venv's Python in the clone. True if all went well."""
    return subprocess.call([str(PYTHON), *arguments], cwd=str(ROOT), **options) == 0


def quietly(*arguments):
    try:
        return python(*arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    except OSError:
        return False


def make_venv():
    if VENV.exists():
        if any(VENV.iterdir()) and not (UNFINISHED.exists() or (VENV / "pyvenv.cfg").exists()):
            sys.exit(f"{VENV} is not a Python environment. Move it away, and try again.")
        shutil.rmtree(VENV)
    VENV.mkdir()
    UNFINISHED.touch()
    if subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        sys.exit(f"Could not make {VENV}. On Debian or Ubuntu: sudo apt install python3-venv")


def install(extras):
    """Make .venv hold what pyproject.toml asks for. Does nothing if it already does."""
    # UNFINISHED stays behind if pip is cut off, and nothing in .venv can be trusted then.
    fresh = UNFINISHED.exists() or not quietly(
        "-c", f"import sys; assert sys.version_info >= {OLDEST}"
    )
    if fresh:
        make_venv()
    # The clone's place counts, because the installed kit points back to it.
    recipe = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    done = json.loads(INSTALLED.read_bytes()) if INSTALLED.exists() else {}
    if done.get("recipe") == recipe:
        if extras <= set(done["extras"]):
            return
        extras = extras | set(done["extras"])
    print(f"Installing into {VENV}. The first time, this takes a few minutes.", flush=True)
    UNFINISHED.touch()
    if not quietly("-m", "pip", "--version"):
        python("-m", "ensurepip")
    kit = f".[{','.join(sorted(extras))}]" if extras else "."
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # Schools have no compiler, so an older version with a wheel beats a newer one without.
    pip += ["--only-binary=:all:", "-e", kit]
    with PIP_LOG.open("wb") as log:
        status = subprocess.call(pip, cwd=str(ROOT), stderr=log)
    said = PIP_LOG.read_text("utf-8", "replace")
    PIP_LOG.unlink()
    if status == 0:
        INSTALLED.write_bytes(json.dumps({"recipe": recipe, "extras": sorted(extras)}).encode())
    if status == 0 or (status == 1 and not fresh):  # pip gave up in good order: keep what worked
        UNFINISHED.unlink()
    if status:
        sys.exit(f"{said[-3000:]}\nThe installation failed. {cause_of_failure(said)}")


def cause_of_failure(said):
    for sign, cause in CAUSES:
        if re.search(sign, said):
            return f"{cause}, and run the same command again."
    return "pip's reason is above."


def install_browser():
    def ready():
        on_path = shutil.which("chromium") or shutil.which("chromium-browser")
        return on_path or quietly("-c", TRY_BROWSER)

    if ready():
        return
    print("Installing Chromium for the browser tests.", flush=True)
    python("-m", "playwright", "install", "--only-shell", "chromium")
    if not ready() and shutil.which("apt-get") and os.geteuid() == 0:
        unattended = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        for step in (["update"], ["install", "--no-install-recommends", "chromium"]):
            subprocess.call(["apt-get", "-qq", "-y", *step], env=unattended)
    if not ready():
        sys.exit(
            "The tests need Chromium. Put it on the PATH, or run:\n"
            f'"{PYTHON}" -m playwright install --with-deps chromium'
        )


def test(arguments):
    if arguments:
        return python("-m", "pytest", *arguments)
    # A notebook's cells share a kernel, so each file stays with one worker.
    pytest = ["-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]
    runs = [
        ["-m", "not slow", "tests"],
        ["--nbval", "--nbval-current-env", "notebooks/teacher"],
        ["--nbval", "--nbval-current-env", "notebooks/explore"],
        # Student copies have no saved outputs to compare: they must run without an error.
        [
            "--nbval-lax",
            "--nbval-current-env",
            "--ignore-glob=*/student/explore",
            "notebooks/student",
        ],
    ]
    failed = [run[-1] for run in runs if not python(*pytest, *run)]
    print(f"Failed: {', '.join(failed)}" if failed else "All the tests passed.")
    return not failed


def release(parts):
    known = sorted(path.stem[len("test_") :] for path in (ROOT / "release").glob("test_*.py"))
    if not set(parts) <= set(known):
        sys.exit(f"The parts of the release check are: {', '.join(known)}.")
    files = [f"release/test_{part}.py" for part in parts or known]
    return python("-m", "pytest", *files)


def seasonkit(arguments, come_back=False):
    command = [str(PYTHON), "-m", "seasonkit", *arguments]
    if os.name != "nt" and not come_back:
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the command, which tidies up
    return subprocess.call(command)


def ask(question):
    try:
        return input(question).strip().lower()
    except EOFError:
        return "q"


def choose():
    """The arguments for what is chosen from the menu; none, to leave."""
    print("Seasonkit\n")
    choices = {}
    for number, (command, about) in enumerate(MENU, 1):
        print(f"  {number}  {about}")
        choices[str(number)] = choices[command] = command.split()
    while True:
        answer = ask(f"\nType a number from 1 to {len(MENU)}, or Q to leave, and press Enter: ")
        if answer in ("q", "quit", "exit"):
            return []
        if answer.rstrip(".") in choices:
            return choices[answer.rstrip(".")]


def menu():
    """After a double click the window closes with this script, so it waits to be read."""
    try:
        check_python()
        arguments = choose()
        if not arguments:
            return 0
        os.chdir(ROOT)  # a double click can start anywhere, and work must be found again
        print(f"\nRunning `run.py {' '.join(arguments)}` in {ROOT}", flush=True)
        install(set())
        status = seasonkit(arguments, come_back=True)
    except (SystemExit, OSError) as problem:
        print(problem, file=sys.stderr)
        status = 1
    ask("\nPress Enter to close.")
    return status


def check_python():
    if sys.version_info < OLDEST:
        sys.exit(
            "Seasonkit needs Python {}.{} or later, and this is {}.{}. ".format(
                *OLDEST, *sys.version_info
            )
            + "Install a newer one from python.org, and run the same command with it."
        )


def main(arguments):
    if not arguments and all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        return menu()
    check_python()
    if not arguments:
        print(__doc__)
        return 0
    command, *rest = arguments
    install(EXTRAS.get(command, set()))
    if command in ("test", "release"):
        install_browser()
        return 0 if (test if command == "test" else release)(rest) else 1
    return seasonkit(arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("\nStopped. The same command starts it again.")
