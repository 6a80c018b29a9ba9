package chanfast;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;

/** House rules. They never change, and their fields have the names that records give them. */
public final class Rules {
    /** The preset "standard". */
    public static final Rules STANDARD = new Rules();

    /** To C, null is the standard rules. */
    final Handle handle;

    private Rules() {
        handle = null;
    }

    Rules(long address) {
        handle = new Handle("rules", address);
    }

    /** The names of the presets. */
    public static List<String> presets() {
        return new Json(Native.rulesPresets()).asList(Json::asString);
    }

    /** A preset, such as "san_dinh". */
    public static Rules preset(String name) {
        return fromJson("{\"preset\":" + Json.quote(Objects.requireNonNull(name, "name")) + "}");
    }

    /** Reads fields that override a preset: {@code {"preset": "san_dinh", "ga_points": 0}}. */
    public static Rules fromJson(String json) {
        return new Rules(Native.rulesLoad(Native.utf8(json, "json")));
    }

    /** These rules with another number in one field, such as "seats". */
    public Rules with(String field, int value) {
        return withJson(field, Integer.toString(value));
    }

    /** These rules with one flag set or cleared, such as "pot". */
    public Rules with(String field, boolean value) {
        return withJson(field, Boolean.toString(value));
    }

    /** These rules with another word in one field, such as "faults". */
    public Rules with(String field, String value) {
        return withJson(field, Json.quote(Objects.requireNonNull(value, "value")));
    }

    private Rules withJson(String field, String value) {
        if (Objects.requireNonNull(field, "field").equals("preset")) {
            throw new ChanException(ErrorCode.BAD_RULES, "preset is no field: use Rules.preset");
        }
        Map<String, Json> fields = new LinkedHashMap<>(fields());
        fields.put(field, new Json(value));
        StringJoiner json = new StringJoiner(",", "{", "}");
        fields.forEach((key, each) -> json.add(Json.quote(key) + ":" + each));
        return fromJson(json.toString());
    }

    private Map<String, Json> fields() {
        return new Json(toJson()).members();
    }

    /** How many play. */
    public int seats() {
        return fields().get("seats").asInt();
    }

    /** An array with an object for each cước that can be called, for a client to offer. */
    public String callableCuocJson() {
        return Native.text(Native.rulesCallableCuoc(handle));
    }

    /** Every field, as a record has them. */
    public String toJson() {
        return Native.text(Native.rulesSave(handle));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Rules && toJson().equals(((Rules) other).toJson());
    }

    @Override
    public int hashCode() {
        return toJson().hashCode();
    }

    @Override
    public String toString() {
        return toJson();
    }
}
