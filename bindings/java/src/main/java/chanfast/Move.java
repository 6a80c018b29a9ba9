package chanfast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** What a seat does. */
public final class Move {
    /** Of a chanfast_move: its code, then its call. */
    private static final int BYTES = Integer.BYTES + Score.CALL_BYTES;
    /** Every move but the calls, by code. */
    private static final Move[] PLAIN =
        IntStream.range(0, Kind.CALL.code).mapToObj(Move::withCode).toArray(Move[]::new);

    /** Draws from the stock. */
    public static final Move DRAW = PLAIN[Kind.DRAW.code];
    /** Leaves the card that the seat drew. */
    public static final Move PASS = PLAIN[Kind.PASS.code];
    /** Says "ù". */
    public static final Move WIN = PLAIN[Kind.WIN.code];
    /** Takes the open card with three like it. */
    public static final Move CHIU = PLAIN[Kind.CHIU.code];
    /** Declines a win or a chíu. */
    public static final Move SKIP = PLAIN[Kind.SKIP.code];

    private final int code;
    private final String text;

    private Move(int code, String text) {
        this.code = code;
        this.text = text;
    }

    private static Move withCode(int code) {
        return formatted(Native.numbers(new byte[BYTES]).putInt(code).array(), Rules.STANDARD);
    }

    private static Move formatted(byte[] struct, Rules rules) {
        String text = Native.text(Native.moveFormat(struct, rules.handle));
        return new Move(Native.numbers(struct).getInt(), text);
    }

    /** The moves in an array of structs. Only a call needs the rules. */
    static List<Move> fromStructs(byte[] structs, Supplier<Rules> rules) {
        List<Move> moves = new ArrayList<>();
        for (int start = 0; start < structs.length; start += BYTES) {
            int code = Native.numbers(structs).getInt(start);
            moves.add(code < PLAIN.length
                    ? PLAIN[code]
                    : formatted(Arrays.copyOfRange(structs, start, start + BYTES), rules.get()));
        }
        return Collections.unmodifiableList(moves);
    }

    /** A move as the engine wrote it. */
    static Move fromText(String text) {
        return Arrays.stream(PLAIN)
            .filter(move -> move.text.equals(text))
            .findAny()
            .orElseGet(() -> new Move(Kind.CALL.code, text));
    }

    /** Discards a card, or returns it after a chíu. */
    public static Move discard(Card card) {
        return PLAIN[Kind.DISCARD.code + card.id()];
    }

    /** Eats the open card with a card from the hand. */
    public static Move eat(Card card) {
        return PLAIN[Kind.EAT.code + card.id()];
    }

    /** Reads "draw", "eat 3s" or "call chi tom tom". */
    public static Move parse(String text) {
        return parse(text, Rules.STANDARD);
    }

    /** The same, where a call may name these rules' own pictures. */
    public static Move parse(String text, Rules rules) {
        byte[] struct = Native.moveParse(Native.utf8(text, "text"), rules.handle);
        return fromStructs(struct, () -> rules).get(0);
    }

    /** Its verb. */
    public Kind kind() {
        return Arrays.stream(Kind.values())
            .filter(kind -> kind.code <= code)
            .reduce((earlier, later) -> later)
            .orElseThrow();
    }

    /** The card that leaves the hand, for a discard or an eat. */
    public Optional<Card> card() {
        return code < Kind.DRAW.code ? Optional.of(Card.fromId(code - kind().code))
                                     : Optional.empty();
    }

    /** From 0 to 54, or 55 for any call. */
    public int code() {
        return code;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Move && text.equals(((Move) other).text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    /** Its text, as views and records have it. */
    @Override
    public String toString() {
        return text;
    }

    /** The verbs. */
    public enum Kind {
        DISCARD(0), EAT(25), DRAW(50), PASS(51), WIN(52), CHIU(53), SKIP(54), CALL(55);

        final int code;

        Kind(int code) {
            this.code = code;
        }
    }
}
