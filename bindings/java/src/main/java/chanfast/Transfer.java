package chanfast;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A movement of points. Its round and its number identify it in its match, for good. */
public final class Transfer {
    private final String json;
    private final Map<String, Json> members;

    Transfer(Json json) {
        this.json = json.toString();
        members = json.members();
    }

    /** The number of its round, from 0. */
    public long round() {
        return members.get("round").asLong();
    }

    /** Its place among that round's transfers, from 0. */
    public int number() {
        return members.get("number").asInt();
    }

    /** A player, or none for the pot. */
    public Optional<String> payer() {
        return members.get("payer").asOptionalString();
    }

    /** A player, or none for the pot. */
    public Optional<String> payee() {
        return members.get("payee").asOptionalString();
    }

    /** Always more than 0. */
    public long points() {
        return members.get("points").asLong();
    }

    /** One of refund, buy_in, ante, chiu, nhai, win, fine and pot. */
    public String reason() {
        return members.get("reason").asString();
    }

    /** Its JSON will not do, since a name may come with escapes or without. */
    private List<Object> parts() {
        return List.of(round(), number(), payer(), payee(), points(), reason());
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Transfer && parts().equals(((Transfer) other).parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    /** As JSON. */
    @Override
    public String toString() {
        return json;
    }
}
