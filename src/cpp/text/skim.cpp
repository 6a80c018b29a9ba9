// A finite automaton takes a text a byte at a time, with no branch. It goes backwards, so that it
// knows the suit of `2233v` when it meets each rank.
#include "text/skim.hpp"

#include <algorithm>
#include <deque>
#include <string>
#include <utility>

#include "base/once.hpp"
#include "base/prefetch.hpp"

namespace chanfast {
namespace {

/// As many as there are, and then empty ones.
using Spellings = std::array<std::string_view, 8>;

/// What the automaton finds: the id of a card, or one of these.
enum Item : std::uint8_t { kOpen = kKinds, kClose, kSign, kNothing = 255 };

class Automaton {
public:
    ///     bit   31..8    | 7..0
    ///         next state | Item
    using Step = std::uint32_t;

    /// The states between phrases, by what has just been read. The last three have one for each
    /// suit. Those within phrases follow.
    enum State : std::uint8_t {
        kRefused,
        kGap,
        kWord,  ///< In Latin letters, which no other may touch.
        kChiChi,
        kSuit,
        kSpaceAndSuit = kSuit + 3,
        kRankAndSuit = kSpaceAndSuit + 3,
        kWithinPhrase = kRankAndSuit + 3,
    };

    Automaton() {
        steps_.fill(new_column());
        for (const unsigned from : {kGap, kWord, kChiChi}) add_gaps(from);
        for (const unsigned from : {kGap, kChiChi}) add_touching_cards(from);
        link(kGap, {"chi chi", "chichi"}, kWord);
        for (unsigned suit = 0; suit < 3; ++suit) {
            link(kGap, kSuitWords[suit], kSuit + suit, kNothing);
            link(kGap, {std::string{' ', "vws"[suit]}}, kSpaceAndSuit + suit, kNothing);
            add_gaps(kRankAndSuit + suit);
            add_touching_cards(kRankAndSuit + suit);
            add_ranks(suit);
        }
        for (std::size_t c = 'A'; c <= 'Z'; ++c) steps_[c] = steps_[c + ('a' - 'A')];
    }

    CHANFAST_INLINE Step step(std::size_t state, char byte) const {
        return steps_[static_cast<std::uint8_t>(byte)][state];
    }

private:
    static constexpr std::size_t kMostStates = 768;  // The words below make under 700.
    static constexpr Item kChi{id_of(Card::Chi)};

    // Composed, in capitals, decomposed, in Telex, and bare. No word may be the end of another.
    static constexpr std::array<Spellings, 8> kRankWords{{
        {"nhị", "nhỊ", "nhi\u0323", "nhij", "nhi"},
        {"tam"},
        {"tứ", "tỨ", "tu\u031B\u0301", "tuws", "tu"},
        {"ngũ", "ngŨ", "ngu\u0303", "ngux", "ngu"},
        {"lục", "lỤc", "lu\u0323c", "lucj", "lujc", "luc"},
        {"thất", "thẤt", "tha\u0302\u0301t", "thaats", "thaast", "that"},
        {"bát", "bÁt", "ba\u0301t", "bats", "bast", "bat"},
        {"cửu", "cỬu", "cu\u031B\u0309u", "cuwur", "cuwru", "cuu"},
    }};
    static constexpr std::array<Spellings, 3> kSuitWords{{
        {"vạn", "vẠn", "va\u0323n", "vanj", "vajn"},
        {"văn", "vĂn", "va\u0306n", "vanw", "vawn"},
        {"sách", "sÁch", "sa\u0301ch", "sachs", "sasch", "sach"},
    }};
    static constexpr std::array<Spellings, 3> kHanSuits{{{"万", "萬"}, {"文"}, {"索", "素"}}};
    static constexpr std::array<std::string_view, 8> kHanRanks{"二", "三", "四", "五",
                                                               "六", "七", "八", "九"};

    static char digit(unsigned rank) { return static_cast<char>('2' + rank); }

    void add_gaps(unsigned from) {
        link(from, {" ", "\t", "\n", "\r", ",", ";", "，", "、"}, kGap, kNothing);
        link(from, {"+", "/", "|"}, kGap, kSign);
        link(from, {"[", "【"}, kGap, kOpen);
        link(from, {"]", "】"}, kGap, kClose);
    }

    /// The ends of the cards that need no gap after them.
    void add_touching_cards(unsigned from) {
        link(from, {"c", "支支"}, kChiChi);
        for (unsigned suit = 0; suit < 3; ++suit) {
            link(from, kHanSuits[suit], kSuit + suit, kNothing);
            for (unsigned rank = 0; rank < kHanRanks.size(); ++rank) {
                link(from, {std::string{digit(rank), "vws"[suit]}}, kRankAndSuit + suit,
                     (3 * rank) + suit);
            }
        }
    }

    void add_ranks(unsigned suit) {
        for (const unsigned from : {kSuit, kSpaceAndSuit})
            link(from + suit, {" "}, kSpaceAndSuit + suit, kNothing);
        for (unsigned rank = 0; rank < kHanRanks.size(); ++rank) {
            const unsigned card = (3 * rank) + suit;
            link(kSpaceAndSuit + suit, kRankWords[rank], kWord, card);
            for (const unsigned from : {kSuit, kSpaceAndSuit, kRankAndSuit}) {
                link(from + suit, {std::string{digit(rank)}, kHanRanks[rank]}, kRankAndSuit + suit,
                     card);
            }
        }
    }

