package chanfast;

import static chanfast.Support.GREEDY;
import static chanfast.Support.WAITING;
import static chanfast.Support.deckOf;
import static chanfast.Support.seeded;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Misuse gives an exception or a right answer, and never takes the JVM down. */
@Timeout(120)
class SafetyTest {
    private static final int THREADS = 4;

    /** An object of each type that a public method takes or belongs to. */
    private static Map<Class<?>, Object> samples() {
        Map<Class<?>, Object> samples = new HashMap<>(Map.of(int.class, 0, long.class, 0L,
            double.class, 0.0, boolean.class, true, BigDecimal.class, BigDecimal.ONE,
            List.class, List.of(), Collection.class, List.of(),
            ByteBuffer.class, ByteBuffer.allocateDirect(0), IntBuffer.class,
            ByteBuffer.allocateDirect(0).order(ByteOrder.nativeOrder()).asIntBuffer()));
        Batch batch = Batch.of(List.of()).withOccasions(List.of());
        for (Object each : List.of("draw", Locale.ROOT, Card.V2, Source.DISCARD, Style.VI, Cuoc.TOM,
                 Fault.TRAI_VI, Move.DRAW, Meld.chan(Card.V2), Hand.parse(WAITING), Rules.STANDARD,
                 Hand.parse(WAITING).decompose(), Occasion.dealt(), GREEDY, batch, batch.pack(),
                 Score.ofCall("chì", Rules.STANDARD), new Table(Rules.STANDARD),
                 new Table(Rules.STANDARD).advise(0, 0, 1).get(0), new Match(Rules.STANDARD),
                 Table.builder(Rules.STANDARD), Match.builder(Rules.STANDARD), Bot.Kind.GREEDY,
                 Room.builder(new Match(Rules.STANDARD)),
                 Room.builder(new Match(Rules.STANDARD)).build(0))) {
            samples.put(each.getClass(), each);
        }
        return samples;
    }

    private static List<Method> publicMethods(Class<?> type) {
        List<Method> methods = new ArrayList<>(Arrays.asList(type.getMethods()));
        methods.removeIf(method -> !method.getDeclaringClass().getPackageName().equals("chanfast")
            || method.getName().equals("equals"));
        return methods;
    }

    private static Object[] arguments(Method method, Map<Class<?>, Object> samples) {
        return Arrays.stream(method.getParameterTypes()).map(samples::get).toArray();
    }

    private static Throwable thrownBy(Method method, Object target, Object[] arguments) {
        return assertThrows(InvocationTargetException.class,
            () -> method.invoke(target, arguments), method::toString).getCause();
    }

    @Test
    void aNullIsRefusedEverywhere() {
        Map<Class<?>, Object> samples = samples();
        samples.forEach((type, target) -> publicMethods(type).forEach(method -> {
            for (int i = 0; i < method.getParameterCount(); i++) {
                boolean mayBeASpectator =
                    type == Room.class && method.getName().matches("enter|exit|stateJson|view");
                if (!method.getParameterTypes()[i].isPrimitive() && !mayBeASpectator) {
                    Object[] arguments = arguments(method, samples);
                    arguments[i] = null;
                    Throwable thrown = thrownBy(method, target, arguments);
                    // Another argument may be refused first.
                    assertTrue(thrown instanceof NullPointerException
                        || thrown instanceof ChanException && arguments.length > 1,
                        method::toString);
                }
            }
        }));
    }

    @Test
    void whatIsClosedRefusesEveryCall() throws Exception {
        Map<Class<?>, Object> samples = samples();
        samples.put(List.class, deckOf(new Table(Rules.STANDARD)));
        for (Class<?> type : List.of(Table.class, Match.class, Room.class, PackedBatch.class)) {
            AutoCloseable closed = (AutoCloseable) samples.get(type);
            closed.close();
            closed.close();
            for (Method method : publicMethods(type)) {
                if (!Modifier.isStatic(method.getModifiers())
                    && !method.getName().matches("close|rows|with.*")) {
                    assertInstanceOf(IllegalStateException.class,
                        thrownBy(method, closed, arguments(method, samples)), method::toString);
                }
            }
        }
        assertEquals("the table is closed", assertThrows(IllegalStateException.class,
            () -> GREEDY.move((Table) samples.get(Table.class), 0)).getMessage());
    }

