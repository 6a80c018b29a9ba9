"""Both pages in Firefox and in WebKitGTK: `make check-browsers`."""

import shutil
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from harness import PATIENCE
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait

BUILD = Path(__file__).parents[2] / "build"
MOVES = ".action[data-legal][data-kind=win]", ".action[data-legal]", ".in-hand[data-legal]"

# Selenium's own class for WebKitGTK calls what it has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting .* in RemoteConnection:DeprecationWarning")


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def driver(request):
    if request.param == "firefox":
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr")
        service = webdriver.FirefoxService(shutil.which("geckodriver"))
        driver = webdriver.Firefox(options, service)
    else:
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
        driver = webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)
    driver.set_window_size(1200, 900)
    yield driver
    driver.quit()


def first(driver, *selectors):
    def find(_):
        return next((e for s in selectors for e in driver.find_elements("css selector", s)), None)

    return WebDriverWait(driver, PATIENCE, 0.05).until(find)


def tap(driver, *selectors):
    time.sleep(0.7)  # Any sooner would be a double tap.
    control = first(driver, *selectors)
    try:
        control.click()
    except StaleElementReferenceException:
        tap(driver, *selectors)


def keep_picture(driver, name):
    (BUILD / "screenshots").mkdir(exist_ok=True)
    driver.save_screenshot(BUILD / "screenshots" / f"{driver.name}-{name}.png")


def test_a_round_is_played(driver, server):
    driver.get(server.start().page)
    tap(driver, "[value=bots]")
    first(driver, *MOVES)
    keep_picture(driver, "play")
    while not driver.find_elements("css selector", ".payments"):
        tap(driver, ".payments", *MOVES)
    keep_picture(driver, "result")
    match = server.stored_match(driver.current_url.partition("#")[2])
    cells = driver.find_elements("css selector", ".payments td:last-child")
    assert [int(cell.text.replace("−", "-")) for cell in cells] == list(match.totals)
    assert "made_for" not in match.table.record()


def test_a_hand_is_scored(driver):
    files = partial(SimpleHTTPRequestHandler, directory=BUILD / "calculator")
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as site:
        Thread(target=site.serve_forever, daemon=True).start()
        driver.get(f"http://127.0.0.1:{site.server_port}/#lang=en")
        tap(driver, "main:not([hidden]) #example")
        tap(driver, ".wait")
        keep_picture(driver, "calculator")
        assert first(driver, "#headline").text == "Ù! 12 points"
        site.shutdown()
