"""The Python that a site carries: Pyodide's core, a few libraries, and the kit itself.

What is fetched comes through npm and pip, and must have the checksum that is written here.
"""

import hashlib
import io
import json
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from seasonkit.core import i18n, resources
from seasonkit.core.errors import CommandError
from seasonkit.core.paper.fonts import font_folder

PYODIDE = "314.0.8"
_PLATFORM = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")
STDLIB = "python_stdlib.zip"
CORE = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    STDLIB: "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
WHEELS = {
    "chardet==7.8.0": "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11",
    "defusedxml==0.7.1": "a352e7e428770286cc899e2542b6cdaedb2b4953ff269a210103ec58f6198a61",
    "et_xmlfile==2.0.0": "7a91720bc756843502c3b7504c77b8fe44217c85c537d85037f0f536151b2caa",
    "fonttools==4.69.1": "20e9dfac71694d9eeae48bb53c877bdf43b914794d69a769940728a1929cc835",
    "fpdf2==2.9.0": "e57f9eb183a61bbfc1a16ccb3eb68654f9ef3de0d9a78e37015a0df2eb29ab89",
    "lazy_loader==0.6": "77253be3391b06124a0e16105bd663b6c54470af1a9ca8e1cf026f38d58ed056",
    "numpy==2.6.0": "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    "openpyxl==3.1.5": "5282c12b107bffeef825f4617dc029afaf41d0ea60823bbb665ef3079dc79de2",
    "python_calamine==0.12.0": "5ecb19e9637f41008c670023bf54615478f03dc78a356f096ed91fca21ddb603",
    "uharfbuzz==0.57.0": "430b78efc0cff3365461ff79e0d0a944cda17253171d5a4f8cf4615ebde08541",
}
FONTS = "seasonkit_fonts"  # travels with the libraries, since only paper needs it
# The exercises hold their answers. The rest needs Jupyter, a server or matplotlib.
_NOT_FOR_BROWSERS = (
    *("bundled/", "classroom/", "cli/", "charts.py", "lessons/exercises/"),
    *("hosts/class_", "hosts/notebook/", "hosts/paper/", "hosts/server/", "hosts/site/builder/"),
    *("lessons/builder/", "lessons/paper/", "lessons/local.py", "lessons/student_charts.py"),
    *(f"lessons/marking/report/{name}.py" for name in ("cells", "markup", "pictures")),
    *("core/chart_style.py", "harvest/charts/", "produce/charts/", "tally/chart.py"),
)
_NEVER_RUN = {"__pycache__", "tests", "f2py", "include", "_examples"}


class Carried(NamedTuple):
    core: dict[str, bytes]  # by file name
    kit: bytes
    libraries: bytes
    library_names: list[str]
    is_compiled: bool


def core_files(scratch: Path, pyodide: Path | None) -> dict[str, bytes]:
    """From `pyodide`, a folder or an archive, or else from npm."""
    source = pyodide or _fetch_core(scratch)
    wanted = {*CORE, "package.json"}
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
        core = {name: files[name] for name in CORE}
    except (OSError, EOFError, tarfile.TarError, KeyError, ValueError):
        raise CommandError(
            f"{source} is not a copy of Pyodide. `npm pack pyodide@{PYODIDE}` fetches one."
        ) from None
    if found != PYODIDE:
        raise CommandError(f"{source} is Pyodide {found}, but the site needs {PYODIDE}.")
    for name, content in core.items():
        _check(name, content, CORE[name])
    return core


