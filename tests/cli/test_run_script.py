"""run.py's bookkeeping. Stand-ins take the place of venv, pip and pytest, which are slow."""

import ast
import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "run.py"


class Computer:
    """Plays the part of venv, pip and pytest, and notes what they were asked."""

    def __init__(self, script):
        self.script, self.done, self.pip, self.failing = script, [], 0, None
        self.pip_says = ""

    def call(self, command, **options):
        if "venv" in command:
            self.done.append("venv")
            self.script.PYTHON.parent.mkdir()
            self.script.PYTHON.touch()
            (self.script.VENV / "pyvenv.cfg").touch()
        elif not self.script.PYTHON.exists():
            raise FileNotFoundError(command[0])
        elif "install" in command:
            self.done.append(command[-1])
            assert "--only-binary=:all:" in command
            options["stderr"].write(self.pip_says.encode())
            if self.pip is KeyboardInterrupt:
                raise KeyboardInterrupt
            return self.pip
        elif "pytest" in command:
            self.done.append(command[-1])
        return int(command[-1] == self.failing)

    def install(self, *extras, pip=0):
        """What was done, and "stopped" if the script gave up."""
        self.done, self.pip = [], pip
        try:
            self.script.install(set(extras))
        except (SystemExit, KeyboardInterrupt):
            self.done.append("stopped")
        return self.done


@pytest.fixture
def computer(tmp_path, monkeypatch):
    (tmp_path / "pyproject.toml").write_bytes(b"first")
    spec = importlib.util.spec_from_file_location("run", shutil.copy(SCRIPT, tmp_path))
    script = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(script)
    computer = Computer(script)
    monkeypatch.setattr(subprocess, "call", computer.call)
    return computer


def test_it_installs_only_what_is_new(computer, tmp_path):
    assert computer.install() == ["venv", "."]
    assert computer.install() == []
    assert computer.install("test") == [".[test]"]
    assert computer.install("release") == [".[release,test]"]
    assert computer.install("test") == computer.install() == []
    (tmp_path / "pyproject.toml").write_bytes(b"second")
    assert computer.install() == ["."]
    assert computer.install("test") == [".[test]"]


@pytest.mark.parametrize("ending", [1, -9, KeyboardInterrupt])
def test_a_first_install_that_stops_is_begun_again(computer, ending):
    assert computer.install(pip=ending) == ["venv", ".", "stopped"]
    assert computer.install() == ["venv", "."]


@pytest.mark.parametrize("ending", [-9, KeyboardInterrupt])
def test_nothing_is_trusted_after_pip_is_cut_off(computer, ending):
    computer.install()
    computer.install("test", pip=ending)
    assert computer.install() == ["venv", "."]


def test_failing_to_add_something_keeps_what_worked(computer):
    computer.install()
    assert computer.install("test", pip=1) == [".[test]", "stopped"]
    assert computer.install() == []
    assert computer.install("test") == [".[test]"]


OFFLINE = "WARNING: Retrying (Retry(total=4)) after connection broken by 'NewConnectionError'\n"
NO_WHEEL = "ERROR: No matching distribution found for numpy>=1.26\n"


@pytest.mark.parametrize(
    ("said", "told"),
    [
        (OFFLINE + NO_WHEEL, "Check the network"),
        (NO_WHEEL, "not ready-made"),
        (OFFLINE + "SSLError: [SSL: CERTIFICATE_VERIFY_FAILED]", "its own certificate"),
        ("HINT: this system does not have Windows Long Path support enabled.", "path is too long"),
        ("ERROR: Could not install packages: [Errno 28] No space left on device", "disk is full"),
        ("ERROR: Could not install packages: [WinError 5] Access is denied", "locked"),
        ("error: subprocess-exited-with-error", "reason is above"),
    ],
)
def test_a_failed_installation_names_its_own_cause(computer, said, told):
    computer.pip, computer.pip_says = 1, said
    with pytest.raises(SystemExit, match=told) as stop:
        computer.script.install(set())
    assert ("Check the network" in str(stop.value)) == (told == "Check the network")


