package chanfast;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * The referee of one round.
 *
 * <p>Only views and events are for players: all else may show hidden cards, or who was asked for a
 * claim. Each method is atomic. A table that is never closed is freed when it is collected.
 */
public final class Table implements AutoCloseable {
    /** In the place of a seat, for a view or events that show only what is public. */
    public static final int SPECTATOR = Native.NONE;

    private final Handle handle;
    /** Made on first use, since most tables never need it. */
    private volatile Rules rules;

    /** Deals by the operating system's secure shuffle, with seat 0 as the dealer. */
    public Table(Rules rules) {
        this(Native.tableNew(rules.handle, null, null, 0, Native.NONE));
    }

    private Table(long address) {
        handle = new Handle("table", address);
    }

    /** A table for a match's current round. */
    Table(Handle match) {
        handle = match.part("table", Native.matchTable(match));
    }

    /** To deal with a seed, a deck, a dealer or thông. */
    public static Builder builder(Rules rules) {
        return new Builder(rules);
    }

    /** Replays a record. */
    public static Table fromRecord(String json) {
        return new Table(Native.tableLoad(Native.utf8(json, "json")));
    }

    /** A table that plays on by itself, and belongs to no match. */
    public Table copy() {
        return new Table((long) handle.read(Native::tableCopy));
    }

    /** The rules of this round. */
    public Rules rules() {
        return handle.read(table -> {
            if (rules == null) {
                rules = new Rules(Native.tableRules(table));
            }
            return rules;
        });
    }

    /** The seats that owe a move, in claim order. There is none once the round is over. */
    public List<Integer> pending() {
        List<Integer> seats = new ArrayList<>();
        IntBuffer numbers = Native.numbers(handle.read(Native::tablePending)).asIntBuffer();
        while (numbers.hasRemaining()) {
            seats.add(numbers.get());
        }
        return Collections.unmodifiableList(seats);
    }

    /** The first pending seat. */
    public OptionalInt toAct() {
        List<Integer> seats = pending();
        return seats.isEmpty() ? OptionalInt.empty() : OptionalInt.of(seats.get(0));
    }

    /** A seat's cards. */
    public Hand hand(int seat) {
        return new Hand(handle.read(table -> Native.tableHand(table, seat)));
    }

    /**
     * What a pending seat may play. Of the many calls that a winner may make, it lists one: the
     * call of every cước that the hand has, or an empty one if calls are blind.
     */
    public List<Move> legalMoves(int seat) {
        return moves(table -> Native.tableLegalMoves(table, seat));
    }

    /** The move of a pending seat whose time ran out. Its call is right: show it no player. */
    public Move defaultMove(int seat) {
        return moves(table -> Native.tableDefaultMove(table, seat)).get(0);
    }

    List<Move> moves(Function<Handle, byte[]> call) {
        return handle.read(table -> Move.fromStructs(call.apply(table), this::rules));
    }

    /** The number that a seat's next move should quote. */
    public int prompt(int seat) {
        return handle.read(table -> Native.tablePrompt(table, seat));
    }

    /** How many cards have lain open. A live server holds each for the same least time. */
    public int holds() {
        return handle.read(Native::tableHolds);
    }

    /** Makes a move. */
    public void play(int seat, Move move) {
        play(seat, move.toString());
    }

    /** Makes a move, unless the seat has gone on from that prompt. */
    public void play(int seat, Move move, long prompt) {
        play(seat, move.toString(), prompt);
    }

    /** Makes a move from its text. An ambiguous call gets the reading that fits the hand. */
    public void play(int seat, String move) {
        byte[] text = Native.utf8(move, "move");
        handle.write(
            table -> Native.tableAnswer(table, seat, text, Native.tablePrompt(table, seat)));
    }

    /** Plays what a client sent: the text of a move, and the prompt of the view that it answers. */
    public void play(int seat, String move, long prompt) {
        byte[] text = Native.utf8(move, "move");
        handle.write(table -> Native.tableAnswer(table, seat, text, prompt));
    }