    /// Lets each phrase, read backwards, lead from one state to another and give an item.
    void link(unsigned from, const Spellings& phrases, unsigned to, unsigned item = kChi) {
        for (const std::string_view phrase : phrases) {
            if (phrase.empty()) break;
            std::size_t state = from;
            for (std::size_t i = phrase.size() - 1; i > 0; --i) {
                Step& step = step_to_set(state, phrase[i]);
                if (step >> 8 == kRefused) step = (states_++ << 8) | kNothing;
                state = step >> 8;
            }
            step_to_set(state, phrase[0]) = (to << 8) | item;
        }
    }

    Step& step_to_set(std::size_t state, char byte) {
        Step*& column = steps_[static_cast<std::uint8_t>(byte)];
        if (column == columns_.front().data()) column = new_column();
        return column[state];
    }

    Step* new_column() { return columns_.emplace_back().data(); }

    /// For each byte, the step from each state. Bytes that are in no phrase share the first.
    std::array<Step*, 256> steps_{};
    std::deque<std::array<Step, kMostStates>> columns_;
    Step states_ = kWithinPhrase;
};

const Automaton& the_automaton() {
    return once([] { return Automaton(); });
}

/// One text on its way through the automaton.
struct Walk {
    const char* rest;  ///< What lies before this is left for the end.
    std::uint8_t* items;
    std::size_t state = Automaton::kGap;

    CHANFAST_INLINE void take(const Automaton& automaton, char byte) {
        const Automaton::Step step = automaton.step(state, byte);
        *items = static_cast<std::uint8_t>(step);
        items += static_cast<std::uint8_t>(step) != kNothing ? 1 : 0;
        state = step >> 8;
    }
};

/// Takes the items of a whole text, the last first, and then some that are kNothing.
bool collect(const std::uint8_t* item, Skimmed& out) {
    out.ids.fill(id_of(Card::None));
    out.melds.fill(0);
    std::size_t cards = 0;
    std::size_t melds = 0;
    while (true) {
        for (; *item < kKinds && cards < out.ids.size(); ++item) out.ids[cards++] = *item;
        if (*item == kSign) {
            ++item;
        } else if (*item != kClose || melds == out.melds.size()) {
            out.concealed = static_cast<std::uint8_t>(cards);
            return *item == kNothing && cards + melds != 0;
        } else if (const Meld pair = kPairs[item[1] % 32][item[2] % 32];
                   pair != Meld::None && item[3] == kOpen) {
            out.melds[melds++] = static_cast<std::uint8_t>(pair);
            item += 4;
        } else if (item[1] < kKinds && std::count(item + 1, item + 5, item[1]) == kCopies &&
                   item[5] == kOpen) {
            out.melds[melds++] =
                static_cast<std::uint8_t>(make_meld(MeldKind::Chiu, Card{item[1]}));
            item += 6;
        } else {
            return false;
        }
    }
}

/// A step waits for the one before, so the texts take turns for as long as all have bytes left.
template <std::size_t... I>
CHANFAST_FLATTEN void skim_together(const std::string_view* given, Skimmed* out,
                                    std::index_sequence<I...> /*each*/) {
    constexpr std::size_t kLongest = 512;  // A hand in decomposed Vietnamese has under 400 bytes.
    constexpr std::size_t kAfter = 8;
    const Automaton& automaton = the_automaton();
    const std::array texts{given[I].size() <= kLongest ? given[I] : std::string_view()...};
    // NOLINTNEXTLINE(*-member-init)
    std::array<std::array<std::uint8_t, kLongest + kAfter>, sizeof...(I)> items;

    // A processor does not foresee texts that are each read backwards.
    (prefetch_after<256>(texts[I].data()), ...);
    const std::size_t shared = std::min({texts[I].size()...});
    std::array walks{Walk{texts[I].data() + (texts[I].size() - shared), items[I].data()}...};
    for (std::size_t at = shared; at-- > 0;) (walks[I].take(automaton, walks[I].rest[at]), ...);

    const auto finish = [&](Walk walk, const char* start) {
        while (walk.rest != start) walk.take(automaton, *--walk.rest);
        std::fill_n(walk.items, kAfter, kNothing);
        // The start of a text is as good as a space.
        return automaton.step(walk.state, ' ') >> 8 == Automaton::kGap;
    };
    const std::array whole{finish(walks[I], texts[I].data())...};
    for (std::size_t i = 0; i < whole.size(); ++i)
        out[i].read = whole[i] && collect(items[i].data(), out[i]);
}

}  // namespace

void skim(std::span<const std::string_view> texts, Skimmed* out) {
    constexpr std::size_t kTogether = 4;
    std::size_t i = 0;
    for (; i + kTogether <= texts.size(); i += kTogether)
        skim_together(&texts[i], out + i, std::make_index_sequence<kTogether>());
    for (; i < texts.size(); ++i) skim_together(&texts[i], out + i, std::index_sequence<0>());
}

}  // namespace chanfast
