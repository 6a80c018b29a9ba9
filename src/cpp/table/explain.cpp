#include "table/explain.hpp"

#include <algorithm>
#include <utility>

#include "table/grounds.hpp"
#include "table/reading.hpp"

namespace chanfast {
namespace {

/// An object, with the keys that it must have checked as they are read.
class Subject {
public:
    explicit Subject(const json::Value& value) : fields_(&value.object("what is explained")) {}

    bool has_key(std::string_view key) const { return json::find(*fields_, key) != nullptr; }
    /// Null if it is missing or null.
    const json::Value* find(std::string_view key) const { return given(*fields_, key); }
    const json::Value& operator[](std::string_view key) const {
        if (const json::Value* value = find(key)) return *value;
        throw Error(Errc::BadArgument, "what is explained has no " + quote(key));
    }
    const std::string& text(std::string_view key) const { return (*this)[key].string(key); }
    std::int64_t number(std::string_view key) const { return (*this)[key].integer(key); }
    bool flag(std::string_view key) const {
        return find(key) != nullptr && find(key)->boolean(key);
    }
    std::span<const json::Value> list(std::string_view key) const {
        if (find(key) == nullptr) return {};
        return find(key)->array(key);
    }
    /// The value of `key`, as the particular `name`.
    Particular as(std::string_view name, std::string_view key) const {
        if ((*this)[key].is<std::string>()) return {name, text(key)};
        return {name, number(key)};
    }

private:
    const json::Object* fields_;
};

class Explanation {
public:
    explicit Explanation(Voice voice) : voice_(std::move(voice)) {}

    std::string take() { return std::move(lines_); }

    /// What a thing is shows in its keys.
    void of(const Subject& subject) {
        if (subject.has_key("code")) {
            of_error(subject);
        } else if (subject.has_key("type")) {
            of_event(subject);
        } else if (subject.has_key("outcome")) {
            of_result(subject);
        } else if (subject.has_key("view")) {
            of_state(subject);
        } else if (subject.has_key("phase")) {
            of_view(subject);
        } else if (subject.has_key("points")) {
            of_transfer(subject);
        } else if (subject.has_key("reason")) {
            of_saying(subject);
        } else if (subject.has_key("move")) {
            of_move(subject);
        } else if (subject.has_key("hand")) {
            of_hand(subject);
        } else if (subject.has_key("cuoc")) {
            of_call(read_cuoc(subject["cuoc"], {}), subject);
        } else {
            throw Error(Errc::BadArgument,
                        "this is no error, event, result, view, state, transfer, "
                        "move, hand or score, so it cannot be explained");
        }
    }

private:
    void add_line(const std::string& line) {
        lines_.append(lines_.empty() ? "" : "\n").append(line);
    }
    void add(PhraseKey phrase, Particulars particulars = {}) {
        add_line(voice_.say(phrase, std::move(particulars)));
    }
    void add_each(const Grounds& grounds) {
        for (const auto& [phrase, particulars] : grounds) add(phrase, particulars);
    }

    static Particulars particulars_in(const Subject& saying) {
        Particulars particulars;
        if (const json::Value* value = saying.find("particulars")) {
            for (const auto& [key, each] : value->object("particulars")) {
                // A data frame gives each saying the keys of all.
                if (!each.is<std::nullptr_t>()) particulars.push_back(Subject(*value).as(key, key));
            }
        }
        return particulars;
    }

    void of_saying(const Subject& saying) {
        add_line(voice_.say("", saying.text("reason"), particulars_in(saying)));
    }

    void of_error(const Subject& error) {
        const std::string reason = error.find("reason") != nullptr ? error.text("reason") : "other";
        // A later release may have reasons that this one lacks.
        if (reason == "other" || place_in_catalogue(reason) == kCatalogue.size()) {
            add("other", {error.as("message", "message")});
            return;
        }
        const Particulars particulars = particulars_in(error);
        std::string place;
        for (const Particular& each : particulars) {
            if (each.name == "row") place.insert(0, voice_.say("in_row", {each}) + ": ");
            if (each.name == "place") place.insert(0, each.text + ": ");
        }
        const std::string why = voice_.say("", reason, particulars);
        add_line(place + why + (why.ends_with('.') || why.ends_with('?') ? "" : "."));
    }

    void of_event(const Subject& event) {
        const std::string& type = event.text("type");
        if (type == "end") {
            of_result(Subject(event["result"]));
        } else if (type == "deal") {
            add("did_deal", {event.as("who", "dealer"), event.as("card", "cai")});
            if (event.find("thong") != nullptr)
                lines_ += ' ' + voice_.say("did_thong", {event.as("who", "thong")});
        } else {
            const std::string what = deed(event, type);
            add_line(event.flag("automatic") ? voice_.say("did_automatic", {{"what", what}})
                                             : what);
        }
    }

