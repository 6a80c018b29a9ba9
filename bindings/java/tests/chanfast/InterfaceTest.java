package chanfast;

import static chanfast.Support.CHECKOUT;
import static chanfast.Support.refused;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToIntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** All that chanfast.h has is offered, or is listed here as left out. */
class InterfaceTest {
    private static final Set<String> FUNCTIONS_LEFT_OUT = Set.of(
        "interface", // The jar holds the library that it was built with.
        "error_describe", // The glue calls it for each exception.
        "key", // Each enum has its keys.
        "call_is_right", // call_judge does the same and more,
        "table_play"); // and so does table_answer.

    private static final Set<String> CODES_LEFT_OUT = Set.of(
        "INTERFACE", "KEY_STATUS", "KEY_SOURCE", "KEY_CUOC", "KEY_FAULT", // With their functions.
        "BUFFER_TOO_SMALL", // The glue asks again.
        "INTERNAL", // It is an IllegalStateException.
        "CUOC_HOUSE"); // A house's pictures go by their keys.

    private static Stream<MatchResult> find(String pattern, String text) {
        return Pattern.compile(pattern, Pattern.DOTALL).matcher(text).results();
    }

    private static String header() throws IOException {
        return Files.readString(CHECKOUT.resolve("src/cpp/capi/include/chanfast.h"))
            .replaceAll("(?s)/\\*.*?\\*/", "");
    }

    @Test
    void everyFunctionIsOfferedOrLeftOut() throws IOException {
        StringBuilder sources = new StringBuilder();
        try (Stream<Path> files =
                 Files.list(CHECKOUT.resolve("bindings/java/src/main/java/chanfast"))) {
            for (Path file : files.collect(toList())) {
                sources.append(Files.readString(file));
            }
        }
        Set<String> known = new TreeSet<>(FUNCTIONS_LEFT_OUT);
        for (Method method : Native.class.getDeclaredMethods()) {
            String name = method.getName();
            if (Modifier.isNative(method.getModifiers()) && !name.matches("addressOf|free")) {
                assertTrue(find("Native(\\.|::)" + name + "\\b", sources.toString()).count() > 0,
                    name + " is never called");
                assertTrue(known.add(name.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT)));
            }
        }
        Set<String> declared = find("chanfast_(\\w+)\\(", header())
            .map(match -> match.group(1)).collect(toCollection(TreeSet::new));
        // Native.free stands for these. The glue does not compile if it lacks one.
        declared.removeIf(name -> name.endsWith("_free"));
        assertEquals(Set.of(), apart(declared, known));
    }

    @Test
    void everyCodeIsOfferedOrLeftOut() throws IOException, IllegalAccessException {
        Map<String, Integer> declared = new TreeMap<>();
        find("enum \\{(.*?)\\}", header()).forEach(body -> {
            int[] value = {-1};
            find("CHANFAST_(\\w+)(?: = (-?\\d+))?", body.group(1)).forEach(code -> {
                value[0] = code.group(2) == null ? value[0] + 1 : Integer.parseInt(code.group(2));
                declared.put(code.group(1), value[0]);
            });
        });
        CODES_LEFT_OUT.forEach(name -> assertFalse(declared.remove(name) == null, name));

        Map<String, Integer> offered = new TreeMap<>();
        for (Field field : Native.class.getDeclaredFields()) {
            offered.put(field.getName(), field.getInt(null));
        }
        add(offered, "", ErrorCode.values(), Enum::ordinal);
        add(offered, "SOURCE_", Source.values(), Enum::ordinal);
        add(offered, "CUOC_", Cuoc.values(), Enum::ordinal);
        add(offered, "STYLE_", Style.values(), Enum::ordinal);
        add(offered, "BOT_", Bot.Kind.values(), Enum::ordinal);
        add(offered, "MELD_", Meld.Kind.values(), Meld.Kind::code);
        add(offered, "MOVE_", Move.Kind.values(), kind -> kind.code);
        assertEquals(Set.of(), apart(declared.entrySet(), offered.entrySet()));
    }

    private static <E extends Enum<E>> void add(
        Map<String, Integer> codes, String prefix, E[] constants, ToIntFunction<E> code) {
        for (E constant : constants) {
            assertNull(codes.put(prefix + constant.name(), code.applyAsInt(constant)));
        }
    }

    /** What only one of the two has. */
    private static <T> Set<String> apart(Set<T> first, Set<T> second) {
        return Stream.concat(first.stream(), second.stream())
            .filter(item -> first.contains(item) != second.contains(item))
            .map(String::valueOf).collect(toCollection(TreeSet::new));
    }

    @Test
    void theFaultsAreTheEngines() {
        for (Fault fault : Fault.values()) {
            Map<String, Json> about = new Json(Native.faultDescribe(fault.ordinal())).members();
            assertEquals(about.get("fault").asString(), fault.key());
            assertEquals(about.get("penalty").asString(), Json.keyOf(fault.penalty()));
        }
        refused(ErrorCode.BAD_ARGUMENT, () -> Native.faultDescribe(Fault.values().length));
    }

    @Test
    void theOutcomesAreTheEngines() throws IOException {
        String source = Files.readString(CHECKOUT.resolve("src/cpp/table/settlement.hpp"));
        String list = find("kOutcomes = (.*?);", source).findFirst().orElseThrow().group(1);
        List<String> keys = find("\"(\\w+)\"", list).map(key -> key.group(1)).collect(toList());
        assertEquals(keys, Arrays.stream(Outcome.values()).map(Outcome::key).collect(toList()));
    }

    @Test
    void thePomHasTheEnginesVersion() throws IOException {
        String pom = Files.readString(CHECKOUT.resolve("bindings/java/pom.xml"));
        assertEquals(Library.version(),
            find("<version>(.*?)<", pom).findFirst().orElseThrow().group(1));
    }
}
