// Scoring: the cước that a win holds, what a call is worth, and whether it is right.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "hand/rules.hpp"
#include "hand/shape.hpp"

namespace chanfast {

/// Where the winning card came from. Stable codes: append, never insert.
enum class Source : std::uint8_t { Dealt, OwnDraw, OtherDraw, Discard, Returned };
inline constexpr std::array<std::string_view, 5> kSources{"dealt", "own_draw", "other_draw",
                                                          "discard", "returned"};

// Each throws BadArgument if there is no such source.
Source source_with_key(std::string_view key);
Source source_with_code(std::int64_t code);

/// How a win came about, in words that the rules can compute with.
template <class W>
struct BasicOccasion {
    W card;    ///< The set of the winning card; empty for a win as dealt.
    W source;  ///< The code of a Source.
    W thong;   ///< Truth values.
    W dia_u;
    W pha_thien;

    CHANFAST_INLINE constexpr W from(Source wanted) const {
        return equal(source, W(static_cast<Word>(wanted)));
    }
};

template <class W>
struct BasicScore {
    BasicCall<W> call;
    W base;
    W ga;
    W total;

    constexpr bool operator==(const BasicScore&) const = default;
};

using Score = BasicScore<Word>;

/// The dịch of all the cước in a call, and the largest of their PriceList::lead_key.
template <class W>
struct PriceSum {
    W dich;
    W lead_key;
};

CHANFAST_INLINE PriceSum<Word> sum_prices(const Call& call, const PriceList& prices) {
    const auto dich = [&](Cuoc cuoc) { return static_cast<Word>(prices[cuoc].dich); };
    PriceSum<Word> sum{0, PriceList::kNoLead};
    for (const Cuoc cuoc : CuocIn{call.named}) {
        sum.dich += dich(cuoc);
        sum.lead_key = most(sum.lead_key, prices.lead_key(cuoc));
    }
    if (any(call.repeats & Call::kTwiceOrMore)) {
        for (const Cuoc cuoc : CuocIn{kRepeatable})
            sum.dich += most(call[cuoc] - 1, 0) * dich(cuoc);
    }
    return sum;
}

/// Each cước of `add_card_cuoc` reads the kinds of just one of these sets, which share no rank.
/// Counting the odds relies on it.
inline constexpr std::array kCountedTogether{kTomCards, kRedCards};

namespace detail {

/// The cước that depend on the 20 cards alone, however they pair.
template <class W>
CHANFAST_INLINE void add_card_cuoc(BasicCall<W>& call, const BasicCounts<W>& cards) {
    using enum Card;
    const auto [v3, w7, s8, s9] = cards.template of<V3, W7, S8, S9>();
    const auto [s3, v8, v9, chi] = cards.template of<S3, V8, V9, Chi>();
    const W reds = v8 + s8 + v9 + s9 + chi;
    call.add_if(Cuoc::BachDinh, is_zero(reds));
    call.add_if(Cuoc::TamDo, equal(reds, W(8)));
    call.add_if(Cuoc::KinhTuChi, equal(reds, W(kCopies)) & equal(chi, W(kCopies)));
    call.add(Cuoc::Leo, least(v9, least(s8, chi)));
    call.add(Cuoc::Tom, least(v3, least(s3, w7)));
}

/// Puts the picture cước that hold in the place of chì and bạch thủ.
template <class W>
CHANFAST_INLINE void add_pictures(BasicCall<W>& call, const BasicHand<W>& hand, W card,
                                  const Rules& rules) {
    const W eligible = card & has_all(call.named, kReplacedByPictures);
    if (!any(eligible & W(rules.pictures.winning_cards()))) return;

    const BasicMat<W>& mat = hand.mat;
    const W laid =
        mat.chan | mat.bon | mat.chiu | (mat.ca.held() & W(truth(!rules.picture_needs_chan)));
    const W concealed = hand.concealed.at_least_two();

    BasicCall<W> pictures;
    const auto add = [&](Cuoc cuoc, const Picture& picture) {
        pictures.add_if(cuoc, has_all(eligible, picture.wins_on) & has_all(laid, picture.laid) &
                                  has_all(concealed, picture.concealed));
    };
    for (std::size_t code = 0; code < kCuocCount; ++code) {
        const auto cuoc = static_cast<Cuoc>(code);
        if (contains(rules.points.enabled() & kPictures, cuoc)) add(cuoc, kCuocFacts[code].picture);
    }
    for (std::size_t i = 0; i < rules.pictures.size(); ++i)
        add(house_cuoc(i), rules.pictures[i].picture);

    const W held = pictures.named;
    call.named = (call.named | held) ^ (greater(held, W(0)) & W(kReplacedByPictures));
}

/// Every cước brings its dịch, and the highest brings the rest of its points as well.
template <class W>
CHANFAST_INLINE W base_of(const BasicCall<W>& call, const PriceSum<W>& sum, const Rules& rules) {
    const auto word = [](std::int32_t value) { return W(static_cast<Word>(value)); };
    W lead = (sum.lead_key & W(PriceList::kLeadMask)) - W(PriceList::kNoLead);
    if (rules.thap_thanh_adds_points) {
        W leads = W(0);
        for (const Cuoc cuoc : {Cuoc::ThapThanh, Cuoc::BachDinh, Cuoc::TamDo, Cuoc::KinhTuChi}) {
            const Price price = rules.points[cuoc];
            leads = leads + (call.has(cuoc) & word(price.points - price.dich));
        }
        lead = choose(call.has(Cuoc::ThapThanh), leads, lead);
    }
    return sum.dich + lead;
}

template <class W>
CHANFAST_INLINE W ga_of(const BasicCall<W>& call, const Rules& rules) {
    using enum Cuoc;
    const auto word = [](int value) { return W(static_cast<Word>(value)); };
    constexpr CuocSet kNarrow = cuoc_set(BachThu, BachThuChi);
    const CuocSet bach_dinh =
        cuoc_set(BachDinh) | (rules.ga_bach_dinh_needs_tom ? cuoc_set(Tom) : 0);
    const CuocSet tam_do = cuoc_set(TamDo) | (rules.ga_tam_do_needs_leo ? cuoc_set(Leo) : 0);
    const W named = call.named;
    const W pictures = named & W(kPictures);
    const W for_pictures = any(pictures) ? popcount(pictures) * word(rules.ga_picture) : W(0);
    return call[ThapThanh] + call[KinhTuChi] + call[PhaThien] +
           (call[UBon] & has_any(named, W(kNarrow | kPictures))) +
           (has_all(named, bach_dinh) & W(1)) + (has_all(named, tam_do) & W(1)) +
           (call.has(BachThuChi) & word(rules.ga_bach_thu_chi)) +
           (call.has(Chi) & has_any(named, W(kNarrow)) & word(rules.ga_chi_bach_thu)) +
           for_pictures;
}

}  // namespace detail

/// All that a hand holds, or an empty call if it does not win on this occasion. The hand has 20
/// cards, with the winning card among the concealed ones.
template <class W>
CHANFAST_INLINE BasicCall<W> cuoc_held(const BasicHand<W>& hand, const BasicOccasion<W>& occasion,
                                       const Rules& rules) {
    const W complete = is_win(shape_of(hand));
    if (!any(complete)) return {};

    const BasicCounts<W>& concealed = hand.concealed;
    const W card = occasion.card;
    const W dealt = occasion.from(Source::Dealt);
    const W returned = occasion.from(Source::Returned);
    const W on_chi = equal(card, W(set_of(Card::Chi)));
    const W chiu_u = has_any(concealed.fours, card);
    const W loose = loose_cards(shape_of(hand));
    const W six_chan = equal(loose, W(2 * kMostCa));
    // The card made the sixth chắn out of a què, not out of a ba đầu.
    const W bach_thu = six_chan & is_zero(concealed.ones & same_rank(card)) &
                       (~dealt | W(truth(rules.thien_u_bach_thu)));

    BasicCall<W> call;
    call.add_if(Cuoc::Thong, occasion.thong);
    call.add_if(Cuoc::Chi, occasion.from(Source::OwnDraw) | returned);
    call.add_if(Cuoc::ThienU, dealt);
    call.add_if(Cuoc::DiaU, occasion.dia_u & ~dealt);
    call.add_if(Cuoc::ChiuU, chiu_u);
    call.add_if(Cuoc::UBon, has_any(hand.mat.chan & concealed.twos, card));
    call.add_if(Cuoc::BachThu, bach_thu & ~on_chi);
    call.add_if(Cuoc::BachThuChi, bach_thu & on_chi);
    call.add_if(Cuoc::ThapThanh, is_zero(loose));
    call.add(Cuoc::ThienKhai, popcount(concealed.fours & ~card));
    call.add(Cuoc::Chiu, popcount(hand.mat.chiu));
    call.add(Cuoc::Bon, popcount(hand.mat.bon));
    call.add_if(Cuoc::PhaThien, occasion.pha_thien & W(rules.points.enabled()));
    detail::add_card_cuoc(call, hand.cards());
    detail::add_pictures(call, hand, card, rules);
    call.add_if(Cuoc::Xuong, is_zero(call.named));

    const W needs_chiu = returned | occasion.from(Source::Discard);
    const W barred = (needs_chiu & ~chiu_u) | (on_chi & ~six_chan & W(truth(!rules.wide_chi)));
    const W wins = complete & ~barred;
    return {call.named & wins, call.repeats & wins};
}

template <class W>
CHANFAST_INLINE BasicScore<W> price(const BasicCall<W>& call, const PriceSum<W>& sum,
                                    const Rules& rules) {
    const W base = detail::base_of(call, sum, rules);
    const W ga = detail::ga_of(call, rules);
    return {call, base, ga, base + (ga * W(static_cast<Word>(rules.ga_points)))};
}

/// What a call is worth. An empty one is worth nothing.
CHANFAST_INLINE Score price(const Call& call, const Rules& rules) {
    return price(call, sum_prices(call, rules.points), rules);
}

/// A call as it is judged and priced for a hand that holds `held`: without what its pictures
/// absorb.
Call as_judged(const Call& held, Call call, const Rules& rules);

struct CallComparison {
    Call judged;
    Call right;            ///< The most that it may name.
    CuocSet left_out = 0;  ///< Of what `must_call` has.
};
CallComparison compare_call(const Call& held, const Call& call, const Rules& rules);
/// Whether a call is right for a hand that holds `held`.
bool allows(const Call& held, const Call& call, const Rules& rules);

/// Of the right calls that reach the minimum, one of the lowest total. There may be none.
std::optional<Call> least_call(const Call& held, const Rules& rules);
/// Whether a win that holds this is fined as below the minimum, whatever is called.
bool is_too_small(const Call& held, const Rules& rules);

/// A cước as a phrase names it: `cuoc` is its name, and `key` its key.
Particulars particulars_of(Cuoc cuoc, const Rules& rules);

/// How often each cước is named, by its code.
using CuocCounts = std::array<std::int64_t, kCuocSlots>;
CuocCounts counts_of(const Call& call);

/// The call that names these cước; naming none is xuông. Throws InvalidCall.
Call make_call(const CuocCounts& counts, const Rules& rules);

/// How a win came about, as a caller states it.
struct Occasion {
    Card card = Card::None;
    Source source = Source::Dealt;
    bool thong = false;
    bool dia_u = false;
    bool pha_thien = false;
};

/// The hand with its winning card. Throws where the hand and the occasion cannot go together.
Hand completed(const Hand& hand, const Occasion& occasion);

/// Scores the 19 cards before the win, or the 20 that include the winning card. Gives nothing where
/// there is no win, and throws as `completed` does.
std::optional<Score> score(const Hand& hand, const Occasion& occasion, const Rules& rules);

}  // namespace chanfast
