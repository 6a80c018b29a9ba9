package chanfast;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;

/** Words the game for one reader, as plain text with one fact to a line. It never changes. */
public final class Voice {
    /** English, with cards in short form and seats by number. */
    public static final Voice ENGLISH = new Voice(Map.of("language", "\"en\""), null);
    /** The same in Vietnamese. */
    public static final Voice VIETNAMESE = new Voice(Map.of("language", "\"vi\""), null);

    /** Each value is JSON. */
    private final Map<String, String> options;
    private final Handle rules;

    private Voice(Map<String, String> options, Handle rules) {
        this.options = options;
        this.rules = rules;
    }

    /** This voice, with cards named in another style. */
    public Voice withStyle(Style style) {
        return with("style", Json.quote(Json.keyOf(Objects.requireNonNull(style, "style"))));
    }

    /** This voice, with a name for each seat. */
    public Voice withNames(List<String> names) {
        StringJoiner list = new StringJoiner(",", "[", "]");
        names.forEach(name -> list.add(Json.quote(name)));
        return with("names", list.toString());
    }

    /** This voice, for the reader in this seat, who is "you". */
    public Voice withYou(int seat) {
        return with("you", Integer.toString(seat));
    }

    /** This voice, with the rules by which hands and calls are judged and priced. */
    public Voice withRules(Rules known) {
        // The standard rules have no handle, and to C none means that the rules are not known.
        return new Voice(options, Rules.fromJson(known.toJson()).handle);
    }

    private Voice with(String option, String json) {
        Map<String, String> more = new LinkedHashMap<>(options);
        more.put(option, json);
        return new Voice(more, rules);
    }

    /** Why some input was refused. */
    public String explain(ChanException refusal) {
        return explainJson(refusal.toJson());
    }

    /** How a round ended, and who paid whom what. */
    public String explain(Result result) {
        return explainJson(result.toString());
    }

    /** Who paid whom, and for what. */
    public String explain(Transfer transfer) {
        return explainJson(transfer.toString());
    }

    /** Who is báo, the seat's own faults, and what its win would cost. It may be empty. */
    public String explain(View view) {
        return explainJson(view.toJson());
    }

    /** Why a hand is no win, or which of its wins are barred or fined. It may be empty. */
    public String explain(Hand hand) {
        return explainJson("{\"hand\":" + Json.quote(hand.toString()) + "}");
    }

    /** The same for anything that comes as JSON, such as an event or a room's state. */
    public String explainJson(String subject) {
        return Native.text(Native.explain(Native.utf8(subject, "subject"), optionsJson(), rules));
    }

    /** What a cước, a fault or a term means, by its key. */
    public String define(String key) {
        return explainJson(Json.quote(Objects.requireNonNull(key, "key")));
    }

    /** The whole catalogue by key, with each blank such as <code>{card}</code> left open. */
    public Map<String, String> phrases() {
        return new Json(Native.phrases(optionsJson(), rules)).asMap(Json::asString);
    }

    private byte[] optionsJson() {
        StringJoiner object = new StringJoiner(",", "{", "}");
        options.forEach((key, json) -> object.add(Json.quote(key) + ":" + json));
        return Native.utf8(object.toString(), "a name");
    }
}
