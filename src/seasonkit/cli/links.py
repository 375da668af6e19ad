"""Write Binder badges, and printable sheets of links with QR codes, for a public repository."""

import argparse
import re
from pathlib import Path
from string import Template
from typing import NamedTuple

from seasonkit.cli.binder import BINDER, Repository
from seasonkit.cli.errors import CommandError
from seasonkit.cli.handing_out import keep_out_of_git
from seasonkit.cli.lab import START

USUAL_FOLDER = Path("seasonkit-links")
_BEGIN, _END = "<!-- seasonkit links -->", "<!-- end of seasonkit links -->"
_NO_CODE = "voila/render/notebooks/play.ipynb"
_FOR_STUDENTS = (
    "Binder can take a few minutes to start. It runs on someone else’s computer, so don’t type "
    "real names. It forgets your work after about 10 idle minutes: download it before you stop."
)
_FOR_TEACHERS = (
    "This link opens the plans and answers. They are public in the repository, only out of the "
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


def run(args: argparse.Namespace) -> int:
    from seasonkit.lessons.course import lessons

    repository = Repository.at(args.address, args.ref)
    link = repository.link
    start = Link("Start here", "All the lessons", link(f"lab/tree/notebooks/student/{START}"))
    games = [
        Link("Play the games", "No code", link(_NO_CODE)),
        Link("Jouer en français", "Sans code", link(f"{_NO_CODE}?language=fr")),
    ]
    course = [
        Link(
            f"{number}. {lesson.title}",
            f"Grades {lesson.grades}",
            link(f"lab/tree/notebooks/student/{lesson.slug}.ipynb"),
        )
        for number, lesson in enumerate(lessons(), 1)
    ]
    teachers = Link(
        "For teachers", "Plans and answers", link(f"lab/tree/notebooks/teacher/{START}")
    )
    badges = _badges(start, [*games, teachers], course)
    files = {
        "students.html": _sheet("Seasonkit", _FOR_STUDENTS, [start, *games, *course]),
        "teachers.html": _sheet("Seasonkit for teachers", _FOR_TEACHERS, [teachers]),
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
    print("Open the sheets in a browser to print them. Try a link first: none has been visited.")
    return 0


def _badges(start: Link, others: list[Link], course: list[Link]) -> str:
    def row(links: list[Link]) -> list[str]:
        return [f"[{link.title}]({link.url})" for link in links]

    badge = f"[![Open the lessons in Binder]({BINDER}/badge_logo.svg)]({start.url})"
    first, second = " ·\n".join([badge, *row(others)]), " ·\n".join(row(course))
    return f"{_BEGIN}\n{first}\n\n{second}\n{_END}"


def _sheet(title: str, note: str, links: list[Link]) -> str:
    import segno

    from seasonkit.screens.core.html import join, tag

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
    page = Template((Path(__file__).parent / "pages" / "links.html").read_text(encoding="utf-8"))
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
