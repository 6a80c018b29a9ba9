import chanfast.Batch;
import chanfast.Match;
import chanfast.Move;
import chanfast.Occasion;
import chanfast.Room;
import chanfast.Rules;
import chanfast.Table;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Scanner;
import java.util.function.DoubleConsumer;

/** Java's side of compare.py. */
final class Timings {
    private static final Random RANDOM = new Random(1);
    private static final List<String> PLAYERS = List.of("an", "bình", "chi", "dũng");
    private static final double NOW = 1000;

    private Timings() {}

    public static void main(String[] arguments) throws IOException {
        int count = Integer.parseInt(arguments[1]);
        if (arguments[0].equals("rooms")) {
            liveRooms(count);
        } else {
            batches(count);
        }
    }

    /** Answers each line, which names a call, with the nanoseconds that the call takes. */
    private static void batches(int rows) {
        Batch full = Batch.ofIds(Batch.deal(rows, 20, 1), 20).withThreads(1)
            .withOccasions(List.of(Occasion.dealt()));
        Batch waiting = Batch.ofIds(Batch.deal(rows, 19, 1), 19).withThreads(1);
        ByteBuffer bytes = ByteBuffer.allocateDirect(4 * rows).order(ByteOrder.nativeOrder());
        IntBuffer ints = bytes.asIntBuffer();
        Map<String, Runnable> calls = Map.of(
            "is_win buffer", () -> full.isWin(bytes),
            "is_win array", full::isWin,
            "distance buffer", () -> full.distance(bytes),
            "distance array", full::distance,
            "waits buffer", () -> waiting.waits(Rules.STANDARD, ints),
            "waits array", () -> waiting.waits(Rules.STANDARD),
            "score buffer", () -> full.totals(Rules.STANDARD, ints),
            "score array", () -> full.totals(Rules.STANDARD));
        for (Scanner lines = new Scanner(System.in); lines.hasNextLine();) {
            Runnable call = calls.get(lines.nextLine());
            long start = System.nanoTime();
            call.run();
            System.out.println(System.nanoTime() - start);
        }
    }

    /** Measures as bench/live_tables.py does, after a warm-up for the compiler. */
    private static void liveRooms(int count) throws IOException {
        for (int i = 0; i < 20_000; i++) {
            try (Room room = liveRoom()) {
                timeMove(room);
            }
        }
        long before = memory();
        List<Room> rooms = new ArrayList<>();
        while (rooms.size() < count) {
            rooms.add(liveRoom());
        }
        long bytes = memory() - before;
        Collections.shuffle(rooms, RANDOM);
        long[] times = rooms.stream().mapToLong(Timings::timeMove).toArray();
        Arrays.sort(times);
        System.out.println("{\"bytes_each\": " + bytes / count + ", \"median_ns\": "
            + times[count / 2] + ", \"p99_ns\": " + times[count - count / 100] + "}");
    }

    /** All of the heap is resident from the start, so this adds the part that is in use. */
    private static long memory() throws IOException {
        System.gc();
        String status = Files.readString(Path.of("/proc/self/status"));
        long resident = 1024 * Long.parseLong(status.replaceAll("(?s).*VmRSS:\\s*(\\d+).*", "$1"));
        return resident + Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    /** A client's message. */
    private static DoubleConsumer anyMove(Room room) {
        try (Match match = room.match(); Table table = match.table()) {
            int seat = table.pending().get(0);
            List<Move> moves = table.legalMoves(seat);
            String move = moves.get(RANDOM.nextInt(moves.size())).toString();
            int prompt = table.prompt(seat);
            return now -> room.play(PLAYERS.get(seat), move, prompt, now);
        }
    }

    private static Room liveRoom() {
        try (Match match = Match.builder(Rules.preset("online")).players(PLAYERS).build()) {
            Room room = Room.builder(match).turn(2 * NOW).build(0);
            PLAYERS.forEach(player -> room.enter(player, 0));
            for (int now = 0, last = 3 * (10 + RANDOM.nextInt(40)); room.inPlay(); now += 3) {
                if (now == last) {
                    return room;
                }
                anyMove(room).accept(now);
                room.tick(now + 3);
            }
            room.close();
        }
        return liveRoom();
    }

    private static long timeMove(Room room) {
        DoubleConsumer move = anyMove(room);
        String[] states = new String[4];
        long start = System.nanoTime();
        move.accept(NOW);
        Arrays.setAll(states, seat -> room.stateJson(PLAYERS.get(seat)));
        long elapsed = System.nanoTime() - start;
        if (!Arrays.stream(states).allMatch(state -> state.contains("\"type\":\"deal\""))) {
            throw new AssertionError(states[0]);
        }
        return elapsed;
    }
}
