// The kernels, for any lane type: read some rows, apply a rule of the engine, write the answers.
//
// Each .cpp here defines its lane type in an unnamed namespace and is compiled for its own
// instruction set, so nothing that is instantiated here is shared between them.
#pragma once

#include "batch/kernels/converters.hpp"
#include "batch/kernels/sweep.hpp"
#include "hand/discards.hpp"

namespace chanfast::batch {

template <class V, template <class> class Read>
CHANFAST_INLINE V flaws(const Read<V>& rows, Sizes sizes) {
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
    const V card = card_in_byte<0>(id) & V(kAllCards);
    occasion = {card, V::load_bytes(bytes.source + row), V(0) - thong, V(0) - dia_u,
                V(0) - pha_thien};

    BasicHand<V>& hand = rows.hand;
    const V waiting = equal(rows.lacking, V(1));
    const V bad_if_dealt =
        (id ^ V(id_of(Card::None))) | hand.mat.cards().held() | pha_thien | waiting;
    const V bad_otherwise = is_zero(card & choose(waiting, ~rows.exhausted, hand.concealed.held()));
    hand.concealed.add(card & waiting);
    return choose(occasion.from(Source::Dealt), bad_if_dealt, bad_otherwise) |
           greater(occasion.source, V(static_cast<Word>(Source::Returned))) |
           ((thong | dia_u | pha_thien) >> 1);
}

template <class V>
struct KernelFor {
    static_assert(kWidestGroup % V::kLanes == 0);

    static bool is_win(const Block& block, std::uint8_t* out) {
        return sweep_shapes<V>(block, [out](const Shapes<V>& rows, const Group<V>& group) {
            group.write(out, chanfast::is_win(rows.shape) & V(1));
            return flaws(rows, Sizes::Full);
        });
    }

    static bool distance(const Block& block, std::uint8_t* out) {
        return sweep_shapes<V>(block, [out](const Shapes<V>& rows, const Group<V>& group) {
            group.write(out, chanfast::distance(rows.shape));
            return flaws(rows, Sizes::Either);
        });
    }

    static bool waits(const Block& block, bool wide_chi, CardSet* out) {
        return sweep_shapes<V>(block,
                               [wide_chi, out](const Shapes<V>& rows, const Group<V>& group) {
                                   group.write(out, chanfast::waits(rows.shape, wide_chi));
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
        Tile<V, BasicCall<V>> calls;
        const auto find_cuoc = [bytes, &rules, &calls](Rows<V> rows, const Group<V>& group) {
            BasicOccasion<V> occasion{V(0), V(0), V(0), V(0), V(0)};
            const V bad = read_occasion(occasion, rows, bytes, group.in_block);
            calls.at(group.in_block) = cuoc_held(rows.hand, occasion, rules);
            return bad | flaws(rows, Sizes::Either);
        };
        const auto add_up = [&rules, &prices, &calls, out](const Rows<V>&, const Group<V>& group) {
            const BasicCall<V> call = calls.at(group.in_block);
            const BasicScore<V> result = price(call, prices.sum(call), rules);
            group.write(out.win, greater(call.named, V(0)) & V(1));
            group.write(out.base, result.base);
            group.write(out.ga, result.ga);
            group.write(out.total, result.total);
            group.write(out.named, call.named);
            group.write(out.repeats, call.repeats);
            return V(0);
        };
        if (block.melded || block.packed.columns != 0) return sweep<V>(block, find_cuoc, add_up);

        // In one loop with the reader, all that the rules ask of an empty mat folds away.
        const auto both = [find_cuoc, add_up](const Rows<V>& rows, const Group<V>& group) {
            const V bad = find_cuoc(rows, group);
            return bad | add_up(rows, group);
        };
        return with_card_reader<V, false>(block.cards, [&](const auto& read) {
            return run_step<V>(block, 0, block.rows, read, both);
        });
    }

    static bool mark_bad(const Block& block, Sizes sizes, std::uint8_t* out) {
        return sweep<V>(block, [sizes, out](const Rows<V>& rows, const Group<V>& group) {
            const V bad = flaws(rows, sizes);
            group.write(out, ~is_zero(bad) & V(1));
            return bad;
        });
    }

    static bool pack(const Block& block, Word* out, std::size_t count, std::size_t stride) {
        return sweep<V>(block, [out, stride, count](const Rows<V>& rows, const Group<V>& group) {
            const std::array<V, kMeldedColumns> columns = to_columns(rows.hand);
            for (std::size_t i = 0; i < count; ++i) group.write(out + (i * stride), columns[i]);
            return flaws(rows, Sizes::Either);
        });
    }

    static bool discards(const Block& block, const ByteRows& seen, const std::uint8_t* wide_chi,
                         const Discards& out, std::uint8_t* marks) {
        Tile<V, Rows<V>> tile;
        Tile<V, BasicCounts<V>> unseen;
        Tile<V, Ranking<V>> rankings;
        const auto read_seen = [seen, marks, &unseen](const Rows<V>& rows, const Group<V>& group) {
            const Rows<V> beside = read_counts<V>(seen, group.in_block);
            const BasicCounts<V> known = rows.hand.cards() + beside.hand.concealed;
            unseen.at(group.in_block) = known.rest_of_deck();
            const V marked = flaws(rows, Sizes::Full) | beside.bad | over_four(known) |
                             (rows.exhausted & beside.exhausted) | rows.shapes().shape.dead;
            store_bytes(~is_zero(marked) & V(1), marks + group.in_block);
            return marked;
        };
        const auto rank = [wide_chi, &unseen, &rankings](const Rows<V>& rows,
                                                         const Group<V>& group) {
            const V wide = V(0) - V::load_bytes(wide_chi + group.in_block);
            rankings.at(group.in_block) = Ranking<V>(rows.hand, unseen.at(group.in_block), wide);
            return V(0);
        };
        const auto read = [&tile](std::size_t row) -> const Rows<V>& { return tile.at(row); };
        return for_tiles(block, [&](std::size_t begin, std::size_t end) {
            read_tile<V>(block, begin, end, tile);
            const bool good = run_step<V>(block, begin, end, read, read_seen);
            run_step<V>(block, begin, end, read, rank);
            for (std::size_t place = 0; place < out.top; ++place) {
                const auto take = [out, at = place * out.stride, &rankings](const Rows<V>&,
                                                                            const Group<V>& group) {
                    const auto [card, left, live] = rankings.at(group.in_block).take_best();
                    group.write(out.card + at, card);
                    group.write(out.distance + at, left);
                    group.write(out.live + at, live);
                    return V(0);
                };
                run_step<V>(block, begin, end, read, take);
            }
            return good;
        });
    }

    static constexpr Kernel named(const char* name,
                                  decltype(Kernel::read_short_form) read_short_form = {}) {
        return {name, is_win,   distance,  waits,         decompose,    score,          mark_bad,
                pack, discards, narrow<V>, interleave<V>, to_digits<V>, read_short_form};
    }
};

}  // namespace chanfast::batch
