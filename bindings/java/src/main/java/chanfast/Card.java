package chanfast;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** One of the 25 kinds of card, by suit and rank: vạn, văn and sách from 2 to 9, then chi chi. */
public enum Card {
    V2, W2, S2, V3, W3, S3, V4, W4, S4, V5, W5, S5,
    V6, W6, S6, V7, W7, S7, V8, W8, S8, V9, W9, S9, CHI;

    static final int SUITS = 3;
    private static final Card[] ALL = values();

    /** The card with an id from 0 to 24. */
    public static Card fromId(int id) {
        if (id < 0 || id >= ALL.length) {
            throw new ChanException(ErrorCode.BAD_CARD, id + " is not the id of a card");
        }
        return ALL[id];
    }

    /** The cards of a mask that has bit i for card i, as batches give them. */
    public static Set<Card> fromMask(int mask) {
        Set<Card> cards = EnumSet.noneOf(Card.class);
        for (int rest = mask; rest != 0; rest &= rest - 1) {
            cards.add(fromId(Integer.numberOfTrailingZeros(rest)));
        }
        return Collections.unmodifiableSet(cards);
    }

    /** Reads one card, such as "3s" or "tam sách". */
    public static Card parse(String text) {
        List<Card> cards = parseAll(text);
        if (cards.size() != 1) {
            throw new ChanException(ErrorCode.MALFORMED, "expected one card, not " + cards.size());
        }
        return cards.get(0);
    }

    /** Reads any number of cards, such as a deck, in the order written. */
    public static List<Card> parseAll(String text) {
        List<Card> cards = new ArrayList<>();
        for (byte id : Native.cardsParse(Native.utf8(text, "text"))) {
            cards.add(ALL[id]);
        }
        return Collections.unmodifiableList(cards);
    }

    static byte[] ids(Collection<Card> given) {
        Card[] cards = given.toArray(new Card[0]);
        if (cards.length > Native.DECK_SIZE) {
            throw new ChanException(ErrorCode.WRONG_SIZE,
                "there are only " + Native.DECK_SIZE + " cards, not " + cards.length);
        }
        byte[] ids = new byte[cards.length];
        for (int i = 0; i < ids.length; i++) {
            ids[i] = (byte) cards[i].id();
        }
        return ids;
    }

    /** The ids of a deck. C takes its length on trust. */
    static byte[] deck(List<Card> deck) {
        byte[] ids = ids(deck);
        if (ids.length != Native.DECK_SIZE) {
            throw new ChanException(ErrorCode.WRONG_SIZE,
                "a deck must have " + Native.DECK_SIZE + " cards, not " + ids.length);
        }
        return ids;
    }

    /** Its number in batches, from 0 to 24. */
    public int id() {
        return ordinal();
    }

    /** 2 to 9, or 1 for chi chi. */
    public int rank() {
        return this == CHI ? 1 : id() / SUITS + 2;
    }

    /** Its name in a style. */
    public String format(Style style) {
        return Native.text(Native.cardsFormat(new byte[] {(byte) id()}, 1, style.ordinal()));
    }

    /** Its short form, such as "3s". */
    @Override
    public String toString() {
        return format(Style.SHORT);
    }
}
