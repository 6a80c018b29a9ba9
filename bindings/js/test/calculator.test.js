// The page of examples/calculator, used as a person would use it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { browse } from "./browser.js";
import { cases, inCheckout, WAITING } from "./support.js";

const { browser, origin } = await browse(inCheckout("build/calculator"));

/** Each tap comes a while after the last, unless the page is `hasty`: then it comes 0.6 s after. */
const UNHURRIED = `let now = 0;
  performance.now = () => now;
  addEventListener("pointerdown", () => { now += window.hasty ? 600 : 3000; }, true);
  addEventListener("keydown", () => { now += window.hasty ? 600 : 3000; }, true);`;

async function doubleTap(page, control) {
  await control.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await control.boundingBox();
  for (const hasty of [false, true]) {
    await page.evaluate(`window.hasty = ${hasty}`);
    await page.touchscreen.tap(x + width / 2, y + height / 2);
  }
  await page.evaluate("window.hasty = false");
}

/** Runs `use` on a new page, which must then have logged nothing and asked no other site. */
function onPage(name, options, use) {
  test(name, async () => {
    const page = await browser.newPage({ locale: "en", ...options });
    const trouble = [];
    page.on("pageerror", (error) => trouble.push(error));
    page.on("console", (message) => trouble.push(message.text()));
    page.on(
      "request",
      (request) => request.url().startsWith(origin) || trouble.push(request.url()),
    );
    await page.addInitScript(UNHURRIED);
    await page.goto(origin);
    const click = (role, label) => page.getByRole(role, { name: label, exact: true }).click();
    await use({
      page,
      click,
      field: page.getByRole("textbox"),
      key: (card) => page.locator(`#keys [data-card="${card}"]`),
      text: (selector) => page.locator(selector).innerText(),
    });
    assert.deepEqual(trouble, []);
    await page.close();
  });
}

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };

onPage("a hand is tapped in, up to its score", PHONE, async ({ page, click, field, key, text }) => {
  const tap = async (cards) => {
    for (const card of cards.split(" ")) await key(card).tap();
  };
  await tap("9w 3v 2v 3s 2v");
  assert.deepEqual(await page.locator(".group").allInnerTexts(), ["chắn", "cạ", "què"]);
  await tap("3v 3s 4w 4s 5w 5s 6v 6s 7w 7w");
  await page.getByText("Mat", { exact: true }).tap();
  await tap("5v");
  assert.deepEqual([await key("5s").isEnabled(), await key("6s").isEnabled()], [true, false]);
  await tap("5v 8s 8w");
  assert.equal(await field.inputValue(), WAITING);
  assert.match(await text(".wait"), /cửu văn\s+chì, bạch thủ, 2 tôm\s+12 points/);
  await page.locator(".wait").tap();
  assert.equal(await text("#headline"), "Ù! 12 points");
  await click("button", "Remove ngũ vạn, ngũ vạn");
  assert.equal(await text("#headline"), "18 cards");
  await click("button", "Undo");
  assert.equal(await text("#headline"), "Ù! 12 points");

  await click("button", "Clear");
  await page.getByText("Chíu", { exact: true }).tap();
  await tap("c");
  assert.deepEqual([await field.inputValue(), await key("c").isEnabled()], ["[c c c c]", false]);
});

onPage("a link to a conformance case shows its score", {}, async ({ page, text }) => {
  const plain = cases("scores").filter(({ rules }) => Object.keys(rules).length === 1);
  for (const line of plain.filter(({ expect }) => expect.win).filter((_, i) => i % 20 === 0)) {
    const { hand, card = "", source, rules, thong, dia_u: diaU, pha_thien: phaThien } = line;
    const flags = Object.entries({ thong, diaU, phaThien }).filter(([, isSet]) => isSet);
    const isWaiting = hand.split(" ").length === 19;
    const fields = {
      hand: isWaiting ? `${hand} ${card}` : hand,
      card,
      source,
      rules: rules.preset,
    };
    await page.goto(`${origin}/#${new URLSearchParams([...Object.entries(fields), ...flags])}`);
    await page.waitForURL(/lang=en/);
    const isFined = rules.preset === "u_4_11" && line.expect.total < 4;
    const headline = isFined ? "This win is fined" : `Ù! ${line.expect.total} points`;
    assert.equal(await text("#headline"), headline, hand);
  }
});

onPage(
  "the choices change the score, and outlast a reload",
  {},
  async ({ page, click, field, text }) => {
    await field.fill(`${WAITING} cửu văn`);
    await page.getByLabel("The winning card is").selectOption("a discard");
    assert.match(await text("#verdict"), /^No win\s+.* wins only by chíu ù/);
    await page.getByLabel("The winning card is").selectOption("another's draw");
    await page.getByLabel("Thông").check();
    assert.equal(await text(".call"), "thông, bạch thủ, 2 tôm");
    await page.locator("#verdict").getByRole("button", { name: "tứ văn" }).click();
    await click("button", "Tiếng Việt");
    await page.reload();
    assert.deepEqual([await text("#headline"), await text(".call")], ["Ù! 6 điểm", "thông, 2 tôm"]);
    assert.equal(await page.locator("html").getAttribute("lang"), "vi");
  },
);

onPage("bad text is explained, as text", { locale: "vi" }, async ({ page, click, field, text }) => {
  await field.fill("2v 2v");
  await field.fill("2v 2v <img src=x>");
  assert.match(await text("#problem"), /'<'.* ở vị trí 6/);
  assert.deepEqual([await page.locator("img").count(), await text("#headline")], [0, "2 quân"]);
  await click("button", "English");
  await field.fill("nhị vạn, tứ sachh");
  assert.match(await text("#problem"), /did you mean 'sách'/);
  await click("button", "Deal");
  assert.equal(await text("#problem"), "");
  assert.equal(await page.locator("#hand button").count(), 19);
});

