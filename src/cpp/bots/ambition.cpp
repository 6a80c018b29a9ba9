// A hand's merit is its chance of winning times what is at stake. Worth is counted in hundredths of
// a point, and in integers, so that every platform plays alike. The weights were fitted by playing
// this policy against greedy.
#include "bots/ambition.hpp"

#include <array>
#include <utility>

#include "bots/lookahead.hpp"

namespace chanfast::bots {
namespace {

constexpr std::uint64_t kPoint = 100;
/// What any win saves, since the seat then pays nobody.
constexpr std::uint64_t kLossAvoided = 290;
constexpr std::uint64_t kPlainWin = 145;

// How much of bạch định and of tám đỏ a hand can count on, in hundredths, by its red cards.
constexpr std::array<std::uint8_t, kFullSize> kBachDinhHope{100, 26, 4};
constexpr std::array<std::uint8_t, kFullSize> kTamDoHope{0, 0, 0, 0, 0, 3, 19, 53, 58, 30};

Word total_of(Cuoc cuoc, const Rules& rules) {
    Call call;
    call.add(cuoc, 1);
    return price(call, rules).total;
}

Word gain_from(Cuoc cuoc, const Rules& rules) {
    return most(total_of(cuoc, rules) - total_of(Cuoc::Xuong, rules), 0);
}

/// How many sets of three kinds a hand can count on, in hundredths.
Word hoped_sets(const Counts& cards, CardSet kinds) {
    const Word once = popcount(cards.held() & kinds);
    const Word twice = popcount(cards.at_least_two() & kinds);
    return once == 3 ? 100 + (6 * twice) + (twice == 3 ? 36 : 0) : once == 2 ? 31 : 0;
}

}  // namespace

Ambition::Ambition(const Rules& rules)
    : rules_(rules),
      bach_dinh_(gain_from(Cuoc::BachDinh, rules)),
      tam_do_(gain_from(Cuoc::TamDo, rules)),
      leo_(gain_from(Cuoc::Leo, rules)),
      tom_(gain_from(Cuoc::Tom, rules)) {}

/// The sum, over the live copies of the waits, of what is at stake in a win on each.
std::uint64_t Ambition::worth_of_waits(const Hand& hand, CardSet waits,
                                       const Counts& unseen) const {
    const auto seats = static_cast<std::uint64_t>(rules_.seats);
    std::uint64_t sum = 0;
    for (const Card card : CardsIn{waits}) {
        Hand won = hand;
        won.concealed.add(set_of(card));
        const auto stake = [&](Source source) -> std::uint64_t {
            const BasicOccasion<Word> occasion{set_of(card), static_cast<Word>(source), 0, 0, 0};
            const Word total = price(cuoc_held(won, occasion, rules_), rules_).total;
            return std::cmp_less(total, rules_.minimum) ? 0 : (kPoint * total) + kLossAvoided;
        };
        sum += unseen[card] * (stake(Source::OwnDraw) + ((seats - 1) * stake(Source::OtherDraw)));
    }
    return sum / seats;
}

/// What is at stake for a hand that is not yet waiting.
std::uint64_t Ambition::prospects(const Hand& hand) const {
    using enum Card;
    const Counts cards = hand.cards();
    const Word reds = copies_of(kRedCards, cards);
    const bool keeps_red = any((cards.at_least_two() | hand.mat.ca.held()) & kRedCards);
    return kLossAvoided + kPlainWin + (keeps_red ? 0 : kBachDinhHope[reds] * bach_dinh_) +
           (kTamDoHope[reds] * tam_do_) + (hoped_sets(cards, set_of(V9, S8, Chi)) * leo_) +
           (hoped_sets(cards, set_of(V3, S3, W7)) * tom_);
}

std::uint64_t Ambition::merit(const Hand& hand, Word hand_distance, const Counts& unseen) const {
    const CardSet wanted = helpful(hand, hand_distance, rules_) & unseen.held();
    const Word live = copies_of(wanted, unseen);
    // The live cards race the other seats, so the chance goes as live / (live + a constant). Each
    // further card that the hand lacks leaves a quarter of it.
    const std::uint64_t expected =
        hand_distance == 1 ? worth_of_waits(hand, wanted, unseen) * 1000 / ((10 * live) + 23)
                           : (prospects(hand) * 21 * ((2 * live) + 1) / ((2 * live) + 46)) >>
                                 (2 * least(hand_distance - 2, 4));
    // A chắn more leaves more ways to go on.
    return (expected + 1) * (40 + kWaitingSize - loose_cards(hand));
}

auto Ambition::judge(const Sight& sight) const {
    return [this, unseen = sight.unseen()](const Hand& hand, Word hand_distance) {
        return merit(hand, hand_distance, unseen);
    };
}

Action Ambition::action(const Sight& sight, ActionSet choices) const {
    return best_action(sight, choices, rules_, judge(sight));
}

std::uint64_t Ambition::merit_after(const Sight& sight, Action action) const {
    const auto merit_of = judge(sight);
    const Hand hand = hand_after(sight, action, rules_, merit_of);
    return merit_of(hand, distance(hand));
}

}  // namespace chanfast::bots
