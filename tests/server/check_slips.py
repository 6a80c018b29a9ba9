"""At the table's page a slip costs nothing, nothing entered is lost, and outcomes are explained."""

import pytest
from browser import ASKED, RESULT, about_to_call, match_id, seated_at
from playwright.sync_api import expect
from rounds import NARROW, match_of, play, rigged

import chanfast as cf

KEEP_SOCKET = (
    "WebSocket = class extends WebSocket { constructor(to) { window.socket = super(to) } }"
)
HARMLESS = '{"type":"ping"}', '{"type":"pause"}'
SMALL = {"viewport": {"width": 320, "height": 568}}


def moves(server):
    return server.stored("m").record()["moves"]


def sent_by(page, second_tap):
    """What the page sends at a tap that follows the last one at once."""
    page.evaluate(
        "hasty = true; sent = []; WebSocket.prototype.send = (text) => sent.push(text); 0"
    )
    second_tap()
    return [text for text in page.evaluate("sent") if text not in HARMLESS]


def stop_time(page):
    """However slow this machine is, the next tap comes 0.6 s after the one that follows this."""
    page.evaluate(
        """let now = performance.now() + 5000;
        performance.now = () => now;
        addEventListener("click", () => setTimeout(() => { now += 600 }), {once: true})"""
    )


def able_to_eat():
    return play(cf.Table(cf.Rules(seats=3), seed=33), "0 discard 6s")


@pytest.mark.parametrize("way", ["tap", "Enter"])
@pytest.mark.parametrize(
    ("table", "first", "then"),
    [
        (about_to_call(blind_call=True), "[data-kind=win][data-legal]", "[form=call]"),
        (play(about_to_call(), "1 win"), "[form=call]", "[data-do=ready]"),
        (able_to_eat(), ".in-hand[data-legal]", ".in-hand[data-legal=discard]"),
    ],
    ids=["win", "call", "eat"],
)
def test_a_second_tap_does_not_make_the_next_move(server, visit, table, first, then, way):
    page = seated_at(server, visit, table, "portrait", seat=1)

    def press(selector):
        control = page.locator(selector).first
        return control.tap() if way == "tap" else control.press(way)

    page.wait_for_selector(first)
    stop_time(page)
    press(first)
    page.wait_for_selector(then)
    assert sent_by(page, lambda: press(then)) == []
    page.evaluate("performance.now = () => 1e9")
    assert sent_by(page, lambda: press(then)) != []


def test_no_run_of_taps_makes_a_call(server, visit):
    page = seated_at(server, visit, about_to_call(blind_call=True), "portrait", seat=1)
    box = page.locator("[data-kind=win][data-legal]").bounding_box()
    page.evaluate("now = 1e6; performance.now = () => now; 0")
    for _ in range(5):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 3)
        page.wait_for_selector("#call")
        page.evaluate("now += 400")
    assert moves(server)[-1] == "1 win"


def test_enter_ticks_a_box_and_an_empty_call_that_would_be_fined_asks(server, visit):
    page = seated_at(server, visit, play(about_to_call(preset="u_4_11"), "1 win"), seat=1)
    box = page.get_by_label("chì", exact=True)
    box.press("Enter")
    expect(box).to_be_checked()
    box.press("Space")
    page.get_by_role("button", name="Xướng").click()
    expect(page.get_by_role("dialog")).to_contain_text("below the minimum of 4")
    assert moves(server)[-1] == "1 win"


def test_a_second_tap_neither_deals_nor_undoes_leaving(server, visit):
    name, *_ = server.start().host(name="An")
    guest, leaver = visit("portrait", name), visit("portrait", name)
    stop_time(guest)
    guest.get_by_role("button", name="Take a seat").tap()
    guest.wait_for_selector("[data-do=ready]")
    assert sent_by(guest, guest.locator("[data-do=ready]").tap) == []

    leaver.get_by_role("button", name="Take a seat").tap()
    leaver.get_by_role("button", name="Deal").tap()
    leaver.get_by_label("Players and settings").tap()
    stop_time(leaver)
    leaver.get_by_role("button", name="Leave after this round").tap()
    assert sent_by(leaver, leaver.get_by_role("button", name="Stay").tap) == []


