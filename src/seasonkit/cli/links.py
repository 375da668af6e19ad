"""Write badges, and sheets of links with QR codes, for your site and for Binder or a JupyterHub."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from string import Template
from typing import NamedTuple

from seasonkit.cli.lab import START
from seasonkit.core.errors import CommandError
from seasonkit.hosts.notebook.lesson_folder import keep_out_of_git
from seasonkit.hosts.notebook.links.binder import BINDER, Repository
from seasonkit.hosts.notebook.links.school_hub import SchoolHub, web_address
from seasonkit.lessons.lesson import all_lessons
from seasonkit.lessons.units import UNITS

USUAL_FOLDER = Path("seasonkit-links")
_BEGIN, _END = "<!-- seasonkit links -->", "<!-- end of seasonkit links -->"
_NOTEBOOKS = "lab/tree/notebooks/"
_NO_CODE = "voila/render/notebooks/play.ipynb"
_FOR_STUDENTS = (
    "Binder can take a few minutes to start. It runs on someone else’s computer, so don’t type "
    "real names. It forgets your work after about 10 idle minutes: download it before you stop."
)
_ON_A_HUB = (
    "Sign in to the school’s hub as yourself. You get your own copy of the notebooks, and opening "
    "a link again keeps your work."
)
_FOR_TEACHERS = (
    "This sheet leads to the plans and answers. They are public in the repository, only out of the "
    "way: a student who looks for them can find them."
)


class Link(NamedTuple):
    title: str
    about: str
    url: str


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("address", metavar="ADDRESS", help="such as https://github.com/OWNER/REPOSITORY")
    add(
        "folder",
        nargs="?",
        type=Path,
        default=USUAL_FOLDER,
        metavar="FOLDER",
        help="where to put the sheets (default: %(default)s)",
    )
    add("--ref", help="the branch, tag or commit that the links open (default: the main branch)")
    add("--hub", metavar="ADDRESS", help="open the notebooks on this JupyterHub, not on Binder")
    site = parser.add_mutually_exclusive_group().add_argument
    site("--site", metavar="ADDRESS", help="your static site (default: the one on GitHub Pages)")
    site("--no-site", action="store_true", help="leave the static site off the sheets")


def run(args: argparse.Namespace) -> int:
    repository = Repository.at(args.address, args.ref, public=not args.hub)
    hub = SchoolHub.at(args.hub, repository) if args.hub else None
    link, site = (hub or repository).link, _site(args, repository)
    start = Link("Start here", "All the notebooks", link(f"{_NOTEBOOKS}student/{START}"))
    first, games, course = [], [], _course(link)
    teachers = [Link("For teachers", "Plans and answers", link(f"{_NOTEBOOKS}teacher/{START}"))]
    if site:
        first = [
            Link("Play and learn", "Games and lessons, with no sign-in", site),
            Link("Jouer et apprendre", "Jeux et leçons, sans compte", f"{site}?language=fr"),
        ]
        page = Link("Teachers’ page", "Plans, keys and marking", f"{site}teachers.html")
        teachers = [page, *teachers]
    if not hub:  # which need not have Voilà; and only Binder's build makes the French notebooks
        games = [
            Link("Play the games", "No code", link(_NO_CODE)),
            Link("Jouer en français", "Sans code", link(f"{_NO_CODE}?language=fr")),
            Link("Commencer ici", "Les carnets", link(f"{_NOTEBOOKS}fr/student/{START}")),
        ]
    badges = _badges(first, start, [*games, *teachers], course)
    note = _ON_A_HUB if hub else _FOR_STUDENTS
    files = {
        "students.html": _sheet("Seasonkit", note, [*first, start, *games, *course]),
        "teachers.html": _sheet("Seasonkit for teachers", _FOR_TEACHERS, teachers),
        "badges.md": badges + "\n",
    }
    folder = args.folder.expanduser()
    for path in (folder / name for name in files):
        if path.exists() and _BEGIN.encode() not in path.read_bytes():
            raise CommandError(f"{path} was not written by Seasonkit. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
        print(f"Wrote {folder / name}")
    if args.folder == USUAL_FOLDER:
        keep_out_of_git(folder)
    if _put_in_readme(Path("README.md"), badges):
        print("Put the badges in README.md. Commit it to show them.")
    version = "its main branch" if repository.ref == "HEAD" else f"{repository.ref!r}"
    print(f"The links open {repository.site}/{repository.project} at {version}.")
    if "/" in repository.ref and not args.ref:
        print("If that is not the whole name of a branch, run this again with --ref BRANCH.")
    if site and not args.site:
        print(
            f"The first link is to {site}. To publish it, choose GitHub Actions under Settings, "
            "Pages, and run the Site workflow. --no-site leaves it out."
        )
    if hub:
        print("The hub needs Seasonkit and nbgitpuller. Each copy includes notebooks/teacher.")
    print("Open the sheets in a browser to print them. Try a link first: none has been visited.")
    return 0


def _course(link: Callable[[str], str]) -> list[Link]:
    """The notebooks to experiment in, then the lessons, numbered within their units."""
    from seasonkit.lessons.builder import explorations

    lessons = all_lessons()
    to_explore = [
        Link(
            f"Explore: {title}",
            "To experiment in",
            link(_NOTEBOOKS + explorations.student_path(name)),
        )
        for name, title in explorations.TITLES.items()
    ]
    return to_explore + [
        Link(
            lessons[name].title,
            f"{unit.title}: lesson {number}",
            link(f"{_NOTEBOOKS}student/{name}.ipynb"),
        )
        for unit in UNITS.values()
        for number, name in enumerate(unit.lessons, 1)
    ]


def _site(args: argparse.Namespace, repository: Repository) -> str:
    """Ends in a slash, unless there is none."""
    if not args.site:
        return "" if args.no_site else repository.pages
    origin, path = web_address(args.site, "--site")
    return origin + re.sub(r"(/\w+\.html)?/*$", "", path, count=1) + "/"


def _badges(site: list[Link], start: Link, others: list[Link], course: list[Link]) -> str:
    def row(links: list[Link]) -> list[str]:
        return [f"[{link.title}]({link.url})" for link in links]

    badge = f"[![Open the lessons in Binder]({BINDER}/badge_logo.svg)]({start.url})"
    opening = [badge] if start.url.startswith(BINDER) else row([start])
    first, second = " ·\n".join([*row(site), *opening, *row(others)]), " ·\n".join(row(course))
    return f"{_BEGIN}\n{first}\n\n{second}\n{_END}"


def _sheet(title: str, note: str, links: list[Link]) -> str:
    import segno

    from seasonkit.core.screens.html import join, tag

    cards = (
        tag(
            "a",
            tag("img", src=segno.make_qr(link.url).svg_data_uri(omitsize=True), alt=""),
            tag("strong", link.title),
            tag("span", link.about),
            tag("small", link.url),
            href=link.url,
        )
        for link in links
    )
    page = Template((Path(__file__).parent / "links.html").read_text(encoding="utf-8"))
    return page.substitute(title=title, note=note, cards=join(cards), mark=_BEGIN)


def _put_in_readme(path: Path, badges: str) -> bool:
    """Only the kit's own README is changed: under its title, or where its badges already are."""
    text = path.read_bytes().decode("utf-8", "surrogateescape") if path.is_file() else ""
    title = re.match(r"# Seasonkit\b.*\n", text)
    if not title:
        return False
    if "\r\n" in text:
        badges = badges.replace("\n", "\r\n")
    if old := re.search(f"{_BEGIN}.*?{_END}", text, re.DOTALL):
        text = text[: old.start()] + badges + text[old.end() :]
    else:
        gap = "\r\n" if "\r\n" in text else "\n"
        text = title[0] + gap + badges + gap + text[title.end() :]
    path.write_bytes(text.encode("utf-8", "surrogateescape"))
    return True
