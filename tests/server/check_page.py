"""The table's page in headless Chromium: `make server-test`."""

import json
from pathlib import Path

import pytest
from browser import (
    ASKED,
    RESULT,
    about_to_call,
    cards,
    match_id,
    move_if_asked,
    named,
    play_round,
    seated_at,
    shown_totals,
)
from playwright.sync_api import expect
from rounds import NARROW, WIDE, match_of, play, rigged

import chanfast as cf

AXE = Path(__file__).parents[2] / "examples/server/node_modules/axe-core/axe.min.js"
MARKUP = "<img src=x onerror=f()>"


def assert_accessible(page):
    page.evaluate(AXE.read_text())
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []


@pytest.mark.parametrize(
    ("screen", "preset"),
    [("desktop", "standard"), ("portrait", "online"), ("landscape", "dan_gian")],
)
def test_a_whole_match_against_bots(server, visit, screen, preset):
    server.start()
    page = visit(screen)
    if preset != "standard":
        page.select_option("[name=preset]", preset)
        page.get_by_label("3", exact=True).check()
    page.get_by_role("button", name="Play against bots").click()
    for number in range(2):
        expect(page.locator(".bar h1")).to_have_text(f"Round {number + 1}")
        play_round(page)
        match = server.stored_match(match_id(page))
        assert match.rules == cf.Rules(preset, seats=4 if preset == "standard" else 3)
        assert shown_totals(page) == [match.balances[player] for player in match.players]
        page.get_by_role("button", name="Next round").click()


def test_two_friends_and_a_spectator_at_one_table(server, visit):
    server.start()
    an = visit()
    an.get_by_label("Your name").fill(MARKUP)
    an.get_by_role("button", name="Play with friends").click()
    link = an.locator(".invitation input").input_value()
    assert link == f"{server.page}#{match_id(an)}"

    binh, watcher = visit("portrait", match_id(an), locale="vi"), visit("landscape", match_id(an))
    binh.get_by_label("Tên của bạn").fill("Bình")
    binh.get_by_role("button", name="Ngồi vào chơi").click()
    expect(an.locator(".roster")).to_contain_text("Bình")
    an.get_by_role("button", name="Deal").click()
    expect(watcher.locator(".name")).to_have_text([MARKUP, "Bình", "Bot 1", "Bot 2"])
    expect(watcher.locator(".dock .card")).to_have_count(0)
    play_round(an, binh)
    expect(watcher.locator(".payments")).to_contain_text(MARKUP)
    assert shown_totals(an) == shown_totals(binh) == shown_totals(watcher)

    watcher.locator(RESULT).get_by_role("button", name="Take a seat").click()
    binh.get_by_label("Người chơi và cài đặt").click()
    binh.get_by_role("button", name="Rời bàn").click()
    expect(an.locator(".payments")).to_contain_text("Bìnhleaving")
    for page in an, watcher:
        page.get_by_role("button", name="Next round").click()
    expect(an.locator(".name")).to_have_text(["You", "Bot 1", "Bot 2", "Guest 3"])
    expect(watcher.locator(".in-hand").first).to_be_visible()
    expect(binh.locator(".onlooker")).to_contain_text("Bạn đang xem")
    assert not any(page.locator("img").count() for page in (an, binh, watcher))


def test_a_reload_a_lost_connection_and_a_restart_keep_the_seat(server, visit):
    match = cf.Match(cf.Rules(), seed=4, players=["p1", "b1", "b2", "b3"])
    [token] = server.plant_match("m", match, ["An"])
    server.start()
    page = visit("portrait", "m", token)

    def restart():
        server.kill()
        expect(page.locator(".status")).to_contain_text("The connection is lost")
        server.restart()

    def lose_the_connection():
        page.evaluate("window.socket.close()")
        expect(page.locator(".status")).to_contain_text("The connection is lost")

    page.add_init_script(
        "WebSocket = class extends WebSocket { constructor(to) { window.socket = super(to) } }"
    )
    for mishap in page.reload, lose_the_connection, restart:
        page.wait_for_selector(ASKED)
        move_if_asked(page)
        page.wait_for_selector(ASKED)
        before = cards(page, ".table")
        mishap()
        page.wait_for_selector(ASKED)
        assert cards(page, ".table") == before
        view = server.stored_match("m").table.view(0)
        assert sorted(cards(page, ".dock .hand")) == named(view["hand"])
    play_round(page)


