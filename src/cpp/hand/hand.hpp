// Hands: how they are stored, and how they are built from input that may be wrong.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "hand/cards.hpp"

namespace chanfast {

/// A hand has this many cards as it waits, and one more as it wins or owes a discard.
inline constexpr int kWaitingSize = 19;
inline constexpr int kFullSize = 20;

/// How many copies there are of each kind, as three sets: one for each binary digit of the count.
///
///                  ... 3v 2s 2w 2v
///     copies            4  0  3  2
///     ones              0  0  1  0     the kinds that are left when every chắn is taken out
///     twos              0  0  1  1
///     fours             1  0  0  0
template <class W>
struct BasicCounts {
    W ones = W(0);
    W twos = W(0);
    W fours = W(0);

    CHANFAST_INLINE constexpr W held() const { return ones | twos | fours; }
    CHANFAST_INLINE constexpr W at_least_two() const { return twos | fours; }
    CHANFAST_INLINE constexpr W exactly_three() const { return ones & twos; }
    /// How many pairs of each kind there are.
    CHANFAST_INLINE constexpr BasicCounts pairs() const { return {twos, fours, W(0)}; }

    CHANFAST_INLINE constexpr W operator[](Card card) const {
        const int id = id_of(card);
        return ((ones >> id) & W(1)) | (((twos >> id) & W(1)) << 1) | (((fours >> id) & W(1)) << 2);
    }

    /// Several counts at once, of kinds that are far enough apart for a count to fit between.
    template <Card... Cards>
    CHANFAST_INLINE constexpr std::array<W, sizeof...(Cards)> of() const {
        constexpr CardSet kSet = set_of(Cards...);
        static_assert((kSet & ((kSet << 1) | (kSet << 2))) == 0);
        const W counts = (ones & W(kSet)) | ((twos & W(kSet)) << 1) | ((fours & W(kSet)) << 2);
        return {((counts >> id_of(Cards)) & W(7))...};
    }

    CHANFAST_INLINE constexpr W size() const {
        return popcount(ones) + (popcount(twos) << 1) + (popcount(fours) << 2);
    }

    /// How many copies there are of the kinds in `set`.
    CHANFAST_INLINE constexpr W copies_of(W set) const {
        return BasicCounts{ones & set, twos & set, fours & set}.size();
    }

    /// The copies that are not among these: four less each count.
    CHANFAST_INLINE constexpr BasicCounts rest_of_deck() const {
        return {ones, twos ^ ones, W(kAllCards) & ~held()};
    }

    /// Adds a copy of each kind in `set`.
    CHANFAST_INLINE constexpr void add(W set) {
        fours = fours ^ (twos & ones & set);
        twos = twos ^ (ones & set);
        ones = ones ^ set;
    }

    /// Removes a copy of each kind in `set`, all of which are held.
    CHANFAST_INLINE constexpr void remove(W set) {
        ones = ones ^ set;
        twos = twos ^ (ones & set);
        fours = fours ^ (twos & ones & set);
    }

    /// The sum, where no count passes seven.
    CHANFAST_INLINE constexpr BasicCounts operator+(const BasicCounts& other) const {
        const W carry = ones & other.ones;
        return {ones ^ other.ones, twos ^ other.twos ^ carry,
                fours ^ other.fours ^ majority(twos, other.twos, carry)};
    }

    constexpr bool operator==(const BasicCounts&) const = default;
};

/// The kinds with five to seven copies.
template <class W>
CHANFAST_INLINE constexpr W over_four(const BasicCounts<W>& counts) {
    return counts.fours & (counts.ones | counts.twos);
}

/// The laid melds, without the order in which they were laid.
template <class W>
struct BasicMat {
    W chan = W(0);      ///< The kinds that are laid as one chắn,
    W bon = W(0);       ///< as two,
    W chiu = W(0);      ///< or as a chíu.
    BasicCounts<W> ca;  ///< The cards in cạ. Only one set of cạ gives these counts.
    W ca_count = W(0);

    CHANFAST_INLINE constexpr BasicCounts<W> cards() const {
        return ca + BasicCounts<W>{W(0), chan, bon | chiu};
    }

    CHANFAST_INLINE constexpr void lay_chan(W card) {
        bon = bon | (chan & card);
        chan = chan ^ card;
    }

