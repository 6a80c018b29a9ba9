#include "hand/score.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "base/keys.hpp"
#include "hand/phrases.hpp"

namespace chanfast {
namespace {

[[noreturn]] void refuse_win(Errc code, PhraseKey reason, Card card) {
    throw because(code, reason, {{"card", short_form(card)}});
}

[[noreturn]] void contradiction(PhraseKey reason) { throw because(Errc::Contradiction, reason); }

[[noreturn]] void refuse_count(Cuoc cuoc, std::int64_t count, const Rules& rules) {
    if (!contains(rules.every_cuoc(), cuoc)) throw because(Errc::InvalidCall, "unknown_picture");
    Particulars about = particulars_of(cuoc, rules);
    if (!rules.points.is_on(cuoc)) throw because(Errc::InvalidCall, "cuoc_off", about);
    about.emplace_back("count", count);
    about.emplace_back("most", most_repeats(cuoc));
    if (is_repeatable(cuoc)) throw because(Errc::InvalidCall, "cuoc_too_often", about);
    throw because(Errc::InvalidCall, "cuoc_once", about);
}

void check_dealt(const Hand& hand, const Occasion& occasion) {
    if (occasion.card != Card::None) contradiction("dealt_with_card");
    if (hand.mat != Mat{}) contradiction("dealt_with_melds");
    if (occasion.pha_thien) contradiction("dealt_pha_thien");
    require_size(hand, Sizes::Full);
}

Hand with_winning_card(Hand hand, Card card) {
    if (card == Card::None) contradiction("no_winning_card");
    if (hand.size() == kFullSize) {
        if (!contains(hand.concealed.held(), card)) {
            refuse_win(Errc::Contradiction, "winning_card_not_held", card);
        }
        return hand;
    }
    if (contains(hand.exhausted(), card)) refuse_win(Errc::TooManyCopies, "fifth_copy", card);
    hand.concealed.add(set_of(card));
    return hand;
}

/// The most that a right call may name: chì and bạch thủ can stand in for pictures.
Call callable(Call held) {
    if (any(held.named & kPictures)) held.named |= kReplacedByPictures;
    return held;
}

/// Visits each way to add to `call` some of the cước in `rest`, up to as often as `most` has them.
template <class Visit>
void for_each_part(const Call& most, CuocSet rest, const Call& call, const Visit& visit) {
    if (rest == 0) {
        visit(call);
        return;
    }
    const Cuoc cuoc = *CuocIn{rest};
    for (Word count = 0; count <= most[cuoc]; ++count) {
        Call more = call;
        more.add(cuoc, count);
        for_each_part(most, rest & ~cuoc_set(cuoc), more, visit);
    }
}

}  // namespace

Source source_with_key(std::string_view key) {
    if (const auto source = find_key<Source>(kSources, key)) return *source;
    throw Error(Errc::BadArgument, "source must be " + list_keys(kSources) + ", not " + quote(key));
}

Source source_with_code(std::int64_t code) {
    if (code >= 0 && code < std::ssize(kSources)) return static_cast<Source>(code);
    throw Error(Errc::BadArgument, quote_number(code) + " is not the code of a source");
}

Call as_judged(const Call& held, Call call, const Rules& rules) {
    if (rules.picture_absorbs_parts && any(call.named & held.named & kPictures)) {
        call.named &= ~kReplacedByPictures;
    }
    return call;
}

CallComparison compare_call(const Call& held, const Call& call, const Rules& rules) {
    const Call judged = as_judged(held, call, rules);
    const Call right = any(judged.named & kPictures) ? held : callable(held);
    const CuocSet excused =
        cuoc_set(Cuoc::Xuong) | (held.has(Cuoc::ThienU) & cuoc_set(Cuoc::BachThu));
    return {judged, right, rules.must_call & right.named & ~judged.named & ~excused};
}

bool allows(const Call& held, const Call& call, const Rules& rules) {
    const auto [judged, right, left_out] = compare_call(held, call, rules);
    if (any(left_out)) return false;
    bool within = true;
    for (const Cuoc cuoc : CuocIn{judged.named & ~cuoc_set(Cuoc::Xuong)})
        within = within && judged[cuoc] <= right[cuoc];
    return within;
}

std::optional<Call> least_call(const Call& held, const Rules& rules) {
    // A house's prices may make a longer call worth less, so every call is tried.
    std::optional<Score> least;
    const Call most = callable(held);
    for_each_part(most, most.named & ~cuoc_set(Cuoc::Xuong), {}, [&](Call call) {
        call.add_if(Cuoc::Xuong, is_zero(call.named));
        const Score score = price(as_judged(held, call, rules), rules);
        const bool is_lower = !least || score.total < least->total;
        if (is_lower && std::cmp_greater_equal(score.total, rules.minimum) &&
            allows(held, call, rules))
            least = score;
    });
    return least ? std::optional(least->call) : std::nullopt;
}

bool is_too_small(const Call& held, const Rules& rules) {
    return std::cmp_less(price(held, rules).total, rules.minimum) &&
           (rules.auto_call || !least_call(held, rules));
}

Particulars particulars_of(Cuoc cuoc, const Rules& rules) {
    const bool own = contains(kHouseCuoc, cuoc);
    return {{"cuoc", own ? rules.pictures[cuoc].name : facts_of(cuoc).vietnamese},
            {"key", key_of(cuoc, rules)}};
}

CuocCounts counts_of(const Call& call) {
    CuocCounts counts{};
    for (const Cuoc cuoc : CuocIn{call.named}) counts[static_cast<std::size_t>(cuoc)] = call[cuoc];
    return counts;
}

Call make_call(const CuocCounts& counts, const Rules& rules) {
    Call call;
    for (std::size_t code = 0; code < counts.size(); ++code) {
        const auto cuoc = static_cast<Cuoc>(code);
        const std::int64_t count = counts[code];
        if (count == 0) continue;
        if (!rules.points.is_on(cuoc) || count < 0 || count > most_repeats(cuoc))
            refuse_count(cuoc, count, rules);
        if (cuoc != Cuoc::Xuong) call.add(cuoc, static_cast<Word>(count));
    }
    call.add_if(Cuoc::Xuong, is_zero(call.named));
    return call;
}

Hand completed(const Hand& hand, const Occasion& occasion) {
    if (occasion.source != Source::Dealt) return with_winning_card(hand, occasion.card);
    check_dealt(hand, occasion);
    return hand;
}

std::optional<Score> score(const Hand& hand, const Occasion& occasion, const Rules& rules) {
    const bool dealt = occasion.source == Source::Dealt;
    const Hand full = completed(hand, occasion);
    const Call held =
        cuoc_held<Word>(full,
                        {dealt ? 0 : set_of(occasion.card), static_cast<Word>(occasion.source),
                         truth(occasion.thong), truth(occasion.dia_u), truth(occasion.pha_thien)},
                        rules);
    if (held == Call{}) return std::nullopt;
    return price(held, rules);
}

}  // namespace chanfast
