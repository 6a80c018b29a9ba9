#include "table/grounds.hpp"

#include <bit>
#include <utility>

#include "text/text.hpp"

namespace chanfast {
namespace {

std::string listed(CardSet cards) { return format_cards(list_cards(Counts{cards})); }

Particular first_fault(FaultSet faults) {
    return {"fault", key_of(static_cast<Fault>(std::countr_zero(faults)))};
}

Saying why_not_whole(const Hand& hand) {
    if (hand.mat.ca_count > kMostCa) return {"too_many_ca", {{"count", hand.mat.ca_count}}};
    if (hand.size() == kWaitingSize) return {"not_waiting", {{"count", distance(hand)}}};
    const CardSet odd = hand.concealed.ones;
    const CardSet unpaired = odd & cards_of_ranks(ranks_with_odd(odd));
    if (any(unpaired)) return {"not_paired", {{"cards", listed(unpaired)}}};
    return {"too_few_chan", {{"count", (kFullSize - loose_cards(shape_of(hand))) / 2}}};
}

}  // namespace

Grounds why_no_win(const Hand& hand, const Occasion& occasion, const Rules& rules) {
    if (score(hand, occasion, rules)) return {};
    const Hand full = completed(hand, occasion);
    if (!any(is_win(full))) return {why_not_whole(full)};
    if (!score(hand, {occasion.card, Source::OwnDraw}, rules)) return {Saying{"no_wide_chi"}};
    return {Saying{"needs_chiu_u", {{"card", short_form(occasion.card)}}}};
}

Grounds grounds_of_hand(const Hand& hand, const Rules& rules) {
    const CardSet last = hand.size() == kWaitingSize ? waits(shape_of(hand), true)
                                                     : hand.concealed.held() & is_win(hand);
    if (!any(last)) return {why_not_whole(hand)};
    Grounds grounds;
    if (contains(last, Card::Chi)) grounds = why_no_win(hand, {Card::Chi, Source::OwnDraw}, rules);
    for (const Source source : {Source::OwnDraw, Source::OtherDraw}) {
        CardSet small = 0;
        for (const Card card : CardsIn{last}) {
            const std::optional<Score> won = score(hand, {card, source}, rules);
            if (won && is_too_small(won->call, rules)) small |= set_of(card);
        }
        if (!any(small)) continue;
        grounds.push_back({"small_wins",
                           {{"cards", listed(small)},
                            {"source", kSources.at(static_cast<std::size_t>(source))},
                            {"minimum", rules.minimum},
                            {"fine", rules.below_minimum_fine}}});
    }
    return grounds;
}

Grounds grounds_of_call(const Call& held, const Call& call, const Rules& rules) {
    const auto [judged, right, left_out] = compare_call(held, call, rules);
    const auto total = static_cast<int>(price(judged, rules).total);
    const Outcome outcome = outcome_of_call(held, call, total, rules);
    const Particular fine{"fine", -due_from_each(outcome, total, rules)};
    if (outcome == Outcome::BelowMinimum)
        return {Saying{"below_minimum", {{"total", total}, {"minimum", rules.minimum}, fine}}};
    if (outcome != Outcome::WrongCall) return {};

    Grounds grounds;
    const auto add = [&](PhraseKey phrase, Cuoc cuoc, Word called, Word had) {
        grounds.push_back({phrase, particulars_of(cuoc, rules)});
        grounds.back().particulars.emplace_back("count", called);
        grounds.back().particulars.emplace_back("held", had);
    };
    for (const Cuoc cuoc : CuocIn{judged.named & ~cuoc_set(Cuoc::Xuong)}) {
        if (judged[cuoc] <= right[cuoc]) continue;
        const bool replaced = contains(kReplacedByPictures, cuoc) && any(held.named & kPictures);
        add(replaced          ? PhraseKey("call_replaced")
            : right[cuoc] > 0 ? PhraseKey("call_too_many")
                              : PhraseKey("call_not_held"),
            cuoc, judged[cuoc], right[cuoc]);
    }
    for (const Cuoc cuoc : CuocIn{left_out}) add("call_left_out", cuoc, 0, right[cuoc]);
    grounds.push_back({"call_fined", {fine}});
    return grounds;
}

Grounds grounds_of_result(const Table& table, const Result& result) {
    if (result.outcome == Outcome::Draw) return {};
    const State& state = table.state();
    const Seat& claimant = state.seats[result.seat];
    Grounds grounds;
    if (result.outcome == Outcome::FalseWin) {
        grounds = why_no_win(claimant.hand, table.winning_occasion(), table.rules());
    } else if (result.outcome == Outcome::FaultyWin) {
        grounds = {{"spoiled_by", {first_fault(spoiling_faults(claimant, state.open_card()))}}};
    } else if (result.outcome == Outcome::Forfeit) {
        grounds = {{"spoiled_by", {first_fault(claimant.faults & kForfeitFaults)}}};
    } else if (result.outcome != Outcome::Won) {
        grounds = grounds_of_call(state.held, state.call, table.rules());
    }
    // Whether they had yet answered is left out, since that depends on who was quicker.
    for (bool is_behind = false; const int seat : state.claim.asked) {
        if (is_behind && state.claim.may_win[seat] && state.held != Call{})
            grounds.push_back({"lost_win", {{"who", seat}, {"whom", result.seat}}});
        is_behind = is_behind || seat == result.seat;
    }
    return grounds;
}

Grounds warnings_of_win(const State& state, const Rules& rules, int seat) {
    const Seat& own = state.seats[seat];
    if (const FaultSet spoiling = spoiling_faults(own, state.open_card()); spoiling != 0)
        return {Saying{"win_spoiled", {first_fault(spoiling), {"fine", rules.fine}}}};
    // It does not give the total, which would help with a blind call.
    if (is_too_small(holding(state, rules, seat), rules)) {
        return {Saying{"win_too_small",
                       {{"minimum", rules.minimum}, {"fine", rules.below_minimum_fine}}}};
    }
    if (const FaultSet forfeits = own.faults & kForfeitFaults; forfeits != 0)
        return {Saying{"win_forfeited", {first_fault(forfeits)}}};
    return {};
}

void write_particulars(json::Writer& out, const Particulars& particulars) {
    out.begin_object();
    for (const auto& [name, text, number] : particulars)
        number ? out.key(name).integer(*number) : out.key(name).string(text);
    out.end_object();
}

void write_grounds(json::Writer& out, const Grounds& grounds) {
    out.begin_array();
    for (const auto& [phrase, particulars] : grounds) {
        out.begin_object();
        out.key("reason").word(phrase.row->key);
        write_particulars(out.key("particulars"), particulars);
        out.end_object();
    }
    out.end_array();
}

}  // namespace chanfast
