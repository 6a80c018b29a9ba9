// A small neural network that says what a seat can expect from a position.
//
//     features ──sum──> hidden units ──> the chance of winning
//                                    ──> what a win brings: for each of kAims, and besides
//                                    ──> what is lost otherwise
//
// It uses only + - * and /, in a fixed order, so that every platform plays alike.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "bots/features.hpp"

namespace chanfast::bots {

/// What a seat can expect from the rest of a round.
struct Outlook {
    float points = 0;
    float win_chance = 0;
    float winnings = 0;  ///< The part of `points` that its own wins bring. Only a network says.
};

/// The outputs, in their order. Those for kAims come last.
namespace output {
inline constexpr std::size_t kWin = 0;
inline constexpr std::size_t kLoss = 1;
inline constexpr std::size_t kGain = 2;
inline constexpr std::size_t kFirstAim = 3;
inline constexpr std::size_t kCount = kFirstAim + kAims.size();
}  // namespace output

/// Four numbers in one register. Compilers leave plain loops this short as scalar code.
#ifdef __GNUC__
using Quad [[gnu::vector_size(16)]] = float;
CHANFAST_INLINE Quad positive_part(Quad a) { return a > 0 ? a : 0; }
#else
struct Quad : std::array<float, 4> {};
inline Quad operator+(Quad a, Quad b) {
    return {a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]};
}
inline Quad operator*(Quad a, Quad b) {
    return {a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]};
}
inline Quad positive_part(Quad a) {
    for (float& each : a) each = std::max(each, 0.F);
    return a;
}
#endif

template <std::size_t Size>
struct Units {
    std::array<Quad, Size / 4> quads{};

    CHANFAST_INLINE void add(const Units& other, float times = 1) {
        const Quad factor{times, times, times, times};
        for (std::size_t i = 0; i < quads.size(); ++i)
            quads[i] = quads[i] + (other.quads[i] * factor);
    }

    CHANFAST_INLINE float dot(const Units& other) const {
        Quad sums = quads[0] * other.quads[0];
        for (std::size_t i = 1; i < quads.size(); ++i) sums = sums + (quads[i] * other.quads[i]);
        return (sums[0] + sums[2]) + (sums[1] + sums[3]);
    }

    /// The first unit is always 1, which gives each output a constant term.
    CHANFAST_INLINE Units activated() const {
        Units units;
        for (std::size_t i = 0; i < quads.size(); ++i) units.quads[i] = positive_part(quads[i]);
        units.quads[0][0] = 1;
        return units;
    }
};

using Hidden = Units<32>;

template <std::size_t FeatureCount>
struct Network {
    std::array<Hidden, FeatureCount> features;
    std::array<Hidden, output::kCount> outputs;

    CHANFAST_INLINE Hidden sum(const Features& present, const Hidden& start = {}) const {
        Hidden sums = start;
        for (const std::uint16_t feature : present) sums.add(features[feature]);
        return sums;
    }
};

/// Close to the logistic function, with (1 + x/32)³² for the exponential.
CHANFAST_INLINE float chance_from(float x) {
    float odds = 1 + (std::clamp(x, -12.F, 12.F) / 32);
    for (int i = 0; i < 5; ++i) odds *= odds;
    return odds / (1 + odds);
}

/// A network under one price list.
template <class Net>
class PricedNetwork {
public:
    PricedNetwork(const Net& network, const Stakes& stakes)
        : network_(network), unit_(stakes.unit) {
        gain_.add(network.outputs[output::kGain], stakes.unit);
        for (std::size_t i = 0; i < kAims.size(); ++i) {
            gain_.add(network.outputs[output::kFirstAim + i], stakes.aims[i]);
        }
    }

    const Net& network() const { return network_; }

    /// `stake` is what `add_hand` gave.
    CHANFAST_INLINE Outlook outlook(const Hidden& sums, float stake, int seats) const {
        const Hidden units = sums.activated();
        const float win = chance_from(units.dot(network_.outputs[output::kWin]));
        const float gain = static_cast<float>(seats - 1) * (stake + units.dot(gain_));
        const float loss = unit_ * units.dot(network_.outputs[output::kLoss]);
        return {(win * gain) - ((1 - win) * loss), win, win * gain};
    }

private:
    const Net& network_;
    float unit_;
    Hidden gain_{};
};

using PlannerNetwork = Network<feature::kOwnCount>;
using AppraiserNetwork = Network<feature::kCount>;

/// Weights are stored as whole numbers of these parts.
inline constexpr float kWeightScale = 128;

// Learned by `make weights`.
extern const PlannerNetwork kPlannerWeights;
extern const AppraiserNetwork kAppraiserWeights;

}  // namespace chanfast::bots
