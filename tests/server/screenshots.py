"""Take screenshots of the page, and the one in the README: `make server-screenshots`."""

import tempfile
from pathlib import Path

from browser import RESULT, SCREENS, chromium, open_page
from harness import Server
from PIL import Image

import chanfast as cf

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "build" / "screenshots"
NAMES = ["An", "Bình", "Chi"]
BOT = cf.Bot("greedy", seed=1)


def match_where(holds):
    """The first seeded match to reach such a moment, with the first person to move."""
    for seed in range(5000):
        match = cf.Match(cf.Rules("online"), seed=seed, players=["p1", "p2", "b1", "p3"])
        table = match.table
        while (seat := table.to_act) is not None:
            if seat == 0 and holds(table.view(0), table):
                return match
            table.play(seat, BOT.move(table, seat))
    raise LookupError


def can_eat(view, table):
    is_busy = view["stock"] <= 9 and all(view["mats"])
    return is_busy and not view["claim"] and BOT.move(table, 0).kind == "eat"


def calls_much(view, table):
    return view["phase"] == "call" and len(str(BOT.move(table, 0)).split()) > 3


def take(browser, screen, scratch):
    server = Server(scratch)
    calling = match_where(calls_much)
    tokens = server.plant_match("play", match_where(can_eat), NAMES, seconds=30)
    server.plant_match("call", calling, NAMES, seconds=30)
    server.start()
    try:
        for token in tokens[1:]:
            server.enter("play", token)
            server.enter("call", token)
        page = open_page(browser, server, screen, "play", tokens[0])

        def shoot(name, ready):
            page.locator(ready).first.wait_for()
            page.screenshot(path=FOLDER / f"{screen}-{name}.png")

        shoot("play", ".action[data-legal]")
        page.click(".action[data-legal]")
        page.locator(".in-hand[data-legal=discard]").first.wait_for()
        page.click("[data-do=hint]")
        shoot("hint", ".advice")
        page.click("[data-do=menu]")
        shoot("menu", "dialog")
        page = open_page(browser, server, screen, "call", tokens[0], locale="vi")
        for key in str(BOT.move(calling.table, 0)).split()[1:]:
            page.check(f"[name=cuoc][value={key}]")
        shoot("call", "#call")
        page.click("button[form=call]")
        shoot("result", RESULT)
        page.click("[data-do=review]")
        page.click("[data-do=mistake]")
        shoot("review", ".stepper")
        page.fill("[type=range]", page.get_attribute("[type=range]", "max"))
        shoot("review-end", ".payments")
        page = open_page(browser, server, screen)
        shoot("home", ".home")
        page.click("[value=friends]")
        shoot("gathering", ".invitation")
        page.click("[data-do=help]")
        shoot("help", "dialog")
    finally:
        server.kill()


if __name__ == "__main__":
    with chromium() as browser:
        SCREENS["small"] = SCREENS["portrait"] | {"viewport": {"width": 320, "height": 568}}
        for screen in SCREENS:
            with tempfile.TemporaryDirectory() as scratch:
                take(browser, screen, Path(scratch))
    with Image.open(FOLDER / "desktop-play.png") as picture:
        picture.quantize(200, Image.Quantize.FASTOCTREE).save(
            ROOT / "docs/table.png", optimize=True
        )
