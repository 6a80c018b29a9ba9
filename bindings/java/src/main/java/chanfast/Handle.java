package chanfast;

import java.lang.ref.Cleaner;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;

/**
 * Owns an object of the engine's, and frees it when it is closed or collected. One that can change
 * or be closed is used only through {@link #read}, {@link #change} and {@link #write}.
 */
final class Handle {
    private static final Cleaner CLEANER = Cleaner.create();

    private final String name;
    private final ReadWriteLock lock;
    private final Cleaner.Cleanable cleanable;
    /** The library reads it. */
    private final long address;
    private boolean closed;

    Handle(String name, long address, LongConsumer free) {
        this(name, address, free, new ReentrantReadWriteLock());
    }

    private Handle(String name, long address, LongConsumer free, ReadWriteLock lock) {
        this.name = name;
        this.lock = lock;
        this.address = address;
        cleanable = CLEANER.register(this, () -> free.accept(address));
    }

    /** A handle to a part of this object, with which threads must take the same turns. */
    Handle part(String partName, long partAddress, LongConsumer free) {
        return new Handle(partName, partAddress, free, lock);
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
            cleanable.clean();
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
}
