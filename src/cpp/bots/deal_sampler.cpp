#include "bots/deal_sampler.hpp"

#include <bit>
#include <numbers>
#include <utility>

#include "bots/clues.hpp"

namespace chanfast::bots {
namespace {

constexpr int kFirstSweeps = 15;
constexpr int kSweepsBetweenDeals = 4;
/// A chắn that the clues forbid to split can stay where it is for long, so the cards are often
/// dealt again.
constexpr int kDealsFromOneStart = 16;

constexpr int kHalving = 32;
constexpr int kCluesShift = 12;
constexpr std::size_t kPatternBits = 7;

/// What a copy of each card adds to a guess's patterns.
constexpr auto kDigits = [] {
    std::array<std::uint64_t, kKinds> digits{};
    for (std::size_t id = 0; id < digits.size(); ++id) {
        digits[id] =
            id % 3 == 0 ? std::uint64_t{1} << (kPatternBits * (id / 3)) : 5 * digits[id - 1];
    }
    return digits;
}();

constexpr std::size_t pattern_of(std::uint64_t patterns, std::size_t rank) {
    return static_cast<std::size_t>(patterns >> (kPatternBits * rank)) % (1 << kPatternBits);
}

int weighted(const Clues& clues) {
    return static_cast<int>(clues.dot(kClueWeights) * (kHalving * std::numbers::log2e_v<float>));
}

/// How much less likely a swap may make a hand: near enough, -log2 of a uniform number.
int leeway(std::uint32_t random) {
    const int zeros = std::countl_zero(random | 1);
    return (kHalving * (zeros + 2)) - 1 - static_cast<int>((random << zeros) >> 26);
}

}  // namespace

void DealSampler::Rival::tabulate(const Seat& seat, const Counts& unseen, const Counts& shown) {
    const Counts possible = unseen + seat.hand.concealed;
    for (std::size_t rank = 0; rank < kRanks; ++rank) {
        // Each suit in turn multiplies the patterns so far by its numbers of copies.
        ShortList<std::pair<std::uint64_t, Counts>, 1 << kPatternBits> found;
        found.push_back({});
        for (const Card card : CardsIn{cards_of_ranks(CardSet{1} << (3 * rank))}) {
            for (auto [patterns, cards] : std::span(found.begin(), found.size())) {
                for (Word copy = 0; copy < possible[card]; ++copy) {
                    cards.add(set_of(card));
                    patterns += kDigits[static_cast<std::size_t>(card)];
                    found.push_back({patterns, cards});
                }
            }
        }
        for (const auto& [patterns, cards] : found) {
            const auto [singles, ca, broken] = outline_of(cards, seat.history);
            by_pattern[rank][pattern_of(patterns, rank)] =
                (weighted(clues_in_ranks(cards, seat.history, shown)) << kCluesShift) +
                static_cast<Summary>((broken << 8) + (ca << 4) + singles);
        }
    }
    for (Word bits = 0; bits < by_outline.size(); ++bits) {
        for (const Word broken : {0U, 1U}) {
            by_outline[bits][broken] = static_cast<std::int16_t>(
                weighted(clues_in_outline({bits & 15, bits >> 4, broken}, seat)));
        }
    }
}

CHANFAST_INLINE DealSampler::Guess DealSampler::Rival::with(Guess cards, Card card,
                                                            int copies) const {
    const auto id = static_cast<std::size_t>(card);
    const std::uint64_t patterns =
        cards.patterns + (static_cast<std::uint64_t>(copies) * kDigits[id]);
    const auto summary = [&](std::uint64_t all) {
        return by_pattern[id / 3][pattern_of(all, id / 3)];
    };
    return {patterns, cards.summary + summary(patterns) - summary(cards.patterns)};
}

CHANFAST_INLINE int DealSampler::Rival::unlikeliness(Guess cards) const {
    const auto bits = static_cast<Word>(cards.summary);
    return (cards.summary >> kCluesShift) + by_outline[bits & 0xFF][Word{(bits & 0xF00) != 0}];
}

DealSampler::DealSampler(const SeatKnowledge& knowledge, const Rules& rules, SplitMix64 random)
    : rules_(rules), random_(random), state_(knowledge.state), seat_(knowledge.seat) {
    const Counts unseen = knowledge.unseen();
    state_.seats[state_.dealer].hand.concealed.add(knowledge.held_cai());
    for (const Card card : CardsIn{unseen.held()}) {
        for (Word copy = 0; copy < unseen[card]; ++copy) cards_[count_++] = card;
    }
    for (int seat = 0; seat < state_.seat_count; ++seat) {
        if (seat == seat_) continue;
        const Hand& known = state_.seats[seat].hand;
        Rival& rival = rivals_[seat];
        rival.tabulate(state_.seats[seat], unseen, state_.shown);
        if (any(known.concealed.held())) rival.known = rival.with({}, state_.cai, 1);
        rival.first = in_hands_;
        rival.end = in_hands_ += kWaitingSize - known.cards().size();
    }
}

Card DealSampler::pick(std::uint32_t place) {
    std::swap(cards_[place], cards_[place + below(random_, count_ - place)]);
    return cards_[place];
}

void DealSampler::deal_at_random() {
    for (Rival& rival : rivals_) {
        rival.guess = rival.known;
        for (std::uint32_t place = rival.first; place < rival.end; ++place) {
            rival.guess = rival.with(rival.guess, pick(place), 1);
        }
    }
}

void DealSampler::sweep(int times) {
    // Stores to the cards might alias any member, so these are kept in registers.
    SplitMix64 random = random_;
    const std::span rest(&cards_[in_hands_], count_ - in_hands_);
    for (; times > 0; --times) {
        for (Rival& rival : rivals_) {
            Guess guess = rival.guess;
            for (Card& held : std::span(&cards_[rival.first], rival.end - rival.first)) {
                const std::uint64_t bits = random();
                Card& other = rest[static_cast<std::size_t>(((bits >> 32) * rest.size()) >> 32)];
                const Guess swapped = rival.with(rival.with(guess, held, -1), other, 1);
                const int worse = rival.unlikeliness(swapped) - rival.unlikeliness(guess);

                // About half are made, so a branch would be mispredicted.
                const int made =
                    -static_cast<int>(worse <= leeway(static_cast<std::uint32_t>(bits)));
                guess.patterns =
                    choose(static_cast<std::uint64_t>(made), swapped.patterns, guess.patterns);
                guess.summary = choose(made, swapped.summary, guess.summary);
                const int change = (id_of(held) ^ id_of(other)) & made;
                held = static_cast<Card>(id_of(held) ^ change);
                other = static_cast<Card>(id_of(other) ^ change);
            }
            rival.guess = guess;
        }
    }
    random_ = random;
}

State DealSampler::next() {
    if (deals_left_-- == 0) {
        deals_left_ = kDealsFromOneStart - 1;
        deal_at_random();
        sweep(kFirstSweeps);
    }
    sweep(kSweepsBetweenDeals);

    State state = state_;
    for (int seat = 0; seat < state.seat_count; ++seat) {
        for (std::uint32_t place = rivals_[seat].first; place < rivals_[seat].end; ++place) {
            state.seats[seat].hand.concealed.add(set_of(cards_[place]));
        }
    }
    std::uint32_t place = in_hands_;
    for (std::size_t i = state.drawn; i < kStockSize; ++i) state.stock[i] = pick(place++);
    for (int seat = 0; seat < state.seat_count; ++seat) {
        if (seat != seat_) state.seats[seat].update_waits(rules_);
    }
    // The other seats may have claims on the open card too.
    if (state.phase != Phase::Claim) return state;
    // A seat that was not asked can still declare a win. If nobody was, play waits for that seat.
    const Claim claim = ask(state, rules_);
    if (claim.asked.empty()) {
        state.claim.may_chiu = static_cast<std::int8_t>(seat_);
    } else {
        state.claim = claim;
    }
    return state;
}

}  // namespace chanfast::bots
