"""The kit's language: gettext look-ups, number formats and the one setting that switches them."""

import gettext
import io
import os
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "fr": "Français"}

_SPELLINGS = {"english": "en", "anglais": "en", "french": "fr", "français": "fr", "francais": "fr"}
_chosen: str | None = None
_for_a_moment: ContextVar[str | None] = ContextVar("language", default=None)
_listeners: list[weakref.WeakMethod[Callable[[], None]]] = []


def _code(name: str) -> str:
    text = str(name).strip().lower().replace("_", "-").split("-")[0]
    code = _SPELLINGS.get(text, text)
    if code not in LANGUAGES:
        raise ValueError(f'Seasonkit does not speak {name!r}. Choose "en" or "fr".')
    return code


def language() -> str:
    """The code of the language in use."""
    return _for_a_moment.get() or setting()


def setting() -> str:
    """The language of whoever runs this Python. A server's visitors each have their own."""
    return _chosen or _code(os.environ.get("SEASONKIT_LANGUAGE") or "en")


def set_language(language: str) -> None:
    """Switch the games, charts and produce names to "en" or "fr" (Canadian French).

    Widgets that are already showing switch too; charts switch when they are next drawn.
    """
    global _chosen
    _chosen = _code(language)
    for listener in list(_listeners):
        if redraw := listener():
            redraw()


def on_language_change(redraw: Callable[[], None]) -> None:
    """Call a bound method at each switch, for as long as its owner lives."""
    _listeners.append(weakref.WeakMethod(redraw, _listeners.remove))


@contextmanager
def speaking(name: str) -> Iterator[None]:
    """Use a language inside a `with` block, leaving the setting alone."""
    token = _for_a_moment.set(_code(name))
    try:
        yield
    finally:
        _for_a_moment.reset(token)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    ready = Path(__file__).with_name(f"{code}.mo")  # only on the static site, for a quick start
    data = ready.read_bytes() if ready.exists() else compiled(code)
    return gettext.GNUTranslations(io.BytesIO(data))


def compiled(code: str) -> bytes:
    """Made on loading, so a translator edits the .po files and nothing can go stale."""
    import polib

    paths = sorted(Path(__file__).with_name(code).glob("*.po"))
    whole, *parts = (polib.pofile(path.read_text(encoding="utf-8")) for path in paths)
    whole.extend(entry for part in parts for entry in part)
    return whole.to_binary()


def _(text: str) -> str:
    return _catalogue(language()).gettext(text)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue(language()).ngettext(one, many, count)


def pgettext(context: str, text: str) -> str:
    return _catalogue(language()).pgettext(context, text)


def N_(text: str) -> str:
    """Mark a sentence for the catalogue; `_` translates it when it is shown."""
    return text


def number(value: float, digits: int = 0) -> str:
    """12,345.6 in English and 12 345,6 in French."""
    marks = {",": pgettext("thousands mark", ","), ".": pgettext("decimal mark", ".")}
    return f"{value:,.{digits}f}".translate(str.maketrans(marks))


def percent(share: float, digits: int = 0) -> str:
    """0.744 as 74% in English and 74 % in French."""
    return _("{number}%").format(number=number(100 * share, digits))


def listed(things: Sequence[str]) -> str:
    """Fox, Owl and Bear."""
    if len(things) < 2:
        return "".join(things)
    return _("{some} and {last}").format(some=", ".join(things[:-1]), last=things[-1])
