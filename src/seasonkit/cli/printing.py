"""Write the printable PDFs: game pieces, rules, a poster, worksheets and lesson plans."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from seasonkit.core import i18n
from seasonkit.core.errors import CommandError

if TYPE_CHECKING:
    from seasonkit.cards.card import Card
    from seasonkit.harvest.match.settings import Settings
    from seasonkit.produce.calendar import Calendar

_PAPERS = ("letter", "a4")
_PARTS = ("games", "lessons")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "folder",
        nargs="?",
        type=Path,
        default=Path("seasonkit-printables"),
        metavar="FOLDER",
        help="where to put them (default: %(default)s)",
    )
    add("--paper", type=str.lower, choices=_PAPERS, help="one paper size (default: both)")
    add("--only", choices=_PARTS, help="just the games and poster, or just the lessons")
    add("--language", choices=i18n.LANGUAGES, help="the language of every page")
    add("--calendar", type=Path, metavar="FILE", help="your own produce calendar, a spreadsheet")
    add("--region", metavar="NAME", help="your calendar's region, for titles")
    add("--hemisphere", metavar="north|south", help="where your calendar's seasons fall")
    add("--game", type=Path, metavar="FILE", help="just a saved harvest game's own rules and die")


def run(args: argparse.Namespace) -> int:
    if problems := _print(args, chosen_calendar(args), _game(args)):
        raise CommandError("\n".join(problems))
    return 0


def _game(args: argparse.Namespace) -> "Settings | None":
    from seasonkit.core.spreadsheets.files import file_bytes
    from seasonkit.harvest.match.match import Match
    from seasonkit.harvest.match.settings import without_code

    if args.game is None:
        return None
    if args.only or args.calendar:
        raise CommandError("--game prints that game alone. Leave out --only and --calendar.")
    try:
        settings = Match.from_file(file_bytes(args.game)).settings
        without_code(settings.rules)
        return settings
    except ValueError as error:
        raise CommandError(f"Nothing was printed from {args.game}. {error}") from None


def chosen_calendar(args: argparse.Namespace, done: str = "printed") -> "Calendar":
    from seasonkit.produce.errors import ProduceError
    from seasonkit.produce.ontario import ontario
    from seasonkit.produce.sources import from_path, placed

    if args.calendar is None:
        if args.region or args.hemisphere:
            raise CommandError(
                "--region and --hemisphere describe your calendar. Add --calendar FILE."
            )
        return ontario()
    try:
        calendar = placed(from_path(args.calendar, args.hemisphere), args.region, args.hemisphere)
    except ProduceError as error:
        raise CommandError(f"Nothing was {done} from {args.calendar}. {error}") from None
    for note in calendar.notes:
        print(note)
    return calendar


def _print(args: argparse.Namespace, calendar: "Calendar", game: "Settings | None") -> list[str]:
    """Write all that can be written, and return what could not."""
    from itertools import chain

    from seasonkit.hosts.paper.contents import (
        game_sheets,
        invented_sheets,
        lesson_sheets,
        unit_sheets,
    )
    from seasonkit.hosts.paper.pdf_files import save
    from seasonkit.lessons.lesson import unreadable
    from seasonkit.lessons.paper.handouts import lessons, own_lessons

    games = args.only != "lessons" and not game
    deck, problems = _deck(calendar) if games else ((), [])
    with i18n.speaking(args.language or i18n.language()):
        course = lessons() if args.only != "games" and not game else ()
    if course:
        own, notes = own_lessons()
        course += tuple(own)
        for note in [*notes, *unreadable()]:
            print(note)
    unprintable: set[str] = set()
    for paper in [args.paper] if args.paper else _PAPERS:
        print(f"Making the pages for {paper.capitalize()} paper...")
        written = 0
        sheets = chain(
            game_sheets(paper, calendar, deck) if games else (),
            invented_sheets(paper, game) if game else (),
            lesson_sheets(paper, course) if course else (),
            unit_sheets(paper) if course else (),
        )
        with i18n.speaking(args.language or i18n.language()):
            for name, sheet in sheets:
                path = args.folder / paper / name
                if save(sheet, path):
                    written += 1
                else:
                    problems.append(
                        f"Left {path} alone: it is not as Seasonkit wrote it. "
                        "To get a new one, move it or choose another folder."
                    )
                unprintable |= sheet.unprintable
        print(f"Wrote {written} PDF{'s' * (written != 1)} in {args.folder / paper}")
    if unprintable:
        print(
            "The font lacks some letters, so they are printed as boxes. Write them in by hand: "
            + "; ".join(sorted(unprintable)[:10] + ["..."] * (len(unprintable) > 10))
        )
    return problems


def _deck(calendar: "Calendar") -> "tuple[tuple[Card, ...], list[str]]":
    """The deck, or no cards and the reason. Says what a teacher should know before cutting."""
    from seasonkit.cards.deck import build_deck, kindless_note
    from seasonkit.cards.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
    from seasonkit.produce.errors import ProduceError

    for players in range(MOST_PLAYERS, FEWEST_PLAYERS - 1, -1):
        try:
            deck = build_deck(calendar, Rules(players=players))
        except ProduceError as error:
            reason = str(error)
            continue
        if players < MOST_PLAYERS:
            print(f"This deck has enough cards for {players} players at most.")
        if note := kindless_note(calendar):
            print(note)
        return deck, []
    return (), [f"No cards were printed. {reason}"]
