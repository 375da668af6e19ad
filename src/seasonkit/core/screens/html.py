"""HTML from Python. Anything that is not already `Html` is escaped, so users' text stays text."""

import json
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from html import escape
from typing import Any, TypeAlias

from seasonkit.core import art

_EMPTY = {"br", "hr", "img", "input", "meta"}


class Html(str):
    """Text that is markup on purpose."""


Child: TypeAlias = "str | int | Iterable[Child] | None"


def join(*children: Child) -> Html:
    """Children side by side. Lists are flattened; None and False are left out."""
    return Html(_markup(children))


def tag(what: str, /, *children: Child, **attributes: Any) -> Html:
    """`tag("p.big.red", "Hi", aria_label="Hello")`: an element with the classes after its dots.

    `classes={"lit": True}` adds more. An attribute that is None or False is left out.
    """
    for extra, wanted in attributes.pop("classes", {}).items():
        if wanted:
            what += f".{extra}"
    name, opening = _opening(what)
    for key, value in attributes.items():
        if value is not None and value is not False:
            opening += f' {_attribute(key)}="{"" if value is True else _escaped(str(value))}"'
    return Html(f"<{opening}>" if name in _EMPTY else f"<{opening}>{_markup(children)}</{name}>")


# A board is some 250 tags, and a class draws many a second, so these are kept quick.
def _markup(children: Iterable[Child]) -> str:
    text = ""
    for child in children:
        if isinstance(child, str):
            text += child if isinstance(child, Html) else _escaped(child)
        elif child is not None and child is not False:
            text += _markup(child) if hasattr(child, "__iter__") else _escaped(str(child))
    return text


@lru_cache(maxsize=2048)
def _opening(what: str) -> tuple[str, str]:
    name, *classes = what.split(".")
    return name, f'{name} class="{escape(" ".join(classes))}"' if classes else name


@cache
def _attribute(key: str) -> str:
    return key.rstrip("_").replace("_", "-")


def _escaped(text: str) -> str:
    return text if text.isalnum() else escape(text)


def action(name: str, *arguments: str | int | None) -> str:
    """What a control sends: the screen's `do_<name>` method is called with these arguments."""
    return json.dumps([name, *arguments])


def button(do: str, /, *children: Child, look: str = "sk-button", **attributes: Any) -> Html:
    """A real button for an `action`. `data_focus=True` marks where the keyboard goes next."""
    return tag(f"button.{look}", *children, type="button", data_do=do, **attributes)


def guarded(control: Html) -> Html:
    """For a `data_guard` button: the keyboard stops just before it, so a repeated key misses it."""
    return join(tag("span.sk-stop", tabindex=-1, data_focus=True), control)


@cache
def picture(name: str) -> Html:
    """One of the kit's pictures, as decoration: whatever holds it supplies the spoken name."""
    return tag("span.sk-picture", Html(art.svg(name)), aria_hidden="true")


def sprite(name: str, **attributes: Any) -> Html:
    """Like `picture`, but drawn by the style sheet, for art that is repeated at every move."""
    return tag(f"i.sk-sprite.sk-art-{name}", **attributes)


def tick_box(name: str, label: Child, ticked: bool, **attributes: Any) -> Html:
    """A labelled check box. Its form field is True or False."""
    box = tag("input", type="checkbox", name=name, checked=ticked, **attributes)
    return tag("label.sk-tick", box, tag("span", label))


def menu(name: str, label: Child, options: Mapping[Any, str], chosen: Any, **more: Any) -> Html:
    """A labelled drop-down menu. Its form field is the chosen key, as text."""
    rows = (tag("option", text, value=str(k), selected=k == chosen) for k, text in options.items())
    return tag("label.sk-field", tag("span", label), tag("select", rows, name=name, **more))


def text_box(name: str, label: Child, value: str = "", **attributes: Any) -> Html:
    box = tag("input", type="text", name=name, value=value, autocomplete="off", **attributes)
    return tag("label.sk-field", tag("span", label), box)