    constexpr bool operator==(const BasicMat&) const = default;
};

template <class W>
struct BasicHand {
    BasicCounts<W> concealed;
    BasicMat<W> mat;

    CHANFAST_INLINE constexpr BasicCounts<W> cards() const { return concealed + mat.cards(); }

    /// The kinds of which the hand has every copy, concealed or laid.
    CHANFAST_INLINE constexpr W exhausted() const { return cards().fours; }

    /// 19 or 20. Chắn and melds have an even number of cards, so the odd cards decide.
    CHANFAST_INLINE constexpr W size() const {
        return W(kFullSize) - (popcount(concealed.ones) & W(1));
    }

    constexpr bool operator==(const BasicHand&) const = default;
};

using Counts = BasicCounts<Word>;
using Mat = BasicMat<Word>;
using Hand = BasicHand<Word>;

constexpr void lay(Mat& mat, Meld meld) {
    const CardSet cards = cards_of(meld);
    switch (kind_of(meld)) {
        case MeldKind::Chan: mat.lay_chan(cards); break;
        case MeldKind::Chiu: mat.chiu |= cards; break;
        case MeldKind::Ca:
            mat.ca.add(cards);
            ++mat.ca_count;
            break;
    }
}

/// The laid melds, in order of their codes.
std::vector<Meld> melds_of(const Mat& mat);

/// The meld that some cards make, if any.
std::optional<Meld> meld_of(std::span<const Card> cards);

/// The cards of a meld or of a set of counts, copies repeated, in id order.
std::vector<Card> list_cards(Meld meld);
std::vector<Card> list_cards(const Counts& counts);

/// The sizes that a function takes.
enum class Sizes : std::uint8_t { Waiting = kWaitingSize, Full = kFullSize, Either = 0 };

constexpr bool admits(Sizes sizes, std::int64_t size) {
    return sizes == Sizes::Either ? size == kWaitingSize || size == kFullSize
                                  : size == static_cast<int>(sizes);
}

/// Why some cards are no hand. It is cheap to find; the message is made only when asked for.
struct Flaw {
    Errc code = Errc::Ok;
    std::int64_t value = 0;
    Card card = Card::None;
    Sizes wanted = Sizes::Either;

    explicit operator bool() const { return code != Errc::Ok; }
    Error error() const;
};

inline void require_size(const Hand& hand, Sizes sizes) {
    if (!admits(sizes, hand.size())) {
        throw Flaw{.code = Errc::WrongSize, .value = hand.size(), .wanted = sizes}.error();
    }
}

/// The hand that some unchecked bytes make, if they make one. The melds may be padded. These are
/// quick, and leave it to a HandBuilder to say what is wrong.
std::optional<Hand> hand_with_counts(std::span<const std::uint8_t, kKinds> counts,
                                     std::span<const std::uint8_t> melds);
std::optional<Hand> hand_with_ids(std::span<const std::uint8_t> ids,
                                  std::span<const std::uint8_t> melds);

/// Collects unchecked numbers into a hand, or finds why they are none.
class HandBuilder {
public:
    void add_card(std::int64_t id) {
        if (is_card_id(id)) {
            ++concealed_[static_cast<std::size_t>(id)];
        } else {
            note({.code = Errc::BadCard, .value = id});
        }
    }
    void set_count(Card card, std::int64_t count);
    /// Takes the code of a meld, or 0 for none.
    void add_meld(std::int64_t code);

    /// The first thing that is wrong, if any.
    Flaw flaw(Sizes sizes = Sizes::Either) const;
    /// Throws the flaw, if there is one.
    Hand build(Sizes sizes = Sizes::Either) const;
    /// The same, but it lets cards be lacking, as they are while a hand is being typed.
    Hand build_part() const;
    /// All the cards, laid or not, and however many. Throws any other flaw.
    Counts cards() const;

private:
    Hand collected() const;
    void note(const Flaw& flaw) {
        if (!first_) first_ = flaw;
    }

    std::array<std::int64_t, kKinds> concealed_{};
    std::array<std::int64_t, kKinds> laid_{};
    Mat mat_;
    Flaw first_;
};

/// The copies that are neither in a hand nor `seen` beside it. Throws TooManyCopies.
Counts unseen_beside(const Hand& hand, const Counts& seen);

/// `2v`, `2w`, `2s` or `c`.
std::string short_form(Card card);

}  // namespace chanfast
