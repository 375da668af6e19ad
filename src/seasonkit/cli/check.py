"""Show how a produce calendar is read, or what is wrong with it."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from seasonkit.produce.calendar import Calendar


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a spreadsheet, or a list in a text file")
    add("--region", metavar="NAME", help="the calendar's region, for titles")
    add("--hemisphere", metavar="north|south", help="where the calendar's seasons fall")
    add("--template", action="store_true", help="write a new .xlsx FILE to fill in")


def run(args: argparse.Namespace) -> int:
    from seasonkit.produce.errors import ProduceError
    from seasonkit.produce.sources import from_path, placed

    if args.template:
        return _write_template(args.file)
    try:
        calendar = placed(from_path(args.file, args.hemisphere), args.region, args.hemisphere)
    except ProduceError as error:
        print(f"{args.file} was not read. {error}", file=sys.stderr)
        return 1
    print("\n".join(_report(calendar)))
    return 0


def _report(calendar: "Calendar") -> list[str]:
    from seasonkit.cards.deck import build_deck
    from seasonkit.produce.calendar import SOURCES
    from seasonkit.produce.errors import ProduceError
    from seasonkit.produce.months import MONTHS, span_text

    width = min(40, max(len(item.name) for item in calendar.items))
    lines = [f"{'name':{width}}  {'kind':9}  JFMAMJJASOND  months"]
    for item in calendar.items:
        marks = {
            month: source[0] if calendar.tells_field else "x"
            for source in SOURCES
            for month in item.months_from(source)
        }
        strip = "".join(marks.get(month, ".") for month in MONTHS)
        spans = span_text(item.months).replace("–", "-")  # which any console can show
        lines.append(f"{item.name:{width}}  {item.kind:9}  {strip}  {spans}")
    if calendar.tells_field:
        lines.append("(f: from the field, s: from storage, i: grown indoors)")
    lines += [
        "",
        f"Items: {len(calendar.items)}",
        f"Region: {calendar.region_label()}",
        f"Hemisphere: {calendar.hemisphere}",
        f"Source: {calendar.source_label()}",
        *calendar.notes,
    ]
    try:
        lines.append(f"The card game's deck has {len(build_deck(calendar))} cards.")
    except ProduceError as error:
        lines.append(f"The charts will work. {error}")
    return lines


def _write_template(path: Path) -> int:
    from seasonkit.produce.template import template

    if path.suffix.lower() != ".xlsx":
        print("The template is a workbook. Give it a name that ends in .xlsx.", file=sys.stderr)
        return 1
    try:
        with path.open("xb") as file:
            file.write(template())
    except OSError as error:
        print(f"{path} was not written ({error.strerror}). Choose another name.", file=sys.stderr)
        return 1
    print(f"Wrote {path}. Fill it in, then check it.")
    return 0
