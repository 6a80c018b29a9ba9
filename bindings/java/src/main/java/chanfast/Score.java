package chanfast;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The cước of a win or of a call, and their worth under some rules. */
public final class Score {
    static final int CALL_BYTES = 48;

    // Places in a chanfast_score, which starts with whether there is a win.
    private static final int BASE = 4;
    private static final int GA = 8;
    private static final int TOTAL = 12;
    private static final int CALL = 16;

    private final int base;
    private final int ga;
    private final int total;
    private final byte[] call;
    private final Rules rules;

    Score(int base, int ga, int total, byte[] call, Rules rules) {
        this.base = base;
        this.ga = ga;
        this.total = total;
        this.call = call;
        this.rules = rules;
    }

    Score(byte[] struct, Rules rules) {
        ByteBuffer numbers = Native.numbers(struct);
        base = numbers.getInt(BASE);
        ga = numbers.getInt(GA);
        total = numbers.getInt(TOTAL);
        call = Arrays.copyOfRange(struct, CALL, CALL + CALL_BYTES);
        this.rules = rules;
    }

    static boolean isWin(byte[] struct) {
        return Native.numbers(struct).getInt(0) != 0;
    }

    /** What a call such as "chì, đôi tôm" is worth, whatever the hand. */
    public static Score ofCall(String call, Rules rules) {
        byte[] parsed = Native.callParse(Native.utf8(call, "call"), rules.handle);
        return new Score(Native.callScore(parsed, rules.handle), rules);
    }

    /** The points before gà. */
    public int base() {
        return base;
    }

    /** How many gà. */
    public int ga() {
        return ga;
    }

    /** The points with gà. */
    public int total() {
        return total;
    }

    /** How often each cước is there, by key and in calling order, a house's own included. */
    public Map<String, Integer> cuoc() {
        Map<String, Integer> counts = new LinkedHashMap<>();
        for (String key : format(Style.SHORT).split(" ")) {
            counts.merge(key, 1, Integer::sum);
        }
        return Collections.unmodifiableMap(counts);
    }

    /** How often a built-in cước is there. */
    public int count(Cuoc cuoc) {
        return call[cuoc.ordinal()];
    }

    /** A player's words as a table would read and judge them, for a win that holds these cước. */
    public Verdict judge(String words) {
        byte[] text = Native.utf8(words, "words");
        byte[] called = new byte[CALL + CALL_BYTES];
        boolean right = Native.callJudge(text, call, rules.handle, called) != 0;
        Json audit = new Json(Native.callAudit(text, call, rules.handle));
        return new Verdict(right, new Score(called, rules), audit.members());
    }

    /** Its call in a style. */
    public String format(Style style) {
        return Native.text(Native.callFormat(call, rules.handle, style.ordinal()));
    }

    private List<Object> parts() {
        return List.of(base, ga, total, format(Style.SHORT));
    }

    /** Whether both have the same cước and the same worth. */
    @Override
    public boolean equals(Object other) {
        return other instanceof Score && parts().equals(((Score) other).parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    /** Its call in Vietnamese. */
    @Override
    public String toString() {
        return format(Style.VI);
    }
}
