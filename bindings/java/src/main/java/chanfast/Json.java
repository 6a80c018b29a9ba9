package chanfast;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;

/** A value in the compact JSON that the engine writes. Users' JSON is for the engine to read. */
final class Json {
    private final String text;

    Json(byte[] utf8) {
        this(Native.text(utf8));
    }

    Json(String text) {
        this.text = text;
    }

    static String quote(String string) {
        StringBuilder out = new StringBuilder("\"");
        for (char c : string.toCharArray()) {
            boolean plain = c >= ' ' && c != '"' && c != '\\';
            out.append(plain ? String.valueOf(c) : String.format("\\u%04x", (int) c));
        }
        return out.append('"').toString();
    }

    static String keyOf(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    boolean isNull() {
        return text.equals("null");
    }

    boolean asBoolean() {
        return text.equals("true");
    }

    int asInt() {
        return Integer.parseInt(text);
    }

    OptionalInt asOptionalInt() {
        return isNull() ? OptionalInt.empty() : OptionalInt.of(asInt());
    }

    long asLong() {
        return Long.parseLong(text);
    }

    double asDouble() {
        return Double.parseDouble(text);
    }

    /** The engine escapes a control character by its number, and a quote or a backslash as is. */
    String asString() {
        StringBuilder out = new StringBuilder();
        for (int i = 1; i < text.length() - 1; i++) {
            if (text.charAt(i) == '\\' && text.charAt(++i) == 'u') {
                out.append((char) Integer.parseInt(text, i + 1, i + 5, 16));
                i += 4;
            } else {
                out.append(text.charAt(i));
            }
        }
        return out.toString();
    }

    Optional<String> asOptionalString() {
        return isNull() ? Optional.empty() : Optional.of(asString());
    }

    <E extends Enum<E>> E asEnum(Class<E> type) {
        return Enum.valueOf(type, asString().toUpperCase(Locale.ROOT));
    }

    <T> List<T> asList(Function<Json, T> read) {
        List<T> items = new ArrayList<>();
        parts().forEach(part -> items.add(read.apply(part)));
        return Collections.unmodifiableList(items);
    }

    /** An object's members, in order. Null has none. */
    <T> Map<String, T> asMap(Function<Json, T> read) {
        Map<String, T> members = new LinkedHashMap<>();
        List<Json> parts = parts();
        for (int i = 0; i < parts.size(); i += 2) {
            members.put(parts.get(i).asString(), read.apply(parts.get(i + 1)));
        }
        return Collections.unmodifiableMap(members);
    }

    Map<String, Json> members() {
        return asMap(Function.identity());
    }

    /** An array's items, or an object's keys and values in turn. */
    private List<Json> parts() {
        List<Json> parts = new ArrayList<>();
        boolean quoted = false;
        for (int i = 0, start = 1, depth = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\\') {
                i++;
            } else if (quoted || c == '"') {
                quoted ^= c == '"';
            } else if (c == '[' || c == '{') {
                depth++;
            } else if (c == ']' || c == '}' ? --depth == 0 : depth == 1 && (c == ',' || c == ':')) {
                if (start < i) {
                    parts.add(new Json(text.substring(start, i)));
                }
                start = i + 1;
            }
        }
        return parts;
    }

    @Override
    public String toString() {
        return text;
    }
}
