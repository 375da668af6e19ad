"""WebKit and Firefox, driven by Selenium, and a person's taps in them."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

WEBKIT = "Debian's webkit2gtk-driver and xvfb"
FIREFOX = (
    "conda-forge's firefox and geckodriver, with their bin folder on PATH, "
    "and Debian's libgtk-3-0, libasound2 and libdbus-glib-1-2"
)
BETWEEN_TAPS = 0.55  # seconds; two quicker clicks on one spot count as one
# It is not while the curtain is still coming down.
IN_VIEW = """
const { x, y, width, height } = arguments[0].getBoundingClientRect();
return arguments[0].contains(document.elementFromPoint(x + width / 2, y + height / 2));
"""


def program(name, packages):
    return shutil.which(name) or pytest.fail(f"{name} is missing. Install {packages}.", False)


@contextmanager
def webkit():
    xvfb, driver = program("Xvfb", WEBKIT), program("WebKitWebDriver", WEBKIT)
    options = webdriver.WebKitGTKOptions()
    binaries = Path("/usr").glob("lib*/**/webkit2gtk-*/MiniBrowser")
    options.binary_location = program(str(next(binaries, "MiniBrowser")), WEBKIT)
    options.add_argument("--automation")
    screen = (xvfb, "-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp")
    with subprocess.Popen(screen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as display:
        try:
            env = {**os.environ, "DISPLAY": f":{int(display.stdout.readline())}"}
            env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # very slow with no graphics card
            service = webdriver.WebKitGTKService(driver, env=env)
            with webdriver.WebKitGTK(options, service) as browser:
                yield browser
        finally:
            display.terminate()


@contextmanager
def firefox():
    launcher = Path(program("firefox", FIREFOX))
    binary = launcher.with_name("FirefoxApp") / "firefox"  # conda-forge's launcher is a script
    options = webdriver.FirefoxOptions()
    options.binary_location = str(binary if binary.exists() else launcher)
    options.add_argument("-headless")
    service = webdriver.FirefoxService(program("geckodriver", FIREFOX))
    with webdriver.Firefox(options, service) as browser:
        yield browser


def wait_for(browser, condition, seconds=60):
    return WebDriverWait(browser, seconds, poll_frequency=0.05).until(lambda _: condition())


def serial(browser):
    """Which drawing is on show; None until the page takes taps."""
    return browser.execute_script("return document.querySelector('.sk')?.dataset.serial")


def text(browser, selector):
    return browser.execute_script(
        "return document.querySelector(arguments[0])?.innerText", selector
    )


def offered(browser):
    """The actions of the buttons that can be tapped now."""
    found = browser.execute_script(
        "return [...document.querySelectorAll('button[data-do]:enabled')]"
        ".filter(button => button.getAttribute('aria-pressed') !== 'true')"
        ".map(button => button.dataset.do)"
    )
    return [json.loads(do) for do in found]


def tap(browser, do):
    time.sleep(BETWEEN_TAPS)
    before = serial(browser)
    button = browser.find_element(By.CSS_SELECTOR, f"button[data-do='{json.dumps(do)}']")
    wait_for(browser, lambda: browser.execute_script(IN_VIEW, button))
    button.click()
    wait_for(browser, lambda: serial(browser) != before)
    assert not text(browser, ".sk-notice")
