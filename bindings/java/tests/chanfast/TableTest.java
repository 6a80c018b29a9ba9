package chanfast;

import static chanfast.Support.GREEDY;
import static chanfast.Support.deckOf;
import static chanfast.Support.object;
import static chanfast.Support.playOut;
import static chanfast.Support.refused;
import static chanfast.Support.seeded;
import static chanfast.Support.tree;
import static java.util.stream.Collectors.toList;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Tables, matches, bots and advice. */
class TableTest {
    private static final Rules ONLINE = Rules.preset("online");

    @Test
    void anUnseededDealIsNeverTheSame() {
        assertNotEquals(new Table(ONLINE).recordJson(), new Table(ONLINE).recordJson());
        assertNotEquals(new Match(ONLINE).recordJson(), new Match(ONLINE).recordJson());
    }

    @Test
    void aViewOffersNoMoveUntilItsHoldIsOver() {
        Table table = seeded(Rules.STANDARD.with("seats", 3), 33);
        table.play(0, "discard 6s");
        assertEquals(0, object(table.viewJson(1, 0)).getAsJsonArray("legal").size());
        assertEquals(2, object(table.viewJson(1, 1)).getAsJsonArray("legal").size());
        assertEquals(table.viewJson(1, 0), table.view(1, 0).toJson());
        refused(ErrorCode.BAD_ARGUMENT, () -> table.viewJson(1, -1));
    }

    @Test
    void aViewsControlFieldsAreThoseOfItsJson() {
        Set<String> met = new TreeSet<>();
        for (int seed = 0; seed < 10; seed++) {
            Table table = seeded(ONLINE, seed);
            for (boolean over = false; !over;) {
                for (int seat = Table.SPECTATOR; seat < 4; seat++) {
                    View view = table.view(seat);
                    assertReads(object(table.viewJson(seat)), view);
                    met.add(view.claim() ? "claim" : Json.keyOf(view.phase()));
                }
                over = table.toAct().isEmpty();
                table.toAct().ifPresent(seat -> table.play(seat, GREEDY.move(table, seat)));
            }
        }
        assertEquals(Set.of("call", "claim", "discard", "open", "over"), met);
    }

    private static void assertReads(JsonObject json, View view) {
        Map<String, Object> fields = Map.of("seat", orNull(view.seat()),
            "prompt", orNull(view.prompt()), "turn", orNull(view.turn()), "claim", view.claim(),
            "holds", view.holds(), "phase", Json.keyOf(view.phase()),
            "legal", view.legal().stream().map(Move::toString).collect(toList()));
        fields.forEach((key, value) -> assertEquals(json.get(key), tree(value), key));
    }

    private static Object orNull(OptionalInt number) {
        return number.isPresent() ? number.getAsInt() : JsonNull.INSTANCE;
    }

    @Test
    void aRefusedMoveChangesNothing() {
        Table table = seeded(Rules.STANDARD.with("seats", 3), 33);
        table.play(0, Move.discard(Card.S6));
        String before = table.recordJson();
        refused(ErrorCode.ILLEGAL_MOVE, () -> table.play(1, Move.PASS));
        refused(ErrorCode.OUT_OF_TURN, () -> table.play(2, "draw"));
        refused(ErrorCode.BAD_ARGUMENT, () -> table.play(3, "draw"));
        for (long prompt : new long[] {-1, 0, table.prompt(1) + (1L << 32)}) {
            refused(ErrorCode.STALE_PROMPT, () -> table.play(1, "draw", prompt));
            refused(ErrorCode.STALE_PROMPT, () -> table.play(1, Move.DRAW, prompt));
        }
        assertEquals(before, table.recordJson());
        assertEquals(Optional.empty(), table.result());
        assertEquals("null", table.resultJson());
    }

    @Test
    void aFaultIsNamed() {
        Table table = seeded(Rules.STANDARD, 1);
        while (true) {
            int seat = table.toAct().orElseThrow();
            for (Card card : table.hand(seat).concealed()) {
                try (Table copy = table.copy()) {
                    copy.play(seat, Move.eat(card));
                } catch (ChanException refusal) {
                    assertEquals(refusal.code() == ErrorCode.FAULT, refusal.fault().isPresent());
                    if (refusal.fault().isPresent()) {
                        String name = refusal.fault().get().vietnamese();
                        assertTrue(refusal.getMessage().contains(name));
                        return;
                    }
                }
            }
            table.play(seat, GREEDY.move(table, seat));
        }
    }

