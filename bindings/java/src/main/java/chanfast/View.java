package chanfast;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** All that a seat may know, as JSON to send on, with the fields that a server steers by. */
public final class View {
    private final String json;
    private final Map<String, Json> members;

    View(Json json) {
        this.json = json.toString();
        members = json.members();
    }

    /** Whose view it is; none for a spectator's. */
    public OptionalInt seat() {
        return members.get("seat").asOptionalInt();
    }

    /** The number that the seat's next move should quote; none for a spectator. */
    public OptionalInt prompt() {
        return members.get("prompt").asOptionalInt();
    }

    /** Whether the seat is being asked to win or chíu on the open card. */
    public boolean claim() {
        return members.get("claim").asBoolean();
    }

    /** What the seat may play, which is nothing unless it owes a move. */
    public List<Move> legal() {
        return members.get("legal").asList(move -> Move.fromText(move.asString()));
    }

    /** What the round is waiting for. */
    public Phase phase() {
        return members.get("phase").asEnum(Phase.class);
    }

    /** The seat whose turn it is; none once the round is over. */
    public OptionalInt turn() {
        return members.get("turn").asOptionalInt();
    }

    /** How many cards have lain open. */
    public int holds() {
        return members.get("holds").asInt();
    }

    /** All of it, to send to the seat. */
    public String toJson() {
        return json;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof View && json.equals(((View) other).json);
    }

    @Override
    public int hashCode() {
        return json.hashCode();
    }

    @Override
    public String toString() {
        return json;
    }

    /** The phases that every seat can see. A claim looks like any other open card. */
    public enum Phase { DISCARD, OPEN, CALL, OVER }
}
