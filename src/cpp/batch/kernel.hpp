// The kernels, for any lane type: read some rows, apply a rule of the engine, write the answers.
//
// Each kernel_*.cpp defines its lane type in an unnamed namespace and is compiled for its own
// instruction set, so nothing that is instantiated here is shared between them.
#pragma once

#include <cstring>

#include "batch/readers.hpp"

namespace chanfast::batch {

/// Where one register's worth of rows is, and how many of its lanes are real rows.
template <class V>
struct Group {
    std::size_t in_block;
    std::size_t in_output;
    std::size_t rows;

    template <class Item>
    CHANFAST_INLINE void write(Item* column, V value) const {
        if (rows == V::kLanes) [[likely]] {
            if constexpr (sizeof(Item) == 1) {
                store_bytes(value, column + in_output);
            } else {
                store(value, column + in_output);
            }
            return;
        }
        // Volatile keeps this from becoming memcpy. Any call would cost the loop its registers.
        std::array<Word, V::kLanes> lanes;  // NOLINT(*-member-init)
        store(value, lanes.data());
        volatile Item* to = column + in_output;
        for (std::size_t i = 0; i < rows; ++i) to[i] = static_cast<Item>(lanes[i]);
    }
};

/// Runs `step(rows, group)`, which writes answers and returns what it finds bad, over a block.
/// The driver pads the last group with copies of a real row, so spare lanes raise no false alarm.
template <class V, Form F, bool Melded, class Step>
CHANFAST_FLATTEN bool sweep(const Block block, const Step step) {
    V bad(0);
    for (std::size_t row = 0; row < block.rows; row += V::kLanes) {
        const std::size_t left = block.rows - row;
        const Group<V> group{row, block.first + row, left < V::kLanes ? left : V::kLanes};
        bad = bad | step(read_rows<V, F, Melded>(block, row), group);
    }
    return !any(bad);
}

template <class V, class Step>
bool sweep(const Block& block, const Step& step) {
    if (block.packed.columns == kPlainColumns) return sweep<V, Form::Packed, false>(block, step);
    if (block.packed.columns != 0) return sweep<V, Form::Packed, true>(block, step);
    const bool melded = block.meld_width != 0;
    if (block.card_width == kKinds) {
        return melded ? sweep<V, Form::Counts, true>(block, step)
                      : sweep<V, Form::Counts, false>(block, step);
    }
    return melded ? sweep<V, Form::Ids, true>(block, step)
                  : sweep<V, Form::Ids, false>(block, step);
}

template <class V>
CHANFAST_INLINE V flaws(const Rows<V>& rows, Sizes sizes) {
    const V wrong_size = sizes == Sizes::Either
                             ? rows.lacking >> 1
                             : rows.lacking ^ V(kFullSize - static_cast<Word>(sizes));
    return rows.bad | wrong_size;
}

/// Reads the occasions and completes the hands to 20 cards. It returns what is bad: the same rows
/// that the scalar `score` throws at.
template <class V>
CHANFAST_INLINE V read_occasion(BasicOccasion<V>& occasion, Rows<V>& rows,
                                const OccasionBytes& bytes, std::size_t row) {
    const V id = V::load_bytes(bytes.card + row);
    const V thong = V::load_bytes(bytes.thong + row);
    const V dia_u = V::load_bytes(bytes.dia_u + row);
    const V pha_thien = V::load_bytes(bytes.pha_thien + row);
    const V card = power_of_two(id) & greater(V(kKinds), id);
    occasion = {card, V::load_bytes(bytes.source + row), V(0) - thong, V(0) - dia_u,
                V(0) - pha_thien};

    BasicHand<V>& hand = rows.hand;
    const V waiting = equal(rows.lacking, V(1));
    const V bad_if_dealt =
        (id ^ V(id_of(Card::None))) | hand.mat.cards().held() | pha_thien | waiting;
    const V bad_otherwise =
        is_zero(card & choose(waiting, ~hand.exhausted(), hand.concealed.held()));
    hand.concealed.add(card & waiting);
    return choose(occasion.from(Source::Dealt), bad_if_dealt, bad_otherwise) |
           greater(occasion.source, V(static_cast<Word>(Source::Returned))) |
           ((thong | dia_u | pha_thien) >> 1);
}

template <class V>
struct KernelFor {
    static_assert(kWidestGroup % V::kLanes == 0);