    @Test
    void aDeckMustBeWhole() {
        List<Card> deck = deckOf(new Table(ONLINE));
        refused(ErrorCode.WRONG_SIZE, () -> Table.builder(ONLINE).deck(deck.subList(0, 99)));
        refused(ErrorCode.CONTRADICTION, Table.builder(ONLINE).deck(deck).seed(1)::build);
        Match match = Match.builder(ONLINE).deck(deck).build();
        assertEquals(deck, deckOf(match.table()));
        playOut(match.table());
        refused(ErrorCode.WRONG_SIZE, () -> match.nextRound(List.of()));
        match.nextRound(deck);
        assertEquals(deck, deckOf(match.table()));
        playOut(match.table());
        match.nextRound(Rules.STANDARD, deck);
        assertEquals(deck, deckOf(match.table()));
        assertEquals(Rules.STANDARD, match.table().rules());
    }

    @Test
    void viewsAndEventsAreEachSeatsOwn() {
        Table table = seeded(ONLINE, 1);
        table.play(0, table.defaultMove(0));
        JsonObject view = object(table.viewJson(1));
        assertEquals(tree(table.hand(1).concealed().stream().map(Card::toString).collect(toList())),
            view.get("hand"));
        assertEquals(table.prompt(1), view.get("prompt").getAsInt());
        assertEquals(1, table.holds());
        assertTrue(object(table.viewJson(Table.SPECTATOR)).get("hand").isJsonNull());
        playOut(table);
        assertEquals(3, JsonParser.parseString(table.eventsJson(2, 3)).getAsJsonArray().get(0)
            .getAsJsonObject().get("number").getAsInt());
    }

    @Test
    void aResultCanBeScoredAgain() {
        Table table = seeded(ONLINE, 1);
        playOut(table);
        Result result = table.result().orElseThrow();
        Score score = result.hand().orElseThrow().score(result.occasion().orElseThrow(), ONLINE)
            .orElseThrow();
        assertEquals(List.of(score.cuoc(), score.cuoc(), OptionalInt.of(score.total())),
            List.of(result.cuoc(), result.call(), result.callTotal()));
    }

    @Test
    void aRecordKeepsTheServersDataAndItsResult() {
        Table table = seeded(ONLINE, 1);
        playOut(table);
        String note = "🀄 \0 \"".repeat(5000);
        table.setData(tree(Map.of("note", note)).toString());
        JsonObject record = object(table.recordWithResultJson());
        assertEquals(note, record.get("note").getAsString());
        assertEquals(List.of(), Table.fromRecord(record.toString()).discrepancies());
        record.getAsJsonObject("result").addProperty("seat", 9);
        assertEquals(List.of("seat"), Table.fromRecord(record.toString()).discrepancies());
        refused(ErrorCode.MALFORMED, () -> Table.fromRecord("{"));
        refused(ErrorCode.NEWER_FORMAT, () -> Table.fromRecord("{\"format\": 2}"));
    }

    @Test
    void playersComeAndGoUnderAnyName() {
        List<String> names = List.of("bình 🀄", "a\"b\\", "[{:,}]");
        Match match = Match.builder(ONLINE).players(names).seed(1).build();
        assertEquals(List.of(names, 3L), List.of(match.players(), match.pot()));
        match.join("\\u0041");
        match.leave(names.get(0));
        refused(ErrorCode.MALFORMED, () -> match.join("a\0b"));
        refused(ErrorCode.ILLEGAL_MOVE, match::nextRound);
        Table first = match.table();
        playOut(first);
        assertEquals(tree(match.balances().values()), tree(match.totals()));
        List<String> next = match.nextPlayers();
        match.nextRound(Rules.STANDARD);
        assertEquals(List.of(next, 1L), List.of(match.players(), match.round()));
        assertTrue(next.contains("\\u0041") && !next.contains(names.get(0)));
        assertEquals(object(match.standingJson()).get("balances"), tree(match.balances()));
        assertEquals(4, match.balances().size());
        refused(ErrorCode.BAD_ARGUMENT, Match.builder(ONLINE).players(List.of())::build);
    }

