package chanfast;

import java.math.BigDecimal;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Round after round, with the dealer, thông, the players and their ledger.
 *
 * <p>Each method is atomic, among those of its tables too. A match that is never closed is freed
 * when it is collected.
 */
public final class Match implements AutoCloseable {
    final Handle handle;

    /** Deals by the operating system's secure shuffle. The players are "0", "1" and so on. */
    public Match(Rules rules) {
        this(Native.matchNew(rules.handle, null, null));
    }

    private Match(long address) {
        this(new Handle("match", address));
    }

    Match(Handle handle) {
        this.handle = handle;
    }

    /** To start with players' names, a seed or a deck. */
    public static Builder builder(Rules rules) {
        return new Builder(rules);
    }

    /** Resumes a match that was saved in any language. */
    public static Match fromRecord(String json) {
        return new Match(Native.matchLoad(Native.utf8(json, "json")));
    }

    /** The match with its current round, for {@link #fromRecord}. It shows every card. */
    public String recordJson() {
        return Native.text(handle.read(Native::matchSave));
    }

    /**
     * A new table object for the current round, to play on and to close. Closing it leaves the
     * round as it is. It stays with that round, even after the match has gone on or is closed.
     */
    public Table table() {
        return handle.change(Table::new);
    }

    /** The number of the current round, from 0. */
    public long round() {
        return handle.read(Native::matchRound);
    }

    /** Deals the next round, once this one is over. */
    public void nextRound() {
        handle.write(match -> Native.matchNextRound(match, null));
    }

    /** The same from a deck. */
    public void nextRound(List<Card> deck) {
        byte[] ids = Card.deck(deck);
        handle.write(match -> Native.matchNextRound(match, ids));
    }

    /** The same, with other rules from then on. Their number of seats is ignored. */
    public void nextRound(Rules rules) {
        handle.write(match -> Native.matchNextRoundUnder(match, rules.handle, null));
    }

    /** The same, with other rules and from a deck. */
    public void nextRound(Rules rules, List<Card> deck) {
        byte[] ids = Card.deck(deck);
        handle.write(match -> Native.matchNextRoundUnder(match, rules.handle, ids));
    }

    /** Seats a player from the next round on. */
    public void join(String player) {
        handle.write(match -> Native.matchJoin(match, Native.utf8(player, "player")));
    }

    /** Frees a player's seat from the next round on. */
    public void leave(String player) {
        handle.write(match -> Native.matchLeave(match, Native.utf8(player, "player")));
    }

    /** A {@link #leave} and a {@link #join} in one step. */
    public void replace(String leaver, String newcomer) {
        handle.write(match -> Native.matchReplace(
            match, Native.utf8(leaver, "leaver"), Native.utf8(newcomer, "newcomer")));
    }

    /** What a newcomer would pay into the pot, besides the ante, were the next round dealt now. */
    public long buyIn() {
        return handle.read(match -> Native.matchBuyIn(match, null));
    }

    /** The same, if this player left for them. */
    public long buyIn(String replacing) {
        return handle.read(match -> Native.matchBuyIn(match, Native.utf8(replacing, "replacing")));
    }

    /**
     * Ends the match and refunds the pot. A round that is not over is void. Unlike {@link #close},
     * it frees nothing, so the last transfers can be read.
     */
    public void closeLedger() {
        handle.write(Native::matchClose);
    }

    /** Whether {@link #closeLedger} has ended the match. */
    public boolean isLedgerClosed() {
        return standing("closed").asBoolean();
    }

    /** Every movement of points in this round so far. */
    public List<Transfer> transfers() {
        return new Json(handle.read(Native::matchTransfers)).asList(Transfer::new);
    }

    /** What each player would gain or owe if the match ended now. The amounts sum to 0. */
    public Map<String, BigDecimal> due(BigDecimal stake) {
        if (stake.signum() < 0) {
            throw new ChanException(
                ErrorCode.BAD_ARGUMENT, "stake must be 0 or more, not " + stake);
        }
        return standing("due").asMap(points -> stake.multiply(BigDecimal.valueOf(points.asLong())));
    }

    /** The names by seat, in this round. */
    public List<String> players() {
        return standing("players").asList(Json::asString);
    }

    /** The names by seat, in the next round. */
    public List<String> nextPlayers() {
        return standing("next_players").asList(Json::asString);
    }

    /** Each player's points, leavers' too. With the pot they sum to 0. */
    public Map<String, Long> balances() {
        return standing("balances").asMap(Json::asLong);
    }

    /** The points in the pot. */
    public long pot() {
        return standing("pot").asLong();
    }

    /** The players, next players, balances, pot and points due, all of one moment. */
    public String standingJson() {
        return Native.text(handle.read(Native::matchStanding));
    }

    private Json standing(String key) {
        return new Json(standingJson()).members().get(key);
    }

    /** The balances of this round's players, by seat. */
    public List<Long> totals() {
        List<Long> totals = new ArrayList<>();
        LongBuffer numbers = Native.numbers(handle.read(Native::matchTotals)).asLongBuffer();
        while (numbers.hasRemaining()) {
            totals.add(numbers.get());
        }
        return Collections.unmodifiableList(totals);
    }

    /** Frees it, once the calls that are under way have returned. Closing twice does no harm. */
    @Override
    public void close() {
        handle.close();
    }

    /** The choices for a match. With no seed and no deck, the operating system shuffles. */
    public static final class Builder {
        private final Rules rules;
        private byte[] seed;
        private byte[] deck;
        private byte[][] players;

        private Builder(Rules rules) {
            this.rules = Objects.requireNonNull(rules, "rules");
        }

        /** Two to four names, whose number takes the place of the rules' seats. */
        public Builder players(List<String> names) {
            players = names.stream().map(name -> Native.utf8(name, "name")).toArray(byte[][]::new);
            return this;
        }

        /** Deals as every language does for this seed. It is not secure: never stake on it. */
        public Builder seed(long value) {
            seed = Native.seed(value);
            return this;
        }

        /** Deals the first round from these 100 cards, top card first. */
        public Builder deck(List<Card> cards) {
            deck = Card.deck(cards);
            return this;
        }

        /** Deals the first round. */
        public Match build() {
            byte[][] names = players;
            return new Match(names == null
                    ? Native.matchNew(rules.handle, seed, deck)
                    : Native.matchNewWithPlayers(rules.handle, seed, deck, names, names.length));
        }
    }
}
