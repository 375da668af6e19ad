"""Put a lesson's words into another language, from the files in notebooks/fr/messages.

A message is a line of text, a table's cell, a worksheet's label, a comment, or a string in the code
that someone reads. Its numbers are taken out, as {1} and {2}, so every figure has one source.
"""

import ast
import copy
import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

from seasonkit.core import art, resources
from seasonkit.core.i18n import language, number, percent
from seasonkit.harvest.strategies import SIMPLE
from seasonkit.lessons.builder.cell_outputs import ASKERS, SUMMARY

Say = Callable[[str], str]
Strings = Iterator[tuple[ast.expr, str]]

_NUMBER = re.compile(r"`[^`]*`|\{[^}]*\}|(?<![\w.])(\d+(?:,\d{3})*(?:\.\d+)?%?)")
_LINE = re.compile(r"((?:> )?(?:#+ |- |\d+\. )?(?:\*\*\d+ min\.\*\* )?)(\*\*Teacher\.\*\* )?(.*)")
_LINK = re.compile(r"(!?\[)([^]]+)(\]\([^)]+\))")
_SPACE = re.compile(r"(.+) `\[(\w+)(.*)\]`")
_COMMENT = re.compile(r"^( *# )(?!BEGIN ANSWER|END ANSWER|Not compared:)(.+)$", re.MULTILINE)

# Strings that only Python reads: these words, these arguments, and whatever these calls are given.
_CODE_WORDS = {*SIMPLE, "Feb", "Aug", "low", "high", "part", "name", "region", "hemisphere"}
_CODE_WORDS |= {"fullest", "mine", "guesser", "beginner", "best"}
_CODE_ARGUMENTS = {"keep", "change", "shape", "month", "loc", "color", "edgecolor", "fmt", "axis"}
_CODE_ARGUMENTS |= {
    "label_type",
    "xscale",
    "subplot_kw",
    "textprops",
    "about",
    "cases",
    "hidden",
    "by",
}
_CODE_CALLS = {"use", "query", "moves", "check", "enter_tournament", "open_tournament"}
_CODE_GROUPS = {"Feb", "min", "fc", "winter_pieces", "any", "roll"}  # a list or dictionary with one


@cache
def catalogue(code: str) -> dict[str, str]:
    if code == "en":
        return {}
    import polib

    paths = sorted((resources.folder("notebooks") / code / "messages").glob("*.po"))
    files = (polib.pofile(path.read_text(encoding="utf-8")) for path in paths)
    return {entry.msgid: entry.msgstr for file in files for entry in file.translated_entries()}


def as_message(text: str) -> tuple[str, list[str]]:
    """The text with a field in place of each number, and those numbers."""
    numbers: list[str] = []

    def field(found: re.Match[str]) -> str:
        if not found[1]:
            return found[0]
        numbers.append(found[1])
        return f"{{{len(numbers)}}}"

    return _NUMBER.sub(field, text), numbers


def say(text: str) -> str:
    """In the language in use."""
    message, numbers = as_message(text)
    words = catalogue(language()).get(message, message)
    return re.sub(r"\{(\d+)\}", lambda field: _written(numbers[int(field[1]) - 1]), words)


def _written(numeral: str) -> str:
    bare = numeral.rstrip("%").replace(",", "")
    digits = len(bare.partition(".")[2])
    if numeral.endswith("%"):
        return percent(float(bare) / 100, digits)
    return numeral if numeral.isdecimal() else number(float(bare), digits)


def has_words(text: str) -> bool:
    return bool(re.search(r"[A-Za-z]{2}|K–", re.sub(r"\{[^}]*\}|\b[A-D]\d\.\d", "", text)))


