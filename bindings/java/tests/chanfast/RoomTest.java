package chanfast;

import static chanfast.Support.object;
import static chanfast.Support.refused;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

/** The room's own promises are tested in Python. */
class RoomTest {
    private static final String PLAYER = "dũng 😀";

    private static Match match() {
        return Match.builder(Rules.preset("online")).players(List.of(PLAYER, "b")).seed(1).build();
    }

    @Test
    void aRoundIsPlayedOnTheClockAndPaidOnce() {
        Match match = match();
        Room room = Room.builder(match).bots(List.of("b")).turn(7).hold(1.5).build(100);
        List<Transfer> paid = new ArrayList<>(room.enter(PLAYER, 100).transfers());
        assertEquals(Arrays.asList((String) null), room.enter(Room.SPECTATOR, 100).changed());
        while (room.inPlay()) {
            Update update = room.tick(room.wakeAt().orElseThrow());
            assertEquals(Arrays.asList(PLAYER, null), update.changed());
            paid.addAll(update.transfers());
        }
        assertEquals(match.transfers(), paid);
        assertEquals(paid, room.transfers());
        assertEquals(paid.hashCode(), room.transfers().hashCode());
        assertEquals(OptionalDouble.empty(), room.wakeAt());
        assertFalse(object(room.stateJson(PLAYER)).getAsJsonArray("made_for_you").size() == 0);
        assertEquals(object(room.stateJson(PLAYER)).get("view"),
            object(room.view(PLAYER).orElseThrow().toJson()));

        match.close();
        room.ready(PLAYER, 1e4);
        room.tick(1e4);
        assertEquals(1, room.match().round());
        room.exit(PLAYER, 1e4);
        room.leave(PLAYER, 1e4);
        room.sit("lan", 1e4);
        assertTrue(room.match().nextPlayers().contains("lan"));
        assertEquals("refund", room.closeLedger(1e4).transfers().get(0).reason());
    }

    @Test
    void everyChoiceReachesTheEngineAndIsSaved() {
        Room room = Room.builder(match()).turn(1).hold(2).grace(3).vacate(4).bots(List.of("b"))
            .bot(Bot.Kind.RANDOM).standIn(Bot.Kind.GREEDY).gather().build(5);
        JsonObject saved = object(room.recordJson()).getAsJsonObject("room");
        object("{turn: 1e6, hold: 2e6, grace: 3e6, vacate: 4e6, now: 5e6, bots: [b], bot: random,"
            + " stand_in: greedy, gather: true}").entrySet()
            .forEach(each -> assertEquals(each.getValue(), saved.get(each.getKey())));
        assertEquals(room.recordJson(), Room.fromRecord(room.recordJson()).recordJson());
        assertEquals(Optional.empty(), room.view(PLAYER));
        assertEquals(OptionalDouble.of(53), Room.fromRecord(room.recordJson(), 50).wakeAt());
    }

    @Test
    void badInputChangesNothing() {
        Room room = Room.builder(match()).build(1);
        String before = room.recordJson();
        refused(ErrorCode.BAD_ARGUMENT, () -> room.tick(0));
        refused(ErrorCode.BAD_ARGUMENT, () -> room.tick(Double.NaN));
        refused(ErrorCode.STALE_PROMPT, () -> room.play(PLAYER, "draw", -1, 2));
        assertThrows(NullPointerException.class, () -> room.sit(null, 2));
        assertEquals(before, room.recordJson());
        room.close();
        assertThrows(IllegalStateException.class, room::inPlay);
    }
}
