package chanfast;

import java.util.List;

/** What one call to a {@link Room} has done. */
public final class Update {
    private final Json json;

    Update(byte[] utf8) {
        json = new Json(utf8);
    }

    /** Of those who have entered, the ones whose state is new. Null is the spectators. */
    public List<String> changed() {
        return json.members().get("changed").asList(name -> name.asOptionalString().orElse(null));
    }

    /** The transfers that may now be paid. */
    public List<Transfer> transfers() {
        return json.members().get("transfers").asList(Transfer::new);
    }

    /** As JSON. */
    @Override
    public String toString() {
        return json.toString();
    }
}
