// Sums over rounds for each player and each pair, and what can be concluded from them.
// docs/review.md has the statistics.
#pragma once

#include <array>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "bots/luck.hpp"

namespace chanfast::eval {

/// A round to look at: the points at issue, its file, and its number there.
using Exhibit = std::tuple<double, std::string, std::int64_t>;
/// The few with most points, those first.
using Exhibits = std::vector<Exhibit>;

/// Whether something is more than chance.
struct Evidence {
    double z = 0;
    /// A bound on the chance that honest play ever gives anyone in the rating as much.
    double chance = 1;
    Exhibits exhibits{};
};

struct PlayerRating {
    std::string player;
    std::int64_t rounds;
    double points, luck, skill, low, high;
    Evidence evidence;
};

struct PairRating {
    std::string giver, taker;
    std::int64_t rounds;
    double gift;
    Evidence evidence;
};

class Rating {
public:
    /// Of a finished round. `names` has one for each seat.
    static Rating of_round(const Table& table, std::span<const std::string> names,
                           const std::string& file, std::int64_t record);

    /// Its exhibits that have no file are renumbered, as if so many records had come before them.
    void add(const Rating& other, std::int64_t before = 0);

    std::vector<PlayerRating> players() const;
    std::vector<PairRating> pairs() const;

    /// Each term is a multiple of 2⁻¹², so that sums up to 2⁴¹ are exact in any order.
    template <std::size_t Size>
    using Account = std::pair<std::array<double, Size>, Exhibits>;
    using Players = std::map<std::string, Account<8>>;
    /// By giver, taker, and the hash of the rules. All of a giver's rounds are also under its own
    /// name as the taker.
    using Pairs = std::map<std::tuple<std::string, std::string, std::uint64_t>, Account<5>>;

    Players player_sums;
    Pairs pair_sums;
};

}  // namespace chanfast::eval