def fetch_libraries(scratch: Path) -> None:
    """Into `scratch / "libraries"`."""
    wheels = scratch / "wheels"
    _run_tool(
        "fetch the site's Python packages with pip",
        *(sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"),
        *(*_PLATFORM, "--dest", str(wheels), *WHEELS),
        folder=scratch,
    )
    unpack_wheels(wheels, scratch / "libraries")


def unpack_wheels(wheels: Path, folder: Path) -> None:
    for wheel in sorted(wheels.iterdir()):
        pin = "==".join(wheel.name.split("-")[:2])
        _check(wheel.name, wheel.read_bytes(), WHEELS.get(pin, ""))
        with ZipFile(wheel) as archive:
            names = (name for name in archive.namelist() if not name.endswith((".pyi", ".a")))
            archive.extractall(folder, [n for n in names if _NEVER_RUN.isdisjoint(n.split("/"))])


def assemble(scratch: Path, core: Mapping[str, bytes], bundled: Mapping[str, bytes]) -> Carried:
    """After `fetch_libraries`. `bundled` are files for `resources.folder` to find."""
    from seasonkit.core.paper.document import FACES

    libraries = scratch / "libraries"
    fonts = [*FACES.values(), "LICENSE_DEJAVU"]
    _write(libraries / FONTS, {name: (font_folder() / name).read_bytes() for name in fonts})
    _write(libraries / FONTS, {"__init__.py": b""})
    _write(scratch / "kit" / "seasonkit", kit_files(bundled))
    shutil.move(libraries / "lazy_loader", scratch / "kit")  # the kit's first line imports it
    core = dict(core)
    if node := shutil.which("node"):
        _write(scratch / "pyodide", core)
        shutil.copy(Path(__file__).parent / "pages" / "compile.mjs", scratch)
        _run_tool("compile the kit with Node.js", node, "compile.mjs", folder=scratch)
        core[STDLIB] = _with_bytecode(core[STDLIB], _read(scratch / "stdlib"))
    names = sorted(path.name for path in libraries.iterdir() if path.name.isidentifier())
    kit = _zipped(_read(scratch / "kit"))
    return Carried(core, kit, _zipped(_read(libraries)), names, bool(node))


def kit_files(bundled: Mapping[str, bytes]) -> dict[str, bytes]:
    """The package as a browser needs it."""
    files = {
        name: content
        for name, content in _read(resources.PACKAGE).items()
        if not name.startswith(_NOT_FOR_BROWSERS) and not name.endswith(".po")
    }
    files |= {
        f"core/i18n/{code}.mo": i18n.compiled(code) for code in i18n.LANGUAGES if code != "en"
    }
    for path in resources.folder("data").glob("*.csv"):  # the first game cannot wait for chardet
        files[f"bundled/data/{path.name}.utf8"] = resources.data_text(path.name).encode()
    return files | {f"bundled/{name}": data for name, data in bundled.items()}


def _check(name: str, content: bytes, checksum: str) -> None:
    if hashlib.sha256(content).hexdigest() != checksum:
        raise CommandError(
            f"{name} is not the file that Seasonkit expects: its checksum differs. It may have "
            "been damaged or changed on its way. Fetch it again. The site was not changed."
        )


def _run_tool(what: str, *command: str | Path, folder: Path) -> None:
    """Run a program quietly. If it fails, say `what` could not be done, and its last words."""
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        lines = (done.stdout + done.stderr).splitlines()[-15:]
        last_words = "\n".join(line[:300] for line in lines)
        raise CommandError(f"{last_words}\n\nCould not {what}. The site was not changed.")


def _fetch_core(scratch: Path) -> Path:
    npm = shutil.which("npm")
    if not npm:
        raise CommandError(
            "Building the site needs npm, which comes with Node.js. Install it, or give "
            f"--pyodide the folder or archive of Pyodide {PYODIDE}."
        )
    _run_tool("fetch Pyodide with npm", npm, "pack", f"pyodide@{PYODIDE}", folder=scratch)
    return scratch / f"pyodide-{PYODIDE}.tgz"


def _with_bytecode(stdlib: bytes, compiled: Mapping[str, bytes]) -> bytes:
    with ZipFile(io.BytesIO(stdlib)) as archive:
        rest = {n: archive.read(n) for n in archive.namelist() if f"{n}c" not in compiled}
    return _zipped(rest | dict(compiled))


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """With no dates, so that the same files give the same archive, which is not fetched again."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], ZIP_DEFLATED)
    return packed.getvalue()


def _read(folder: Path) -> dict[str, bytes]:
    names = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {n.as_posix(): (folder / n).read_bytes() for n in names if "__pycache__" not in n.parts}


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
