#include "hand/score.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "base/keys.hpp"

namespace chanfast {
namespace {

[[noreturn]] void contradiction(const std::string& why) { throw Error(Errc::Contradiction, why); }

void check_dealt(const Hand& hand, const Occasion& occasion) {
    if (occasion.card != Card::None) contradiction("a win as dealt has no winning card");
    if (hand.mat != Mat{}) contradiction("a win as dealt has no laid melds");
    if (occasion.pha_thien) contradiction("a win as dealt has chắn, so it cannot be phá thiên");
    require_size(hand, Sizes::Full);
}

Hand with_winning_card(Hand hand, Card card) {
    if (card == Card::None) contradiction("every source but 'dealt' needs a winning card");
    if (hand.size() == kFullSize) {
        if (!contains(hand.concealed.held(), card)) {
            contradiction("the 20 cards do not conceal the winning card, " + short_form(card));
        }
        return hand;
    }
    if (contains(hand.exhausted(), card)) {
        throw Error(Errc::TooManyCopies,
                    "the winning card would be a fifth copy of " + short_form(card));
    }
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

bool allows(const Call& held, const Call& call, const Rules& rules) {
    const Call judged = as_judged(held, call, rules);
    const Call right = any(judged.named & kPictures) ? held : callable(held);
    const CuocSet excused =
        cuoc_set(Cuoc::Xuong) | (held.has(Cuoc::ThienU) & cuoc_set(Cuoc::BachThu));
    if (any(rules.must_call & right.named & ~judged.named & ~excused)) return false;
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
        if (!contains(rules.every_cuoc(), cuoc)) {
            throw Error(Errc::InvalidCall, "the call names a picture cước that these rules lack");
        }
        if (!rules.points.is_on(cuoc)) {
            throw Error(Errc::InvalidCall,
                        std::string(key_of(cuoc, rules)) + " is off in these rules");
        }
        if (count < 0 || count > most_repeats(cuoc)) {
            const std::string limit = is_repeatable(cuoc)
                                          ? "up to " + std::to_string(most_repeats(cuoc)) + " times"
                                          : "once";
            throw Error(Errc::InvalidCall, std::string(key_of(cuoc, rules)) + " can be called " +
                                               limit + ", not " + quote_number(count) + " times");
        }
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
