package chanfast;

import java.util.concurrent.ThreadLocalRandom;

/**
 * A player that uses only what its seat may know. It never changes, so one can serve any number of
 * seats, tables and threads.
 */
public final class Bot {
    private final Handle handle;

    /** A bot with a seed of its own choosing. */
    public Bot(Kind kind) {
        this(kind, ThreadLocalRandom.current().nextLong());
    }

    /** A bot whose play the seed reproduces, within one release. */
    public Bot(Kind kind, long seed) {
        this(kind, seed, 0);
    }

    /** The same, trying up to {@code rollouts} rounds a move, or the default number for 0. */
    public Bot(Kind kind, long seed, int rollouts) {
        handle = new Handle("bot", Native.botNew(kind.ordinal(), seed, rollouts));
    }

    /** Chooses a move for a pending seat, and does not play it. */
    public Move move(Table table, int seat) {
        return table.moves(round -> Native.botMove(handle, round, seat)).get(0);
    }

    /** The ways to play. */
    public enum Kind {
        /** Any move that is no fault. */
        RANDOM,
        /** For the least distance. */
        GREEDY,
        /** For points, by playing rounds out. */
        SEARCH,
        /** For points, by planning its hand. */
        PLANNER
    }
}
