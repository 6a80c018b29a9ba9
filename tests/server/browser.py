"""Headless Chromium at the example server's page."""

import os
import re
import shutil
from contextlib import contextmanager

from harness import PATIENCE
from playwright.sync_api import expect, sync_playwright
from rounds import NARROW, match_of, play, rigged

import chanfast as cf

SCREENS = {
    "portrait": {"viewport": {"width": 390, "height": 740}, "has_touch": True, "is_mobile": True},
    "landscape": {"viewport": {"width": 844, "height": 370}, "has_touch": True, "is_mobile": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}
# The call comes first, since its sheet covers the buttons.
MOVES = [
    "dialog[open] [data-do=insist]",
    "button[form=call]",
    ".action[data-legal][data-kind=win]",
    ".action[data-legal]",
    ".in-hand[data-legal]",
]
ASKED = ".status[data-asked]"
RESULT = "[data-sheet=result]"

UNHURRIED = """{
  const now = performance.now.bind(performance);
  let skipped = 0;
  performance.now = () => now() + skipped;
  window.takeTime = () => { skipped += window.hasty ? 0 : 2100; };
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, takeTime, true);
}"""
"""To the page, each tap comes a while after the last, unless a test has set `hasty`."""

expect.set_options(timeout=PATIENCE * 1000)


@contextmanager
def chromium():
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert path, "put chromium on PATH, or its path in CHROMIUM"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield browser
        browser.close()


def open_page(browser, server, screen="desktop", match="", token=None, **options):
    """A browser of its own at the first page, or at a match. `page.problems` gathers errors."""
    saved = [{"name": f"chan.token.{match}", "value": token}] if token else []
    storage = {"origins": [{"origin": server.page.rstrip("/"), "localStorage": saved}]}
    options = SCREENS[screen] | {"locale": "en-GB", "reduced_motion": "reduce"} | options
    page = browser.new_page(storage_state=storage, **options)
    page.set_default_timeout(PATIENCE * 1000)
    page.add_init_script(UNHURRIED)
    page.problems = []

    def note(message):
        # A restart of the server is bound to lose the socket.
        if message.type == "error" and "WebSocket connection" not in message.text:
            page.problems.append(message.text)

    page.on("console", note)
    page.on("pageerror", lambda error: page.problems.append(str(error)))
    page.on("request", lambda r: r.url.startswith(server.page) or page.problems.append(r.url))
    page.goto(f"{server.page}#{match}" if match else server.page)
    return page


def move_if_asked(page):
    """Make the first move that the page offers, and wait until the page has moved on."""
    page.evaluate(
        """async (selectors) => {
          const look = () => document.body.innerHTML.replace(/<span class="clock".*?<.span>/g, "");
          const control = selectors.map((each) => document.querySelector(each)).find(Boolean);
          const before = look();
          takeTime();
          control?.click();
          do await new Promise((resolve) => setTimeout(resolve, 5));
          while (control && look() === before && !document.querySelector("#notice p"));
        }""",
        MOVES,
    )


def play_round(*pages):
    while playing := [page for page in pages if not page.locator(RESULT).count()]:
        for page in playing:
            move_if_asked(page)


def cards(page, where):
    """The names of the cards in a part of the page."""
    return page.locator(f"{where} .card").evaluate_all("all => all.map(c => c.ariaLabel)")


def match_id(page):
    page.wait_for_url(re.compile("#."))
    return page.url.partition("#")[2]


def named(held):
    return sorted("chi chi" if card == "c" else f"{card[0]} {suit(card)}" for card in held)


def suit(card):
    return cf.format_card(card, "vi").split()[1]


def shown_totals(page):
    texts = page.locator(".payments td:last-child").all_inner_texts()
    return [int(text.replace("−", "-")) for text in texts]


def seated_at(server, visit, table, screen="desktop", seat=0, **options):
    """A page in one seat of a known round. The other seats never move."""
    if table.view(seat)["claim"]:  # Only one who is alone with a bot has time for a claim.
        players = ["p1" if each == seat else f"b{each + 1}" for each in range(table.rules.seats)]
        [token] = server.plant_match("m", match_of(table, players), ["An"])
    else:
        token = server.plant("m", table)[seat]
    server.start()
    return visit(screen, "m", token, **options)


def about_to_call(**rules):
    table = rigged(cf, "", NARROW, stock="2v", auto_call=False, **rules)
    return play(table, "0 discard c, 1 draw")
