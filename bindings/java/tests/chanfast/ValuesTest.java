package chanfast;

import static chanfast.Support.WAITING;
import static chanfast.Support.refused;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Cards, hands, scores, rules and moves. */
class ValuesTest {
    private static final Occasion DRAWN = Occasion.of(Card.W9, Source.OWN_DRAW);

    @Test
    void aCardIsReadAsItIsWritten() {
        for (Card card : Card.values()) {
            for (Style style : Style.values()) {
                assertEquals(card, Card.parse(card.format(style)));
            }
            assertEquals(card == Card.CHI ? "c" : card.rank() + card.name().substring(0, 1)
                .toLowerCase(Locale.ROOT), card.toString());
        }
        assertEquals("tam sách", Card.S3.format(Style.VI));
        refused(ErrorCode.MALFORMED, () -> Card.parse("2v 3v"));
        refused(ErrorCode.BAD_CARD, () -> Card.fromId(25));
        refused(ErrorCode.BAD_CARD, () -> Card.fromMask(-1));
    }

    @Test
    void aHandIsTheSameHoweverItIsMade() {
        Hand parsed = Hand.parse(WAITING);
        List<Card> cards = new ArrayList<>(parsed.concealed());
        Collections.reverse(cards);
        Hand built = Hand.of(cards, List.of(Meld.ca(Card.S8, Card.W8), Meld.chan(Card.V5)));
        assertEquals(List.of(parsed, parsed.hashCode(), WAITING),
            List.of(built, built.hashCode(), built.toString()));
        assertEquals("[[5v 5v], [8w 8s]]", built.melds().toString());
        assertEquals(Set.of(Card.W9), built.improving());
        assertEquals(parsed, Hand.parse(parsed.format(Style.ZH)));
        assertEquals("[c c c c]", Meld.chiu(Card.CHI).toString());
    }

    @Test
    void discardsAreRanked() {
        Hand full = Hand.parse(WAITING + " 2s");
        List<Discard> ranked = full.discards(Card.parseAll("9w 9w 4s 4s"), Rules.STANDARD);
        assertEquals("[9w: distance 1, 3 live among [2s], 2s: distance 1, 1 live among [9w], 6v: "
            + "distance 2, 28 live among [2v, 2w, 2s, 6v, 6w, 6s, 9v, 9w, 9s]]",
            ranked.subList(0, 3).toString());
        assertEquals(Set.copyOf(full.concealed()).size(), ranked.size());
        Discard best = full.discards(List.of(), Rules.STANDARD).get(0);
        assertEquals(List.of(Card.S2, OptionalInt.of(1), Set.of(Card.W9), 3),
            List.of(best.card(), best.distance(), best.improving(), best.live()));
        Hand dead = Hand.parse("2233v 2233w 2s 3s [4v 4w] [5v 5w] [6v 6w] [7v 7w] [8v 8w]");
        assertEquals("2v: no win", dead.discards(List.of(), Rules.STANDARD).get(0).toString());
        refused(ErrorCode.TOO_MANY_COPIES,
            () -> full.discards(Card.parseAll("222v"), Rules.STANDARD));
        refused(ErrorCode.WRONG_SIZE, () -> Hand.parse(WAITING).discards(Set.of(), Rules.STANDARD));
    }

    @Test
    void aMoveNamesAHousePictureOnlyUnderItsRules() {
        Rules house = Rules.fromJson("{\"pictures\": {\"do\": {\"name\": \"chùa đổ\","
            + " \"wins_on\": \"9w\", \"points\": [20, 17]}}}");
        assertEquals("call chi do", Move.parse("call chùa đổ, chì", house).toString());
        refused(ErrorCode.UNKNOWN_WORD, () -> Move.parse("call chùa đổ, chì"));
    }

    @Test
    void partOfAHandIsArranged() {
        assertEquals("chắn [2v], cạ [[3v, 3s]], ba đầu [], què [c]",
            Groups.arrange("c 3s 2v 3v 2v [5v 5v]").toString());
    }

    @Test
    void aHandThatCannotBeIsRefused() {
        List<Card> cards = Hand.parse(WAITING).concealed();
        refused(ErrorCode.WRONG_SIZE, () -> Hand.of(cards));
        refused(ErrorCode.WRONG_SIZE, () -> Hand.of(Collections.nCopies(256, Card.V2)));
        refused(ErrorCode.WRONG_SIZE,
            () -> Hand.of(List.of(), Collections.nCopies(11, Meld.chan(Card.V2))));
        refused(ErrorCode.TOO_MANY_COPIES, () -> Hand.of(cards, List.of(Meld.chiu(Card.V2))));
        refused(ErrorCode.BAD_MELD, () -> Meld.ca(Card.V2, Card.V3));
        refused(ErrorCode.BAD_MELD, () -> Meld.ca(Card.CHI, Card.CHI));
        refused(ErrorCode.WRONG_SIZE, Hand.parse(WAITING)::isWin);
    }