    /** Records {@code TRAI_VI} or {@code SAI_CUA}, which only a referee can see. */
    public void report(int seat, Fault fault) {
        handle.write(table -> Native.tableReport(table, seat, Native.utf8(fault.key(), "fault")));
    }

    /** A pending seat's moves that are no fault, best first, from what that seat may know. */
    public List<Advice> advise(int seat) {
        return advise(seat, 0, 0);
    }

    /** The same, trying up to {@code rollouts} rounds, or the default number for 0. */
    public List<Advice> advise(int seat, long seed, int rollouts) {
        byte[] json = handle.read(table -> Native.tableAdvise(table, seat, seed, rollouts));
        return new Json(json).asList(Advice::new);
    }

    /** All that a seat, or a {@link #SPECTATOR}, may know. */
    public String viewJson(int seat) {
        return Native.text(handle.read(table -> Native.tableView(table, seat)));
    }

    /** What it may be shown when only {@code served} of the {@link #holds} are over. */
    public String viewJson(int seat, long served) {
        return Native.text(handle.read(table -> Native.tablePacedView(table, seat, served)));
    }

    /** The same as {@link #viewJson(int)}, with its prompt, claim and moves read. */
    public View view(int seat) {
        return new View(new Json(viewJson(seat)));
    }

    /** The same as {@link #viewJson(int, long)}, with those read. */
    public View view(int seat, long served) {
        return new View(new Json(viewJson(seat, served)));
    }

    /** An array of what a seat, or a {@link #SPECTATOR}, has seen, from an event's number on. */
    public String eventsJson(int seat, long since) {
        return Native.text(handle.read(table -> Native.tableEvents(table, seat, since)));
    }

    /** How the round ended; none while it goes on. */
    public Optional<Result> result() {
        return handle.read(Result::of);
    }

    /** The same as JSON, which is "null" while the round goes on. */
    public String resultJson() {
        return Native.text(handle.read(Native::tableResult));
    }

    /** The round so far, for {@link #fromRecord}. It shows every card. */
    public String recordJson() {
        return Native.text(handle.read(Native::tableSave));
    }

    /** The same, with the result once there is one, for a replay to be held against. */
    public String recordWithResultJson() {
        return Native.text(handle.read(Native::tableSaveWithResult));
    }

    /** The keys in which the result that its record carried differs from its own. */
    public List<String> discrepancies() {
        return new Json(handle.read(Native::tableDiscrepancies)).asList(Json::asString);
    }

    /** Replaces the server's own keys in the record with those of a JSON object. */
    public void setData(String json) {
        byte[] text = Native.utf8(json, "json");
        handle.write(table -> Native.tableSetData(table, text));
    }

    /** Frees it, once the calls that are under way have returned. Closing twice does no harm. */
    @Override
    public void close() {
        handle.close();
    }

    /** The choices for a deal. With no seed and no deck, the operating system shuffles. */
    public static final class Builder {
        private final Rules rules;
        private byte[] seed;
        private byte[] deck;
        private int dealer;
        private int thong = Native.NONE;

        private Builder(Rules rules) {
            this.rules = Objects.requireNonNull(rules, "rules");
        }

        /** Deals as every language does for this seed. It is not secure: never stake on it. */
        public Builder seed(long value) {
            seed = Native.seed(value);
            return this;
        }

        /** Deals these 100 cards, top card first. */
        public Builder deck(List<Card> cards) {
            deck = Card.deck(cards);
            return this;
        }

        /** The seat that deals, which is otherwise 0. */
        public Builder dealer(int seat) {
            dealer = seat;
            return this;
        }

        /** The seat that won the round before. */
        public Builder thong(int seat) {
            thong = seat;
            return this;
        }

        /** Deals. */
        public Table build() {
            return new Table(Native.tableNew(rules.handle, seed, deck, dealer, thong));
        }
    }
}
