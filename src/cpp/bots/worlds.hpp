// Guessing the hidden cards.
#pragma once

#include "bots/sight.hpp"

namespace chanfast::bots {

/// Deals whole rounds that fit what a seat knows.
///
/// The unseen cards are dealt once, and then wander between the hands and the stock by Metropolis
/// swaps, which favour hands that explain how their seats have played.
class Worlds {
public:
    Worlds(const Knowledge& knowledge, const Rules& rules, SplitMix64 random);

    State next();

private:
    /// How badly a seat's concealed cards fit its play.
    Word misfit(int seat, const Hand& hand) const;
    void wander(int swaps);
    void ask_again(State& world) const;

    const Rules& rules_;
    SplitMix64 random_;
    State state_;
    int seat_;

    /// The unseen cards: first those in hands, with their owners, and then the rest.
    Deck cards_{};
    std::array<std::uint8_t, kDeckSize> owners_{};
    std::uint32_t in_hands_ = 0;
    std::uint32_t count_ = 0;
    BySeat<Word> misfits_{};
};

}  // namespace chanfast::bots
