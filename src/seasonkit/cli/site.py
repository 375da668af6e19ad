"""Build the two games as a static site, which any web server can host."""

import argparse
import json
import shutil
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from string import Template

from seasonkit import art, i18n
from seasonkit.cli.browser_python import assemble, run_tool
from seasonkit.cli.errors import CommandError
from seasonkit.cli.handing_out import keep_out_of_git
from seasonkit.i18n import _

USUAL_FOLDER = Path("seasonkit-site")
_PAGES = Path(__file__).parent / "pages"
_ICON = "seasonkit.svg"  # also marks a folder as an earlier site, which may be built over
_EXTENSIONS = (
    "@jupyter-widgets/jupyterlab-manager",
    "@jupyterlite/pyodide-kernel-extension",
    "anywidget",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "folder",
        nargs="?",
        type=Path,
        default=USUAL_FOLDER,
        metavar="FOLDER",
        help="a new folder, or an earlier site (default: %(default)s)",
    )
    add("--language", choices=i18n.LANGUAGES, help="the language that the site opens in")
    add("--pyodide", type=Path, metavar="PATH", help="Pyodide's folder or archive, instead of npm")


def run(args: argparse.Namespace) -> int:
    folder = args.folder.expanduser()
    if folder.is_file() or (any(folder.glob("[!.]*")) and not (folder / _ICON).exists()):
        raise CommandError(f"{folder} holds something else. Choose a new or empty folder.")
    if not (find_spec("jupyterlite_core") and find_spec("jupyterlite_pyodide_kernel")):
        raise CommandError(
            "Building the site needs the kit's `site` extra. In a clone, `python3 run.py site` "
            'installs it, and so does `pip install ".[site]"`.'
        )
    print("Building the site. This can take a minute.")
    with tempfile.TemporaryDirectory() as scratch:
        built = _build(Path(scratch), args.pyodide)
        _write_pages(built, args.language or i18n.language())
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(built / _ICON, folder / _ICON)  # first, so a broken-off copy can be redone
        shutil.copytree(built, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    if args.folder == USUAL_FOLDER:
        keep_out_of_git(folder)
    print(
        f"The site is in {folder}. Copy it to any web server. To try it on this computer:\n\n"
        f'    python3 -m http.server --bind 127.0.0.1 --directory "{folder}"'
    )
    return 0


def _build(scratch: Path, pyodide: Path | None) -> Path:
    """JupyterLite's console, with only the extensions that the games need."""
    from jupyter_core.paths import jupyter_path

    source, built = scratch / "source", scratch / "site"
    packages = assemble(source / "static" / "pyodide", scratch, pyodide)
    kernel = {"disablePyPIFallback": True, "loadPyodideOptions": {"packages": packages}}
    page = {
        "appName": "Seasonkit",
        "appUrl": "./repl",
        "faviconUrl": f"./{_ICON}",
        "enableMemoryStorage": True,
        "contentsStorageDrivers": ["memoryStorageDriver"],
        "settingsStorageDrivers": ["memoryStorageDriver"],
        "disabledExtensions": ["@jupyterlite/application-extension:service-worker-manager"],
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
    }
    places = [Path(place) for place in jupyter_path("labextensions")]
    extensions = [
        next(str(place / name) for place in places if (place / name).is_dir())
        for name in _EXTENSIONS
    ]
    build = {
        "apps": ["repl"],
        "federated_extensions": extensions,
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "output_dir": str(built),
    }
    for name, settings in {
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
    }.items():
        (source / name).write_text(json.dumps(settings), encoding="utf-8")
    lite = (sys.executable, "-X", "utf8", "-m", "jupyterlite_core", "build")
    run_tool("build JupyterLite", *lite, folder=source)
    return built


def _write_pages(built: Path, language: str) -> None:
    """Replace JupyterLite's front pages with ours, which start the games by themselves."""
    sentences = {}
    for code in i18n.LANGUAGES:
        with i18n.speaking(code):
            sentences[code] = {
                "loading": _("Getting the games ready…"),
                "slow": _("This is slow. Check the network, or try a newer browser."),
                "file": _("This site must be opened from a web server, not from a file."),
            }
    page = Template((_PAGES / "games.html").read_text(encoding="utf-8"))
    games = page.substitute(language=language, sentences=json.dumps(sentences))
    (built / "repl" / "index.html").write_text(games, encoding="utf-8")
    shutil.copyfile(_PAGES / "front.html", built / "index.html")
    (built / _ICON).write_text(art.svg("carrot"), encoding="utf-8")
    (built / ".nojekyll").touch()  # or GitHub Pages would leave out names that start with _
