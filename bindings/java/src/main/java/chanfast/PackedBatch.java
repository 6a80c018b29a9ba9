package chanfast;

/**
 * Checked hands in the engine's own memory, in the form that is quickest to evaluate. Close it to
 * free that memory at once, which the collector otherwise does in its own time.
 */
public final class PackedBatch extends Batch implements AutoCloseable {
    PackedBatch(Batch from, long address) {
        super(from, new Handle("packed batch", address));
    }

    /** Frees the hands, for every batch that was made from this one too. */
    @Override
    public void close() {
        packed.close();
    }
}
