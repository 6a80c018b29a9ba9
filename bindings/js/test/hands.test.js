import assert from "node:assert/strict";
import { test } from "node:test";
import { cases, cf, python, refused, WAITING } from "./support.js";

test("a hand gives its cards, and is rebuilt from them", () => {
  const hand = new cf.Hand("22336v 33456s 45779w [八文 八索] [ngũ vạn, ngũ vạn]");
  assert.equal(JSON.stringify({ hand }), `{"hand":"${WAITING}"}`);
  assert.deepEqual([hand.size, hand.cards.length, hand.melds.join(";")], [19, 15, "5v,5v;8w,8s"]);
  assert.deepEqual(hand.improving(), ["9w"]);
  assert.match(hand.format("vi"), /^nhị vạn, nhị vạn/);
  const rebuilt = cf.Hand.fromCounts(Uint8Array.from(hand.counts), [
    0,
    ...hand.meldCodes.reverse(),
  ]);
  assert.deepEqual([`${rebuilt}`, rebuilt.meldCodes], [WAITING, hand.meldCodes]);
  assert.deepEqual(cf.parseCards("chi chi, bát sách"), ["c", "8s"]);
  assert.equal(cf.formatCards([24, "bát sách"], "zh"), "支支 八索");
});

test("part of a hand is arranged", () => {
  assert.deepEqual(cf.arrange("2222v 3v 3s 9v 9w 9s c [4444w] [5v 5w]"), {
    chan: ["2v", "2v"],
    ca: [["3v", "3s"]],
    baDau: [["9v", "9w", "9s"]],
    que: ["c"],
    melds: [
      ["5v", "5w"],
      ["4w", "4w", "4w", "4w"],
    ],
    size: 16,
  });
  assert.equal(cf.arrange("").size, 0);
  refused("too_many_copies", () => cf.arrange("222v [2v 2v]"));
  refused("wrong_size", () => cf.arrange(`${WAITING} c c`));
});

test("the lists of a view make a hand, and are arranged", () => {
  const tables = cases("rounds").slice(0, 20).map(cf.Table.fromRecord);
  assert.ok(tables.some((table) => table.view(0).mats[0].length > 0));
  for (const table of tables) {
    const [{ hand, mats }, text] = [table.view(0), `${table.hand(0)}`];
    assert.equal(`${new cf.Hand(hand, mats[0])}`, text);
    assert.deepEqual(cf.arrange(hand, mats[0]), cf.arrange(text));
  }
  assert.deepEqual(cf.arrange(Uint8Array.of(0, 0, 24)), cf.arrange("2v 2v c"));
  refused("bad_meld", () => cf.arrange([], [["2v", "3v"]]));
});

test("discards are ranked as in Python", () => {
  const { cards } = cf.batch.deal(100, { seed: 1 });
  const full = `${WAITING} 2s`;
  const given = [
    [full, "9w 9w [4s 4s]", null],
    [full, ["cửu văn", 22], null],
    [full, Array(25).fill(1).with(2, 3), null],
    ["2233v 2233w 2s 3s [4v 4w] [5v 5w] [6v 6w] [7v 7w] [8v 8w]", null, null],
    ...[true, false].map((wide_chi) => ["2233445566778899v 22w c 9s", null, { wide_chi }]),
    ...Array.from({ length: 100 }, (_, row) => [
      cf.formatCards(cards.subarray(20 * row, 20 * row + 20)),
    ]),
  ];
  const expected = python(
    `def rank(hand, seen=None, rules=None):
    return cf.Hand(hand).discards(seen, cf.Rules.from_dict(rules or {}))
answer = [
    [d._asdict() | {"card": str(d.card), "improving": list(map(str, d.improving))} for d in ranked]
    for ranked in (rank(*each) for each in given)
]`,
    given,
  );
  const found = given.map(([hand, seen, rules]) => new cf.Hand(hand).discards({ seen, rules }));
  assert.deepEqual(found, expected);
  refused("too_many_copies", () => new cf.Hand(full).discards({ seen: "222v" }));
  refused("wrong_size", () => new cf.Hand(WAITING).discards());
});

