"""Draws a typed name. It is never cut short: a long one shrinks, and then wraps."""

from seasonkit.core.screens.html import Html, tag

_ROOMY = 11  # letters that need no shrinking


def longest_word(name: str) -> int:
    return max(map(len, name.split()), default=1)


def fitted_name(name: str, sentence: str = "") -> Html:
    """The name, or a sentence that holds it."""
    shrink = min(1, _ROOMY / len(name)) ** 0.5
    style = f"--shrink:{shrink:.2f};--letters:{longest_word(name)}"
    return tag("span.sk-name", sentence or name, style=style, classes={"sk-long": shrink < 1})
