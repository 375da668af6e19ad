"""A stand-in for the browser's voices, which notes what it is asked to say."""

import json

ENGLISH = {"voiceURI": "Ava", "lang": "en-US", "localService": True, "default": False}
FRENCH = {"voiceURI": "Amélie", "lang": "fr_CA", "localService": True, "default": False}
JOKE = {"voiceURI": "Bad News", "lang": "en-US", "localService": True, "default": False}
ONLINE = {"voiceURI": "Cloud", "lang": "en-CA", "localService": False, "default": True}

STAND_IN = """
window.said = [];
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
const queue = [];
const standIn = Object.assign(new EventTarget(), {
  voices: %s,
  slow: false,
  getVoices: () => standIn.voices,
  speak(line) {
    said.push([line.voice?.voiceURI, line.text]);
    queue.push(line);
    standIn.speaking = true;
    if (!standIn.slow) setTimeout(standIn.finish);
  },
  finish(error) {
    standIn.speaking = false;
    for (const line of queue.splice(0)) (error ? line.onerror : line.onend)({ error });
  },
  cancel: () => standIn.finish("canceled"),
});
Object.defineProperty(window, "speechSynthesis", { value: standIn });
"""


def give_voices(page, *voices):
    """Call this before `goto`."""
    page.add_init_script(STAND_IN % json.dumps(voices))


def said(page):
    """Each (voice, line) since this was last asked."""
    return [tuple(line) for line in page.evaluate("said.splice(0)")]


def heard(page):
    return " ".join(line for _, line in said(page))


def read_every_turn(widget):
    widget.get_by_role("button", name="Read aloud").first.click()
    widget.get_by_label("Read every turn").check()