def translated_text(markdown: str, say: Say = say) -> str:
    def part(text: str) -> str:
        if link := _LINK.fullmatch(text):
            return link[1] + say(link[2]) + link[3]
        return text if text in art.names() else say(text)

    def line(text: str) -> str:
        if text.startswith(("$$", "</details>")):
            return text
        if summary := SUMMARY.fullmatch(text):
            return summary[1] + say(summary[2]) + summary[3]
        if text.startswith("| "):
            first, *others = text[2:-2].split(" | ")  # only the first may be a picture's name
            return f"| {' | '.join([part(first), *map(say, others)])} |"
        found = _LINE.fullmatch(text)
        assert found
        start, note, rest = found.groups()
        if space := _SPACE.fullmatch(rest):
            labels = re.sub(r"[^:;,= ][^;,=]*", lambda label: part(label[0]), space[3])
            return f"{start}{say(space[1])} `[{space[2]}{labels}]`"
        return start + (f"{say(note.strip())} " if note else "") + part(rest)

    return "\n".join(map(line, markdown.split("\n")))


def translated_code(source: str, say: Say = say, *, by_capital: bool = False) -> str:
    """by_capital: a string is for people if it begins with a capital, and otherwise for Python."""
    code = source.encode()  # the tree counts bytes
    starts = [0, *(end.end() for end in re.finditer(b"\n", code))]
    changes = []
    for node, text in (_capitalized if by_capital else _read_strings)(ast.parse(source)):
        assert node.end_lineno and node.end_col_offset
        if has_words(text):
            start = starts[node.lineno - 1] + node.col_offset
            end = starts[node.end_lineno - 1] + node.end_col_offset
            literal = json.dumps(say(text), ensure_ascii=False)
            if code.startswith(b'"""', start):
                literal = f'""{literal}""'
            changes.append((start, end, ("f" * isinstance(node, ast.JoinedStr) + literal).encode()))
    for start, end, new in sorted(changes, reverse=True):
        code = code[:start] + new + code[end:]
    return _COMMENT.sub(lambda comment: comment[1] + say(comment[2]), code.decode())


def _capitalized(node: ast.AST) -> Strings:
    match node:
        case ast.Constant(value=str(text)) if text[:1].isupper():
            yield node, text
        case ast.JoinedStr():
            yield node, _with_fields(node)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _capitalized(child)


def _read_strings(node: ast.AST) -> Strings:
    """The strings that a person reads. An f-string's text has its fields in braces."""
    inside: list[Any] = list(ast.iter_child_nodes(node))
    match node:
        case ast.Constant(value=str(text)) if text not in _CODE_WORDS:
            yield node, text
        case ast.JoinedStr():
            yield node, _with_fields(node)
            return
        case ast.Compare():
            return
        case ast.keyword(arg=name) if name in _CODE_ARGUMENTS:
            return
        case ast.List() | ast.Dict() if _CODE_GROUPS & {getattr(n, "value", 0) for n in inside}:
            return
        case ast.Dict():
            pictures = [v for v in node.values if getattr(v, "value", "") in art.names()]
            inside = [child for child in inside if child not in pictures]
        case ast.Call():
            called = ast.unparse(node.func).rpartition(".")[2]
            if called in _CODE_CALLS or called in ASKERS:
                inside.remove(node.args[0])
            if called == "ask_words":  # one key takes the word in either language
                inside = [child for child in inside if getattr(child, "arg", "") != "answer"]
    for child in inside:
        yield from _read_strings(child)


def _with_fields(string: ast.expr) -> str:
    def piece(node: Any) -> str:
        if isinstance(node, ast.Constant):
            return str(node.value)
        form = f":{_with_fields(node.format_spec)}" if node.format_spec else ""
        return f"{{{ast.unparse(node.value)}{form}}}"

    assert isinstance(string, ast.JoinedStr)
    return "".join(map(piece, string.values))


def translated_cells(
    cells: Iterable[Any], say: Say = say, *, by_capital: bool = False
) -> list[Any]:
    made = copy.deepcopy(list(cells))
    for cell in made:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code":
            cell["source"] = translated_code(source, say, by_capital=by_capital)
        else:
            cell["source"] = translated_text(source, say)
    return made