test("a score judges calls", () => {
  const score = cf.score(new cf.Hand(WAITING), "cửu văn", { source: "own_draw" });
  assert.deepEqual(
    [`${score}`, score.format("short")],
    ["chì, bạch thủ, 2 tôm", "chi bach_thu tom tom"],
  );
  assert.deepEqual([score.allows("chì, tôm"), score.allows("chì, lèo")], [true, false]);
  assert.equal(score.judge("chì, tôm").total, 5);
  assert.equal(cf.scoreCall("chíu ù, bạch thủ, 2 tôm, lèo").total, 9);
  refused("invalid_call", () => cf.scoreCall("nhà lầu"));
});

test("a house's own pictures keep their keys", () => {
  const picture = (name) => ({ name, wins_on: "9w", laid: ["5v"], points: [20, 17] });
  const pictures = { zz: picture("chùa đổ"), constructor: picture("sông núi") };
  const score = cf.score(WAITING, 22, { source: "own_draw", rules: { pictures } });
  assert.deepEqual({ ...score.cuoc }, { tom: 2, constructor: 1, zz: 1 });
  assert.equal(score.format(), "2 tôm, sông núi, chùa đổ");
});

test("rules are a name, fields or a Rules, and fields are read as they stand now", () => {
  const total = (rules) => cf.score(WAITING, "9w", { source: "own_draw", rules }).total;
  const fields = { preset: "standard" };
  assert.deepEqual([undefined, "standard", fields, new cf.Rules()].map(total), [12, 12, 12, 12]);
  fields.ga_points = 0;
  assert.equal(total(fields), 7);
  for (const preset of cf.Rules.presets) {
    const rules = new cf.Rules(preset);
    assert.deepEqual(new cf.Rules(rules.toJSON()).toJSON(), rules.toJSON());
    assert.equal(total(rules), total(preset));
  }
  assert.equal(new cf.Rules("online").callableCuoc()[14].name, "tôm");
});

test("a batch of several chunks answers each row, and names the first bad one", () => {
  const hands = cf.batch.deal(10_007, { seed: 1 });
  const distances = cf.batch.distance(hands);
  const thong = Uint8Array.from(distances, (_, row) => row % 3 === 0);
  const { total, cuoc } = cf.batch.score(hands, null, { source: "dealt", thong });
  assert.equal(cuoc, null);
  for (let row = 0; row < distances.length; row++) {
    const hand = new cf.Hand(cf.formatCards(hands.cards.subarray(row * 20, row * 20 + 20)));
    const score = cf.score(hand, null, { source: "dealt", thong: row % 3 === 0 });
    assert.deepEqual([distances[row], total[row]], [hand.distance(), score?.total ?? 0]);
  }
  assert.ok(total.some(Boolean));
  hands.cards[9000 * 20] = hands.cards[5000 * 20] = 25;
  refused("bad_card", () => cf.batch.isWin(hands), { row: 5000, message: /^row 5000: 25 is no/ });
  assert.equal(cf.STATUSES[cf.batch.validate(hands)[9000]], "bad_card");
  assert.equal(cf.STATUSES[cf.batch.validate(hands, 19)[0]], "wrong_size");
  assert.deepEqual(cf.batch.isWin(cf.batch.deal(0)), new Uint8Array());
});

test("the kernel judges any bytes as one hand is judged", () => {
  let state = 1;
  const below = (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
  const codes = [1, 32, 33, 56, 57, 64, 65, 66, 70, 75, 80, 85, 88, 96, 97, 128, 255];
  const seen = new Set();
  for (let turn = 0; turn < 5000; turn++) {
    const melds = new Uint8Array(10);
    for (let left = below(4) ** 2; left > 0; left--) melds[below(10)] = codes[below(codes.length)];
    const laid = melds.reduce((sum, code) => sum + (code >= 96 ? 4 : code ? 2 : 0), 0);
    const cards = new Uint8Array(25);
    for (let left = 18 + below(4) - laid; left > 0; left--) cards[below(25)]++;
    if (below(10) === 0) cards[below(25)] = [5, 8, 16, 128, 255][below(5)];
    const [one, batch] = [
      () => cf.Hand.fromCounts(cards, melds).distance() ?? cf.batch.NO_DISTANCE,
      () => cf.batch.distance({ cards, columns: 25, melds })[0],
    ].map((judge) => {
      try {
        return judge();
      } catch (error) {
        return error.code;
      }
    });
    assert.equal(batch, one, `${cards} and ${melds}`);
    seen.add(one);
  }
  for (const each of [2, 3, "too_many_copies", "wrong_size", "bad_meld"]) assert.ok(seen.has(each));
});
