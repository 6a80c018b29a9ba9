package chanfast;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/**
 * chanfast.h, function for function. Text and structs are bytes, and a function's last output is
 * returned. An output of type Object is an array or a direct buffer, which must be long enough.
 */
final class Native {
    static final int KINDS = 25;
    static final int DECK_SIZE = 100;
    static final int NO_CARD = 255;
    static final int NO_DISTANCE = 255;
    static final int NONE = -1;
    static final int OUT_OF_MEMORY = -2;

    static {
        Library.load();
    }

    private Native() {}

    /** Refuses what C would cut short, and what UTF-8 would turn into a question mark. */
    static byte[] utf8(String text, String name) {
        Objects.requireNonNull(text, name);
        for (int index = 0, position = 0; index < text.length(); position++) {
            int point = text.codePointAt(index);
            if (point == 0 || Character.getType(point) == Character.SURROGATE) {
                String cause = point == 0 ? "a NUL" : "half of a surrogate pair";
                String json = "{\"code\":\"malformed\",\"message\":\"" + name + " has " + cause
                    + " at position " + position + "\",\"reason\":\"stray_sign\",\"particulars\":{"
                    + String.format("\"word\":\"U+%04X\",\"position\":", point) + position + "}}";
                throw new ChanException(ErrorCode.MALFORMED, new Json(json), null, NONE, position);
            }
            index += Character.charCount(point);
        }
        return text.getBytes(UTF_8);
    }

    static String text(byte[] utf8) {
        return new String(utf8, UTF_8);
    }

    /** To read or write the numbers in some bytes. */
    static ByteBuffer numbers(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    }

    static byte[] seed(long seed) {
        return numbers(new byte[Long.BYTES]).putLong(seed).array();
    }

    /** The library calls this with a chanfast_error: its JSON for bad input, else its message. */
    private static void fail(int status, int fault, long row, long position, byte[] told) {
        if (status == OUT_OF_MEMORY) {
            throw new OutOfMemoryError("chanfast is out of native memory");
        }
        if (status < 0) {
            throw new IllegalStateException(text(told));
        }
        throw new ChanException(ErrorCode.values()[status], new Json(told),
            fault == NONE ? null : Fault.values()[fault], (int) row, (int) position);
    }

    /** Where a direct buffer starts. */
    static native long addressOf(Buffer buffer);

    /** Frees an object of any type. Those that are left are freed when the jar is unloaded. */
    static native void free(long address);

    static native String version();
    static native byte[] faultDescribe(int fault);

    static native long rulesLoad(byte[] json);
    static native byte[] rulesSave(Handle rules);
    static native byte[] rulesPresets();
    static native byte[] rulesCallableCuoc(Handle rules);

    static native byte[] explain(byte[] subject, byte[] options, Handle rules);
    static native byte[] phrases(byte[] options, Handle rules);

    static native byte[] cardsParse(byte[] text);
    static native byte[] cardsFormat(byte[] cards, long count, int style);
    static native byte[] handParse(byte[] text);
    static native byte[] handFormat(byte[] hand, int style);
    static native int handIsWin(byte[] hand);
    static native int handDistance(byte[] hand);
    static native int handWaits(byte[] hand, Handle rules);
    static native int handImproving(byte[] hand);
    static native byte[] handDiscards(byte[] hand, byte[] seen, Handle rules);
    static native byte[] handDecompose(byte[] hand);
    static native byte[] handArrange(byte[] text, Object hand);

    static native byte[] handScore(byte[] hand, byte[] occasion, Handle rules);
    static native byte[] callParse(byte[] text, Handle rules);
    static native byte[] callFormat(byte[] call, Handle rules, int style);
    static native byte[] callScore(byte[] call, Handle rules);
    static native int callJudge(byte[] text, byte[] held, Handle rules, Object score);
    static native byte[] callAudit(byte[] text, byte[] held, Handle rules);

