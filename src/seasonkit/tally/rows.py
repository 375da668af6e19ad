"""The rows of games in a spreadsheet, with an account of all else that it holds."""

from collections import defaultdict

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _
from seasonkit.core.spreadsheets.files import sheets_in
from seasonkit.core.spreadsheets.sheet import Row, Sheet, first_cell, line, quoted, text_at
from seasonkit.harvest.rules import RULE_NAMES
from seasonkit.tally.headings import column_named, is_about_play, is_aside

ID_MARK = "game-"  # without it, a spreadsheet makes the id 12E45 a number
_SAYS_IT_ALL = {*RULE_NAMES} - {"faces"}


class GameRows:
    """`games` has each row's number and its cells, by the tally's own names for its columns.

    `unread` has every other heading and line, and whether it may tell how the games were played.
    """

    def __init__(self, data: bytes) -> None:
        self.games: list[tuple[int, dict[str, str]]] = []
        self.unread: dict[str, bool] = {}
        found = [self._read(sheet) for sheet in sheets_in(data)]
        if not any(found):
            raise Refusal(
                _(
                    "This is not a saved harvest game, and it has no row of headings such as "
                    "“Team” and “Won”, as a tally has. Choose a file made with Save."
                )
            )

    @property
    def unsure(self) -> bool:
        """Rows that give their way and every rule leave nothing more to be told."""
        told = all(
            cells.keys() >= _SAYS_IT_ALL and cells.keys() & {"strategy", "helping"}
            for _number, cells in self.games
        )
        return any(self.unread.values()) and not told

    def _read(self, sheet: Sheet) -> bool:
        """Does it have a table of games? It may have several, one below another."""
        header: Row = {}
        columns: dict[str, int] = {}
        notes, others = [], defaultdict(list)
        for row in sheet.rows:
            first = first_cell(row)
            if _is_header(row):
                header, columns = row, _columns(row)
            elif header and (  # a line of its own is a note, unless it is a game that was cut off
                len(row) > 1 or columns["won"] in row or first.text.lower().startswith(ID_MARK)
            ):
                self.games.append((first.row, {n: text_at(row, at) for n, at in columns.items()}))
                for at in sorted(row.keys() - columns.values()):
                    if not column_named(heading := text_at(header, at)):
                        others[heading, at].append(row[at].text)
            else:
                notes.append(line(row))
        if not header:
            notes = [sheet.name] if sheet.name and sheet.rows else []
        elif is_about_play(sheet.name):
            notes.append(sheet.name)
        for note in notes:
            self._leave(note, is_about_play(note))
        for (heading, _at), cells in others.items():
            self._leave(heading or cells[0], not is_aside(heading, cells))
        return bool(header)

    def _leave(self, text: str, may_matter: bool) -> None:
        self.unread[quoted(text)] = may_matter or self.unread.get(quoted(text), False)


def _is_header(row: Row) -> bool:
    """A game's row may say "Together" and "Won" too, so those do not make a header."""
    names = {column_named(cell.text) for cell in row.values()}
    if "won" not in names or any(cell.text.isdigit() for cell in row.values()):
        return False
    return bool(names & {"id", "team", "strategy", "picked"})


def _columns(header: Row) -> dict[str, int]:
    columns: dict[str, int] = {}
    for at, cell in header.items():
        name = column_named(cell.text)
        if name == "snowflake_helps":  # results saved from 1.0 have it twice, once by an old name
            columns[name] = at
        elif name and columns.setdefault(name, at) != at:
            twice = _("The columns {first} and {second} mean the same. Keep one of them.")
            first = header[columns[name]].text
            raise Refusal(twice.format(first=quoted(first), second=quoted(cell.text)))
    return columns
