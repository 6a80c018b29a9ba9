#include "eval/rating.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace chanfast::eval {
namespace {

constexpr std::size_t kExhibits = 5;
/// A round with fewer points at issue is not worth a look, or the memory.
constexpr double kLeastExhibit = 1;

constexpr double kNormal95 = 1.96;
/// A few rounds seldom include a costly one, so skill's interval is as wide as if there had also
/// been so many that vary as much as the luck does.
constexpr double kUnseenRounds = 3;

/// The variances, in points², that `evidence` is tuned for: about what ten rounds have.
constexpr double kLuckScale = 2000;
constexpr double kGiftScale = 200;
/// Guesses fit some players' hands better than others', so an honest giver's slips do not fall on
/// all alike. An aimed gift is evidence only beyond this share of the open ones.
constexpr double kHonestAim = 0.5;
/// Slips cost more among weak players, so an open gift is evidence only beyond so many times the
/// giver's usual one.
constexpr double kHonestOpenness = 2;

/// A round in which the table made more of a giver's moves would make its others look generous.
constexpr int kMostMovesMade = 2;

double beyond(double gift, double allowed) {
    return std::copysign(std::max(std::abs(gift) - std::max(allowed, 0.0), 0.0), gift);
}

double on_grid(double term) { return std::round(term * 4096) / 4096; }

template <std::size_t Size>
Rating::Account<Size> account_of(std::array<double, Size> terms, const Exhibit& round) {
    std::ranges::transform(terms, terms.begin(), on_grid);
    return {terms, Exhibits(std::get<double>(round) >= kLeastExhibit ? 1 : 0, round)};
}

void add_exhibits(Exhibits& kept, const Exhibits& more, std::int64_t before) {
    for (const auto& [points, file, record] : more) {
        const Exhibit next{points, file, record + (file.empty() ? before : 0)};
        kept.insert(std::ranges::upper_bound(kept, next, std::greater{}), next);
        if (kept.size() > kExhibits) kept.pop_back();
    }
}

template <class Accounts>
void add_accounts(Accounts& kept, const Accounts& more, std::int64_t before) {
    for (const auto& [key, account] : more) {
        auto& [sums, exhibits] = kept[key];
        std::ranges::transform(sums, account.first, sums.begin(), std::plus{});
        add_exhibits(exhibits, account.second, before);
    }
}

/// Robbins's normal mixture: under honest play `exp(log_odds)` is a supermartingale that starts at
/// 1, so it ever reaches x with a chance of at most 1/x, however often it is looked at.
Evidence evidence(double sum, double variance, double scale, Exhibits exhibits) {
    const double excess = std::max(sum, 0.0);
    const double log_odds =
        ((excess * excess / (scale + variance)) - std::log1p(variance / scale)) / 2;
    return {variance > 0 ? sum / std::sqrt(variance) : 0, std::exp(-log_odds), std::move(exhibits)};
}

/// Players have one half of the chance, and pairs the other.
template <class Row>
void allow_for_all(std::vector<Row>& rows) {
    const double tests = 2 * static_cast<double>(rows.size());
    for (Row& row : rows) row.evidence.chance = std::min(row.evidence.chance * tests, 1.0);
}

/// What a seat aimed at another, less what it aimed at those who are neither of them.
double aimed_at(const Gifts& gifts, int giver, int taker, const BySeat<int>& owner, int seats) {
    double elsewhere = 0;
    int others = 0;
    for (int seat = 0; seat < seats; ++seat) {
        if (seat == giver || owner[seat] == owner[taker]) continue;
        elsewhere += gifts.aimed[seat];
        ++others;
    }
    return gifts.aimed[taker] - (elsewhere / std::max(others, 1));
}

}  // namespace