@pytest.mark.parametrize(
    ("table", "kind", "words", "made"),
    [
        (play(rigged(cf, "", "", preset="dan_gian"), "0 discard c"), "win", "ù láo", "1 win"),
        (about_to_call(minimum=20), "win", "below the minimum of 20", "1 win"),
        (about_to_call(), "skip", "bỏ ù", "1 skip"),
    ],
    ids=["false", "fined", "skipped"],
)
def test_a_costly_move_asks_first(server, visit, table, kind, words, made):
    page = seated_at(server, visit, table, "portrait", seat=1)
    before = moves(server)
    for answer in "Go back", "Yes":
        page.locator(f"[data-kind={kind}]").tap(force=True)
        expect(page.get_by_role("dialog")).to_contain_text(words)
        assert moves(server) == before
        page.get_by_role("button", name=answer).tap()
    expect(page.locator(ASKED).filter(has_text="win!")).to_have_count(0)
    page.reload()
    page.wait_for_selector(".board")
    assert moves(server)[len(before)] == made


def test_a_tap_on_the_dim_win_during_a_hold_is_not_sent(server, visit):
    table = play(cf.Table(cf.Rules("dan_gian"), seed=1), f"0 {cf.Table(seed=1).default_move(0)}")
    tokens = server.plant("m", table, hold=3600)
    server.start()
    page = visit("portrait", "m", tokens[2])
    page.wait_for_selector(".action")
    assert sent_by(page, lambda: page.locator("[data-kind=win]").tap(force=True)) == []
    expect(page.get_by_role("dialog")).to_contain_text("You have no win")


def test_ticks_outlast_a_restart_and_a_reload_and_the_lost_connection_shows(server, visit):
    page = seated_at(server, visit, play(about_to_call(blind_call=True), "1 win"), seat=1)
    for name in "chì", "tôm":
        page.get_by_label(name, exact=True).check()
    page.get_by_label("How many tôm").select_option("3")
    expect(page.locator("#call")).to_contain_text(cf.display.explain("chi"))
    server.kill()
    expect(page.locator("#offline p")).to_be_in_viewport()
    server.restart()
    expect(page.locator("#offline p")).to_have_count(0)
    page.reload()
    page.get_by_role("button", name="Xướng").click()
    expect(page.locator(RESULT)).to_contain_text("The call has tôm, which the hand does not hold.")
    assert moves(server)[-1] == "1 call chi tom tom tom"


def test_the_first_page_keeps_its_choices(server, visit):
    server.start()
    page = visit()
    page.select_option("[name=preset]", "online")
    page.get_by_label("2", exact=True).check()
    page.get_by_label("Allow hints").uncheck()
    page.get_by_role("button", name="Play with friends").click()
    page.wait_for_selector(".invitation")
    page.go_back()
    expect(page.locator("[name=preset]")).to_have_value("online")
    expect(page.get_by_label("2", exact=True)).to_be_checked()
    expect(page.get_by_label("Allow hints")).not_to_be_checked()


def test_a_lost_reply_leaves_one_seat_whose_name_is_its_own_and_can_change(server, visit):
    name, host, _ = server.start().host(name="Bình")
    page = visit("desktop", name)
    page.add_init_script(KEEP_SOCKET)
    page.reload()
    for taken in "bi\u0300nh", "Bot 1":
        page.get_by_label("Your name").fill(taken)
        page.get_by_role("button", name="Take a seat").click()
        expect(page.get_by_role("alert")).to_have_text("Another player has that name.")

    page.get_by_label("Your name").fill("Chi")
    page.evaluate("socket.onmessage = () => socket.close(); 0")
    page.get_by_role("button", name="Take a seat").click()
    expect(page.locator(".roster")).to_contain_text("Chi (you)")
    page.get_by_label("Your name").fill("Cúc")
    page.get_by_role("button", name="Change name").click()
    state = host.until(lambda state: "Cúc" in [each["name"] for each in state["players"]])
    assert [each["name"] for each in state["players"] if each["name"]] == ["Bình", "Cúc"]


def test_two_tabs_take_one_seat(server, browser):
    name, host, _ = server.start().host(name="An")
    with browser.new_context(locale="en") as context:
        tabs = [context.new_page(), context.new_page()]
        for tab in tabs:
            tab.goto(f"{server.page}#{name}")
            tab.wait_for_selector(".roster")
        for tab in tabs:
            tab.get_by_role("button", name="Take a seat").click()
            expect(tab.locator(".roster")).to_contain_text("You")
        host.ask(type="ready")
        assert sorted(server.stored_match(name).players)[-2:] == ["p1", "p2"]


def test_bao_is_explained_for_as_long_as_it_lasts(server, visit):
    table = rigged(cf, "", "2v 2v", "", cai="2v", preset="dan_gian")
    play(table, "2 report trai_vi, 0 discard 2v, 1 eat 2v, 1 discard 2v")
    page = seated_at(server, visit, table, "portrait", seat=2)
    expect(page.locator(".seat[data-out] .name")).to_have_text("Bình")
    page.locator(".notes").tap()
    expect(page.get_by_role("dialog")).to_contain_text("out of the round, and pays for the table")
    expect(page.get_by_role("dialog")).to_contain_text("You made a fault")


