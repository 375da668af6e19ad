"""The Python that a site carries: Pyodide's core, pure wheels, and the kit itself."""

import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import zipfile
from importlib.metadata import distribution, version
from pathlib import Path

from seasonkit import resources
from seasonkit.cli.errors import CommandError

PYODIDE = "314.0.8"  # the one that the pinned jupyterlite-pyodide-kernel was made for
_LOCK = "pyodide-lock.json"
_CORE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", _LOCK)

# The kernel's needs, mostly at the versions that this Pyodide was released with.
_PINNED = {
    "asttokens": "3.0.1",
    "comm": "0.2.3",
    "decorator": "5.2.1",
    "executing": "2.2.1",
    "ipython": "9.12.0",
    "ipython-pygments-lexers": "1.1.1",
    "jedi": "0.19.2",
    "micropip": "0.11.1",
    "parso": "0.8.6",
    "prompt-toolkit": "3.0.52",
    "pure-eval": "0.2.3",
    "pygments": "2.20.0",
    "stack-data": "0.6.3",
    "traitlets": "5.14.3",
    "typing-extensions": "4.15.0",
    "wcwidth": "0.6.0",
}
# The site's JavaScript for the first two is copied from this environment, and must match.
_AS_INSTALLED = ("anywidget", "ipywidgets", "polib", "psygnal")
_IN_THE_KERNEL = ("ipykernel-", "piplite-", "pyodide_kernel-")


def assemble(folder: Path, scratch: Path, pyodide: Path | None) -> list[str]:
    """Fill `folder` with a Pyodide distribution. Returns the names of its packages."""
    folder.mkdir(parents=True)
    _copy_core(pyodide or _fetch_core(scratch), folder)
    _fetch_wheels(folder)
    for file in distribution("jupyterlite-pyodide-kernel").files or ():
        if file.name.startswith(_IN_THE_KERNEL) and file.suffix == ".whl":
            shutil.copyfile(file.locate(), folder / file.name)
    archives = [*sorted(folder.glob("*.whl")), _pack_the_kit(folder)]
    lock = json.loads((folder / _LOCK).read_bytes())
    # Only what is here is listed, so the kernel has nothing to look for elsewhere.
    lock["packages"] = {str(entry["name"]): entry for entry in map(_lock_entry, archives)}
    (folder / _LOCK).write_text(json.dumps(lock), encoding="utf-8")
    return list(lock["packages"])


def run_tool(what: str, *command: str | Path, folder: Path) -> None:
    """Run a program quietly. If it fails, say `what` could not be done, and its last words."""
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        last_words = "\n".join((done.stdout + done.stderr).splitlines()[-15:])
        raise CommandError(f"{last_words}\n\nCould not {what}. The site was not changed.")


def _fetch_core(scratch: Path) -> Path:
    npm = shutil.which("npm")
    if not npm:
        raise CommandError(
            "Building the site needs npm, which comes with Node.js. Install it, or give "
            f"--pyodide the folder or archive of Pyodide {PYODIDE}."
        )
    run_tool("fetch Pyodide with npm", npm, "pack", f"pyodide@{PYODIDE}", folder=scratch)
    return scratch / f"pyodide-{PYODIDE}.tgz"


def _copy_core(source: Path, folder: Path) -> None:
    wanted = {*_CORE, "package.json"}
    try:
        if source.is_dir():
            files = {name: (source / name).read_bytes() for name in wanted}
        else:
            with tarfile.open(source) as archive:
                files = {
                    name: data.read()
                    for member in archive
                    if (name := Path(member.name).name) in wanted
                    and (data := archive.extractfile(member))
                }
        found = json.loads(files["package.json"])["version"]
        core = {name: files[name] for name in _CORE}
    except (OSError, EOFError, tarfile.TarError, KeyError, ValueError):
        raise CommandError(
            f"{source} is not a copy of Pyodide. `npm pack pyodide@{PYODIDE}` fetches one."
        ) from None
    if found != PYODIDE:
        raise CommandError(f"{source} is Pyodide {found}, but the site needs {PYODIDE}.")
    for name, content in core.items():
        (folder / name).write_bytes(content)


def _fetch_wheels(folder: Path) -> None:
    pins = _PINNED | {name: version(name) for name in _AS_INSTALLED}
    python = json.loads((folder / _LOCK).read_bytes())["info"]["python"]
    run_tool(
        "fetch the site's Python packages with pip",
        *(sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"),
        *("--platform=any", f"--python-version={python}"),
        *(f"{name}=={pin}" for name, pin in pins.items()),
        folder=folder,
    )


def _pack_the_kit(folder: Path) -> Path:
    """The kit as it is installed here, with its calendar and without its lessons' answers."""
    package, data = Path(resources.__file__).parent, resources.folder("data")
    path = folder / f"seasonkit-{version('seasonkit')}-kit.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in sorted(package.rglob("*")):
            name = file.relative_to(package)
            if not {"__pycache__", "bundled", "cli", "lessons"} & set(name.parts):
                archive.write(file, "seasonkit" / name)
        for file in sorted(data.iterdir()):
            archive.write(file, f"seasonkit/bundled/data/{file.name}")
    return path


def _lock_entry(path: Path) -> dict[str, object]:
    name, release = path.name.split("-")[:2]
    return {
        "name": name.lower().replace("_", "-"),
        "version": release,
        "file_name": path.name,
        "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
        "install_dir": "site",
        "package_type": "package",
        "imports": [],
        "depends": [],
    }