    static bool is_win(const Block& block, std::uint8_t* out) {
        return sweep<V>(block, [out](const Rows<V>& rows, const Group<V>& group) {
            group.write(out, chanfast::is_win(rows.hand) & V(1));
            return flaws(rows, Sizes::Full);
        });
    }

    static bool distance(const Block& block, std::uint8_t* out) {
        return sweep<V>(block, [out](const Rows<V>& rows, const Group<V>& group) {
            group.write(out, chanfast::distance(rows.hand));
            return flaws(rows, Sizes::Either);
        });
    }

    static bool waits(const Block& block, bool wide_chi, CardSet* out) {
        return sweep<V>(block, [wide_chi, out](const Rows<V>& rows, const Group<V>& group) {
            group.write(out, chanfast::waits(rows.hand, wide_chi));
            return flaws(rows, Sizes::Waiting);
        });
    }

    static bool decompose(const Block& block, const Groups& out) {
        return sweep<V>(block, [out](const Rows<V>& rows, const Group<V>& group) {
            const BasicGroups<V> odd = odd_groups(rows.hand);
            group.write(out.chan, rows.hand.concealed.at_least_two());
            group.write(out.second_chan, rows.hand.concealed.fours);
            group.write(out.ca, odd.ca);
            group.write(out.ba_dau, odd.ba_dau);
            group.write(out.que, odd.que);
            return flaws(rows, Sizes::Either);
        });
    }

    static bool score(const Block& block, const OccasionBytes& bytes, const Rules& rules,
                      const PriceTables& prices, const Scores& out) {
        return sweep<V>(block, [bytes, rules, &prices, out](Rows<V> rows, const Group<V>& group) {
            BasicOccasion<V> occasion{V(0), V(0), V(0), V(0), V(0)};
            const V bad = read_occasion(occasion, rows, bytes, group.in_block);
            const BasicCall<V> call = cuoc_held(rows.hand, occasion, rules);
            const BasicScore<V> result = price(call, prices.sum(call), rules);
            group.write(out.win, greater(result.call.named, V(0)) & V(1));
            group.write(out.base, result.base);
            group.write(out.ga, result.ga);
            group.write(out.total, result.total);
            group.write(out.named, result.call.named);
            group.write(out.repeats, result.call.repeats);
            return bad | flaws(rows, Sizes::Either);
        });
    }

    static bool mark_bad(const Block& block, Sizes sizes, std::uint8_t* out) {
        return sweep<V>(block, [sizes, out](const Rows<V>& rows, const Group<V>& group) {
            const V bad = flaws(rows, sizes);
            group.write(out, ~is_zero(bad) & V(1));
            return bad;
        });
    }

    static bool pack(const Block& block, Word* out, std::size_t stride) {
        const bool melded = block.meld_width != 0 || block.packed.columns == kMeldedColumns;
        const std::size_t count = melded ? kMeldedColumns : kPlainColumns;
        return sweep<V>(block, [out, stride, count](const Rows<V>& rows, const Group<V>& group) {
            const std::array<V, kMeldedColumns> columns = to_columns(rows.hand);
            for (std::size_t i = 0; i < count; ++i) group.write(out + (i * stride), columns[i]);
            return flaws(rows, Sizes::Either);
        });
    }

    static constexpr Kernel named(const char* name) {
        return {name, is_win, distance, waits, decompose, score, mark_bad, pack};
    }
};

}  // namespace chanfast::batch
