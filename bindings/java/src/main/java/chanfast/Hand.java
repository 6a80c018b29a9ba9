package chanfast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** 19 or 20 cards, laid ones included. The order of cards and of melds is not kept. */
public final class Hand {
    static final int MOST_MELDS = 10;
    static final int BYTES = Native.KINDS + MOST_MELDS;

    /** A chanfast_hand: the counts, then the melds, sorted so that equal hands have equal bytes. */
    final byte[] struct;

    Hand(byte[] struct) {
        Arrays.sort(struct, Native.KINDS, BYTES);
        this.struct = struct;
    }

    /** Reads cards, with melds in brackets: "2v 2v 3v ... [5v 5v] [8w 8s]". */
    public static Hand parse(String text) {
        return new Hand(Native.handParse(Native.utf8(text, "text")));
    }

    /** A hand that has laid nothing. */
    public static Hand of(Collection<Card> cards) {
        return of(cards, List.of());
    }

    /** A hand from its concealed cards and its melds. */
    public static Hand of(Collection<Card> concealed, Collection<Meld> melds) {
        if (concealed.size() > Byte.MAX_VALUE || melds.size() > MOST_MELDS) {
            throw new ChanException(ErrorCode.WRONG_SIZE, "a hand has 19 or 20 cards, not "
                + concealed.size() + " and " + melds.size() + " melds");
        }
        byte[] struct = new byte[BYTES];
        for (Card card : concealed) {
            struct[card.id()]++;
        }
        int place = Native.KINDS;
        for (Meld meld : melds) {
            struct[place++] = (byte) meld.code();
        }
        Native.handDistance(struct); // It throws for a hand that cannot be.
        return new Hand(struct);
    }

    /** The concealed cards in id order, copies repeated. */
    public List<Card> concealed() {
        List<Card> cards = new ArrayList<>();
        for (Card card : Card.values()) {
            cards.addAll(Collections.nCopies(struct[card.id()], card));
        }
        return Collections.unmodifiableList(cards);
    }

    /** What is laid: chắn, then cạ, then chíu. */
    public List<Meld> melds() {
        List<Meld> melds = new ArrayList<>();
        for (int place = Native.KINDS; place < BYTES; place++) {
            if (struct[place] != 0) {
                melds.add(new Meld(struct[place]));
            }
        }
        return Collections.unmodifiableList(melds);
    }

    /** 19 or 20. */
    public int size() {
        return concealed().size() + melds().stream().mapToInt(meld -> meld.cards().size()).sum();
    }

    /** Whether 20 cards win. */
    public boolean isWin() {
        return Native.handIsWin(struct) != 0;
    }

    /** The fewest cards that it lacks for a win; none if it has laid too many cạ ever to win. */
    public OptionalInt distance() {
        int distance = Native.handDistance(struct);
        return distance == Native.NO_DISTANCE ? OptionalInt.empty() : OptionalInt.of(distance);
    }

    /** The cards that 19 cards win on. */
    public Set<Card> waits(Rules rules) {
        return Card.fromMask(Native.handWaits(struct, rules.handle));
    }

    /** The cards that would lower the distance: added to 19 cards, or swapped for one of 20. */
    public Set<Card> improving() {
        return Card.fromMask(Native.handImproving(struct));
    }

    /**
     * A discard for each concealed kind of 20 cards, by shortest distance and then most live cards.
     * {@code seen} is the cards that are known to be outside the hand.
     */
    public List<Discard> discards(Collection<Card> seen, Rules rules) {
        byte[] ids = Card.ids(seen);
        byte[] text = Native.cardsFormat(ids, ids.length, Style.SHORT.ordinal());
        return Discard.fromStructs(Native.handDiscards(struct, text, rules.handle));
    }

    /** The concealed cards as a player would sort them. */
    public Groups decompose() {
        return Groups.fromStruct(Native.handDecompose(struct));
    }

    /** All that the 19 cards before a win hold, or the 20 with its card; none without a win. */
    public Optional<Score> score(Occasion occasion, Rules rules) {
        byte[] score = Native.handScore(struct, occasion.struct, rules.handle);
        return Score.isWin(score) ? Optional.of(new Score(score, rules)) : Optional.empty();
    }

    /** Its text in a style. */
    public String format(Style style) {
        return Native.text(Native.handFormat(struct, style.ordinal()));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Hand && Arrays.equals(struct, ((Hand) other).struct);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(struct);
    }

    /** Its short form, which {@link #parse} reads. */
    @Override
    public String toString() {
        return format(Style.SHORT);
    }
}