    static native void batchIsWin(Batch batch, int threads, Object win);
    static native void batchDistance(Batch batch, int threads, Object distance);
    static native void batchWaits(Batch batch, Handle rules, int threads, Object cards);
    static native void batchDecompose(Batch batch, int threads, Object chan, Object secondChan,
        Object ca, Object baDau, Object que);
    static native void batchScore(Batch batch, byte[] occasions, long occasionCount, Handle rules,
        int threads, Object win, Object base, Object ga, Object total, Object calls);
    static native void batchValidate(Batch batch, int size, int threads, Object statuses);
    static native long batchPack(Batch batch, int threads);
    static native void batchDeal(long rows, int size, long seed, int threads, Object cards);

    static native byte[] moveParse(byte[] text, Handle rules);
    static native byte[] moveFormat(byte[] move, Handle rules);

    static native long tableNew(Handle rules, byte[] seed, byte[] deck, int dealer, int thong);
    static native long tableLoad(byte[] json);
    static native byte[] tableSave(Handle table);
    static native byte[] tableSaveWithResult(Handle table);
    static native long tableCopy(Handle table);
    static native void tableSetData(Handle table, byte[] json);
    static native byte[] tableDiscrepancies(Handle table);
    static native long tableRules(Handle table);
    static native byte[] tableHand(Handle table, int seat);
    static native byte[] tablePending(Handle table);
    static native byte[] tableLegalMoves(Handle table, int seat);
    static native byte[] tableDefaultMove(Handle table, int seat);
    static native int tablePrompt(Handle table, int seat);
    static native int tableHolds(Handle table);
    static native void tableAnswer(Handle table, int seat, byte[] move, long prompt);
    static native void tableReport(Handle table, int seat, byte[] fault);
    static native byte[] tableView(Handle table, int seat);
    static native byte[] tablePacedView(Handle table, int seat, long served);
    static native byte[] tableEvents(Handle table, int seat, long since);
    static native byte[] tableResult(Handle table);
    static native byte[] tableClaimedWin(Handle table, Object hand);

    static native long matchNew(Handle rules, byte[] seed, byte[] deck);
    static native long matchNewWithPlayers(
        Handle rules, byte[] seed, byte[] deck, byte[][] players, int count);
    static native long matchLoad(byte[] json);
    static native byte[] matchSave(Handle match);
    static native long matchTable(Handle match);
    static native long matchRound(Handle match);
    static native byte[] matchTotals(Handle match);
    static native void matchNextRound(Handle match, byte[] deck);
    static native void matchNextRoundUnder(Handle match, Handle rules, byte[] deck);
    static native void matchJoin(Handle match, byte[] player);
    static native void matchLeave(Handle match, byte[] player);
    static native void matchReplace(Handle match, byte[] leaver, byte[] newcomer);
    static native long matchBuyIn(Handle match, byte[] replacing);
    static native void matchClose(Handle match);
    static native byte[] matchTransfers(Handle match);
    static native byte[] matchStanding(Handle match);

    static native long botNew(int kind, long seed, int rollouts);
    static native byte[] botMove(Handle bot, Handle table, int seat);
    static native byte[] tableAdvise(Handle table, int seat, long seed, int rollouts);
    static native byte[] eventsAdvise(byte[] events, Handle rules, long seed, int rollouts);

    static native long roomNew(Handle match, double now, double turn, double hold, double grace,
        double vacate, byte[][] bots, int count, int bot, int standIn, int gather);
    static native long roomLoad(byte[] json, byte[] now);
    static native byte[] roomSave(Handle room);
    static native long roomMatch(Handle room);
    static native void roomEnter(Handle room, byte[] player, double now);
    static native void roomExit(Handle room, byte[] player, double now);
    static native void roomSit(Handle room, byte[] player, double now);
    static native void roomLeave(Handle room, byte[] player, double now);
    static native void roomReady(Handle room, byte[] player, double now);
    static native void roomPause(Handle room, byte[] player, double now);
    static native void roomResume(Handle room, byte[] player, double now);
    static native void roomPlay(Handle room, byte[] player, byte[] move, long prompt, double now);
    static native void roomTick(Handle room, double now);
    static native void roomClose(Handle room, double now);
    static native byte[] roomUpdate(Handle room);
    static native double roomWakeAt(Handle room);
    static native int roomInPlay(Handle room);
    static native byte[] roomState(Handle room, byte[] player, long since);
    static native byte[] roomTransfers(Handle room);
}
