package chanfast;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/**
 * A live table around a match: its holds, its clocks, and who is there.
 *
 * <p>It has no clock of its own. Each call takes the time, in seconds, which must not go backwards.
 * Each method is atomic, among those of its match too. A room that is never closed is freed when it
 * is collected.
 */
public final class Room implements AutoCloseable {
    /** In the place of a player, for one who only watches. */
    public static final String SPECTATOR = null;

    private final Handle handle;

    private Room(Handle handle) {
        this.handle = handle;
    }

    /** The room shares the match, and goes on even if that object is closed. */
    public static Builder builder(Match match) {
        return new Builder(match);
    }

    /** Resumes a room after a restart. */
    public static Room fromRecord(String json, double now) {
        return load(json, Native.numbers(new byte[Double.BYTES]).putDouble(now).array());
    }

    /** A room just as it was saved. */
    public static Room fromRecord(String json) {
        return load(json, null);
    }

    private static Room load(String json, byte[] now) {
        long address = Native.roomLoad(Native.utf8(json, "json"), now);
        return new Room(new Handle("room", address));
    }

    /** The room and its match, for {@link #fromRecord}. It shows every card. */
    public String recordJson() {
        return Native.text(handle.read(Native::roomSave));
    }

    /** A new object for its match, which may be ahead of what players see. */
    public Match match() {
        return handle.change(room -> new Match(room.part("match", Native.roomMatch(room))));
    }

    /** A connection has come. */
    public Update enter(String player, double now) {
        return update(room -> Native.roomEnter(room, viewer(player), now));
    }

    /** A connection has gone. */
    public Update exit(String player, double now) {
        return update(room -> Native.roomExit(room, viewer(player), now));
    }

    /** Gives a player a bot's seat from the next round on, unless they have one. */
    public Update sit(String player, double now) {
        return update(room -> Native.roomSit(room, name(player), now));
    }

    /** Gives a player's seat to a bot from the next round on. */
    public Update leave(String player, double now) {
        return update(room -> Native.roomLeave(room, name(player), now));
    }

    /** A player asks for the next deal. */
    public Update ready(String player, double now) {
        return update(room -> Native.roomReady(room, name(player), now));
    }

    /** Stops every clock, if this player is alone with bots. */
    public Update pause(String player, double now) {
        return update(room -> Native.roomPause(room, name(player), now));
    }

    /** Ends a pause. The turn or the hold has its whole time again. */
    public Update resume(String player, double now) {
        return update(room -> Native.roomResume(room, name(player), now));
    }

    /** Takes a player's move for the prompt of their view. */
    public Update play(String player, String move, long prompt, double now) {
        byte[] text = Native.utf8(move, "move");
        return update(room -> Native.roomPlay(room, name(player), text, prompt, now));
    }

    /** Does all that is due: ends a hold, moves for a seat, or deals. */
    public Update tick(double now) {
        return update(room -> Native.roomTick(room, now));
    }

    /** Ends the match and refunds the pot. Unlike {@link #close}, it frees nothing. */
    public Update closeLedger(double now) {
        return update(room -> Native.roomClose(room, now));
    }

    /** When to call {@link #tick} next. */
    public OptionalDouble wakeAt() {
        double time = handle.read(Native::roomWakeAt);
        return Double.isFinite(time) ? OptionalDouble.of(time) : OptionalDouble.empty();
    }

    /** Whether a round has been dealt, and its players have yet to see it end. */
    public boolean inPlay() {
        return handle.read(Native::roomInPlay) != 0;
    }

    /** This round's transfers that may be paid so far. */
    public List<Transfer> transfers() {
        return new Json(handle.read(Native::roomTransfers)).asList(Transfer::new);
    }

    /** All that a player may know. */
    public String stateJson(String player) {
        return stateJson(player, 0);
    }

    /** The same, with only the round's events from number {@code since} on. */
    public String stateJson(String player, long since) {
        return Native.text(handle.read(room -> Native.roomState(room, viewer(player), since)));
    }

    /** The view in a player's state; none until the first round has begun. */
    public Optional<View> view(String player) {
        Json view = new Json(stateJson(player)).members().get("view");
        return view.isNull() ? Optional.empty() : Optional.of(new View(view));
    }

    /** Frees it, once the calls that are under way have returned. Closing twice does no harm. */
    @Override
    public void close() {
        handle.close();
    }

    private Update update(Consumer<Handle> call) {
        return new Update(handle.change(room -> {
            call.accept(room);
            return Native.roomUpdate(room);
        }));
    }

    private static byte[] name(String player) {
        return Native.utf8(player, "player");
    }

    private static byte[] viewer(String player) {
        return player == null ? null : name(player);
    }

    /** The choices for a room. Times are in seconds. */
    public static final class Builder {
        private final Match match;
        private double turn = 30;
        private double hold = 3;
        private double grace = 15;
        private double vacate = 300;
        private byte[][] bots = {};
        private int bot = Bot.Kind.PLANNER.ordinal();
        private int standIn = Native.NONE;
        private int gather;

        private Builder(Match match) {
            this.match = Objects.requireNonNull(match, "match");
        }

        /** For a turn. A call has twice this. */
        public Builder turn(double seconds) {
            turn = seconds;
            return this;
        }

        /** For which every open card is held, and can be claimed. */
        public Builder hold(double seconds) {
            hold = seconds;
            return this;
        }

        /** From a player's last connection until they are away. */
        public Builder grace(double seconds) {
            grace = seconds;
            return this;
        }

        /** From a player's last connection until their seat is freed. */
        public Builder vacate(double seconds) {
            vacate = seconds;
            return this;
        }

        /** The names that a bot plays for. */
        public Builder bots(List<String> names) {
            bots = names.stream().map(Room::name).toArray(byte[][]::new);
            return this;
        }

        /** The kind of that bot. */
        public Builder bot(Bot.Kind kind) {
            bot = kind.ordinal();
            return this;
        }

        /** Plays the turns of late and absent players, in the place of default moves. */
        public Builder standIn(Bot.Kind kind) {
            standIn = kind.ordinal();
            return this;
        }

        /** Has the first round wait until a player is ready. */
        public Builder gather() {
            gather = 1;
            return this;
        }

        /** Starts the room's clocks. */
        public Room build(double now) {
            return new Room(match.handle.change(shared -> shared.part("room", Native.roomNew(shared,
                now, turn, hold, grace, vacate, bots, bots.length, bot, standIn, gather))));
        }
    }
}
