// Rules, cards, hands, scores and calls.
#include <span>
#include <vector>

#include "batch/cells.hpp"
#include "capi/values.hpp"
#include "hand/discards.hpp"
#include "table/writing.hpp"
#include "text/rules.hpp"

using namespace chanfast;
using namespace chanfast::capi;

namespace {

chanfast_groups groups_of(const Hand& hand) {
    const auto [ca, ba_dau, que] = odd_groups(hand);
    return {hand.concealed.at_least_two(), hand.concealed.fours, ca, ba_dau, que};
}

}  // namespace

int32_t chanfast_fault_describe(int32_t fault, char* json, int64_t capacity, int64_t* needed,
                                chanfast_error* error) {
    return guarded_json(json, capacity, needed, error, [&](json::Writer& out) {
        out.begin_object();
        write_fault_members(out, static_cast<Fault>(within(fault, 0, kFaultCount - 1, "fault")));
        out.end_object();
    });
}

int32_t chanfast_rules_load(const char* json, chanfast_rules** rules, chanfast_error* error) {
    return guarded(error, [&] {
        chanfast_rules*& out = at(rules, "rules");
        out = new chanfast_rules{read_rules(json::parse(text_at(json, "json")))};
    });
}

int32_t chanfast_rules_save(const chanfast_rules* rules, char* json, int64_t capacity,
                            int64_t* needed, chanfast_error* error) {
    return guarded_json(json, capacity, needed, error,
                        [&](json::Writer& out) { write_rules(out, to_rules(rules)); });
}

void chanfast_rules_free(chanfast_rules* rules) { delete rules; }

int32_t chanfast_rules_presets(char* json, int64_t capacity, int64_t* needed,
                               chanfast_error* error) {
    return guarded_json(json, capacity, needed, error,
                        [](json::Writer& out) { json::write_strings(out, kPresets); });
}

int32_t chanfast_rules_callable_cuoc(const chanfast_rules* rules, char* json, int64_t capacity,
                                     int64_t* needed, chanfast_error* error) {
    return guarded_json(json, capacity, needed, error,
                        [&](json::Writer& out) { write_callable_cuoc(out, to_rules(rules)); });
}

int32_t chanfast_cards_parse(const char* text, uint8_t* cards, int64_t capacity, int64_t* needed,
                             chanfast_error* error) {
    return guarded(error,
                   [&] { put_items(parse_cards(text_at(text, "text")), cards, capacity, needed); });
}

int32_t chanfast_cards_format(const uint8_t* cards, int64_t count, int32_t style, char* text,
                              int64_t capacity, int64_t* needed, chanfast_error* error) {
    return guarded(error, [&] {
        if (within(count, 0, kDeckSize, "count") != 0) at(cards, "cards");
        std::vector<Card> checked;
        for (const uint8_t id : std::span(cards, static_cast<std::size_t>(count))) {
            if (!is_card_id(id)) throw Flaw{.code = Errc::BadCard, .value = id}.error();
            checked.push_back(static_cast<Card>(id));
        }
        put_text(format_cards(checked, to_style(style)), text, capacity, needed);
    });
}

int32_t chanfast_hand_parse(const char* text, chanfast_hand* hand, chanfast_error* error) {
    return guarded(error, [&] { at(hand, "hand") = from_hand(parse_hand(text_at(text, "text"))); });
}

int32_t chanfast_hand_format(const chanfast_hand* hand, int32_t style, char* text, int64_t capacity,
                             int64_t* needed, chanfast_error* error) {
    return guarded(error, [&] {
        put_text(format_hand(to_hand(hand), to_style(style)), text, capacity, needed);
    });
}

int32_t chanfast_hand_is_win(const chanfast_hand* hand, uint8_t* win, chanfast_error* error) {
    return guarded(error,
                   [&] { at(win, "win") = any(is_win(to_hand(hand, Sizes::Full))) ? 1 : 0; });
}

int32_t chanfast_hand_distance(const chanfast_hand* hand, uint8_t* distance,
                               chanfast_error* error) {
    return guarded(error, [&] {
        at(distance, "distance") = static_cast<uint8_t>(chanfast::distance(to_hand(hand)));
    });
}

int32_t chanfast_hand_waits(const chanfast_hand* hand, const chanfast_rules* rules, uint32_t* cards,
                            chanfast_error* error) {
    return guarded(error, [&] {
        at(cards, "cards") = waits(to_hand(hand, Sizes::Waiting), to_rules(rules).wide_chi);
    });
}

int32_t chanfast_hand_improving(const chanfast_hand* hand, uint32_t* cards, chanfast_error* error) {
    return guarded(error, [&] { at(cards, "cards") = improving(to_hand(hand)); });
}