onPage("a keyboard and a screen reader can work it", {}, async ({ page, field, text }) => {
  const press = async (keys) => {
    for (const each of keys.split(" ")) await page.keyboard.press(each);
  };
  await field.focus();
  await press("Tab Tab Tab Tab Tab Tab Enter Enter ArrowDown Space ArrowRight Enter End Enter");
  assert.equal(await field.inputValue(), "2v 2v 2w 3w c");
  assert.equal(await text("#spoken"), "5 cards.");
  await press("Shift+Tab Shift+Tab Shift+Tab Shift+Tab End Enter Enter");
  assert.equal(await field.inputValue(), "2v 2v 2w");
  assert.match(
    await page.locator("#hand").ariaSnapshot(),
    /group "chắn":\s+- button "Remove nhị vạn"/,
  );

  await field.fill(`${WAITING} 9w`);
  assert.equal(await text("#spoken"), "Ù! 12 points. chì, bạch thủ, 2 tôm");
  const unnamed = /- (button|textbox|combobox|checkbox|radio|toolbar|group|img)(?! ")/;
  assert.doesNotMatch(await page.locator("body").ariaSnapshot(), unnamed);
});

onPage("it fits a phone held either way, and a desktop", {}, async ({ page, click, key }) => {
  await click("button", "Example");
  for (const [width, height] of [
    [320, 568],
    [390, 664],
    [844, 390],
    [1280, 720],
  ]) {
    await page.setViewportSize({ width, height });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    for (const each of [key("c"), page.locator("#headline")]) {
      const box = await each.boundingBox();
      assert.ok(box.width >= 24 && box.y + box.height <= height, `at ${width} by ${height}`);
    }
  }
  const drawn = await page
    .locator("#keys use")
    .evaluateAll((all) => all.map((use) => use.getBBox().width));
  assert.equal(drawn.filter(Boolean).length, 25);
});

onPage("a second tap does no other thing", PHONE, async ({ page, click, field, key, text }) => {
  await click("button", "Example");
  await doubleTap(page, page.locator(".wait"));
  assert.equal(await text("#headline"), "Ù! 12 points");
  await doubleTap(page, page.locator('#hand [data-card="2v"]').first());
  assert.equal(await page.locator("#hand button").count(), 15);

  const before = await key("2v").boundingBox();
  await doubleTap(page, key("2v"));
  assert.deepEqual(await key("2v").boundingBox(), before);
  assert.equal(await page.locator("#hand button").count(), 16);
  assert.match(await text("#hint"), /^No more fit/);

  await click("button", "Clear");
  for (let i = 0; i < 3; i++) await doubleTap(page, key("3s"));
  assert.equal(await field.inputValue(), "3s 3s 3s 3s");
  assert.match(await text("#hint"), /tam sách/);
});

onPage("refused text is never lost", PHONE, async ({ page, click, field, key, text }) => {
  const typed = `${WAITING} chin van`;
  await key("2v").tap();
  await field.fill(typed);
  for (const act of [
    () => key("3v").tap({ force: true }),
    () => page.locator("#hand button").tap(),
    () => page.locator("#undo").tap({ force: true }),
    () => page.reload(),
    () => click("button", "Deal").then(() => click("button", "Undo")),
  ]) {
    await act();
    assert.deepEqual([await field.inputValue(), await text("#headline")], [typed, "1 card"]);
  }
});

onPage("the winning card stays, or its loss is told", {}, async ({ page, click, field, text }) => {
  const winning = () => page.locator("#verdict [aria-pressed=true]").getAttribute("aria-label");
  await field.fill(`9w ${WAITING.replace("2v 2v", "")} 2v 2v`);
  await click("button", "Remove ngũ vạn, ngũ vạn");
  await page.getByText("Mat", { exact: true }).click();
  for (let i = 0; i < 2; i++) await page.locator('#keys [data-card="5v"]').click();
  assert.equal(await winning(), "nhị vạn");
  await page.locator("#verdict").getByRole("button", { name: "tứ văn" }).click();
  await field.fill(`${WAITING} 9w`);
  assert.equal(await winning(), "tứ văn");
  await field.fill(`${WAITING.replace("4w", "4v")} 9w`);
  assert.match(await text("#verdict"), /You chose tứ văn, which is no longer in the hand/);
});

onPage("house rules are explained, and flags can be off", {}, async ({ page, text }) => {
  const open = async (fields) => {
    await page.goto(`${origin}/#${new URLSearchParams(fields)}`);
    await page.waitForURL(/lang=en/);
    return text("#verdict");
  };
  const wide = "2v 2v 2w 2w 3w 3w 4v 4v 4w 4w 5v 5v 6v 6w 7v 7s 8w 8s c";
  assert.match(await open({ hand: wide, rules: "san_dinh" }), /^No card wins\s+.*wide_chi/);
  const small = { hand: wide, rules: "u_4_11", source: "other_draw", thong: "0" };
  assert.match(await open(small), /below the minimum of 4.*\s+fined$/);
  assert.match(await open({ ...small, hand: `${wide} c` }), /^This win is fined\s+xuông/);
  assert.equal(await page.getByLabel("Thông").isChecked(), false);
});

test("a failed load is told in words", async () => {
  const page = await browser.newPage();
  await page.route("**/*.wasm", (route) => route.abort());
  await page.goto(origin);
  assert.match(await page.getByRole("alert").innerText(), /did not load/);
  await page.close();
});
