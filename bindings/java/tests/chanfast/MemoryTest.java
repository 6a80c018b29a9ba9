package chanfast;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What is forgotten is freed: an object, or a whole extension with its copy of the jar. */
@Timeout(120)
class MemoryTest {
    private static final int RELOADS = 10;
    private static final int ROWS = 1_000_000;
    private static final Path PROCESS = Path.of("/proc/self");

    private static void collectUntil(Callable<Boolean> done) throws Exception {
        while (!done.call()) {
            System.gc();
            Thread.sleep(10);
        }
    }

    private static long libraries() throws IOException {
        return Files.readAllLines(PROCESS.resolve("maps")).stream()
            .filter(line -> line.contains("chanfast_jni"))
            .map(line -> line.substring(line.indexOf('/'))).distinct().count();
    }

    /** The bytes that malloc has handed out would be better, but Java cannot ask for them. */
    private static long residentBytes() throws IOException {
        String status = Files.readString(PROCESS.resolve("status"));
        return 1024 * Long.parseLong(status.replaceAll("(?s).*VmRSS:\\s*(\\d+).*", "$1"));
    }

    @Test
    void whatIsNeverClosedIsFreedOnceItIsCollected() throws Exception {
        Set<Reference<?>> before = Set.copyOf(Handle.UNFREED);
        Table table = new Table(Rules.STANDARD);
        Set<Reference<?>> own = new HashSet<>(Handle.UNFREED);
        own.removeAll(before);
        assertEquals(1, own.size());
        Reference.reachabilityFence(table);
        table = null;
        collectUntil(() -> {
            new Table(Rules.STANDARD).close();
            return !Handle.UNFREED.containsAll(own);
        });
    }

    @Test
    void anExtensionWithStaticObjectsIsUnloadedWithAllThatItHolds() throws Exception {
        ByteBuffer ids = Batch.deal(ROWS, 20, 1);
        Set<Thread> threads = Thread.getAllStackTraces().keySet();
        List<ClassLoader> loaders = new ArrayList<>();
        List<Reference<ClassLoader>> watched = new ArrayList<>();
        for (int i = 0; i < RELOADS; i++) {
            loaders.add(loadExtension(ids));
            watched.add(new WeakReference<>(loaders.get(i)));
        }
        assertTrue(threads.containsAll(Thread.getAllStackTraces().keySet()));
        assertEquals(1 + RELOADS, libraries());

        System.gc();
        long loaded = residentBytes();
        loaders.clear();
        collectUntil(() -> libraries() == 1);
        assertTrue(watched.stream().allMatch(loader -> loader.get() == null));
        // A packed hand has at least three words.
        long freed = loaded - residentBytes();
        assertTrue(freed > 10L * ROWS * RELOADS, freed + " bytes were freed");
        assertEquals(ROWS, Batch.ofIds(ids, 20).isWin().length);
    }

    @SuppressWarnings("unchecked")
    private static ClassLoader loadExtension(ByteBuffer ids) throws Exception {
        URL[] places = {placeOf(Table.class), placeOf(Extension.class)};
        try (URLClassLoader loader = new URLClassLoader(places, null)) {
            Class<?> type = loader.loadClass(Extension.class.getName());
            ((Consumer<ByteBuffer>) type.getConstructor().newInstance()).accept(ids);
            return loader;
        }
    }

    private static URL placeOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation();
    }

    /** It keeps an object of each native type for good, and closes none. */
    public static final class Extension implements Consumer<ByteBuffer> {
        private static final Rules RULES = Rules.preset("online");
        private static final Bot BOT = new Bot(Bot.Kind.GREEDY);
        private static final Match MATCH = new Match(RULES);
        private static final Room ROOM = Room.builder(MATCH).build(0);
        private static final Table TABLE = new Table(RULES);
        private static PackedBatch packed;

        @Override
        public void accept(ByteBuffer ids) {
            packed = Batch.ofIds(ids, 20).pack();
            TABLE.play(0, BOT.move(TABLE, 0));
            try {
                ROOM.tick(-1);
            } catch (ChanException refusal) {
                ROOM.tick(100);
            }
        }
    }
}
