"""Build the games, lessons and PDFs as a static site, which works offline after one visit."""

import argparse
import json
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from seasonkit.core import i18n
from seasonkit.core.errors import CommandError
from seasonkit.hosts.notebook.lesson_folder import keep_out_of_git

USUAL_FOLDER = Path("seasonkit-site")
_ICON = "seasonkit.svg"  # also marks a folder as an earlier site, which may be built over
_RECORD = ".seasonkit-site.json"  # the files of the last build, which the next one may remove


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
    print("Building the site. This takes a few minutes.")
    from seasonkit.hosts.site.builder.files import build
    from seasonkit.lessons.lesson import STEPS, own_folder, unreadable

    with tempfile.TemporaryDirectory() as scratch:
        files, is_compiled = build(Path(scratch), args.pyodide, args.language or i18n.language())
    publish(files, folder)
    if args.folder == USUAL_FOLDER:
        keep_out_of_git(folder)
    for problem in unreadable():
        print(problem)
    if any((own_folder() / STEPS).glob("*.json")):
        print(f"It has your own lessons too, with their plans and keys, from {own_folder()}.")
    if not is_compiled:
        print("Node.js was not found. A site that is built with it starts sooner.")
    print(
        f"The site is in {folder}. Copy it to any web server. To try it on this computer:\n\n"
        f'    python3 -m http.server --bind 127.0.0.1 --directory "{folder}"'
    )
    return 0


def publish(files: Mapping[str, bytes], folder: Path) -> None:
    """Nothing is removed but an earlier build's own files."""
    earlier = _recorded(folder)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _ICON).write_bytes(files[_ICON])  # first, so that a broken-off copy can be redone
    _record(folder, earlier | files.keys())
    # The folder may be being served, so a file comes before any that names it.
    for name in sorted(files, key=lambda name: ("/" not in name, name == "offline.js")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(files[name])
    (folder / ".nojekyll").touch()  # GitHub Pages then serves the files as they are
    for name in earlier - files.keys():
        if (folder / name).resolve().is_relative_to(folder.resolve()):
            (folder / name).unlink(missing_ok=True)
    _record(folder, set(files))


def _recorded(folder: Path) -> set[str]:
    with suppress(OSError, ValueError, TypeError, LookupError):
        return set(map(str, json.loads((folder / _RECORD).read_bytes())["files"]))
    return set()


def _record(folder: Path, names: set[str]) -> None:
    (folder / _RECORD).write_bytes(json.dumps({"version": 1, "files": sorted(names)}).encode())
