"""What a page shows before its first drawing, and in a browser that is too old to make one."""

import pytest
from launching import serving, showing
from playwright.sync_api import expect

from seasonkit.core.i18n import speaking
from seasonkit.core.screens import notices
from seasonkit.core.screens.styles import SCRIPT

NOTE_EVERY_TEXT = """
window.texts = new Set();
new MutationObserver(() => texts.add(document.body?.textContent ?? ""))
  .observe(document, { childList: true, characterData: true, subtree: true });
"""
DROP_EVERY_STYLE = """
window.dropped = 0;
new MutationObserver(() => document.querySelectorAll("head style").forEach((style) => {
  style.remove();
  dropped += 1;
})).observe(document, { childList: true, subtree: true });
"""


def lacking(feature):
    return f"void (CSS.supports = (what) => !what.includes({feature!r}))"


@pytest.fixture(scope="module")
def play(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("play"), "play") as server:
        yield server


def render(page, view):
    """As a notebook does it, with a Python that never answers."""
    page.set_content("<main></main>")
    page.evaluate(
        """async ([script, view]) => {
            const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
            const model = { get: (name) => ({ view })[name], on() {}, send() {} };
            (await import(address)).default.render({ model, el: document.querySelector("main") });
        }""",
        [SCRIPT, view],
    )


def test_the_served_page_never_says_undefined(play, new_page):
    page = new_page()
    page.add_init_script(NOTE_EVERY_TEXT)
    page.goto(play.url)
    showing(page)
    texts = page.evaluate("[...texts]")
    assert any("Tap the die!" not in text for text in texts), "nothing was seen before the drawing"
    assert not any("undefined" in text for text in texts)


def test_the_served_page_starts_without_waiting_for_its_styles(play, new_page):
    """WebKit may run the script before it has applied any."""
    page = new_page()
    page.add_init_script(DROP_EVERY_STYLE)
    page.goto(play.url)
    expect(showing(page)).to_contain_text("Tap the die!")
    assert page.evaluate("dropped")


def test_a_widget_with_nothing_to_draw_stays_blank(new_page):
    page = new_page()
    page.clock.install()
    render(page, {})
    page.clock.run_for(60_000)  # past the time when it would say that it is waiting
    assert page.locator(".sk").text_content().strip() == ""


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("feature", ["container-type", ":has"])
def test_the_served_page_tells_an_old_browser_so(play, new_page, feature, language):
    def without_the_feature(route):
        reply = route.fetch()
        route.fulfill(response=reply, body=reply.text().replace(feature, f"{feature}-unknown"))

    page, sockets = new_page(), []
    page.on("websocket", sockets.append)
    page.add_init_script(lacking(feature))
    page.route(lambda url: "language=" in url, without_the_feature)
    page.goto(f"{play.url}{'&' if '?' in play.url else '?'}language={language}")
    with speaking(language):
        expect(page.locator("main")).to_have_text(notices.too_old(), use_inner_text=True)
    assert not sockets


@pytest.mark.parametrize("feature", ["container-type", ":has"])
def test_a_widget_tells_an_old_browser_so(new_page, feature):
    page = new_page()
    page.evaluate(lacking(feature))
    render(page, {"html": "<p>A game</p>", "old": notices.too_old()})
    expect(page.locator("main")).to_have_text(notices.too_old())
    assert "Safari 16" in notices.too_old()
