"""The `seasonkit` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib.metadata import version

from seasonkit.cli import check, classes, lab, lessons, links, play, printing, reset, site
from seasonkit.core import i18n
from seasonkit.core.errors import CommandError
from seasonkit.lessons.builder.course import keep_steps_current

_COMMANDS = {
    "lab": lab,
    "play": play,
    "class": classes,
    "print": printing,
    "check": check,
    "site": site,
    "links": links,
    "lessons": lessons,
    "reset": reset,
}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="seasonkit", description="Two table games about harvests and seasons, with lessons."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('seasonkit')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, module in _COMMANDS.items():
        about = module.__doc__ or ""
        command = commands.add_parser(name, help=about.partition("\n")[0], description=about)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a console may have no way to show "é"
            stream.reconfigure(errors="backslashreplace", line_buffering=True)
    parser = _parser()
    args = parser.parse_args(argv)
    if "run" not in args:
        parser.print_help()
        return 0
    try:
        _check_language_setting()
        keep_steps_current()
        return int(args.run(args))
    except CommandError as error:
        print(error, file=sys.stderr)
    except OSError as error:
        if error.filename is None:
            raise
        name = error.filename2 or error.filename
        print(f"Cannot use {name} ({error.strerror}). Choose another place.", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 1


def _check_language_setting() -> None:
    try:
        i18n.language()
    except ValueError as error:
        raise CommandError(f"SEASONKIT_LANGUAGE is not right. {error}") from None
