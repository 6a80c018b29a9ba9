// Reading meld codes, and checking them on the way.
//
// Both ways here gather the cards that the melds name into sets, and then count the sets. A code
// that is no meld adds nothing to them, and a card that is named too often carries, which loses a
// bit. So a count that falls short of the codes finds everything that is wrong at once.
#pragma once

#include "batch/kernels/lanes.hpp"

namespace chanfast::batch {

template <class V>
struct Laid {
    BasicMat<V> mat;
    V size;
    V unread;  ///< Not zero in a row whose mat is not all that its codes say.
};

/// The cards that a cạ can have.
inline constexpr CardSet kCaCards = kAllCards ^ set_of(Card::Chi);

/// Codes of this kind become the ids of their cards, and no others do.
template <class V>
CHANFAST_INLINE V ids_of(MeldKind kind, V codes) {
    return codes ^ V(static_cast<Word>(make_meld(kind, Card::V2)) * kEachByte);
}

/// The cards that chắn name. Their sum less their union is those that are named twice.
template <class V>
struct ChanCards {
    V all = V(0);
    V sum = V(0);

    CHANFAST_INLINE void add(V card) {
        all = all | card;
        sum = sum + card;
    }
    CHANFAST_INLINE void lay(BasicMat<V>& mat) const {
        mat.bon = (sum - all) & V(kAllCards);
        mat.chan = (all & V(kAllCards)) ^ mat.bon;
    }
};

/// Reads up to five melds with one bòn, one chíu and one cạ of a rank at most, as all but one in
/// 300 played wins have. It leaves any other row `unread`.
template <class V>
CHANFAST_INLINE Laid<V> read_usual_melds(const ByteRows& rows, std::size_t row) {
    prefetch_after<V::kLanes * kMeldStride>(rows.data + (row * rows.stride));
    const auto [a, b, c, d] = words_at<V>(rows, row);
    const V four = a & within<V>(rows, 0);
    const V fifth = b & within<V>(rows, 1);
    const V more = (fifth >> 8) | (c & within<V>(rows, 2)) | (d & within<V>(rows, 3));

    ChanCards<V> chan;
    for (const V& card : cards_in(ids_of(MeldKind::Chan, four))) chan.add(card);
    chan.add(card_in_byte<0>(ids_of(MeldKind::Chan, fifth)));
    V lacked = card_in_byte<0>(ids_of(MeldKind::Ca, fifth));
    for (const V& card : cards_in(ids_of(MeldKind::Ca, four))) lacked = lacked | card;
    lacked = lacked & V(kCaCards);
    const V ranks = ranks_with_one(lacked);
    // A chíu has a higher code than any other meld.
    const V higher = most_bytes(four, four >> 16);
    const V highest = most_bytes(most_bytes(higher, fifth), higher >> 8);

    BasicMat<V> mat;
    chan.lay(mat);
    mat.chiu = card_in_byte<0>(ids_of(MeldKind::Chiu, highest)) & V(kAllCards);
    mat.ca.ones = ((ranks << 3) - ranks) ^ lacked;
    mat.ca_count = ((ranks * V(kAllRanks)) >> 21) & V(7);  // The sum of the octal digits.

    // A truth value is -1.
    const V melds = V(4) - count_true_bytes(equal_bytes(four, V(0))) - greater(fifth, V(0));
    const V found = popcount((chan.all & V(kAllCards)) | mat.chiu) - greater(mat.bon, V(0));
    return {mat, (melds - greater(mat.chiu, V(0))) << 1, more | ((found + mat.ca_count) ^ melds)};
}

/// Reads any mat, so that what it leaves `unread` is bad.
template <class V>
CHANFAST_FLATTEN Laid<V> read_any_melds(const ByteRows& rows, std::size_t row) {
    ChanCards<V> chan;
    V chiu(0);
    Tally<V> ca;
    V given(0);
    for (std::size_t i = 0; const V& word : words_at<V>(rows, row)) {
        const V codes = word & within<V>(rows, i++);
        if (!any(codes)) continue;
        for (const V& card : cards_in(ids_of(MeldKind::Chan, codes))) chan.add(card);
        for (const V& card : cards_in(ids_of(MeldKind::Chiu, codes))) chiu = chiu | card;
        std::array<V, 4> in_ca = cards_in(ids_of(MeldKind::Ca, codes));
        for (V& cards : in_ca) cards = same_rank(cards & V(kCaCards)) & ~cards;
        ca.add(in_ca);
        given = given + ~equal_bytes(codes, V(0));
    }

    BasicMat<V> mat;
    chan.lay(mat);
    mat.chiu = chiu & V(kAllCards);
    mat.ca = ca.counts();
    mat.ca_count = mat.ca.size() >> 1;
    const V melds = count_true_bytes(given);
    const V found = popcount((chan.all | chiu) & V(kAllCards)) + popcount(mat.bon) + mat.ca_count;
    return {mat, (melds + popcount(mat.chiu)) << 1,
            (found ^ melds) | ca.too_many() | (mat.ca.fours & (mat.bon | mat.chiu))};
}

template <class V>
CHANFAST_INLINE Rows<V> put_together(const Rows<V>& cards, const Laid<V>& laid) {
    // Each part has at most four of a kind. Their sums must too, and must not wrap at eight.
    const BasicCounts<V>& concealed = cards.hand.concealed;
    const BasicCounts<V> on_mat = laid.mat.cards();
    const BasicCounts<V> all = concealed + on_mat;
    return {{concealed, laid.mat},
            all.fours,
            cards.lacking - laid.size,
            cards.bad | laid.unread | over_four(on_mat) | (on_mat.fours & concealed.fours) |
                over_four(all)};
}

}  // namespace chanfast::batch
