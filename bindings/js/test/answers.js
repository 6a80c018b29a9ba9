// What the package answers to each kind of conformance case, in the form of its `expect`. This runs
// in Node and in browsers.

function scoreOf(cf, { hand, card, source, thong, dia_u, pha_thien, rules }) {
  return cf.score(hand, card, { source, thong, diaU: dia_u, phaThien: pha_thien, rules });
}

/** A result has more keys than a case states. */
const stated = (expect, found) =>
  Object.fromEntries(Object.keys(expect).map((key) => [key, found[key]]));

export const answers = {
  shapes(cf, line) {
    const hand = new cf.Hand(line.hand);
    const { chan, ca, baDau, que } = hand.decompose();
    const joined = (groups) => groups.map((cards) => cards.join(" "));
    const last = hand.size === 20 ? { win: hand.isWin() } : { waits: hand.waits() };
    return { chan, ca: joined(ca), ba_dau: joined(baDau), que, distance: hand.distance(), ...last };
  },

  scores(cf, line) {
    const score = scoreOf(cf, line);
    return score === null ? { win: false } : { win: true, ...score };
  },

  calls(cf, line) {
    const score = scoreOf(cf, line);
    return { cuoc: score.cuoc, ...score.audit(line.call) };
  },

  rounds(cf, { expect, ...record }) {
    const table = cf.Table.fromRecord({ ...record, moves: [] });
    const legal = record.moves.map((line) => {
      const [, seat, move] = /^(\d) (.*)/.exec(line);
      const moves = table.legalMoves(Number(seat)).map((each) => each.replace(/^call .*/, "call"));
      if (move.startsWith("report ")) table.report(Number(seat), move.slice("report ".length));
      else table.play(Number(seat), move);
      return moves.join(",");
    });
    return stated(expect, { ...table.result, legal });
  },

  pots: (cf, { expect, ...record }) => stated(expect, cf.Table.fromRecord(record).result),
};