def test_on_windows_a_deep_clone_has_its_environment_where_every_path_fits(computer, monkeypatch):
    monkeypatch.setenv("LOCALAPPDATA", "C:/Users/a.teacher.with.a.name/AppData/Local")
    place = computer.script.place_for_venv
    clones = [Path("C:/" + "x" * length) for length in range(10, 200)]
    assert max(len(str(place(clone, True))) for clone in clones) + 161 < 260
    assert len({place(clone, True) for clone in clones}) == len(clones)
    assert place(clones[0], True) == clones[0] / ".venv"
    assert place(clones[-1], False) == clones[-1] / ".venv"


def test_an_environment_whose_python_is_gone_is_made_again(computer):
    computer.install()
    computer.script.PYTHON.unlink()
    assert computer.install() == ["venv", "."]


def test_a_folder_that_is_no_environment_is_not_deleted(computer):
    computer.script.VENV.mkdir()
    (computer.script.VENV / "notes.txt").touch()
    assert computer.install() == ["stopped"]
    assert (computer.script.VENV / "notes.txt").exists()


RUNS = ["tests", "notebooks/teacher", "notebooks/explore", "notebooks/student"]


@pytest.mark.parametrize("failing", [None, *RUNS])
def test_any_failure_fails_the_tests_and_the_rest_still_run(computer, failing):
    computer.install()
    computer.done, computer.failing = [], failing
    assert computer.script.test([]) is (failing is None)
    assert computer.done == RUNS


def test_an_old_python_is_told_so(computer, monkeypatch):
    ast.parse(SCRIPT.read_bytes(), feature_version=(3, 7))
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"3\.11 or later.* 3\.9"):
        patch.setattr(sys, "version_info", (3, 9, 1))
        computer.script.main(["lab"])
    assert computer.done == []


@pytest.fixture
def at_the_menu(computer, monkeypatch, capsys, tmp_path):
    """Types answers in a terminal. Gives the status, the commands run, and the questions asked."""

    def run(*answers):
        typed, asked, ran = list(answers), [], []

        def answer(question):
            asked.append(question)
            if not typed:
                raise EOFError
            return typed.pop(0)

        monkeypatch.chdir(tmp_path.parent)
        monkeypatch.setattr("builtins.input", answer)
        for stream in ("stdin", "stdout"):
            monkeypatch.setattr(type(getattr(sys, stream)), "isatty", lambda _: True)
        monkeypatch.setattr(
            computer.script, "seasonkit", lambda what, **_: ran.append((what, Path.cwd())) or 0
        )
        return computer.script.main([]), ran, asked

    return run


def test_the_menu_asks_until_it_understands_and_runs_in_the_clone(at_the_menu, tmp_path):
    status, ran, asked = at_the_menu("", "9", " 4. ")
    assert (status, ran) == (0, [(["lab", "--teacher"], tmp_path)])
    assert len(asked) == 4 and "to close" in asked[-1]


@pytest.mark.parametrize("answers", [["Q"], []])
def test_leaving_the_menu_installs_nothing(at_the_menu, computer, answers):
    assert at_the_menu(*answers)[:2] == (0, [])
    assert computer.done == []


def test_a_failure_stays_in_sight_after_a_double_click(at_the_menu, computer, capsys):
    computer.pip = 1
    status, ran, asked = at_the_menu("1")
    assert (status, ran) == (1, []) and "to close" in asked[-1]
    assert "installation failed" in capsys.readouterr().err


def test_with_no_terminal_it_prints_its_help_and_asks_nothing():
    done = subprocess.run([sys.executable, SCRIPT], stdin=subprocess.DEVNULL, capture_output=True)
    assert done.returncode == 0 and b"run.py class" in done.stdout and b"Type a" not in done.stdout