    std::string deed(const Subject& event, const std::string& type) const {
        Particulars particulars{event.as("who", "seat")};
        if (type == "pot") {
            particulars.push_back(event.as("points", "points"));
            return voice_.say("paid_", event.text("for"), particulars);
        }
        if (type == "win" && event.find("card") == nullptr)
            return voice_.say("did_win_dealt", particulars);
        if (type == "call") particulars.emplace_back("call", spoken(event["call"]));
        for (const auto& [name, key] : {std::pair{"card", "card"}, std::pair{"own", "with"},
                                        std::pair{"whom", "door"}, std::pair{"fault", "fault"}}) {
            if (event.find(key) != nullptr) particulars.push_back(event.as(name, key));
        }
        const bool to_you = type == "return" && event.number("door") == voice_.you;
        return voice_.say("did_", to_you ? "return_to_you" : type, particulars);
    }

    /// An answer to a claim, or a move that the table made for a player.
    void of_move(const Subject& made) {
        if (made.find("why") == nullptr) {
            add_line(voice_.say("answer_", made.text("move"),
                                {made.as("who", "seat"), made.as("card", "card")}));
            return;
        }
        const Action action = parse_move(made.text("move")).action;
        std::string move = voice_.say("move_", key_of(action), {});
        if (action < Action::Draw) move += ' ' + format_card(card_of(action), voice_.style);
        add_line(voice_.say("made_", made.text("why"),
                            {made.as("who", "seat"), made.as("whom", "seat"), {"move", move}}));
    }

    void of_transfer(const Subject& transfer) {
        const bool from_pot = transfer.find("payer") == nullptr;
        Particulars particulars{transfer.as("who", from_pot ? "payee" : "payer"),
                                transfer.as("points", "points")};
        if (transfer.find("payee") != nullptr) particulars.push_back(transfer.as("whom", "payee"));
        add_line(voice_.say("paid_", transfer.text("reason"), particulars));
    }

    void of_state(const Subject& state) {
        for (const json::Value& each : state.list("players")) {
            const Subject player(each);
            if (player.find("seat") != nullptr && player.number("seat") == std::ssize(voice_.names))
                voice_.names.push_back(player.text("player"));
        }
        if (const json::Value* view = state.find("view")) of_view(Subject(*view));
        for (const json::Value& made : state.list("made_for_you")) of_move(Subject(made));
        if (state.flag("lost_win")) add("your_lost_win");
    }

    /// How a seat stands: who is báo, its own faults, and what a win would cost it.
    void of_view(const Subject& view) {
        if (view.find("seat") != nullptr) voice_.you = view.number("seat");
        for (const json::Value& seat : view.list("bao"))
            add("is_bao", {{"who", seat.integer("bao")}});
        if (!view.list("bao").empty()) add("term_bao");
        for (const json::Value& fault : view.list("faults"))
            add("did_fault", {view.as("who", "seat"), {"fault", fault.string("faults")}});
        for (const json::Value& warning : view.list("warnings")) of_saying(Subject(warning));
    }

    void of_result(const Subject& result) {
        const std::string& outcome = result.text("outcome");
        add_line(
            voice_.say("end_", outcome,
                       outcome == "draw" ? Particulars{} : Particulars{result.as("who", "seat")}));
        if (const json::Value* held = result.find("cuoc")) {
            const json::Value* call = result.find("call");
            const bool in_full = call != nullptr && spoken(*call) == spoken(*held);
            add("holds", {{"call", spoken(*held) + (in_full ? worth(result) : worth(*held))}});
            if (call != nullptr && !in_full)
                add("called", {{"call", spoken(*call) + worth(result)}});
        }
        for (const json::Value& each : result.list("grounds")) of_saying(Subject(each));
        of_payments(result, of_faults(result));
        of_pot(result);
    }

    /// Gives the seats that are báo.
    std::vector<std::int64_t> of_faults(const Subject& result) {
        std::vector<std::int64_t> bao;
        for (const json::Value& each : result.list("faults")) {
            const json::Array& pair = each.array("each of faults");
            if (pair.size() != 2)
                throw Error(Errc::BadArgument, "each of faults must be a seat and a key");
            const std::int64_t seat = pair[0].integer("a fault's seat");
            const Fault fault = fault_with_key(pair[1].string("a fault's key"));
            if (fault == Fault::BoU) add("declined_win", {{"who", seat}});
            if (penalty_of(fault) != Penalty::Bao) continue;
            add("became_bao", {{"who", seat}, {"fault", key_of(fault)}});
            bao.push_back(seat);
        }
        if (!bao.empty()) add("term_bao");
        return bao;
    }

