"""Using a widget with no browser: read its page, and send what the page's script would send."""

import json
import re
from html.parser import HTMLParser


class Page(HTMLParser):
    def __init__(self, screen):
        super().__init__()
        self.tags, self.buttons, self.fields, self.text = [], {}, {}, ""
        self.live = {}  # each field's action
        self._open = self._menu = self._form = None
        self.feed(screen.view["html"])

    def handle_starttag(self, tag, pairs):
        has = dict(pairs)
        self.tags.append((tag, has))
        if tag == "form":
            self._form = json.loads(has.get("data-live", "null"))
        if "name" in has:
            self.live[has["name"]] = self._form
        if tag == "button" and "data-do" in has and "disabled" not in has:
            self._open = [has.get("aria-label"), "", json.loads(has["data-do"])]
        elif tag == "input":
            self.fields[has["name"]] = (
                "checked" in has if has["type"] == "checkbox" else has["value"]
            )
        elif tag == "select":
            self._menu = has["name"]
        elif tag == "option" and "selected" in has:
            self.fields[self._menu] = has["value"]

    def handle_data(self, data):
        self.text += data
        if self._open:
            self._open[1] += data

    def handle_endtag(self, tag):
        if tag == "button" and self._open:
            label, text, action = self._open
            self.buttons[label or " ".join(text.split())], self._open = action, None


def press(screen, name, *more):
    """Tap the button with this spoken name."""
    screen.tap(*Page(screen).buttons[name], *more)


def fill(screen, **fields):
    """Change fields of the form on show, one at a time as the page does."""
    for name, value in fields.items():
        screen.tap(*Page(screen).live[name], {name: value}, live=True)


def tick(screen):
    """Send what the page would send by itself, until nothing more is due."""
    while later := screen.view["later"]:
        screen.tap(*json.loads(later[1]))


def downloaded(screen):
    """The file that Save gives."""
    files = []
    screen.send = lambda message, buffers: files.extend(buffers)
    press(screen, "Save")
    return files[0]


def notice(screen):
    _, shown, after = screen.view["html"].partition('class="sk-notice"')
    return shown and after.partition('role="alert">')[2].partition("</p>")[0]


def choose_pin(screen, pin):
    """At the door of the teacher's desk. Gives her code, where she is given one."""
    fill(screen, pin=pin, again=pin)
    press(screen, "Go in")
    if "I have written it down" in Page(screen).buttons:
        code = re.search(r'class="code">([\d ]+)', screen.view["html"])[1]
        press(screen, "I have written it down")
        return code
    return None
