package chanfast;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;

/** A concealed card, and how the other 19 stand without it. */
public final class Discard {
    private final int card;
    private final int distance;
    private final int improving;
    private final int live;

    private Discard(IntBuffer struct) {
        card = struct.get();
        distance = struct.get();
        improving = struct.get();
        live = struct.get();
    }

    static List<Discard> fromStructs(byte[] structs) {
        List<Discard> discards = new ArrayList<>();
        for (IntBuffer rest = Native.numbers(structs).asIntBuffer(); rest.hasRemaining();) {
            discards.add(new Discard(rest));
        }
        return Collections.unmodifiableList(discards);
    }

    /** The card that leaves the hand. */
    public Card card() {
        return Card.fromId(card);
    }

    /** The distance that is left; none if the hand can never win. */
    public OptionalInt distance() {
        return distance == Native.NO_DISTANCE ? OptionalInt.empty() : OptionalInt.of(distance);
    }

    /** The cards that would lower the distance and may still turn up. */
    public Set<Card> improving() {
        return Card.fromMask(improving);
    }

    /** How many copies of them have not been seen. */
    public int live() {
        return live;
    }

    private List<Integer> parts() {
        return List.of(card, distance, improving, live);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Discard && parts().equals(((Discard) other).parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    @Override
    public String toString() {
        return card() + (distance().isEmpty() ? ": no win"
                : ": distance " + distance + ", " + live + " live among " + improving());
    }
}