    @Test
    void walletsThatFollowTheTransfersHoldWhatIsDue() {
        Match match = Match.builder(ONLINE).players(List.of("p0", "p1")).seed(1).build();
        BigDecimal stake = new BigDecimal("0.25");
        Map<String, BigDecimal> wallets = new HashMap<>();
        Consumer<Transfer> pay = each -> {
            BigDecimal amount = stake.multiply(BigDecimal.valueOf(each.points()));
            each.payer().ifPresent(name -> wallets.merge(name, amount.negate(), BigDecimal::add));
            each.payee().ifPresent(name -> wallets.merge(name, amount, BigDecimal::add));
        };
        for (int round = 0; round < 20; round++) {
            playOut(match.table());
            match.transfers().forEach(pay);
            assertEquals(match.table().result().orElseThrow().potTaken(), match.transfers().stream()
                .filter(each -> each.reason().equals("pot")).mapToLong(Transfer::points).sum());
            long price = match.buyIn("p" + round);
            match.replace("p" + round, "p" + (round + 2));
            assertEquals(price, match.buyIn());
            match.nextRound();
            assertEquals(-price - 1, match.totals().get(1));
        }
        Map<String, BigDecimal> due = match.due(stake);
        match.closeLedger();
        match.transfers().forEach(pay);
        assertEquals(List.of(due, 0L, true), List.of(wallets, match.pot(), match.isLedgerClosed()));
        assertEquals(List.of(20L, 0),
            List.of(match.transfers().get(0).round(), match.transfers().get(0).number()));
        refused(ErrorCode.BAD_ARGUMENT, () -> match.due(stake.negate()));
    }

    @Test
    void aCallThatTimesOutIsTheLeastOne() throws IOException {
        for (JsonObject each : Support.cases("timeouts")) {
            JsonObject expect = each.getAsJsonObject("expect");
            Table table = Table.fromRecord(each.toString());
            int seat = expect.get("seat").getAsInt();
            table.play(seat, table.defaultMove(seat));
            assertEquals(expect.get("call_total").getAsInt(),
                table.result().orElseThrow().callTotal().orElseThrow());
        }
    }

    @Test
    void aMatchAndItsTablesCloseApart() {
        Match match = new Match(ONLINE);
        try (Table table = match.table()) {
            playOut(table);
        }
        Table over = match.table();
        match.nextRound();
        Table current = match.table();
        match.close();
        assertTrue(over.result().isPresent());
        assertFalse(current.result().isPresent());
        playOut(current);
        assertTrue(current.result().isPresent());
    }

    @Test
    void everyBotPlaysARoundWithoutFault() {
        for (Bot.Kind kind : Bot.Kind.values()) {
            Bot bot = new Bot(kind, 1, 4);
            Table table = seeded(ONLINE.with("faults", "penalize"), 2);
            while (table.toAct().isPresent()) {
                int seat = table.toAct().getAsInt();
                table.play(seat, bot.move(table, seat));
            }
            assertEquals(List.of(), table.result().orElseThrow().faults());
        }
        refused(ErrorCode.BAD_ARGUMENT, () -> new Bot(Bot.Kind.SEARCH, 1, -1));
    }

    @Test
    void adviceHasWhatItsJsonHas() {
        Table table = seeded(Rules.STANDARD, 1);
        List<Advice> all = table.advise(0, 3, 200);
        assertEquals(table.legalMoves(0).size(), all.size());
        for (Advice advice : all) {
            assertTrue(table.legalMoves(0).contains(advice.move()));
            assertEquals(object(advice.toJson()), tree(Map.of("move", advice.move().toString(),
                "distance", advice.distance().getAsInt(),
                "improving", advice.improving().stream().map(Card::toString).collect(toList()),
                "live", advice.live(), "value", advice.value(), "low", advice.low(),
                "high", advice.high(), "win_chance", advice.winChance())));
        }
        refused(ErrorCode.OUT_OF_TURN, () -> table.advise(1));
    }

    @Test
    void aClientGetsTheSameAdviceFromItsEvents() {
        Table table = seeded(ONLINE, 1);
        int seat = 0;
        for (int moves = 0; moves < 10; moves++) {
            table.play(seat, GREEDY.move(table, seat));
            seat = table.toAct().orElseThrow();
        }
        String events = table.eventsJson(seat, 0);
        assertEquals(table.advise(seat), Advice.fromEvents(events, ONLINE));
        assertEquals(table.advise(seat, 3, 200), Advice.fromEvents(events, ONLINE, 3, 200));
        refused(ErrorCode.MALFORMED, () -> Advice.fromEvents(events.substring(1), ONLINE));
    }
}