    /// In every outcome, a seat that pays gives the same to each seat that gains.
    void of_payments(const Subject& result, const std::vector<std::int64_t>& bao) {
        if (result.list("payments").size() > kMaxSeats)
            throw Error(Errc::BadArgument, "payments must have a number for each seat");
        std::vector<std::int64_t> gains;
        for (const json::Value& each : result.list("payments"))
            gains.push_back(read_number(each, "payments", -kMaxSaved));
        const auto payees =
            std::ranges::count_if(gains, [](std::int64_t gain) { return gain > 0; });
        if (payees == 0 && result.text("outcome") != "draw") add("nobody_paid");
        const std::string_view reason = result.text("outcome") == "won" ? "win" : "fine";
        for (std::size_t payer = 0; payer < gains.size(); ++payer) {
            const bool is_bao = std::ranges::count(bao, static_cast<std::int64_t>(payer)) != 0;
            for (std::size_t payee = 0; gains[payer] < 0 && payee < gains.size(); ++payee) {
                if (gains[payee] <= 0) continue;
                const Particulars paid{
                    {"who", payer}, {"whom", payee}, {"points", -gains[payer] / payees}};
                add_line(voice_.say(is_bao ? "bao_paid_" : "paid_", reason, paid) + '.');
            }
        }
    }

    void of_pot(const Subject& result) {
        bool has_pot = false;
        for (int seat = 0; const json::Value& each : result.list("pot_paid")) {
            const Particulars paid{{"who", seat++}, {"points", each.integer("pot_paid")}};
            if (paid[1].number == 0) continue;
            add_line(voice_.say("put_in_pot", paid) + '.');
            has_pot = true;
        }
        if (result.flag("takes_pot")) {
            add_line(voice_.say("paid_pot",
                                {result.as("who", "seat"), result.as("points", "pot_taken")}) +
                     '.');
        } else if (has_pot) {
            add("pot_stays");
        }
    }

    void of_hand(const Subject& win) {
        const Rules& rules = voice_.in_force();
        const Hand hand = parse_hand(win.text("hand"));
        if (win.find("source") == nullptr && win.find("card") == nullptr) {
            add_each(grounds_of_hand(hand, rules));
            return;
        }
        const Occasion occasion{
            win.find("card") == nullptr ? Card::None : parse_card(win.text("card")),
            source_with_key(win.text("source")), win.flag("thong"), win.flag("dia_u"),
            win.flag("pha_thien")};
        add_each(why_no_win(hand, occasion, rules));
        if (const std::optional<Score> won = score(hand, occasion, rules)) of_call(won->call, win);
    }

    /// The subject's `call`, or else all that is held.
    void of_call(const Call& held, const Subject& subject) {
        const json::Value* call = subject.find("call");
        add_each(grounds_of_call(held, call != nullptr ? read_cuoc(*call, held) : held,
                                 voice_.in_force()));
    }

    Call read_cuoc(const json::Value& call, const Call& held) const {
        const Rules& rules = voice_.in_force();
        if (call.is<std::string>()) return read_call(call.string(""), rules, held);
        CuocCounts counts{};
        for (const auto& [key, count] : call.object("a call")) {
            const std::optional<Cuoc> cuoc = cuoc_with_key(key, rules);
            if (!cuoc) throw Error(Errc::InvalidCall, "no cước has the key " + quote(key));
            counts[static_cast<std::size_t>(*cuoc)] = count.integer(key);
        }
        return make_call(counts, rules);
    }

    /// A call as players say it. Without its rules, a house's own picture goes by its key.
    std::string spoken(const json::Value& call) const {
        const Rules& rules = voice_.in_force();
        CuocCounts counts{};
        std::string unknown;
        for (const auto& [key, count] : call.object("a call")) {
            if (const std::optional<Cuoc> cuoc = cuoc_with_key(key, rules)) {
                counts[static_cast<std::size_t>(*cuoc)] = count.integer(key);
            } else {
                unknown += ", " + printable(key);
            }
        }
        Call known;
        for (const Cuoc cuoc : CuocIn{rules.every_cuoc()}) {
            const std::int64_t count = counts[static_cast<std::size_t>(cuoc)];
            known.add(cuoc,
                      static_cast<Word>(std::clamp<std::int64_t>(count, 0, most_repeats(cuoc))));
        }
        const bool only_unknown = known == Call{} && !unknown.empty();
        return only_unknown ? unknown.substr(2) : format_call(known, rules) + unknown;
    }

    std::string worth(std::int64_t base, std::int64_t ga, std::int64_t total) const {
        return " = " +
               (ga == 0 ? std::to_string(total)
                        : voice_.say("with_ga", {{"total", total}, {"base", base}, {"ga", ga}}));
    }

    /// Of a result's call.
    std::string worth(const Subject& result) const {
        const Subject score(result["score"]);
        return worth(score.number("base"), score.number("ga"), score.number("total"));
    }

    /// Of some cước, which only their rules can price.
    std::string worth(const json::Value& cuoc) const {
        if (voice_.rules == nullptr) return "";
        const Score score = price(read_cuoc(cuoc, {}), *voice_.rules);
        return worth(score.base, score.ga, score.total);
    }

    Voice voice_;
    std::string lines_;
};

}  // namespace

std::string explain(const json::Value& subject, Voice voice) {
    if (subject.is<std::string>()) return voice.define(subject.string(""));
    Explanation explanation(std::move(voice));
    explanation.of(Subject(subject));
    return explanation.take();
}

}  // namespace chanfast