def test_refusals_are_explained_and_hints_can_be_played(server, visit):
    table = cf.Table(cf.Rules(seats=2), seed=1)
    page = seated_at(server, visit, table, "portrait")
    page.locator("[data-kind=draw]").tap(force=True)
    expect(page.get_by_role("alert")).to_have_text("Not allowed: you must discard.")
    page.get_by_label("Tiếng Việt").tap()
    page.locator("[data-kind=win]").tap(force=True)
    expect(page.get_by_role("alert")).to_contain_text(cf.Fault("u_lao").explain("vi"))
    assert page.locator("html").get_attribute("lang") == "vi"

    page.get_by_role("button", name="Gợi ý").tap()
    page.locator(".advice").first.tap()
    expect(page.locator(".status")).to_contain_text("Đến lượt Bình")
    assert server.stored_match("m").table.record()["moves"] == [f"0 {cf.advise(table, 0)[0].move}"]


def test_a_slip_is_not_played_where_it_would_be_fined_or_taps_are_confirmed(server, visit):
    page = seated_at(server, visit, cf.Table(cf.Rules("dan_gian"), seed=1))
    page.locator("[data-kind=win]").click(force=True)
    page.get_by_role("button", name="Go back").click()
    page.get_by_label("Players and settings").click()
    page.get_by_label("Tap a card twice").check()
    page.keyboard.press("Escape")
    for place in 0, 5:
        page.locator(".in-hand").nth(place).click()
        expect(page.locator(".status")).to_contain_text("again to play it")
    assert server.stored_match("m").table.record()["moves"] == []
    page.locator(".in-hand").nth(5).click()
    expect(page.locator(".in-hand")).to_have_count(19)


def test_a_player_is_told_when_time_runs_out(server, visit):
    match = match_of(cf.Table(cf.Rules(seats=2), seed=1), ["p1", "b1"])
    [token] = server.plant_match("m", match, ["An"], seconds=1)
    server.start()
    page = visit("desktop", "m", token)
    expect(page.get_by_role("alert")).to_contain_text("Time ran out")
    page.reload()
    expect(page.locator(".notes")).to_contain_text("so the table moved for you: ")


def test_a_player_is_told_of_a_win_that_lost_on_claim_order(server, visit):
    waiting = "2v 3v 3v 3w 3w 4v 4v 4w 4w 5w 5w 7v 7v 7s 8w 8s 9w 9s 7s"
    table = play(rigged(cf, "", WIDE, waiting, stock="2w"), "0 discard c, 1 draw")
    tokens = server.plant("m", table)
    server.start()
    expect(visit("desktop", "m", tokens[2]).get_by_role("alert")).to_contain_text("claim order")


def test_keys_alone_play_and_a_screen_reader_is_told(server, visit):
    page = seated_at(server, visit, cf.Table(cf.Rules(seats=2), seed=1))
    other = server.enter("m", "token of person 1")
    expect(page.get_by_role("log")).to_contain_text("Your turn: tap a card")
    card = cards(page, ".dock .hand")[-1]
    for key in "ArrowLeft", "Enter":
        page.keyboard.press(key)
    expect(page.get_by_role("log")).to_contain_text(f"You discarded {card}")
    expect(page.locator(".dock .hand:focus-within")).to_have_count(1)
    for move in "draw", "pass":
        other.wait_for_turn()
        assert other.move(move)["type"] == "ack"
    expect(page.get_by_role("log")).to_contain_text("Bình passed")
    page.wait_for_selector(ASKED)
    page.keyboard.press("b")
    expect(page.get_by_role("log")).to_contain_text("You drew")


