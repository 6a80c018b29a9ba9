package chanfast;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** Bad input. Programs should test {@link #code}, which is stable; the message is for people. */
public final class ChanException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    private final ErrorCode code;
    private final String json;
    private final Fault fault;
    private final int row;
    private final int position;

    ChanException(ErrorCode code, String message) {
        this(code, new Json("{\"code\":" + Json.quote(code.key()) + ",\"message\":"
            + Json.quote(message) + ",\"reason\":\"other\",\"particulars\":{}}"),
            null, Native.NONE, Native.NONE);
    }

    ChanException(ErrorCode code, Json json, Fault fault, int row, int position) {
        super(json.members().get("message").asString());
        this.code = code;
        this.json = json.toString();
        this.fault = fault;
        this.row = row;
        this.position = position;
    }

    /** What kind of thing is wrong. */
    public ErrorCode code() {
        return code;
    }

    /** The cause within its code, and as stable. It is "other" where no player is at fault. */
    public String reason() {
        return new Json(json).members().get("reason").asString();
    }

    /** What the reason mentions, such as the "card", the "count" or the "word". */
    public Map<String, String> particulars() {
        return new Json(json).members().get("particulars")
            .asMap(each -> each.toString().startsWith("\"") ? each.asString() : each.toString());
    }

    /** Its code, message, reason and particulars, which a client in any language can explain. */
    public String toJson() {
        return json;
    }

    /** With {@link ErrorCode#FAULT}, the fault that the move would be. */
    public Optional<Fault> fault() {
        return Optional.ofNullable(fault);
    }

    /** The first bad row of a batch, from 0. */
    public OptionalInt row() {
        return row == Native.NONE ? OptionalInt.empty() : OptionalInt.of(row);
    }

    /** Where in a text the trouble starts, in code points from 0. */
    public OptionalInt position() {
        return position == Native.NONE ? OptionalInt.empty() : OptionalInt.of(position);
    }
}