    private static void together(IntConsumer work) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(THREADS);
        List<Callable<Object>> tasks = new ArrayList<>();
        for (int i = 0; i < THREADS; i++) {
            int thread = i;
            tasks.add(Executors.callable(() -> work.accept(thread)));
        }
        try {
            for (Future<Object> task : pool.invokeAll(tasks)) {
                task.get();
            }
        } finally {
            pool.shutdown();
        }
    }

    @Test
    void threadsThatRaceThroughAMatchPlayItAsOneWould() throws Exception {
        Match raced = Match.builder(Rules.preset("online")).seed(1).build();
        Match alone = Match.fromRecord(raced.recordJson());
        for (int round = 0; round < 40; round++) {
            Table shared = raced.table();
            together(thread -> race(thread % 2 == 0 ? shared : raced.table(), raced));
            Support.playOut(alone.table());
            assertEquals(alone.recordJson(), raced.recordJson());
            raced.nextRound();
            alone.nextRound();
        }
    }

    private static void race(Table table, Match match) {
        while (true) {
            Table seen = Match.fromRecord(match.recordJson()).table();
            if (seen.toAct().isEmpty()) {
                return;
            }
            int seat = seen.toAct().getAsInt();
            try {
                table.play(seat, GREEDY.move(seen, seat), seen.prompt(seat));
            } catch (ChanException late) {
                assertTrue(late.code().key().matches("stale_prompt|round_over|out_of_turn"));
            }
        }
    }

    private static void closeWhileInUse(Runnable close, Runnable use) throws Exception {
        CountDownLatch busy = new CountDownLatch(THREADS - 1);
        together(thread -> {
            if (thread == 0) {
                while (busy.getCount() > 0) {
                    Thread.yield();
                }
                close.run();
                return;
            }
            assertThrows(IllegalStateException.class, () -> {
                while (true) {
                    busy.countDown();
                    use.run();
                }
            });
        });
    }

    @Test
    void closingWaitsForCallsUnderWay() throws Exception {
        Batch batch = Batch.ofIds(Batch.deal(200_000, 20, 1), 20).withThreads(1);
        byte[] distances = batch.distance();
        List<Advice> advice = seeded(Rules.STANDARD, 1).advise(0, 1, 50);
        for (int i = 0; i < 20; i++) {
            Table table = seeded(Rules.STANDARD, 1);
            closeWhileInUse(table::close, () -> assertEquals(advice, table.advise(0, 1, 50)));
            PackedBatch packed = batch.pack();
            closeWhileInUse(packed::close, () -> assertArrayEquals(distances, packed.distance()));
        }
    }

    @Test
    void aCallOnAFullStackDoesNotCrash() throws Exception {
        Table table = new Table(Rules.STANDARD);
        Batch batch = Batch.of(List.of(Hand.parse(WAITING)))
            .withOccasions(List.of(Occasion.of(Card.W9, Source.OWN_DRAW)));
        String deep = "{\"a\":".repeat(31) + "1" + "}".repeat(31);
        List<Runnable> calls = new ArrayList<>(List.of(() -> batch.score(Rules.STANDARD),
            () -> table.copy().advise(0, 1, 30), () -> table.copy().setData(deep)));
        for (Bot.Kind kind : Bot.Kind.values()) {
            Bot bot = new Bot(kind, 1, 30);
            calls.add(() -> bot.move(table.copy(), 0));
        }
        for (Runnable call : calls) {
            call.run();
            FutureTask<Boolean> task = new FutureTask<>(() -> atTheEndOfTheStack(call));
            new Thread(null, task, "deep", 1 << 18).start();
            assertTrue(task.get());
        }
    }

    /** Makes the call with the least stack on which the JVM lets it start. */
    private static boolean atTheEndOfTheStack(Runnable call) {
        try {
            return atTheEndOfTheStack(call);
        } catch (StackOverflowError full) {
            call.run();
            return true;
        }
    }
}
