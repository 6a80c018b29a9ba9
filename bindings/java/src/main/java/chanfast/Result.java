package chanfast;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;

/** How a round ended. Maps of cước are from key to count, in calling order. */
public final class Result {
    private final String json;
    private final Map<String, Json> members;
    private final Hand hand;
    private final Occasion occasion;

    private Result(Json json, Handle table) {
        this.json = json.toString();
        members = json.members();
        boolean claimed = !members.get("seat").isNull();
        byte[] cards = new byte[Hand.BYTES];
        occasion = claimed ? new Occasion(Native.tableClaimedWin(table, cards)) : null;
        hand = claimed ? new Hand(cards) : null;
    }

    static Optional<Result> of(Handle table) {
        Json json = new Json(Native.tableResult(table));
        return json.isNull() ? Optional.empty() : Optional.of(new Result(json, table));
    }

    /** The way it ended. */
    public Outcome outcome() {
        return members.get("outcome").asEnum(Outcome.class);
    }

    /** The claimant; none for a draw. */
    public OptionalInt seat() {
        return members.get("seat").asOptionalInt();
    }

    /** The claimant's cards. */
    public Optional<Hand> hand() {
        return Optional.ofNullable(hand);
    }

    /** What the claimant won on, and how. */
    public Optional<Occasion> occasion() {
        return Optional.ofNullable(occasion);
    }

    /** All that the claimant's hand holds, which is nothing unless it has a win. */
    public Map<String, Integer> cuoc() {
        return members.get("cuoc").asMap(Json::asInt);
    }

    /** What was called, which is nothing if no call was made. */
    public Map<String, Integer> call() {
        return members.get("call").asMap(Json::asInt);
    }

    /** The total of the call as it was judged, if one was made. */
    public OptionalInt callTotal() {
        Json score = members.get("score");
        return score.isNull() ? OptionalInt.empty() : score.members().get("total").asOptionalInt();
    }

    /** Each seat's gain in points. */
    public List<Integer> payments() {
        return members.get("payments").asList(Json::asInt);
    }

    /** Each seat and fault once, in the order in which they came. */
    public List<Map.Entry<Integer, Fault>> faults() {
        return members.get("faults").asList(pair -> {
            List<Json> parts = pair.asList(part -> part);
            return Map.entry(parts.get(0).asInt(), parts.get(1).asEnum(Fault.class));
        });
    }

    /** What each seat paid into the pot, the ante included. */
    public List<Integer> potPaid() {
        return members.get("pot_paid").asList(Json::asInt);
    }

    /** Whether the claimant takes the pot. */
    public boolean takesPot() {
        return members.get("takes_pot").asBoolean();
    }

    /** How many points it takes from the pot. */
    public long potTaken() {
        return members.get("pot_taken").asLong();
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Result)) {
            return false;
        }
        Result that = (Result) other;
        return json.equals(that.json) && Objects.equals(hand, that.hand)
            && Objects.equals(occasion, that.occasion);
    }

    @Override
    public int hashCode() {
        return json.hashCode();
    }

    /** As {@link Table#resultJson} has it. */
    @Override
    public String toString() {
        return json;
    }
}
