// The driver: it feeds blocks to the kernels, and has the scalar engine explain any bad row.
#include "batch/batch.hpp"

#include <algorithm>
#include <cstring>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "base/parallel.hpp"
#include "batch/hand_stage.hpp"
#include "batch/occasion_stage.hpp"
#include "batch/seen_stage.hpp"
#include "hand/deck.hpp"
#include "hand/discards.hpp"

namespace chanfast::batch {
namespace {

/// A tenth of a millisecond or more of work on counts or ids, which repays starting a thread.
constexpr std::size_t kRowsPerThread = 64 * kBlockRows;
/// The rows in a block where each has its own rules, which bounds the passes that one can need.
constexpr std::size_t kMixedRows = 128;

/// Rows of one size are refused as a whole if no hand has that size.
void check_shape(const Hands& hands) {
    const auto width_of = [](const Column& column) -> std::optional<std::size_t> {
        const Column& chunk = column.chunk_at(0);
        if (chunk.layout != Layout::Matrix && chunk.layout != Layout::FixedLists)
            return std::nullopt;
        return chunk.values.width;
    };
    if (hands.packed.columns != 0 && hands.has_melds()) throw own_melds_error();
    const std::size_t width = width_of(hands.cards).value_or(kKinds);
    const std::size_t fewest_ids = hands.has_melds() ? 0 : kWaitingSize;
    if (width != kKinds && (width < fewest_ids || width > kFullSize)) {
        throw Error(Errc::WrongSize,
                    "a row must have 25 counts, or 19 or 20 card ids, but it has " +
                        std::to_string(width) + " columns");
    }
    if (const std::size_t melds = width_of(hands.melds).value_or(0); melds > kMostMeldColumns) {
        throw Error(Errc::TooLarge, "melds may have " + std::to_string(kMostMeldColumns) +
                                        " columns at most, not " + std::to_string(melds));
    }
}

/// Throws for the first row of a block at which `check` throws.
template <class Check>
[[noreturn]] void explain(const Block& block, const Check& check) {
    for (std::size_t row = block.first; row < block.first + block.rows; ++row) {
        try {
            check(row);
        } catch (const Error& error) {
            throw error.in_row(row);
        }
    }
    throw Error(Errc::BadArgument, "this row or one soon after changed during the call")
        .in_row(block.first);
}

/// Calls `work(kernel, stage, begin, end)` for runs of rows that cover them all.
template <class Work>
void for_runs(const Hands& hands, Threads threads, const Work& work) {
    check_shape(hands);
    const Kernel& kernel = active_kernel();
    const auto run = [&](std::size_t begin, std::size_t end) {
        HandStage stage(kernel, hands);
        work(kernel, stage, begin, end);
    };
    parallel_for(hands.rows, kRowsPerThread, threads, std::ref(run));
}

/// Calls `visit(kernel, block)` for blocks of at most `most` rows that cover them all.
template <class Visit>
void for_blocks(const Hands& hands, Threads threads, std::size_t most, const Visit& visit) {
    for_runs(hands, threads, [&](const Kernel& kernel, HandStage& stage, auto first, auto end) {
        while (first < end) {
            const Block block = stage.block(first, std::min(most, end - first));
            visit(kernel, block);
            first += block.rows;
        }
    });
}

/// Runs the kernel function `function(block, arguments...)` on hands of these sizes.
template <class Function, class... Arguments>
void evaluate(const Hands& hands, Sizes sizes, Threads threads, Function Kernel::* function,
              const Arguments&... arguments) {
    for_blocks(hands, threads, kBlockRows, [&](const Kernel& kernel, const Block& block) {
        if ((kernel.*function)(block, arguments...)) return;
        explain(block, [&](std::size_t row) { hand_at(hands, row, sizes); });
    });
}

/// The different sets of rules in a short block.
class RuleSets {
public:
    /// The set that equals these rules, which are added if there is none.
    const Rules* add(const Rules& rules) {
        // Rows often share one object, and its address is the quickest to compare.
        if (std::ranges::find(all(), &rules) != all().end()) return &rules;
        const std::uint64_t hash = hash_of(rules);
        for (std::size_t i = 0; i < size_; ++i) {
            if (hashes_[i] == hash && *sets_[i] == rules) return sets_[i];
        }
        hashes_[size_] = hash;
        return sets_[size_++] = &rules;
    }

