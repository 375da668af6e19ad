"""Presenting a lesson as a teacher would. The release check uses this too."""

from driving import after
from playwright.sync_api import expect

PROJECTOR = {"width": 1280, "height": 720}

_OUT_OF_VIEW = """stage => {
    const frame = stage.getBoundingClientRect();
    const parts = ".sk, button, input, textarea, img, p, h2, li, td, pre, .cm-line, mjx-math";
    return [...stage.querySelectorAll(parts)].filter(node => {
        const box = node.getBoundingClientRect();
        return node.checkVisibility() && box.width > 2 && !node.closest(".sk-spoken, .sk-game *")
            && (box.top < frame.top - 2 || box.bottom > frame.bottom + 2
                || box.left < frame.left - 2 || box.right > frame.right + 2);
    }).map(node => node.outerHTML.slice(0, 100));
}"""


class BigScreen:
    def __init__(self, page, button="Present"):
        self.page, self.whole = page, page.locator(".sk-presenter")
        self.slide = self.whole.locator(".sk-slide")
        self.widget = self.whole.locator(".sk-slide-outputs .sk:visible").first
        page.get_by_role("button", name=button, exact=True).click()
        self.settle()

    def settle(self):
        expect(self.whole).to_have_attribute("aria-busy", "false", timeout=120_000)
        expect(
            self.whole.locator(".sk-slide-outputs .sk:not([data-serial]):visible")
        ).to_have_count(0)
        self.page.evaluate(
            "async () => { for (const _ of '123') await new Promise(requestAnimationFrame) }"
        )

    def button(self, name):
        return self.whole.locator("> nav").get_by_role("button", name=name, exact=True)

    def tap(self, name):
        self.button(name).click()
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def steps(self):
        """Each one's number, as the clicker reaches it."""
        for number in range(1, 200):
            yield number
            if self.whole.locator(".sk-next-button").is_disabled():
                return
            self.press("PageDown")

    def answer_somehow(self):
        """An answer's graphs and feedback need room too."""
        asking = self.whole.locator(".sk-slide-outputs .sk-asking:visible")
        for box in asking.locator("input[type=text]:enabled, textarea:enabled").all():
            after(self.widget, lambda box=box: box.fill("3"))
        for control in (".sk-option", ".sk-runs button", "button.sk-go:not(.sk-runs *)"):
            for button in asking.locator(f"{control}:enabled").all()[:1]:
                after(self.widget, lambda button=button: button.press("Enter"))
        expect(asking.locator(".sk-runs [aria-disabled]")).to_have_count(0)
        self.settle()

    def out_of_view(self):
        return self.whole.locator(".sk-slide-stage").evaluate(_OUT_OF_VIEW)

    def enlargement(self):
        return self.slide.evaluate("node => node.getBoundingClientRect().width / node.offsetWidth")
