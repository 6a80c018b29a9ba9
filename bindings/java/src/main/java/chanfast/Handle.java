package chanfast;

import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Owns an object of the engine's, and frees it when it is closed or collected. One that can change
 * or be closed is used only through {@link #read}, {@link #change} and {@link #write}.
 *
 * <p>Each new handle frees what the collected ones owned. A Cleaner's thread would instead hold on
 * to this class, so that a server could never unload an extension that has static rules.
 */
final class Handle {
    static final Set<Reference<?>> UNFREED = ConcurrentHashMap.newKeySet();
    private static final ReferenceQueue<Handle> COLLECTED = new ReferenceQueue<>();

    private final String name;
    private final ReadWriteLock lock;
    private final Remains remains;
    /** The library reads it. */
    private final long address;
    private boolean closed;

    Handle(String name, long address) {
        this(name, address, new ReentrantReadWriteLock());
    }

    private Handle(String name, long address, ReadWriteLock lock) {
        this.name = name;
        this.lock = lock;
        this.address = address;
        remains = new Remains(this);
        UNFREED.add(remains);
        for (Reference<?> gone = COLLECTED.poll(); gone != null; gone = COLLECTED.poll()) {
            ((Remains) gone).free();
        }
    }

    /** A handle to a part of this object, with which threads must take the same turns. */
    Handle part(String partName, long partAddress) {
        return new Handle(partName, partAddress, lock);
    }

    <T> T read(Function<Handle, T> call) {
        Lock held = acquire(lock.readLock());
        try {
            return call.apply(this);
        } finally {
            held.unlock();
        }
    }

    <T> T change(Function<Handle, T> call) {
        Lock held = acquire(lock.writeLock());
        try {
            return call.apply(this);
        } finally {
            held.unlock();
        }
    }

    void write(Consumer<Handle> call) {
        change(handle -> {
            call.accept(handle);
            return null;
        });
    }

    /** Waits for the calls that are under way. */
    void close() {
        lock.writeLock().lock();
        try {
            closed = true;
            remains.free();
        } finally {
            lock.writeLock().unlock();
        }
    }

    private Lock acquire(Lock wanted) {
        wanted.lock();
        if (closed) {
            wanted.unlock();
            throw new IllegalStateException("the " + name + " is closed");
        }
        return wanted;
    }

    /** What outlives a handle. */
    private static final class Remains extends PhantomReference<Handle> {
        private final long address;

        Remains(Handle handle) {
            super(handle, COLLECTED);
            address = handle.address;
        }

        void free() {
            if (UNFREED.remove(this)) {
                Native.free(address);
            }
        }
    }
}