def test_a_win_is_called_added_up_stepped_through_and_downloaded(server, visit):
    page = seated_at(server, visit, about_to_call(blind_call=True), seat=1)
    page.locator("[data-kind=win][data-legal]").click()
    for name in "chì", "bạch thủ":
        page.get_by_label(name, exact=True).check()
    page.get_by_role("button", name="Xướng").click()
    expect(page.locator("#sheet-title")).to_have_text("You won.")
    expect(page.locator(".sum td")).to_have_text(["4", "+1", "+5", "10"])
    expect(page.locator(RESULT)).to_contain_text("Holds: chì, địa ù, bạch thủ = 11")
    expect(page.locator(".sum")).to_contain_text(cf.display.explain("bach_thu"))
    assert sorted(cards(page, ".body > .hand")) == named([*NARROW.split(), "2v"])

    with page.expect_download() as download:
        page.get_by_role("link", name="Download record").click()
    record = json.loads(download.value.path().read_text("utf-8"))
    assert cf.Table.from_record(record).result.payments == (-10, 10)

    page.get_by_role("button", name="Step through").click()
    for told in (
        "Bot 1 got the cái",
        "Bot 1 discarded chi chi",
        "You drew 2 vạn",
        "You declared",
        "You won",
    ):
        expect(page.get_by_role("status")).to_contain_text(told)
        page.keyboard.press("ArrowRight")
    assert shown_totals(page) == [-10, 10]
    page.get_by_label("Previous move").click()
    expect(page.get_by_role("status")).to_contain_text("You declared")
    page.get_by_label("Whose hand").select_option(label="Bot 1")
    assert sorted(cards(page, ".dock .hand")) == named(cf.Table.from_record(record).view(0)["hand"])


def test_a_hint_ticks_the_call_where_calls_are_not_blind(server, visit):
    page = seated_at(server, visit, play(about_to_call(), "1 win"), seat=1)
    page.locator(".foot").get_by_role("button", name="Hint").click()
    expect(page.locator("[name=cuoc]:checked")).to_have_count(3)


def test_a_secret_fault_is_told_to_all_at_the_end(server, visit):
    table = play(about_to_call(faults="penalize"), "1 report trai_vi, 1 win, 1 call")
    page = seated_at(server, visit, table)
    expect(page.locator("#sheet-title")).to_have_text("Bình won, but a fault forfeits the pay.")
    expect(page.locator(RESULT)).to_contain_text("Bình made a fault: trái vỉ (a win pays nothing)")


def test_a_link_to_no_match_leads_to_the_first_page(server, visit):
    server.start()
    page = visit("desktop", "nothing")
    expect(page.get_by_role("alert")).to_have_text("There is no table at that link.")
    expect(page.get_by_role("button", name="Play against bots")).to_be_visible()


def test_every_screen_passes_axe(server, visit):
    page = seated_at(server, visit, about_to_call(pot=True), seat=1)
    for control, shown in [
        ("[data-do=hint]", ".advice"),
        ("[data-kind=win]", "#call"),
        ("[form=call]", RESULT),
        ("[data-do=review]", ".stepper"),
        ("[data-do=menu]", "dialog .roster"),
        ("[data-do=close]", ".stepper"),
        (".brand", ".home"),
        ("[value=friends]", ".sheet .invitation"),
        ("[data-do=help]", "dialog dl"),
    ]:
        page.locator(control).last.click()
        page.wait_for_selector(shown)
        assert_accessible(page)


# Near the top and the bottom of each, a finger would land on it.
OUT_OF_SIGHT = """() => [...document.querySelectorAll(
    ":is(.seat, .open, .in-hand) .card, .action, .name, .points, .tally, .clock, .bar button"
  )].filter((each) => {
    const { x, y, width, height } = each.getBoundingClientRect();
    const at = (down) => document.elementFromPoint(x + width / 2, y + height * down);
    return !each.contains(at(0.3)) || !each.contains(at(0.85));
  }).map((each) => each.ariaLabel ?? each.textContent)"""


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_crowded_table_is_all_in_sight_on_every_screen(server, visit, seats):
    def is_crowded(table):
        return table.to_act == 0 and table.view(0)["stock"] <= 4

    bot = cf.Bot("greedy", seed=1)
    for seed in range(1000):
        table = cf.Table(cf.Rules("online", seats=seats), seed=seed)
        while table.result is None and not is_crowded(table):
            table.play(table.to_act, bot.move(table, table.to_act))
        if table.result is None:
            break
    page = seated_at(server, visit, table)
    page.wait_for_selector(ASKED)
    page.evaluate(
        "Object.assign(document.querySelector('.notes'), {hidden: false, innerText: 'A'})"
    )
    page.evaluate("for (let timer = 0; timer < 99; timer++) clearInterval(timer)")
    sizes = [(320, 568), (375, 553), (360, 640), (390, 740), (667, 340), (844, 370)]
    sizes += [(820, 1100), (1024, 650), (1920, 1000)]
    hidden = {}
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        hidden[width, height] = page.evaluate(OUT_OF_SIGHT)
    assert hidden == {size: [] for size in sizes}
