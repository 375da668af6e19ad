"""Every file of a site, by its path.

Only the pages and PDFs have fixed names. The rest are named by their contents, so no browser can
put one build's page together with another's code.
"""

import base64
import hashlib
import json
import re
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import product
from multiprocessing import get_context
from os import cpu_count
from pathlib import Path
from string import Template

from seasonkit.core import art
from seasonkit.core.i18n import LANGUAGES, speaking
from seasonkit.core.paper import PAPER_NAMES
from seasonkit.core.screens.html import Child, Html, join, tag
from seasonkit.core.screens.styles import SCRIPT, SHARED_CSS, styles
from seasonkit.core.types import Json
from seasonkit.hosts.site.builder import drawings, runtime
from seasonkit.hosts.site.builder.drawings import Pdf
from seasonkit.hosts.site.builder.runtime import PYODIDE, STDLIB, Carried
from seasonkit.hosts.site.picture import board_picture
from seasonkit.hosts.site.screens import pages
from seasonkit.hosts.site.screens.chart import CHARTS
from seasonkit.hosts.site.screens.screen import SiteScreen
from seasonkit.lessons.lesson import STEPS, LessonStep, all_lessons, own_folder

_PAGES, _HOST = Path(__file__).parent / "pages", Path(__file__).parents[1]
_ICON_SIZES = (192, 512)

Pdfs = Mapping[tuple[str, str], list[Pdf]]  # by language and paper


def build(scratch: Path, pyodide: Path | None, language: str) -> tuple[dict[str, bytes], bool]:
    """The files, and whether the kit could be compiled."""
    core = runtime.core_files(scratch, pyodide)
    runtime.fetch_libraries(scratch)
    site = SiteFiles(language)
    with ProcessPoolExecutor(min(4, cpu_count() or 1), get_context("spawn")) as pool:
        charts = {code: pool.submit(drawings.charts, code) for code in LANGUAGES}
        pdfs = {job: pool.submit(drawings.pdfs, *job) for job in product(LANGUAGES, PAPER_NAMES)}
        listed = {code: site.add_charts(drawn.result()) for code, drawn in charts.items()}
        bundled = site.add_lessons() | {f"data/{CHARTS}": json.dumps(listed).encode()}
        python = runtime.assemble(scratch, core, bundled)
        site.add_pages(python, {job: made.result() for job, made in pdfs.items()})
    return site.files | {"offline.js": service_worker(site.files)}, python.is_compiled


def service_worker(files: Mapping[str, bytes]) -> bytes:
    digests = {path: hashlib.sha256(files[path]).digest() for path in sorted(files)}
    listed = json.dumps({p: f"sha256-{base64.b64encode(d).decode()}" for p, d in digests.items()})
    script = f"const FILES = {listed};\n{_text(_HOST / 'offline.js')}"
    return f'const BUILD = "{_digest(script.encode())}";\n{script}'.encode()