def test_the_payments_add_up_with_the_pot_and_list_a_newcomer(server, visit):
    table = play(about_to_call(pot=True), "1 win, 1 call chi bach_thu")
    [token] = server.plant_match("m", match_of(table, ["b1", "p1"]), ["An"])
    server.start().sit("m", "Lan")
    page = visit("portrait", "m", token, **SMALL)
    rows = page.locator(".payments tbody tr")
    expect(rows.last).to_contain_text("Lan")
    expect(rows.last).to_be_in_viewport(ratio=1)
    figures = [
        [int(cell.replace("−", "-")) for cell in row.locator("td").all_inner_texts()]
        for row in rows.all()
    ]
    assert figures[:2] == [[0, -10, -1, -11], [0, 10, 1, 11]]


def test_the_review_marks_a_declined_win_and_fits_a_long_name(server, visit):
    table = play(rigged(cf, "", NARROW, stock="2v"), "0 discard c, 1 draw, 1 skip")
    while table.to_act is not None:
        table.play(table.to_act, table.default_move(table.to_act))
    tokens = server.plant_match("m", match_of(table, ["p1", "p2"]), ["W" * 24, "An"])
    server.start()
    page = visit("portrait", "m", tokens[1], **SMALL)
    page.get_by_role("button", name="Step through").tap()
    expect(page.get_by_label("Whose hand")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Your mistakes").tap()
    expect(page.locator(".notes")).to_contain_text("You chose to skip. It was better to win")
    expect(page.get_by_role("status")).to_contain_text("You let a win go by")


def test_back_closes_one_thing_at_a_time(server, visit):
    server.start()
    page = visit("portrait")
    page.get_by_role("button", name="Play against bots").tap()
    name = match_id(page)
    page.wait_for_selector(ASKED)
    page.get_by_role("button", name="Hint").tap()
    page.wait_for_selector(".hints")
    page.get_by_label("How to play").tap()
    for shut, left in ("dialog[open]", ".hints"), (".hints", ".board"), (".board", ".home"):
        assert match_id(page) == name
        page.go_back()
        expect(page.locator(shut)).to_have_count(0)
        expect(page.locator(left)).to_be_visible()


def test_a_sheet_can_be_put_aside_and_brought_back(server, visit):
    page = seated_at(server, visit, play(about_to_call(), "1 win"), "portrait", seat=1)
    page.get_by_label("chì", exact=True).check()
    page.go_back()
    page.get_by_role("button", name="Back to the call").tap()
    expect(page.get_by_label("chì", exact=True)).to_be_checked()


def test_help_shows_the_clock_or_stops_it_for_one_alone(server, visit):
    table = cf.Table(cf.Rules(seats=2), seed=1)
    [token] = server.plant_match("alone", match_of(table, ["p1", "b1"]), ["An"])
    tokens = server.plant("m", table)
    server.start().enter("m", tokens[1])
    for match, own, clocks in ("m", tokens[0], 1), ("alone", token, 0):
        page = visit("portrait", match, own)
        page.wait_for_selector(ASKED)
        page.get_by_label("How to play").tap()
        expect(page.locator("dialog [role=timer]")).to_have_count(clocks)
        server.enter(match, own).socket.close()
        expect(page.locator("dialog [role=timer]")).to_have_count(clocks)
        for key in "ga", "pot", "cai", "thong", "bao", "suit_w", "bach_dinh":
            expect(page.get_by_role("dialog")).to_contain_text(cf.display.explain(key))
        page.get_by_label("Close").tap()
        expect(page.locator(".dock [role=timer]")).to_have_count(1)


def test_hints_and_three_eats_fit_a_small_phone(server, visit):
    hand = "2v 2w 2s 3w 3w 3s 3s 4v 4v 4w 4w 4s 4s 5v 5v 5w 6w 7s 8s"
    table = rigged(cf, "", hand, "", "", cai="2v", faults="penalize")
    page = seated_at(server, visit, play(table, "0 discard 2v"), "portrait", seat=1, **SMALL)
    expect(page.locator("[data-kind=eat]")).to_have_count(3)
    assert page.locator(".action").evaluate_all(
        "all => all.every(a => a.scrollWidth <= a.clientWidth)"
    )
    page.get_by_role("button", name="Hint").tap()
    hints, own = (page.locator(each).bounding_box() for each in (".hints", "[data-place=near]"))
    assert hints["y"] + hints["height"] <= own["y"]
    page.locator(".hints").get_by_label("Close").tap()
    expect(page.locator(".hints")).to_have_count(0)