    std::span<const Rules* const> all() const { return {sets_.data(), size_}; }

private:
    std::array<const Rules*, kMixedRows> sets_{};
    std::array<std::uint64_t, kMixedRows> hashes_{};
    std::size_t size_ = 0;
};

/// A kernel follows one set of rules. Where rows differ in theirs, it scores a short block once for
/// each set, and each row keeps its own answer. Returns whether all rows were good.
bool score_by_row(const Kernel& kernel, Block block, const OccasionBytes& bytes,
                  const Column& rules, const Scores& out) {
    const std::size_t first = std::exchange(block.first, 0);
    RuleSets sets;
    std::array<const Rules*, kMixedRows> set_of{};
    try {
        for (std::size_t i = 0; i < block.rows; ++i)
            set_of[i] = sets.add(rules_in(rules[first + i]));
    } catch (const Error&) {
        return false;
    }

    std::array<std::uint8_t, kMixedRows> win{};
    std::array<std::array<Word, kMixedRows>, 5> words{};
    const Scores own{win.data(),      words[0].data(), words[1].data(),
                     words[2].data(), words[3].data(), words[4].data()};
    for (const Rules* set : sets.all()) {
        if (!kernel.score(block, bytes, *set, PriceTables(set->points), own)) return false;
        for (std::size_t i = 0; i < block.rows; ++i) {
            if (set_of[i] != set) continue;
            out.win[first + i] = win[i];
            for (Word* Scores::* column :
                 {&Scores::base, &Scores::ga, &Scores::total, &Scores::named, &Scores::repeats}) {
                (out.*column)[first + i] = (own.*column)[i];
            }
        }
    }
    return true;
}

const Rules& rules_at(RulesByRow rules, std::size_t row) {
    return rules.all != nullptr ? *rules.all : rules_in((*rules.each)[row]);
}

/// Ranks one row the slow way, which takes any hand and says what is wrong with it.
void rank_row(const Hands& hands, const Column& seen, RulesByRow rules, const Discards& out,
              std::size_t row) try {
    const Hand hand = hand_at(hands, row, Sizes::Full);
    const Counts unseen = unseen_beside(hand, seen_in(seen[row]));
    std::vector<RankedDiscard> ranked = rank_discards(hand, unseen, rules_at(rules, row).wide_chi);
    ranked.resize(out.top, kNoDiscard);
    for (std::size_t at = row; const RankedDiscard& each : ranked) {
        out.card[at] = static_cast<std::uint8_t>(each.card);
        out.distance[at] = static_cast<std::uint8_t>(each.distance);
        out.live[at] = static_cast<std::uint8_t>(each.live);
        at += out.stride;
    }
} catch (const Error& error) {
    throw error.in_row(row);
}

/// Writes each row's one rule that waits and discards depend on. Returns whether all were good.
bool read_wide_chi(RulesByRow rules, const Block& block, std::uint8_t* out) try {
    if (rules.all != nullptr) {
        std::memset(out, rules.all->wide_chi ? 1 : 0, block.rows);
        return true;
    }
    for (std::size_t i = 0; i < block.rows; ++i)
        out[i] = rules_at(rules, block.first + i).wide_chi ? 1 : 0;
    return true;
} catch (const Error&) {
    return false;
}

/// Finds the waits of a short block both with and without `wide_chi`, and gives each row its own.
bool waits_by_row(const Kernel& kernel, Block block, RulesByRow rules, CardSet* out) {
    std::array<std::uint8_t, kMixedRows> wide_chi{};
    if (!read_wide_chi(rules, block, wide_chi.data())) return false;
    const std::size_t first = std::exchange(block.first, 0);
    std::array<std::array<CardSet, kMixedRows>, 2> found{};
    if (!kernel.waits(block, false, found[0].data()) || !kernel.waits(block, true, found[1].data()))
        return false;
    for (std::size_t i = 0; i < block.rows; ++i) out[first + i] = found[wide_chi[i]][i];
    return true;
}

}  // namespace

void is_win(const Hands& hands, std::uint8_t* out, Threads threads) {
    evaluate(hands, Sizes::Full, threads, &Kernel::is_win, out);
}

void distance(const Hands& hands, std::uint8_t* out, Threads threads) {
    evaluate(hands, Sizes::Either, threads, &Kernel::distance, out);
}

void waits(const Hands& hands, RulesByRow rules, CardSet* out, Threads threads) {
    if (rules.all != nullptr) {
        evaluate(hands, Sizes::Waiting, threads, &Kernel::waits, rules.all->wide_chi, out);
        return;
    }
    for_blocks(hands, threads, kMixedRows, [&](const Kernel& kernel, const Block& block) {
        if (waits_by_row(kernel, block, rules, out)) return;
        explain(block, [&](std::size_t row) {
            hand_at(hands, row, Sizes::Waiting);
            rules_at(rules, row);
        });
    });
}

void decompose(const Hands& hands, const Groups& out, Threads threads) {
    evaluate(hands, Sizes::Either, threads, &Kernel::decompose, out);
}

void pack(const Hands& hands, Word* out, Threads threads) {
    const std::size_t columns = packed_columns(hands);
    evaluate(hands, Sizes::Either, threads, &Kernel::pack, out, columns, hands.rows);
}

void score(const Hands& hands, const Occasions& occasions, RulesByRow rules, const Scores& out,
           Threads threads) {
    std::optional<PriceTables> prices;
    if (rules.all != nullptr) prices.emplace(rules.all->points);

    for_runs(hands, threads, [&](const Kernel& kernel, HandStage& stage, auto first, auto end) {
        OccasionStage columns(kernel, occasions);
        while (first < end) {
            const std::size_t most = std::min(prices ? kBlockRows : kMixedRows, end - first);
            const Block block = stage.block(first, columns.rows_in_one_chunk(first, most));
            const OccasionBytes bytes = columns.block(first, block.rows);
            first += block.rows;
            if (prices ? kernel.score(block, bytes, *rules.all, *prices, out)
                       : score_by_row(kernel, block, bytes, *rules.each, out)) {
                continue;
            }
            explain(block, [&](std::size_t row) {
                const Hand hand = hand_at(hands, row);
                const Occasion occasion = occasion_at(occasions, row);
                chanfast::score(hand, occasion, rules_at(rules, row));
            });
        }
    });
}

void discards(const Hands& hands, const Column& seen, RulesByRow rules, const Discards& out,
              Threads threads) {
    for_runs(hands, threads, [&](const Kernel& kernel, HandStage& stage, auto first, auto end) {
        SeenStage beside(kernel);
        std::array<std::uint8_t, kBlockRows> wide_chi{};
        std::array<std::uint8_t, kBlockRows> marks{};
        while (first < end) {
            const Block block =
                stage.block(first, Slice::of(seen, first, std::min(kBlockRows, end - first)).rows);
            const ByteRows counts = beside.block(Slice::of(seen, first, block.rows));
            first += block.rows;
            if (!read_wide_chi(rules, block, wide_chi.data())) {
                marks.fill(1);
            } else if (kernel.discards(block, counts, wide_chi.data(), out, marks.data())) {
                continue;
            }
            const std::string_view marked(reinterpret_cast<char*>(marks.data()), block.rows);
            for (auto i = marked.find('\1'); i < block.rows; i = marked.find('\1', i + 1))
                rank_row(hands, seen, rules, out, block.first + i);
        }
    });
}

std::size_t most_pictures(RulesByRow rules) {
    if (rules.all != nullptr) return rules.all->pictures.size();
    // Only Rules themselves have any, and no preset.
    std::size_t most = 0;
    for (const Cell& cell : rules.each->cells) {
        if (const auto* own = cell.as<const Rules*>())
            most = std::max(most, (*own)->pictures.size());
    }
    return most;
}

void count_cuoc(std::size_t rows, const Word* named, const Word* repeats, std::size_t pictures,
                std::uint8_t* out) {
    static constexpr auto kBitsOf = [] {
        std::array<std::array<std::uint8_t, 8>, 256> table{};
        for (std::size_t i = 0; i < table.size() * 8; ++i)
            table[i / 8][i % 8] = (i / 8 >> i % 8) & 1;
        return table;
    }();
    for (std::size_t row = 0; row < rows; ++row, out += kCuocCount + pictures) {
        const Call call{named[row], repeats[row]};
        for (std::size_t i = 0; i < kCuocCount; i += 8) {
            std::memcpy(out + i, kBitsOf[(call.named >> i) & 0xFF].data(),
                        std::min<std::size_t>(8, kCuocCount - i));
        }
        for (const Cuoc cuoc : CuocIn{call.named & kRepeatable}) {
            out[static_cast<int>(cuoc)] = static_cast<std::uint8_t>(call[cuoc]);
        }
        for (std::size_t i = 0; i < pictures; ++i) {
            out[kCuocCount + i] = static_cast<std::uint8_t>(call[house_cuoc(i)]);
        }
    }
}

void validate(const Hands& hands, Sizes sizes, std::uint8_t* out, Threads threads) {
    for_blocks(hands, threads, kBlockRows, [&](const Kernel& kernel, const Block& block) {
        if (kernel.mark_bad(block, sizes, out)) return;
        for (std::size_t row = block.first; row < block.first + block.rows; ++row) {
            if (out[row] != 0) out[row] = static_cast<std::uint8_t>(problem_at(hands, row, sizes));
        }
    });
}

std::size_t packed_columns(const Hands& hands) {
    if (hands.packed.columns != 0) return hands.packed.columns;
    const Column& cards = hands.cards.chunk_at(0);
    const bool concealed = cards.layout == Layout::Matrix || cards.has_lists();
    return concealed && !hands.has_melds() ? kPlainColumns : kMeldedColumns;
}

void write_counts(const Counts& counts, std::uint8_t* out) {
    for (const Card card : CardsIn{kAllCards}) *out++ = static_cast<std::uint8_t>(counts[card]);
}

void write_melds(const Mat& mat, std::span<std::uint8_t> out) {
    std::ranges::fill(out, static_cast<std::uint8_t>(Meld::None));
    std::ranges::transform(melds_of(mat), out.begin(),
                           [](Meld meld) { return static_cast<std::uint8_t>(meld); });
}

void deal(std::size_t rows, std::size_t cards, std::uint64_t seed, std::uint8_t* out,
          Threads threads) {
    if (cards != kWaitingSize && cards != kFullSize) {
        throw Error(Errc::WrongSize, "cards must be 19 or 20, not " + std::to_string(cards));
    }
    parallel_for(rows, 4 * kBlockRows, threads, [=](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) {
            SplitMix64 random = SplitMix64::for_item(seed, row);
            const Deck deck = shuffled_deck(random, static_cast<std::uint32_t>(cards));
            std::transform(deck.begin(), deck.begin() + static_cast<std::ptrdiff_t>(cards),
                           out + (row * cards),
                           [](Card card) { return static_cast<std::uint8_t>(card); });
        }
    });
}

}  // namespace chanfast::batch