class SiteFiles:
    def __init__(self, language: str) -> None:
        self._language = language
        self.files: dict[str, bytes] = {}

    def add(self, name: str, content: bytes | str) -> str:
        """Gives its path."""
        data = content.encode() if isinstance(content, str) else content
        stem, _dot, ending = name.rpartition(".")
        path = f"files/{stem}-{_digest(data)}.{ending}"
        self.files[path] = data
        return path

    def add_charts(self, charts: Mapping[str, list[tuple[Json, bytes]]]) -> Json:
        return {
            name: [about | {"src": self.add(f"{name}.png", png)} for about, png in drawn]
            for name, drawn in charts.items()
        }

    def add_lessons(self) -> dict[str, bytes]:
        """Gives their files, with no plans or notes. Pictures go apart, to come after the board."""
        files = {}
        for code in LANGUAGES:
            folder = "notebooks" if code == "en" else f"notebooks/{code}"
            with speaking(code):
                for name, lesson in all_lessons().items():
                    steps = tuple(
                        LessonStep(step.title, tuple(map(self._add_picture, step.blocks)))
                        for step in lesson.steps
                    )
                    asked = tuple(question.for_students() for question in lesson.questions)
                    bare = replace(lesson, plan="", steps=steps, questions=asked)
                    file = f"{STEPS}/{name}.json"
                    files[f"{folder}/{file}"] = json.dumps(bare.dump()).encode()
                    if (own_folder() / file).exists():
                        files[f"own/{file}"] = files[f"{folder}/{file}"]  # where worker.js says
        return files

    def _add_picture(self, block: Json) -> Json:
        found = re.fullmatch(r"data:image/(png|jpeg);base64,(.*)", block.get("picture", ""), re.S)
        if not found:
            return block
        return block | {"picture": self.add(f"step.{found[1]}", base64.b64decode(found[2]))}

    def add_pages(self, python: Carried, pdfs: Pdfs) -> None:
        css = self.add("screens.css", SHARED_CSS + SiteScreen.css)
        screens = partial(self._screens, self._add_python(python), css)
        for (_code, paper), made in pdfs.items():
            self.files |= {f"print/{paper}/{pdf.name}": pdf.content for pdf in made}

        def front(code: str) -> Child:
            page = Template(_text(_PAGES / "board.html"))
            board = page.substitute(language=code, css=Path(css).name, board=board_picture(code))
            return pages.front(self.add("board.html", board))

        self._page("index.html", front, "play", screens("play"))
        self._page("marking.html", lambda _code: pages.starting(), "marking", screens("marking"))
        self._page("print.html", lambda code: pages.printing(_printouts(pdfs, code, False)))
        self._page("teachers.html", lambda code: pages.for_teachers(_printouts(pdfs, code, True)))
        self._add_icons()

    def _add_python(self, python: Carried) -> Json:
        """Gives what page.js and worker.js need to know."""
        folder = f"files/pyodide-{PYODIDE}"
        self.files |= {f"{folder}/{n}": data for n, data in python.core.items() if n != STDLIB}
        downloads = {
            "wasm": f"{folder}/pyodide.asm.wasm",
            "lock": f"{folder}/pyodide-lock.json",
            "stdlib": self.add(STDLIB, python.core[STDLIB]),
            "kit": self.add("kit.zip", python.kit),
            "libraries": self.add("libraries.zip", python.libraries),
        }
        scripts = {
            "pyodide": f"{folder}/pyodide.mjs",
            "runtime": f"{folder}/pyodide.asm.mjs",
            "worker": self.add("worker.js", _text(_HOST / "worker.js")),
        }
        return {
            "files": downloads | scripts,
            "sizes": {path: len(self.files[path]) for path in downloads.values()},
            "libraryNames": " ".join(python.library_names),
        }

    def _screens(self, setup: Json, css: str, owner: str) -> Html:
        script = self.add("page.js", SCRIPT + _text(_HOST / "page.js"))
        return join(
            tag("main.sk-page"),
            tag(
                "script",
                Html(json.dumps(setup | {"owner": owner})),
                id="setup",
                type="application/json",
            ),
            Html(f'<link rel="stylesheet" href="{css}" data-needed>'),
            tag("script", type="module", src=script, data_needed=True),
        )

    def _page(
        self, path: str, draw: Callable[[str], Child], owner: str = "", screens: str = ""
    ) -> None:
        page = Template(_text(_PAGES / "site.html")).substitute(
            language=self._language,
            languages=" ".join(LANGUAGES),
            owner=owner,
            style=styles("hosts/site/screens/site.css"),
            shell=_text(_HOST / "shell.js"),
            words=_in_each_language(draw),
            news=_in_each_language(lambda _code: pages.news()),
            screens=screens,
        )
        self.files[path] = page.encode()

    def _add_icons(self) -> None:
        icons = {f"icon-{size}.png": f"{size}x{size}" for size in _ICON_SIZES}
        self.files |= {name: (_PAGES / name).read_bytes() for name in icons}
        self.files["seasonkit.svg"] = art.svg("carrot").encode()
        manifest = {
            "name": "Seasonkit",
            "lang": self._language,
            "start_url": "./",
            "scope": "./",
            "display": "standalone",
            "background_color": "#fffaf0",
            "theme_color": "#f6ead2",
            "icons": [
                {"src": n, "sizes": sizes, "type": "image/png"} for n, sizes in icons.items()
            ],
        }
        self.files["manifest.json"] = json.dumps(manifest).encode()


def _printouts(pdfs: Pdfs, language: str, for_teachers: bool) -> list[pages.Printout]:
    return [
        pages.Printout(pdf.group, pdf.title, {p: f"print/{p}/{pdf.name}" for p in PAPER_NAMES})
        for pdf in pdfs[language, next(iter(PAPER_NAMES))]
        if pdf.for_teachers == for_teachers
    ]


def _in_each_language(draw: Callable[[str], Child]) -> Html:
    parts = []
    for code in LANGUAGES:
        with speaking(code):
            parts.append(tag("div", draw(code), lang=code, data_in=code))
    return join(parts)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def _text(path: Path) -> str:
    return path.read_text("utf-8")