Rating Rating::of_round(const Table& table, std::span<const std::string> names,
                        const std::string& file, std::int64_t record) {
    const int seats = table.rules().seats;
    const Result result = settle(table.state(), table.rules());
    // A name may have several seats, whose fortunes are not independent. Its first stands for all.
    BySeat<int> owner{};
    BySeat<std::string> name{};
    Shares sat{};
    Shares points{};
    for (int seat = 0; const std::string& each : names) {
        name[seat] = each;
        owner[seat] = static_cast<int>(std::ranges::find(names, each) - names.begin());
        sat[owner[seat]] += 1;
        points[owner[seat]] += result.payments[seat];
        ++seat;
    }
    const Luck luck = luck_of(table, owner);
    const BySeat<Gifts> gifts = gifts_of(table);
    BySeat<Gifts> by_owner{};
    for (int giver = 0; giver < seats; ++giver) {
        Gifts& sum = by_owner[owner[giver]];
        sum.moves_made_for += gifts[giver].moves_made_for;
        sum.open += gifts[giver].open / sat[owner[giver]];
        for (int taker = 0; taker < seats; ++taker) {
            if (owner[taker] == owner[giver]) continue;
            sum.aimed[owner[taker]] += aimed_at(gifts[giver], giver, taker, owner, seats) /
                                       (sat[owner[giver]] * sat[owner[taker]]);
        }
    }

    Rating rating;
    const std::uint64_t rules = hash_of(table.rules());
    for (int seat = 0; seat < seats; ++seat) {
        if (owner[seat] != seat) continue;
        const double n = sat[seat];
        const double lucky = on_grid(luck.points[seat]);
        const double skill = points[seat] - lucky;
        rating.player_sums[name[seat]] = account_of<8>(
            {1, n, n * n, points[seat], lucky, luck.variance[seat], n * skill, skill * skill},
            {lucky, file, record});
        for (int taker = 0; taker < seats; ++taker) {
            if (owner[taker] != taker || by_owner[seat].moves_made_for > kMostMovesMade) continue;
            const double open = by_owner[seat].open;
            const double aimed = by_owner[seat].aimed[taker];
            rating.pair_sums[{name[seat], name[taker], rules}] =
                account_of<5>({1, aimed, aimed * aimed, open, open * open},
                              {taker == seat ? 0 : on_grid(aimed + open), file, record});
        }
    }
    return rating;
}

void Rating::add(const Rating& other, std::int64_t before) {
    add_accounts(player_sums, other.player_sums, before);
    add_accounts(pair_sums, other.pair_sums, before);
}

std::vector<PlayerRating> Rating::players() const {
    std::vector<PlayerRating> rows;
    for (const auto& [name, account] : player_sums) {
        const auto [tables, n, n_squared, points, luck, variance, n_skill, skill_squared] =
            account.first;
        const double skill = (points - luck) / n;
        const double scatter = skill_squared - (2 * skill * n_skill) + (skill * skill * n_squared);
        const double margin =
            kNormal95 * std::sqrt(std::max(scatter, 0.0) + (kUnseenRounds * variance / tables)) / n;
        rows.push_back({name, static_cast<std::int64_t>(n), points / n, luck / n, skill,
                        skill - margin, skill + margin,
                        evidence(luck, variance, kLuckScale, account.second)});
    }
    allow_for_all(rows);
    return rows;
}

std::vector<PairRating> Rating::pairs() const {
    std::vector<PairRating> rows;
    for (auto next = pair_sums.begin(); next != pair_sums.end();) {
        const std::string& giver = std::get<0>(next->first);
        const std::string& taker = std::get<1>(next->first);
        double rounds = 0;
        double gift = 0;
        double variance = 0;
        double excess = 0;
        Exhibits exhibits;
        // Under each set of rules, open gifts are held against the giver's own mean.
        for (; next != pair_sums.end() && std::get<0>(next->first) == giver &&
               std::get<1>(next->first) == taker;
             ++next) {
            const auto [n, aimed, aimed_squared, open, open_squared] = next->second.first;
            const auto [all_n, no_aim, no_square, all_open, all_squared] =
                pair_sums.at({giver, giver, std::get<2>(next->first)}).first;
            const double mean = all_open / all_n;
            const double share = n / all_n;
            const double scatter = open_squared - (2 * mean * open) + (n * mean * mean);
            const double scatter_apart = all_squared - (mean * all_open) - scatter;
            rounds += n;
            const double more_open = open - (share * all_open);
            gift += aimed + more_open;
            excess += beyond(aimed, kHonestAim * open) +
                      beyond(more_open, (kHonestOpenness - 1) * share * (all_open - open));
            variance += aimed_squared + ((1 - share) * (1 - share) * std::max(scatter, 0.0)) +
                        (share * share * std::max(scatter_apart, 0.0));
            add_exhibits(exhibits, next->second.second, 0);
        }
        if (giver == taker) continue;
        rows.push_back({giver, taker, static_cast<std::int64_t>(rounds), gift / rounds,
                        evidence(excess, variance, kGiftScale, std::move(exhibits))});
    }
    allow_for_all(rows);
    return rows;
}

}  // namespace chanfast::eval