int32_t chanfast_hand_discards(const chanfast_hand* hand, const char* seen,
                               const chanfast_rules* rules, chanfast_discard* discards,
                               int64_t capacity, int64_t* needed, chanfast_error* error) {
    return guarded(error, [&] {
        const Hand full = to_hand(hand, Sizes::Full);
        const Counts outside = seen != nullptr ? batch::seen_in(std::string_view(seen)) : Counts{};
        const std::vector<RankedDiscard> ranked =
            rank_discards(full, unseen_beside(full, outside), to_rules(rules).wide_chi);
        make_room(ranked.size(), discards, capacity, needed);
        for (const auto& [card, left, closer, live] : ranked) {
            *discards++ = {static_cast<int32_t>(card), static_cast<int32_t>(left), closer,
                           static_cast<int32_t>(live)};
        }
    });
}

int32_t chanfast_hand_decompose(const chanfast_hand* hand, chanfast_groups* groups,
                                chanfast_error* error) {
    return guarded(error, [&] { at(groups, "groups") = groups_of(to_hand(hand)); });
}

int32_t chanfast_hand_arrange(const char* text, chanfast_hand* hand, chanfast_groups* groups,
                              chanfast_error* error) {
    return guarded(error, [&] {
        chanfast_groups& out = at(groups, "groups");
        HandBuilder builder;
        add_to_hand(builder, text_at(text, "text"));
        const Hand part = builder.build_part();
        at(hand, "hand") = from_hand(part);
        out = groups_of(part);
    });
}

int32_t chanfast_hand_score(const chanfast_hand* hand, const chanfast_occasion* occasion,
                            const chanfast_rules* rules, chanfast_score* score,
                            chanfast_error* error) {
    return guarded(error, [&] {
        const Hand checked = to_hand(hand);
        const std::optional<Score> won =
            chanfast::score(checked, to_occasion(at(occasion, "occasion")), to_rules(rules));
        at(score, "score") = won ? from_score(*won) : chanfast_score{};
    });
}

int32_t chanfast_call_parse(const char* text, const chanfast_rules* rules, chanfast_call* call,
                            chanfast_error* error) {
    return guarded(error, [&] {
        at(call, "call") = from_call(parse_call(text_at(text, "text"), to_rules(rules)));
    });
}

int32_t chanfast_call_format(const chanfast_call* call, const chanfast_rules* rules, int32_t style,
                             char* text, int64_t capacity, int64_t* needed, chanfast_error* error) {
    return guarded(error, [&] {
        const Rules& known = *vocabulary_of(to_rules(rules));
        put_text(format_call(to_call(at(call, "call"), known), known, to_style(style)), text,
                 capacity, needed);
    });
}

int32_t chanfast_call_score(const chanfast_call* call, const chanfast_rules* rules,
                            chanfast_score* score, chanfast_error* error) {
    return guarded(error, [&] {
        const Rules& in_force = to_rules(rules);
        at(score, "score") = from_score(price(to_call(at(call, "call"), in_force), in_force));
    });
}

int32_t chanfast_call_is_right(const chanfast_call* call, const chanfast_call* held,
                               const chanfast_rules* rules, uint8_t* right, chanfast_error* error) {
    return guarded(error, [&] {
        const Rules& in_force = to_rules(rules);
        const Call called = to_call(at(call, "call"), in_force);
        at(right, "right") = allows(to_call(at(held, "held"), in_force), called, in_force) ? 1 : 0;
    });
}

int32_t chanfast_call_judge(const char* text, const chanfast_call* held,
                            const chanfast_rules* rules, chanfast_score* score, uint8_t* right,
                            chanfast_error* error) {
    return guarded(error, [&] {
        const Rules& in_force = to_rules(rules);
        const Call holds = to_call(at(held, "held"), in_force);
        const Call called = read_call(text_at(text, "text"), in_force, holds);
        uint8_t& verdict = at(right, "right");
        at(score, "score") = from_score(price(as_judged(holds, called, in_force), in_force));
        verdict = allows(holds, called, in_force) ? 1 : 0;
    });
}

int32_t chanfast_call_audit(const char* text, const chanfast_call* held,
                            const chanfast_rules* rules, char* json, int64_t capacity,
                            int64_t* needed, chanfast_error* error) {
    return guarded_json(json, capacity, needed, error, [&](json::Writer& out) {
        const Rules& in_force = to_rules(rules);
        const Call holds = to_call(at(held, "held"), in_force);
        const Call called = read_call(text_at(text, "text"), in_force, holds);
        const auto total =
            static_cast<int>(price(as_judged(holds, called, in_force), in_force).total);
        const Outcome outcome = outcome_of_call(holds, called, total, in_force);
        out.begin_object();
        out.key("outcome").string(key_of(outcome));
        out.key("call_total").integer(total);
        out.key("due").integer(due_from_each(outcome, total, in_force));
        out.end_object();
    });
}
