"""The row of tools that every screen shares."""

import json
from functools import cache
from typing import Any

from seasonkit.core import i18n
from seasonkit.core.i18n import _
from seasonkit.core.screens.html import Child, Html, action, button, join, tag

_ICONS = {
    "undo": "M8 4 3 9l5 5M3 9h11a6 6 0 0 1 0 12h-4",
    "again": "M20 4v6h-6M20 10a8.5 8.5 0 1 0 0 5",
    "save": "M12 3v12M7 10l5 5 5-5M4 20h16",
    "open": "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
    "settings": "M3 6h18M3 12h18M3 18h18M8 3v6M16 9v6M10 15v6",
    "help": "M8 8a4 4 0 1 1 6 3.5c-1.5 1-2 1.5-2 3.5M12 19.5v.5",
    "hint": "M9 17v-2a6.5 6.5 0 1 1 6 0v2zM10 21h4",
    "full": "M3 9V3h6M15 3h6v6M21 15v6h-6M9 21H3v-6",
    "check": "M4 13l5 6L20 5",
    "close": "M5 5l14 14M19 5 5 19",
    "next": "M4 12h16M13 5l7 7-7 7",
    "fresh": "M12 3l2.2 6.8L21 12l-6.8 2.2L12 21l-2.2-6.8L3 12l6.8-2.2z",
    "speaker": "M3 9v6h4l5 5V4L7 9zM16 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
    "no-speaker": "M3 9v6h4l5 5V4L7 9zM16 9l6 6M22 9l-6 6",
    "earlier": "M3 4h18v5H3zM5 9v11h14V9M10 13h4",
    "lock": "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
    "chart": "M4 3v17h17M8 15l4-5 3 3 5-7",
}


@cache
def icon(name: str) -> Html:
    return tag("svg.sk-icon", tag("path", d=_ICONS[name]), viewBox="0 0 24 24", aria_hidden="true")


def tool(do: str, icon_name: str, label: str, **attributes: Any) -> Html:
    """A toolbar button. Its label hides on a narrow screen, but is still spoken."""
    face = icon(icon_name), tag("span.sk-tool-label", label)
    attributes |= {"aria_label": label, "title": label, "data_icon": icon_name}
    return button(do, face, look="sk-tool", **attributes)


def open_tool(do: str, label: str, accept: str, *, several: bool = False, most: int = 0) -> Html:
    """Asks for files. The action gets a list of (name, bytes) as its last argument.

    With `most`, the screen's `largest_upload`, they are sent in pieces.
    """
    return tool(do, "open", label, data_accept=accept, data_several=several, data_most=most or None)


def undo_tool(can_undo: bool) -> Html:
    return tool(action("undo"), "undo", _("Undo"), disabled=not can_undo)


def aloud_tool() -> Html:
    """Two buttons, of which the page shows the one that is true of this device."""
    words = {
        "always": _("Read every turn"),
        "silent": _(
            "This device has no English voice of its own. Add one in its text-to-speech "
            "settings. Online voices are not used, because they send the words away."
        ),
        "failed": _("The voice did not work. Check the sound, and try again."),
    }
    return join(
        _voice_button("speaker", _("Read aloud"), json.dumps(words, ensure_ascii=False)),
        _voice_button("no-speaker", _("No voice on this device"), ""),
    )


def _voice_button(picture: str, label: str, words: str) -> Html:
    return tag(
        "button.sk-tool",
        icon(picture),
        tag("span.sk-tool-label", label),
        type="button",
        aria_label=label,
        title=label,
        data_icon=picture,
        data_voice=words,
        data_aloud="",
    )


def game_tools() -> list[Html]:
    return [
        aloud_tool(),
        tool(action("dialog", "settings"), "settings", _("Settings")),
        tool(action("dialog", "help"), "help", _("How to play")),
        tool(action("save"), "save", _("Save")),
        open_tool(action("open"), _("Open"), ".json,application/json"),
    ]


def toolbar(*tools: Child) -> Html:
    """A screen's own tools, then those of every page."""
    return tag("div.sk-toolbar", tools, tag("span.sk-gap"), page_tools())


def page_tools() -> Html:
    """The language and full-screen buttons."""
    codes = list(i18n.LANGUAGES)
    other = codes[(codes.index(i18n.language()) + 1) % len(codes)]
    return join(
        button(
            action("language", other),
            tag("span", i18n.LANGUAGES[other]),
            look="sk-tool.sk-language",
            lang=other,
            aria_label=i18n.LANGUAGES[other],
            data_key="language",
        ),
        tool(action("full_screen"), "full", _("Full screen"), data_full_screen=True),
    )