    @Test
    void badTextIsRefusedWithItsPlace() {
        assertEquals(OptionalInt.of(9),
            refused(ErrorCode.UNKNOWN_WORD, () -> Hand.parse("tam sách xyz")).position());
        assertTrue(assertThrows(ChanException.class, () -> Hand.parse("🀄"))
            .getMessage().contains("🀄"));
        assertEquals(OptionalInt.of(4),
            refused(ErrorCode.MALFORMED, () -> Move.parse("draw\0 more")).position());
        refused(ErrorCode.MALFORMED, () -> Card.parse("2v" + (char) 0xD83C));
        refused(ErrorCode.TOO_LARGE, () -> Hand.parse(" ".repeat(1 << 20)));
    }

    @Test
    void aScoreNamesItsCuoc() {
        Score score = Hand.parse(WAITING).score(DRAWN, Rules.STANDARD).orElseThrow();
        assertEquals("chì, bạch thủ, 2 tôm", score.toString());
        assertEquals("{chi=1, bach_thu=1, tom=2}", score.cuoc().toString());
        assertEquals(List.of(2, 0), List.of(score.count(Cuoc.TOM), score.count(Cuoc.LEO)));
        assertEquals(score, Score.ofCall("đôi tôm, chì, bạch thủ", Rules.STANDARD));
        assertNotEquals(score, Score.ofCall("tôm, chì, bạch thủ", Rules.STANDARD));
        assertEquals(Map.of("xuong", 1), Score.ofCall("xuông", Rules.STANDARD).cuoc());
        refused(ErrorCode.INVALID_CALL, () -> score.judge("chì, chì"));
    }

    @Test
    void aHousesOwnPictureGoesByItsKey() {
        Rules rules = Rules.fromJson("{\"preset\": \"online\", \"pictures\": {\"chua_do\": {"
            + "\"name\": \"chùa đổ\", \"wins_on\": \"9w\", \"laid\": [\"5v\"], "
            + "\"points\": [20, 17]}}}");
        assertEquals(rules, rules.with("seats", 2).with("seats", 4));
        Score score = Hand.parse(WAITING).score(DRAWN, rules).orElseThrow();
        assertEquals(1, score.cuoc().get("chua_do"));
        assertEquals(Outcome.WON, score.judge(score.toString()).outcome());
        assertTrue(rules.callableCuocJson().contains("\"chùa đổ\""));
    }

    @Test
    void rulesChangeOneFieldAtATime() {
        for (String name : Rules.presets()) {
            Rules changed = Rules.preset(name).with("seats", 3).with("pot", true)
                .with("faults", "penalize");
            assertEquals(Rules.fromJson("{\"preset\": \"" + name
                + "\", \"seats\": 3, \"pot\": true, \"faults\": \"penalize\"}"), changed);
            assertEquals(3, changed.seats());
        }
        assertEquals(Rules.STANDARD, Rules.preset("standard"));
        assertNotEquals(Rules.STANDARD, Rules.preset("online"));
        refused(ErrorCode.BAD_RULES, () -> Rules.STANDARD.with("seats", 5));
        refused(ErrorCode.BAD_RULES, () -> Rules.STANDARD.with("chairs", 3));
        refused(ErrorCode.BAD_RULES, () -> Rules.STANDARD.with("preset", "online"));
        refused(ErrorCode.WRONG_TYPE, () -> Rules.STANDARD.with("seats", true));
        refused(ErrorCode.BAD_RULES, () -> Rules.preset("online\", \"faults\": \"refuse"));
    }

    @Test
    void aMoveHasItsParts() {
        Move eat = Move.parse("eat tam sách");
        assertEquals(List.of(Move.eat(Card.S3), Move.Kind.EAT, Optional.of(Card.S3), 30, "eat 3s"),
            List.of(eat, eat.kind(), eat.card(), eat.code(), eat.toString()));
        assertEquals(Optional.of(Card.CHI), Move.discard(Card.CHI).card());
        assertEquals("[draw, pass, win, chiu, skip]",
            List.of(Move.DRAW, Move.PASS, Move.WIN, Move.CHIU, Move.SKIP).toString());
        Move call = Move.parse("call đôi tôm, chì");
        assertEquals(List.of(Move.Kind.CALL, Optional.empty(), "call chi tom tom"),
            List.of(call.kind(), call.card(), call.toString()));
    }

    @Test
    void aFaultExplainsItself() {
        assertEquals("treo tranh", Fault.TREO_TRANH.vietnamese());
        assertEquals("Ăn được thành chắn thì không được ăn thành cạ.",
            Fault.TREO_TRANH.explain(Locale.forLanguageTag("vi-VN")));
        assertNotEquals(Fault.TREO_TRANH.explain(Locale.forLanguageTag("vi")),
            Fault.TREO_TRANH.explain(Locale.ENGLISH));
    }
}
